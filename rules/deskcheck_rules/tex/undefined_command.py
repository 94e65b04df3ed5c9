from collections.abc import Iterator
from fnmatch import fnmatchcase

from deskcheck.model import (
    CannotCheck,
    Context,
    DefinitionFact,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    Message,
    NamingFact,
    Passage,
    Rule,
    Seen,
    Trigger,
    UseFact,
    Verdict,
    facts,
    from_source,
    nearest_name,
    say,
    tex_kernel,
    tex_package,
)
from deskcheck_rules.tex.engine_names import is_of_another_engine
from deskcheck_rules.tex.markup_search import live_matches
from deskcheck_rules.tex.preamble import COMES_WITH, Preamble, is_package
from deskcheck_rules.tex.suspects import TEX_ERRORS, certain, in_plain_sight, tex_says

# The packages that a finding may advise, the likeliest first, and those that come with one of them.
_USUAL = """amsmath amstext amsopn amsbsy amssymb amsfonts amsthm graphicx graphics booktabs xcolor url hyperref
    natbib cleveref multirow caption subcaption tabularx longtable mathtools bm xspace siunitx listings tikz algorithm
    algorithmic wrapfig makecell colortbl csquotes pifont multicol todonotes soul ulem nicefrac mathrsfs adjustbox
    threeparttable rotating placeins lipsum"""
# Definitions make these names on the side, and libraries add those with a package's prefix. Jinja and
# Sweave replace the last three.
_DERIVED = LazyPattern(
    r"(?:the(?!orem)|end|if|tikz|pgf|tcb|c@|l@).+|.+(?:true|false|name|mark)|.*@.*|VAR|BLOCK|Sexpr"
)
_DEFINES = LazyPattern(
    r"\\[a-zA-Z@]*?(?:[Nn]ew|[Dd]ef|let|Let|[Dd]eclare|[Pp]rovide|[Ss]et|[Rr]ead|font|[Ff]or|[Mm]ake|[Cc]reate|[Ss]ave"
    r"|[Ss]tore|macro|[Ee]nviron|[Gg]et|Str)[a-zA-Z@_:]*+\*?(?=([^\r\n]{0,200}+))"
)
_WORD = LazyPattern(r"[a-zA-Z]++")
_SPELT = LazyPattern(
    r"\\csname\s*+([^{}]{1,80}?)\\endcsname|\\(?:cs[gex]?def|@namedef)\s*+\{([^{}]{1,80}+)\}"
)
_VARIES = LazyPattern(r"#+\d|\\[a-zA-Z@]++\s*+")
# As LaTeX names the commands that it adds.
_NEWER = LazyPattern(r"(?:[A-Z]+[a-z]+){2,}[A-Z]*")
_MOST_UNKNOWN = 8


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if not manuscript.whole:
        return
    preamble = Preamble(manuscript)
    if preamble.unknown_code:
        if context.in_full and _wanted(manuscript):
            listed = ", ".join(list(dict.fromkeys(preamble.unknown_code))[:3])
            raise CannotCheck(
                say(f"what {listed} may define is not known", f"{listed} が定義するものが分かりません")
            )
        return
    if missing := undefined_among(manuscript, preamble, _wanted(manuscript)):
        yield from _verdicts(manuscript, missing, preamble, in_full=context.in_full)


def undefined_among(manuscript: Manuscript, preamble: Preamble, names: set[str]) -> set[str]:
    """Of names that the kernel lacks, those that surely nothing defines."""
    if not names or preamble.unknown_code:
        return set()
    names = {name for name in names - tex_kernel("local_names") if not is_of_another_engine(name)}
    names = {name for name in names if not preamble.chunks.may_define(name)}
    for package in preamble.packages.values():
        names = names - package.defines - package.may_define
    return names and _never_defined(manuscript, names)


def undefined_message(name: str) -> Message:
    return _message("Undefined control sequence", f"\\{name}", _provider(name), None)


