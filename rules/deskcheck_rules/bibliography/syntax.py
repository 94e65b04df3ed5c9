import re
from collections.abc import Iterator

from deskcheck.model import (
    BibEntryFact,
    BibFaultFact,
    BibFieldFact,
    BibStrayFact,
    CommentFact,
    Context,
    Example,
    Finding,
    Manuscript,
    Mark,
    OnManuscript,
    OnSource,
    Passage,
    Rule,
    Seen,
    Trigger,
    VerbatimFact,
    Verdict,
    from_source,
    only_in,
    replace,
    say,
)
from deskcheck_rules.bibliography.commented_entry import commented_entries
from deskcheck_rules.bibliography.entries import SHOWN_FIELDS
from deskcheck_rules.bibliography.string_names import undefined_names
from deskcheck_rules.bibliography.toolchain import toolchain
from deskcheck_rules.common.density import summary
from deskcheck_rules.common.spans import Spans
from deskcheck_rules.sources import BIBER_BEHAVIOUR, BIBTEX_BEHAVIOUR

_FAULTS = {
    "missing-comma": say(
        "A comma is missing here, before “{}”.", "「{}」の前のこの位置に、コンマがありません。"
    ),
    "unclosed-entry": say("This entry is never closed.", "この項目が閉じられていません。"),
    "unclosed-value": say(
        "The value of “{}” is never closed, or its braces do not match.",
        "「{}」の値が閉じられていないか、波括弧が対応していません。",
    ),
    "no-key": say("This entry has no key.", "この項目にはキーがありません。"),
    "after-key": say(
        "A comma must follow the key, which cannot hold a space.",
        "キーの後にはコンマが必要です。キーに空白は使えません。",
    ),
    "no-field": say("A field's name is expected here.", "ここにはフィールド名が必要です。"),
    "no-equals": say("“=” is missing after “{}”.", "「{}」の後に「=」がありません。"),
    "no-value": say("“{}” has no value.", "「{}」に値がありません。"),
    "after-value": say(
        "The value of “{}” ends before this. Put all of it in one pair of braces.",
        "「{}」の値はこの手前で終わっています。値の全体を波括弧で囲んでください。",
    ),
}
_COMMENT = say(
    "BibTeX allows no comment inside an entry, and drops the fields after it.",
    "BibTeX では項目の中にコメントを書けません。これより後のフィールドは無視されます。",
)
_STRAY = say(
    "Outside an entry, an “@” starts a new one, and {} reports an error. Remove it.",
    "項目の外の「@」は新しい項目の開始とみなされ、{} がエラーになります。削除してください。",
)
_STRAY_IN_COMMENT = say(
    "BibTeX knows no comments, so it takes this “@” for the start of an entry and reports an error.",
    "BibTeX にコメントはないため、この「@」は項目の開始とみなされ、エラーになります。",
)
_LONE = say("This “@” starts no entry.", "この「@」で始まる項目がありません。")
_BIBER_KEY = say("Biber refuses a key with a parenthesis.", "丸括弧を含むキーは、Biber でエラーになります。")
# More of one kind than this make one finding.
_FEW = 5


@only_in("bibtex")
def check_grammar(passage: Passage, context: Context) -> Iterator[Finding]:
    for fault, start, end in passage.facts_of(BibFaultFact):
        if _has_empty_key(passage, fault.name, end):
            continue
        message, field = _FAULTS[fault.name], fault.field
        fixes = (replace(end, end, ","),) if fault.name == "missing-comma" else ()
        yield Finding(start, end, message.format(field), fixes)


@only_in("bibtex")
def _repeated_fields(passage: Passage) -> Iterator[Mark[str]]:
    if not passage.facts_of(BibEntryFact) or passage.facts_of(BibFaultFact):
        return
    values: dict[str, str] = {}
    for field, start, end in passage.facts_of(BibFieldFact):
        if values.setdefault(field.name, field.written) != field.written and field.name in SHOWN_FIELDS:
            yield Mark(field.name, *_name_span(passage.source, field.name, start, end))


@only_in("bibtex")
def _gather_disputed(passage: Passage) -> Iterator[Mark[tuple[str, str]]]:
    """What BibTeX and Biber judge differently, in any entry: each with its kind, and its text."""
    source, comments = passage.source, passage.facts_of(CommentFact)
    faults = passage.facts_of(BibFaultFact)
    yield from (
        Mark(("no-key", ""), *each[1:])
        for each in faults
        if _has_empty_key(passage, each.value.name, each.end)
    )
    if faults:
        return
    is_comment = source[:8].lower() == "@comment"
    entry_end = next((each.end for each in passage.facts_of(VerbatimFact)), 0)
    if comments and comments[0].start < entry_end and not is_comment:
        yield Mark(("comment", ""), *comments[0][1:])
    for entry, start, end in passage.facts_of(BibEntryFact):
        if "(" in entry.name:
            yield Mark(("key", ""), start, end)
    hidden = Spans([(0, entry_end), *(each[1:] for each in comments)])
    entries = {each.start for each in commented_entries(passage)}
    for stray, start, end in passage.facts_of(BibStrayFact):
        if stray.name == "@" and not source[end:].strip():
            # BibTeX takes it, with the next entry's, for an odd type.
            yield from [] if start in hidden else [Mark(("lone", ""), start, end)]
        elif start not in entries:
            yield Mark(("hidden-stray" if start in hidden else "stray", stray.name), start, end)


