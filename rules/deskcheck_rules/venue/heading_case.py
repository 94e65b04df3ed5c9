from collections.abc import Iterator, Mapping

from deskcheck.model import (
    Block,
    CannotCheck,
    Context,
    Example,
    Finding,
    OnBlock,
    Option,
    Rule,
    Trigger,
    replace,
    say,
)
from deskcheck_rules.common.casing import cased_words
from deskcheck_rules.common.headings import LATEX_LEVELS, level_name
from deskcheck_rules.sources import PAPERLINT

_STYLES = ("chicago-headline", "sentence", "any")
_LEVELS = (*LATEX_LEVELS, "h1", "h2", "h3", "h4", "h5", "h6")


def check(block: Block, context: Context) -> Iterator[Finding]:
    if block.kind not in ("title", "heading") or block.japanese_characters:
        return
    style = context.options["title"] if block.kind == "title" else _style_of(block, context)
    if style == "any":
        return
    for word in cased_words(block, context.settings.names):
        right = word.in_headline_style
        if right == word.text:
            continue
        if style == "chicago-headline":
            message = say(
                f"Headline style writes “{right}” here.",
                f"ヘッドラインスタイルでは、ここは「{right}」と書きます。",
            )
            yield Finding(word.start, word.end, message, (replace(word.start, word.end, right),))
        elif word.is_first:
            yield Finding(
                word.start,
                word.end,
                say(
                    f"A {block.kind} starts with a capital: “{right}”.",
                    f"題名や見出しは大文字で始めます。「{right}」にしてください。",
                ),
            )


def _style_of(heading: Block, context: Context) -> str:
    levels: Mapping[str, str] = context.options["levels"]
    if unknown := [level for level in levels if level not in _LEVELS]:
        raise CannotCheck(
            say(
                f"“{unknown[0]}” in `levels` is none of {', '.join(_LEVELS)}",
                f"`levels` の「{unknown[0]}」は {'、'.join(_LEVELS)} のどれでもありません",
            )
        )
    return levels.get(level_name(heading)) or context.options["headings"]


RULE = Rule(
    id="tex/heading-case",
    summary="The title or a heading is not capitalised in the style that was chosen.",
    why="Some publishers send a final version back until its title and headings are in headline style.",
    how_to_fix=(
        "In headline style, capitalise the first and last words, the word after a colon, and all others but "
        "articles, coordinating conjunctions and prepositions; `--fix` does so. In sentence style, only the "
        "first word is checked, since any other may be a name."
    ),
    leaves_alone=(
        "Words that may be a preposition or not (“up”, “over”, “using”), name particles, single letters, units, "
        "the part after a prefix (“Non-linear”), words with inner capitals, digits, dots, slashes or accents, "
        "math, code, text that a macro prints, your `names`, and Japanese headings."
        " The part after a symbol (“k-means”). Unlike paperlint, it judges a minor word beside math or"
        " code, which stand for words."
    ),
    sources=(PAPERLINT,),
    severity="warning",
    on_by_default=False,
    default_note="Venues differ. The preset of one that asks for a style turns it on.",
    options=(
        Option("title", "chicago-headline", "The style of the title.", choices=_STYLES),
        Option("headings", "chicago-headline", "The style of headings.", choices=_STYLES),
        Option(
            "levels",
            {},
            "Other styles for some levels: `part` to `subparagraph` in LaTeX, `h1` to `h6` in Markdown.",
            choices=_STYLES,
        ),
    ),
    formats=("latex", "markdown"),
    checks=(OnBlock(check),),
    trigger=Trigger(kinds=("title", "heading")),
    examples=(
        Example(
            "\\section{Tides ⟦Of⟧ the North: ⟦a⟧ Long-⟦term⟧ ⟦record⟧}",
            fixed="\\section{Tides of the North: A Long-Term Record}",
            format="latex",
        ),
        Example("## Related ⟦work⟧", fixed="## Related Work", format="markdown"),
        Example("\\section{Scaling up Non-linear Models of $k$ Tides with mRNA}", format="latex"),
        Example(
            "\\section{Related Work}\n\\paragraph{Older tide gauges.}",
            format="latex",
            config='[rules]\n"tex/heading-case" = { levels = { paragraph = "sentence" } }',
        ),
        Example("\\section{Tides by k-means}", format="latex"),
    ),
)
