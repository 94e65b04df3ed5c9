from collections.abc import Iterator, Sequence

from deskcheck.model import (
    BeginDocumentFact,
    BibliographyFact,
    BibStyleFact,
    CommandFact,
    Context,
    DefinitionFact,
    LazyPattern,
    Manuscript,
    Mark,
    Message,
    OnManuscript,
    Passage,
    Rule,
    Seen,
    Trigger,
    Verdict,
    did_you_mean,
    facts,
    from_source,
    nearest_name,
    only_in,
    say,
)
from deskcheck_rules.bibliography.examples import BIBLATEX, LIST, citing
from deskcheck_rules.bibliography.installed import OWN_STYLES, is_own, is_plain_copy, is_seen_through
from deskcheck_rules.bibliography.styles import known_styles, style_text
from deskcheck_rules.bibliography.toolchain import Toolchain, is_certain, is_split, loads, toolchain
from deskcheck_rules.sources import BIBER_BEHAVIOUR, BIBTEX_BEHAVIOUR
from deskcheck_rules.tex.chunks import is_typed_latex
from deskcheck_rules.tex.file_search import Folders, never_made
from deskcheck_rules.tex.footing import if_read_soundly
from deskcheck_rules.tex.markup_search import live_matches

# A use that is no plain call, as in \let, and a line written straight to the .aux file.
_HANDLED = LazyPattern(
    r"\\(bibliography(?:style)?)(?![a-zA-Z@]|\s*+\{)|\\string\s*+\\bib(style|data)\b|\\csname\s*+(bibliography\w*+)"
)
_BEFORE_BIBLATEX = frozenset(
    {"natbib", "cite", "apacite", "chapterbib", "multibib", "bibunits", "jurabib", "amsrefs"}
)
# Some projects are compiled from a folder above their root file.
_FOLDERS_TRIED = 3
_THE_FIRST = say("The first one.", "最初のコマンドです。")


@only_in("latex")
def _gather_handled(passage: Passage) -> Iterator[Mark[str]]:
    """The commands that the project changes, or that it may run out of our sight."""
    if "bib" not in passage.source:
        return
    for match in live_matches(_HANDLED, passage):
        name = match[1] or match[3] or ("bibliographystyle" if match[2] == "style" else "bibliography")
        yield Mark(name, *match.span())
    for fact, start, end in passage.facts_of(DefinitionFact):
        if "\\bibliographystyle" in fact.body:
            yield Mark("wrapped style", start, end)


@only_in("latex")
def _gather_lists(passage: Passage) -> Iterator[Mark[BibliographyFact]]:
    """One for each command, however many databases it names."""
    end = None
    for each in passage.facts_of(BibliographyFact):
        if end is None or "}" in passage.source[end : each.start]:
            yield each
        end = each.end


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    tools = toolchain(manuscript)
    if not tools.is_sure or not manuscript.whole:
        return
    handled = {
        seen.value for seen in manuscript.read(from_source(_gather_handled)) if not is_plain_copy(seen.path)
    }
    styles = _styles_in_force(manuscript)
    if tools.is_biblatex:
        yield from _beside_biblatex(
            manuscript, tools, [] if "bibliographystyle" in handled else styles, handled
        )
        return
    yield from _misspelt_styles(manuscript, styles)
    yield from _lost_styles(manuscript, styles, in_full=context.in_full)
    if is_split(manuscript):
        return
    if "bibliography" not in handled:
        yield from _list_faults(manuscript)
    if "bibliographystyle" not in handled:
        yield from _second_styles(manuscript, [seen for seen in styles if not seen.value.is_conditional])
    if not (styles or handled or manuscript.unread) and is_seen_through(manuscript):
        message = say(
            "No \\bibliographystyle is in force, so BibTeX writes no references.",
            "有効な \\bibliographystyle がないため、BibTeX は文献リストを作りません。",
        )
        yield Verdict(manuscript.read(from_source(_gather_lists))[0], message)


def _styles_in_force(manuscript: Manuscript) -> Sequence[Seen[BibStyleFact]]:
    """The classes of the AMS write the style at once, and so lose one in the preamble."""
    styles = manuscript.read(facts(BibStyleFact))
    classes = {seen.value.name for seen in loads(manuscript) if seen.value.is_class}
    if classes.isdisjoint(("amsart", "amsbook", "amsproc")) or "acmart" in classes:
        return styles
    kinds = [seen.value.kind for seen in manuscript.read(facts(BibStyleFact, BeginDocumentFact))]
    early = kinds.index("begin-document") if "begin-document" in kinds else 0
    return [seen for index, seen in enumerate(styles) if index >= early or seen.value.is_conditional]


