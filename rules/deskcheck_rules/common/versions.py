"""Version numbers, in prose and in code, with the name that each belongs to."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from deskcheck.model import FUNCTION_WORDS, LazyPattern, Mark, entry_of

_NUMBER = LazyPattern(
    r"(?<![\d.])\d{1,3}+(?:\.\d{1,4}+){0,2}+(?!\.?\d)(?:\.[x*](?!\w))?"
    r"(?P<stage>[-.]?(?:alpha|beta|rc|pre|dev|[ab](?=\d))(?:\.?\d++)?(?![a-z]))?"
)
_NAME = r"(?<![A-Za-z\d_+-])(?P<name>[A-Za-z][A-Za-z\d_.+-]{0,40}?)"
_PINNED = LazyPattern(
    rf"(?i){_NAME}(?:\[[\w,]++\])?(?:[-_.]?(?P<cue>version|tag|ver))?"
    r"""(?P<sign>["']?(?:@|==|:|=|: | [=:]{1,2} |~=|>=|, |>"""
    r"""| (?:--version|-v|--tag)[ =]| version |[-_/ ]|)["']?)"""
    r"(?P<range>[~^]|~> ?|[<>]=? ?)?(?P<v>(?<![a-z])v)?$"
)
_MEASURE = LazyPattern(
    r"(?i) ?(?:%|[kmgt]i?b\b|m?s\b|sec|min|hours?\b|times\b|x\b|px|em\b|[倍秒分個件行回つ章節年月日])"
)
_IN_PROSE = LazyPattern(
    rf"(?i)(?:{_NAME}`?(?:'s|’s| ?の| ?は)? ?)??"
    r"(?P<cue>(?:version|release|ver\.?|tag|バージョン|リリース)(?: is| number)?[:はを]? ?)?"
    r"[`(]?(?P<v>(?<![a-z])v\.?)?$"
)
_OF_NAME = LazyPattern(r"`? (?:release )?of (?:the )?`?(?P<name>[A-Za-z][\w.+-]*\w)")
_LEAST_BEFORE = LazyPattern(
    r"(?i)(?:at least|minimum(?: \w+){0,3}|>=?|≥|最低でも|少なくとも) ?(?:[\w.`]+ ){0,2}[`v]{0,2}$"
)
OR_LATER = LazyPattern(
    r"(?i)`?(?:\+|,? \(?(?:or|and) (?:later|newer|higher|above|greater|up)| ?(?:以上|以降))"
)
_PAST_BEFORE = LazyPattern(
    r"(?i)(?:\b(?:from|since|before|after|until|than|prior to|as of|up to|starting (?:with|in|at)|between|unlike"
    r"|not|instead of|previous(?:ly)?|old(?:er)?|(?:added|introduced|removed|deprecated|fixed|changed"
    r"|new|available|stabili[sz]ed|released|landed) (?:in|with)) (?:(?!the |\w+ing )[\w.`-]+ )?(?:version |release )?"
    r"|(?:\b(?:below|above|section|chapter|figure|table|step|(?-i:Example)|listing)|[<§]=?) ?)[`v]{0,2}$"
)
_PAST_AFTER = LazyPattern(
    r"(?i)`?(?:,? \(?(?:or|and) (?:earlier|older|lower|below|before)| (?:added|introduced|removed|had|was|onwards?)\b"
    r"| ?(?:から|より|以前|以下|未満|まで|で(?:追加|導入|廃止|削除|修正)))"
)
_LETTER = LazyPattern("[A-Za-z]")
_NO_NAMES = frozenset(
    {"version", "versions", "release", "tag", "ver", "v", "download", "install", "use", "latest", "current"}
    | {"required", "app", "target", "package", "rev", "ref"}
)
_AFFIXES = LazyPattern(r"(?i)^create-|-(?:app|toolkit|sdk|bin)$")
_ALIASES = {"nodejs": "node", "nvm": "node", "postgresql": "postgres", "golang": "go", "rustup": "rust"}
_ALIASES |= {
    "rustc": "rust",
    "pyenv": "python",
    "rbenv": "ruby",
    "openjdk": "java",
    "jdk": "java",
    "mongodb": "mongo",
}
_ALIASES |= {"next": "nextjs", "vuejs": "vue"}
_CUED = LazyPattern(r"""(?i)(?:(?<![a-z])v|\w@[~^]?|version["']? ?[:=]? ?["']?)$""")
_OPERAND = LazyPattern(r"(?:[(\[,*+]|[^=>~]=| [-/<>]|:(?= )) ?-?$")
_IN_PATH = LazyPattern(r"(?<!\S)\(?[~.]?/[\w/.-]*$")
_MANAGED = LazyPattern(r"\b(nvm|pyenv|rbenv|rustup)(?: [a-z]++){1,2} v?$")


class Version(NamedTuple):
    shown: str
    numbers: tuple[int, ...]
    # Folded by `program_name`; "" if it has none.
    name: str = ""
    # "least" allows any later one. "other" is in the past, an upper bound, or the number of a section.
    role: Literal["exact", "least", "other"] = "exact"
    # It is surely a version, whatever its name: it has three parts, a `v` or a word that says so.
    is_sure: bool = False
    # In code, a sign such as `@` ties it to its name. In prose, the name is written as a program's is.
    is_tied: bool = False
    stage: str = ""

    def is_series_of(self, other: "Version") -> bool:
        """7.4 and 7.4.1 may be the same."""
        return all(a == b for a, b in zip(self.numbers, other.numbers, strict=False))

    def is_near(self, other: "Version") -> bool:
        """They have as many parts, and are as alike as two releases of one program."""
        differing = sum(a != b for a, b in zip(self.numbers, other.numbers, strict=False))
        is_close = self.numbers[0] == other.numbers[0] != 0 or differing == 1
        return len(self.numbers) == len(other.numbers) > 1 and is_close


def program_name(name: str) -> str:
    folded = "".join(filter(str.isalnum, _AFFIXES.sub("", name))).lower()
    folded = _ALIASES.get(folded, folded)
    return "" if folded in _NO_NAMES or folded in FUNCTION_WORDS else folded


def numbers_of(shown: str) -> tuple[int, ...]:
    return tuple(int(part) for part in shown.split(".") if part.isdecimal())


def _numbers(text: str) -> Iterator[tuple[Version, int, int]]:
    for match in _NUMBER.finditer(text):
        stage = match["stage"] or ""
        if not _MEASURE.match(text, match.end()) or match[0].count(".") == 2:
            numbers = numbers_of(match[0].removesuffix(stage))
            yield Version(match[0], numbers, stage=stage.lstrip("-.")), *match.span()


def versions_in_code(code: str) -> Iterator[Mark[Version]]:
    for version, start, end in _numbers(code):
        pin, size = _PINNED.before(code, start, 60), len(version.numbers)
        managed = _MANAGED.before(code, start)
        sign = pin["sign"].strip("\"'") if pin else ""
        is_cued = bool(pin and (pin["cue"] or pin["v"] or "version" in pin[0].lower()))
        is_tied = bool(managed) or is_cued or sign in ("@", "==") or (sign == ":" and size > 1)
        name = program_name(managed[1] if managed else pin["name"] if pin else "")
        is_image = sign == ":" and code[end : end + 1] in ("", "-", "\n", " ")
        if size == 3 or is_tied or (name and (size == 2 or is_image)):
            is_least = bool(pin and (pin["range"] or sign in (">=", "~=")))
            role: Literal["exact", "least"] = "least" if is_least else "exact"
            is_quoted = bool(pin and pin["sign"].endswith(('"', "'")))
            is_sure = size == 3 or (size == 2 and (is_tied or is_quoted))
            yield Mark(version._replace(name=name, role=role, is_sure=is_sure, is_tied=is_tied), start, end)


def possible_versions(code: str) -> Iterator[Mark[Version]]:
    """Also the numbers of code that only a text can show to be versions, as in `java7` or `// v4`."""
    for version, start, end in _numbers(code):
        pin, size = _PINNED.before(code, start, 60), len(version.numbers)
        name = program_name(pin["name"]) if pin else ""
        is_sure = size == 3 or bool(_CUED.before(code, start, 16))
        if not is_sure and (_OPERAND.before(code, start, 4) or (size == 1 and not name)):
            continue
        role: Literal["exact", "least", "other"] = "exact"
        if (pin and (pin["range"] or ">=" in pin["sign"])) or OR_LATER.match(code, end):
            role = "least"
        elif code[start - 1 : start] in (" ", "v") and is_past(code, start, end) and "FROM" not in code:
            role = "other"
        yield Mark(version._replace(name=name, role=role, is_sure=is_sure), start, end)


def is_past(text: str, start: int, end: int) -> bool:
    return bool(_PAST_BEFORE.before(text, start, 50) or _PAST_AFTER.match(text, end))


def versions_in_prose(text: str) -> Iterator[Mark[Version]]:
    """The text has its code in backticks, as `spelled` gives it."""
    for version, start, end in _numbers(text):
        lead, size = _IN_PROSE.before(text, start, 60), len(version.numbers)
        written = (lead["name"] or "") if lead else ""
        if of := _OF_NAME.match(text, end):
            written = of["name"]
        is_cued = bool(lead and (lead["cue"] or lead["v"]))
        is_sure = size == 3 or is_cued
        name = "" if written.endswith(".") else program_name(written)
        # A model's name, such as X200s, and a folder are no versions.
        is_model = size == 1 and not is_cued and (len(written) == 1 or _LETTER.match(text, end))
        if not (is_sure or name) or is_model or (size == 1 and _IN_PATH.before(text, start, 60)):
            continue
        role: Literal["exact", "least", "other"] = "exact"
        if is_past(text, start, end):
            role = "other"
        elif _LEAST_BEFORE.before(text, start, 50) or OR_LATER.match(text, end):
            role = "least"
        is_tied = bool(name) and _is_program(written, is_first=bool(lead and not of and lead.start() == 0))
        yield Mark(version._replace(name=name, role=role, is_sure=is_sure, is_tied=is_tied), start, end)


def _is_program(word: str, *, is_first: bool) -> bool:
    entry = entry_of(word.lower())
    if word.lower() in ("go", "rust", "python", "ruby", "node", "java", "swift", "react", "rails"):
        return True
    return not entry.is_word or (not word.islower() and not (is_first and word.istitle()))
