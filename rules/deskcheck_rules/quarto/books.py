"""All that is defined in the files which are rendered together. A lone document is a book of one chapter."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from deskcheck.model import Disk, LazyPattern, Manuscript, Message, say, word_set
from deskcheck_rules.common.paths import resolved
from deskcheck_rules.quarto.chapters import chapter_at
from deskcheck_rules.quarto.filters import may_supply_keys
from deskcheck_rules.quarto.metadata import Metadata, metadata_in
from deskcheck_rules.quarto.projects import Project, pages_naming, project_of, with_metadata_files
from deskcheck_rules.quarto.roles import Role, Sign

QUARTO_KINDS = word_set(
    "fig tbl lst sec eq thm lem cor prp cnj def exm exr alg sol rem prf tip nte wrn imp cau"
)
_DEFINITIONS = ("section", "label", "chunk", "quiet-chunk")
_KIND = LazyPattern(r"([A-Za-z]++)-")
MADE_BY_CODE = say("code may supply it", "コードが生成する可能性があります")
_NO_HOST = say("the document that includes it was not found", "このファイルを読み込む文書が見つかりません")
_NOT_RENDERED = word_set("readme claude agents")


class Definition(NamedTuple):
    role: Role
    path: Path
    chapter: Path


class Bibliography(NamedTuple):
    name: str
    # Where it may be.
    places: tuple[Path, ...]


class Book(NamedTuple):
    is_quarto: bool
    is_merged: bool
    files: frozenset[Path]
    names: dict[Role, frozenset[str]]
    # Those that every output has, by label and in order.
    definitions: dict[str, list[Definition]]
    kinds: frozenset[str]
    bibliographies: tuple[Bibliography, ...]
    entries: frozenset[str]
    # Why it may well have labels that we do not see, why citations, and why either is just conceivable.
    hidden_labels: Message | None
    hidden_entries: Message | None
    doubt: Message | None

    def named(self, *roles: Role) -> list[frozenset[str]]:
        return [self.names[role] for role in roles if role in self.names]

    def has(self, name: str, *roles: Role) -> bool:
        return any(name in names for names in self.named(*roles))

    @property
    def prints_unseen_text(self) -> bool:
        """Code prints Markdown by a function that the book does not define."""
        return bool(self.names.get("prints", frozenset()) - self.names.get("function", frozenset()) - {""})

    def is_cross_reference(self, key: str) -> bool:
        kind = _KIND.match(key)
        return kind is not None and kind[1].lower() in self.kinds


def own_book(page: Manuscript) -> Book | None:
    """Its book if it is a chapter or a part of one, else the page with what it includes. None if not rendered."""
    project, path = project_of(page), page.root
    chapters = (*project.chapters, *project.optional_chapters) if project else ()
    if chapters and path in (book := page.shared(_whole_book, project)).files:
        return book
    is_plain = path.suffix.lower() not in (".qmd", ".rmd")
    if is_plain and (chapters or not project or not project.is_quarto or path.stem.lower() in _NOT_RENDERED):
        return None
    return page.shared(_book_of, project, (path,))


def widest_book(page: Manuscript, own: Book) -> Book:
    """For a key that its own book lacks: with the documents that include the page, or the book around it."""
    project, path = project_of(page), page.root
    if project and (project.chapters or project.optional_chapters):
        if own is page.shared(_whole_book, project):
            return own
        book = page.shared(_book_of, project, (*project.chapters, *project.optional_chapters, path))
        return book._replace(
            doubt=say("the page is not among the book's chapters", "このページは本の章に含まれていません")
        )
    hosts = [
        each for each in pages_naming(page, project) if path in page.shared(_book_of, project, (each,)).files
    ]
    book = page.shared(_book_of, project, (*hosts, path)) if hosts else own
    top = project.folder if project else path.parent
    if all(_is_a_part(each, top) for each in hosts or [path]):
        return book._replace(hidden_labels=_NO_HOST, hidden_entries=_NO_HOST)
    if not (hosts or project or book.is_quarto or _has_front_matter(page)):
        others = [name for name in page.names_in(top) if name.lower().endswith(".rmd") and name != path.name]
        return book._replace(doubt=_NO_HOST) if others else book
    return book


def _is_a_part(path: Path, top: Path) -> bool:
    """Such a name keeps a file, or a folder's files, from being rendered alone."""
    return any(name.startswith("_") for name in (path.name, *path.parts[len(top.parts) :]))


def _has_front_matter(page: Manuscript) -> bool:
    chapter = page.shared(chapter_at, page.root)
    return bool(chapter and chapter.metadata.names)


def _whole_book(disk: Disk, project: Project) -> Book:
    return _book_of(disk, project, (*project.chapters, *project.optional_chapters))


def _book_of(disk: Disk, project: Project | None, chapters: tuple[Path, ...]) -> Book:
    collector = _Collector(disk, project, chapters[0].parent)
    for config in project.configs if project else ():
        collector.add_config(config)
    optional = set(project.optional_chapters if project else ())
    for chapter in chapters:
        collector.add_chapter(chapter, is_optional=chapter in optional)
    return collector.book(chapters[0])


def _unreadable(name: str) -> Message:
    return say(f"{name} could not be read", f"「{name}」を読み込めませんでした")


