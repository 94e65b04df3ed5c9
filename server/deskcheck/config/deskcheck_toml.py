"""What the keys of deskcheck.toml mean."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path

from deskcheck.catalogue.registry import Registry
from deskcheck.config.entries import Entry
from deskcheck.config.extends import read_extended
from deskcheck.config.globs import Globs, read_globs
from deskcheck.config.layers import Layer
from deskcheck.config.loading import Loader
from deskcheck.config.project import Choice, ConfigFile, Remarks
from deskcheck.config.rule_entries import read_rules
from deskcheck.config.styles import chosen_style
from deskcheck.config.team import SHARED_KEYS, allow_layers, shared_layer
from deskcheck.config.toml_source import parse_toml
from deskcheck.formats.detect import CONFIG_NAMES
from deskcheck.formats.latex.declarations import COMMAND_MEANINGS, ENVIRONMENT_MEANINGS, Declarations
from deskcheck.model import HouseRule, Rule
from deskcheck.project.files import Files

_PLAIN_KEYS = (*SHARED_KEYS, "root", "include", "exclude", "venue", "kind", "identity", "pdf", "style")
KEYS: tuple[str, ...] = (*_PLAIN_KEYS, "rules", "allow", "override", "latex")
_VOCABULARY_KEYS = ("term", "modes", "mode")
KEYS += ("extends", "house_rule", *_VOCABULARY_KEYS)
# What only a project can say of itself, and so not a file that it extends.
_PROJECT_KEYS = ("root", "include", "exclude", "venue", "kind", "identity", "pdf", "override", "allow")
# Those that are written without a header of their own.
_TOP_KEYS = (*_PLAIN_KEYS, "extends", "mode")
OVERRIDE_KEYS = ("files", "mode", *SHARED_KEYS, "rules")


def read_config(path: Path, text: str, loader: Loader) -> ConfigFile:
    top = parse_toml(text, _TOP_KEYS)
    fields = top.fields(KEYS)
    for key in () if path.name in CONFIG_NAMES else fields.keys() & _PROJECT_KEYS:
        fields.pop(key).reject_key(f'"{key}" belongs in deskcheck.toml, not in a file that it extends.')
    extended = read_extended(fields["extends"], path, loader, read_config) if "extends" in fields else ()
    loader = loader.knowing(extended)
    house_rules = _house_rules(fields["house_rule"], path, loader) if "house_rule" in fields else ()
    folder, rules = path.parent, loader.rules.with_house(house_rules)
    pdf = fields["pdf"].string() if "pdf" in fields else None
    overrides = fields["override"].elements() if "override" in fields else []
    allow = allow_layers(fields["allow"], path, lambda name: _rule(name, rules)) if "allow" in fields else ()
    return ConfigFile(
        path,
        layers=(_with_vocabulary(_layer(fields, rules), fields, path, loader.home_of(path)), *allow),
        overrides=tuple(override for entry in overrides if (override := _override(entry, folder, rules))),
        root=_root(fields["root"], folder, loader.files) if "root" in fields else None,
        include=read_globs(fields["include"], folder) if "include" in fields else Globs(),
        exclude=read_globs(fields["exclude"], folder) if "exclude" in fields else Globs(),
        declarations=_declarations(fields["latex"]) if "latex" in fields else Declarations(),
        venue=Choice.of(fields.get("venue"), path),
        kind=Choice.of(fields.get("kind"), path),
        identity=fields["identity"].names() if "identity" in fields else (),
        pdf=loader.files.locate(folder / pdf.replace("\\", "/")) if pdf else None,
        style=chosen_style(fields.get("style")),
        house_rules=house_rules,
        extended=extended,
        remarks=Remarks.on(top),
    )


def _house_rules(entry: Entry, path: Path, loader: Loader) -> tuple[HouseRule, ...]:
    from deskcheck.config.house_rules import read_house_rules

    return read_house_rules(entry, path, loader)


def _layer(fields: Mapping[str, Entry], rules: Registry) -> Layer:
    changes = read_rules(fields["rules"], rules, (*_TOP_KEYS, "files")) if "rules" in fields else {}
    return replace(shared_layer(fields), rules=changes)


def _with_vocabulary(layer: Layer, fields: Mapping[str, Entry], path: Path, home: Path) -> Layer:
    if fields.keys().isdisjoint(_VOCABULARY_KEYS):
        return layer
    from deskcheck.config.modes import read_vocabulary

    return replace(layer, vocabulary=read_vocabulary(fields, path, home))


def _rule(entry: Entry, rules: Registry) -> Rule | None:
    rule = rules.get(entry.value)
    if rule is None:
        entry.reject(f'Unknown rule "{entry.value}".', rules.nearest(entry.value))
    return rule


def _override(entry: Entry, folder: Path, rules: Registry) -> Layer | None:
    fields = entry.fields(OVERRIDE_KEYS)
    layer = _with_vocabulary(_layer(fields, rules), fields, folder / "deskcheck.toml", folder)
    if "files" in fields:
        return replace(layer, files=read_globs(fields["files"], folder))
    if isinstance(entry.value, dict):
        entry.reject('An override needs "files", such as files = ["posts/**"].')
    return None


def _root(entry: Entry, folder: Path, files: Files) -> Path | None:
    if not (name := entry.string()):
        return None
    name = name.replace("\\", "/")
    for root in (files.locate(folder / name), files.locate(folder / f"{name}.tex")):
        if files.is_file(root):
            return root
    entry.reject(f'There is no file "{name}". The path starts from the folder of this file.')
    return None


def _declarations(latex: Entry) -> Declarations:
    fields = latex.fields(("commands", "environments"))
    return Declarations(
        _meanings(fields.get("commands"), COMMAND_MEANINGS),
        _meanings(fields.get("environments"), ENVIRONMENT_MEANINGS),
    )


def _meanings(table: Entry | None, known: Collection[str]) -> tuple[tuple[str, str], ...]:
    return tuple(
        (entry.key.removeprefix("\\"), meaning)
        for entry in (table.table() if table else ())
        if (meaning := entry.choice(known, "meaning"))
    )
