"""ASCII stand-ins of the same length, in which pyromark's byte offsets are the source's own offsets."""

import unicodedata

# To CommonMark, neither space nor punctuation nor the start of anything.
LETTER = "\x7f"
# No dialect starts anything with it; a `%` would start a comment in MyST.
PUNCTUATION = ","


class _StandIns(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        if not 0 < code < 128:
            character = PUNCTUATION if unicodedata.category(character)[0] in "PSZ" else LETTER
        self[code] = character
        return character


_STAND_INS = _StandIns()


def to_ascii(text: str) -> str:
    return text if text.isascii() and "\0" not in text else text.translate(_STAND_INS)


def covered(text: str) -> str:
    """Inert filler for ASCII text. Emphasis beside it opens and closes as it would beside the text."""
    first, last = (
        LETTER if edge.isalnum() or edge == LETTER else PUNCTUATION for edge in (text[0], text[-1])
    )
    return (first + LETTER * (len(text) - 2) + last)[: len(text)]
