"""Code that a manuscript runs, which may make labels that the reader cannot see."""

import re
from collections.abc import Iterator
from functools import cached_property

from deskcheck.model import DefinitionFact, LazyPattern, Manuscript, Mark, Passage, facts, from_source

_RUNS = LazyPattern(
    r"\\[\\%]|%.*|(\\begin\{(?:py|sympy|pylab|sage|lua|julia)(?:code|block|silent|sub)\*?\}"
    r"|\\(?:py[cs]?|sage(?:str)?|Sexpr|directlua|luaexec|luadirect)\s*[{\[]|<<.{0,300}>>="
    r"|\b(?:escapeinside|escapechar|texcl|texcomments)\b)"
)
_COMPUTED_LABEL = LazyPattern(r"\\label\s*\{[^{}#\\]*+[#\\]")


class LabelCode:
    """Serves one judgement."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript

    @cached_property
    def may_make_labels(self) -> bool:
        bodies = (seen.value.body for seen in self._manuscript.read(facts(DefinitionFact)))
        return any(map(_COMPUTED_LABEL.search, bodies)) or any(runs for runs, _ in self._code)

    def names(self, key: str) -> bool:
        """Whether a string or an argument in the code is the key, with or without its prefix and its number."""
        if not self.may_make_labels:
            return False
        forms = {key, key.partition(":")[2]}
        forms |= {form.rstrip("0123456789").removesuffix("-") for form in forms}
        choices = "|".join(re.escape(form) for form in forms if len(form) > 2 and form[-1] != ":")
        given = re.compile(rf"""(?<=['"{{<=])(?<!ref\{{)(?<!begin\{{)(?<!end\{{)(?:{choices})(?![\w:-])""")
        return bool(choices) and any(given.search(source) for _, source in self._code)

    @cached_property
    def _code(self) -> list[tuple[bool, str]]:
        return [seen.value for seen in self._manuscript.read(from_source(_code))]


def _code(passage: Passage) -> Iterator[Mark[tuple[bool, str]]]:
    """Passages with code, and whether each shows that code is run."""
    runs = any(_RUNS.findall(passage.source))
    if runs or "verbatim" in passage.fact_kinds:
        yield Mark((runs, passage.source), 0, 0)
