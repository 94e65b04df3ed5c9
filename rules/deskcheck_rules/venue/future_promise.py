from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Rule,
    Trigger,
    Verdict,
    folded,
    from_blocks,
    from_source,
    is_own_wording,
    say,
)
from deskcheck_rules.sources import PAPERLINT
from deskcheck_rules.venue.markup import commands, is_authors, loading, options_in, options_of

_PROMISE = LazyPattern(
    r"\b(?:at\s(?:the\s)?camera[-\s]ready|(?P<acceptance>(?:up)?on\sacceptance)"
    r"|will\sbe\s(?:(?:publicly\s)?released|published|public|open[-\s]sourced"
    r"|made\s(?:publicly\s)?available|made\spublic))\b(?!-)"
)
# "Acceptance" as a subject of study.
_TOPIC_BEFORE = LazyPattern(r"\b(?:depend\w*|based|effects?|impacts?|influences?|focus\w*|rel[iy]\w*)\s\Z")
_TOPIC_AFTER = LazyPattern(
    r"\s(?:rates?|test\w*|criteri\w+|probabilit\w+|ratios?|thresholds?"
    r"|of\s(?!(?:\w+\s)?(?:paper|manuscript|article|work|submission)))"
)


def gather(block: Block) -> Iterator[Mark[str]]:
    text = folded(block)
    if "will" not in text and "acceptance" not in text and "camera" not in text:
        return
    for match in _PROMISE.finditer(text):
        start, end = match.span()
        is_topic = match["acceptance"] and (
            _TOPIC_BEFORE.before(text, start) or _TOPIC_AFTER.match(text, end)
        )
        if not is_topic and is_own_wording(block, start, end):
            yield Mark(block.text[start:end], start, end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    promises = manuscript.read(from_blocks(gather))
    if promises and not _is_for_review(manuscript):
        for seen in promises:
            yield Verdict(
                seen,
                say(
                    f"“{seen.value}” is a promise. In the final version, say where it was kept.",
                    f"「{seen.value}」は将来の約束です。最終版では、どこで公開したかを書いてください。",
                ),
            )


def _is_for_review(manuscript: Manuscript) -> bool:
    preamble = manuscript.read(from_source(loading))
    options = [
        option
        for seen in preamble
        if seen.value.kind != "command" and is_authors(seen)
        for option in options_of(seen, preamble)
    ]
    for seen in filter(is_authors, manuscript.read(from_source(commands, "settopmatter"))):
        options += options_in(seen.value.argument(0))
    return "review" in options or "printacmref=false" in options


RULE = Rule(
    id="tex/future-promise",
    summary="The paper still promises something for later, such as code “upon acceptance”.",
    why="The promise was meant for reviewers. In the published paper it stands where the link should be.",
    how_to_fix="Give the address of what was released, or remove the sentence.",
    leaves_alone=(
        "A version for review: one with the option `review` on its class or style, or `printacmref=false`. "
        "Comments, quotations, and acceptance as a topic (“depends on acceptance”, “on acceptance rates”)."
    ),
    sources=(PAPERLINT,),
    severity="warning",
    on_by_default=False,
    on_with_venue=True,
    default_note="A book or a report may well say that something will be published.",
    formats=("latex",),
    checks=(OnManuscript(judge),),
    trigger=Trigger(prose=("will", "acceptance", "camera")),
    examples=(
        Example("The code ⟦will be released⟧ ⟦upon acceptance⟧.", format="latex"),
        Example("The effect on acceptance rates is small. The code is public.", format="latex"),
        Example(
            "\\documentclass[sigconf,review]{acmart}\n\\begin{document}\n"
            "The code will be released.\n\\end{document}\n",
            format="latex",
        ),
    ),
)
