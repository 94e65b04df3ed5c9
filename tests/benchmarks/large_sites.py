"""What the size of a site costs: a keystroke in 2,000 pages against one, and `lint` of 2,000 pages against 200.

    python tests/benchmarks/large_sites.py

The sites are made up. Each page has a dead link, a sound one, and two spellings of a word. Exits with 1 if a target is
missed.
"""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median, quantiles

from keystroke import row, type_by_turns, typists_for
from scaling import paragraphs
from stdio_client import DESKCHECK

TARGET_KEYSTROKE, TARGET_LINT = 1.5, 12
GENERATORS = {"MkDocs": ("mkdocs.yml", "docs"), "Hugo": ("hugo.toml", "content")}


def write_site(folder, generator, pages):
    """Returns the first page."""
    config, content = GENERATORS[generator]
    chance = random.Random(1)
    paths = [folder / content / f"part{number % 20}" / f"page{number}.md" for number in range(pages)]
    for number, path in enumerate(paths):
        other = chance.randrange(pages)
        target = (
            f"../part{other % 20}/page{other}.md"
            if generator == "MkDocs"
            else f"/part{other % 20}/page{other}/"
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            f"---\ntitle: Page {number}\n---\n\n## Parts\n\nSee [the parts]({target}#parts) and "
            f"[the rest]({target.replace('page', 'paeg')}).\n\n"
            "Its colour, their colour, our colour and your color differ.\n\n"
            + paragraphs(chance, 6, 0).replace("\\emph{", "*").replace("} as", "* as")
            + "\n"
        )
    (folder / config).write_text("")
    return paths[0]


def lint_seconds(folder):
    began = time.perf_counter()
    command = [*DESKCHECK[:-1], "lint", "--no-cache", "--jobs", "1", "."]
    subprocess.run(command, cwd=folder, capture_output=True, check=False)
    return time.perf_counter() - began


def main():
    met = True
    print(f"{'':42}{'large':>10}{'small':>10}{'ratio':>8}{'target':>8}")
    for generator in GENERATORS:
        with tempfile.TemporaryDirectory() as name:
            large, middling, small = (Path(name, str(pages)) for pages in (2000, 200, 1))
            firsts = [write_site(folder, generator, int(folder.name)) for folder in (large, small, middling)]
            with typists_for(*((DESKCHECK, first) for first in firsts[:2])) as typists:
                type_by_turns(typists, 150, 0.02)
            times = [typist.milliseconds for typist in typists]
            met &= row(f"{generator}: keystroke, median ms", *map(median, times), TARGET_KEYSTROKE)
            row(f"{generator}: keystroke, p95 ms", *(quantiles(each, n=20)[-1] for each in times))
            met &= row(f"{generator}: lint, s", lint_seconds(large), lint_seconds(middling), TARGET_LINT)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
