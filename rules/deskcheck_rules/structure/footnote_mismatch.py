from collections.abc import Iterator

from deskcheck.model import (
    CommandFact,
    Context,
    Example,
    Fact,
    FootnoteDefinitionFact,
    FootnoteReferenceFact,
    LazyPattern,
    LinkDefinitionFact,
    Manuscript,
    Mark,
    OnManuscript,
    Passage,
    Rule,
    Seen,
    Trigger,
    Verdict,
    by_format,
    facts,
    from_source,
    say,
)
from deskcheck_rules.sources import CHAFF
from deskcheck_rules.structure.link_addresses import USED_LABELS
from deskcheck_rules.structure.markup import without
from deskcheck_rules.structure.rst_references import judge_footnotes
from deskcheck_rules.structure.site_settings import SiteSettings
from deskcheck_rules.structure.typed_notes import judge_typed_notes

# [^a-z] and [^/] are patterns.
_CHARACTER_CLASS = LazyPattern(r".*(?:a-z|A-Z|0-9|\\).*|\W+")
_LABEL_AFTER = LazyPattern(r"[^\]]*+\]\[([^\[\]^]++)\]")
# A table in HTML cannot hold a mark, so it links to the anchor that the generator gives the note.
_LINK_TO_NOTE = LazyPattern(
    r"""(?:href=["']?|\]\()#((?:(?:user-content-)?(?:fn|footnote)[-:]?)?([^\s"'<>()]+))"""
)


def _linked_notes(passage: Passage) -> Iterator[Mark[str]]:
    if "#" in passage.source:
        for link in _LINK_TO_NOTE.finditer(without(passage, "comment")):
            yield from (Mark(name.casefold(), 0, 0) for name in link.groups())


def _before_labels(passage: Passage) -> Iterator[Mark[tuple[str, str]]]:
    """In `[^1][label]`, what looks like a mark may be a link's text."""
    for fact, start, end in passage.facts_of(FootnoteReferenceFact):
        if label := _LABEL_AFTER.match(passage.source, start):
            yield Mark((fact.name, label[1].casefold()), start, end)


