"""Slips that chaff counts under agreement-slip, and that other rules have elsewhere."""

from collections.abc import Iterable

from deskcheck.model import Block, Context, Finding, Grammar, say
from deskcheck_rules.common.grammar import flag_slips

_FLAG = flag_slips(
    Grammar(__file__), say("“{}” does not fit the words beside it", "「{}」は前後の語に合いません")
)


def check(block: Block, context: Context) -> Iterable[Finding]:
    return _FLAG.run(block, context) if context.settings.follows_chaff else ()
