"""Reads `rules` as paperlint writes them: a severity, or a list of a severity and options."""

from deskcheck.catalogue.registry import Registry
from deskcheck.config.layers import RuleChange, limits_of
from deskcheck.config.parsing.entries import Entry
from deskcheck.config.problems import nearest, one_of
from deskcheck.config.rule_sets import members
from deskcheck.config.translating.rule_entries import SEVERITY_WORDS, read_option
from deskcheck.model import Option, Rule, ja, say

_NUMBERED = ("off", "warn", "error")


def read_paperlint_rules(table: Entry, rules: Registry) -> dict[str, RuleChange]:
    changes: dict[str, RuleChange] = {}
    for entry in table.table():
        if entry.key == "$comment":
            continue
        for name in members(entry.key) or [entry.key]:
            rule = rules.get(name)
            if rule is None:
                entry.file.skipped[name] = say(
                    f'deskcheck has no rule "{name}", so it is not checked',
                    f"deskcheck には「{name}」というルールがないため、検査していません",
                )
            elif change := _read_change(entry, rule):
                earlier = changes.get(rule.id, change)
                changes[rule.id] = change._replace(options={**earlier.options, **change.options})
    return changes


def _read_change(entry: Entry, rule: Rule) -> RuleChange | None:
    parts = entry.elements()
    if not 1 <= len(parts) <= (1 if members(entry.key) else 2):
        entry.expected(
            say("a severity", "重大度")
            if members(entry.key)
            else say("a severity, or [severity, {options}]", "重大度か、[重大度, {オプション}] の形のリスト")
        )
        return None
    severity = parts[0].value
    if type(severity) is int and 0 <= severity < len(_NUMBERED):
        word: str | None = _NUMBERED[severity]
    elif isinstance(severity, str):
        word = parts[0].choice(SEVERITY_WORDS, "severity")
    else:
        parts[0].expected('"off", "warn", "error", 0, 1 or 2')
        return None
    options = {}
    for given in parts[1].table() if parts[1:] else ():
        if (option := _option_named(given, rule)) and (value := read_option(given, option)) is not None:
            options[option.name] = value
    return SEVERITY_WORDS[word]._replace(options=options) if word else None


def _option_named(entry: Entry, rule: Rule) -> Option | None:
    """`maxWords` is `max_words`. Where ours says more, as `max_words` does for `max`, it is the first such."""
    wanted = entry.key.replace("_", "").lower()
    by_letters = {option.name.replace("_", "").lower(): option for option in rule.options}
    longer = [option for letters, option in by_letters.items() if letters.startswith(wanted)]
    if option := by_letters.get(wanted):
        return option
    if wanted.startswith("max") and (fitting := longer or (limits_of(rule) if wanted == "max" else [])):
        return fitting[0]
    names = [option.name for option in rule.options]
    suggestion = nearest(entry.key, names)
    advice = (
        ""
        if suggestion
        else say(f" Use {one_of(names)}.", f"{ja(one_of(names))}を指定してください。")
        if names
        else say(" This rule has none.", "このルールにオプションはありません。")
    )
    entry.reject_key(
        say(
            f'Unknown option "{entry.key}".{advice}',
            f"「{entry.key}」というオプションはありません。{ja(advice)}",
        ),
        suggestion,
    )
    return None
