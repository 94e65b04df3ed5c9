"""A passage's code blocks, with their language and their text, the same in every format."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from deskcheck.model import LazyPattern, Passage, VerbatimFact

# The genres that have no code, options or steps to speak of. A manual in LaTeX is read as academic.
NO_SOFTWARE = ("legal", "literature", "speech")
NO_MANUALS = ("academic", *NO_SOFTWARE)

SHELLS = frozenset(
    {"bash", "sh", "shell", "zsh", "ksh", "fish", "console", "terminal", "shell-session", "shellsession"}
)

_NOT_SHOWN = frozenset({"script", "style", "textarea", "filecontents", "filecontents*", "math", "mermaid"})
_ENVIRONMENT = LazyPattern(r"\\begin\{[^{}]++\}(?: *\[[^\]]{0,400}\])?(?:\{([^{}\n]*+)\})?")
_NAMED_LANGUAGE = LazyPattern(r"language\s*=\s*\{?(?:\[\w*\])?([\w+#-]+)")
_ELEMENT = LazyPattern(r"<pre[^<>]*+>(?:<code[^<>]*+>)?|\{%-? *highlight +(\w+)[^%\n]*+%\}")
_CLOSER = LazyPattern(r"(?:```+|~~~+|\\end\{[^{}]+\}|(?:</code>)?</pre>|\{%-? *end\w+ *-?%\})\s*$")
_QUOTE_MARGIN = LazyPattern(r"(?m)^[ \t]*+>[> ]*+")
_COMMENT_OR_STRING = LazyPattern(
    r"""(?P<string>"(?:[^"\\\n]|\\.){0,300}+"|'(?:[^'\\\n]|\\.){0,300}+')"""
    r"|(?<![^\s;,)])(?://|#(?![\w\[!{])).*|/\*(?s:.*?)(?:\*/|\Z)"
)


class Sample(NamedTuple):
    # In lower case; "" if none is named.
    language: str
    # As long as its source, so that an offset in it counts from `start`. A quotation's margin is blank.
    text: str
    start: int
    # The range of what opens it, such as the fence.
    opener: tuple[int, int]
    is_fenced: bool
    is_quoted: bool

    def lines(self) -> Iterator[tuple[int, str]]:
        """Those that are not empty, without their indentation, each with its offset in the passage."""
        at = self.start
        for line in self.text.split("\n"):
            if line.strip():
                yield at + len(line) - len(line.lstrip()), line.strip()
            at += len(line) + 1


def samples(passage: Passage) -> tuple[Sample, ...]:
    return _samples(passage) if "verbatim" in passage.fact_kinds else ()


def without_comments(code: str, *, keep_strings: bool = True) -> str:
    """At the same offsets."""
    return _COMMENT_OR_STRING.sub(
        lambda found: found[0] if keep_strings and found["string"] else _blank(found[0]), code
    )


def _blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


@lru_cache(maxsize=64)
def _samples(passage: Passage) -> tuple[Sample, ...]:
    found = []
    source = passage.source
    for fact, start, end in passage.facts_of(VerbatimFact):
        language, body = "", start
        if fact.name in _NOT_SHOWN:
            continue
        if fact.form == "fenced":
            line_end = source.find("\n", start, end)
            language, body = fact.name, end if line_end < 0 else line_end
        elif fact.form == "indented":
            language = fact.name
        else:
            opener = _ENVIRONMENT.match(source, start, end) or _ELEMENT.match(source, start, end)
            if not opener:
                continue
            named = _NAMED_LANGUAGE.search(opener[0])
            language, body = (named[1] if named else opener[1] or ""), opener.end()
        closer = _CLOSER.search(source, max(body, end - 60), end)
        text = source[body : closer.start() if closer else end]
        is_quoted = ">" in source[source.rfind("\n", 0, start) + 1 : start] and bool(fact.form)
        if is_quoted:
            text = _QUOTE_MARGIN.sub(lambda margin: _blank(margin[0]), text)
        opening = start, start + len(source[start:body].rstrip())
        found.append(Sample(language.lower(), text, body, opening, fact.form == "fenced", is_quoted))
    return tuple(found)
