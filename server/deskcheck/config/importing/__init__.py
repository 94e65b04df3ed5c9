"""Finds the settings of Vale, prh, cspell, LTeX and aspell, and turns them into one file of ours."""

import os
from collections.abc import Iterator
from pathlib import Path

from deskcheck.config.finding import CONFIG_NAME
from deskcheck.config.importing import prh, vale, word_lists
from deskcheck.config.importing.haul import Haul

_MAX_DEPTH = 5
_NOT_THE_TEAMS = frozenset({
    "node_modules", "bower_components", "vendor", "third_party", "venv", "site-packages", "__pycache__", "renv",
    "build", "_build", "dist", "out", "target", "_site", "fixtures", "__fixtures__", "testdata",
})  # fmt: skip
_HIDDEN_SETTINGS = (".config", ".ci", ".vscode", ".vale", ".cspell", ".prh", ".textlint", ".aspell")


def gather(folder: Path) -> Haul:
    haul, paths = Haul(folder), list(_files(folder))
    for tool in (vale, prh, word_lists):
        tool.take(paths, haul)
    return haul


def _files(top: Path) -> Iterator[Path]:
    for name, folders, files in os.walk(top):
        here = Path(name)
        is_deep = len(here.relative_to(top).parts) >= _MAX_DEPTH
        folders[:] = sorted(each for each in folders if not is_deep and _is_searched(here / each))
        yield from (here / each for each in sorted(files))


def _is_searched(folder: Path) -> bool:
    name = folder.name
    if name.startswith("."):
        return name.startswith(_HIDDEN_SETTINGS) or name in (".github", ".gitlab")
    # With either of these, it is another project.
    return name not in _NOT_THE_TEAMS and not any(os.path.lexists(folder / n) for n in (CONFIG_NAME, ".git"))
