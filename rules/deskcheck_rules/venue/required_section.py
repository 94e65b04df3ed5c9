from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskcheck.model import (
    PLACEHOLDERS,
    BeginFact,
    Block,
    CannotCheck,
    CommandFact,
    Context,
    DefinitionFact,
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
    by_format,
    facts,
    from_blocks,
    from_source,
    ja,
    say,
)
from deskcheck_rules.sources import PAPERLINT
from deskcheck_rules.venue.papers import venue_of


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
    venue = venue_of(manuscript, context)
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
    levels = _section_levels(outline, manuscript)
    missing = []
    for required in venue.required_sections:
        title = " ".join(required.title.split())
        found = [
            index
            for index, seen in enumerate(outline)
            if seen.value.level in levels and _is_titled(seen.value, required)
        ]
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
        yield _missing(outline, title, venue, manuscript)


def _section_levels(outline: Sequence[Seen[Heading]], manuscript: Manuscript) -> tuple[int, ...]:
    """In Markdown, a lone heading of the first level may be the paper's title."""
    if manuscript.format.is_for_papers or sum(seen.value.level == 1 for seen in outline) > 1:
        return (1,)
    return (1, 2)


def _is_titled(heading: Heading, required: RequiredSection) -> bool:
    titles = [" ".join(each.split()) for each in (required.title, *required.also)]
    if required.any_case:
        return heading.title.casefold().rstrip(".:") in map(str.casefold, titles)
    return heading.title in titles


def _has_template(manuscript: Manuscript) -> bool:
    """A Typst template may print a section, given only its text."""
    code = (seen.value for seen in manuscript.read(facts(CommandFact, DefinitionFact)))
    return any(isinstance(each, DefinitionFact) or each.name == "package" for each in code)


_may_print_sections = by_format(lambda _: False, typst=_has_template)
_section_markup = by_format(lambda _: "#", latex=lambda _: "\\section", typst=lambda _: "=")


def _missing(outline: Sequence[Seen[Heading]], title: str, venue: Venue, manuscript: Manuscript) -> Verdict:
    unread = manuscript.unread
    section = _section_markup(manuscript)
    message = say(
        f"{venue.id} requires a section titled “{title}”.",
        f"{venue.id} では「{title}」という見出しの節が必要です。",
    )
    for seen in outline:
        if seen.value.title == title:
            return Verdict(
                seen,
                say(
                    f"{message} Make this a {section}{' heading' * (len(section) == 1)}.",
                    f"{ja(message)}この見出しを {section} にしてください。",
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
    return Verdict(None, message, at_most="warning" if _may_print_sections(manuscript) else "error")


def _misplaced(outline: Sequence[Seen[Heading]], index: int, required: RequiredSection, venue: Venue) -> str:
    end = next((at for at, seen in enumerate(outline) if seen.value == _REFERENCES), len(outline))
    if required.position == "before-references":
        return say("before the references", "参考文献の前に置く必要があります") if index > end else ""
    if required.position == "last":
        exempt = (*venue.format.exempt_sections, *venue.format.exempt_closing_sections)
        closing = (*(each.title for each in venue.required_sections), *exempt)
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
        "appendices, acknowledgments and the venue's other closing statements may follow it. The pages of a "
        "manual that lie beside a Markdown paper."
    ),
    sources=(PAPERLINT,),
    severity="error",
    formats=("latex", "markdown"),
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
