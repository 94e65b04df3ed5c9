"""What the keys of a preset mean."""

import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from deskcheck.config.layers import Choice, Layer
from deskcheck.config.loading import Loader
from deskcheck.config.parsing.entries import Entry
from deskcheck.config.parsing.json_source import parse_json
from deskcheck.config.presets.demands import DEMANDS
from deskcheck.config.presets.shipped import FOLDER
from deskcheck.config.presets.tables import (
    Readers,
    count,
    given,
    list_of,
    positive_count,
    read_group,
    read_record,
    size,
    valid_values,
)
from deskcheck.config.problems import Remarks
from deskcheck.config.translating.paperlint_rules import read_paperlint_rules
from deskcheck.config.translating.values import read_choice
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import say
from deskcheck.model.venues import Anchor, PageLimit, PageSize

_PAGE_SIZES = {"letter": PageSize(8.5, 11.0), "a4": PageSize(8.27, 11.69)}
_FINAL_KIND = LazyPattern(r"(?:^|-)(?:camera-?ready|final)(?:$|-)", re.IGNORECASE)
# paperlint's keys for things other than linting.
_IGNORED = (
    "$comment",
    "$schema",
    "tex",
    "talk",
    "portal",
    "deadlines",
    "scope",
    "submission_fields",
    "field",
)


class Kind(NamedTuple):
    limit: PageLimit
    # It is the version for publication.
    final: bool
    # What it asks in place of what the venue does, by key.
    demands: Mapping[str, Any] = {}


class Origin(NamedTuple):
    """Where a preset's figures come from."""

    citation: str
    year: int | None = None
    second_hand: bool = False
    # The keys that it vouches for. None: all that no other does.
    covers: tuple[str, ...] = ()


class Preset(NamedTuple):
    path: Path
    remarks: Remarks = Remarks()
    extends: Choice | None = None
    # By key, with `format.` and `kinds.` before those within; so a chain merges key by key.
    values: Mapping[str, Any] = {}
    layer: Layer = Layer()
    origins: tuple[Origin, ...] = ()

    @property
    def shipped(self) -> bool:
        return self.path.parent == FOLDER

    @property
    def id(self) -> str:
        return self.path.stem if self.shipped else self.path.name


def read_preset(path: Path, text: str, loader: Loader) -> Preset:
    top = parse_json(text)
    fields = top.fields(
        [*_TOP, "extends", "format", "register", "final", "rules", "sources"], ignored=_IGNORED
    )
    values = valid_values(fields, _TOP)
    if "format" in fields:
        values |= _format(fields["format"])
    if "final" in fields:
        values |= {f"final.{key}": value for key, value in _final(fields["final"]).items()}
    if "register" in fields:
        values |= read_group(fields["register"], {"anchors": list_of(_anchor)})
    rules = read_paperlint_rules(fields["rules"], loader.rules) if "rules" in fields else {}
    origins = list_of(_origin)(fields["sources"]) if "sources" in fields else ()
    extends = read_choice(fields.get("extends"), path)
    return Preset(path, top.file.remarks(), extends, values, Layer(rules=rules), origins)


def _anchor(entry: Entry) -> Anchor | None:
    readers: Readers = dict.fromkeys(Anchor._fields, count)
    readers = {**readers, "paper": Entry.string, "words": positive_count, "sentences": positive_count}
    values = read_record(entry, readers, [key for key in Anchor._fields if key not in Anchor._field_defaults])
    if (values.get("sentences") is None) != (values.get("negated_sentences") is None):
        entry.reject_key(
            say(
                'Give both "sentences" and "negated_sentences", or neither.',
                "「sentences」と「negated_sentences」は、両方を指定するか、両方を省いてください。",
            )
        )
        values |= {"sentences": None, "negated_sentences": None}
    return Anchor(**values) if values else None


def _origin(entry: Entry) -> Origin | None:
    readers: Readers = {
        "citation": Entry.string,
        "year": count,
        "second_hand": Entry.boolean,
        "covers": Entry.strings,
    }
    values = read_record(entry, readers, ("citation",))
    return Origin(**given(values)) if values else None


def _format(table: Entry) -> dict[str, Any]:
    fields = table.fields([*_FORMAT, "kinds"], ignored=("$comment", "page_limits_not_gated"))
    kinds = fields["kinds"].table() if "kinds" in fields else ()
    return _page_format(valid_values(fields, _FORMAT)) | {
        f"kinds.{entry.key}": None if entry.value is None else _kind(entry)
        for entry in kinds
        if entry.key != "$comment"
    }


def _page_format(values: dict[str, Any]) -> dict[str, Any]:
    if "page_size" in values:
        (width, height), *others = values.pop("page_size") or [(None, None)]
        values = {
            "page_w_in": width,
            "page_h_in": height,
            "page_alternatives": tuple(others) or None,
        } | values
    elif "page_w_in" in values:
        values["page_alternatives"] = None
    return {f"format.{key}": value for key, value in values.items()}


def _page_size(entry: Entry) -> PageSize | None:
    return _PAGE_SIZES.get(entry.choice(_PAGE_SIZES, "page size") or "")


def _final(entry: Entry) -> dict[str, Any]:
    values = read_group(entry, {**DEMANDS, "format": lambda each: read_record(each, _FORMAT)})
    page = values.pop("format", {})
    return values | _page_format(dict.fromkeys(_FORMAT) if page is None else page)


def _kind(entry: Entry) -> Kind:
    readers: Readers = {
        "pages_max": positive_count,
        "body_pages_max": positive_count,
        "ref_pages_max": lambda each: None if each.value == "unlimited" else count(each),
        "final": Entry.boolean,
        **DEMANDS,
    }
    values = read_record(entry, readers)
    final = values.pop("final", None)
    limit = PageLimit(*(values.pop(key, None) for key in PageLimit._fields))
    return Kind(limit, bool(_FINAL_KIND.search(entry.key)) if final is None else final, values)


_TOP: Readers = {
    "type": lambda entry: entry.choice(("venue", "family", "base"), "type"),
    **dict.fromkeys(("name", "url", "parent", "final_command"), Entry.string),
    **dict.fromkeys(("workshop", "acknowledgments_in_review"), Entry.boolean),
    "year": positive_count,
    "aliases": Entry.strings,
    **DEMANDS,
}
_FORMAT: Readers = {
    "page_size": lambda entry: list_of(_page_size)(entry) or None,
    **dict.fromkeys(("page_w_in", "page_h_in", "textblock_w_in", "textblock_h_in"), size),
    **dict.fromkeys((f"margin_{side}_in" for side in ("left", "right", "top", "bottom")), size),
    **dict.fromkeys(("column_gap_in", "body_pt", "ref_pt_min", "ref_pt_max", "min_pt"), size),
    "body_pt_tol": Entry.number,
    "columns": positive_count,
    **dict.fromkeys(("fonts_text", "fonts_title"), Entry.string),
    "body_ends_at": lambda entry: entry.choice(("references",), "value"),
    "appendix_in_body": Entry.boolean,
    **dict.fromkeys(("exempt_sections", "exempt_closing_sections"), Entry.strings),
}
