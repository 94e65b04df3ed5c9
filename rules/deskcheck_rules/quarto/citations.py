"""Pandoc's `[@key]` and `@key` that no bibliography answers."""

import json
from collections.abc import Iterable
from pathlib import Path

from deskcheck.model import Disk, LazyPattern, Manuscript, Message, Verdict, nearest_name, say
from deskcheck_rules.quarto.books import Bibliography, Book, own_book, widest_book
from deskcheck_rules.quarto.chapters import shown
from deskcheck_rules.quarto.roles import Sign
from deskcheck_rules.quarto.signs import SIGNS
from deskcheck_rules.quarto.verdicts import Missing, cannot_prove, verdicts_on

_BIBTEX = LazyPattern(r"@\s*+(?!(?i:string|comment|preamble)\b)[A-Za-z]++\s*+[{(]\s*+([^\s,{}]++)")
_ALIASES = LazyPattern(r"(?im)^\s*+ids\s*+=\s*+[{\"]([^{}\"]*+)")
_YAML_ID = LazyPattern(r"""(?<![\w-])(?:id|citation-key)["']?:[ \t]*+["']?([^\s"',{}]++)""")
_RIS_ID = LazyPattern(r"(?m)^ID  - (\S++)")
_PATTERNS = {".bib": _BIBTEX, ".bibtex": _BIBTEX, ".yaml": _YAML_ID, ".yml": _YAML_ID}
_YEAR = LazyPattern(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_DIGITS = LazyPattern(r"\d++")
_ASCII_KEY = LazyPattern(r"[!-~]*[A-Za-z0-9]")
# The keys of pandoc-crossref.
_OTHER_REFERENCE = LazyPattern(r"(?i:fig|tbl|sec|eq|lst):")
_PACKAGE_WORK = LazyPattern(r"(.+?)\d{4}[a-z]?")


def judge_citations(page: Manuscript) -> Iterable[Verdict]:
    uses = [seen for seen, _ in shown(page.read(SIGNS)) if seen.value.role in ("@", "[@]")]
    if not uses or (book := own_book(page)) is None:
        return []
    uses = [use for use in uses if _may_cite(use.value.name, book)]
    used = {use.value.name for use in uses}
    if not uses or used <= page.shared(_entries, book.bibliographies)[0]:
        return []
    book = widest_book(page, book)
    listed, unread = page.shared(_entries, book.bibliographies)
    keys = listed | book.entries
    nearest = {
        key: nearest_name(key, keys, slips=min(max(len(key) // 4, 1), 3))
        for key in used - keys
        if _may_cite(key, book) and not _is_of_a_package(key, book, keys)
    }
    uses = [
        use
        for use in uses
        if use.value.name in nearest and not _is_handle(use.value, nearest[use.value.name])
    ]
    if not uses:
        return []
    if reason := _why_unproved(book, unread):
        raise cannot_prove(uses[0].value.name, reason)
    missing = []
    for use in uses:
        key = use.value.name
        meant, start = nearest[key], _ASCII_KEY.match(key)
        is_slip = meant is not None and _DIGITS.findall(meant) == _DIGITS.findall(key)
        if start and not key.isascii() and start[0] in keys:
            meant, is_slip = f"{{{start[0]}}}{key[start.end() :]}", True
        message = say(f"No bibliography has the key “{key}”.", f"キー「{key}」が文献リストにありません。")
        missing.append(Missing(use, message, meant, is_slip, book.doubt))
    return verdicts_on(missing, used, _in_bulk)


def _may_cite(key: str, book: Book) -> bool:
    """Not if it names a label, an example or a link."""
    return not (
        book.is_cross_reference(key)
        or _OTHER_REFERENCE.match(key)
        or book.has(key, "section", "label", "possible", "chunk")
        or book.has("@" + key.casefold(), "possible")
    )


def _is_handle(use: Sign, nearest: str | None) -> bool:
    """Outside brackets, a key is known by its year, or by being one slip from an entry's."""
    if use.role == "[@]" or _YEAR.search(use.name):
        return False
    return not (nearest and len(use.name) > 5 and nearest_name(use.name, [nearest], slips=1))


def _is_of_a_package(key: str, book: Book, keys: frozenset[str]) -> bool:
    """`knitr::write_bib` makes “R-knitr” for a package, and “knitr2015” for a work that it asks to be cited by."""
    if "lists-packages" not in book.names:
        return False
    work = _PACKAGE_WORK.fullmatch(key)
    return key.startswith("R-") or bool(
        work and (f"R-{work[1]}" in keys or book.has(work[1], "lists-packages"))
    )


def _why_unproved(book: Book, unread: str) -> Message | None:
    if unread:
        return say(f"{unread} could not be read", f"「{unread}」を読み込めませんでした")
    if not book.bibliographies and not book.entries:
        return say("the document names no bibliography", "文書に文献リストの指定がありません")
    return book.hidden_entries


def _entries(disk: Disk, bibliographies: tuple[Bibliography, ...]) -> tuple[frozenset[str], str]:
    """The keys, and the name of a file that could not be read."""
    keys: set[str] = set()
    unread = ""
    for name, places in bibliographies:
        found = [each for place in places if (each := disk.shared(_keys_in, place))]
        unread = unread or ("" if found else name)
        keys.update(*found)
    return frozenset(keys), unread


def _keys_in(disk: Disk, path: Path) -> frozenset[str]:
    text, suffix = disk.text_of(path), path.suffix.lower()
    if suffix == ".json":
        return _csl_keys(text)
    if suffix == ".ris":
        # Pandoc makes up a key for an entry that has none.
        keys = _RIS_ID.findall(text)
        return frozenset(keys if len(keys) == text.count("TY  - ") else ())
    keys = _PATTERNS[suffix].findall(text) if suffix in _PATTERNS else []
    return frozenset(keys + [key.strip() for each in _ALIASES.findall(text) for key in each.split(",")])


def _csl_keys(text: str) -> frozenset[str]:
    try:
        entries = json.loads(text)
        entries = entries["references"] if isinstance(entries, dict) else entries
        return frozenset(
            str(entry[name]) for entry in entries for name in ("id", "citation-key") if name in entry
        )
    except (ValueError, LookupError, TypeError, RecursionError):
        return frozenset()


def _in_bulk(key: str, others: int) -> Message:
    return say(
        f"No bibliography has “{key}” or {others} other keys. Is a file left out of “bibliography”?",
        f"キー「{key}」ほか{others}件が文献リストにありません。「bibliography」に指定漏れがある可能性があります。",
    )
