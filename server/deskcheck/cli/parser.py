"""argparse's parser, with its help and its errors in the user's language."""

from argparse import ArgumentParser, HelpFormatter
from functools import partial
from typing import Any, NoReturn

from deskcheck.cli.speaking import language
from deskcheck.cli.terminal import harmless


class Parser(ArgumentParser):
    def __init__(self, **settings: Any) -> None:
        # Adding an argument makes a formatter, which would load three compressors with `shutil` to learn the width.
        super().__init__(**settings, formatter_class=partial(HelpFormatter, width=80))

    def format_help(self) -> str:
        if language() == "en":
            self.formatter_class = HelpFormatter
            return super().format_help()
        from deskcheck.cli.japanese_help import JapaneseFormatter

        self.formatter_class = JapaneseFormatter
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        message = harmless(message)
        if language() == "en":
            self.formatter_class = HelpFormatter
            super().error(message)
        from deskcheck.cli.japanese_help import JapaneseFormatter, error_in_japanese

        self.formatter_class = JapaneseFormatter
        self.exit(2, f"{self.format_usage()}{self.prog}: エラー: {error_in_japanese(message)}\n")
