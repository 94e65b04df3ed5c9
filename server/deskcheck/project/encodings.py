"""Bytes to text and back, for files as people save them. Line ends are left as they are."""

import codecs
from typing import NamedTuple

from deskcheck.model import Message, ja, say
from deskcheck.project.twin_codes import Twins, encode_with, twins_in


class UndecodableError(ValueError):
    """The bytes cannot be read as text. The message names the cause, without the path."""


class UnencodableError(ValueError):
    """Writing the text in that encoding would lose something."""


class Encoding(NamedTuple):
    codec: str = "utf-8"
    has_bom: bool = False
    # Whether encoding the text gives back the bytes that it was read from.
    lossless: bool = True
    # Where the file has another code for a character than Python would write: see `twin_codes`.
    twins: Twins = ()


_BOM = "\ufeff"
# A mark, zero bytes or escapes show the codecs whose names start so, and no setting overrules them.
_EVIDENT = ("utf-8-sig", "utf-16", "utf-32", "iso2022")
_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
# Not Latin-1: Windows-1252 reads all its text, and as it fits any bytes, no file would be found ambiguous.
_LEGACY = ("ascii", "cp1252", "cp932", "euc-jp", "iso-2022-jp")
# What Windows saves under these names has more characters, such as ① and curly quotes.
_AS_MEANT = {"shift_jis": "cp932", "iso8859-1": "cp1252"}


def decode(data: bytes, declared: str | None = None) -> tuple[str, Encoding]:
    """The text, without any byte order mark, and how to write it back. `declared` replaces only a guess."""
    if certain := decode_utf8(data):
        return certain
    codec = _detect(data)
    if declared and not (codec and codec.startswith(_EVIDENT)):
        return _decode_declared(data, declared)
    if codec is None:
        raise UndecodableError(say("it is a binary file, not text", "テキストではないデータが含まれています"))
    if codec == "ascii" and not data.isascii():
        raise _undecodable(
            say("it is not UTF-8, and its encoding is unclear", "UTF-8 ではなく、文字コードを判別できません")
        )
    try:
        return _decode(data, codec, "replace" if codec.startswith("utf-8") else "strict")
    except UnicodeDecodeError:
        name = _shown(codec)
        cause = say(f"it is a binary file, or damaged {name}", f"バイナリーか、壊れた {name} のファイルです")
        raise _undecodable(cause) from None


def decode_utf8(data: bytes) -> tuple[str, Encoding] | None:
    """None unless it is certain. chardet is slow to load, and takes a text that starts with BM for an image."""
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return None
    # ISO-2022-JP, and English in UTF-16, are valid as ASCII too.
    if text.isascii() and (("\x1b" in text and "\x1b$" in text) or text.find("\0") != text.rfind("\0")):
        return None
    return text.removeprefix(_BOM), Encoding(has_bom=text.startswith(_BOM))


def decode_as(data: bytes, encoding: Encoding) -> str:
    """The text that `decode` gave along with this encoding."""
    return data.decode(encoding.codec, "replace").removeprefix(_BOM)


def encode(text: str, encoding: Encoding) -> bytes:
    name = _shown(encoding.codec)
    try:
        marked = _BOM * encoding.has_bom + text
        if encoding.lossless and (data := encode_with(marked, encoding.codec, encoding.twins)) is not None:
            return data
    except UnicodeEncodeError as error:
        raise UnencodableError(
            say(
                f"its encoding, {name}, has no {error.object[error.start]!r}",
                f"文字コード {name} には {error.object[error.start]!r} がありません",
            )
        ) from None
    raise UnencodableError(
        say(
            f"some of its bytes would not survive being written back as {name}",
            f"{name} で書き戻すと、一部のバイトが失われます",
        )
    )


def _detect(data: bytes) -> str | None:
    """None for binary data, and "ascii" if nothing fits."""
    import chardet

    name = chardet.detect(
        data,
        max_bytes=len(data),
        prefer_superset=False,
        include_encodings=_UNICODE + _LEGACY,
        no_match_encoding="ascii",
    )["encoding"]
    return name and codecs.lookup(name).name


def _decode_declared(data: bytes, declared: str) -> tuple[str, Encoding]:
    try:
        codec = codecs.lookup(declared).name
        return _decode(data, _AS_MEANT.get(codec, codec), "strict")
    except UnicodeDecodeError as error:
        line = len(data[: error.start + 1].splitlines())
        cause = say(f"line {line} is not valid {declared}", f"{line} 行目を {declared} として読めません")
    except (LookupError, ValueError):
        cause = say(f"“{declared}” is not an encoding", f"「{declared}」という文字コードはありません")
    raise _undecodable(cause)


def _decode(data: bytes, codec: str, errors: str) -> tuple[str, Encoding]:
    if codec in ("utf-16", "utf-32"):
        # These would be written back in this machine's byte order.
        codec += "-be" if data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)) else "-le"
    elif codec in ("utf-8-sig", "ascii"):
        codec = "utf-8"
    text = data.decode(codec, errors)
    is_plain = text.encode(codec, "replace") == data
    twins = () if is_plain else twins_in(data, codec)
    return text.removeprefix(_BOM), Encoding(codec, text.startswith(_BOM), is_plain or bool(twins), twins)


def _shown(codec: str) -> str:
    return codec.upper().replace("_", "-")


def _undecodable(cause: Message) -> UndecodableError:
    return UndecodableError(
        say(
            f"{cause}; save it as UTF-8, or name its encoding in the setting `encoding`",
            f"{ja(cause)}。UTF-8 で保存するか、設定 `encoding` に文字コードを指定してください",
        )
    )
