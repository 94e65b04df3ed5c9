"""argparse's parser, with its help and its errors in the user's language."""

from argparse import ArgumentParser
from typing import NoReturn

from deskcheck.cli.speaking import language
from deskcheck.cli.terminal import harmless


class Parser(ArgumentParser):
    def format_help(self) -> str:
        if language() == "en":
            return super().format_help()
        from deskcheck.cli.japanese_help import JapaneseFormatter

        self.formatter_class = JapaneseFormatter
        return super().format_help()

    def error(self, message: str) -> NoReturn:
        message = harmless(message)
        if language() == "en":
            super().error(message)
        from deskcheck.cli.japanese_help import JapaneseFormatter, error_in_japanese

        self.formatter_class = JapaneseFormatter
        self.exit(2, f"{self.format_usage()}{self.prog}: エラー: {error_in_japanese(message)}\n")
