"""Keeps a fix from making markup together with what stands around it."""

import re

from deskcheck.model import Edit, LazyPattern

_REACH = 200
# A name in code, a reference or an address, which a further letter would lengthen.
_OPEN_NAME = LazyPattern(r"(?<!\\)(?:#[^\W\d][\w.-]*+|@[\w:.-]++)\Z")
_LONGER_NAME = LazyPattern(r"[.:]*+[\w-]")
_OPEN_ADDRESS = LazyPattern(r"https?://[!-~]*+\Z")
_LONGER_ADDRESS = LazyPattern(r"[!,.:;?']*+[0-9A-Za-z#$%&*+/=@_~(\[\\-]")
# After a call, these would go on with the code.
_CLOSED_CALL = LazyPattern(r"#[^\n]*[)\]}]\Z|\A[^(\[]*+[)\]]\Z|\]\)?\Z")
_MORE_CODE = LazyPattern(r"[(;]|\.[^\W\d]")
_FIELD_DOT = LazyPattern(r"[)\]]\.\Z")
# Between two letters or digits, `*` and `_` are no markup. Chinese, Japanese and Korean do not count.
_WORDY = r"[^\W_\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"
_INSIDE_WORD = LazyPattern(rf"(?<={_WORDY})[*_](?={_WORDY})")
_LINE_MARKER = LazyPattern(r"(?:^|(?<=[\r\[]))[ \t]*+(?:(=)=*+|([-+/])|\d++(\.))(?=\s|\Z)", re.M)
_INNER_MARKER = LazyPattern(
    r"(?:^|(?<=[\r\[]))[ \t]*+(?:[-+]|\d++\.)[ \t]++(?:(=)=*+|([-+/])|\d++(\.))(?=\s)", re.M
)
_PAIR = LazyPattern(r"(?<!\\)(?:/(?=[/*])|(?<=\*)/|-(?=\?))")


def fitted(edit: Edit, source: str) -> Edit | None:
    """None if no spelling is safe."""
    first = max(edit.start - _REACH, 0)
    before, after = source[first : edit.start], source[edit.end : edit.end + _REACH]
    old, new = before + source[edit.start : edit.end] + after, before + edit.text + after
    start, end = len(before), len(before) + len(edit.text)
    if _joins_names(before, new[start:]) and not _joins_names(before, old[start:]):
        return None
    if len(_INSIDE_WORD.findall(new)) != len(_INSIDE_WORD.findall(old)):
        return None
    shift = len(old) - len(new)
    known = _signs(old)
    made = {at for at in _signs(new) if start <= at < end or (at if at < start else at + shift) not in known}
    if _MORE_CODE.match(new, start) and (_CLOSED_CALL.search(before) or _OPEN_NAME.search(before)):
        made.add(start)
    if edit.text.endswith("]") and not edit.text.endswith("\\]") and _MORE_CODE.match(after):
        made.add(end)
    if any(new[seam - 1 : seam + 1] == "--" for seam in (start, end) if seam):
        return None
    if not made:
        return edit
    left, right = min(start, *made), max(end, max(made) + 1)
    text = "".join("\\" * (at in made) + new[at] for at in range(left, right))
    return Edit(first + left, edit.end + right - end, text)


def _joins_names(before: str, following: str) -> bool:
    return bool(
        (_LONGER_NAME.match(following) and _OPEN_NAME.search(before))
        or (following[:1].isalpha() and _FIELD_DOT.search(before) and "#" in before)
        or (_LONGER_ADDRESS.match(following) and _OPEN_ADDRESS.search(before))
    )


def _signs(text: str) -> set[int]:
    """Where a sign opens a heading, an item or a comment, or is a soft hyphen."""
    markers = (*_LINE_MARKER.finditer(text), *_INNER_MARKER.finditer(text))
    return {each.start(each.lastindex or 0) for each in markers} | {
        each.start() for each in _PAIR.finditer(text)
    }
