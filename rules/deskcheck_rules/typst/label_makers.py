"""What in a manuscript may make labels that no file shows, or print a reference that has none."""

from functools import cached_property
from pathlib import Path

from deskcheck.model import ArgumentFact, CommandFact, LazyPattern, Manuscript, facts

# They draw, lay out or set formulas, and leave labels and references alone.
_HARMLESS = frozenset(
    """cetz cetz-plot fletcher lilaq physica unify metro zero whalogen mitex tablex tablem showybox gentle-clues
    ctheorems wrap-it hydra wordometer oxifmt curryst quill finite diagraph timeliney codelst charged-ieee
    unequivocal-ams bloated-neurips lucky-icml blind-cvpr clear-iclr tracl arkheion""".split()  # noqa: SIM905
)
_WORD = LazyPattern(r"[\w.-]+")
_FOLDERS_ABOVE = 3


class LabelMakers:
    """Serves one judgement."""

    def __init__(self, manuscript: Manuscript, labels: set[str]) -> None:
        self._manuscript, self._labels = manuscript, labels
        self._commands = manuscript.read(facts(CommandFact))
        self.computed = {seen.value.argument(0) for seen in self._commands if seen.value.name == "computed"}
        packages = {seen.value.argument(0) for seen in self._commands if seen.value.name == "package"}
        self.has_packages = not packages <= _HARMLESS
        self.has_own_code = not self.computed.isdisjoint(("label", "ref"))

    def may_supply(self, key: str) -> bool:
        """Whether code is given the key, also without a prefix such as `fig:` or an ending such as `:pl`."""
        if not (self.has_packages or self.has_own_code):
            return False
        rest, start = key.partition(":")[2], key.rpartition(":")[0]
        # Those who put a prefix before a label take over the labels that have none.
        return bool({rest, start} & self._labels) or any(
            each.lower() in self._given for each in (key, rest, start) if each
        )

    @cached_property
    def _given(self) -> set[str]:
        given = {seen.value.name.lower() for seen in self._manuscript.read(facts(ArgumentFact))}
        given |= {each.replace(" ", "-") for each in given}
        for seen in self._commands:
            if seen.value.name == "data":
                for path in self._places(seen.value.argument(0), seen.path):
                    given.update(_WORD.findall(self._manuscript.text_of(path).lower()))
        return given

    def _places(self, name: str, naming: Path) -> set[Path]:
        home = self._manuscript.root.parent
        bases = [home, *home.parents[:_FOLDERS_ABOVE]] if name.startswith("/") else [naming.parent, home]
        return {base / name.lstrip("/") for base in bases}
