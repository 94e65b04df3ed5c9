"""Measure accepted papers into the anchors of a preset."""

import json
import sys
from argparse import ArgumentParser, Namespace

from deskcheck.api.anchors import measure_anchors
from deskcheck.cli.arguments import add_format
from deskcheck.cli.host import Terminal
from deskcheck.cli.status import FINE
from deskcheck.cli.terminal import show, write_json


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="ROOT", help="a paper's main file")
    add_format(parser)


def run(arguments: Namespace) -> int:
    anchors, bands = measure_anchors(arguments.paths, Terminal())
    if arguments.format == "json":
        limits = {rule: {"low": round(b.low, 2), "high": round(b.high, 2)} for rule, b in bands.items()}
        write_json({"anchors": [anchor._asdict() for anchor in anchors], "bands": limits}, sys.stdout)
        return FINE
    for rule_id, band in bands.items():
        show(f"// {rule_id}: {band.shown.replace('–', ' to ')}")
    rows = ",\n".join(f"    {json.dumps(anchor._asdict())}" for anchor in anchors)
    show(f'"register": {{\n  "anchors": [\n{rows}\n  ]\n}}')
    return FINE
