import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from deskcheck.model import (
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    Message,
    OnManuscript,
    Rule,
    Trigger,
    Verdict,
    folded,
    from_blocks,
    is_listed,
    keep_case,
    listed_tag,
    say,
    word_set,
)
from deskcheck_rules.common.chaff import WITH_CHAFF
from deskcheck_rules.common.minority import ANY_SHARE
from deskcheck_rules.consistency.lookup import has_name_capitals, is_own_spelling, letter_runs, spans_of
from deskcheck_rules.consistency.orthographic_variant_in_chaff import more_spellings
from deskcheck_rules.consistency.orthographic_variant_ja import flag_japanese_spellings
from deskcheck_rules.consistency.spellings import Spelling, flag_spellings
from deskcheck_rules.sources import CHAFF, FEDERAL_PLAIN_LANGUAGE

_RUN = LazyPattern(r"[a-z]+")
_AFTER_HYPHEN = LazyPattern(r"-([a-z]{3,})")
_ENDING = LazyPattern(r"(?:ies|ied|ing|e?s|ed|ly|ity|e|y)$")
# "We use case studies", "the data set by the user": the two words are no compound.
_VERB_BEFORE = LazyPattern(r"\b(?:we|to|i|you|they|can|will|may|must|should) $")
_SUSPENDED_BEFORE = LazyPattern(r"\w-(?:,? (?:and|or|and/or|to|nor|vs\.?|versus) |, | ?/ ?)$")
_SUSPENDED_AFTER = LazyPattern(r",? (?:and|or) -\w")
# The words that an acronym stands for are a fixed name.
_ACRONYM_AFTER = LazyPattern(r" \([A-Z]{2,}s?\)")
# These make one modifier with the noun before them.
_ENDS_A_MODIFIER = word_set(
    "specific aware agnostic dependent independent based related oriented driven friendly centric neutral wide"
)
_VERBS = word_set("use test check work change")
_VERB_AFTER = LazyPattern(
    r"(?<=set) (?:by|up|aside)\b|(?<=point) (?:to|out)\b|(?<=scales) (?:with|as|\w+ly)\b"
)


class _Variants(NamedTuple):
    # The same for a word's singular and plural.
    subject: str
    # Each way of writing it, in the same order for all words of the subject.
    texts: tuple[str, ...]


class _Lists(NamedTuple):
    by_first_run: dict[str, list[tuple[str, _Variants]]]
    prefixes: tuple[str, ...]
    other_words: frozenset[str]
    by_ear: frozenset[str]


@cache
def _lists() -> _Lists:
    data = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    groups = []
    for key, joints in (("compounds", ("", "-", " ")), ("joined", ("", "-"))):
        for entry in data[key].split():
            for ending in ("", "es" if entry.endswith("x") else "s"):
                groups.append(_Variants(entry, tuple(entry.replace("+", joint) + ending for joint in joints)))
    for entry in (data["spellings"] + data["by_ear"]).split():
        words, _, endings = entry.replace("_", " ").rstrip(")").partition("(")
        for ending in {"", *endings.split(",")}:
            groups.append(_Variants(entry, tuple(word + ending for word in words.split("/"))))
    index: dict[str, list[tuple[str, _Variants]]] = {}
    for group in groups:
        for text in group.texts:
            index.setdefault(next(_RUN.finditer(text))[0], []).append((text, group))
    return _Lists(
        index, tuple(data["prefixes"].split()), word_set(data["other_words"]), word_set(data["by_ear"])
    )


def _trigger() -> Trigger:
    """A compound's first form is the closed one, which is a slip only beside another."""
    groups = {group for found in _lists().by_first_run.values() for _, group in found}
    return Trigger(
        words=[text for group in groups for text in group.texts["+" in group.subject :]],
        prose=[f"{prefix}-" for prefix in _lists().prefixes],
        japanese=True,
        settings=("follows_chaff",),
    )


def _prefixed(prefix: str, rest: str) -> _Variants | None:
    if prefix + rest in _lists().other_words:
        return None
    return _Variants(f"{prefix}+{_ENDING.sub('', rest)}", (prefix + rest, f"{prefix}-{rest}"))


@lru_cache(maxsize=2**12)
def _candidates(run: str) -> dict[str, list[tuple[str, _Variants]]]:
    """What a run of letters may be, or start, by the run with which that ends."""
    lists = _lists()
    found: dict[str, list[tuple[str, _Variants]]] = {}
    for text, group in lists.by_first_run.get(run, ()):
        found.setdefault(_RUN.findall(text)[-1], []).append((text, group))
    if not found and run.startswith(lists.prefixes):
        for prefix in lists.prefixes:
            rest = run.removeprefix(prefix)
            if rest != run and len(rest) >= 4 and _is_word(rest) and (variants := _prefixed(prefix, rest)):
                return {run: [(run, variants)]}
    return found


