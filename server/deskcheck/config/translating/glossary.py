"""Reads `[[term]]`."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from deskcheck.config.loading import Loader
from deskcheck.config.parsing.entries import Entry
from deskcheck.config.translating.json_schema import TEXT, TEXTS, enum, one_or_more, table_of
from deskcheck.config.translating.values import read_globs
from deskcheck.model import Sense, Term, say

_STATUSES = ("active", "obsolete")
_NAMES = {"anyOf": [TEXTS, {"const": ""}]}
_SCOPE_KEYS = {
    "files": TEXTS,
    **dict.fromkeys(("section", "author", "work"), _NAMES),
    "period": {"type": ["string", "integer"]},
}
_SENSE_KEYS = {
    **dict.fromkeys(("id", "definition", "usage"), TEXT),
    **dict.fromkeys(("attestations", "forbidden"), TEXTS),
    "status": enum(_STATUSES),
    "replacement": TEXT,
    "scope": table_of(_SCOPE_KEYS),
}
_TERM_KEYS = {"name": TEXT, "forms": TEXTS, "sense": one_or_more(table_of(_SENSE_KEYS, "definition"))}
SCHEMA = table_of(_TERM_KEYS, "name", "sense")


def read_terms(entries: Entry, path: Path, loader: Loader) -> tuple[tuple[Term, Path], ...]:
    folder = loader.home_of(path)
    return tuple((term, folder) for term in _terms(entries, folder))


def _terms(entries: Entry, folder: Path) -> Iterator[Term]:
    for entry in entries.elements():
        fields = entry.fields(_TERM_KEYS)
        if not isinstance(entry.value, dict):
            continue
        if "name" not in fields or not entry.value.get("sense"):
            entry.reject_key(
                say(
                    'A term needs a "name", and a [[term.sense]] with a "definition".',
                    "用語には、「name」と、「definition」のある [[term.sense]] が必要です。",
                )
            )
            continue
        senses: dict[str, Sense] = {}
        for number, each in enumerate(fields["sense"].elements(), 1):
            sense = _sense(each, str(number), folder)
            if sense and senses.setdefault(sense.id, sense) is not sense:
                each.reject_key(
                    say(
                        f'This term has another sense with the id "{sense.id}".',
                        f"この用語には、ID が「{sense.id}」の語義がすでにあります。",
                    )
                )
        if isinstance(fields["name"].value, list):
            fields["name"].expected(
                say(
                    'one name. Put the others under "forms"',
                    "名前を1つだけ（ほかの名前は「forms」に書きます）",
                )
            )
        elif (names := _names(fields, "name")) and senses:
            yield Term(names[0], tuple(senses.values()), _names(fields, "forms"))


def _sense(entry: Entry, number: str, folder: Path) -> Sense | None:
    """A faulty sense is left out, since half a scope would put it in force in the wrong places."""
    known = len(entry.file.problems)
    fields = entry.fields(_SENSE_KEYS)
    if "definition" not in fields and len(entry.file.problems) == known:
        entry.reject_key(say('A sense needs a "definition".', "語義には「definition」が必要です。"))
    scope = fields["scope"].fields(_SCOPE_KEYS) if "scope" in fields else {}

    def text(key: str) -> str:
        return " ".join((fields[key].string() or "").split()) if key in fields else ""

    sense = Sense(
        text("id") or number,
        text("definition"),
        text("usage"),
        attestations=fields["attestations"].strings() if "attestations" in fields else (),
        forbidden=_names(fields, "forbidden"),
        obsolete="status" in fields and fields["status"].choice(_STATUSES, "status") == "obsolete",
        replacement=text("replacement"),
        files=read_globs(scope["files"], folder).patterns if "files" in scope else (),
        sections=_names(scope, "section"),
        authors=_names(scope, "author"),
        works=_names(scope, "work"),
        period=_period(scope["period"]) if "period" in scope and scope["period"].value != "" else None,
    )
    return sense if len(entry.file.problems) == known else None


def _names(fields: Mapping[str, Entry], key: str) -> tuple[str, ...]:
    if key not in fields or (key in _SCOPE_KEYS and fields[key].value == ""):
        return ()
    return tuple(" ".join(name.split()) for name in fields[key].names())


def _period(entry: Entry) -> tuple[int, int] | None:
    years = re.fullmatch(r"(\d{3,4})(?: *(?:--?|[–—~〜～]) *(\d{3,4}))?", str(entry.value).strip())
    if years and int(years[1]) <= int(years[2] or years[1]):
        return int(years[1]), int(years[2] or years[1])
    entry.expected(
        say(
            'a year, or the first and the last, such as "1600-1630"',
            "年か、「1600-1630」のような最初と最後の年",
        )
    )
    return None
