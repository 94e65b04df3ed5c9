import re
from collections.abc import Iterator

from deskcheck.model import (
    BibEntryFact,
    BibFaultFact,
    BibFieldFact,
    BibliographyFact,
    BibStringFact,
    BibStringUseFact,
    CannotCheck,
    CommentFact,
    Context,
    Example,
    Fact,
    Finding,
    LazyPattern,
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
    facts,
    from_source,
    only_in,
    replace,
    say,
    word_set,
)
from deskcheck_rules.bibliography.title_case import own_style
from deskcheck_rules.common.bibliography_style import bibliography_style
from deskcheck_rules.common.density import summary
from deskcheck_rules.sources import BIBTEX_BEHAVIOUR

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
# The standard styles define the months and some journals.
_PREDEFINED = word_set(
    """jan feb mar apr may jun jul aug sep oct nov dec acmcs acta cacm ibmjrd ibmsj ieeese ieeetc ieeetcad ipl
    jacm jcss scp sicomp tocs tods tog toms toois toplas tcs"""
)
_STYLE_MACRO = LazyPattern(r"(?im)^\s*MACRO\s*\{\s*([^{}\s]+)")
# A fault in any other field does not show, and reference managers repeat many of them.
_PRINTED = word_set(
    """author editor title booktitle journal journaltitle year date month volume number pages publisher address
    location school institution organization series edition chapter howpublished note doi url"""
)
_STANDARD_STYLES = word_set("plain unsrt alpha abbrv plainnat unsrtnat abbrvnat")


@only_in("bibtex")
def check_grammar(passage: Passage, context: Context) -> Iterator[Finding]:
    for fault, start, end in passage.facts_of(BibFaultFact):
        if _has_empty_key(passage, fault.name, end):
            continue
        message, field = _FAULTS[fault.name], fault.field
        fixes = (replace(end, end, ","),) if fault.name == "missing-comma" else ()
        yield Finding(start, end, message.format(field), fixes)


@only_in("bibtex")
def gather(passage: Passage) -> Iterator[Mark[Fact]]:
    """What is wrong only in an entry that is used, or only under BibTeX."""
    if not passage.facts_of(BibEntryFact) or passage.facts_of(BibFaultFact):
        return
    values: dict[str, str] = {}
    for field, start, end in passage.facts_of(BibFieldFact):
        if values.setdefault(field.name, field.written) != field.written and field.name in _PRINTED:
            yield Mark(Fact("repeated", field.name), *_name_span(passage.source, field.name, start, end))
    yield from (use for use in passage.facts_of(BibStringUseFact) if use.value.field in _PRINTED)
    entry_end = passage.facts_of(VerbatimFact)[0].end
    for _, start, end in [each for each in passage.facts_of(CommentFact) if each.start < entry_end][:1]:
        loses = any(field.start > start for field in passage.facts_of(BibFieldFact))
        yield Mark(Fact("comment" if loses else "last-comment", ""), start, end)


def _has_empty_key(passage: Passage, fault: str, end: int) -> bool:
    """BibTeX reads `@misc{,` without complaint."""
    return fault == "no-key" and passage.source[end:].lstrip().startswith(",")


@only_in("bibtex")
def _empty_keys(passage: Passage) -> Iterator[Mark[Fact]]:
    return (
        each for each in passage.facts_of(BibFaultFact) if _has_empty_key(passage, each.value.name, each.end)
    )


def _name_span(source: str, field: str, start: int, end: int) -> tuple[int, int]:
    """Of the field whose value has this range."""
    names = list(re.finditer(re.escape(field), source[:start], re.IGNORECASE))
    return names[-1].span() if names else (start, end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    # Nothing can cite it, so the output is as it would be without the entry.
    for entry in manuscript.read_databases(from_source(_empty_keys)):
        yield Verdict(entry, _FAULTS["no-key"], at_most="warning")
    uses: dict[str, list[Seen[Fact]]] = {}
    for seen in manuscript.read(from_source(gather)):
        kind, name = seen.value.kind, seen.value.name
        if kind == "repeated":
            message = say(
                f"“{name}” is given twice in this entry, and only one is used.",
                f"この項目には「{name}」が二つあり、片方しか使われません。",
            )
            yield Verdict(seen, message, at_most="warning")
        elif kind == "bib-string-use":
            if name.lower() not in _PREDEFINED:
                uses.setdefault(name.lower(), []).append(seen)
        elif bibliography_style(manuscript).runs_bibtex:
            message = say(
                "BibTeX allows no comment inside an entry, and drops the fields after it.",
                "BibTeX では項目の中にコメントを書けません。これより後のフィールドは無視されます。",
            )
            yield Verdict(seen, message, at_most="error" if kind == "comment" else "warning")
    if uses:
        yield from _undefined(manuscript, uses)


@only_in("bibtex")
def _defined_beside(database: Manuscript) -> Iterator[str]:
    """With no manuscript to name them, any database beside it may hold the abbreviations."""
    folder = database.root.parent
    for file in database.names_in(folder):
        if file.endswith(".bib") and (other := database.other(folder / file)):
            yield from (seen.value.name.lower() for seen in other.read_databases(facts(BibStringFact)))


def _undefined(manuscript: Manuscript, uses: dict[str, list[Seen[Fact]]]) -> Iterator[Verdict]:
    defined = {seen.value.name.lower() for seen in manuscript.read_databases(facts(BibStringFact))}
    if uses.keys() <= defined:
        return
    folder = manuscript.root.parent
    for named in manuscript.read(facts(BibliographyFact)):
        # A star stands for \jobname.
        file = named.value.name.removesuffix(".bib").replace("*", manuscript.root.stem) + ".bib"
        if not any(
            manuscript.exists(each / file) for each in (folder, named.path.parent, *folder.parents[:2])
        ):
            raise CannotCheck(
                say(
                    f"@string names are not checked, as “{file}” was not found",
                    f"「{file}」が見つからないため、@string の名前は確認していません",
                )
            )
    defined.update(_defined_beside(manuscript))
    own, (_, style, _) = own_style(manuscript), bibliography_style(manuscript)
    defined.update(name.lower() for name in _STYLE_MACRO.findall(own))
    if style and style not in _STANDARD_STYLES and not own and bibliography_style(manuscript).runs_bibtex:
        # A publisher's style abbreviates its journals.
        defined.update(
            name
            for name, (first, *_) in uses.items()
            if isinstance(use := first.value, BibStringUseFact)
            and use.field == "journal"
            and use.name.islower()
        )
    for places in (places for name, places in uses.items() if name not in defined):
        name = places[0].value.name
        message = say(
            f"No @string defines “{name}”, so it prints as nothing. If it is the text itself, put it in braces.",
            f"「{name}」を定義する @string がないため、何も出力されません。文字列そのものなら波括弧で囲んでください。",
        )
        yield summary(places, message)._replace(at_most="warning", is_summary=len(places) > 1)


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
        "Text between entries. A repeated field, an undefined `@string` name and a comment inside an entry are "
        "reported in cited entries only, and the comment not under Biber; after the last field it is a warning. "
        "Fields that styles do not print, a field "
        "repeated with the same value, and a journal's abbreviation that a publisher's style may define."
    ),
    sources=(BIBTEX_BEHAVIOUR,),
    severity="error",
    formats=("latex", "bibtex"),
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