def _second_styles(manuscript: Manuscript, styles: Sequence[Seen[BibStyleFact]]) -> Iterator[Verdict]:
    if not styles:
        return
    every = loads(manuscript)
    # A style file that may not be loaded may not set its style.
    doubtful = {seen.value.name for seen in every if not is_certain(seen)}
    styles = [seen for seen in styles if seen.path.stem not in doubtful]
    setters = [seen for seen in every if seen.value.name in OWN_STYLES and is_certain(seen)]
    if setter := next((seen for seen in setters if not is_own(manuscript, seen.value)), None):
        yield from (_second_style(seen, setter.value.name) for seen in styles)
    elif len(styles) > 1 and is_seen_through(manuscript):
        # The one to go is the author's, also where a style file's comes later.
        first, *others = sorted(styles, key=lambda seen: seen.path.suffix not in (".cls", ".sty"))
        for seen in others:
            verdict = _second_style(seen, first.path.name)._replace(related=((first, _THE_FIRST),))
            is_same = seen.value.name == first.value.name
            yield verdict._replace(fix="", suggestions=()) if is_same else verdict


def _second_style(seen: Seen[BibStyleFact], setter: str) -> Verdict:
    message = say(
        f"{setter} already sets the bibliography style, and BibTeX refuses a second one.",
        f"文献スタイルは {setter} ですでに指定されています。二度目の指定は BibTeX でエラーになります。",
    )
    return Verdict(seen, message, suggestions=("",), raw=True)


def _list_faults(manuscript: Manuscript) -> Iterator[Verdict]:
    lists = [seen for seen in manuscript.read(from_source(_gather_lists)) if not seen.value.is_conditional]
    if len(lists) > 1 and is_seen_through(manuscript):
        message = say(
            "BibTeX refuses a second list of databases. Name them all in one \\bibliography, with commas between.",
            "データベースの二度目の指定は BibTeX でエラーになります。"
            "一つの \\bibliography にコンマ区切りで書いてください。",
        )
        yield from (Verdict(seen, message, related=((lists[0], _THE_FIRST),)) for seen in lists[1:])
        return
    named: set[str] = set()
    for seen in manuscript.read(facts(BibliographyFact)):
        name = seen.value.name.removesuffix(".bib")
        if len(lists) == 1 and not seen.value.is_conditional and "*" not in name:
            if name in named:
                yield Verdict(
                    seen,
                    say(
                        "BibTeX refuses a database named twice.",
                        "同じデータベースを二度書くと BibTeX でエラーになります。",
                    ),
                )
            named.add(name)
    for command in manuscript.read(facts(CommandFact)):
        written = command.value.argument(0) if command.value.name == "bibliography" else ""
        if "," in written and not all(map(str.strip, written.split(","))):
            yield Verdict(
                command,
                say(
                    "A spare comma names an empty database, which BibTeX cannot open.",
                    "余分なコンマが空のデータベース名になり、BibTeX が開けません。",
                ),
            )
    early, _ = _around_beginning(manuscript)
    if early and is_seen_through(manuscript):
        yield Verdict(
            early[0],
            say(
                "Without biblatex, \\bibliography belongs after \\begin{document}, where the references are to print.",
                "biblatex を使わない場合、\\bibliography は \\begin{document} の後の、文献を出力する位置に書きます。",
            ),
        )


def _around_beginning(manuscript: Manuscript) -> tuple[list[Seen[object]], list[Seen[object]]]:
    """The databases that are surely named in the preamble, and those in the body."""
    sides: tuple[list[Seen[object]], list[Seen[object]]] = [], []
    beginnings = 0
    for seen in manuscript.read(facts(BibliographyFact, BeginDocumentFact)):
        if not isinstance(seen.value, BibliographyFact):
            beginnings += 1
        elif not seen.value.is_conditional and seen.value.command != "addsectionbib":
            sides[beginnings > 0].append(seen)
    return sides if beginnings == 1 else ([], [])


def _misspelt_styles(manuscript: Manuscript, styles: Sequence[Seen[BibStyleFact]]) -> Iterator[Verdict]:
    """Any other name may be installed, but none differs from a well-known one only in its letters' case or order."""
    for seen in styles:
        name = seen.value.name.removesuffix(".bst")
        if seen.value.is_conditional or name in known_styles() or style_text(manuscript, name):
            continue
        alike = {
            each.lower(): each for each in known_styles() if sorted(each.lower()) == sorted(name.lower())
        }
        near = nearest_name(name.lower(), list(alike), slips=1) if name.lower() not in alike else name.lower()
        if near and f"{name.lower()}.bst" not in map(str.lower, manuscript.names_in(manuscript.root.parent)):
            message = say(f"There is no style “{name}”.", f"スタイル「{name}」はありません。")
            yield Verdict(
                seen,
                did_you_mean(message, alike[near]),
                suggestions=(f"\\bibliographystyle{{{alike[near]}}}",),
                raw=True,
                # macOS and Windows forgive the case.
                at_most="warning" if near == name.lower() else "error",
            )


