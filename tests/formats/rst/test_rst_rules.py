"""The rules on prose and on structure hold in reStructuredText."""

import pytest

from deskcheck.catalogue.registry import builtin_rules
from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.engine.fixes import fixed_text
from deskcheck.formats.rst import RST
from support import lint, unmarked, write


def plain_examples(rule):
    # A paragraph that starts with "(a)" is an item of a list here.
    return [
        each
        for each in rule.examples
        if not (each.format or each.built or each.before is not None or each.text.startswith("(a) "))
    ]


RULES = [
    rule
    for rule in builtin_rules()
    if rule.serves(RST) and rule.checks and not (rule.is_deep or rule.is_online) and plain_examples(rule)
]


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.id)
def test_its_plain_examples_hold(tmp_path, rule):
    for number, example in enumerate(plain_examples(rule)):
        path = tmp_path / str(number) / "main.rst"
        texts = {"deskcheck.toml": example.config, "main.rst": example.text, **example.files}
        write(path.parent, {name: unmarked(text) for name, text in texts.items()})
        engine = Engine(Selection(select=frozenset({rule.id})))
        starts = [len(unmarked(example.text[:at])) for at, sign in enumerate(example.text) if sign == "⟦"]
        assert [each.start for each in engine.check(path).diagnostics if each.rule == rule.id] == starts
        assert fixed_text(engine, path) == unmarked(example.text if example.fixed is None else example.fixed)


@pytest.mark.parametrize(
    ("rule", "text", "reported"),
    [
        ("empty-section", "Ebb\n===\n\nFlood\n=====\n\nIt rises.\n", ["Ebb"]),
        (
            "empty-section",
            "Ebb\n===\n\n.. automodule:: a\n\nMap\n===\n\n|map|\n\nLog\n===\n\n.. toctree::\n",
            [],
        ),
        ("heading-level-skip", "A\n===\n\nB\n---\n\nC\n~~~\n\nD\n===\n\nEbb\n~~~\n", ["Ebb"]),
        ("empty-list-item", "- Moor.\n-\n- Log.\n-\n  Wait.\n", ["-"]),
        ("image-alt-text", ".. image:: a.png\n\n.. image:: b.png\n   :alt: The bay\n", [".. image:: a.png"]),
        ("empty-table-cell", "+-+-+\n|a|b|\n+=+=+\n" + "|1|2|\n+-+-+\n" * 4 + "|1|2|\n|3| |\n+-+-+\n", []),
        ("latin-spacing", "この API を使う。あの CLI を使う。その SDK を使う。次に **GUI** を使う。\n", []),
        ("stray-space", "潮位は **毎時** 測ります。値は ``level`` に入ります。\n", []),
    ],
)
def test_a_rule_on_markup(tmp_path, rule, text, reported):
    assert [each.text for each in lint(tmp_path, {"a.rst": text}, select=rule)] == reported