def _wanted(manuscript: Manuscript) -> set[str]:
    used = {_key(seen.value) for seen in manuscript.read(facts(UseFact))}
    renewed = {seen.value.name for seen in manuscript.read(facts(NamingFact)) if seen.value.form == "renew"}
    # The tables hold only names of letters.
    return used | {name for name in renewed - tex_kernel("names") if name.isascii() and name.isalpha()}


def _key(use: UseFact | NamingFact) -> str:
    """The kernel has commands of some names that only amsmath makes environments."""
    return f"end{use.name}" if use.name in tex_kernel("names") else use.name


def _never_defined(manuscript: Manuscript, names: set[str]) -> set[str]:
    traces = {seen.value for seen in manuscript.read(from_source(_gather_traces))}
    patterns = [each for each in traces if "*" in each]
    return {
        name
        for name in names
        if name.rstrip("*") not in traces
        and (_provider(name) or not (_DERIVED.fullmatch(name) or any(fnmatchcase(name, p) for p in patterns)))
    }


def _gather_traces(passage: Passage) -> Iterator[Mark[str]]:
    """The names that the passage may define, and patterns for those that it builds."""
    if "\\" not in passage.source:
        return
    renewed = {start for fact, start, _ in passage.facts_of(NamingFact) if fact.form == "renew"}
    known = {start: fact.name for fact, start, _ in passage.facts_of(DefinitionFact) if fact.name}
    names = {
        fact.name.rstrip("*") for fact, start, _ in passage.facts_of(DefinitionFact) if start not in renewed
    }
    for match in live_matches(_DEFINES, passage):
        if match.start() not in known and match[0][1:] not in _DEFINE_NOTHING:
            names.update(_WORD.findall(match[1]))
    for match in live_matches(_SPELT, passage):
        if (pattern := _VARIES.sub("*", match[1] or match[2]).strip()).strip("*"):
            names.add(pattern)
    yield from (Mark(name, 0, 0) for name in sorted(names))


_DEFINE_NOTHING = frozenset(
    {"newpage", "newline", "maketitle", "setlength", "setcounter", "subset", "forall"}
)


def _provider(name: str) -> str | None:
    for holder in _USUAL.split():
        if (package := tex_package(f"{holder}.sty")) and name in package.defines:
            return COMES_WITH.get(holder, holder)
    return None


def _verdicts(
    manuscript: Manuscript, missing: set[str], preamble: Preamble, *, in_full: bool
) -> Iterator[Verdict]:
    first: dict[str, Seen[UseFact] | Seen[NamingFact]] = {}
    for renewal in in_plain_sight(manuscript, NamingFact):
        if renewal.seen.value.name in missing and not is_package(renewal.seen.path):
            first.setdefault(renewal.seen.value.name, renewal.seen)
    for use in in_plain_sight(manuscript, UseFact):
        if _key(use.seen.value) in missing:
            first.setdefault(_key(use.seen.value), use.seen)
    known = [*tex_kernel("names"), *(seen.value.name for seen in manuscript.read(facts(DefinitionFact)))]
    known = sorted(
        {*known, *(name for each in preamble.packages.values() for name in each.defines)} - missing
    )
    # So many are more likely made in a way that we do not follow.
    is_doubtful = sum(_provider(name) is None for name in first) > _MOST_UNKNOWN
    verdicts, unexplained = [], []
    for key, seen in first.items():
        provider = _provider(key)
        meant = None if provider or is_doubtful else _meant(key, known)
        if not (provider or meant):
            unexplained.append(seen.value.name)
        if provider or not is_doubtful:
            verdicts.append(_verdict(seen, provider, meant))
    # The preamble that defines these would load the other commands' packages too.
    if unexplained and not in_full and _has_stub_preamble(manuscript, preamble):
        raise _preamble_is_missing(unexplained)
    yield from verdicts


def _has_stub_preamble(manuscript: Manuscript, preamble: Preamble) -> bool:
    """As that of a chapter or an excerpt which was pasted into an empty document."""
    return all(seen.value.kind == "class" for seen in preamble.loads) and not manuscript.read(
        facts(DefinitionFact)
    )