def _lost_styles(
    manuscript: Manuscript, styles: Sequence[Seen[BibStyleFact]], *, in_full: bool
) -> list[Verdict]:
    """A style that is named with its folder is the project's own."""
    lost = {}
    for seen in styles:
        name = seen.value.name.removesuffix(".bst")
        if "/" not in name or "*" in name or seen.value.is_conditional or style_text(manuscript, name):
            continue
        if not Folders(manuscript).find(manuscript.root.parents[:_FOLDERS_TRIED], name, [".bst"]):
            message = say(f"There is no file “{name}.bst”.", f"ファイル「{name}.bst」がありません。")
            lost[name] = Verdict(seen, message)
    return never_made(manuscript, lost, [""], (".bst",), in_full=in_full) if lost else []


def _beside_biblatex(
    manuscript: Manuscript, tools: Toolchain, styles: Sequence[Seen[BibStyleFact]], handled: set[str]
) -> Iterator[Verdict]:
    every = loads(manuscript)
    if any(seen.value.name.startswith("biblatex") and seen.path.suffix in (".cls", ".sty") for seen in every):
        # It may load it for an option only.
        styles, every = [], []
    for style in styles:
        if not style.value.is_conditional and is_typed_latex(style.path):
            message = say(
                "biblatex refuses \\bibliographystyle. Give it the option style= instead.",
                "biblatex では \\bibliographystyle は使えません。オプションの style= で指定してください。",
            )
            yield Verdict(style, message, suggestions=("",), raw=True)
    for load in every:
        if load.value.name in _BEFORE_BIBLATEX and is_certain(load) and is_typed_latex(load.path):
            name = load.value.name
            yield Verdict(
                load,
                say(f"{name} cannot be loaded with biblatex.", f"{name} は biblatex と同時に使えません。"),
            )
    if every and "bibliography" not in handled:
        yield from (Verdict(seen, _IN_PREAMBLE) for seen in _around_beginning(manuscript)[1][:1])
    for seen in manuscript.read(facts(BibliographyFact)) if tools.program == "biber" else ():
        name, is_resource = seen.value.name, seen.value.command.startswith("add")
        if (
            is_resource
            and "." not in name.rpartition("/")[2]
            and "*" not in name
            and not seen.value.is_conditional
        ):
            message = say(
                "Biber needs the file's whole name, with “.bib”.",
                "Biber には「.bib」まで含めたファイル名が必要です。",
            )
            if name not in manuscript.databases.missing and not manuscript.exists(
                manuscript.root.parent / name
            ):
                yield Verdict(seen, message, fix=name + ".bib")


_IN_PREAMBLE: Message = say(
    "With biblatex, databases are named before \\begin{document}, and \\printbibliography prints the references.",
    "biblatex ではデータベースを \\begin{document} の前で指定し、文献は \\printbibliography で出力します。",
)

RULE = Rule(
    id="bib/commands",
    summary=say(
        "A command for the bibliography is missing, repeated or misplaced.",
        "文献リストのコマンドが、足りないか、重複しているか、位置が誤っています。",
    ),
    why=say(
        "BibTeX needs exactly one `\\bibliographystyle` and one `\\bibliography`. biblatex refuses the first, "
        "and wants its databases in the preamble.",
        "BibTeX には `\\bibliographystyle` と `\\bibliography` が一つずつ必要です。"
        "biblatex では前者は使えず、データベースはプリアンブルで指定します。",
    ),
    how_to_fix=say(
        "Keep one of each. Where the venue's style file sets the style, delete yours. Under `amsart`, set it after "
        "`\\begin{document}`.",
        "それぞれ一つだけにしてください。投稿先のスタイルファイルが指定している場合は、自分の指定を削除します。"
        "`amsart` では `\\begin{document}` の後で指定します。",
    ),
    leaves_alone=(
        "Commands in a branch that may be dead, in a macro, or that the project redefines. A class or package "
        "that cannot be seen through, as it may set the style. chapterbib, bibunits and other packages that "
        "make several lists. A style that is not known, unless it is a slip away from a well-known one."
    ),
    sources=(BIBTEX_BEHAVIOUR, BIBER_BEHAVIOUR),
    severity="error",
    formats=("latex",),
    languages=("en", "ja", "other"),
    checks=(if_read_soundly(OnManuscript(judge)),),
    trigger=Trigger(kinds=("bibliography",)),
    examples=(
        citing("\\bibliography{⟦refs⟧}"),
        citing(LIST + "\n⟦\\bibliographystyle{alpha}⟧"),
        citing("⟦\\bibliographystyle{alpha}⟧\n\\printbibliography", BIBLATEX),
        citing(LIST),
    ),
)
