"""Labels that a book or a document defines twice."""

from collections import Counter
from collections.abc import Iterator

from deskcheck.model import Manuscript, Message, Seen, Verdict, say
from deskcheck_rules.quarto.books import Book, Definition, own_book
from deskcheck_rules.quarto.chapters import shown
from deskcheck_rules.quarto.roles import Sign
from deskcheck_rules.quarto.signs import SIGNS

_CHUNKS = ("chunk", "quiet-chunk")


def judge_duplicates(page: Manuscript) -> Iterator[Verdict]:
    labels = [
        seen
        for seen, is_optional in shown(page.read(SIGNS))
        if seen.value.role in ("section", "label", *_CHUNKS) and not is_optional
    ]
    if not labels or (book := own_book(page)) is None:
        return
    counts: Counter[str] = Counter()
    firsts: dict[str, Seen[Sign]] = {}
    for seen in labels:
        key = seen.value.name
        every = book.definitions.get(key, [])
        own = [index for index, each in enumerate(every) if each.path == page.root]
        # The book has none of a page that only some outputs have.
        if counts[key] < len(own):
            index = own[counts[key]]
            if first := next((each for each in every[:index] if _clash(key, each, every[index], book)), None):
                is_here = first.path == page.root
                related = (
                    ((firsts[key], say("First defined here.", "最初の定義はここです。")),) if is_here else ()
                )
                yield Verdict(seen, _message(key, "" if is_here else first.path.name), related=related)
        counts[key] += 1
        firsts.setdefault(key, seen)


def _clash(key: str, first: Definition, second: Definition, book: Book) -> bool:
    chunks = sum(each.role in _CHUNKS for each in (first, second))
    if chunks == 2 and (book.is_merged or first.chapter == second.chapter) and not book.is_quarto:
        # knitr stops at it.
        return "allows-repeats" not in book.names
    if book.is_quarto:
        return book.is_cross_reference(key) and "quiet-chunk" not in (first.role, second.role)
    # In bookdown a chunk's label and a section's are apart, and so are the theorems of each kind.
    return not chunks and first.role == second.role and (first.role == "section" or ":" in key)


def _message(key: str, file: str) -> Message:
    where, where_ja = (f" in {file}", f" {file} で") if file else ("", "")
    return say(
        f"The label “{key}” is already defined{where}. A label can stand for only one of them.",
        f"ラベル「{key}」は{where_ja}すでに定義されています。一つのラベルは一か所しか指せません。",
    )
