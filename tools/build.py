"""Makes the files that installing makes: `python -m tools.build`. They end in .table, and git ignores them."""

from pathlib import Path

from deskcheck.language import parsed_toml
from deskcheck.language.grammar.folders import Folder
from tools import dictionary, expressions


def build() -> None:
    dictionary.build()
    rules = Path(__file__).parents[1] / "rules"
    parsed_toml.store(each for each in rules.rglob("*.toml") if each.name != "japanese.toml")
    files = rules.rglob("*.patterns")
    for folder, language in {(str(file.parent), file.suffixes[-2][1:]) for file in files}:
        Folder(folder, language).store()
    expressions.build()


if __name__ == "__main__":
    build()
