"""What is reported on a config file, and the advice that goes with it."""

from collections.abc import Iterable
from typing import NamedTuple

from deskcheck.language.mistyping import nearest_name
from deskcheck.model import Fix, Message, Severity, did_you_mean, ja, message_of, replace, say

Span = tuple[int, int]
# The rule that reports what is wrong with a preset, or with the choice of one.
PROFILE = "pdf/profile"
_NOUNS = {
    "genre": "ジャンル",
    "key": "キー",
    "kind of block": "ブロックの種類",
    "language": "言語",
    "level": "レベル",
    "message language": "メッセージの言語",
    "option": "オプション",
    "page size": "用紙サイズ",
    "part of speech": "品詞",
    "scope": "適用範囲",
    "setting": "設定",
    "severity": "重大度",
    "style": "スタイル",
}


class Problem(NamedTuple):
    start: int
    end: int
    message: Message
    fixes: tuple[Fix, ...] = ()
    rule: str = "invalid-config"
    severity: Severity = "error"
    # The one rule that it keeps from running, if it is only one.
    concerns: str = ""


class Remarks(NamedTuple):
    problems: tuple[Problem, ...] = ()
    # Rules that the file names and deskcheck lacks, each with the reason to give.
    skipped: tuple[tuple[str, Message], ...] = ()
    # It could not be parsed: what it says is the last good reading, or nothing.
    broken: bool = False
    # A file that it extends is missing.
    incomplete: bool = False


class UnparsableError(ValueError):
    def __init__(self, span: Span, message: str) -> None:
        super().__init__(message)
        self.problem = problem_at(span, message)


def problem_at(span: Span, message: str, suggestion: str | None = None, *, quoted: bool = True) -> Problem:
    fixes = []
    if suggestion:
        text = f'"{suggestion}"' if quoted else suggestion
        title = say(f'Change to "{suggestion}"', f"「{suggestion}」に変更する")
        # A guess at a setting is for its author to accept, so `--fix` leaves it.
        fixes.append(replace(*span, text, safe=False, title=title, raw=True))
    return Problem(*span, did_you_mean(message_of(message), suggestion, is_typed=True), tuple(fixes))


def nearest(word: str, known: Iterable[str]) -> str | None:
    by_lower = {name.lower(): name for name in known}
    word = word.lower()
    # "paper" means "academic/paper".
    member = next((name for name in by_lower if name.endswith(f"/{word}")), None)
    best = word if word in by_lower else member or nearest_name(word, by_lower, likeness=0.6)
    return None if best is None else by_lower[best]


def one_of(names: Iterable[str]) -> Message:
    listed = list(names)
    *first, last = (f'"{name}"' for name in listed)
    japanese = "".join(f"「{name}」" for name in listed) + "のいずれか" * bool(first)
    return say(f"{', '.join(first)} or {last}" if first else last, japanese)


def noun(what: str) -> Message:
    """What a name in a config file stands for. One that is not listed is just a value in Japanese."""
    return what if isinstance(what, Message) else say(what, _NOUNS.get(what, "値"))


def unknown(what: str, name: str, known: Iterable[str] | None = None) -> Message:
    """With `known`, it lists what may stand there."""
    english, japanese = f'Unknown {what} "{name}".', f"「{name}」という{ja(noun(what))}はありません。"
    if known is None:
        return say(english, japanese)
    choices = one_of(known)
    return say(f"{english} Use {choices}.", f"{japanese}{ja(choices)}を指定してください。")


def syntax_error(cause: str) -> Message:
    """In a parser's own words, which are English."""
    return say(cause, f"ここに構文の誤りがあります（{cause}）")
