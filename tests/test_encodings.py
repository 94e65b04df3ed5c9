import codecs
import json
import random
import subprocess
import sys

import pytest

from deskcheck.project.encodings import (
    Encoding,
    UndecodableError,
    UnencodableError,
    decode,
    decode_as,
    encode,
)
from deskcheck.project.files import Files, UnreadableError
from support import write

FRENCH = "Les éléments déjà créés ont été gardés.\r\nÇa suffit.\r"
QUOTES = "“I’m sure” — it’s 5 € or so…\n"
PORTUGUESE = "A informação e a ação.\n"
JAPANESE = "これは日本語の文章です。一つ目の表\u3000を示す。\r\n"
NAME = "Written by 山田太郎 in the spring.\n"


@pytest.mark.parametrize(
    ("text", "codec", "bom"),
    [
        *((text, "utf-8", bom) for text in ("", FRENCH, JAPANESE) for bom in (b"", codecs.BOM_UTF8)),
        *(
            (text, codec, bom)
            for text in (FRENCH, JAPANESE, QUOTES)
            for codec in ("utf-16-le", "utf-16-be")
            for bom in (b"", "\ufeff".encode(codec))
        ),
        *((JAPANESE, codec, "\ufeff".encode(codec)) for codec in ("utf-32-le", "utf-32-be")),
        *((text, "cp1252", b"") for text in (FRENCH, QUOTES, PORTUGUESE, "Two éléments.", "Größe\n")),
        *(
            (text, codec, b"")
            for text in ("PDF出力", "# API仕様\n\nHTTP通信、TLS認証")
            for codec in ("cp932", "euc_jp")
        ),
        *((text, "cp1252", b"") for text in ("It’s Zoé’s.", "AÇÃO", "créée", "25°C ±2")),
        *((JAPANESE, codec, b"") for codec in ("cp932", "euc_jp", "iso2022_jp")),
        (NAME, "iso2022_jp", b""),
        *((text, "utf-8", b"") for text in ("BMW’s cars", "GIF89a is old.", "\x1b[1mBold\x1b[0m", "é\0\0")),
    ],
)
def test_text_is_read_and_written_back(text, codec, bom):
    data = bom + text.encode(codec)
    decoded, encoding = decode(data)
    assert decoded == text
    assert encode(decoded, encoding) == data
    assert decode_as(data, Encoding(*json.loads(json.dumps(encoding)))) == text


@pytest.mark.parametrize(
    "data",
    [
        b"%PDF-1.7\n%\xd0\xd4\xc5\xd8\n1 0 obj",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1",
        bytes(500),
        random.Random(1).randbytes(4000),
    ],
    ids=["pdf", "png", "zeros", "noise"],
)
def test_binary_is_named(data):
    with pytest.raises(UndecodableError, match="binary"):
        decode(data)


def test_one_stray_control_character_is_still_text():
    assert decode(b"A line\0 of text.\n")[0] == "A line\0 of text.\n"


def test_utf8_with_a_stray_byte_loses_nothing():
    data = FRENCH.encode() + b"caf\xe9 au lait\n"
    assert encode(*decode(data)) == data


def test_utf8_that_was_cut_within_a_character_is_read_but_never_written():
    text, encoding = decode((FRENCH + "café").encode()[:-1])
    assert text == FRENCH + "caf\ufffd"
    with pytest.raises(UnencodableError, match="UTF-8"):
        encode(text, encoding)


def test_a_character_outside_the_encoding_is_refused():
    text, encoding = decode(FRENCH.encode("cp1252"))
    with pytest.raises(UnencodableError, match="CP1252"):
        encode(text + "語", encoding)


