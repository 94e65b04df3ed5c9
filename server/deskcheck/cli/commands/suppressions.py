"""List what is silenced, and why."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from typing import Any

from deskcheck.api.suppressions import KINDS, MANY_COMMENTS, Suppression, list_suppressions
from deskcheck.api.values import say
from deskcheck.cli.arguments import add_format, add_paths
from deskcheck.cli.host import Terminal
from deskcheck.cli.speaking import said
from deskcheck.cli.status import FINE
from deskcheck.cli.terminal import counted, harmless, show, write_json


def configure(parser: ArgumentParser) -> None:
    add_paths(parser)
    add_format(parser)


def run(arguments: Namespace) -> int:
    document = list_suppressions(arguments.paths or ["."], Terminal())
    if arguments.format == "json":
        write_json(document, sys.stdout)
    else:
        show("\n".join(map(harmless, _lines(document))))
    return FINE


def _findings(count: int) -> str:
    return said(say(counted(count, "finding"), f"指摘{count:,}件"))


def _lines(document: dict[str, Any]) -> Iterator[str]:
    for each in (Suppression(**row) for row in document["suppressions"]):
        what = f"allow “{each.text}”" if each.kind == "allow" else each.text
        rules, count = (
            ", ".join(each.rules) or said(say("all rules", "すべてのルール")),
            _findings(each.findings),
        )
        reason = each.reason or said(say("NO REASON GIVEN", "理由がありません"))
        yield f"{each.path}:{each.line}: {what} [{rules}], {count}: {reason}"
    yield from (f"{e['path']}: baseline, {_findings(e['findings'])}" for e in document["baseline"])
    yield from (f"{each['path']}:{each['line']}: {each['message']}" for each in document["problems"])
    if by_rule := document["by_rule"]:
        width = max(map(len, by_rule))
        yield from ("", " " * width + "".join(f"{kind:>10}" for kind in KINDS))
        for rule, counts in by_rule.items():
            yield f"{rule:{width}}" + "".join(f"{count:>10,}" for count in counts.values())
        yield ""
    for contested in document["contested"]:
        yield said(
            say(
                f"Contested: {contested['rule']}, silenced in {contested['times']} places.",
                f"見直しの候補: {contested['rule']} は{contested['times']}か所で抑制されています。",
            )
        )
        no_reason = said(say("no reason given", "理由なし"))
        yield from (f"  {e['times']} × {e['reason'] or no_reason}" for e in contested["reasons"])
    for rule in document["often_silenced"]:
        yield said(
            say(
                f"{MANY_COMMENTS} or more comments silence {rule}. Consider relaxing it, or turning it off.",
                f"{rule} を抑制するコメントが{MANY_COMMENTS}件以上あります。ルールを緩めるか、"
                "無効にすることを検討してください。",
            )
        )
    total = sum(count for counts in by_rule.values() for count in counts.values())
    missing = document["missing_reasons"]
    yield (
        said(say(f"{counted(total, 'finding')} silenced.", f"{total:,}件の指摘を抑制しています。"))
        + said(
            say(
                f" {counted(missing, 'comment')} without a reason.",
                f"理由のないコメントが{missing:,}件あります。",
            )
        )
        * bool(missing)
    )
