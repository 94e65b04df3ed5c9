"""Which common katakana word a rare one is a slip for.

A run of katakana is read in two ways: as words that were meant, and as words of which one has a slip. A reading costs
the negative logarithm of its likelihood, by the counts that `tools/kana_slips` takes.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from math import inf, log
from pathlib import Path

from rapidfuzz.distance import Postfix, Prefix

from deskcheck.language.english import word_set
from deskcheck.language.morphemes import is_japanese_word, is_japanese_word_or_name

COUNTS = Path(__file__).with_name("data") / "loanwords.tsv"

_LONGEST = 24
# So many uses make a word common.
_COMMON = 20
# The cost of a word that is used once.
_ONCE = 13.5
# The cost of a word that the manuscript itself uses often.
_TERM = 5.0
# A word that nothing knows costs more, and more again for each kana.
_UNKNOWN, _UNKNOWN_KANA = 9.0, 2.2
_MARGIN = 2.8
_SOUNDS_ALIKE = word_set(
    """カガ キギ クグ ケゲ コゴ サザ シジ スズ セゼ ソゾ タダ テデ トド ハバパ ヒビピ フブプ ヘベペ ホボポ
    ンソ シツ アァ イィ ウゥ エェ オォ ツッ ヤャ ユュ ヨョ"""
)
# These words of two kana do start compounds.
_SHORT_WORDS = word_set("コア サブ ミニ メタ ゼロ タグ ログ バグ ノン")
# Ways of spelling one sound.
_VARIANTS = frozenset({"ーイ", "ーウ", "ーア", "ーィ", "ーッ", "アヤ", "ブヴ", "キク", "ジヂ", "ズヅ"})
# What -er adds after these: ミニファイア, マッチャ.
_DOER_TAILS = {"イ": ("ア", "ヤ"), "チ": ("ャ",), "ジ": ("ャ",), "リ": ("ア",)}
# The last kana of a word in -er and in -ee or -y, and those of the words that they come from.
_ENDINGS = (
    ("カ", "キ", "クキカ"),
    ("ガ", "ギ", "グガ"),
    ("サ", "シ", "スサ"),
    ("ザ", "ジ", "ズザ"),
    ("タ", "", "ト"),
    ("ダ", "", "ド"),
    ("ナ", "ニ", "ンナ"),
    ("バ", "ビ", "ブバ"),
    ("パ", "ピ", "プパ"),
    ("マ", "ミ", "ムマ"),
    ("ラ", "リ", "ルラ"),
)


@cache
def _counts() -> dict[str, int]:
    rows = (line.split("\t") for line in COUNTS.read_text(encoding="utf-8").splitlines())
    return {word: int(count) for word, count in rows}


@cache
def _common_by_key() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for word, count in _counts().items():
        if count >= _COMMON and len(word) >= 4:
            for key in slip_keys(word):
                index.setdefault(key, []).append(word)
    return index


def slip_keys(word: str) -> set[str]:
    """Two words that one slip parts have a key in common."""
    return {word, *(word[:at] + word[at + 1 :] for at in range(len(word)))}


def difference(typed: str, meant: str) -> tuple[int, str, str]:
    """Where two texts part, and what each has from there until they agree again."""
    at = Prefix.similarity(typed, meant)
    same = Postfix.similarity(typed[at:], meant[at:])
    return at, typed[at : len(typed) - same], meant[at : len(meant) - same]


def _slip_cost(typed: str, meant: str) -> float:
    """Infinite unless one slip parts the two, and for two spellings of one sound."""
    at, old, new = difference(typed, meant)
    same = len(typed) - at - len(old)
    if len(old) == 2 and old == new[::-1]:
        return 7
    if max(len(old), len(new)) != 1 or {old + new, new + old} & _VARIANTS:
        return inf
    if old and new and typed[at + 1 :] in ("", "ー") and _is_derived(old, new, typed[at + 1 :]):
        return inf
    if old + new in ("ー", "ッ") and typed[at - 1 : at] != old:
        # Writers differ on these (ガーベージ, シンタクス), but seldom leave out a long vowel within a word.
        return 10 if same and new == "ー" else inf
    if old and new:
        return 7.5 if any(old in group and new in group for group in _SOUNDS_ALIKE) else 12
    if (at == 0 and (old in ("リ", "デ") or (old == "プ" and meant[0] in "リレロ"))) or (
        not same and old in ("ド", "ン", "ズ", "ス")
    ):
        return inf  # re-, de-, pre-, pro-, -ed, -n, -s
    if not same and old in _DOER_TAILS.get(meant[-1], ()):
        return inf
    if old:
        return 7 if typed[at - 1 : at] == old else 11 if at and same else 14
    return 7.5


def _is_derived(old: str, new: str, rest: str) -> bool:
    """Whether a word's last kana differs by an English ending: インポータ (-er), トレーニー (-ee)."""
    return any(new in bases and (old == doer or (rest and old == done)) for doer, done, bases in _ENDINGS)


@lru_cache(maxsize=2**14)
def _word_cost(word: str) -> float:
    if count := _counts().get(word) or _counts().get(word + "ー") or _counts().get(word.removesuffix("ー")):
        return _ONCE - log(count)
    if len(word) > 2 and any(map(is_japanese_word, (word, word + "ー", word.removesuffix("ー")))):
        return _ONCE + 1
    return _ONCE + 3 if len(word) > 2 and is_japanese_word_or_name(word) else inf


@lru_cache(maxsize=2**14)
def _compound_cost(run: str) -> float:
    cuts = range(2, len(run) + 1)
    # Nearly any two kana are some word.
    doubt = 0 if run[:2] in _SHORT_WORDS else 5
    heads = ((cut, cost + doubt * (cut == 2)) for cut in cuts if (cost := _word_cost(run[:cut])) < inf)
    return min((cost + _compound_cost(run[cut:]) for cut, cost in heads), default=inf) if run else 0


def is_known_loanword(run: str) -> bool:
    return _word_cost(run) < inf


def is_loanword_slip(typed: str, term: str) -> bool:
    """Whether a run is likelier a slip for a term that its text often uses than a word of its own."""
    if len(typed) > _LONGEST or is_known_loanword(typed):
        return False
    return _TERM + _slip_cost(typed, term) + _MARGIN < _cost_as_typed(typed)


def _cost_as_typed(run: str) -> float:
    return min(_compound_cost(run), _UNKNOWN + _UNKNOWN_KANA * len(run))


def _mendings(run: str) -> Iterator[tuple[float, str]]:
    for start in range(len(run) - 2):
        if (before := _compound_cost(run[:start])) == inf:
            continue
        for end in range(start + 3, len(run) + 1):
            # An ending, and not John: インクルージョン.
            if run.startswith(("ション", "ジョン"), end):
                continue
            if (after := _compound_cost(run[end:])) == inf or _word_cost(
                typed := run[start:end]
            ) <= _ONCE + 1:
                continue
            for word in {word for key in slip_keys(typed) for word in _common_by_key().get(key, ())}:
                # A difference where two words meet is mostly a wrong cut: エンタングル(コ)メント.
                if (start and typed[0] != word[0]) or (end < len(run) and typed.startswith(word)):
                    continue
                yield (
                    before + _slip_cost(typed, word) + _word_cost(word) + after,
                    run[:start] + word + run[end:],
                )


@lru_cache(maxsize=2**12)
def meant_loanword(run: str) -> str | None:
    if len(run) > _LONGEST or is_known_loanword(run):
        return None
    cost, mended = min(_mendings(run), default=(inf, ""))
    return mended if cost + _MARGIN < _cost_as_typed(run) else None
