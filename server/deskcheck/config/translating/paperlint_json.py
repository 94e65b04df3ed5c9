"""What the keys of paperlint.json mean."""

from pathlib import Path

from deskcheck.catalogue.registry import Registry
from deskcheck.config.globs import Globs
from deskcheck.config.layers import Choice, Layer, RuleChange
from deskcheck.config.loading import Loader
from deskcheck.config.parsing.entries import Entry
from deskcheck.config.parsing.json_source import parse_json
from deskcheck.config.project import ConfigFile
from deskcheck.config.translating.paperlint_rules import read_paperlint_rules
from deskcheck.config.translating.values import read_choice, read_globs
from deskcheck.model import say

_KEYS = ("extends", "kind", "pdf", "identity", "rules", "papersDir", "cycles")
# For the parts of paperlint that do not lint.
_IGNORED = (
    "$comment", "$schema", "structure", "scripts", "timezone", "contactEmail", "triggerCases", "talk",
    "submission", "authors", "artifact", "fields",
)  # fmt: skip
# Muted while a paper is being moved to another venue's template.
_FORMAT_RULES = (
    "tex/template", "tex/required-section", "format/layout-override", "format/page-limit", "pdf/fonts",
    "pdf/geometry", "pdf/body-size", "pdf/last-page-balance",
)  # fmt: skip


def read_config(path: Path, text: str, loader: Loader) -> ConfigFile:
    top = parse_json(text)
    folder = path.parent
    fields = top.fields(_KEYS, ignored=_IGNORED)
    pdf = fields["pdf"].as_typed() if "pdf" in fields and fields["pdf"].value is not None else None
    shelves = fields["papersDir"].strings() if "papersDir" in fields else ("papers",)
    layers = _layers(fields["rules"], folder, loader.rules) if "rules" in fields else ()
    own = Layer(
        inherited_from="paperlint",
        venue=read_choice(fields.get("extends"), path),
        kind=read_choice(fields.get("kind"), path),
        identity=fields["identity"].names() if "identity" in fields else (),
        pdf=Path(pdf.replace("\\", "/")) if pdf else None,
        paper_shelves=tuple(loader.files.locate(folder / name) for name in shelves),
    )
    if "cycles" in fields and (cycle := _present_cycle(fields["cycles"])):
        for key in fields.keys() & {"extends", "kind"}:
            fields[key].reject_key(
                say(
                    f'"cycles" sets the venue and the kind, so "{key}" has no effect.',
                    f"投稿先と種別は「cycles」で決まるため、「{key}」は効果がありません。",
                )
            )
        own = _in_cycle(own, cycle, path)
    return ConfigFile(path, top.file.remarks(), (*layers, own))


def _layers(entry: Entry, folder: Path, rules: Registry) -> tuple[Layer, ...]:
    if not isinstance(entry.value, list):
        return (Layer(rules=read_paperlint_rules(entry, rules)),)
    blocks = [
        block.fields(("files", "ignores", "rules"), ignored=("$comment", "name"))
        for block in entry.elements()
    ]
    return tuple(
        Layer(
            rules=read_paperlint_rules(block["rules"], rules),
            files=_anchored(block["files"], folder) if "files" in block else None,
            ignores=_anchored(block["ignores"], folder) if "ignores" in block else None,
        )
        for block in blocks
        if "rules" in block
    )


def _anchored(entry: Entry, folder: Path) -> Globs:
    """Unlike in .gitignore, `*.tex` means only the files in this folder."""
    patterns = read_globs(entry, folder).patterns
    bare = (
        (each.startswith("!"), each.removeprefix("!").removeprefix("./").lstrip("/")) for each in patterns
    )
    return Globs(folder, tuple(f"{'!' * negated}/{pattern}" for negated, pattern in bare))


def _parts(entry: Entry | None) -> dict[str, Entry]:
    """A cycle records much that is not about linting, so its keys are not judged."""
    return {part.key: part for part in entry.table()} if entry else {}


def _outcome(cycle: dict[str, Entry]) -> object:
    outcome = cycle["outcome"].value if "outcome" in cycle else "open"
    return outcome.get("kind") if isinstance(outcome, dict) else outcome or "open"


def _present_cycle(entry: Entry) -> dict[str, Entry] | None:
    """The open submission, else the last accepted one."""
    cycles = [_parts(cycle) for cycle in reversed(entry.elements())]
    return next(
        (each for wanted in ("open", "accepted") for each in cycles if _outcome(each) == wanted), None
    )


def _in_cycle(layer: Layer, cycle: dict[str, Entry], path: Path) -> Layer:
    porting = "phase" in cycle and cycle["phase"].value == "porting"
    none = Choice(None, path, (0, 0))
    return layer._replace(
        rules=dict.fromkeys(_FORMAT_RULES if porting else (), RuleChange(on=False)),
        venue=read_choice(_parts(cycle.get("venue")).get("extends"), path) or none,
        kind=read_choice(cycle.get("kind"), path) or none,
        accepted=_outcome(cycle) == "accepted",
    )
