"""A module for each `--format` of findings, with `write(results, stream)`."""

from importlib import import_module
from typing import TextIO

from deskcheck.api.results import Results
from deskcheck.cli.speaking import speak


def write_as(format: str, results: Results, stream: TextIO) -> None:
    speak(results.language)
    import_module(f"{__name__}.{format}").write(results, stream)
