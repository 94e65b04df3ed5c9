from collections import Counter
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from deskcheck.model import Context, Example, Manuscript, OnManuscript, Rule, Seen, Verdict, from_blocks, say
from deskcheck_rules.common.pages import is_a_post, name_of, pages_around
from deskcheck_rules.consistency import katakana_long_vowel, orthographic_variant, spelling_consistency
from deskcheck_rules.consistency.site_words import words_of_pages
from deskcheck_rules.consistency.term_variants import Variant, compounds, gather, of_loanword, of_spelling
from deskcheck_rules.sources import CHAFF, FEDERAL_PLAIN_LANGUAGE

# With this many times the files of another, or the uses, a spelling is the one that the work has chosen.
_CLEAR_LEAD, _GREAT_LEAD = 3, 6
# A page with more uses of a form has chosen it.
_MOST_STRAYS = 2

_Use = tuple[Seen[object], Variant]


def _uses(manuscript: Manuscript, context: Context, words: frozenset[str]) -> list[_Use]:
    """The listed words come from the gatherers of the rules that compare within a file, at no further cost."""
    uses: list[_Use] = []
    for spellings in (orthographic_variant.gather, spelling_consistency.gather):
        uses += ((seen, of_spelling(seen.value)) for seen in manuscript.read(from_blocks(spellings)))
    loanwords = manuscript.read(from_blocks(katakana_long_vowel.gather, context.settings.names))
    uses += ((seen, of_loanword(seen.value, context.in_full)) for seen in loanwords)
    listed = {variant.form for _, variant in uses if variant.others}
    endings = tuple(form for form in listed if not form.isascii())
    if manuscript.inclusions:
        words = words.union(seen.value for seen in manuscript.read(from_blocks(compounds, context.in_full)))
    for seen in manuscript.read(from_blocks(gather, words, context.in_full)):
        if seen.value.form not in listed and not seen.value.form.endswith(endings):
            uses.append((seen, seen.value))
    return [use for use in uses if use[1].others]


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    pages = pages_around(manuscript, widely=context.in_full)
    if not context.in_full:
        pages = [] if is_a_post(manuscript.root) else [page for page in pages if not is_a_post(page)]
    if not (pages or manuscript.inclusions):
        return
    site = words_of_pages(tuple((page, manuscript.text_of(page)) for page in pages))
    settings = context.settings
    settled = {term.lower() for term in (*settings.names, *settings.prefer, *settings.prefer.values())}
    by_form: dict[str, list[_Use]] = {}
    for use in _uses(manuscript, context, site.words):
        by_form.setdefault(use[1].form, []).append(use)

    @cache
    def files(form: str) -> Counter[Path]:
        return Counter(seen.path for seen, _ in by_form.get(form, ())) + site.uses(form)

    for form, uses in by_form.items():
        for seen, variant in uses:
            others = [other for other, _ in variant.others if other in by_form or site.uses(other)]
            if not others:
                continue
            usual = max(others, key=lambda other: (len(files(other)), files(other).total()))
            if len(files(usual)) < len(files(form)) or {form, usual} & settled:
                continue
            mine, theirs = files(form), files(usual).copy()
            del theirs[seen.path]
            is_mixed = any(seen.path in files(other) for other in others)
            if _differs_by_role(variant, usual):
                is_odd = context.in_full and len(theirs) >= 2 * len(mine) and theirs.total() >= mine.total()
            elif context.in_full:
                is_odd = _is_rarer(variant, mine, theirs, is_mixed)
            elif pages:
                is_odd = _is_a_stray(variant, mine, theirs, seen.path)
            else:
                is_odd = _stands_out(variant, mine, theirs, is_mixed)
            if is_odd:
                yield _verdict(seen, variant, usual, theirs)


def _differs_by_role(variant: Variant, usual: str) -> bool:
    """Two words may be two words, whatever other files make of them."""
    return variant.kind == "guess" and " " in variant.form + usual and not variant.form.isalpha()


def _is_rarer(variant: Variant, own: Counter[Path], other: Counter[Path], is_mixed: bool) -> bool:
    if is_mixed:
        return len(other) >= 2 * len(own) and other.total() > own.total()
    is_tied = len(other) == len(own) and variant.loses_a_tie
    return len(other) > len(own) or is_tied or _stands_out(variant, own, other, is_mixed)


def _is_a_stray(variant: Variant, own: Counter[Path], other: Counter[Path], path: Path) -> bool:
    """A site's pages are by many hands, each with a dialect and habits. A slip is what hardly anyone else has."""
    if variant.in_doubt or variant.kind == "dialect" or own[path] > _MOST_STRAYS:
        return False
    if len(own) > 1:
        return len(other) >= _GREAT_LEAD * len(own) and not variant.is_firm
    return len(other) >= _CLEAR_LEAD * (1 + variant.is_firm) and other.total() >= _CLEAR_LEAD * own.total()


