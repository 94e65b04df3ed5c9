"""Writes the rules' pages and manifest, the config's schema and LaTeX's table, or checks that they are fresh."""

import argparse
import sys
from pathlib import Path

from deskcheck.catalogue import japanese_upkeep, manifest
from deskcheck.catalogue.bibliography import bibliography_page
from deskcheck.catalogue.index import index_page
from deskcheck.catalogue.manifest_writer import manifest_text, rules_in_modules
from deskcheck.catalogue.pages import BIBLIOGRAPHY_PAGE, page, page_name, pages_folder
from deskcheck.config.schema import schema_text
from deskcheck.formats.latex.signatures import TABLE_AS_JSON, table_as_json
from deskcheck.formats.latex.symbols import SYMBOLS_AS_JSON, symbols_as_json


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m deskcheck.generate", description=__doc__)
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if a file is stale")
    parser.add_argument(
        "--folder", type=Path, default=pages_folder(), help="where the pages are; the schema is beside it"
    )
    parser.add_argument(
        "--accept-japanese",
        nargs="+",
        metavar="ID",
        help="only note that these rules' Japanese translates their present English",
    )
    arguments = parser.parse_args()
    folder: Path = arguments.folder

    rules = rules_in_modules()
    if arguments.accept_japanese:
        if unknown := japanese_upkeep.accept(arguments.accept_japanese, rules):
            parser.error(f"no japanese.toml has an entry for a rule {', '.join(unknown)}")
        return 0
    wanted = {folder / page_name(rule): page(rule) for rule in rules}
    wanted[folder / "README.md"] = index_page(rules)
    wanted[folder / BIBLIOGRAPHY_PAGE] = bibliography_page(rules)
    present = {path: path.read_text("utf-8", "replace") for path in folder.rglob("*.md")}
    # A rule's page opens with its own name. Any other file is not ours to delete.
    ours = {
        path
        for path, text in present.items()
        if text.startswith(f"# {path.relative_to(folder).with_suffix('').as_posix()}\n")
        and "## Sources" in text
    }
    others = {
        Path(manifest.PATH): manifest_text(),
        TABLE_AS_JSON: table_as_json(),
        Path(SYMBOLS_AS_JSON): symbols_as_json(),
        folder.absolute().parent / "deskcheck.schema.json": schema_text(rules),
    }
    wanted |= others
    present |= {path: path.read_text("utf-8", "replace") for path in others if path.is_file()}
    stale = sorted(path for path in wanted.keys() | ours if wanted.get(path) != present.get(path))
    for path in stale:
        if arguments.check:
            print(f"{path} is stale: run `{parser.prog}`", file=sys.stderr)
        elif path in wanted:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(wanted[path], "utf-8", newline="\n")
        else:
            path.unlink()
    # A missing translation fails nothing, as its rule then speaks English. An outdated one would mislead.
    outdated = list(japanese_upkeep.outdated(rules, f"{parser.prog} --accept-japanese"))
    for note in (*outdated, *japanese_upkeep.missing(rules)):
        print(note, file=sys.stderr)
    return 1 if arguments.check and (stale or outdated) else 0


if __name__ == "__main__":
    sys.exit(main())
