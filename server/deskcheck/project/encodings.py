"""Bytes to text and back, for files as people save them. Line ends are left as they are."""

import codecs
import re
from typing import NamedTuple

from deskcheck.language.patterns import LazyPattern


class UndecodableError(ValueError):
    """The bytes are not text. The message names the cause, without the path."""


class UnencodableError(ValueError):
    """Writing the text in that encoding would lose something."""


class Encoding(NamedTuple):
    codec: str = "utf-8"
    bom: bytes = b""
    # Whether encoding the text gives back the bytes that it was read from.
    lossless: bool = True


# UTF-32 comes first: its little-endian mark starts with UTF-16's.
_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
_BINARY = "it is a binary file, not text"
_SAMPLE = 65536
# Tab, line ends, form feed, DOS's end of file and escape do occur in text.
_CONTROL = LazyPattern("[\x00-\x08\x0e-\x19\x1c-\x1f]")
_NOT_ASCII = LazyPattern("[^\x00-\x7f]")
_JIS_ESCAPE = re.compile(rb"\x1b\$[@B]")
_JAPANESE_RUN = "[\u3000-\u30ff\u4e00-\u9fff\uff01-\uff5e]+"
_KANA = "[\u3041-\u30ff]"
# In Windows-1252: four accents or signs in a row, or a byte that is unassigned or all but unused.
_NOT_WESTERN = rb"[\xa1-\xff]{4}|[\x81\x83\x88\x8d\x8f\x90\x98\x9d\xa4\xa6\xac\xaf\xb8]"


def decode(data: bytes) -> tuple[str, Encoding]:
    """The text, without any byte order mark, and how to write it back."""
    bom, codec = next((pair for pair in _BOMS if data.startswith(pair[0])), (b"", ""))
    body = data[len(bom) :]
    codec = codec or _guess(body)
    text = body.decode(codec, "replace")
    if _is_binary(text):
        raise UndecodableError(_BINARY)
    return text, Encoding(codec, bom, text.encode(codec, "replace") == body)


def encode(text: str, encoding: Encoding) -> bytes:
    name = encoding.codec.upper().replace("_", "-")
    if not encoding.lossless:
        raise UnencodableError(f"some of its bytes would not survive being written back as {name}")
    try:
        return encoding.bom + text.encode(encoding.codec)
    except UnicodeEncodeError as error:
        raise UnencodableError(f"its encoding, {name}, has no {text[error.start]!r}") from None


def _guess(data: bytes) -> str:
    even, odd = data[0:_SAMPLE:2].count(0), data[1:_SAMPLE:2].count(0)
    if even or odd:
        # The zero half of each ASCII character tells the byte order.
        for codec in ("utf-16-le", "utf-16-be") if odd >= even else ("utf-16-be", "utf-16-le"):
            if _is_utf16(data, codec):
                return codec
    if data.isascii():
        return "iso2022_jp" if _JIS_ESCAPE.search(data) and _strictly(data, "iso2022_jp") else "utf-8"
    if _strictly(data, "utf-8") is not None:
        return "utf-8"
    share, codec = max((_japanese_share(data, codec), codec) for codec in ("cp932", "euc_jp"))
    if share >= 0.5:
        return codec
    if _is_damaged_utf8(data):
        return "utf-8"
    return "cp1252" if _strictly(data, "cp1252") else "latin-1"


def _strictly(data: bytes, codec: str) -> str | None:
    try:
        return data.decode(codec)
    except UnicodeDecodeError:
        return None


def _is_utf16(data: bytes, codec: str) -> bool:
    sample = (_strictly(data, codec) or "")[:_SAMPLE]
    if not sample or _CONTROL.search(sample):
        return False
    # Almost any bytes are valid UTF-16, but by accident they make Chinese characters alone.
    plausible = len(re.findall(f"[\t-\u04ff]|{_KANA}", sample))
    return plausible * 4 >= len(sample)


def _japanese_share(data: bytes, codec: str) -> float:
    """Western text read as Japanese gives stray kanji inside its words, and no kana."""
    text = (_strictly(data, codec) or "")[: _SAMPLE * 16]
    japanese = 0
    for run in re.finditer(_JAPANESE_RUN, text):
        around = text[max(run.start() - 1, 0) : run.start()] + text[run.end() : run.end() + 1]
        is_a_word = len(run[0]) > 1 and not re.search("[A-Za-z]", around)
        if is_a_word or re.search(_KANA, run[0]) or re.search(_NOT_WESTERN, run[0].encode(codec, "replace")):
            japanese += len(run[0])
    return japanese / max(len(_NOT_ASCII.findall(text)), 1)


def _is_damaged_utf8(data: bytes) -> bool:
    """Another encoding seldom makes valid sequences by accident."""
    text = data.decode("utf-8", "replace")
    not_ascii = len(text) - len(text.encode("ascii", "ignore"))
    return text.count("\ufffd") * 2 <= not_ascii


def _is_binary(text: str) -> bool:
    """One stray control character does not make a manuscript binary."""
    sample = text[:_SAMPLE]
    controls = len(_CONTROL.findall(sample))
    return sample.startswith("%PDF-") or (controls > 1 and controls * 100 > len(sample))
