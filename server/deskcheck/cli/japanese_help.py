"""What argparse prints, in Japanese."""

import re
import tomllib
from argparse import Action, HelpFormatter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from deskcheck.api.values import ja, width

_ERRORS = {
    r"unrecognized arguments: (.*)": r"認識できない引数があります: \1",
    r"the following arguments are required: (.*)": r"次の引数が必要です: \1",
    r"invalid choice: (.*) \(choose from (.*)\)": r"\1 は指定できません（指定できる値: \2）",
    r"expected one argument": "値を1つ指定してください",
    r"expected at least one argument": "値を1つ以上指定してください",
    r"ignored explicit argument (.*)": r"値は指定できません（\1）",
    r"not allowed with argument (.*)": r"\1 とは併用できません",
}
# A line may break before any of these pieces, so none starts with closing punctuation.
_PIECE = re.compile(r"（?(?:[!-~]+|.)[、。）ー]* ?")


def error_in_japanese(message: str) -> str:
    if about := re.fullmatch(r"argument (\S+): (.*)", message, re.DOTALL):
        return f"引数 {about[1]}: {error_in_japanese(about[2])}"
    for english, japanese in _ERRORS.items():
        if match := re.fullmatch(english, message, re.DOTALL):
            return match.expand(japanese)
    return message


@cache
def _help_texts() -> dict[str, str]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))


def _in_japanese(text: str) -> str:
    return _help_texts().get(text) or ja(text)


class JapaneseFormatter(HelpFormatter):
    def add_usage(
        self, usage: str | None, actions: Iterable[Action], groups: Iterable[Any], prefix: str | None = None
    ) -> None:
        super().add_usage(usage, actions, groups, "使い方: " if prefix is None else prefix)

    def start_section(self, heading: str | None) -> None:
        super().start_section(heading and _in_japanese(heading))

    def add_text(self, text: str | None) -> None:
        super().add_text(text and _in_japanese(text))

    def _get_help_string(self, action: Action) -> str:
        return _in_japanese(action.help or "")

    def _split_lines(self, text: str, columns: int) -> list[str]:
        """Japanese has no spaces to break at, and its characters are two cells wide."""
        lines = [""]
        for piece in _PIECE.findall(text):
            if lines[-1] and width(lines[-1] + piece.rstrip()) > columns:
                lines.append("")
            lines[-1] += piece
        return [line.rstrip() for line in lines]
