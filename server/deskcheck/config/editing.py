"""Changes to deskcheck.toml that keep its comments and layout."""

import re
from collections.abc import Callable, Collection, Iterable, MutableMapping, Sequence
from typing import TYPE_CHECKING, Any

from deskcheck.formats.lines import Lines
from deskcheck.model import say
from deskcheck.model.findings import SEVERITIES
from deskcheck.model.rules import LEVELS

if TYPE_CHECKING:
    from tomlkit.items import Trivia

_MOST_ON_A_LINE = 3


def turn_off(toml_text: str, rule_id: str) -> str:
    """Also where an override or a mode would turn it on again. ValueError if the text cannot be parsed."""

    def change(document: MutableMapping[str, Any]) -> None:
        _set_off(_top_rules(document), rule_id)
        for rules in _rules_in(_listed(document.get("override", []))):
            if isinstance(rules, MutableMapping) and rule_id in rules:
                _set_off(rules, rule_id)
        modes = document.get("modes")
        lists = _rules_in(modes.values()) if isinstance(modes, MutableMapping) else ()
        if any(name in _listed(names) for names in lists for name in ("all", rule_id)):
            _set_off(_rules_for_all_files(document), rule_id)

    return changed(toml_text, change)


def adjust(toml_text: str, rule_id: str, key: str, value: str, limits: Collection[str] = ()) -> str:
    """Sets a rule's `level` or `severity`, and drops the `limits` that would win over it.

    A rule that had no entry stays as quiet as it was. ValueError if the text cannot be parsed.
    """
    import tomlkit

    def change(document: MutableMapping[str, Any]) -> None:
        rules = _top_rules(document)
        old = rules.get(rule_id)
        if isinstance(old, MutableMapping):
            for name in [*limits, *["severity"] * (old.get("severity") == "off")]:
                old.pop(name, None)
            old[key] = value
            return
        other_key, others = ("severity", (*SEVERITIES, "warn")) if key == "level" else ("level", LEVELS)
        table = tomlkit.inline_table()
        table[key] = value
        table.update({"quiet": True} if old is None else {other_key: str(old)} if old in others else {})
        rules[rule_id] = table if len(table) > 1 else value

    return changed(toml_text, change)


def reason_for(toml_text: str, rule_id: str) -> str:
    """The comment beside a rule's entry."""
    import tomlkit

    trivia = _trivia_of(tomlkit.parse(_with_plain_line_ends(toml_text)), rule_id)
    return trivia.comment.lstrip("# ") if trivia else ""


def give_reason(toml_text: str, rule_id: str, reason: str) -> str:
    """ValueError if the entry cannot have a comment."""
    comment = "# " + " ".join("".join(each if each.isprintable() else " " for each in reason).split())

    def change(document: MutableMapping[str, Any]) -> None:
        if trivia := _trivia_of(document, rule_id):
            trivia.comment_ws, trivia.comment = "  ", comment

    if comment not in (text := changed(toml_text, change)):
        raise ValueError(
            say(
                f"a reason needs an entry of the form {rule_id} = ... under the header [rules]",
                f"理由を残すには、見出し [rules] の下に {rule_id} = ... の形の項目が必要です",
            )
        )
    return text


def set_venue(toml_text: str, venue: str, kind: str) -> str:
    """Without a kind, the old venue's goes. ValueError if the text cannot be parsed."""

    def change(document: MutableMapping[str, Any]) -> None:
        document["venue"] = venue
        if kind:
            document["kind"] = kind
        else:
            document.pop("kind", None)

    return changed(toml_text, change)


def add_word(toml_text: str, word: str) -> str:
    """ValueError if the text cannot be parsed."""
    return changed(toml_text, lambda document: _extend(document, "words", [word]))


def add_identity(toml_text: str, names: Sequence[str]) -> str:
    """ValueError if the text cannot be parsed."""

    def change(document: MutableMapping[str, Any]) -> None:
        _extend(document, "identity", names)
        if len(names) > _MOST_ON_A_LINE:
            document["identity"].multiline(True)

    return changed(toml_text, change)


def _extend(document: MutableMapping[str, Any], key: str, texts: Sequence[str]) -> None:
    if not isinstance(document.get(key), list):
        document[key] = _listed(document.get(key, []))
    document[key].extend([text for text in texts if text not in document[key]])


def changed(toml_text: str, change: Callable[[MutableMapping[str, Any]], None]) -> str:
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    try:
        document = tomlkit.parse(_with_plain_line_ends(toml_text))
        change(document)
    except TOMLKitError as error:
        raise ValueError(str(error)) from None
    return tomlkit.dumps(document).replace("\n", Lines(toml_text).newline)


def _with_plain_line_ends(text: str) -> str:
    return re.sub(r"\r\n?", "\n", text)


def _trivia_of(document: MutableMapping[str, Any], rule_id: str) -> "Trivia | None":
    from tomlkit.items import Item, Table

    rules = document.get("rules")
    entry = rules.item(rule_id) if isinstance(rules, Table) and rule_id in rules else None
    return entry.trivia if isinstance(entry, Item) else None


def _top_rules(document: MutableMapping[str, Any]) -> MutableMapping[str, Any]:
    import tomlkit

    if "rules" not in document:
        document["rules"] = tomlkit.table()
    rules = document["rules"]
    if not isinstance(rules, MutableMapping):
        raise ValueError(say('"rules" is not a table', "「rules」がテーブルではありません"))
    return rules


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _rules_in(tables: Iterable[object]) -> list[object]:
    return [table.get("rules") for table in tables if isinstance(table, MutableMapping)]


def _rules_for_all_files(document: MutableMapping[str, Any]) -> MutableMapping[str, Any]:
    """Those of a last override, which alone is stronger than a mode."""
    import tomlkit

    if "override" not in document:
        document["override"] = tomlkit.aot()
    overrides = document["override"]
    if not isinstance(overrides, list):
        raise ValueError(say('"override" is not a list', "「override」がリストではありません"))
    last = overrides[-1] if overrides and isinstance(overrides[-1], MutableMapping) else {}
    if last.get("files") != ["**"] or not isinstance(last.get("rules"), MutableMapping):
        overrides.append({"files": ["**"], "rules": tomlkit.inline_table()})
    rules: MutableMapping[str, Any] = overrides[-1]["rules"]
    return rules


def _set_off(rules: MutableMapping[str, Any], rule_id: str) -> None:
    if isinstance(rules.get(rule_id), MutableMapping):
        # Its options stay, for when it is turned on again.
        rules[rule_id]["severity"] = "off"
    else:
        rules[rule_id] = "off"
