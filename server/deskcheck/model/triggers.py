"""What a manuscript must hold before a rule can have anything to say, so that its code need not be loaded."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Literal, NamedTuple

from deskcheck.language.patterns import LazyPattern
from deskcheck.language.placeholders import PLACEHOLDERS
from deskcheck.language.words import fold
from deskcheck.model.passages import Passage
from deskcheck.model.settings import RuleSetting, Settings

if TYPE_CHECKING:
    from deskcheck.model.blocks import Block
    from deskcheck.model.phrases import PhraseList

# Of one block. "words" is never less than `count_words` gives; "capitals" counts A to Z.
Count = Literal["words", "capitals"]

LONGEST_STRETCH = 3
# More prose than this shows nearly any word, and splitting it would cost more than it could save.
_MOST_SPLIT = 50_000
_UNUSUAL = LazyPattern(rf"[^ -~\t\n\r{PLACEHOLDERS}]")
_DIGIT = LazyPattern(r"\d")
_DIGITS_AS_0 = bytes(48 if 48 <= code <= 57 else code for code in range(256))
_RUNS_ONLY = bytes(code if 97 <= code <= 122 or 48 <= code <= 57 else 32 for code in range(256))
_CAPITALS_AS_A = bytes(65 if 65 <= code <= 90 else 32 for code in range(256))
_pattern = cache(LazyPattern)


class Trigger(NamedTuple):
    """Any one of these wakes the rule. Without them all, it must report nothing, not even that it was skipped."""

    # Words or phrases of the prose, in any case.
    words: Collection[str] = ()
    # Word lists, by any of their phrases, but for English ones in the groups that cannot make a finding alone.
    phrases: "tuple[PhraseList, ...]" = ()
    except_groups: Collection[str] = ()
    # Parts of the prose, in any case. A digit stands for any digit, and a line feed for a block's start.
    prose: Collection[str] = ()
    # Likewise, but also of the source and of an inline's value.
    text: Collection[str] = ()
    # A regular expression that the prose matches as it is written, where case matters. A line feed opens each block.
    pattern: str = ""
    # Kinds of fact, of block, of surrounding and of inline.
    kinds: Collection[str] = ()
    # Names of command facts.
    commands: Collection[str] = ()
    # This many characters of prose in the whole manuscript.
    length: int | None = None
    # A count, an option and a factor: a block's count exceeds the option's value times the factor.
    more_than: Collection[tuple[Count, str, int]] = ()
    # This many of the capitals A to Z in a row, in the prose.
    capitals: int | None = None
    japanese: bool = False
    # In the source or the prose, anything but printable ASCII, tabs, line ends and placeholders.
    unusual_characters: bool = False
    # Fields of `Settings` that are not empty.
    settings: Collection[str] = ()
    # Options of the rule, each with a value.
    choices: Collection[tuple[str, str]] = ()
    # A config file or `--select` names the rule.
    asked_for: bool = False
    # In place of all these, for signs that are costly to work out: only the manifest's writer calls it.
    computed: "Callable[[], Trigger] | None" = None


def any_of(triggers: Collection[Trigger]) -> Trigger:
    """A text meets it if it meets one of them, unless by `pattern`, `more_than` or the settings."""

    def joined(field: str) -> frozenset[str]:
        return frozenset().union(*(getattr(each, field) for each in triggers))

    return Trigger(
        words=joined("words"),
        prose=joined("prose"),
        text=joined("text"),
        kinds=joined("kinds"),
        commands=joined("commands"),
        length=min((each.length for each in triggers if each.length is not None), default=None),
        capitals=min((each.capitals for each in triggers if each.capitals), default=None),
        japanese=True,
        unusual_characters=any(each.unusual_characters for each in triggers),
    )


def runs_in(text: str) -> list[str]:
    """The runs of ASCII letters, and of digits. However a rule splits words, a word's runs are runs of its text."""
    runs = fold(text).encode("ascii", "replace").translate(_RUNS_ONLY).decode().split()
    if all(map(str.isalpha, runs)):
        return runs
    return [part for run in runs for part in ((run,) if run.isalpha() or run.isdigit() else _parted(run))]


def stretches_of(runs: Sequence[str], size: int) -> Iterator[str]:
    """Each so many runs in a row, as the manifest spells them."""
    return map("+".join, zip(*(runs[skipped:] for skipped in range(size)), strict=False))


def as_searched(text: str) -> str:
    """In lower case, with every digit as 0."""
    return (
        text.encode().lower().translate(_DIGITS_AS_0).decode()
        if text.isascii()
        else _DIGIT.sub("0", text.lower())
    )


def _parted(run: str) -> list[str]:
    edges = [at for at in range(1, len(run)) if run[at].isdigit() != run[at - 1].isdigit()]
    return [run[start:end] for start, end in pairwise([0, *edges, len(run)])]