def _is_word(word: str) -> bool:
    return bool(listed_tag(word) or listed_tag(word.removesuffix("s")))


def gather(block: Block) -> list[Mark[Spelling]]:
    return sorted(_spellings(block), key=lambda mark: mark.start)


def _spellings(block: Block) -> Iterator[Mark[Spelling]]:
    text, runs = folded(block), letter_runs(block)
    wanted = {
        word: variants
        for candidates in filter(None, map(_candidates, runs))
        for last in candidates
        if last in runs
        for word, variants in candidates[last]
    }
    for prefix in runs.intersection(_lists().prefixes):
        for _, end in spans_of(block, prefix):
            rest = _AFTER_HYPHEN.match(text, end)
            if rest and (variants := _prefixed(prefix, rest[1])):
                wanted.setdefault(prefix + rest[0], variants)
    for word, variants in wanted.items():
        for start, end in spans_of(block, word):
            if variants.texts[1:2] == (word,) and len(variants.texts) == 3 and _precedes_a_noun(text, end):
                continue
            if "-" in word and _is_beside_a_suspended_hyphen(text, start, end):
                continue
            if _stands_alone(text, start, end) and is_own_spelling(block, start, end):
                typed = block.text[start:end]
                rewrites = tuple((str(n), keep_case(typed, each)) for n, each in enumerate(variants.texts))
                form = str(variants.texts.index(word))
                in_doubt = has_name_capitals(block, start, end) or _shares_a_part(text, start, end, variants)
                in_doubt = in_doubt or _may_differ_by_role(text, start, end, variants)
                in_doubt = in_doubt or variants.subject in _lists().by_ear
                in_doubt = in_doubt or bool(_ACRONYM_AFTER.match(block.text, end))
                is_standard = "+" in variants.subject and is_listed(word)
                spelling = Spelling(variants.subject, form, typed, rewrites, "", in_doubt, is_standard)
                yield Mark(spelling, start, end)


def _is_beside_a_suspended_hyphen(text: str, start: int, end: int) -> bool:
    """The hyphen is needed for the parallel: "single- and multi-layer", "pre-test and -treatment"."""
    return bool(_SUSPENDED_BEFORE.before(text, start, 12) or _SUSPENDED_AFTER.match(text, end))


def _precedes_a_noun(text: str, end: int) -> bool:
    """There, an open compound rightly takes a hyphen: "file-system cache", "file-system aware"."""
    following = _RUN.match(text, end + 1) if text.startswith(" ", end) else None
    return following is not None and (
        following[0] in _ENDS_A_MODIFIER or listed_tag(following[0]) in ("NN", "NNS")
    )


def _may_differ_by_role(text: str, start: int, end: int, variants: _Variants) -> bool:
    """A hyphen may mark a modifier or a verb, and the closed form a noun: "run-time checks" of "a runtime"."""
    first, _, second = variants.subject.partition("+")
    if not second or first in _lists().prefixes or first == "e":
        return False
    if "-" in text[start:end]:
        return _precedes_a_noun(text, end) or bool(_VERB_BEFORE.before(text, start))
    is_closed = text[start:end].isalpha()
    return is_closed and (len(variants.texts) == 2) != _precedes_a_noun(text, end)


def _shares_a_part(text: str, start: int, end: int, variants: _Variants) -> bool:
    """Joining or parting the words would break "start and end points" or "endpoint-preserving"."""
    if text[start:end].isalpha():
        return " " in variants.texts[-1] and "-" in (text[start - 1 : start], text[end : end + 1])
    return " " in text[start:end] and text.endswith((" and ", " or ", "/"), 0, start)


def _stands_alone(text: str, start: int, end: int) -> bool:
    """A longer compound moves the hyphens: "non-user-defined", "big-data set"."""
    word = text[start:end]
    if not word.isalpha() and "-" in (text[start - 1 : start], text[end : end + 1]):
        return False
    if " " not in word:
        return True
    is_verb = word.partition(" ")[0] in _VERBS and _VERB_BEFORE.before(text, start)
    return not is_verb and not _VERB_AFTER.match(text, end)


def _message(rare: Spelling, usual: Spelling) -> Message:
    return say(
        f"“{rare.text}” is written differently elsewhere: “{usual.text}”.",
        f"「{rare.text}」は、ほかの箇所では「{usual.text}」と書かれています。",
    )


