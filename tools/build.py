"""Makes the files that installing makes: `python -m tools.build`. They end in .table, and git ignores them."""

from pathlib import Path

from deskcheck.language.grammar.folders import Folder
from tools import dictionary, expressions


def build() -> None:
    dictionary.build()
    files = (Path(__file__).parents[1] / "rules").rglob("*.patterns")
    for folder, language in {(str(file.parent), file.suffixes[-2][1:]) for file in files}:
        Folder(folder, language).store()
    expressions.build()


if __name__ == "__main__":
    build()
