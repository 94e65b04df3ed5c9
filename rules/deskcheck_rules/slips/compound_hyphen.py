from collections.abc import Iterator

from deskcheck.model import (
    FUNCTION_WORDS,
    Block,
    Context,
    Example,
    Finding,
    OnBlock,
    Rule,
    Source,
    Trigger,
    folded,
    is_marked,
    listed_tag,
    replace,
    say,
    word_set,
)
from deskcheck_rules.common.neighbours import is_own_english, occurrences, words_after, words_before
from deskcheck_rules.consistency.lookup import letter_runs, spans_of

# Hyphenated before a noun by nearly every publisher. "High level" and the like are too often left open.
_BEFORE_A_NOUN = word_set(
    """built-in so-called well-known well-defined well-established well-studied well-understood well-formed
    well-suited well-behaved well-documented ill-defined ill-posed ill-formed state-of-the-art up-to-date out-of-date
    out-of-the-box off-the-shelf end-to-end step-by-step case-by-case one-to-one one-to-many many-to-one many-to-many
    face-to-face peer-to-peer day-to-day side-by-side easy-to-use ready-to-use human-readable machine-readable
    user-defined user-friendly user-specified thread-safe type-safe memory-safe
    read-only fine-grained coarse-grained long-running long-lived short-lived long-standing time-consuming
    error-prone general-purpose special-purpose domain-specific platform-specific language-specific
    application-specific task-specific data-driven object-oriented real-valued complex-valued one-dimensional
    two-dimensional three-dimensional high-dimensional low-dimensional in-depth follow-up
    single-threaded hand-written"""
)
_BY_LONGEST_WORD: dict[str, list[str]] = {}
for _compound in sorted(_BEFORE_A_NOUN):
    _BY_LONGEST_WORD.setdefault(max(_compound.split("-"), key=len), []).append(_compound.replace("-", " "))
_PREFIXES = word_set("non self")
_AFTER_SELF = word_set(
    """contained explanatory evident consistent supervised attention similar adjoint describing documenting hosted
    signed referential sufficient organizing organising balancing reported"""
)
# Latin and French: "sine qua non", "persona non grata".
_NO_PREFIX_AFTER = word_set("qua persona ou")
_DETERMINERS = word_set("a an the its our their your some many several any each every another no of with for")


def check(block: Block, context: Context) -> Iterator[Finding]:
    text = block.text
    for key in sorted(letter_runs(block) & _BY_LONGEST_WORD.keys()):
        for phrase in _BY_LONGEST_WORD[key]:
            for start, end in spans_of(block, phrase) if phrase in folded(block) else ():
                if _modifies_a_noun(block, phrase, start, end) and is_own_english(block, start, end):
                    right = "-".join(text[start:end].split())
                    message = say(
                        f"Before a noun, write “{right}”.", f"名詞の前では「{right}」と書いてください。"
                    )
                    yield Finding(start, end, message, (replace(start, end, right, safe=False),))


def check_prefixes(block: Block, context: Context) -> Iterator[Finding]:
    for prefix, start, end in occurrences(block, _PREFIXES):
        word = words_after(block, end, 1)[0]
        if not block.text.startswith(f" {word}", end) or not _takes(prefix, word):
            continue
        if words_before(block, start, 1)[0] not in _NO_PREFIX_AFTER and is_own_english(block, start, end):
            end += 1 + len(word)
            right = "-".join(block.text[start:end].split())
            message = say(
                f"“{prefix}” is no word by itself here. Write “{right}”.",
                f"「{prefix}」はここでは独立した語ではありません。「{right}」と書いてください。",
            )
            yield Finding(start, end, message, (replace(start, end, right, safe=False),))


def _takes(prefix: str, word: str) -> bool:
    if prefix == "self":
        return word in _AFTER_SELF
    return (
        word.islower()
        and word not in FUNCTION_WORDS
        and (listed_tag(word) or "").startswith(("J", "N", "VBN", "VBG", "CD"))
    )


def _modifies_a_noun(block: Block, phrase: str, start: int, end: int) -> bool:
    text = block.text
    if (
        text[start - 1 : start] != " "
        or text[end : end + 1] != " "
        or is_marked(block, start, end, "generated")
    ):
        return False
    before, after = words_before(block, start, 1)[0], words_after(block, end, 1)[0].lower()
    if before not in _DETERMINERS or after in FUNCTION_WORDS or not after[:1].isalpha():
        return False
    # "Advance the state of the art step by step": the noun opens a phrase of its own.
    if words_after(block, end, 3)[1:] in (["by", after], ["after", after]):
        return False
    # "The user defined types earlier": the first word may be the subject.
    if phrase.startswith("user ") and phrase.endswith("ed") and before == "the":
        return False
    if phrase == "long running" and after.startswith("time"):
        return False
    tag = listed_tag(after) or "NN"
    return tag.startswith(("N", "J")) or (tag in ("VB", "VBP") and before in ("a", "an"))


RULE = Rule(
    id="compound-hyphen",
    summary=say(
        "A compound before a noun lacks its hyphen, as in “a built in tool”.",
        "名詞を修飾する複合語にハイフンがありません。",
    ),
    why=say(
        "The hyphen shows that the words describe the noun together.",
        "ハイフンは、複数の語がひとまとまりで名詞にかかることを示します。",
    ),
    how_to_fix=say("Join the words with hyphens.", "ハイフンでつないでください。"),
    leaves_alone=(
        "A compound after its noun (*the tool is built in*), compounds that are often left open (*open source "
        "software*), and quotations."
    ),
    sources=(Source("A convention of English spelling"),),
    severity="info",
    habit="message",
    gives_way_to=("orthographic-variant", "preferred-term", "term-form"),
    checks=(OnBlock(check), OnBlock(check_prefixes)),
    trigger=Trigger(words=_BEFORE_A_NOUN | _PREFIXES),
    examples=(
        Example("It has a ⟦built in⟧ clock and uses a ⟦well known⟧ method."),
        Example("The proof is ⟦self contained⟧ but ⟦non trivial⟧."),
        Example("The left hand rests during a long running time."),
        Example("The clock is built in, and the state of the art in clocks is well known."),
    ),
)
