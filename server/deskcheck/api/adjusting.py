"""Relaxes, tightens or turns off one rule in a project's deskcheck.toml."""

from pathlib import Path
from typing import Literal, NamedTuple

from deskcheck.api.config_faults import require_readable_configs
from deskcheck.api.config_saving import save_config
from deskcheck.api.rules import rule_named
from deskcheck.catalogue.chaff_defaults import chaff_defaults
from deskcheck.config.editing import adjust, give_reason, reason_for, turn_off
from deskcheck.config.finding import CONFIG_NAME, top_of
from deskcheck.config.layers import limits_of
from deskcheck.engine import Engine
from deskcheck.model import Levels, Rule, Settings, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.model.findings import stepped
from deskcheck.project.paths import shown_path

Direction = Literal["relaxed", "strict", "off"]

# Without a setting, each of these has a genre of its own.
_SAMPLE_FILES = {"any.tex": "latex", "README.md": "markdown", "any.md": "markdown"}


class Adjusted(NamedTuple):
    path: str
    rule: str
    # "off", a level or a severity.
    setting: str
    # Whether it now runs on a LaTeX or a Markdown file of the folder.
    is_on: bool
    # An [[override]] sets it otherwise for some files.
    is_overridden: bool


def adjust_rule(folder: Path, name: str, direction: Direction, reason: str | None) -> Adjusted:
    engine = Engine()
    require_readable_configs(engine, [folder / "*"], say("no rule was changed", "ルールは変更していません"))
    rule = rule_named(name, engine.config.rules(folder / "*"))
    path = engine.config.project(folder / "*").path or (top_of(folder, engine.files) or folder) / CONFIG_NAME
    key, value = "", str(direction)
    if direction != "off":
        key, value = _step(rule, direction, _where_on(engine, folder, rule))

    def change(text: str) -> str:
        if not reason and (old := reason_for(text, rule.id)):
            raise ValueError(
                say(
                    f'the entry of {rule.id} has the reason "{old}". Give a new one with --why',
                    f"{rule.id} の項目には「{old}」という理由が付いています。"
                    "--why で新しい理由を指定してください",
                )
            )
        limits = [limit.name for limit in limits_of(rule)]
        text = adjust(text, rule.id, key, value, limits) if key else turn_off(text, rule.id)
        return give_reason(text, rule.id, reason) if reason else text

    save_config(engine.files, path, change)
    overrides = engine.config.project(folder / "*").overrides if key else ()
    is_overridden = any(rule.id in layer.rules for layer in overrides)
    return Adjusted(shown_path(path), rule.id, value, bool(_where_on(engine, folder, rule)), is_overridden)


def _step(rule: Rule, direction: Direction, where_on: list[Settings]) -> tuple[str, str]:
    """The key of the rule's entry to set, and its value."""
    setting = where_on[0].rules[rule.id] if where_on else None
    if limits_of(rule) or (rule.level_severities and not (setting and setting.has_set_severity)):
        for settings in where_on:
            _refuse_wrong_way(rule, direction, settings)
        return "level", direction
    now = setting.severity if setting else rule.severity
    if (severity := stepped(now, 1 if direction == "relaxed" else -1)) == now:
        raise DeskcheckError(
            say(
                f"{rule.id} has no limit to change, and its severity is already {now}",
                f"{rule.id} には変更できる上限値がなく、重大度はすでに {now} です",
            )
        )
    return "severity", severity


def _refuse_wrong_way(rule: Rule, direction: Direction, settings: Settings) -> None:
    """A limit of the project's own may lie beyond the level's."""
    chaff = chaff_defaults().get(rule.id) if settings.follows_chaff else None
    for limit in chaff.options_of(rule) if chaff else rule.options:
        levels = limit.default_in(settings.genre)
        if isinstance(levels, Levels):
            now, new = settings.rules[rule.id].options[limit.name], getattr(levels, direction)
            other_end = levels.strict if direction == "relaxed" else levels.relaxed
            if (now - new) * (new - other_end) > 0:
                raise DeskcheckError(
                    say(
                        f"{rule.id} was not changed: its {limit.name} is {now:g}, which is beyond the {new:g} of "
                        f"the level {direction}. Change that number instead",
                        f"{rule.id} は変更していません。{limit.name} の値 {now:g} は、"
                        f"レベル {direction} の {new:g} をすでに超えています。数値を直接変更してください",
                    )
                )


def _where_on(engine: Engine, folder: Path, rule: Rule) -> list[Settings]:
    settings = (engine.config.settings(folder / name, format, "en") for name, format in _SAMPLE_FILES.items())
    return [each for each in settings if rule.id in each.rules]
