"""A dormant rule must have had nothing to say: the manifest's registry reports what the modules' does."""

import json
import random
import re
import subprocess
import sys
import tomllib
from functools import cache
from typing import get_args

import pytest

from deskcheck.catalogue.manifest import PLAIN_FIELDS, listed_rules
from deskcheck.catalogue.manifest_writer import rules_in_modules
from deskcheck.catalogue.registry import Registry, builtin_rules
from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.model import Levels, Trigger, ja
from deskcheck.model.blocks import BlockKind, Surrounding
from deskcheck.model.triggers import runs_in
from deskcheck.model.typed_facts import TypedFact, kind_names
from deskcheck_rules.tex.convergence.gate import READERS_HOLD
from deskcheck_rules.tex.convergence.vocabulary import commands
from rule_examples import FILE_NAMES, as_source, formats_of
from support import CORPUS, document, needs_corpus, unmarked, write

EAGER = rules_in_modules()
# What each numeric option is set to. A larger share or count makes a consistency rule report more.
PROFILES = {"default": None, "strict": "strict", "smallest": 0, "one": 1, "large": 100}
PLAIN_LINES = (
    "This is one line of plain text.",
    "The committee met in the morning and approved a new budget for the library.",
    "Our results show that small changes can improve how readers follow an argument.",
)


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_toml(key)} = {as_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False, default=str)


@cache
def config_with(config, profile, selected="all"):
    """A config file's text, with the profile's value for each numeric option."""
    if (value := PROFILES[profile]) is None:
        return config
    table = tomllib.loads(config)
    rules = table.setdefault("rules", {})
    for rule in EAGER if selected == "all" else [EAGER.get(selected)]:
        kinds = (Levels,) if value == "strict" else (Levels, int, float)
        if options := {option.name: value for option in rule.options if type(option.default) in kinds}:
            own = rules.get(rule.id)
            rules[rule.id] = (own if isinstance(own, dict) else {}) | options
    return "".join(f"{as_toml(key)} = {as_toml(each)}\n" for key, each in table.items())


def outcome(engine, path):
    reports = map(engine.check, engine.included(path))
    return [
        (report.path, [shown(each) for each in report.diagnostics], set(report.skipped)) for report in reports
    ]


def shown(diagnostic):
    return diagnostic._replace(related=[each._replace(lines=None) for each in diagnostic.related])


def fresh(rules, selected):
    return Engine(Selection(select=frozenset({selected}) if selected else None), rules)


def assert_same(folder, files, selected="all", rules=None):
    """The first file is the one to check."""
    write(folder, files)
    path = folder / next(iter(files))
    eager = outcome(fresh(EAGER, selected), path)
    # Where nothing is reported, nothing can be lost.
    if any(diagnostics or skipped for _, diagnostics, skipped in eager):
        assert outcome(fresh(rules or builtin_rules(), selected), path) == eager, files


def pieces(text):
    """Its paragraphs, lines and sentences."""
    cuts = (r"\n\s*\n", r"\n", r"\n\s*\n|(?<=[.!?])\s+|(?<=[。．])")
    return sorted({piece for cut in cuts for piece in re.split(cut, text) if piece.strip()})


def cases_of(rule):
    """Each example in each of its formats, with the name of its file."""
    for example in rule.examples:
        for format in formats_of(rule, example):
            if format != "config" and example.before is None:
                yield example, format, FILE_NAMES[format]


def files_of(example, format, text, config):
    others = {name: unmarked(each) for name, each in example.files.items()}
    return {
        FILE_NAMES[format]: as_source(unmarked(text), example, format),
        "deskcheck.toml": config,
        **others,
    }


TRIGGERED = [rule for rule in EAGER if builtin_rules().get(rule.id).dormant_until]


@pytest.mark.parametrize("rule", TRIGGERED, ids=lambda rule: rule.id)
def test_a_rule_loses_nothing_in_its_examples_or_their_pieces(rule, tmp_path):
    chance = random.Random(rule.id)
    has_limits = any(type(option.default) in (Levels, int, float) for option in rule.options)
    for number, (example, format, _) in enumerate(cases_of(rule)):
        for text in dict.fromkeys([example.text, *pieces(example.text)]):
            profiles = (
                ("default", "strict") if text == example.text else (chance.choice(("default", "strict")),)
            )
            for profile in (*profiles, "smallest") if has_limits else ("default",):
                files = files_of(example, format, text, config_with(example.config, profile, rule.id))
                assert_same(tmp_path / str(number), files, rule.id)


@pytest.mark.parametrize("profile", PROFILES)
def test_no_rule_loses_anything_in_the_examples_of_others(profile, tmp_path):
    chance = random.Random(profile)
    cases = [case for rule in EAGER for case in cases_of(rule) if not case[0].built]
    for number, (example, format, _) in enumerate(chance.sample(cases, 20)):
        for text in (example.text, chance.choice(pieces(example.text) or [""])):
            files = files_of(example, format, text, config_with(example.config, profile))
            assert_same(tmp_path / str(number), files, "all" if PROFILES[profile] is not None else None)


