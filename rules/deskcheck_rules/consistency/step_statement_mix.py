from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from deskcheck.model import (
    MATH,
    Block,
    Context,
    Example,
    Manuscript,
    Mark,
    OnManuscript,
    Rule,
    Source,
    Trigger,
    Verdict,
    from_blocks,
    say,
    sentence_at,
    untranslated,
)
from deskcheck_rules.common.instructions import is_instruction, is_statement
from deskcheck_rules.common.minority import max_count
from deskcheck_rules.common.parts import read_parts
from deskcheck_rules.common.steps import LEAST_STEPS, has_numbered_list, numbered_lists
from deskcheck_rules.sources import CHAFF

_ADVISES = ("can ", "may ", "should ", "must ", "need ", "have to ", "want ")


class Mood(NamedTuple):
    is_instruction: bool
    # Advice, as in "You can now log in", or a line of a derivation.
    is_aside: bool = False


@lru_cache(maxsize=256)
def _mood(sentence: str) -> Mood | None:
    if is_instruction(sentence):
        return Mood(True)
    if sentence.count(" ") >= 2 and is_statement(sentence):
        return Mood(False, MATH in sentence or any(word in sentence for word in _ADVISES))
    return None


def _gather(block: Block) -> Iterator[Mark[Mood]]:
    if block.kind == "item" and not block.japanese_characters:
        sentence = sentence_at(block, 0)
        if mood := _mood(sentence.text):
            yield Mark(mood, sentence.start, sentence.end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if not has_numbered_list(manuscript):
        return
    for steps in numbered_lists(read_parts(manuscript, from_blocks(_gather))):
        moods = [each for row in steps.rows for each in row[0].all(Mood)]
        statements = [each for each in moods if not each.value.is_instruction]
        count = len(moods) - len(statements)
        if len(steps.rows) < LEAST_STEPS or 2 * count <= len(steps.rows):
            continue
        if len(statements) > context.options["max_count"]:
            continue
        for each in statements:
            # A first item often sets the scene, and a last one tells the outcome.
            is_at_edge = each in steps.rows[0][0].values or each in steps.rows[-1][0].values
            is_usual = each.value.is_aside or is_at_edge or count < LEAST_STEPS
            if context.in_full or not is_usual:
                yield Verdict(
                    each,
                    say(
                        f"This step is a statement, but {count} others are instructions.",
                        f"この手順は説明ですが、ほかの{count}項目は指示です。",
                    ),
                )


RULE = Rule(
    id="step-statement-mix",
    summary=untranslated(
        "A step of a numbered procedure describes something, where the others give instructions."
    ),
    why=untranslated("A number promises something to do, so the reader looks for the action and finds none."),
    how_to_fix=untranslated(
        "Open it with what the reader does, or add it to the step whose result it tells."
    ),
    leaves_alone=(
        "Bulleted lists, lists of fewer than three steps or with instructions in no more than half of them, and "
        "items that open with a label or a phrase. Unless the rule is asked for, a first or last step, formulas, and "
        "advice such as "
        "*You can…*."
    ),
    sources=(
        Source(
            "Google developer documentation style guide. Procedures.",
            "Asks for an imperative verb in the first sentence of each step.",
            "https://developers.google.com/style/procedures",
        ),
        CHAFF,
    ),
    severity="info",
    options=(max_count(3, 2, 1),),
    earned_in=(),
    formats=("latex", "markdown"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(kinds=("list",)),
    examples=(
        Example(
            "1. Open the valve.\n2. Start the pump.\n3. ⟦The gauge rises slowly.⟧\n4. Close the lid.",
            format="markdown",
        ),
        Example(
            "\\begin{enumerate}\n\\item Open the valve.\n\\item ⟦You start the pump.⟧\n\\item Close the lid.\n"
            "\\end{enumerate}",
            format="latex",
        ),
        Example(
            "1. Open the valve.\n2. Start the pump. The gauge rises.\n3. After a minute, close the lid.",
            format="markdown",
        ),
    ),
)
