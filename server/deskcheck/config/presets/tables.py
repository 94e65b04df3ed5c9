"""Reads a preset's objects by a table of their keys."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from deskcheck.config.parsing.entries import Entry
from deskcheck.model import say

Readers = Mapping[str, Callable[[Entry], Any]]


def valid_values(fields: Mapping[str, Entry], readers: Readers) -> dict[str, Any]:
    """The valid ones. null takes back what an earlier preset set."""
    known = {key: entry for key, entry in fields.items() if key in readers}
    read = {key: None if entry.value is None else readers[key](entry) for key, entry in known.items()}
    return {key: value for key, value in read.items() if value is not None or known[key].value is None}


def read_record(entry: Entry, readers: Readers, required: Collection[str] = ()) -> dict[str, Any]:
    """Empty unless it has all that is required."""
    values = valid_values(entry.fields(readers, ignored=("$comment",)), readers)
    if isinstance(entry.value, dict) and (absent := [k for k in required if entry.value.get(k) is None]):
        entry.reject_key(say(f'"{absent[0]}" is missing here.', f"ここには「{absent[0]}」が必要です。"))
    return values if all(values.get(key) is not None for key in required) else {}


def read_group(entry: Entry, readers: Readers) -> dict[str, Any]:
    """null takes back each of its keys."""
    return dict.fromkeys(readers) if entry.value is None else read_record(entry, readers)


def given(values: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in values.items() if value is not None}


def list_of(read: Callable[[Entry], Any]) -> Callable[[Entry], tuple[Any, ...]]:
    return lambda entry: tuple(each for element in entry.elements() if (each := read(element)))


def count(entry: Entry) -> float | None:
    return entry.number(whole=True)


def positive_count(entry: Entry) -> float | None:
    return entry.number(whole=True, positive=True)


def size(entry: Entry) -> float | None:
    return entry.number(positive=True)
