from collections.abc import Container, Iterator
from itertools import pairwise
from typing import NamedTuple

from deskcheck.model import (
    REFERENCE,
    RUNNING_TEXT,
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Rule,
    Trigger,
    Verdict,
    from_blocks,
    is_marked,
    is_own_wording,
    listed_tag,
    say,
    word_set,
)
from deskcheck_rules.common.casing import MINOR_WORDS, CasedWord, cased_words
from deskcheck_rules.common.headings import level_name
from deskcheck_rules.common.minority import MAX_SHARE
from deskcheck_rules.consistency.heading_levels import Styled, odd_headings
from deskcheck_rules.sources import CHAFF, VALE_STYLES

_HEADLINE, _SENTENCE = "headline style", "sentence style"
_IN_JAPANESE = {_HEADLINE: "ヘッドラインスタイル", _SENTENCE: "センテンススタイル"}
# Capitals inside a sentence, but not those of "Table 2" or of a long form before its acronym.
_NAME = LazyPattern(rf" (?<=[a-z,] )((?:[A-Z][A-Za-z]++[ -]?+)++)(?![\u00a0 ]?[\d{REFERENCE}]|\([A-Z]{{2}})")
_BRAND = LazyPattern(r"[A-Z]?[a-z]++[A-Z][A-Za-z]*+")
_LETTERS = LazyPattern(r"[A-Za-z]+")
_WORD_BEFORE = LazyPattern(r"([A-Za-z]+)[ -]$")
_OPENS_A_PART = LazyPattern(r"(?:[:.?!—–(|/]|\s-|^\W*\d[\d.]*)\W*$")
_NUMBER_AFTER = LazyPattern(rf"[ \u00a0](?:[\d{REFERENCE}]|[A-Z]\b)")
_COMMON_ENDING = LazyPattern(r"(?:tions?|ing|ity|ments?|ness|ed|able|ive)$")
# Names that are common words in lower case.
_ALSO_NAMES = word_set(
    """Python Java Rust Go Swift Ruby Windows Apple Amazon Android Chrome Edge Safari Office Word Excel Slack
    Docker React Node Git Spark Flask Cargo Bash Internet Web Earth China Turkey March May August English
    French Polish Boolean"""
)


class Heading(NamedTuple):
    level: str
    text: str
    # Not the first, nor one that opens a part of it.
    words: tuple[CasedWord, ...]


def gather_headings(block: Block) -> Iterator[Mark[Heading]]:
    if block.kind != "heading" or block.japanese_characters or block.text.endswith(("?", "!")):
        return
    text = block.text
    words = tuple(
        word
        for word in cased_words(block)
        if word.wants_capital
        and not word.is_first
        and word.text.lower() not in MINOR_WORDS
        and not _OPENS_A_PART.before(text, word.start)
        and not (word.text.istitle() and _NUMBER_AFTER.match(text, word.end))
        and is_own_wording(block, word.start, word.end)
    )
    if words:
        yield Mark(Heading(level_name(block), text, words), 0, len(text))


def gather_title(block: Block) -> Iterator[Mark[str]]:
    if block.kind == "title":
        yield Mark(block.text, 0, len(block.text))


