from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from deskcheck.model import (
    ArgumentFact,
    BibitemFact,
    BibliographyFact,
    CannotCheck,
    CiteFact,
    Example,
    Fact,
    LazyPattern,
    Manuscript,
    Mark,
    Message,
    PackageFact,
    Passage,
    Rule,
    Seen,
    Trigger,
    VerbatimFact,
    Verdict,
    did_you_mean,
    facts,
    from_source,
    nearest_name,
    only_in,
    require_root,
    say,
)
from deskcheck_rules.bibliography.commented_entry import commented_entries
from deskcheck_rules.bibliography.entries import ABBREVIATIONS
from deskcheck_rules.quarto.checks import QUARTO_CITATIONS, in_latex
from deskcheck_rules.sources import LATEX_MESSAGES
from deskcheck_rules.tex.bulk import fail_in_bulk
from deskcheck_rules.tex.file_search import Folders, never_made, stem, written_stems, wrong_case
from deskcheck_rules.tex.footing import if_read_soundly
from deskcheck_rules.tex.markup_search import live_matches
from deskcheck_rules.tex.out_of_sight import OutOfSight
from deskcheck_rules.tex.unreachable import milder_if_unreachable
from deskcheck_rules.tex.wholeness import cannot_read

# Databases with entries that we cannot see.
_ELSEWHERE = LazyPattern(
    r"(?:xampl|biblatex-examples|IEEEexample|tugboat|texbook\d)(?:\.bib)?|.*(?:://|\*).*"
)
_ENTRY = LazyPattern(r"@\s*+[a-zA-Z]++\s*+[{(]\s*+([^\s,{}=]++)\s*+,")
_OTHER_ITEM = LazyPattern(
    r"\\(?:bib\*?|defbibentryset|harvarditem(?:\[[^\]\[]*\])?\{[^{}]*\}\{[^{}]*\})\s*\{([^{}]+)\}"
)
# bibunits, multibib, bibtopic and amsrefs name their databases in ways of their own.
_OTHER_DATABASE = LazyPattern(r"\\(putbib|newcites|bibselect|begin\{btSect\})")
_DATABASE_OPTION = LazyPattern(
    r"=\s*+\{?([\w./-]+\.bib)\b|\bbib(?:liography|file|resource)?\s*+=\s*+\{?([\w./-]++)"
)
_MOST_SINGLE_KEYS = 20
# More keys than this suggest a database that we do not see.
_MOST_SLIPS = 5


class Known(NamedTuple):
    # "item", "entry" (in a .bib file that the document writes), "unfollowed" (a command), or "biber".
    kind: str
    name: str = ""


@only_in("latex")
def gather_known(passage: Passage) -> Iterator[Mark[Known]]:
    source = passage.source
    for fact, start, end in passage.facts_of(BibitemFact, PackageFact, VerbatimFact):
        if isinstance(fact, BibitemFact):
            yield Mark(Known("item", fact.name), start, end)
        elif isinstance(fact, PackageFact) and fact.name == "biblatex" and "bibtex" not in fact.options:
            yield Mark(Known("biber"), start, end)
        elif fact.name.startswith("filecontents"):
            for entry in _ENTRY.finditer(source, start, end):
                yield Mark(Known("entry", entry[1]), start, end)
    if "bib" in source or "harvarditem" in source or "newcites" in source or "btSect" in source:
        for kind, pattern in (("item", _OTHER_ITEM), ("unfollowed", _OTHER_DATABASE)):
            for match in live_matches(pattern, passage):
                yield Mark(Known(kind, match[1]), *match.span())