def _preamble_is_missing(names: list[str]) -> CannotCheck:
    listed = ", ".join(names[:_MOST_UNKNOWN]) + ", …" * (len(names) > _MOST_UNKNOWN)
    return CannotCheck(
        say(
            f"no package is loaded and no macro is defined, so the preamble that defines {listed} seems to be missing",
            f"パッケージもマクロの定義もないため、{listed} を定義するプリアンブルが欠けているようです",
        )
    )


def _meant(name: str, known: list[str]) -> str | None:
    return nearest_name(name, known, slips=1) if len(name) > 3 else None


def _verdict(seen: Seen[UseFact] | Seen[NamingFact], provider: str | None, meant: str | None) -> Verdict:
    fact = seen.value
    is_use = isinstance(fact, UseFact)
    is_environment = (
        fact.is_environment if isinstance(fact, UseFact) else fact.command.endswith("environment")
    )
    slash = "" if is_environment else "\\"
    if is_environment:
        error = f"Environment {fact.name} undefined"
    else:
        error = "Undefined control sequence" if is_use else f"Command \\{fact.name} undefined"
    message = _message(error, slash + fact.name, provider, meant and slash + meant)
    if meant and isinstance(fact, UseFact) and fact.is_typed:
        return Verdict(seen, message, suggestions=(f"\\{meant}",), raw=True)
    may_be_newer = not (provider or meant) and _NEWER.fullmatch(fact.name)
    return Verdict(seen, message, at_most="warning" if may_be_newer else "error")


def _message(error: str, shown: str, provider: str | None, meant: str | None) -> Message:
    if provider:
        return tex_says(
            error,
            f"“{shown}” needs “\\usepackage{{{provider}}}”.",
            f"「{shown}」には「\\usepackage{{{provider}}}」が必要です。",
        )
    hint, hint_ja = (f" Did you mean “{meant}”?", f"「{meant}」ではありませんか。") if meant else ("", "")
    return tex_says(error, f"Nothing defines “{shown}”.{hint}", f"「{shown}」は定義されていません。{hint_ja}")


RULE = Rule(
    id="tex/undefined-command",
    summary=say("Nothing defines a command or an environment.", "命令や環境が定義されていません。"),
    why=say(
        "A mistyped name, or one whose package is not loaded, stops the build. So does `\\renewcommand` of a "
        "name that has no meaning yet.",
        "名前を打ち間違えたり、パッケージを読み込み忘れたりすると、ビルドが止まります。"
        "未定義の名前への `\\renewcommand` も同じです。",
    ),
    how_to_fix=say(
        "Correct the name, load its package, or define it.",
        "名前を直すか、パッケージを読み込むか、定義してください。",
    ),
    leaves_alone=(
        "Any document with a class, package or input that is neither well known nor part of the project; in full, "
        "it is listed under skipped. Names that a definition may make, and commands in definitions, in drawings, "
        "in unknown environments and in the arguments of unknown commands. The primitives of pTeX, XeTeX and LuaTeX. "
        "By default, an excerpt whose preamble seems to be missing is listed under skipped: it loads no package, "
        "defines no macro, and uses a name that is neither close to a known one nor a usual package's. "
        "A name is reported once. The table of "
        "names is from TeX Live 2022, so a name such as `\\MakeTitlecase`, which may be newer, is a warning."
    ),
    sources=(TEX_ERRORS,),
    severity="error",
    formats=("latex",),
    languages=("en", "ja", "other"),
    checks=(certain(judge),),
    trigger=Trigger(kinds=("use", "naming")),
    examples=(
        Example("The tide was ⟦\\textbff⟧{high}.", suggested="The tide was \\textbf{high}.", format="latex"),
        Example("\\begin{tabular}{l}\n⟦\\toprule⟧\nEbb\n\\end{tabular}", format="latex"),
        Example("\\newsavebox{\\gauge}\\newlength{\\gap}\nThe tide \\hspace{\\gap} rose.", format="latex"),
    ),
)
