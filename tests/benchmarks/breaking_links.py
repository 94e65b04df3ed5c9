"""Breaks the links of sites, one at a time, and counts those that are reported.

python tests/benchmarks/breaking_links.py CHECKOUT... [--each 60] [--misses]

The links are found by patterns of this file's own, so one that deskcheck cannot follow counts as missed. Only a link
that is reported before it is broken is left out. A folder is broken, or the last name, or the anchor, either by a slip
or by another name altogether. The files on the disk are not changed.
"""

import argparse
import random
import re
from collections import Counter, defaultdict
from pathlib import Path

from deskcheck.catalogue.registry import builtin_rules
from deskcheck.config.store import Selection
from deskcheck.engine import Engine

RULES = {"broken-link", "cross-doc-broken-link"}
SUFFIXES = (".md", ".markdown", ".mdx", ".qmd")
UNPRINTED = re.compile(r"(?ms)^[ \t>]*(```+|~~~+).*?^[ \t>]*\1|<!--.*?-->|`[^`\n]+`|\A---.*?^---")
FORMS = {
    "ref": r"""\{\{[<%]\s*(?:rel)?ref\s+"([^"]+)["]""",
    "liquid": r"\{%-?\s*(?:link|post_url)\s+([^\s{]+)",
    "filter": r"""\{\{\s*["']([^"']+)["']\s*\|\s*(?:relative|absolute)_url""",
    "baseurl": r"\]\(\{\{\s*site\.(?:base)?url\s*\}\}([^\s(){]+)\)",
    "inline": r"\]\((?!\w+:|//|www\.)([^\s(){}<>]+)[ )]",
    "definition": r"(?m)^\[([^\]^]+)\]: +(?!\w+:|//)(?P<address>[^\s{}<>]+)$",
    "html": r"""<a [^<>]*?href="(?!\w+:|//)([^"{}]+)["]""",
}
NAME = re.compile(r"[^\W\d_][\w-]{2,}")


def links_in(path):
    text = path.read_text(errors="replace", encoding="utf-8")
    text = UNPRINTED.sub(lambda code: re.sub(r".", " ", code[0]), text)
    for form, pattern in FORMS.items():
        for match in re.finditer(pattern, text):
            is_unused = form == "definition" and text.lower().count(f"[{match[1].lower()}]") < 2
            if not is_unused:
                yield form, path, match[match.lastindex], text.count("\n", 0, match.start(match.lastindex))


def broken(address, chance):
    """What was broken and how, and the new address."""
    path, mark, anchor = address.partition("#")
    stem = re.sub(r"\.\w+$", "", path.partition("?")[0]).rstrip("/")
    parts = defaultdict(list)
    for name in NAME.finditer(re.sub(r"%\w\w", "%%%", stem)):
        parts["folder" if "/" in stem[name.end() :] else "page"].append(name.span())
    for name in NAME.finditer(re.sub(r"%\w\w", "%%%", anchor)):
        parts["anchor"].append((len(path + mark) + name.start(), len(path + mark) + name.end()))
    if not parts:
        return None
    part = chance.choice(sorted(parts))
    start, end = chance.choice(parts[part])
    how, at = chance.choice(("mistyped", "renamed")), chance.randrange(start + 1, end)
    if how == "renamed":
        return f"{part} {how}", address[:start] + chance.choice(("former-notes", "harbour")) + address[end:]
    return f"{part} {how}", address[:at] + chance.choice(("q", f"{address[at]}z", "")) + address[at + 1 :]


def is_reported(report, start, end):
    places = [*report.every_place, *(other for each in report.every_place for other in each.related)]
    return any(each.start <= end and start <= each.end for each in places)


def outcomes(checkout, count):
    chance = random.Random(checkout.name)
    # Selecting the rules would run them in full.
    engine = Engine(Selection(ignore=frozenset(rule.id for rule in builtin_rules()) - RULES))
    pages = (each for each in sorted(checkout.rglob("*")) if each.suffix in SUFFIXES and each.is_file())
    links = [link for page in pages if "node_modules" not in page.parts for link in links_in(page)]
    drawn = chance.sample(links, min(count, len(links)))
    # Opening a file has the engine look at the folders again, so they are all opened first.
    for path in {link[1] for link in drawn}:
        engine.files.set_buffer(path, engine.files.text(path))
    for form, path, address, line in drawn:
        text, change = engine.files.text(path), broken(address, chance)
        lines = text.split("\n")
        column = max(lines[line].find(f"{edge}{address}") for edge in "(\"' }") + 1
        at = sum(len(each) + 1 for each in lines[:line]) + column
        if (
            not (change and column)
            or change[1] == address
            or is_reported(engine.check(path), at, at + len(address))
        ):
            continue
        engine.files.set_buffer(path, text[:at] + change[1] + text[at + len(address) :])
        is_found = is_reported(engine.check(path), at, at + len(change[1]))
        engine.files.set_buffer(path, text)
        yield is_found, form, change[0], f"{path}:{line + 1}: {address} -> {change[1]}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkouts", type=Path, nargs="+")
    parser.add_argument("--each", type=int, default=60, help="how many links to draw from each checkout")
    parser.add_argument("--misses", action="store_true", help="print the links that were not reported")
    options = parser.parse_args()
    tally = defaultdict(Counter)
    for checkout in options.checkouts:
        for is_found, form, kind, place in outcomes(checkout.resolve(), options.each):
            for key in (f"site {checkout}", f"form {form}", f"kind {kind}", "total"):
                tally[key][is_found] += 1
            if options.misses and not is_found:
                print("missed", place)
    for key, counts in sorted(tally.items()):
        print(f"{key}: {counts[True]} of {counts.total()} ({counts[True] / counts.total():.1%})")


if __name__ == "__main__":
    main()
