"""Plants blunders in published documents, one at a time and in memory, and counts those that are reported.

    python tests/benchmarks/planted.py PLANTS CHECKOUTS

PLANTS has a JSON object on each line: the `rule` that should report it, a `file` within CHECKOUTS, a text `old` that
occurs once there, the text `new` that takes its place, and any `other` pages that it contradicts. A plant is found if
one of the planted rules has a finding that it did not have before. It exits with 1 if the target is missed.
"""

import argparse
import json
import sys
from collections import Counter
from functools import lru_cache
from pathlib import Path

from deskcheck.config.editor import read_editor_settings
from deskcheck.engine import Engine

TARGET = 0.85


@lru_cache(maxsize=2)
def engine_for(source, rules, in_full):
    """Only these rules are on. The editor's settings can say so without a change to the checkout."""
    engine = Engine()
    table = dict.fromkeys((rule.id for rule in engine.rules if rule.has_checks), "off")
    table |= dict.fromkeys(rules, "on")
    settings = read_editor_settings({"rules": table}, source, engine.rules, "en")
    layers = tuple(
        layer._replace(
            rules={name: change._replace(is_quiet=not in_full) for name, change in layer.rules.items()}
        )
        for layer in settings.layers
    )
    engine.config.set_editor_settings(settings._replace(layers=layers), {})
    return engine


def findings(engine, path, others, rules):
    engine.check(path)
    paths = {path, *others, *(each for each in engine.sources_of([path])[path] if each.suffix == ".tex")}
    reports = map(engine.check, paths)
    return {
        (each.path, found.rule, found.message)
        for each in reports
        for found in each.every_place
        if found.rule in rules
    }


def is_found(plant, checkouts, rules, in_full):
    path, others = checkouts / plant["file"], [checkouts / each for each in plant.get("other", ())]
    engine = engine_for(checkouts / path.relative_to(checkouts).parts[0], rules, in_full)
    text = engine.files.text(path).replace("\r\n", "\n")
    if text.count(plant["old"]) != 1:
        sys.exit(f"{path} does not have {plant['old']!r} exactly once")
    before = findings(engine, path, others, rules)
    engine.files.set_buffer(path, text.replace(plant["old"], plant["new"]))
    after = findings(engine, path, others, rules)
    engine.files.drop_buffer(path)
    return bool(after - before)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("plants", type=Path)
    parser.add_argument("checkouts", type=Path)
    options = parser.parse_args()
    plants = [json.loads(line) for line in options.plants.read_text("utf-8").splitlines()]
    planted = Counter(plant["rule"] for plant in plants)
    rules, found = frozenset(planted), {False: Counter(), True: Counter()}
    for plant in sorted(plants, key=lambda each: each["file"]):
        for in_full, counts in found.items():
            counts[plant["rule"]] += is_found(plant, options.checkouts.resolve(), rules, in_full)
    print(f"{'':28}{'planted':>8}{'quiet':>8}{'in full':>8}")
    for rule in sorted(planted):
        print(f"{rule:28}{planted[rule]:8}{found[False][rule]:8}{found[True][rule]:8}")
    print(f"{'all':28}{planted.total():8}{found[False].total():8}{found[True].total():8}")
    return 0 if found[True].total() >= TARGET * planted.total() else 1


if __name__ == "__main__":
    sys.exit(main())
