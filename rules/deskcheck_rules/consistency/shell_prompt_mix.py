from collections.abc import Iterator
from typing import NamedTuple

from deskcheck.model import (
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    Passage,
    Rule,
    Seen,
    Source,
    Trigger,
    Verdict,
    from_source,
    ja,
    say,
)
from deskcheck_rules.common.code_samples import SHELLS, Sample, samples
from deskcheck_rules.common.minority import max_count, minorities, usual_places
from deskcheck_rules.common.site_votes import over_site
from deskcheck_rules.sources import CHAFF

_PROMPT = LazyPattern(r"\$ +")
_OTHER_PROMPT = LazyPattern(r"[%>❯] |\S+@\S+[$#] |\(\w+\) \$ ")
_COMMAND = LazyPattern(r"[a-z./~][\w./~+-]*+(?: |$)")
_SYNOPSIS = LazyPattern(r" [\[<][\w-]")
_SCRIPT = LazyPattern(r"(?m)^\s*+(?:#!|fi$|done$|esac$|\}$)|<<")
_WITH, _WITHOUT = say("a prompt", "プロンプトあり"), say("no prompt", "プロンプトなし")


class Commands(NamedTuple):
    form: str
    # It may be output, a synopsis or the lines of a file.
    is_doubtful: bool
    subject: None = None


class Margin(NamedTuple):
    """Where a command's prompt is, or would be."""


def _commands(sample: Sample) -> Iterator[tuple[int, str]]:
    goes_on = False
    for at, line in sample.lines():
        if not goes_on and line[0] != "#":
            yield at, line
        goes_on = line.endswith(("\\", "&&", "|"))


def _gather(passage: Passage) -> Iterator[Mark[Commands | Margin]]:
    for sample in samples(passage):
        lines = (
            list(_commands(sample)) if sample.language in SHELLS and not _SCRIPT.search(sample.text) else []
        )
        prompts = [_PROMPT.match(line) for _, line in lines]
        if not lines or any(prompts) != all(prompts) or any(_OTHER_PROMPT.match(line) for _, line in lines):
            continue
        is_doubtful = not prompts[0] and any(
            _SYNOPSIS.search(line) or not _COMMAND.match(line) for _, line in lines
        )
        at, line = lines[0]
        yield Mark(Commands(_WITH if prompts[0] else _WITHOUT, is_doubtful), at, at + len(line))
        for (at, _), prompt in zip(lines, prompts, strict=True):
            yield Mark(Margin(), at, at + (prompt.end() if prompt else 0))


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    margins: dict[Seen[Commands], list[Seen[Margin]]] = {}
    own: list[Seen[Margin]] = []
    for seen in manuscript.read(from_source(_gather)):
        if isinstance(seen.value, Margin):
            own.append(seen)  # type: ignore[arg-type]
        else:
            own = margins[seen] = []  # type: ignore[index]
    blocks = [each for each in margins if context.in_full or not each.value.is_doubtful]
    for block, usual in minorities(blocks, context.options):
        if not context.in_full and len(usual) < 3:
            continue
        form = usual[0].value.form
        title = (
            say("Add the prompt", "プロンプトを付ける")
            if form == _WITH
            else say("Remove the prompt", "プロンプトを外す")
        )
        yield Verdict(
            block,
            say(
                f"This block has {block.value.form}, but {len(usual)} others have {form}.",
                f"このブロックは{ja(block.value.form)}ですが、ほかの{len(usual)}個は{ja(form)}です。",
            ),
            related=usual_places(usual),
            rewrite=(title, tuple((each, "$ " if form == _WITH else "") for each in margins[block])),
            is_rewrite_safe=False,
        )


_TWO = "```sh\ngarden dig\n```\n\n```sh\ngarden sow\n```\n\n"

RULE = Rule(
    id="shell-prompt-mix",
    summary=say(
        "A few shell blocks have a `$` prompt where most have none, or the other way round.",
        "シェルのコードブロックで、プロンプト（`$`）の有無がそろっていません。",
    ),
    why=say(
        "Readers who have copied the other blocks as they stand will copy the `$` too.",
        "ほかのブロックをそのまま写してきた読み手は、`$` まで写してしまいます。",
    ),
    how_to_fix=say("Write it as the others are written.", "ほかのブロックの書き方にそろえてください。"),
    leaves_alone=(
        "Blocks that show output beside their commands, scripts, comments, and blocks that name no shell. Unless "
        "the rule is asked for, lines that do not look like commands, and a majority of under three blocks."
    ),
    sources=(CHAFF, Source("markdownlint, rule MD014", "Objects to a prompt where no output is shown.")),
    severity="info",
    options=(max_count(3, 2, 1),),
    earned_in=(),
    formats=("latex", "markdown"),
    languages=("en", "ja"),
    checks=(over_site(judge),),
    trigger=Trigger(kinds=("verbatim",)),
    examples=(
        Example(
            _TWO + "```sh\n⟦$ garden water⟧\n$ garden rake\n```",
            suggested=_TWO + "```sh\ngarden water\ngarden rake\n```",
            format="markdown",
        ),
        Example(
            "順に実行します。\n"
            + "".join(
                f"\\begin{{minted}}{{bash}}\n{line}\n\\end{{minted}}\n"
                for line in ("$ dig", "$ sow", "⟦rake⟧")
            ),
            format="latex",
        ),
        Example(_TWO + "```console\n$ garden count\n4 beds\n```", format="markdown"),
    ),
)