def _stands_out(variant: Variant, own: Counter[Path], other: Counter[Path], is_mixed: bool) -> bool:
    """The counts are of the uses in each file."""
    if variant.in_doubt:
        return False
    if len(other) >= _CLEAR_LEAD * len(own):
        return len(own) == 1 or not (is_mixed or variant.is_firm)
    # A file that has both is for the rules that compare within a file.
    if is_mixed:
        return False
    if variant.is_firm:
        return len(own) == 1 and other.total() >= 2 * _CLEAR_LEAD * own.total()
    if len(own) == 1 and len(other) > 1:
        return 2 * other.total() > own.total()
    return len(other) >= len(own) and len(own) <= 2 and other.total() >= _CLEAR_LEAD * own.total()


def _verdict(seen: Seen[object], variant: Variant, usual: str, files: Counter[Path]) -> Verdict:
    right, count = dict(variant.others)[usual], len(files)
    name = name_of(files.most_common(1)[0][0], beside=seen.path)
    where = say(name, f"{name} ")
    if count > 1:
        where = say(f"{count} other files, such as {name}", f"{name} など{count}個のファイル")
    message = say("“{}” is written “{}” in {}.", "「{0}」は、{2}では「{1}」と書かれています。")
    return Verdict(seen, message.format(variant.text, right, where), suggestions=(right,))


RULE = Rule(
    id="cross-doc-term-variant",
    summary=say(
        "A file spells a word differently from the other files.", "語の表記が、ほかのファイルと違います。"
    ),
    why=say(
        "Each file looks right by itself, but a search of the whole work misses this one.",
        "ファイル単位では問題がなくても、全体を検索したときにこのファイルが漏れます。",
    ),
    how_to_fix=say(
        "Spell it as the other files do. To choose for yourself, use `prefer`.",
        "ほかのファイルの表記にそろえてください。表記を指定するには `prefer` を使います。",
    ),
    leaves_alone=(
        "Any difference but a hyphen or a space in a compound, British and American spelling, and a loanword's "
        "long vowels and small kana. A file that has both forms, unless far more files have the other. Names, "
        "quotations, code, and words under `names` or `prefer`. Unless the rule is asked for, also a form that is "
        "not clearly the rarer, words that go by ear (*toward*) or by role (*top level*), block quotes, "
        "a blog's posts and a changelog; and among a site's pages, dialects and a form that its page has three "
        "times. The files are those of the manuscript, or the Markdown pages nearby, whereas chaff compares "
        "the files of one run."
    ),
    sources=(FEDERAL_PLAIN_LANGUAGE, CHAFF),
    severity="info",
    level_severities=("warning", "info", "info"),
    earned_in=(),
    habit="message",
    languages=("en", "ja"),
    gives_way_to=("orthographic-variant", "spelling-consistency", "katakana-long-vowel", "preferred-term"),
    checks=(OnManuscript(judge),),
    examples=(
        Example(
            "Open the ⟦log-book⟧ at dawn.",
            suggested="Open the logbook at dawn.",
            format="markdown",
            files={"night.md": "Close the logbook at dusk.", "crew.md": "Logbooks stay on board."},
        ),
        Example(
            "The ⟦harbour⟧ opens at six.\n\n\\input{fees}\n\\input{rules}",
            format="latex",
            files={"fees.tex": "The harbor charges by length.", "rules.tex": "No wake in the harbor."},
        ),
        Example(
            "⟦センサ⟧を水に沈めます。",
            suggested="センサーを水に沈めます。",
            format="markdown",
            files={"care.md": "水位センサーを洗います。"},
        ),
        Example(
            "Moor the ⟦deep water⟧ vessel in deep water.",
            suggested="Moor the deep-water vessel in deep water.",
            format="markdown",
            files={"a.md": "A deep-water berth is free.", "b.md": "Ask for the deep-water chart."},
        ),
        Example(
            "Read the ⟦tidetable⟧.",
            format="markdown",
            files={"a.md": "Print the tide table.", "b.md": "Tide tables are free."},
        ),
        Example(
            "⟦インタフェース⟧を開きます。", format="markdown", files={"a.md": "インターフェイスを閉じます。"}
        ),
        Example(
            "Leave it as-is.", format="markdown", files={"a.md": "Take it as is.", "b.md": "Sold as is."}
        ),
        Example("## tideTable", format="markdown", files={"a.md": "A tide table.", "b.md": "Tide tables."}),
        Example("Re-cover the seats.", format="markdown", files={"salvage.md": "We recover the anchor."}),
        Example("Open the logbook.", format="markdown", files={"tools.md": "Run `log-book` daily."}),
        Example("センサを水に沈めます。", format="markdown", files={"care.md": "モーターを洗います。"}),
    ),
)