def _has_empty_key(passage: Passage, fault: str, end: int) -> bool:
    """BibTeX reads `@misc{,` without complaint."""
    return fault == "no-key" and passage.source[end:].lstrip().startswith(",")


def _name_span(source: str, field: str, start: int, end: int) -> tuple[int, int]:
    """Of the field whose value has this range."""
    names = list(re.finditer(re.escape(field), source[:start], re.IGNORECASE))
    return names[-1].span() if names else (start, end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    yield from _disputed(manuscript)
    for seen in manuscript.read(from_source(_repeated_fields)):
        message = say(
            f"“{seen.value}” is given twice in this entry, and only one is used.",
            f"この項目には「{seen.value}」が二つあり、片方しか使われません。",
        )
        yield Verdict(seen, message, at_most="warning")
    yield from undefined_names(manuscript)


def _disputed(manuscript: Manuscript) -> Iterator[Verdict]:
    by_kind: dict[str, list[Seen[tuple[str, str]]]] = {}
    for seen in manuscript.read_databases(from_source(_gather_disputed)):
        by_kind.setdefault(seen.value[0], []).append(seen)
    if not by_kind:
        return
    tools = toolchain(manuscript)
    is_biber, is_strict = tools.program == "biber", tools.program in ("biber", "typst")
    # Nothing can cite such an entry, so under BibTeX the output is as it would be without it.
    for seen in by_kind.get("no-key", ()):
        yield Verdict(seen, _FAULTS["no-key"], at_most=tools.gravest if is_strict else "warning")
    for seen in by_kind.get("lone", ()):
        yield Verdict(seen, _LONE, fix="", raw=True, at_most=tools.gravest if is_strict else "warning")
    messages = {"stray": _STRAY.format(tools.program.title() if is_strict else "BibTeX")}
    if tools.program in ("bibtex", "biber"):
        messages |= (
            {"key": _BIBER_KEY} if is_biber else {"comment": _COMMENT, "hidden-stray": _STRAY_IN_COMMENT}
        )
    for kind, message in messages.items():
        places = by_kind.get(kind, [])
        if len(places) > _FEW and kind != "comment":
            yield summary(places, message)._replace(at_most=tools.gravest)
            continue
        for seen in places:
            spelt_out = (" at " + seen.value[1][1:],) if seen.value[1] else ()
            yield Verdict(seen, message, suggestions=spelt_out, raw=True, at_most=tools.gravest)


RULE = Rule(
    id="bib/syntax",
    summary=say("An entry cannot be read as it was meant.", "文献の項目が、意図どおりに読み込まれません。"),
    why=say(
        "BibTeX skips the rest of an entry at its first fault, and the reference is printed without those fields.",
        "BibTeX は誤りを見つけると項目の残りを読み飛ばすため、文献情報が欠けたまま出力されます。",
    ),
    how_to_fix=say(
        "Mend the place that is marked. `--fix` adds a missing comma.",
        "示された箇所を直してください。コンマの抜けは `--fix` で修正できます。",
    ),
    leaves_alone=(
        "Text between entries that has no `@`, and under Biber all `%` comments and `@comment`. A repeated field "
        "and a `@string` name that is undefined, or defined too late, are warnings, in cited entries only. "
        "Fields that styles do not print, a field repeated with the same value, and a name that the style "
        "defines. Where the style is not known, that may be any journal's abbreviation."
    ),
    sources=(BIBTEX_BEHAVIOUR, BIBER_BEHAVIOUR),
    severity="error",
    formats=("latex", "typst", "bibtex"),
    languages=("en", "ja", "other"),
    checks=(OnSource(check_grammar), OnManuscript(judge)),
    trigger=Trigger(kinds=("bib-entry", "bib-fault", "bibliography")),
    examples=(
        Example(
            "@book{lee,\n  title = {Tides⟦}⟧\n  year = 2020\n}",
            fixed="@book{lee,\n  title = {Tides},\n  year = 2020\n}",
            format="bibtex",
        ),
        Example("@book{lee,\n  title = ⟦{⟧The {Tides},\n  year = 2020\n}", format="bibtex"),
        Example("@article{lee, journal = ⟦jt⟧, year = 2020, ⟦year⟧ = 2021}", format="bibtex"),
        Example(
            '@string{jt = "Tides"}\n@article{lee, journal = jt # " Letters", month = jan,}', format="bibtex"
        ),
    ),
)