@needs_corpus
@pytest.mark.parametrize("profile", PROFILES)
def test_no_rule_loses_anything_in_pieces_of_the_corpus(profile, tmp_path):
    chance = random.Random(profile)
    paths = sorted(path for path in CORPUS.rglob("*") if path.suffix in (".tex", ".md", ".bib"))
    for number, path in enumerate(chance.choices(paths, k=25)):
        text = chance.choice(pieces(path.read_text(encoding="utf-8", errors="replace")) or [""])
        files = {f"main{path.suffix}": text, "deskcheck.toml": config_with("", profile)}
        assert_same(tmp_path / str(number), files)


@pytest.mark.parametrize("profile", PROFILES)
def test_the_profiles_are_valid_settings(profile, tmp_path):
    write(tmp_path, {"deskcheck.toml": config_with("", profile)})
    assert not Engine().check(tmp_path / "deskcheck.toml").diagnostics


def test_the_comparison_catches_a_wrong_trigger(tmp_path):
    listed = list(listed_rules())
    for _, rule in listed:
        if rule.id == "less-for-fewer":
            vars(rule)["dormant_until"] = Trigger(words=("fewer",))
    files = {"main.md": "We saw less errors this year.\n"}
    assert_same(tmp_path, files)
    with pytest.raises(AssertionError):
        assert_same(tmp_path, files, rules=Registry(listed))


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("We met on 30 February 2024.", "impossible-date"),
        ("We ran it in order to see.", "wordy-phrase"),
        ("It holds (for now.", "unbalanced-bracket"),
        ("It rained on monday again.", "calendar-name-case"),
        ("We ran " + "and swam and walked " * 12 + "home.", "max-sentence-length"),
    ],
)
@pytest.mark.parametrize("name", ["main.md", "main.tex"])
def test_an_edit_wakes_a_rule(name, text, rule, tmp_path):
    path, warm = tmp_path / name, fresh(builtin_rules(), rule)
    for body in (PLAIN_LINES[0], f"{PLAIN_LINES[0]}\n\n{text}", PLAIN_LINES[0], text):
        source = document(body) if name == "main.tex" else body
        write(tmp_path, {name: source})
        warm.files.set_buffer(path, source, "")
        assert outcome(warm, path) == outcome(fresh(builtin_rules(), rule), path)
        assert {each.rule for each in warm.check(path).diagnostics} == ({rule} if text in body else set())


# Spelling and grammar can be wrong in any English sentence, so nothing lets these sleep.
ALWAYS_AWAKE = {
    *("unknown-word", "agreement-slip", "article-slip", "extra-word", "homophone-slip"),
    *("missing-word", "verb-form", "word-usage", "wrong-word"),
}
# Whatever loads a class or a package can break the build with it.
AWAKE_IN_A_DOCUMENT = {"tex/defined-twice", "tex/misplaced-command", "tex/undefined-command"}
LINT_AND_LIST_MODULES = """
import runpy, sys
try:
    runpy.run_module("deskcheck", run_name="__main__")
finally:
    print(*sys.modules, file=sys.stderr)
"""


@pytest.mark.parametrize("line", PLAIN_LINES)
@pytest.mark.parametrize(("name", "around"), [("a.md", str), ("a.tex", str), ("a.tex", document)])
def test_one_line_loads_few_rules(name, around, line, tmp_path):
    write(tmp_path, {name: around(line)})
    command = [sys.executable, "-c", LINT_AND_LIST_MODULES, "lint", "--no-cache", name]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=True)
    loaded = {rule.id for rule in builtin_rules() if rule._module in run.stderr.split()}
    assert "known-misspelling" in loaded
    assert len(loaded - ALWAYS_AWAKE - (AWAKE_IN_A_DOCUMENT if around is document else set())) <= 8, loaded


def test_the_manifest_says_what_the_modules_say():
    assert [rule.id for rule in builtin_rules()] == [rule.id for rule in EAGER]
    for listed, rule in zip(builtin_rules(), EAGER, strict=True):
        for field in (*PLAIN_FIELDS, "summary", "options", "has_checks", "offer_names", "checks"):
            assert getattr(listed, field) == getattr(rule, field), (rule.id, field)
        assert ja(listed.summary) == ja(rule.summary)
        assert builtin_rules().group_of(listed) == EAGER.group_of(rule)


def test_triggers_name_only_what_exists():
    inlines = ("bold", "italic", "smallcaps", "underline", "math", "display", "code", "link")
    kinds = {*kind_names((TypedFact,)), *get_args(BlockKind), *get_args(Surrounding), *inlines}
    for rule in EAGER:
        trigger, options = rule.trigger or Trigger(), {option.name for option in rule.options}
        assert kinds.issuperset(trigger.kinds), rule.id
        assert options.issuperset(name for _, name, _ in trigger.more_than), rule.id
        assert options.issuperset(name for name, _ in trigger.choices), rule.id
        assert not any(isinstance(each, str) for each in trigger._replace(pattern=())), rule.id


def test_runs_part_letters_from_digits():
    assert runs_in("It’s the 3rd naïve-ish x86_64") == [
        "it",
        "s",
        "the",
        "3",
        "rd",
        "na",
        "ve",
        "ish",
        "x",
        "86",
        "64",
    ]


def test_the_convergence_gate_knows_every_command_that_reads_a_pass():
    for name in commands("print", "fetch", "store"):
        assert any(part in name for part in READERS_HOLD), name