def judge(manuscript: Manuscript, *, in_full: bool = False) -> Iterator[Verdict]:
    cites = [seen for seen in manuscript.read(facts(CiteFact)) if "*" not in seen.value.name]
    named = manuscript.read(facts(BibliographyFact))
    if not cites and not named:
        return
    databases = manuscript.databases
    known = [seen.value for seen in manuscript.read(from_source(gather_known))]
    # Biber tells capitals from small letters, and BibTeX does not.
    is_biber = Known("biber") in known
    listed = {name for kind, name in known if kind in ("item", "entry")} | (databases.built_keys or set())
    written = set() if is_biber else {name.lower() for kind, name in known if kind == "entry"}

    def is_defined(key: str) -> bool:
        if key in listed or key.lower() in written:
            return True
        spellings = databases.spellings(key)
        return key in spellings or databases.is_alias(key) if is_biber else bool(spellings)

    keys = {key for key in {seen.value.name for seen in cites} if not is_defined(key)}
    if keys and not is_biber:
        # BibTeX reads an entry behind a % too.
        hidden = {
            seen.value.key.lower() for seen in manuscript.read_databases(from_source(commented_entries))
        }
        keys = {key for key in keys if key.lower() not in hidden}
    yield from _misnamed(manuscript, named, in_full=in_full)
    # They print for as long as the list of references is not made anew.
    built = manuscript.text_of(manuscript.root.with_suffix(".bbl")) if keys else ""
    printed = {key for key in keys if f"{{{key}}}" in built}
    keys -= set() if in_full else printed
    undefined = [seen for seen in cites if seen.value.name in keys]
    # Where a typed list holds all that is cited, nothing needs the database.
    typed = {name for kind, name in known if kind == "item"}
    is_typed = bool(cites) and all(seen.value.name in typed for seen in cites)
    absent = [] if is_typed and not in_full else _absent(manuscript, named)
    if absent and databases.built_keys is None:
        require_root(manuscript)
        verdicts = {seen.value.name: _no_database(manuscript, seen, len(keys)) for seen in absent}
        yield from never_made(manuscript, verdicts, [""], (".bib",), in_full=in_full)
    elif undefined:
        _require_all_entries(manuscript, known)
        if not in_full and (optional := _keys_by_options(manuscript)):
            keys, listed = keys - optional, listed | optional
            if not (undefined := [seen for seen in undefined if seen.value.name in keys]):
                return
        if named or listed:
            unseen = OutOfSight(manuscript)
            is_bulk = fail_in_bulk(keys, {seen.value.name for seen in cites})
            for verdict in _key_verdicts(manuscript, undefined, listed):
                cite = verdict.at.value if verdict.at else None
                is_sure = not (isinstance(cite, CiteFact) and cite.is_conditional) and not _may_add_entries(
                    manuscript, cite.name if cite else ""
                )
                if is_sure and cite:
                    is_sure = not is_bulk and not (cite.name in printed or unseen.has_entry(cite.name))
                yield verdict if is_sure else verdict._replace(at_most="warning")
        else:
            message = say(
                "The document cites, but has no bibliography.", "引用がありますが、文献リストがありません。"
            )
            first = undefined[0].value.name
            is_sure = not (_may_add_entries(manuscript, first) or OutOfSight(manuscript).has_entry(first))
            yield _summary(undefined, message)._replace(at_most="error" if is_sure else "warning")


def _databases_in_options(passage: Passage) -> Iterator[Mark[str]]:
    if "bib" in passage.source:
        for match in live_matches(_DATABASE_OPTION, passage):
            yield Mark(match[1] or match[2], *match.span())


def _keys_by_options(manuscript: Manuscript) -> set[str]:
    """The keys of the databases that an option such as `bib=` names, for a class or a package to load."""
    names = {seen.value.removesuffix(".bib") for seen in manuscript.read(from_source(_databases_in_options))}
    paths = (manuscript.root.parent / f"{name}.bib" for name in names)
    return {key for path in paths for key in _ENTRY.findall(manuscript.text_of(path))}


def _may_add_entries(manuscript: Manuscript, key: str) -> bool:
    """Whether a command that cannot be seen through is given the key, or the name of a database."""
    given = {seen.value.name for seen in manuscript.read(facts(ArgumentFact))}
    beside = {name[:-4] for name in manuscript.names_in(manuscript.root.parent) if name.endswith(".bib")}
    return key in given or any(name in beside or name.endswith(".bib") for name in given)


def _misnamed(manuscript: Manuscript, named: Sequence[Seen[Fact]], *, in_full: bool) -> Iterator[Verdict]:
    """The databases that were found, though not under the name that is written."""
    for seen in named:
        name = seen.value.name
        if not (right := manuscript.databases.misnamed.get(name)):
            continue
        if right.lower() == name.lower():
            yield wrong_case(seen, name, right, can_fix=True)
        # subfiles and its kin have their own ways with a part's folder.
        elif manuscript.whole and all(each.command in ("input", "include") for each in manuscript.inclusions):
            root = manuscript.root.name
            message = say(
                f"A database is looked for from the folder of {root}, not from this file's. Write “{right}”.",
                f"データベースは、{root} のフォルダーから探されます。「{right}」と書いてください。",
            )
            is_sure = isinstance(seen.value, BibliographyFact) and not seen.value.is_conditional
            verdict = Verdict(seen, message, suggestions=(right,), at_most="error" if is_sure else "warning")
            yield from never_made(manuscript, {name: verdict}, [""], (".bib",), in_full=in_full)


def _absent(manuscript: Manuscript, named: Sequence[Seen[Fact]]) -> list[Seen[Fact]]:
    missing = manuscript.databases.missing
    written = written_stems(manuscript) if missing else set()
    return [
        seen
        for seen in named
        if (name := seen.value.name) in missing
        and not (stem(name) in written or ABBREVIATIONS.fullmatch(name) or _ELSEWHERE.fullmatch(name))
    ]


def _require_all_entries(manuscript: Manuscript, known: Sequence[Known]) -> None:
    require_root(manuscript)
    databases = manuscript.databases
    unread = [path.name for path in databases.unreadable]
    if databases.built_keys is None and not any(kind == "entry" for kind, _ in known):
        unread += filter(_ELSEWHERE.fullmatch, databases.missing)
    if not manuscript.read(facts(BibliographyFact)) and not any(kind == "item" for kind, _ in known):
        unread += manuscript.unread
    if unread:
        raise cannot_read(unread)
    for kind, name in known:
        if kind == "unfollowed":
            raise CannotCheck(
                say(f"the databases of \\{name} are not read", f"\\{name} の文献データベースは読み込めません")
            )


