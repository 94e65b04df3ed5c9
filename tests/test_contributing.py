"""The rule and the venue on the contributors' page work as they stand."""

import re

from deskcheck.catalogue.registry import Registry
from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.engine.fixes import fixed_text
from support import REPOSITORY, document, lint, unmarked, write

PAGE = (REPOSITORY / "docs" / "contributing.md").read_text(encoding="utf-8")


def listing(language):
    return re.search(f"```{language}\n(.*?)```", PAGE, re.DOTALL)[1]


def test_the_rule(tmp_path):
    module = {}
    exec(listing("python"), module)
    rule = module["RULE"]
    for example in rule.examples:
        write(tmp_path, {"a.md": unmarked(example.text)})
        engine = Engine(Selection(select=frozenset({rule.id})), Registry([("wording", rule)]))
        assert len(engine.check(tmp_path / "a.md").diagnostics) == example.text.count("⟦")
        assert fixed_text(engine, tmp_path / "a.md") == (example.fixed or example.text)


def test_the_venue(tmp_path):
    files = {
        "main.tex": document("Text."),
        "tides-2027.jsonc": listing("jsonc"),
        "deskcheck.toml": 'venue = "./tides-2027.jsonc"',
    }
    assert [found.rule for found in lint(tmp_path, files, select="tex/template")] == ["tex/template"]