def gather_names(block: Block) -> Iterator[Mark[str]]:
    """A name's first word, and each later word with the one before it."""
    for run in _NAME.finditer(block.text) if block.kind in RUNNING_TEXT else ():
        start, end = run.span(1)
        words = _LETTERS.findall(run[1])
        # A quotation or a link may repeat a heading.
        if len(words) == 1 or (
            is_own_wording(block, start, end) and not is_marked(block, start, end, "link")
        ):
            for name in (words[0], *map(" ".join, pairwise(words))):
                if _is_common(name.rpartition(" ")[2].lower()):
                    yield Mark(name, start, end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    gathered = manuscript.read(from_blocks(gather_headings))
    # Names only ever excuse a heading, so where all agree, the running text need not be read.
    if not {_HEADLINE, _SENTENCE} <= {_style(each.value, _ALSO_NAMES) for each in gathered}:
        return
    names = {name.value for name in manuscript.read(from_blocks(gather_names))} | _ALSO_NAMES
    names.update(word for name in context.settings.names for word in name.split())
    titles = {title.value for title in manuscript.read(from_blocks(gather_title))}
    headings = [
        Styled(each, each.value.level, style)
        for each in gathered
        if each.value.text not in titles and (style := _style(each.value, names))
    ]
    for odd, usual in odd_headings(headings, context.options):
        style, chosen = usual[0].form, _chosen_style(odd.level, context)
        if chosen == "chicago-headline" or (chosen == "sentence" and style == _HEADLINE):
            continue
        yield Verdict(
            odd.heading,
            say(
                f"This heading is in {odd.form}, but most like it are in {style}.",
                f"この見出しは{_IN_JAPANESE[odd.form]}ですが、"
                f"同種の見出しの大半は{_IN_JAPANESE[style]}です。",
            ),
            suggestions=(_restyled(odd.heading.value, style, names),),
            related=tuple(
                (each.heading, say(f"This one is in {style}.", f"これは{_IN_JAPANESE[style]}です。"))
                for each in usual
            ),
        )


def _chosen_style(level: str, context: Context) -> str:
    """What `tex/heading-case` asks for, and itself reports."""
    setting = context.settings.rules.get("tex/heading-case")
    return str(setting.options["levels"].get(level) or setting.options["headings"]) if setting else "any"


def _style(heading: Heading, names: Container[str]) -> str | None:
    # A part of a compound is often left in lower case in headline style too.
    if any(word.text.islower() and heading.text[word.start - 1] != "-" for word in heading.words):
        is_plain = any(word.text.islower() and _is_common(word.text) for word in heading.words)
        return _SENTENCE if is_plain else None
    return _HEADLINE if any(_is_raised(heading, word, names) for word in heading.words) else None


def _is_common(word: str) -> bool:
    return bool(listed_tag(word) or listed_tag(word.removesuffix("s")) or _COMMON_ENDING.search(word))


def _is_raised(heading: Heading, word: CasedWord, names: Container[str]) -> bool:
    """Whether it has a capital that it would not have in a sentence."""
    if word.text.islower() or word.text in names or not _is_common(word.text.lower()):
        return False
    before = _WORD_BEFORE.before(heading.text, word.start)
    if not before:
        return True
    # A name of several words is the same in the singular and the plural.
    singular = f"{before[1]} {word.text}".removesuffix("s")
    return not (singular in names or f"{singular}s" in names or _BRAND.fullmatch(before[1]))


def _restyled(heading: Heading, style: str, names: Container[str]) -> str:
    letters = list(heading.text)
    for word in heading.words:
        if style == _HEADLINE:
            letters[word.start] = word.text[0].upper()
        elif _is_raised(heading, word, names):
            letters[word.start] = word.text[0].lower()
    return "".join(letters)


RULE = Rule(
    id="title-case-consistency",
    summary="A heading is in headline style among headings in sentence style, or the other way round.",
    why="Headings are read together in the contents, where one in another style looks like another level.",
    how_to_fix="Capitalise it like the others. The editor suggests how; mind the names in it.",
    leaves_alone=(
        "The title, questions, and headings that fit both styles. A word is taken as a name if it has a capital "
        "inside a sentence of the text, or is under `names`. Each level may have its own style. Where "
        "`tex/heading-case` asks for headline style, this rule is silent."
        " Unlike chaff, it limits the rarer style by its share and not by its count, so that a long text"
        " is judged like a short one."
    ),
    sources=(VALE_STYLES, CHAFF),
    severity="info",
    is_taste=True,
    options=(MAX_SHARE,),
    formats=("latex", "markdown"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(kinds=("heading",)),
    examples=(
        Example("## Related work\n\n## Tide models\n\n## ⟦Future Plans⟧", format="markdown"),
        Example("\\section{Related Work}\n\\section{Tide Models}\n\\section{⟦Future plans⟧}", format="latex"),
        Example(
            "## Related work\n\n## Tide models\n\n## Using Harbour\n\nWe ran Harbour twice.",
            format="markdown",
        ),
        Example(
            "## Related work\n\n## Tide models\n\n## Using Harbour Gauges\n\nWe built a Harbour Gauge twice.",
            format="markdown",
        ),
        Example(
            "## Related work\n\n## Tide models\n\n## One Harbour Gauge\n\nWe built the Harbour Gauges twice.",
            format="markdown",
        ),
        Example(
            "## Related Work\n\n## Tide Models\n\n## Future Plans\n\n### Short term\n\n### Long term",
            format="markdown",
        ),
    ),
)