def _with_folded(parts: Sequence[str]) -> str:
    """A rule may search the text as it is, or `folded`."""
    others = (folded for part in parts if not part.isascii() and (folded := fold(part)) != part.lower())
    return "\n".join(map(as_searched, ["", *parts, *others]))


class Signs:
    """What some passages of a manuscript show. Each part is worked out only if a trigger asks for it."""

    def __init__(self, passages: Iterable[Passage], manuscript_length: int, settings: Settings) -> None:
        self._passages = list(passages)
        self._length = manuscript_length
        self._settings = settings

    def meet(self, trigger: Trigger, setting: RuleSetting) -> bool:
        """The trigger is as the manifest has it: its words are stretches of runs, and its phrases are among them."""
        return self._is_set_for(trigger, setting) or (bool(self._passages) and self._shows(trigger, setting))

    def _is_set_for(self, trigger: Trigger, setting: RuleSetting) -> bool:
        return bool(
            (trigger.length is not None and self._length >= trigger.length)
            or (trigger.settings and any(getattr(self._settings, name) for name in trigger.settings))
            or (trigger.choices and any(setting.options[name] == value for name, value in trigger.choices))
            or (trigger.asked_for and setting.asked_for)
        )

    def _shows(self, trigger: Trigger, setting: RuleSetting) -> bool:
        return bool(
            (trigger.japanese and self.has_japanese)
            or (trigger.kinds and not self._kinds.isdisjoint(trigger.kinds))
            or (trigger.commands and not self._commands.isdisjoint(trigger.commands))
            or (trigger.prose and any(map(self._searched_prose.__contains__, trigger.prose)))
            or (trigger.text and any(map(self._searched_text.__contains__, trigger.text)))
            or (trigger.pattern and _pattern(trigger.pattern).search(self._prose))
            or (trigger.unusual_characters and self._has_unusual_characters)
            or (trigger.capitals and b"A" * trigger.capitals in self._capitals)
            or (
                trigger.words
                and (len(self._prose) > _MOST_SPLIT or not self._words.isdisjoint(trigger.words))
            )
            or (trigger.more_than and self._exceeds(trigger, setting))
        )

    def _exceeds(self, trigger: Trigger, setting: RuleSetting) -> bool:
        return any(
            _COUNTS[count](block.text) > setting.options[option] * factor
            for count, option, factor in trigger.more_than
            for block in self._blocks
            # No count exceeds the length.
            if len(block.text) > setting.options[option] * factor
        )

    @cached_property
    def has_japanese(self) -> bool:
        return any(passage.japanese_characters for passage in self._passages)

    @cached_property
    def _blocks(self) -> "list[Block]":
        return [mapped.block for passage in self._passages for mapped in passage.blocks]

    @cached_property
    def _prose(self) -> str:
        return "".join(f"\n{block.text}" for block in self._blocks)

    @cached_property
    def _beside_prose(self) -> list[str]:
        values = "\n".join([inline.value for block in self._blocks for inline in block.inlines])
        return [values, *(passage.source for passage in self._passages)]

    @cached_property
    def _searched_prose(self) -> str:
        return _with_folded([block.text for block in self._blocks])

    @cached_property
    def _searched_text(self) -> str:
        return self._searched_prose + _with_folded(self._beside_prose)

    @cached_property
    def _words(self) -> set[str]:
        runs = runs_in(self._prose)
        return set(runs).union(*(stretches_of(runs, size) for size in range(2, LONGEST_STRETCH + 1)))

    @cached_property
    def _capitals(self) -> bytes:
        return _capitals_in(self._prose)

    @cached_property
    def _has_unusual_characters(self) -> bool:
        return any(map(_UNUSUAL.search, (self._prose, *self._beside_prose)))

    @cached_property
    def _kinds(self) -> set[str]:
        kinds: set[str] = set().union(*(passage.fact_kinds for passage in self._passages))
        for block in self._blocks:
            kinds.update((block.kind,), block.within, (inline.kind for inline in block.inlines))
        return kinds

    @cached_property
    def _commands(self) -> set[str]:
        # A bibliography's entry would be parsed to list its facts.
        passages = (each for each in self._passages if "command" in each.fact_kinds)
        facts = (mark.value for passage in passages for mark in passage.facts)
        return {fact.name.strip("\\*") for fact in facts if fact.kind == "command"}


def _capitals_in(text: str) -> bytes:
    return text.encode("ascii", "replace").translate(_CAPITALS_AS_A)


def _most_words_in(text: str) -> int:
    """Each word holds a run of ASCII letters and digits, or some other letter."""
    return len(runs_in(text)) + len(text) - len(text.encode("ascii", "ignore"))


_COUNTS: dict[Count, Callable[[str], int]] = {
    "words": _most_words_in,
    "capitals": lambda text: _capitals_in(text).count(b"A"),
}
