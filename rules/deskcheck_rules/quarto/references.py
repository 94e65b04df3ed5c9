"""Quarto's `@fig-x`, and bookdown's `\\@ref(fig:x)` and `(ref:x)`, that no label answers."""

from collections.abc import Iterable, Iterator

from deskcheck.model import LazyPattern, Manuscript, Message, Seen, Verdict, nearest_name, say
from deskcheck_rules.quarto.books import MADE_BY_CODE, Book, own_book, widest_book
from deskcheck_rules.quarto.chapters import shown
from deskcheck_rules.quarto.roles import Role, Sign
from deskcheck_rules.quarto.signs import SIGNS, folded_heading
from deskcheck_rules.quarto.verdicts import Missing, cannot_prove, verdicts_on

_CHUNKS: tuple[Role, ...] = ("chunk", "quiet-chunk")
_SURE: tuple[Role, ...] = ("section", "label", *_CHUNKS)
_NUMBER = LazyPattern(r"-\d++\Z")
_DIGITS = LazyPattern(r"\d++")
_WORDS = LazyPattern(r"[^\W_]++")
_ASCII_KEY = LazyPattern(r"[!-~]*[A-Za-z0-9]")
_PLAIN_KEY = LazyPattern(r"[\w:./-]++")


def judge_references(page: Manuscript) -> Iterable[Verdict]:
    uses = [
        seen for seen, _ in shown(page.read(SIGNS)) if seen.value.role in ("@", "[@]", "\\@ref", "(ref:)")
    ]
    if not uses or (book := own_book(page)) is None:
        return []
    if all(_is_answered(use.value, book) for use in uses):
        return []
    book = widest_book(page, book)
    unanswered = [use for use in uses if not _is_answered(use.value, book)]
    if unanswered and book.hidden_labels:
        raise cannot_prove(unanswered[0].value.name, book.hidden_labels)
    used = {
        name for role, name in (use.value for use in uses) if "@ref" in role or book.is_cross_reference(name)
    }
    known: dict[Sign, Missing] = {}
    for use in unanswered:
        if use.value not in known:
            known[use.value] = _missing(use, book)
    verdicts = verdicts_on([known[use.value]._replace(use=use) for use in unanswered], used, _in_bulk)
    return (
        each._replace(at_most="warning") if each.at and _code_may_supply(each.at.value, book) else each
        for each in verdicts
    )


def _code_may_supply(use: Sign, book: Book) -> bool:
    """What code prints is known only as far as its strings show it, and any function may take a label."""
    if "prints" in book.names or "relabels" in book.names:
        return True
    return use.role == "\\@ref" and not book.is_quarto and book.has(use.name.rpartition(":")[2], "argument")


def _is_answered(use: Sign, book: Book) -> bool:
    role, key = use
    if role == "(ref:)":
        return book.is_quarto or book.has(key, "label", "series")
    if role == "\\@ref":
        return not book.is_quarto and _is_bookdown_label(key, book)
    if not (book.is_quarto and book.is_cross_reference(key)):
        return True
    # A capital asks for a capital in the output.
    key = key[0].lower() + key[1:]
    return (
        book.has(key, *_SURE, "possible", "series")
        or book.has(_NUMBER.sub("", key), *_CHUNKS, "series")
        or book.has(folded_heading(key), "heading")
        or _is_computed(key, book)
    )


def _is_bookdown_label(key: str, book: Book) -> bool:
    if not _PLAIN_KEY.fullmatch(key) or book.has(key, "section", "label", "possible", "series"):
        return True
    kind, _, name = key.partition(":")
    if not name:
        folded = folded_heading(key)
        headings = book.names.get("heading", frozenset())
        return (
            not headings.isdisjoint((folded, folded_heading(_NUMBER.sub("", key))))
            or any(each.endswith("*") and folded.startswith(each[:-1]) for each in headings)
            or _is_computed(key, book)
        )
    # A chunk that draws several figures numbers them. A theorem's div has the name without its kind.
    wholes = name, _NUMBER.sub("", name), name.rstrip("0123456789")
    return (
        any(book.has(each, *_CHUNKS, "series") for each in wholes)
        or (kind != "eq" and book.has(name, "label", "possible"))
        or name.startswith(("unnamed-chunk-", "unlabeled-div-"))
        or _is_computed(key, book)
        or _is_computed(name, book)
    )


def _is_computed(key: str, book: Book) -> bool:
    return key.startswith(tuple(book.names.get("stem", ())))


def _missing(use: Seen[Sign], book: Book) -> Missing:
    role, key = use.value
    doubt = book.doubt or (MADE_BY_CODE if book.prints_unseen_text else None)
    if role == "\\@ref" and book.is_quarto:
        message = say(
            f"Quarto prints “\\@ref({key})” as it is. Refer to a label with @, as in “@fig-map”.",
            f"Quarto は「\\@ref({key})」をそのまま出力します。「@fig-map」のように @ で参照してください。",
        )
        return Missing(use, message, None, False, book.doubt)
    message = say(f"There is no label “{key}”.", f"ラベル「{key}」がありません。")
    start = _ASCII_KEY.match(key) if role in ("@", "[@]") and not key.isascii() else None
    if start and _is_answered(Sign(role, start[0]), book):
        message = say(
            f"There is no label “{key}”: the letters after “{start[0]}” count as a part of the key.",
            f"ラベル「{key}」がありません。「{start[0]}」に続く文字もキーの一部になります。",
        )
        return Missing(use, message, f"{{{start[0]}}}{key[start.end() :]}", True, doubt)
    wanted = key[0].lower() + key[1:] if book.is_quarto else key
    meant, is_slip = _nearest(wanted, sorted(set(_choices(use.value, book))), "-" if book.is_quarto else ":")
    if meant and wanted != key:
        meant = meant[0].upper() + meant[1:]
    return Missing(use, message, meant, is_slip, doubt)


def _choices(use: Sign, book: Book) -> Iterator[str]:
    kind, colon, _ = use.name.partition(":")
    for role in _SURE:
        for name in book.names.get(role, ()):
            if book.is_quarto:
                if book.is_cross_reference(name):
                    yield name
            elif name.startswith("ref:") != (use.role == "(ref:)"):
                continue
            elif role == "section" or ":" in name:
                yield name
            elif colon and kind != "eq" and (role != "label" or kind not in ("fig", "tab")):
                yield f"{kind}:{name}"


def _nearest(key: str, labels: list[str], mark: str) -> tuple[str | None, bool]:
    """The label that may be meant, and whether the key is plainly a slip for it."""

    def name(label: str) -> str:
        return label.partition(mark)[2] or label

    # The kind that they share says nothing, so the slips allowed grow with the rest alone.
    if near := nearest_name(key, labels, slips=max(1, len(name(key)) // 3)):
        is_slip = _DIGITS.findall(near) == _DIGITS.findall(key) and len(name(key)) > 3
        return near, is_slip and nearest_name(key, [near], slips=1) is not None
    words = set(_WORDS.findall(name(key)))
    kin = [label for label in labels if name(label) == name(key)] or [
        label
        for label in labels
        if label.removesuffix(name(label)) == key.removesuffix(name(key))
        and (words <= (own := set(_WORDS.findall(name(label)))) or own <= words)
    ]
    return kin[0] if len(kin) == 1 else None, False


def _in_bulk(key: str, others: int) -> Message:
    return say(
        f"No label was found for “{key}” or for {others} other keys. Is a chapter left out?",
        f"ラベル「{key}」ほか{others}件が見つかりません。章の一部が読み込まれていない可能性があります。",
    )
