"""What a front matter or a project's YAML says about chapters, keys and bibliographies."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import yaml

from deskcheck.model import Disk, LazyPattern

_EXTENSION_FORMAT = LazyPattern(r"[\w/.-]+-(?:html|pdf|docx|typst|revealjs|beamer|latex|epub)(?:\+.*)?")
_PANDOC_ARGUMENT = LazyPattern(
    r"(?<!\S)(?:--(?:(?:lua-)?filter|bibliography|metadata-file|defaults)|-[FLd])[= ]?(\S++)"
)
_CHAPTER = LazyPattern(r"(?i).*\.(?:qmd|r?md|markdown|ipynb|r|py|jl)")


class Metadata(NamedTuple):
    # The keys at the top.
    names: frozenset[str] = frozenset()
    bibliographies: tuple[str, ...] = ()
    # The keys of `references`.
    entries: tuple[str, ...] = ()
    # The prefixes of custom cross-references.
    kinds: tuple[str, ...] = ()
    filters: tuple[str, ...] = ()
    # Formats from extensions, and scripts that run before rendering.
    extensions: tuple[str, ...] = ()
    # Other files of metadata.
    files: tuple[str, ...] = ()
    chapters: tuple[str, ...] = ()
    is_broken: bool = False


def parsed(text: str) -> dict[str, Any] | None:
    """None if it is no YAML. Every value is a string, and tags such as `!expr` are dropped."""
    try:
        tree = next(yaml.load_all(text, yaml.BaseLoader), None)
    except (yaml.YAMLError, RecursionError, ValueError):
        return None
    return tree if isinstance(tree, dict) else {}


def metadata_in(disk: Disk, path: Path) -> Metadata:
    """Call it through `shared`."""
    return metadata_of(disk.text_of(path))


def metadata_of(text: str) -> Metadata:
    tree = parsed(text)
    if tree is None:
        return Metadata(is_broken=True)
    pairs = list(_pairs(tree))

    def under(*names: str) -> list[Any]:
        return [each for name, value in pairs if name in names for each in _listed(value)]

    formats = [
        name for each in under("format") for name in (each if isinstance(each, dict) else strings(each))
    ]
    filters = [name for each in under("filters") for name in _field(each, "path") or strings(each)]
    filters += _PANDOC_ARGUMENT.findall(" ".join(strings(under("pandoc_args"))))
    book = tree.get("book")
    lists = (
        [book.get(name) for name in ("chapters", "references", "appendices")]
        if isinstance(book, dict)
        else []
    )
    return Metadata(
        frozenset(tree),
        tuple(name for name in strings(under("bibliography")) if name.lower() not in ("", "false", "true")),
        tuple(key for each in under("references") for key in _field(each, "id")),
        tuple(key.lower() for each in under("custom") for key in _field(each, "key")),
        tuple(filters),
        (*filter(_EXTENSION_FORMAT.fullmatch, formats), *strings(under("pre-render"))),
        tuple(strings(under("metadata-files", "metadata-file"))),
        tuple(filter(_CHAPTER.fullmatch, strings(lists))),
    )


def strings(tree: Any) -> list[str]:
    return [node for node in _nodes(tree) if isinstance(node, str)]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _field(value: Any, name: str) -> list[str]:
    return strings(value.get(name)) if isinstance(value, dict) else []


def _pairs(tree: Any) -> Iterator[tuple[str, Any]]:
    """At any depth, since a format may have settings of its own."""
    for node in _nodes(tree):
        if isinstance(node, dict):
            yield from node.items()


def _nodes(tree: Any) -> Iterator[Any]:
    """In order, and what an alias repeats only once."""
    waiting, seen = [tree], set()
    while waiting:
        node = waiting.pop()
        if isinstance(node, dict | list):
            if id(node) in seen:
                continue
            seen.add(id(node))
            waiting += reversed(node.values() if isinstance(node, dict) else node)
        yield node
