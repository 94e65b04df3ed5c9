"""Tells which of the rules' Japanese texts are missing, or older than their English."""

from collections.abc import Collection, Iterable, Iterator
from hashlib import sha256
from pathlib import Path

import tomlkit

from deskcheck.catalogue.chaff_defaults import chaff_defaults
from deskcheck.catalogue.japanese import (
    FIELDS,
    FILE_NAME,
    FOLDER,
    OPTIONS,
    english_of,
    entries_in,
    shared_text,
    text_of,
)
from deskcheck.catalogue.registry import Registry
from deskcheck.model import Rule

# An entry's key for the digest of the English that it translates.
DIGEST = "english"


def digest_of(rule: Rule, keys: Iterable[str]) -> str:
    texts = (english_of(rule, key) for key in sorted(keys) if key != DIGEST)
    return sha256("\0".join(texts).encode()).hexdigest()[:8]


def outdated(rules: Registry, accept_command: str, folder: Path = FOLDER) -> Iterator[str]:
    for path, rule_id, entry in entries_in(folder):
        rule = rules.get(rule_id)
        if rule is None or rule.id != rule_id:
            yield f"{path}: there is no rule {rule_id}: rename its entry, or delete it"
        elif unknown := [key for key in entry if key != DIGEST and not english_of(rule, key)]:
            yield f"{path}: {rule_id} has no English for {', '.join(unknown)}: delete the Japanese"
        elif entry.get(DIGEST) != digest_of(rule, entry):
            yield (
                f"{path}: the English of {rule_id} has changed: "
                f"update its Japanese and run `{accept_command} {rule_id}`, or delete the entry"
            )


def missing(rules: Registry) -> Iterator[str]:
    for rule in rules:
        keys = (*FIELDS, *(f"{OPTIONS}.{option.name}" for option in rule.options))
        if lacking := [key for key in keys if "" != english_of(rule, key) == text_of(rule, key, "ja")]:
            path = FOLDER / rules.group_of(rule) / FILE_NAME
            yield f"{path}: {rule.id} has no Japanese for {', '.join(lacking)}"
    shared = [
        *(source.says for rule in rules for source in rule.sources),
        *(example.note for rule in rules for example in rule.examples),
        *(chaff.differs for chaff in chaff_defaults().values()),
    ]
    for text in dict.fromkeys(filter(None, shared)):
        if shared_text(text, "ja") == text:
            yield f'{FOLDER / FILE_NAME}: there is no Japanese for "{text}"'


def accept(rule_ids: Collection[str], rules: Registry, folder: Path = FOLDER) -> list[str]:
    """Notes that these entries translate the present English. Returns the ids that have no entry or no rule."""
    left = dict.fromkeys(rule_ids)
    for path, rule_id, entry in entries_in(folder):
        if rule_id in left and (rule := rules.get(rule_id)):
            document = tomlkit.parse(path.read_text("utf-8"))
            document[rule_id][DIGEST] = digest_of(rule, entry)
            path.write_text(document.as_string(), "utf-8", newline="\n")
            del left[rule_id]
    return list(left)