def _judge_as_chaff(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if context.settings.follows_chaff:
        from deskcheck_rules.consistency import name_casing

        yield from flag_spellings(from_blocks(more_spellings), _message).run(manuscript, context)
        yield from name_casing.judge(manuscript, context)


RULE = Rule(
    id="orthographic-variant",
    summary=say("One word is written in two accepted ways.", "同じ語の表記が揺れています。"),
    why=say(
        "A reader may wonder whether two things are meant, and a search finds only one of them.",
        "別のものを指すのかと読み手が迷い、検索でも一方しか見つかりません。",
    ),
    how_to_fix=say(
        "Keep to one. The rarer way is reported, or on a tie the later one. To choose for yourself, use `prefer`.",
        "どちらかにそろえてください。少ないほうを報告します。表記を指定するには `prefer` を使います。",
    ),
    leaves_alone=(
        "Pairs that are different words (“set up” and “setup”, “re-cover” and “recover”), longer compounds, "
        "names, quotations, identifiers, and words under `names` or `prefer`. British and American spellings "
        "belong to `spelling-consistency`. Unless the rule is asked for, an English form is reported only "
        "if the other has three times its uses, some in the same file, and not where a noun may differ "
        "from its modifier or both go by ear (*toward*, *towards*). Nor is a closed form that the dictionary has "
        "(*metadata*). A hyphen beside a suspended one (*single- and multi-layer*) is never reported."
        " In Japanese: compounds that drop their okurigana (申込期限), and the long vowel, which has its own rule."
        " By default also: a Japanese word that has no clearly usual spelling, and kana such as できる among kanji."
        " Nor, by default, the words before an acronym, an open compound among hyphenated ones (*use case*),"
        " or okurigana or kanji that the manuscript or the site has often, in several files (書込む, 出来る)."
        " With a `chaff.yaml`, it also compares verbs and adjectives in kanji and kana, long vowels inside"
        " a loanword, and the capitals of names. Unlike chaff, it leaves a noun in kana alone, which may"
        " be any of several."
        " Nor does it report a name in lower case that is not far outnumbered, as that may be a command."
        " In a site, a page that keeps to a form which the other pages hardly use is reported too,"
        " unless it is a post or, by default, the form has a hyphen (*trade-off*)."
    ),
    sources=(FEDERAL_PLAIN_LANGUAGE, CHAFF),
    severity="info",
    habit="message",
    options=(ANY_SHARE,),
    languages=("en", "ja"),
    gives_way_to=("hiragana-fukushi", "name-casing", "preferred-term", "term-form", "term-consistency"),
    checks=(
        flag_spellings(from_blocks(gather), _message),
        flag_japanese_spellings(_message),
        OnManuscript(_judge_as_chaff),
    ),
    trigger=Trigger(computed=_trigger),
    examples=(
        Example(
            "One dataset is small. The other datasets are large. Each ⟦data set⟧ is public.",
            suggested="One dataset is small. The other datasets are large. Each dataset is public.",
        ),
        Example(
            "A nonlinear model fits nonlinear tides and ⟦non-linear⟧ winds.",
            suggested="A nonlinear model fits nonlinear tides and nonlinear winds.",
        ),
        Example("Send an email. We answer each ⟦e-mail⟧."),
        Example("One endpoint is fixed. The other endpoint moves. Mark the start and ⟦end points⟧."),
        Example("We set up the rig. The setup is simple, and one setup serves all."),
        Example("One timescale is short and one timescale long. The run time scales with the load."),
        Example("We recover the chairs, recover the sofa, and then re-cover them in wool."),
        Example(
            "点検を行う。清掃も行う。昨日は修理を⟦行なっ⟧た。",
            suggested="点検を行う。清掃も行う。昨日は修理を行った。",
        ),
        Example(
            "画面で確認できる。設定も変更できます。結果は保存⟦出来⟧ない。",
            suggested="画面で確認できる。設定も変更できます。結果は保存できない。",
        ),
        Example("画面で確認できる。今年は米の出来がよく、出来事も多い。"),
        Example("問い合わせが増えた。⟦問合せ⟧には翌日に答える。"),
        Example("申し込みは申込期限までに行う。速く走れる人が走る。"),
        Example("It has run-time linking and run-time checks. All ⟦runtimes⟧ allow that."),
        Example("A multilayer film is a multilayer coat. We test single- and multi-layer films."),
        Example("海を見る。空を見る。星を⟦みる⟧。読んでみる。", format="markdown", files=WITH_CHAFF),
        Example("海を見る。空を見る。読んでみる。", format="markdown", files=WITH_CHAFF),
        Example(
            "⟦パーティション⟧を切る。パティションを消す。パティションを足す。",
            format="markdown",
            files=WITH_CHAFF,
        ),
        Example(
            "TideWatch reads it. TideWatch logs it. We ship ⟦Tidewatch⟧ today.",
            format="markdown",
            files=WITH_CHAFF,
        ),
        Example("いい海だ。いい空だ。風も良く、波も穏やかだ。", format="markdown", files=WITH_CHAFF),
        Example("One file system is full and one file system is new. We use file-system agnostic tools."),
        Example("One file system is full and one file system is new. The ⟦file-system⟧ is slow."),
    ),
)
