"""Parses another tool's settings, and takes each value in the shape that is expected of it."""

import tomllib
from collections.abc import Callable
from typing import Any

import yaml

from deskcheck.config.parsing.json_source import json_value
from deskcheck.model import Message, say

_MAX_OPENERS = 2000


class NotTakenError(Exception):
    def __init__(self, reason: Message) -> None:
        self.reason = reason


def parsed(content: str, suffix: str) -> dict[str, Any]:
    """JSON, TOML or YAML. In YAML every scalar stays text, since `no` and `1.10` may be words."""
    if suffix in (".js", ".cjs", ".mjs", ".ts", ".mts", ".cts"):
        raise NotTakenError(say("It is a program, and deskcheck runs none.", "プログラムは実行しません。"))
    is_json = suffix in (".json", ".jsonc", ".code-workspace") or (
        not suffix and content.lstrip().startswith(("{", "/"))
    )
    kind = "JSON" if is_json else "TOML" if suffix == ".toml" else "YAML"
    try:
        value = _PARSERS[kind](content) if content else {}
    except (ValueError, yaml.YAMLError, RecursionError, OverflowError) as error:
        mark = getattr(error, "problem_mark", None)
        line = mark.line + 1 if mark else getattr(error, "lineno", None)
        raise NotTakenError(
            say(
                f"It is not valid {kind}" + (f" (line {line})." if line else "."),
                f"{kind} として正しくありません" + (f"（{line} 行目）。" if line else "。"),
            )
        ) from None
    return table(value)


def _yaml_value(text: str) -> Any:
    try:
        return yaml.load(text, yaml.BaseLoader)
    except yaml.MarkedYAMLError:
        # Like the other tools, libyaml takes a tab after a value and a `?` within brackets. Deep nesting crashes it.
        if not yaml.__with_libyaml__ or sum(map(text.count, ("[", "{", "- -", "? ?"))) > _MAX_OPENERS:
            raise
        return yaml.load(text, yaml.CBaseLoader)


_PARSERS: dict[str, Callable[[str], Any]] = {"JSON": json_value, "TOML": tomllib.loads, "YAML": _yaml_value}


def table(value: object) -> dict[str, Any]:
    if not isinstance(value, dict) and value:
        raise NotTakenError(say("It is not a table of keys and values.", "キーと値の表になっていません。"))
    return value if isinstance(value, dict) else {}


def listed(value: object) -> list[Any]:
    """A single value stands for a list of one."""
    return value if isinstance(value, list) else [value] if value else []


def texts(value: object) -> list[str]:
    if not all(isinstance(each, str | int | float) for each in listed(value)):
        raise NotTakenError(say("It is not a list of texts.", "文字列のリストになっていません。"))
    return [str(each) for each in listed(value)]


def text(value: object) -> str:
    return value if isinstance(value, str) else ""


def is_true(value: object) -> bool:
    return value is True or text(value).lower() in ("true", "yes", "on", "1")
