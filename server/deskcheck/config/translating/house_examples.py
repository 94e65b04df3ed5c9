"""Tries a house rule on its own examples."""

import re
import string
from collections.abc import Iterable

from deskcheck.catalogue.house_rules import violations
from deskcheck.config.parsing.entries import Entry
from deskcheck.formats.latex.macros import Macros
from deskcheck.formats.latex.reader import LatexReader
from deskcheck.formats.latex.state import Context, Phase, State
from deskcheck.formats.markdown.reader import MarkdownReader
from deskcheck.model import Block, CannotCheck, HouseRule, LazyPattern, ja, say

_LATEX = LazyPattern(r"\\[A-Za-z,%]|\w~\w|``.*''")


def check_examples(rule: HouseRule, wrong: Iterable[Entry], right: Iterable[Entry]) -> None:
    for entry, is_wrong in (*((each, True) for each in wrong), *((each, False) for each in right)):
        try:
            found = [b.text[hit.start : hit.end] for b in _blocks(entry.value) for hit in violations(rule, b)]
        except CannotCheck as error:
            entry.reject(
                say(
                    f'"{rule.id}" cannot be tried on this example: {error}',
                    f"この例では「{rule.id}」を試せません。{ja(error)}",
                )
            )
            return
        if is_wrong and not found:
            entry.reject(
                say(
                    f'This example is given as wrong, but "{rule.id}" finds nothing in it.',
                    f"誤りの例ですが、「{rule.id}」は何も指摘しません。",
                )
            )
        elif found and not is_wrong:
            entry.reject(
                say(
                    f'This example is given as right, but "{rule.id}" reports “{found[0]}” in it.',
                    f"正しい例ですが、「{rule.id}」は「{found[0]}」を指摘します。",
                )
            )


def as_example(printed: str) -> str:
    """An example that reads as this text, though its signs may be markup."""
    if [block.text for block in _blocks(printed)] == [printed]:
        return printed
    # Unlike a backslash, a character reference does not make it look like LaTeX.
    return "".join(f"&#{ord(each)};" if each in string.punctuation else each for each in printed)


def _blocks(text: str) -> list[Block]:
    """An example is read as a document would be, so that its markup means the same."""
    if _LATEX.search(text):
        # In an example, % is a percent sign.
        source = "\\begin{document}\n" + re.sub(r"(?<!\\)%", r"\\%", text) + "\n\\end{document}"
        reading, _, _ = LatexReader({}).read(
            source, State(Context(Phase.PREAMBLE), Macros({})), lambda _, state: state
        )
    else:
        reading = MarkdownReader().read(text)
    return [mapped.block for passage in reading.passages for mapped in passage.blocks]