def test_any_bytes_come_back_the_same_or_are_refused():
    rng = random.Random(2)
    codec_names = ("utf-8-sig", "utf-8", "utf-16", "utf-16-le", "utf-32", "cp932", "euc_jp", "iso2022_jp")
    written = 0
    for _ in range(3000):
        data = bytearray((JAPANESE + NAME).encode(rng.choice(codec_names)))
        data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            again = encode(*decode(bytes(data)))
        except (UndecodableError, UnencodableError):
            continue
        assert again == data
        written += 1
    assert written > 1000


@pytest.mark.parametrize(
    ("text", "codec", "declared"),
    [
        ("“É”—no", "cp1252", "cp1252"),
        ("¿Él?", "cp1252", "latin-1"),
        (QUOTES, "cp1252", "latin-1"),
        (NAME, "euc_jp", "EUC-JP"),
        (NAME, "cp932", "shift_jis"),
        ("①と㈱", "cp932", "Shift_JIS"),
        ("Привет", "koi8-r", "koi8-r"),
        *((JAPANESE, codec, "shift_jis") for codec in ("utf-8", "utf-8-sig", "utf-16", "iso2022_jp")),
    ],
)
def test_the_setting_decides_only_what_is_ambiguous(text, codec, declared):
    data = text.encode(codec)
    decoded, encoding = decode(data, declared)
    assert decoded == decode_as(data, encoding) == text
    assert encode(decoded, encoding) == data


@pytest.mark.parametrize(
    ("declared", "cause"),
    [
        (None, "its encoding is unclear"),
        ("shift_jis", "line 2 is not valid shift_jis"),
        ("klingon", "“klingon” is not an encoding"),
        ("hex", "“hex” is not an encoding"),
    ],
)
def test_a_refusal_names_the_cause_and_the_setting(declared, cause):
    with pytest.raises(UndecodableError, match=f"{cause}.*the setting `encoding`"):
        decode(b"One.\r\ncaf\xe9 \x81\n", declared)


def test_each_place_keeps_its_code_of_a_character_that_has_two():
    text, encoding = decode(b"\x87\x90 \x81\xe0\n\x87\x90", "shift_jis")
    assert text == "≒ ≒\n≒"
    assert encode("≒≒.≒", encoding) == b"\x87\x90\x81\xe0.\x87\x90"
    with pytest.raises(UnencodableError, match="would not survive"):
        encode("≒≒", encoding)


def test_a_file_is_decoded_again_when_the_setting_changes(tmp_path):
    path, config = tmp_path / "a.md", tmp_path / "deskcheck.toml"
    write(tmp_path, {"a.md": NAME.encode("cp932"), "deskcheck.toml": "ascii"})
    files = Files()
    files.declared_encoding = lambda path: files.text(config)
    with pytest.raises(UnreadableError, match="line 1 is not valid ascii"):
        files.text(path)
    config.write_text("shift_jis")
    assert files.refresh()
    assert files.text(path) == NAME
    assert files.stored(path) is files.stored(path)


def test_the_setting_is_not_for_the_files_that_it_comes_from(tmp_path):
    write(tmp_path, dict.fromkeys(("a.md", "shared.txt", "deskcheck.toml"), FRENCH.encode("cp1252")))
    files = Files()

    def declared(path):
        assert files.text(tmp_path / "shared.txt") == FRENCH
        files.config_paths.add(tmp_path / "shared.txt")
        return "koi8-r"

    files.declared_encoding = declared
    assert files.text(tmp_path / "shared.txt") == files.text(tmp_path / "deskcheck.toml") == FRENCH
    assert files.stored(tmp_path / "a.md").encoding.codec == "koi8-r"


def test_linting_utf8_loads_neither_the_detector_nor_the_watcher(tmp_path):
    write(tmp_path, {"a.md": FRENCH.encode("utf-8-sig"), "b.tex": "One line.\n"})
    script = "import sys, deskcheck.cli; deskcheck.cli.main(['lint']); print(*sys.modules)"
    result = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, text=True)
    assert "deskcheck.project.encodings" in result.stdout.split()
    assert not {"chardet", "watchfiles"} & set(result.stdout.split())
