"""latexmk's record of what a build read: the `.fdb_latexmk` file."""

from pathlib import Path
from typing import NamedTuple

from deskcheck.language.patterns import LazyPattern

_RULE = LazyPattern(r'\["[^"]*"\] \S+ "[^"]*" "[^"]*" "[^"]*" \S+(?: (?P<status>-?\d+))?')
_SOURCE = LazyPattern(
    r'\s+"(?P<name>[^"]*)" (?P<time>\d+(?:\.\d+)?) (?P<size>\d+) (?P<md5>[0-9a-f]{32}) "(?P<maker>[^"]*)"'
)
_GENERATED = LazyPattern(r'\s+"(?P<name>[^"]*)"\s*')


class Recorded(NamedTuple):
    modified_s: float
    size: int
    md5: str


def read_record(path: Path) -> dict[str, Recorded]:
    """The sources by their recorded names. Empty after a failed run, which may have left an older PDF."""
    sources: dict[str, Recorded] = {}
    generated: set[str] = set()
    for line in path.read_text("utf-8", "replace").splitlines():
        if rule := _RULE.match(line):
            if int(rule["status"] or 0):
                return {}
        elif source := _SOURCE.match(line):
            if not source["maker"]:
                sources[source["name"]] = Recorded(float(source["time"]), int(source["size"]), source["md5"])
        elif made := _GENERATED.fullmatch(line):
            generated.add(made["name"])
    return {name: recorded for name, recorded in sources.items() if name not in generated}
