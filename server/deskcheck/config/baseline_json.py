"""The baseline file: the findings that a project has accepted, one on a line."""

import json
import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from deskcheck.config.problems import UnparsableError
from deskcheck.formats.lines import Lines
from deskcheck.model import ja, say
from deskcheck.records import record

VERSION = 1
_AFRESH = say(
    "Restore it, or delete it and run `deskcheck baseline`",
    "ファイルを元に戻すか、削除して `deskcheck baseline` を実行してください",
)


class Fingerprint(NamedTuple):
    """What a finding is known by. All but the rule are hashes; a side with no words has none."""

    rule: str
    what: str
    before: str
    after: str
    paragraph: str


class Accepted(NamedTuple):
    # For the reader of a diff.
    text: str
    fingerprint: Fingerprint


@record(frozen=True, eq=False)
class Baseline:
    path: Path
    files: Mapping[str, Sequence[Accepted]]

    def name_of(self, path: Path) -> str:
        # macOS may hand out decomposed names.
        return unicodedata.normalize("NFC", path.relative_to(self.path.parent).as_posix())

    def as_text(self) -> str:
        files = ",\n".join(
            f"    {_json(name)}: [\n" + ",\n".join(map(_line, sorted(entries, key=_order))) + "\n    ]"
            for name, entries in sorted(self.files.items())
            if entries
        )
        body = f"{{\n{files}\n  }}" if files else "{}"
        return f'{{\n  "version": {VERSION},\n  "files": {body}\n}}\n'


def _order(entry: Accepted) -> tuple[str, Accepted]:
    return entry.fingerprint.rule, entry


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _line(entry: Accepted) -> str:
    rule, *hashes = entry.fingerprint
    return "      " + _json({"rule": rule, "text": entry.text, "id": ":".join(hashes)})


# Config files are read again for each folder, and whenever a document is opened.
@lru_cache(maxsize=8)
def parse_baseline(path: Path, text: str) -> Baseline:
    try:
        top = json.loads(text)
    except json.JSONDecodeError as error:
        if conflict := re.search("^<{7} ", text, re.MULTILINE):
            raise _failure(
                text,
                conflict.start(),
                say(f"it holds a merge conflict. {_AFRESH}", f"マージの競合が残っています。{ja(_AFRESH)}"),
            ) from None
        raise _failure(
            text,
            error.pos,
            say(f"it is not valid JSON. {_AFRESH}", f"JSON として正しくありません。{ja(_AFRESH)}"),
        ) from None
    except (RecursionError, ValueError):
        raise _failure(
            text, 0, say(f"it is not valid JSON. {_AFRESH}", f"JSON として正しくありません。{ja(_AFRESH)}")
        ) from None
    version = top.get("version") if isinstance(top, dict) else None
    if isinstance(version, int) and version > VERSION:
        cause = say(
            f"it has version {version}, and this deskcheck reads version {VERSION}. Upgrade deskcheck",
            f"形式のバージョンが {version} ですが、この deskcheck が読めるのは {VERSION} です。"
            "deskcheck を更新してください",
        )
        raise _failure(text, text.find('"version"'), cause)
    try:
        if version == VERSION:
            return Baseline(path, {name: tuple(map(_entry, found)) for name, found in top["files"].items()})
    except (AttributeError, KeyError, TypeError):
        pass
    raise _failure(
        text,
        0,
        say(
            f"it is not in the form that deskcheck writes. {_AFRESH}",
            f"deskcheck が書き出す形式ではありません。{ja(_AFRESH)}",
        ),
    )


def _entry(entry: Any) -> Accepted:
    return Accepted(entry["text"].strip(), Fingerprint(entry["rule"].strip(), *entry["id"].split(":")))


def _failure(text: str, offset: int, cause: str) -> UnparsableError:
    lines = Lines(text)
    line = lines.line_of(max(min(offset, len(text.rstrip())), 0))
    return UnparsableError(
        (lines.starts[line], lines.end_of(line)),
        say(f"This baseline is not applied: {cause}.", f"このベースラインは適用していません。{ja(cause)}。"),
    )
