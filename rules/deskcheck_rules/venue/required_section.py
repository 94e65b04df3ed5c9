from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskcheck.model import (
    PLACEHOLDERS,
    BeginFact,
    Block,
    CannotCheck,
    CommandFact,
    Context,
    Example,
    Manuscript,
    Mark,
    OnManuscript,
    Passage,
    RequiredSection,
    Rule,
    Seen,
    Trigger,
    Venue,
    Verdict,
    from_blocks,
    from_source,
    ja,
    say,
)
from deskcheck_rules.sources import PAPERLINT


class Heading(NamedTuple):
    title: str
    level: int = 1
    in_appendix: bool = False


_REFERENCES = Heading("", -9)


def headings(block: Block) -> Iterator[Mark[Heading]]:
    if block.kind == "heading":
        printed = "".join(character for character in block.text if character not in PLACEHOLDERS)
        heading = Heading(" ".join(printed.split()), block.level, "appendix" in block.within)
        yield Mark(heading, 0, len(block.text))


def references(passage: Passage) -> Iterator[Mark[Heading]]:
    for fact, start, end in passage.facts_of(CommandFact, BeginFact):
        if fact.name in ("bibliography", "printbibliography"):
            yield Mark(_REFERENCES, start, end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    venue = context.settings.venue
    if venue is None or not venue.required_sections:
        return
    if not manuscript.whole:
        raise CannotCheck(
            say(
                "the root file was not found, so not all sections are known",
                "親のファイルが見つからないため、節の全体がわかりません",
            )
        )
    outline = manuscript.read(from_blocks(headings), from_source(references))
    missing = []
    for required in venue.required_sections:
        title = " ".join(required.title.split())
        found = [index for index, seen in enumerate(outline) if seen.value[:2] == (title, 1)]
        if not found:
            missing.append(title)
        elif all(faults := [_misplaced(outline, index, required, venue) for index in found]):
            yield Verdict(
                outline[found[0]],
                say(
                    f"{venue.id} requires “{title}” {faults[0]}.",
                    f"{venue.id} では「{title}」を{ja(faults[0])}。",
                ),
            )
    for title in missing:
        yield _missing(outline, title, venue, manuscript.unread)


def _missing(outline: Sequence[Seen[Heading]], title: str, venue: Venue, unread: tuple[str, ...]) -> Verdict:
    message = say(
        f"{venue.id} requires a section titled “{title}”.",
        f"{venue.id} では「{title}」という見出しの節が必要です。",
    )
    for seen in outline:
        if seen.value.title == title:
            return Verdict(
                seen,
                say(
                    f"{message} Make this a \\section.",
                    f"{ja(message)}この見出しを \\section にしてください。",
                ),
            )
        if seen.value.title.lower().rstrip("s.:") == title.lower().rstrip("s"):
            return Verdict(
                seen,
                say(
                    f"{message} The title must match exactly.",
                    f"{ja(message)}見出しは一字一句そろえてください。",
                ),
                suggestions=(title,),
            )
    if unread:
        message = say(
            f"{message} (“{unread[0]}” could not be read.)",
            f"{ja(message)}なお、「{unread[0]}」は読み込めませんでした。",
        )
    return Verdict(None, message)


def _misplaced(outline: Sequence[Seen[Heading]], index: int, required: RequiredSection, venue: Venue) -> str:
    end = next((at for at, seen in enumerate(outline) if seen.value == _REFERENCES), len(outline))
    if required.position == "before-references":
        return say("before the references", "参考文献の前に置く必要があります") if index > end else ""
    if required.position == "last":
        closing = (*(each.title for each in venue.required_sections), *venue.format.exempt_sections)
        not_body = ("acknowledg", "謝辞", *map(str.lower, closing))
        for title, level, in_appendix in (seen.value for seen in outline[index + 1 : end]):
            if level == 1 and not in_appendix and not title.lower().startswith(not_body):
                return say(
                    f"after the last section of the body, but “{title}” follows it",
                    f"本文の最後の節の後に置く必要がありますが、後ろに「{title}」があります",
                )
    return ""


_VENUE = 'venue = "aidc-2026"\nkind = "regular"'

RULE = Rule(
    id="tex/required-section",
    summary=say(
        "A section that the venue requires is missing, or is in the wrong place.",
        "投稿先が求める節がないか、位置が違います。",
    ),
    why=say(
        "Venues look for statements such as “Limitations” by their title, and return papers that lack them.",
        "投稿先は「Limitations」などの節を見出しで探し、見つからない論文を返却します。",
    ),
    how_to_fix=say(
        "Add a `\\section` or `\\section*` with exactly that title, where the venue wants it.",
        "指定どおりの見出しの `\\section` か `\\section*` を、投稿先が定める位置に置いてください。",
    ),
    leaves_alone=(
        "A paper with no venue. A section that must come last may stand before or after the references, and "
        "appendices, acknowledgments and the venue's other closing statements may follow it."
    ),
    sources=(PAPERLINT,),
    severity="error",
    formats=("latex",),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(settings=("venue",)),
    examples=(
        Example(
            "⟦\\documentclass{IEEEtran}⟧\n\\begin{document}\n\\section{Conclusion}\n\\end{document}\n",
            format="latex",
            config=_VENUE,
        ),
        Example("\\section*{⟦LLM Usage Statement⟧}\n\\section{Conclusion}", format="latex", config=_VENUE),
        Example("\\section{Conclusion}\n\\section*{LLM Usage Statement}", format="latex", config=_VENUE),
    ),
)
