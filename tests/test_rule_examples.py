"""Every example on every rule's page is true."""

import re
from pathlib import Path

import pytest

from building import needs_tex
from deskcheck.api.deep import models_for
from deskcheck.api.host import QUIET
from deskcheck.catalogue.japanese import text_of
from deskcheck.catalogue.registry import builtin_rules
from deskcheck.config.layers import Layer
from deskcheck.config.project import ConfigFile
from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.engine.fixes import apply_edits, fixed_text
from deskcheck.engine.guard.comparing import Guard
from rule_examples import (
    FILE_NAMES,
    KnownWorks,
    as_source,
    formats_of,
    holds_in_typst,
    write_example,
)
from support import unmarked
from tools import needs_models

# No text can be an example of a file that cannot be read.
WITHOUT_EXAMPLES = {"unreadable-file"}


def cases():
    for rule in builtin_rules():
        for number, example in enumerate(rule.examples):
            for format in formats_of(rule, example) + ["typst"] * holds_in_typst(rule, example):
                marks = [needs_tex] * example.built + [needs_models] * rule.is_deep
                yield pytest.param(rule, example, format, id=f"{rule.id}-{number}-{format}", marks=marks)


def marked(text, diagnostics):
    marks = [(each.start, 1, "⟦") for each in diagnostics]
    marks += [(each.end, 2 if each.start == each.end else 0, "⟧") for each in diagnostics]
    for offset, _, mark in sorted(marks, reverse=True):
        text = text[:offset] + mark + text[offset:]
    return text


def assert_speaks_japanese(engine, rule, paths, check):
    engine.config.set_editor_settings(ConfigFile(Path(), layers=(Layer(message_language="ja"),)), {})
    said = [text_of(rule, key, "ja") for key in ("summary", "why", "how_to_fix")]
    for found in (each for path in paths for each in check(path).diagnostics if each.rule == rule.id):
        said += [
            found.message,
            *(fix.title for fix in found.fixes),
            *(each.message for each in found.related),
        ]
    for text in said:
        own_words = re.sub("「.*?」|“.*?”|`.*?`|\\*.*?\\*", "", text)
        assert re.search("[ぁ-ん]", own_words), text
        assert not re.search(r"\b(?:the|is|are|has|of|with) ", own_words), text


@pytest.mark.parametrize(("rule", "example", "format"), list(cases()))
def test_the_example_holds(tmp_path, rule, example, format):
    main = tmp_path / FILE_NAMES[format]
    expected = write_example(tmp_path, example, format)
    # The engine's own findings are about what the other rules did.
    engine = Engine(Selection(select=frozenset({rule.id}) if rule.checks else None))
    if rule.is_online:
        engine.use_citations(KnownWorks(example.works))
    if rule.is_deep:
        engine.use_models(models_for(QUIET))
    if format != "config":
        assert engine.check(tmp_path / "deskcheck.toml").diagnostics == ()

    def check(path):
        if example.before is None or path != main:
            return engine.check(path)
        return Guard(engine, {main: as_source(example.before, example, format)}).check()[0]

    checked = engine.included(main)
    for name, text in expected.items():
        if tmp_path / name in checked or "⟦" in text:
            report = check(tmp_path / name)
            assert marked(report.text, [each for each in report.diagnostics if each.rule == rule.id]) == text
            assert not [each for each in report.skipped if "crashed" in each.reason]

    if "ja" in rule.languages or text_of(rule, "summary", "ja") != rule.summary:
        assert_speaks_japanese(engine, rule, checked, check)

    if example.suggested is not None:
        report = engine.check(main)
        offered = [next((fix.edits for fix in each.fixes if not fix.safe), ()) for each in report.diagnostics]
        suggested = apply_edits(report.text, [edit for edits in offered for edit in edits])
        assert suggested == unmarked(as_source(example.suggested, example, format))

    if rule.checks:
        fixed = example.text if example.fixed is None else example.fixed
        assert fixed_text(engine, main) == unmarked(as_source(fixed, example, format))


@pytest.mark.parametrize(
    "rule", [rule for rule in builtin_rules() if rule.id not in WITHOUT_EXAMPLES], ids=lambda rule: rule.id
)
def test_a_rule_has_examples_that_fire_and_examples_that_do_not(rule):
    fires = {any("⟦" in text for text in (each.text, *each.files.values())) for each in rule.examples}
    assert fires == {True, False}
