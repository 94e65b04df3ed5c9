"""Breaks sound references, citations and links in a round's sources, one at a time, and counts those that are reported.

python tests/benchmarks/breaking.py ROUND CHECKOUTS
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from pathlib import Path

from rounds import sources_of, targets_of

from deskcheck.catalogue.registry import builtin_rules
from deskcheck.config.store import Selection
from deskcheck.engine import Engine

RULES = {"dangling-reference", "tex/undefined-citation", "broken-link", "cross-doc-broken-link"}
# Of each kind, in each source.
BROKEN = 3


def kind_of(fact, report):
    if fact.kind == "link" and re.fullmatch(r"#.+|(?!\w+:|/).*\.mdx?(#.*)?", fact.name):
        return "anchor" if fact.name.startswith("#") else "page"
    return fact.kind if fact.kind in ("ref", "cite") and report.format == "latex" else None


def is_reported(report, start, end):
    return any(each.start <= end and start <= each.end for each in report.every_place)


def sound_names(report):
    for offset, passage in report.passages:
        for fact, start, end in passage.facts:
            at = report.text.find(fact.name, offset + start, offset + end)
            if at >= 0 and (kind := kind_of(fact, report)) and not is_reported(report, at, offset + end):
                yield kind, (report.path, at, fact.name)


def outcome(engine, path, at, name):
    text = engine.files.text(path)
    broken = re.sub(r"(\.mdx?(#.*)?)?$", r"zq\1", name, count=1)
    engine.files.set_buffer(path, text[:at] + broken + text[at + len(name) :])
    report = engine.check(path)
    engine.files.drop_buffer(path)
    if is_reported(report, at, at + len(broken)):
        return "reported"
    return "skipped" if any(each.rule in RULES for each in report.skipped) else "missed"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("round")
    parser.add_argument("checkouts", type=Path)
    options = parser.parse_args()
    chance, tally = random.Random(options.round), defaultdict(Counter)
    # Selecting the rules would run them in full.
    selection = Selection(ignore=frozenset(rule.id for rule in builtin_rules()) - RULES)
    for source in sources_of(options.round):
        engine, by_kind = Engine(selection), defaultdict(list)
        for path in targets_of(source, options.checkouts, engine):
            for kind, place in sound_names(engine.check(path)):
                by_kind[kind].append(place)
        for kind, places in by_kind.items():
            tally[kind].update(
                outcome(engine, *each) for each in chance.sample(places, min(BROKEN, len(places)))
            )
    for kind, counts in sorted(tally.items()):
        print(kind, dict(counts))


if __name__ == "__main__":
    main()
