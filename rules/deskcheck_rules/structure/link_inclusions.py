"""What a snippet, a shortcode, a Liquid include or a component may add to the anchors of a page."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from deskcheck.model import Disk, LazyPattern, Manuscript, Mark, Passage, from_source
from deskcheck_rules.common.routes.settings import files_under
from deskcheck_rules.common.routes.table import Routes, joined
from deskcheck_rules.common.sites import PAGE_SUFFIXES
from deskcheck_rules.structure.link_anchors import fillers_in, includes_text
from deskcheck_rules.structure.link_tags import run_source
from deskcheck_rules.structure.markup import INCLUSION

_FILE = LazyPattern(
    r"""(?:\{\{\s*+\#(?:rustdoc_)?include\s++|\{\{<\s*+include\s++|-8<-++[ \t]++|\{![ \t>]*+"""
    r"""|\{%-?\s*+include(?:_relative|_cached|-markdown)?\s++)"""
    r"""["']?([^\s"':{}!]++)([^{}\n]*+)"""
)
_IMPORT = LazyPattern(r"""(?m)^import\s++(\w++)[^\n'"]*+['"]([^\n'"]*\.mdx?)['"]""")
_SHORTCODE = LazyPattern(r"\{\{[<%]\s*+(\w[\w./-]*+)([^{}]*+)\}\}")
_ARGUMENT = LazyPattern(r""""([^"\n]++)"|'([^'\n]++)'|([\w.-]++)(?!=)""")
_PRINTS_CODE = LazyPattern(r"""\b(?:output|results)\s*+[:=]\s*+["']?asis""")
_ID = LazyPattern(r"""\b(?:id|name)=["']([^"'{}<>]++)["']""")
_ID_PREFIX = LazyPattern(r"""\b(?:id|name)=["']?([\w-]++)\{""")
_FETCHES = LazyPattern(
    r"readFile|ReadFile|GetPage|GetRemote|\.Content\b|RenderShortcodes|\.content\b|\{%-?\s*+include"
)
_LOOPS = LazyPattern(r"\brange\b|\{%-?\s*+for\b|\bpartial")
_SETS_ANCHOR = LazyPattern(r"(?m)\b(?:id|name)=|<h[1-6]|^#++ |\bpartial|markdownify")
_HEADING = LazyPattern(r"(?m)^#++ (.++)|<h[1-6][^<>]*+>([^<>]++)")
_LISTS_OF_LINKS = ("DocCardList", "TOCInline")
_FILLS = LazyPattern(
    r"(?i)include|read|import|embed|insert|snippet|partial|reuse|content|api|swagger|redoc|list|table"
)


class Inclusion(NamedTuple):
    # "file", "shortcode", "component" or "unknown".
    kind: str
    name: str = ""
    arguments: tuple[str, ...] = ()


class Supplied(NamedTuple):
    pages: tuple[Path, ...] = ()
    # Any of these may become an anchor.
    words: tuple[str, ...] = ()
    is_open: bool = False


def _arguments(text: str) -> tuple[str, ...]:
    return tuple("".join(each) for each in _ARGUMENT.findall(text))


def _gather(passage: Passage) -> Iterator[Mark[Inclusion]]:
    if _PRINTS_CODE.search(passage.source):
        yield Mark(Inclusion("unknown"), 0, 0)
    if not any(cue in passage.source for cue in ("{", "<", "import", ":::")):
        return
    found = [Inclusion("file", file, (name,)) for name, file in _IMPORT.findall(passage.source)]
    source = run_source(passage, "verbatim")
    if includes := includes_text(passage) and bool(INCLUSION.search(source)):
        found += [Inclusion("file", name, _arguments(rest)) for name, rest in _FILE.findall(source)]
    named = {each.name for each in found}
    for name, rest in _SHORTCODE.findall(run_source(passage, "verbatim", "comment")):
        if name not in ("ref", "relref") and not named.intersection(_arguments(rest) + tuple(rest.split())):
            found.append(Inclusion("shortcode", name, _arguments(rest)))
    is_plain_loop = "endfor" in source and not (_SETS_ANCHOR.search(source) or _FETCHES.search(source))
    fillers = fillers_in(passage)
    if includes and not (found or fillers):
        found.append(Inclusion("unknown"))
    for filler in fillers:
        if filler[0] == "<" or not is_plain_loop:
            found.append(Inclusion("component", re.split(r"\W", filler)[1]))
    yield from (Mark(each, 0, 0) for each in found)


INCLUSIONS = from_source(_gather)


def supplied_by(page: Manuscript, routes: Routes, inclusion: Inclusion) -> Supplied:
    kind, name, arguments = inclusion
    if kind == "file":
        file = _find(page, routes, name.removeprefix("@site"))
        if file is None:
            return Supplied(is_open=True)
        if file.suffix.lower() in PAGE_SUFFIXES:
            return Supplied((file,), arguments)
        return (
            _by_template(page.text_of(file), arguments) if file.suffix in (".html", ".liquid") else Supplied()
        )
    if kind != "shortcode":
        imported = (seen.value.arguments for seen in page.read(INCLUSIONS) if seen.value.kind == "file")
        return Supplied(is_open=name not in _LISTS_OF_LINKS and (name,) not in imported)
    names = (word for word in arguments if word.endswith(PAGE_SUFFIXES))
    if pages := tuple(filter(None, (_find(page, routes, each) for each in names))):
        return Supplied(pages, arguments)
    for folder in routes.templates:
        for file in (
            folder / each / f"{name}{end}"
            for each in ("shortcodes", "_shortcodes")
            for end in (".html", ".md")
        ):
            if page.exists(file):
                return _by_template(page.text_of(file), arguments)
    return Supplied(words=arguments, is_open=bool(_FILLS.search(name)))


def _find(page: Manuscript, routes: Routes, name: str) -> Path | None:
    folders = (page.root.parent, *routes.templates, routes.site.folder, *routes.sources)
    places = (joined(folder, name) for folder in folders)
    return next((each for each in places if page.exists(each) and not page.is_folder(each)), None)


def _by_template(text: str, arguments: tuple[str, ...]) -> Supplied:
    words = (*_ID.findall(text), *("".join(each) for each in _HEADING.findall(text)))
    sets_anchors = bool(_SETS_ANCHOR.search(text))
    is_open = bool(_FETCHES.search(text) or (sets_anchors and _LOOPS.search(text)))
    prefixes = ("", *_ID_PREFIX.findall(text)) if sets_anchors else ()
    return Supplied(
        words=(*words, *(each + word for each in prefixes for word in arguments)), is_open=is_open
    )


def ids_in_templates(disk: Disk, folders: tuple[Path, ...]) -> frozenset[str]:
    """Call it through `shared`."""
    files = (
        file for folder in folders for file, _ in files_under(disk, folder, (".html", ".hbs", ".liquid"))
    )
    return frozenset(name for file in files for name in _ID.findall(disk.text_of(file)))
