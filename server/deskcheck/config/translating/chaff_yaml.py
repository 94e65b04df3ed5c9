"""What the keys of chaff.yaml mean. What chaff has and deskcheck lacks is listed as skipped."""

from collections.abc import Collection, Mapping
from pathlib import Path

from deskcheck.catalogue.registry import Registry
from deskcheck.config.layers import Layer, RuleChange, limits_of
from deskcheck.config.loading import Loader
from deskcheck.config.parsing.entries import Entry
from deskcheck.config.parsing.yaml_source import parse_yaml
from deskcheck.config.problems import noun, unknown
from deskcheck.config.project import ConfigFile
from deskcheck.config.translating.chaff_custom_rules import read_custom_rule
from deskcheck.config.translating.house_rules import read_house_rules
from deskcheck.config.translating.keys import CHAFF, OVERRIDE, keys_in, read_layer
from deskcheck.config.translating.rule_entries import read_change, read_option
from deskcheck.config.translating.team import allow_layers
from deskcheck.config.translating.values import read_globs
from deskcheck.language.mistyping import nearest_name
from deskcheck.model import Rule, ja, say

_KEYS = (*keys_in(CHAFF), "rules", "options", "experimental", "allow", "by_path", "custom_rules")
_BY_PATH_KEYS = (*keys_in(CHAFF | OVERRIDE), "rules", "options", "files")
# How like one of our names another must be to count as a misspelling. Long ids have more in common.
_NEAR_KEY, _NEAR_ID = 0.8, 0.9


def read_config(path: Path, text: str, loader: Loader) -> ConfigFile:
    top = parse_yaml(text)
    fields = _fields(top, _KEYS)
    custom = fields.get("custom_rules")
    house_rules = read_house_rules(custom, path, loader, read_custom_rule) if custom else ()
    loader = loader.knowing([Layer(house_rules=house_rules)])
    own = _layer(fields, path, loader)._replace(house_rules=house_rules, inherited_from="chaff")
    by_path = fields["by_path"].elements() if "by_path" in fields else []
    # `by_path` is no override, which would rank above deskcheck.toml.
    layers = [own, *(each for entry in by_path if (each := _for_files(entry, path, loader)))]
    if "allow" in fields:
        layers += allow_layers(fields["allow"], path, lambda entry: _rule(entry, loader.rules, by_key=False))
    if "experimental" in fields and fields["experimental"].boolean():
        top.file.skipped["experimental"] = say(
            "deskcheck has no experimental rules; turn a rule on by its id",
            "deskcheck に実験的なルールはありません。ルールは ID を指定して有効にしてください",
        )
    if own.include and any("yaml" in pattern or "yml" in pattern for pattern in own.include.patterns):
        top.file.skipped["include"] = say(
            "deskcheck does not check the prose in YAML files",
            "deskcheck は YAML ファイル内の文章を検査しません",
        )
    return ConfigFile(path, top.file.remarks(), tuple(layers))


def _given(table: Entry | None) -> list[Entry]:
    """A key with nothing after it says nothing, as when its lines are commented out."""
    return [entry for entry in table.table() if entry.value is not None] if table else []


def _fields(table: Entry, known: Collection[str], owner: str = "") -> dict[str, Entry]:
    found, what = {}, "option" if owner else "key"
    for entry in _given(table):
        if entry.key in known:
            found[entry.key] = entry
        elif meant := nearest_name(entry.key.lower(), known, likeness=_NEAR_KEY):
            entry.reject_key(unknown(what, entry.key), meant)
        else:
            name = f"{owner}.{entry.key}" if owner else entry.key
            entry.file.skipped[name] = say(
                f'deskcheck has no {what} "{entry.key}", so it is not applied',
                f"deskcheck には「{entry.key}」という{ja(noun(what))}がないため、適用していません",
            )
    return found


def _rule(entry: Entry, rules: Registry, *, by_key: bool = True) -> Rule | None:
    name = entry.key if by_key else entry.value
    if rule := rules.get(name):
        return rule
    if name in entry.file.skipped:
        return None
    if meant := nearest_name(name.lower().replace("_", "-"), (each.id for each in rules), likeness=_NEAR_ID):
        (entry.reject_key if by_key else entry.reject)(
            say(f'Unknown rule "{name}".', f"「{name}」というルールはありません。"), meant
        )
    else:
        entry.file.skipped[name] = say(
            f'deskcheck has no rule "{name}", so it is not checked',
            f"deskcheck には「{name}」というルールがないため、検査していません",
        )
    return None


def _layer(fields: Mapping[str, Entry], path: Path, loader: Loader) -> Layer:
    rules, changes = loader.rules, {}
    for entry in _given(fields.get("rules")):
        if (rule := _rule(entry, rules)) and (change := _change(entry, rule)):
            changes[rule.id] = change
    for entry in _given(fields.get("options")):
        if rule := _rule(entry, rules):
            options = {option.name: option for option in rule.options}
            given = _fields(entry, options, rule.id).items()
            values = {key: v for key, each in given if (v := read_option(each, options[key])) is not None}
            change = changes.get(rule.id, RuleChange(on=None))
            changes[rule.id] = change._replace(options={**change.options, **values})
    return read_layer(fields, CHAFF, path, loader)._replace(rules=changes)


def _change(entry: Entry, rule: Rule) -> RuleChange | None:
    if type(entry.value) in (int, float) and entry.value > 0 and not limits_of(rule):
        entry.file.skipped[rule.id] = say(
            f"it has no limit in deskcheck, so it runs without the {entry.value}",
            f"deskcheck ではこのルールに上限値がないため、{entry.value} を使わずに実行します",
        )
        return RuleChange()
    return read_change(entry, rule)


def _for_files(entry: Entry, path: Path, loader: Loader) -> Layer | None:
    fields = _fields(entry, _BY_PATH_KEYS)
    layer = _layer(fields, path, loader)
    if "files" in fields:
        return layer._replace(files=read_globs(fields["files"], path.parent))
    if isinstance(entry.value, dict):
        entry.reject(
            say(
                'An entry of "by_path" needs "files", such as files: ["posts/**"].',
                '「by_path」の項目には「files」が必要です（例：files: ["posts/**"]）。',
            )
        )
    return None