def _judge_labels(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    marks = manuscript.read(facts(FootnoteReferenceFact))
    used = {mark.value.name.casefold() for mark in marks}
    used |= {seen.value for seen in manuscript.read(from_source(_linked_notes))}
    labels = {seen.value for seen in manuscript.read(USED_LABELS)}
    # Included text may hold either half.
    is_joined, site = "[" in labels, SiteSettings(manuscript)
    notes: dict[str, Seen[Fact]] = {}
    for note in manuscript.read(facts(FootnoteDefinitionFact)):
        name = note.value.name
        first = notes.setdefault(name.casefold(), note)
        if first is not note:
            yield Verdict(
                note,
                say(f"The footnote “[^{name}]” has two texts.", f"脚注「[^{name}]」の本文が二つあります。"),
                related=((first, say("The first text.", "一つ目の本文です。")),),
            )
        elif name.casefold() not in used and not is_joined and " " not in name:
            yield Verdict(
                note,
                say(
                    f"Nothing refers to the footnote “[^{name}]”.",
                    f"脚注「[^{name}]」はどこからも参照されていません。",
                ),
            )
    defined = {seen.value.name for seen in manuscript.read(facts(LinkDefinitionFact))}
    link_texts = {
        seen.value[0] for seen in manuscript.read(from_source(_before_labels)) if seen.value[1] in defined
    }
    for mark in marks:
        name = mark.value.name
        if name.casefold() in notes or _CHARACTER_CLASS.fullmatch(name) or is_joined:
            continue
        if name in link_texts:
            continue
        if not site.adds_label(f"^{name.casefold()}"):
            yield Verdict(
                mark,
                say(
                    f"The footnote “[^{name}]” has no text, so its brackets are printed.",
                    f"脚注「[^{name}]」の本文がないため、角括弧がそのまま表示されます。",
                ),
            )


def _halves(passage: Passage) -> Iterator[Mark[tuple[str, bool]]]:
    """Each command, and whether it plainly needs its other half."""
    source = passage.source
    for fact, start, end in passage.facts_of(CommandFact):
        if fact.name in ("footnotemark", "footnotetext"):
            by_hand = fact.argument(0) or "thefootnote" in source or "makefnmark" in source
            yield Mark((fact.name, not by_hand and source.startswith(f"\\{fact.name}", start)), start, end)


def _judge_latex(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if manuscript.unread:
        return
    halves = manuscript.read(from_source(_halves))
    has_marks = any(seen.value[0] == "footnotemark" for seen in halves)
    waiting = []
    for seen in halves:
        name, plain = seen.value
        if name == "footnotemark":
            waiting += [seen] if plain else []
        elif waiting:
            # Marks may share one text, if the author winds the counter back.
            del waiting[-1 if context.in_full else 0 :]
        elif plain and not has_marks:
            yield Verdict(
                seen,
                say(
                    "This \\footnotetext has no \\footnotemark.",
                    "この \\footnotetext に対応する \\footnotemark がありません。",
                ),
            )
    yield from (
        Verdict(
            seen,
            say(
                "No \\footnotetext follows this \\footnotemark.",
                "この \\footnotemark の後に \\footnotetext がありません。",
            ),
        )
        for seen in waiting
    )


RULE = Rule(
    id="footnote-mismatch",
    summary=say(
        "A footnote's mark has no text, or its text has no mark.",
        "脚注の印に対応する本文がないか、脚注の本文に対応する印がありません。",
    ),
    why=say(
        "The reader finds a mark that leads nowhere, or never sees the note.",
        "読者は行き先のない印に出会うか、注を読めないままになります。",
    ),
    how_to_fix=say(
        "Add the missing half, or give both the same label.",
        "足りないほうを追加するか、両方のラベルをそろえてください。",
    ),
    leaves_alone=(
        "A note that is marked twice or that a link points at, patterns such as `[^a-z]`, pages that include "
        "others, and LaTeX notes numbered by hand."
        " Notes typed as ※1 are checked only if the project names this rule, and only where at least one"
        " has its text."
        " In reStructuredText it reports a footnote with no text, and a text with no mark."
    ),
    sources=(CHAFF,),
    severity="warning",
    formats=("latex", "markdown"),
    languages=("en", "ja", "other"),
    checks=(
        OnManuscript(by_format(_judge_labels, latex=_judge_latex, rst=judge_footnotes)),
        OnManuscript(judge_typed_notes),
    ),
    trigger=Trigger(
        kinds=("footnote-reference", "footnote-definition"),
        commands=("footnotemark", "footnotetext"),
        prose=("※",),
    ),
    examples=(
        Example("The level rose.⟦[^1]⟧\n\n⟦[^2]⟧: At noon.", format="markdown"),
        Example("The level rose.⟦\\footnotemark⟧", format="latex"),
        Example("It rose ([^1][log]).\n\n[log]: https://example.org/log", format="markdown"),
        Example("It rose[^noon] and fell.[^noon]\n\n[^noon]: At noon.", format="markdown"),
        Example("The level rose.\\footnotemark\n\n\\footnotetext{At noon.}", format="latex"),
        Example("水位が上がった⟦[^注1]⟧。", format="markdown"),
        Example("水位が上がった[^注1]。\n\n[^注1]: 正午の値。", format="markdown"),
        Example(
            '<table><tr><td>4 m<a href="#fn:noon">1</a></td></tr></table>\n\n[^noon]: At noon.\n\n⟦[^dusk]⟧: At dusk.',
            format="markdown",
        ),
        Example("干潮※1と満潮⟦※2⟧に測る。\n\n※1 朝の値\n⟦※3⟧ 夜の値", format="markdown"),
        Example("干潮※1に測る。\n\n※2019年は欠測である。", format="markdown"),
    ),
)
