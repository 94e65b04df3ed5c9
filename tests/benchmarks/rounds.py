"""Measures the default rules on published sources that they were not tuned on.

    python tests/benchmarks/rounds.py sample ROUND CHECKOUTS OUT
    python tests/benchmarks/rounds.py score OUT

`rounds.tsv` lists each round's sources. CHECKOUTS holds each at its commit, in a folder OWNER+NAME. `sample` writes
sheets to OUT, and a reader who did not write the rules labels them as `rounds.md` says. `score` exits with 1 if a
target is missed. A round is spent once anything has been mended by it.
"""

import argparse
import csv
import json
import random
import sys
from collections import Counter, defaultdict
from itertools import chain, zip_longest
from pathlib import Path

from deskcheck.cli.targets import find_targets
from deskcheck.engine import Engine
from deskcheck.engine.fixes import apply_edits
from deskcheck.language.scripts import count_japanese
from deskcheck.model import count_words

FINDINGS, ERRORS, FIXES = 500, 100, 250
CONTEXT = 220


def words_in(report):
    """Two Japanese characters count as a word."""
    texts = [each.block.text for _, passage in report.on_markup.passages for each in passage.blocks]
    return (
        sum(count_words(text) + count_japanese(text) / 2 for text in texts) if report.format.has_prose else 0
    )


def excerpt(text, start, end):
    marked = text[start:end] if end - start < 700 else f"{text[start : start + 700]}…"
    return f"{text[max(start - CONTEXT, 0) : start]}⟦{marked}⟧{text[end : end + CONTEXT]}"


def finding_entry(report, found):
    lines = [f"{report.path}:{report.lines.line_of(found.start) + 1}", f"{found.severity}: {found.message}"]
    lines += [f"offers: {fix.title}" for fix in found.fixes[:2]]
    lines += [
        f"related: {each.message} {each.lines.text[max(each.start - 40, 0) : each.end + 40][:200]!r}"
        for each in found.related[:2]
    ]
    return "\n".join([*lines, excerpt(report.text, found.start, found.end)])


def fix_entries(report, found):
    """A fix for a whole file counts once for each place."""
    fix = next((fix for fix in found.fixes if fix.safe), None)
    for edits in () if fix is None else [[edit] for edit in fix.edits] if found.is_summary else [fix.edits]:
        start, end = edits[0].start, edits[-1].end
        new = apply_edits(report.text[start:end], [(a - start, b - start, text) for a, b, text in edits])
        place = f"{report.path}:{report.lines.line_of(start) + 1}"
        yield f"{place}\n{report.text[start:end]!r} becomes {new!r}\n{excerpt(report.text, start, end)}"


def sources_of(number):
    with open(Path(__file__).with_name("rounds.tsv"), encoding="utf-8") as file:
        sources = [row for row in csv.DictReader(file, delimiter="\t") if row["round"] == number]
    return sources or sys.exit(f"rounds.tsv has no round {number}")


def targets_of(source, checkouts, engine):
    folder = checkouts / source["repository"].replace("/", "+")
    return find_targets([str(folder / each) for each in source["paths"].split()], engine).files


def sample(number, checkouts, out):
    findings, fixes, sizes = [], [], []
    for source in sources_of(number):
        engine, words, before = Engine(), 0, len(findings)
        for path in targets_of(source, checkouts, engine):
            report = engine.check(path)
            words += words_in(report)
            about = {"source": source["repository"], "group": f"{source['format']} {source['language']}"}
            for found in report.diagnostics:
                entry = finding_entry(report, found)
                findings.append(about | {"rule": found.rule, "severity": found.severity, "entry": entry})
            for found in report.every_place:
                fixes += (about | {"rule": found.rule, "entry": each} for each in fix_entries(report, found))
        sizes.append(about | {"words": round(words), "findings": len(findings) - before})
        print(*sizes[-1].values(), sep="\t")

    chance = random.Random(number)
    chance.shuffle(findings)
    chance.shuffle(fixes)
    by_rule = defaultdict(list)
    for fix in fixes:
        by_rule[fix["rule"]].append(fix)
    sheets = {
        "findings": findings[:FINDINGS],
        "errors": [each for each in findings if each["severity"] == "error"][:ERRORS],
        # The rules take turns, so that a thousand harmless ties do not hide one bad fix.
        "fixes": list(filter(None, chain(*zip_longest(*by_rule.values()))))[:FIXES],
    }
    out.mkdir(parents=True, exist_ok=True)
    for name, sheet in sheets.items():
        sheet.sort(key=lambda each: each["entry"])
        entries = (f"=== {index} {each['rule']} {each['entry']}\n" for index, each in enumerate(sheet))
        (out / f"{name}.txt").write_text("\n".join(entries), encoding="utf-8")
    (out / "round.json").write_text(json.dumps({"sizes": sizes, "all": findings, **sheets}), encoding="utf-8")


def score(out):
    made = json.loads((out / "round.json").read_text("utf-8"))
    tally = {}
    for name in ("findings", "errors", "fixes"):
        rows = [line.split("\t") for line in (out / f"{name}.tsv").read_text("utf-8").splitlines()]
        labels = {int(row[0]): row[1] for row in rows}
        if labels.keys() != set(range(len(made[name]))):
            sys.exit(f"{name}.tsv does not have one label for each entry of {name}.txt")
        tally[name] = Counter(labels.values())
        print(f"{name}: {dict(tally[name])}")
        for key in ("group", "rule"):
            parts = defaultdict(Counter)
            for index, each in enumerate(made[name]):
                parts[each[key]][labels[index]] += 1
            for part, counts in sorted(parts.items()):
                print(f"  {part:32}{dict(sorted(counts.items()))}")
    rates = {}
    for group in sorted({size["group"] for size in made["sizes"]}):
        words, found = (
            sum(s[key] for s in made["sizes"] if s["group"] == group) for key in ("words", "findings")
        )
        rates[group] = 1000 * found / words
        print(f"{group}: {found} findings in {words} words, {rates[group]:.2f} per 1,000")
    findings, errors, fixes = tally.values()
    targets = {
        "300 findings": findings.total() >= 300,
        "85% wanted": findings["wanted"] >= 0.85 * findings.total(),
        "3% wrong": findings["wrong"] <= 0.03 * findings.total(),
        "98% of errors right": errors["right"] >= 0.98 * errors.total(),
        "no damage in 200 fixes": fixes["harmless"] == fixes.total() >= 200,
        "2.5 per 1,000 words": max(rates.values()) <= 2.5,
    }
    for target, is_met in targets.items():
        print(f"{target}: {'met' if is_met else 'MISSED'}")
    return 0 if all(targets.values()) else 1


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    steps = parser.add_subparsers(dest="step", required=True)
    sampling = steps.add_parser("sample")
    sampling.add_argument("round")
    sampling.add_argument("checkouts", type=Path)
    sampling.add_argument("out", type=Path)
    steps.add_parser("score").add_argument("out", type=Path)
    options = parser.parse_args()
    return (
        score(options.out)
        if options.step == "score"
        else sample(options.round, options.checkouts, options.out)
    )


if __name__ == "__main__":
    sys.exit(main())