def _no_database(manuscript: Manuscript, seen: Seen[Fact], undefined: int) -> Verdict:
    name = seen.value.name
    ending = "" if name.lower().endswith(".bib") else ".bib"
    stored = Folders(manuscript).find([manuscript.root.parent], name, [ending])
    if stored and stored != name:
        return wrong_case(seen, name, stored, can_fix=True)
    lost = f" {undefined} cited {'key has' if undefined == 1 else 'keys have'} no entry." if undefined else ""
    lost_ja = f"引用キー{undefined}件の文献が見つかりません。" if undefined else ""
    file = name + ending
    message = say(f"There is no file “{file}”.{lost}", f"ファイル「{file}」がありません。{lost_ja}")
    # The author of a manuscript that cites so much keeps the database somewhere, as along BIBINPUTS.
    return Verdict(seen, message, at_most="warning" if undefined > _MOST_SLIPS else "error")


def _key_verdicts(
    manuscript: Manuscript, undefined: Sequence[Seen[Fact]], listed: Collection[str]
) -> Iterator[Verdict]:
    keys = {seen.value.name for seen in undefined}
    if (count := len(keys)) > _MOST_SINGLE_KEYS:
        message = say(
            f"{count} cited keys have no entry, starting with this one. Is a .bib file left out?",
            f"文献のない引用キーが、これを含めて{count}件あります。.bib ファイルの指定漏れはありませんか。",
        )
        yield _summary(undefined, message)
        return
    databases = manuscript.databases
    choices = sorted(listed)
    meanings = {
        key: nearest_name(key, choices, slips=max(1, len(key) // 4)) or databases.nearest(key) for key in keys
    }
    for seen in undefined:
        key = seen.value.name
        message, meant = _no_entry(key), meanings[key]
        if meant is None:
            yield Verdict(seen, message)
            continue
        message = did_you_mean(message, meant)
        if meant.lower() == key.lower():
            yield Verdict(seen, message, fix=meant)
        else:
            yield Verdict(seen, message, suggestions=(meant,))


def _no_entry(key: str) -> Message:
    return say(f"The bibliography has no entry “{key}”.", f"文献「{key}」がありません。")


def _summary(undefined: Sequence[Seen[Fact]], message: Message) -> Verdict:
    related = tuple((seen, _no_entry(seen.value.name)) for seen in undefined[1:50])
    return Verdict(undefined[0], message, related=related, is_summary=True)


_REFS = {"refs.bib": "@book{ito2019, author = {Ito, A.}, title = {Soil}, publisher = {Field}, year = 2019}\n"}

RULE = Rule(
    id="tex/undefined-citation",
    summary=say("A cited key is in no bibliography.", "引用したキーが文献リストにありません。"),
    why=say(
        "LaTeX prints “[?]”, and the work is missing from the references.",
        "LaTeX は「[?]」と出力し、その文献は一覧に載りません。",
    ),
    how_to_fix=say(
        "Correct the key or add the entry. The editor offers the nearest key.",
        "キーを直すか、文献を追加してください。エディターは最も近いキーを候補に示します。",
    ),
    leaves_alone=(
        "Keys in a `.bib` file (also one written by `filecontents`), in `thebibliography`, or in the root's "
        "`.bbl` where the `.bib` is absent; `\\nocite{*}`; and keys built by macros. A missing `.bib` file is "
        "reported once, where it is named. More than twenty undefined keys make one finding. It is a warning in a "
        "branch that may be dead, and where an unknown command is given the key or a database, where more than five "
        "keys and over a third of them are undefined, and where another file has the entry. "
        "By default, nothing is said of a key in the "
        "root's `.bbl` or in a database that an option such as `bib=` names, "
        "or of a `.bib` file that Git ignores or that lies outside the project, "
        "or of one that is missing where `thebibliography` has every cited key."
        " In Quarto and R Markdown: a handle such as `@ana`, and a key that code, a filter or a missing file may"
        " supply. Other Markdown is not checked."
    ),
    sources=(LATEX_MESSAGES,),
    severity="error",
    formats=("latex", "markdown"),
    languages=("en", "ja", "other"),
    checks=(
        in_latex(if_read_soundly(milder_if_unreachable(judge, in_full=partial(judge, in_full=True)))),
        QUARTO_CITATIONS,
    ),
    trigger=Trigger(kinds=("cite", "bibliography")),
    examples=(
        Example("Clay swells~\\cite{⟦ito2091⟧}.\n\\bibliography{refs}", format="latex", files=_REFS),
        Example(
            "Clay swells~\\cite{ito2019}, sand drains~\\cite{roy}.\n\\bibliography{⟦refs⟧}", format="latex"
        ),
        Example("Clay swells~\\cite{ito2019}.\\nocite{*}\n\\bibliography{refs}", format="latex", files=_REFS),
        Example(
            "Clay swells [@⟦ito2091⟧], as @ito2019 found.",
            format="markdown",
            files=_REFS | {"_quarto.yml": "bibliography: refs.bib\n"},
        ),
    ),
)