class _Collector:
    def __init__(self, disk: Disk, project: Project | None, folder: Path) -> None:
        self.disk, self.project, self.top = disk, project, project.folder if project else folder
        self.files: set[Path] = set()
        self.configs: set[Path] = set()
        self.names: dict[Role, set[str]] = {}
        self.definitions: dict[str, list[Definition]] = {}
        self.metadata: list[Metadata] = []
        self.bibliographies: dict[Bibliography, None] = {}
        self.filters: dict[tuple[str, tuple[Path, ...]], None] = {}
        self.unread: list[str] = []
        self.broken: list[str] = []

    def add_config(self, config: Path) -> None:
        for path in with_metadata_files(self.disk, [config], self.top):
            if path not in self.configs:
                self.configs.add(path)
                if not self.disk.exists(path):
                    self.broken.append(path.name)
                self._add_metadata(self.disk.shared(metadata_in, path), path, path)

    def add_chapter(self, chapter: Path, *, is_optional: bool) -> None:
        for folder in chapter.parents if self.project and self.project.is_quarto else ():
            for config in (folder / "_metadata.yml", folder / "_metadata.yaml"):
                if folder.is_relative_to(self.top) and self.disk.exists(config):
                    self.add_config(config)
        # The files that are open, the innermost last.
        reading = [self._signs_of(chapter, chapter, is_optional)]
        while reading:
            if (found := next(reading[-1], None)) is None:
                reading.pop()
                continue
            (role, name), path, is_in_option = found
            if role in ("include", "embed", "script"):
                file, _, cell = name.partition("#")
                if role == "embed" and (kind := _KIND.match(cell)) and kind[1] in QUARTO_KINDS:
                    self.names.setdefault("series", set()).add(cell)
                    continue
                places = self._places(file, path, chapter)
                target = next(filter(self.disk.exists, places), places[0])
                if role != "script" or self.disk.exists(target):
                    reading.append(self._signs_of(target, chapter, is_in_option or role != "include"))
                continue
            self.names.setdefault(role, set()).add(name)
            if role in _DEFINITIONS and not is_in_option:
                self.definitions.setdefault(name, []).append(Definition(role, path, chapter))

    def _signs_of(self, path: Path, chapter: Path, is_optional: bool) -> Iterator[tuple[Sign, Path, bool]]:
        if path in self.files:
            return
        self.files.add(path)
        if (read := self.disk.shared(chapter_at, path)) is None:
            self.unread.append(path.name)
            return
        self._add_metadata(read.metadata, path, chapter)
        for name in read.metadata.files:
            self.add_config(self._places(name, path, chapter)[0])
        for sign, is_in_option in read.signs:
            yield sign, path, is_optional or is_in_option

    def _add_metadata(self, metadata: Metadata, path: Path, chapter: Path) -> None:
        self.metadata.append(metadata)
        if metadata.is_broken:
            self.broken.append(path.name)
        for name in metadata.filters:
            self.filters[name, self._places(name, path, chapter)] = None
        for name in metadata.bibliographies:
            self.bibliographies[Bibliography(name, self._places(name, path, chapter))] = None

    def _places(self, name: str, path: Path, chapter: Path) -> tuple[Path, ...]:
        """Quarto looks beside the chapter, also for what an included file names. knitr looks beside that file."""
        if name.startswith("/"):
            return resolved(self.top, name[1:]), Path(name)
        return tuple(dict.fromkeys(resolved(each, name) for each in (chapter.parent, path.parent, self.top)))

    def book(self, first: Path) -> Book:
        hidden = self._hidden()
        hidden_entries = hidden
        named = {"", ".bib", *(Path(each.name).name for each in self.bibliographies)}
        if not named.isdisjoint(self.names.get("writes-bibliography", ())):
            hidden_entries = say(
                "the document may make entries of its own", "文書が文献を追加する可能性があります"
            )
        return Book(
            self._is_quarto(first),
            bool(self.project and self.project.is_merged),
            frozenset(self.files),
            {role: frozenset(names) for role, names in self.names.items()},
            self.definitions,
            frozenset(QUARTO_KINDS).union(*(each.kinds for each in self.metadata)),
            tuple(self.bibliographies),
            frozenset(key for each in self.metadata for key in each.entries),
            hidden or self._hidden_labels(),
            hidden_entries,
            self._doubt(),
        )

    def _is_quarto(self, first: Path) -> bool:
        """Either program may render an `.Rmd` file. Its own front matter tells which."""
        project = self.project
        if project and (project.chapters or not project.is_quarto):
            return project.is_quarto
        if first.suffix.lower() != ".rmd":
            return True
        chapter = self.disk.shared(chapter_at, first)
        names = chapter.metadata.names if chapter else frozenset()
        return "output" not in names and ("format" in names or project is not None)

    def _hidden(self) -> Message | None:
        if self.broken:
            return _unreadable(self.broken[0])
        name = next(
            (name for name, places in self.filters if self.disk.shared(may_supply_keys, name, places)), None
        )
        return (
            say(f"the filter {name} may supply it", f"フィルター「{name}」が補う可能性があります")
            if name
            else None
        )

    def _hidden_labels(self) -> Message | None:
        if self.unread:
            return _unreadable(self.unread[0])
        return MADE_BY_CODE if "renders" in self.names else None

    def _doubt(self) -> Message | None:
        name = next((name for each in self.metadata for name in each.extensions), None)
        return say(f"{name} may supply it", f"「{name}」が補う可能性があります") if name else None
