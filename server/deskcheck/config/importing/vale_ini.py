"""Reads .vale.ini, and tells in which files a rule runs."""

import re
from typing import NamedTuple

from deskcheck.config.globs import is_glob
from deskcheck.config.importing.values import NotTakenError
from deskcheck.model import say

LEVELS = {"suggestion": "info", "warning": "warning", "error": "error"}
_NOT_FOR_FILES = ("", "formats", "asciidoctor")
_COMMENT = re.compile(r"(?:^|\s)[#;].*")


class Ini(NamedTuple):
    # A key may be given several times. The top of the file is the section "".
    sections: dict[str, dict[str, list[str]]]
    # The numbers of the lines that say nothing that can be read.
    faults: list[int]

    def value(self, key: str) -> str:
        return self.sections[""].get(key, [""])[-1]

    def names(self, key: str, section: str = "") -> list[str]:
        values = self.sections[section].get(key, [])
        return list(
            dict.fromkeys(name for each in values for part in each.split(",") if (name := part.strip()))
        )

    @property
    def for_files(self) -> list[str]:
        """Weakest first."""
        return sorted((name for name in self.sections if name not in _NOT_FOR_FILES), key=lambda n: n != "*")

    def level(self, rule: str) -> str:
        given = (self.sections[name].get(rule, [""])[-1] for name in reversed(self.for_files))
        return next((each for each in given if each in LEVELS), "")

    def files(self, rule: str, folder: str) -> list[str]:
        """Patterns as in .gitignore; none if it runs nowhere. A section's styles replace the earlier ones."""
        style = rule.partition(".")[0]
        based = [name for name in self.for_files if "BasedOnStyles" in self.sections[name]]
        steps = [(name, style in self.names("BasedOnStyles", name)) for name in based]
        for key in (style, rule):
            given = ((name, self.sections[name].get(key)) for name in self.for_files)
            steps += [(name, values[-1] in ("YES", *LEVELS)) for name, values in given if values]
        # Only the last word on a pattern counts.
        last: dict[str, bool] = {}
        for name, is_on in steps:
            for pattern in self._patterns(name, folder):
                last = {} if name == "*" else {known: on for known, on in last.items() if known != pattern}
                last[pattern] = is_on
        patterns = [pattern if is_on else f"!{pattern}" for pattern, is_on in last.items()]
        while patterns and patterns[0].startswith("!"):
            del patterns[0]
        return patterns

    def _patterns(self, section: str, folder: str) -> list[str]:
        """In Vale a `*` also stands for folders."""
        pattern = re.sub(r"\{([^{},]*)\}", r"\1", re.sub(r", +", ",", section)).removeprefix("./")
        pattern = (
            re.sub(r"\*+", "*", pattern).replace("/*/*", "/*").replace("*/*", "*", pattern.startswith("*/*"))
        )
        if "/" in pattern:
            pattern = re.sub(r"(?:^|(?<=/))\*(?=/)", "**", re.sub(r"/(?=\*[^/]*$)", "/**/", pattern))
        if folder:
            pattern = folder + ("" if "/" in pattern else "**/") + pattern
        if not is_glob(pattern) or pattern.startswith(("!", "#")):
            raise NotTakenError(
                say(f"The pattern [{section}] cannot be read.", f"パターン [{section}] を解釈できません。")
            )
        stem, _, endings = pattern.rpartition(".")
        known = endings.strip("{}").split(",")
        read_as = self.sections.get("formats", {}).items()
        return [
            pattern,
            *(f"{stem}.{new}" for new, old in read_as if stem and old[-1] in known and new.isalnum()),
        ]


def read_ini(text: str) -> Ini:
    ini, section = Ini({"": {}}, []), ""
    for number, whole in enumerate(re.sub(r"\\\r?\n", "", text).splitlines(), 1):
        line = _COMMENT.sub("", whole).strip()
        key, equals, value = line.partition("=" if "=" in line else ":")
        if line.startswith("[") and line.endswith("]"):
            section = line[1:-1].strip()
            ini.sections.setdefault(section, {})
        elif equals:
            ini.sections[section].setdefault(key.strip(), []).append(value.strip().strip("\"'"))
        elif line:
            ini.faults.append(number)
    return ini
