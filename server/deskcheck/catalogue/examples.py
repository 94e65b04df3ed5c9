"""A rule's examples as a page shows them: each reported range is underlined."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from deskcheck.catalogue.japanese import shared_text
from deskcheck.catalogue.widths import width
from deskcheck.model import Example, Language, in_language, say

if TYPE_CHECKING:
    from deskcheck.model import Work

_MARK = re.compile("([⟦⟧])")
_FENCE_LANGUAGES = {"config": "toml"}


def example_text(example: Example, language: Language = "en") -> str:
    reported = any("⟦" in text for text in (example.text, *example.files.values()))
    fence = _FENCE_LANGUAGES.get(example.format or "", example.format or "text")
    verdict = (
        say("**Reported.**", "**指摘する例**") if reported else say("**Not reported.**", "**指摘しない例**")
    )
    beside = say("With `{}`:", "`{}` の内容:")
    parts = [f"{in_language(verdict, language)} {shared_text(example.note, language)}".rstrip()]
    if example.before is not None:
        parts += [
            say("Before:", "書き直す前:"),
            _fenced(example.before, fence),
            say("After:", "書き直した後:"),
        ]
    parts.append(_fenced(example.text, fence))
    for name, text in example.files.items():
        parts += [beside.format(name), _fenced(text, "text")]
    if example.config:
        parts += [beside.format("deskcheck.toml"), _fenced(example.config, "toml")]
    if example.works:
        known = _fenced("\n".join(map(_record, example.works)), "text")
        parts += [say("Where the services know:", "照会先にある記録:"), known]
    if example.fixed is not None:
        parts += [say("After the fix:", "修正後:"), _fenced(example.fixed, fence)]
    if example.suggested is not None:
        parts += [say("With the suggestion:", "提案を適用した後:"), _fenced(example.suggested, fence)]
    return "\n\n".join(in_language(part, language) for part in parts)


def _record(work: "Work") -> str:
    authors = ", ".join(each.name for each in work.authors)
    return "; ".join(filter(None, (work.title, authors, str(work.year or ""), work.doi, work.retraction)))


def _fenced(text: str, language: str) -> str:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return "\n".join([fence + language, *_underlined(text.strip("\n")), fence])


def _underlined(text: str) -> Iterator[str]:
    depth = 0
    for line in text.expandtabs(4).split("\n"):
        underline = ""
        for piece in _MARK.split(line):
            if piece in ("⟦", "⟧"):
                depth += 1 if piece == "⟦" else -1
            else:
                underline += ("^" if depth else " ") * width(piece)
        yield _MARK.sub("", line)
        if underline.strip():
            yield underline.rstrip()
