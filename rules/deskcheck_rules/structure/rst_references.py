"""The references of reStructuredText and Sphinx that are provably dead."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from deskcheck.model import (
    CannotCheck,
    Context,
    Fact,
    FootnoteDefinitionFact,
    FootnoteReferenceFact,
    LazyPattern,
    Manuscript,
    Mark,
    Message,
    Passage,
    Seen,
    Verdict,
    did_you_mean,
    facts,
    from_source,
    nearest_with_same_digits,
    only_in,
    say,
)
from deskcheck.model.rst_facts import NameFact, NameUseFact, UnreadFact, normal_name
from deskcheck_rules.structure import sphinx_projects as projects
from deskcheck_rules.structure.sphinx_settings import Conf, conf_of

_BUILT_IN_LABELS = ("genindex", "modindex", "py-modindex", "search")
_BUILT_IN_SUBSTITUTIONS = ("release", "version", "today", "translation progress")
_PAGE_SUFFIXES = (".rst", ".md", ".txt", ".ipynb", ".rest")
_NO_PATH = LazyPattern(r"[:{}$|?\[<\0]|^self$")
# A name that needs no backquotes.
_PLAIN_NAME = LazyPattern(r"[\w.+:-]++")


def _unread_text(passage: Passage) -> Iterator[Mark[tuple[str, str]]]:
    for fact, start, end in passage.facts_of(UnreadFact) if "unread" in passage.fact_kinds else ():
        yield Mark((fact.name, normal_name(passage.source[start:end])), start, end)


class _Page:
    def __init__(self, manuscript: Manuscript) -> None:
        self.manuscript, self.path = manuscript, manuscript.root

    def uses(self, *markups: str) -> list[Seen[NameUseFact]]:
        return [seen for seen in self.manuscript.read(facts(NameUseFact)) if seen.value.markup in markups]

    def names(self, *markups: str) -> set[str]:
        return {
            seen.value.name for seen in self.manuscript.read(facts(NameFact)) if seen.value.markup in markups
        }

    @cached_property
    def root(self) -> Path | None:
        return self.manuscript.shared(projects.root_above, self.path.parent)

    @cached_property
    def conf(self) -> Conf:
        return self.manuscript.shared(conf_of, self.root) if self.root else Conf()

    @cached_property
    def is_part(self) -> bool:
        """Whether another file includes it, or may: a text without a title that no project holds."""
        if self.root:
            return self.path in self.manuscript.shared(projects.included_in, self.root)
        included = self.manuscript.shared(projects.included_nearby, self.path.parent)
        return self.path in included or not self.names("heading")

    @cached_property
    def _included(self) -> list[Path]:
        return list(projects.with_included(self.manuscript, (self.path,), self.root))[1:]

    @cached_property
    def unseen_text(self) -> str:
        """All that belongs to the page but is not read with it."""
        unread = (seen.value[1] for seen in self.manuscript.read(from_source(_unread_text)))
        included = (normal_name(self.manuscript.text_of(path)) for path in self._included)
        return " ".join((*unread, *included, self.conf.words))

    @cached_property
    def is_whole(self) -> bool:
        """Whether all the text is known that may define a name for this page."""
        has_autodoc = any(
            seen.value[0].startswith("auto") or "include" in seen.value[0]
            for seen in self.manuscript.read(from_source(_unread_text))
        )
        return not (has_autodoc or self.conf.adds_text) and all(map(self.manuscript.exists, self._included))

    def may_define(self, name: str) -> bool:
        return self.is_part or name in self.unseen_text


def _dead(seen: Seen[NameUseFact], message: Message, meant: str | None) -> Verdict:
    return Verdict(seen, did_you_mean(message, meant), suggestions=(meant,) if meant else (), raw=True)


def _unproven() -> CannotCheck:
    return CannotCheck(
        say(
            "some targets were not found, but an extension, a docstring or the build may supply them",
            "見つからない参照先がありますが、拡張機能や docstring、ビルドが補う可能性があります",
        )
    )


def _if_proven(verdicts: Iterable[tuple[Verdict, bool]]) -> Iterator[Verdict]:
    is_in_doubt = False
    for verdict, is_proven in verdicts:
        is_in_doubt |= not is_proven
        if is_proven:
            yield verdict
    if is_in_doubt:
        raise _unproven()


def judge_targets(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    return _if_proven(_missing_targets(_Page(manuscript)))


def _missing_targets(page: _Page) -> Iterator[tuple[Verdict, bool]]:
    defined = page.names("target", "link", "heading", "citation")
    defined |= {seen.value.name.lstrip("#") for seen in page.manuscript.read(facts(FootnoteDefinitionFact))}
    for seen in page.uses("reference"):
        name = seen.value.name
        if name in defined or page.may_define(name):
            continue
        if name.endswith(">"):
            message = say(
                "This link needs a space before its “<”.", "このリンクは「<」の前に空白が必要です。"
            )
            yield Verdict(seen, message), True
            continue
        message = say(
            f"No target or heading of this file is named “{name}”.",
            f"このファイルに「{name}」という名前のターゲットや見出しはありません。",
        )
        meant = nearest_with_same_digits(name, defined)
        verdict = _dead(seen, message, meant)
        if meant and _PLAIN_NAME.fullmatch(name) and not _PLAIN_NAME.fullmatch(meant):
            verdict = verdict._replace(suggestions=())
        yield verdict, page.is_whole or bool(meant)


@only_in("rst")
def judge_labels(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    page = _Page(manuscript)
    return _if_proven((*_missing_labels(page), *_missing_citations(page), *_missing_substitutions(page)))


def _missing_labels(page: _Page) -> Iterator[tuple[Verdict, bool]]:
    own = page.names("target").union(_BUILT_IN_LABELS)
    for seen in page.uses("ref", "numref"):
        name = normal_name(seen.value.name)
        if name in own or name.startswith("!") or "{" in name or not page.root:
            continue
        known = page.manuscript.shared(projects.names_in_project, page.root)
        if name in known.labels or name in page.conf.words:
            continue
        titles = {projects.letters_of(each) for each in (name, name.partition(":")[2])}
        by_title = "sphinx.ext.autosectionlabel" in page.conf.extensions
        if not (by_title and titles & known.titles):
            message = say(
                f"No page of this project has the label “{name}”.",
                f"このプロジェクトのどのページにも、ラベル「{name}」はありません。",
            )
            is_proven = not (page.conf.adds_labels or known.is_partial or by_title)
            meant = nearest_with_same_digits(name, known.labels) if is_proven else None
            yield _dead(seen, message, meant), is_proven


def _missing_citations(page: _Page) -> Iterator[tuple[Verdict, bool]]:
    own = page.names("citation", "target")
    for seen in page.uses("citation"):
        name = seen.value.name
        if name in own or page.may_define(f"[{name}]"):
            continue
        known = page.manuscript.shared(projects.names_in_project, page.root) if page.root else None
        if not known or name not in known.citations:
            message = say(
                f"The citation “[{name}]” has no entry.", f"引用「[{name}]」に対応する文献がありません。"
            )
            is_open = page.conf.adds_files or "sphinxcontrib.bibtex" in page.conf.extensions
            yield Verdict(seen, message), page.is_whole and not (is_open or (known and known.is_partial))


def _missing_substitutions(page: _Page) -> Iterator[tuple[Verdict, bool]]:
    defined = page.names("substitution").union(_BUILT_IN_SUBSTITUTIONS)
    for seen in page.uses("substitution"):
        name = seen.value.name
        if name not in defined and not page.may_define(f"|{name}|"):
            message = say(
                f"The substitution “|{name}|” is not defined.", f"置換「|{name}|」は定義されていません。"
            )
            # Outside a project we cannot know what builds the page. `<isonum.txt>` comes with docutils.
            has_standard = any(each.value.name.startswith("<") for each in page.uses("include"))
            is_proven = bool(page.root) and page.is_whole and not (page.conf.adds_files or has_standard)
            is_proven = is_proven and "include:: <" not in page.unseen_text
            yield _dead(seen, message, nearest_with_same_digits(name, defined)), is_proven


def judge_files(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    return _if_proven(_missing_files(_Page(manuscript)))


def _missing_files(page: _Page) -> Iterator[tuple[Verdict, bool]]:
    disk = page.manuscript
    for seen in page.uses("doc", "toctree", "include", "literalinclude", "image", "download"):
        written, is_page = seen.value.name, seen.value.markup in ("doc", "toctree")
        is_pattern = "*" in written.removesuffix("" if is_page else ".*")
        if _NO_PATH.search(written) or is_pattern or written in ("", *_BUILT_IN_LABELS) or written[0] == "!":
            continue
        if not (root := page.root):
            return
        path = projects.resolved(written, page.path, root)
        by_stem = is_page or written.endswith(".*")
        if (not is_page and disk.exists(path)) or page.is_part:
            continue
        names = disk.names_in(path.parent)
        known = {name.rpartition(".")[0] for name in names if "." in name} if by_stem else set(names)
        name = path.name.removesuffix(".*")
        if name in known or (seen.value.markup == "toctree" and name in names and "." in name):
            continue
        # An image may have a file for each language, as in `map.ja.png`.
        if seen.value.markup == "image" and any(
            each.startswith(f"{path.stem}.") for each in names if each.count(".") > 1
        ):
            continue
        if is_page:
            known = {each.rpartition(".")[0] for each in names if each.endswith(_PAGE_SUFFIXES)}
        near = name.rpartition(".")[0] if is_page and name in names else nearest_with_same_digits(name, known)
        meant = written[: written.rindex(name)] + near if near and written.endswith(name) else None
        message = (
            say(
                f"This project has no page “{written}”.",
                f"このプロジェクトに「{written}」というページはありません。",
            )
            if is_page
            else say(f"There is no file “{written}”.", f"ファイル「{written}」がありません。")
        )
        is_open = page.conf.adds_files or (
            seen.value.markup == "doc" and "disabled_reftypes" in page.conf.words
        )
        file = path.with_name(f"{path.name}.rst") if is_page and path.name else path
        yield (
            _dead(seen, message, meant),
            not ((is_open and not meant) or projects.may_be_built(disk, file, root)),
        )


def judge_footnotes(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    page = _Page(manuscript)
    marks, notes = (manuscript.read(facts(kind)) for kind in (FootnoteReferenceFact, FootnoteDefinitionFact))
    verdicts = []
    for sign in "#*":
        # These pair up in their order.
        own_marks, own_notes = ([each for each in some if each.value.name == sign] for some in (marks, notes))
        verdicts += [(sign, _no_text(each)) for each in own_marks[len(own_notes) :]]
        verdicts += [(sign, _no_mark(each)) for each in own_notes[len(own_marks) :]]
    marked, written = ({each.value.name.lstrip("#") for each in some} for some in (marks, notes))
    marked |= {each.value.name for each in page.uses("reference")}
    # A number may be one that docutils gives to a note with "#".
    are_counted = any(each.value.name.startswith("#") for each in notes)
    for each in marks:
        label = each.value.name.lstrip("#")
        if label not in ("", "*") and label not in written and not (are_counted and label.isdecimal()):
            verdicts.append((each.value.name, _no_text(each)))
    for each in notes:
        if (label := each.value.name.lstrip("#")) not in ("", "*") and label not in marked:
            verdicts.append((each.value.name, _no_mark(each)))
    if any(each.isdecimal() for each in marked - written):
        verdicts = [(label, each) for label, each in verdicts if each.at in marks or label[0] != "#"]
    return _if_proven(
        (verdict, page.is_whole) for label, verdict in verdicts if not page.may_define(f"[{label}]")
    )


def _no_text(mark: Seen[Fact]) -> Verdict:
    name = mark.value.name
    return Verdict(
        mark, say(f"The footnote “[{name}]” has no text.", f"脚注「[{name}]」の本文がありません。")
    )


def _no_mark(note: Seen[Fact]) -> Verdict:
    name = note.value.name
    return Verdict(
        note,
        say(
            f"Nothing refers to the footnote “[{name}]”.", f"脚注「[{name}]」はどこからも参照されていません。"
        ),
    )
