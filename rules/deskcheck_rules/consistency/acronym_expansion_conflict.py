from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from deskcheck.model import (
    FUNCTION_WORDS,
    Block,
    CommandFact,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    OnManuscript,
    Passage,
    Rule,
    Trigger,
    Verdict,
    fold,
    from_blocks,
    from_source,
    long_forms,
    say,
    split_words,
)
from deskcheck_rules.common.authorship import is_own_notation
from deskcheck_rules.common.minority import minorities
from deskcheck_rules.consistency.acronym_expansion_conflict_ja import japanese_terms
from deskcheck_rules.sources import CHAFF, JIS_Z_8301

_INFLECTION = LazyPattern(
    r"(?:['’]s|ies|ices|[ei]x|ation(?:al)?s?|ion(?:al)?s?|ing|ed|ic(?:al)?s?|al|ly|es|[esy])$"
)
_DECLARING_COMMANDS = frozenset({"newacronym", "newabbreviation", "acro", "acrodef", "newacro"})


class Expansion(NamedTuple):
    acronym: str
    # The long form without case, hyphens and endings.
    form: str
    text: str
    language: str = "en"

    @property
    def subject(self) -> tuple[str, str]:
        """A long form and its translation do not conflict."""
        return self.acronym, self.language


def gather(block: Block) -> Iterator[Mark[Expansion]]:
    text, is_japanese = block.text, bool(block.japanese_characters)
    if "(" not in text and "（" not in text:
        return
    for acronym, start, end in japanese_terms(block) if is_japanese else ():
        if is_own_notation(block, start, end):
            term = text[start:end]
            yield Mark(Expansion(acronym, term.replace("ー", ""), term, "ja"), start, end)
    for acronym, start, end, bracket in long_forms(text, is_japanese=is_japanese):
        if is_own_notation(block, *bracket):
            yield Mark(_expansion(acronym, text[start:end]), start, end)


def gather_declared(passage: Passage) -> Iterator[Mark[Expansion]]:
    for fact, start, end in passage.facts_of(CommandFact):
        given = [argument for argument in fact.arguments if argument]
        if fact.name.strip("\\*") in _DECLARING_COMMANDS and len(given) > 1 and "\\" not in given[-1]:
            yield Mark(_expansion(given[-2], given[-1]), start, end)


def _words(text: str) -> list[str]:
    """Without a gloss in brackets at the end."""
    return list(split_words(fold(text.partition(" (")[0]).replace("-", " ")))


def _is_plain(expansion: Expansion) -> bool:
    """Its initials are the acronym, or it is a whole term in kanji. Any other may be a gloss."""
    if expansion.language == "ja":
        return len(expansion.text) > 3 and all("一" <= character <= "鿿" for character in expansion.text)
    words = _words(expansion.text)
    spellings = (words, [word for word in words if word not in FUNCTION_WORDS])
    return any("".join(word[0] for word in each) == expansion.acronym.lower() for each in spellings)


def _is_half_spelt(expansion: Expansion) -> bool:
    return any(
        len(word) > 1 and word.isupper() and word in expansion.acronym for word in expansion.text.split()
    )


def _expansion(acronym: str, text: str) -> Expansion:
    words = [word for word in _words(text) if word not in FUNCTION_WORDS]
    stems = "".join(_INFLECTION.sub("", word) for word in words)
    # Without vowels and doubled letters, British and American spellings are the same.
    skeleton = "".join(letter for letter, _ in groupby(stems.replace("z", "s")) if letter not in "aeiou")
    return Expansion(acronym, skeleton, text)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    expansions = manuscript.read(from_source(gather_declared), from_blocks(gather))
    for odd, usual in minorities(expansions, {}, first_wins=True):
        acronym, other = odd.value.acronym, usual[0].value.text
        # A Japanese term has no marked start, so it may have taken in the noun before it.
        shorter, longer = sorted((odd.value.form, usual[0].value.form), key=len)
        if odd.value.language == "ja" and shorter in longer:
            continue
        # One leaves out the last word, or has a Latin plural.
        if longer.startswith(shorter):
            continue
        pair = odd.value, usual[0].value
        if any(map(_is_half_spelt, pair)) or not (context.in_full or all(map(_is_plain, pair))):
            continue
        yield Verdict(
            odd,
            say(
                f"“{acronym}” stands for “{odd.value.text}” here, but for “{other}” elsewhere.",
                f"「{acronym}」は、ここでは「{odd.value.text}」、ほかでは「{other}」の略です。",
            ),
            related=tuple(
                (
                    each,
                    say(
                        f"“{acronym}” is “{each.value.text}” here.",
                        f"ここでは「{each.value.text}」の略です。",
                    ),
                )
                for each in usual[:3]
            ),
        )


RULE = Rule(
    id="acronym-expansion-conflict",
    summary=say("One acronym is given two long forms.", "一つの略語に二通りの正式名称があります。"),
    why=say(
        "From then on, a reader cannot tell which of the two it means.",
        "それ以降、略語がどちらを指すのか分からなくなります。",
    ),
    how_to_fix=say(
        "If it is one thing, give it one long form. If they are two, spell one of them out each time.",
        "同じものなら正式名称をそろえてください。別のものなら、一方は略さずに書きます。",
    ),
    leaves_alone=(
        "Long forms that differ only in case, hyphens, endings, a last word or British and American "
        "spelling, brackets whose "
        "words do not spell the acronym, block quotes and the bibliography. Unless the project names this "
        "rule, also a long form whose initials are not exactly the acronym, and a Japanese one with kana."
    ),
    sources=(JIS_Z_8301, CHAFF),
    severity="warning",
    languages=("en", "ja"),
    checks=(OnManuscript(judge),),
    trigger=Trigger(prose=("(", "（"), commands=_DECLARING_COMMANDS),
    examples=(
        Example("We use machine learning (ML). The fit is by ⟦maximum likelihood⟧ (ML)."),
        Example("We train a random forest (RF) on the RF (⟦radio frequency⟧) signal."),
        Example("Multi-Layer Perceptrons (MLPs) are old. We train a multilayer perceptron (MLP)."),
        Example("We use machine learning (ML). The second column (ML) shows how ML (our baseline) does."),
        Example("機械学習（ML）を用いる。係数は⟦最尤推定⟧（ML）で求める。"),
        Example("ML（machine learning）は機械学習（ML）のことである。申請書（PDF）と報告書（PDF）を送る。"),
        Example("A cellular automaton (CA) is simple, and cellular automata (CA) are old."),
    ),
)
