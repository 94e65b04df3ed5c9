import re
from collections.abc import Iterator
from datetime import date, datetime

from deskcheck.model import (
    Block,
    CannotCheck,
    Context,
    Example,
    FrontMatterItem,
    Manuscript,
    Mark,
    Message,
    OnManuscript,
    Passage,
    Rule,
    Seen,
    Source,
    Trigger,
    Venue,
    Verdict,
    by_format,
    count_words,
    from_blocks,
    from_source,
    ja,
    say,
)
from deskcheck_rules.sources import JOSS
from deskcheck_rules.venue.markup import given_to, is_authors, loading, options_of, series_of
from deskcheck_rules.venue.papers import front_matter_keys, require_all_read, venue_of

_NOTHING = ("", "[]", "{}", "~", "null")
# No template's page holds more.
_WORDS_ON_A_PAGE = 1300
_SOME_DAY = date(2027, 10, 19)


def _keys(passage: Passage, names: tuple[str, ...]) -> Iterator[Mark[tuple[str, str]]]:
    return (mark for mark in front_matter_keys(passage) if mark.value[0] in names)


_GIVEN = by_format(_keys, latex=given_to)


def _titles(block: Block) -> Iterator[Mark[None]]:
    if block.kind == "title" and block.level == 0:
        yield Mark(None, 0, len(block.text))


def _words(block: Block) -> int:
    return count_words(block.text)


def _judge_typst(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if (venue := venue_of(manuscript, context)) and venue.required_front_matter:
        raise CannotCheck(
            say(
                "each Typst template has its own names for the parts of the front matter",
                "Typst では、表題部の項目名がテンプレートごとに異なります",
            )
        )
    return iter(())


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    venue = venue_of(manuscript, context)
    if venue is None or not venue.required_front_matter:
        return
    preamble = manuscript.read(from_source(loading))
    options = {each for seen in preamble if seen.value.kind == "class" for each in options_of(seen, preamble)}
    required = [item for item in venue.required_front_matter if item.unless_option not in options]
    found = manuscript.read(from_source(_GIVEN, tuple(item.name for item in required)))
    found = [seen for seen in found if _is_in_paper(seen, venue)]
    for item in required:
        own = [seen for seen in found if seen.value[0] == item.name]
        if given := [seen for seen in own if seen.value[1] not in _NOTHING]:
            yield from _check_date(given[-1], item, venue)
        elif (is_due := _is_due(item, manuscript, context)) is not False:
            require_all_read(manuscript)
            at = next(filter(is_authors, (*own, *manuscript.read(from_blocks(_titles)))), None)
            verdict = Verdict(at, _lacking(item, venue, manuscript))
            yield verdict if is_due else verdict._replace(at_most="warning")


def _is_in_paper(seen: Seen[object], venue: Venue) -> bool:
    """The template only defines the commands, while a package of the author's may call them."""
    styles = (series_of(each.name) for each in venue.styles)
    return is_authors(seen) or (seen.path.suffix == ".sty" and series_of(seen.path.stem) not in styles)


def _is_due(item: FrontMatterItem, manuscript: Manuscript, context: Context) -> bool | None:
    """None while the paper's length is not known."""
    if item.over_pages is None or manuscript.reaches(item.over_pages * _WORDS_ON_A_PAGE, _words):
        return True
    try:
        return manuscript.pdf(context.settings).pages > item.over_pages
    except CannotCheck:
        return None


def _lacking(item: FrontMatterItem, venue: Venue, manuscript: Manuscript) -> Message:
    if manuscript.format.is_for_papers:
        what = say(f"{item.label} ({item.name})", f"{item.label}（{item.name}）") if item.label else item.name
    else:
        what = say(f"“{item.name}” in the front matter", f"フロントマターの {item.name}")
    pages = item.over_pages
    where = say(f" in a paper of over {pages} pages", f"、{pages} ページを超える論文に") if pages else ""
    return say(
        f"{venue.id} requires {what}{where}, and this one gives none.",
        f"{venue.id} では{ja(where)} {ja(what)} が必要ですが、指定されていません。",
    )


def _check_date(seen: Seen[tuple[str, str]], item: FrontMatterItem, venue: Venue) -> Iterator[Verdict]:
    value = seen.value[1]
    if item.date_format and "\\" not in value:
        try:
            datetime.strptime(value, item.date_format)
        except (ValueError, re.error):
            like = _SOME_DAY.strftime(item.date_format)
            yield Verdict(
                seen if is_authors(seen) else None,
                say(
                    f"{venue.id} requires “{item.name}” in the form “{like}”.",
                    f"{venue.id} では {item.name} を「{like}」の形式で書く必要があります。",
                ),
            )


_ECCV = 'venue = "eccv-2026"\nkind = "main"'
_JOSS = (
    "---\ntitle: {}Tidewatch{}\ntags: [tides]\nauthors:\n  - name: Ada Example\n    affiliation: 1\n"
    "{}date: 9 May 2026\nbibliography: paper.bib\n---\n\nIt reads gauges.\n"
)

RULE = Rule(
    id="venue/front-matter",
    summary=say(
        "The paper lacks front matter that the venue requires, such as keywords or ACM's CCS concepts.",
        "キーワードや ACM の CCS 分類など、投稿先が求める前付けの項目がありません。",
    ),
    why=say(
        "Publishers index a paper by these, and send it back until they are there. A class may only warn in its log.",
        "出版社はこれらの項目で論文を索引付けするため、欠けていると差し戻されます。"
        "クラスはログに警告を出すだけのことがあります。",
    ),
    how_to_fix=say(
        "Add the command, environment or key that the message names, as the venue's sample paper has it.",
        "メッセージが示す命令、環境、またはキーを、投稿先の見本にならって追加してください。",
    ),
    leaves_alone=(
        "A paper that is short enough to need none, or whose class has the option that waives it, such as "
        "`nonacm`. Until a PDF shows the length, such a finding is only a warning. A command within a macro "
        "counts, and one in a comment does not."
    ),
    sources=(
        Source(
            "Boris Veytsman. The acmart class and its guide",
            "Requires CCS concepts and keywords of an article that is longer than two pages.",
            url="https://github.com/borisveytsman/acmart",
        ),
        JOSS,
    ),
    severity="error",
    formats=("latex", "markdown"),
    languages=("en", "ja", "other"),
    checks=(OnManuscript(by_format(judge, typst=_judge_typst)),),
    trigger=Trigger(settings=("venue",)),
    examples=(
        Example("\\title{⟦Tide Gauges⟧}\n% \\keywords{tides}", format="latex", config=_ECCV),
        Example("\\title{Tide Gauges}\n\\keywords{tides \\and gauges}", format="latex", config=_ECCV),
        Example(_JOSS.format("⟦", "⟧", ""), format="markdown", config='venue = "joss"'),
        Example(
            _JOSS.format("", "", "affiliations:\n  - name: Example University\n    index: 1\n"),
            format="markdown",
            config='venue = "joss"',
        ),
    ),
)
