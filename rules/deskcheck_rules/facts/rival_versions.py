"""Every number of a text that may be a version, against the numbers after the same word in its section's code."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from deskcheck.model import (
    Block,
    LazyPattern,
    Manuscript,
    Mark,
    Passage,
    Seen,
    entry_of,
    from_blocks,
    from_source,
)
from deskcheck_rules.common.code_samples import samples
from deskcheck_rules.common.parts import ASIDES, Part, read_parts
from deskcheck_rules.common.spelled import spelled
from deskcheck_rules.common.versions import OR_LATER, Version, is_past, numbers_of, program_name

_NUMBER = LazyPattern(
    r"(?<![\d.])\d{1,4}+(?:\.\d{1,4}+|(?<=v\d)_\d){0,2}+(?!\.?\d|%| ?(?:[kmgKMG]i?[bB]|ms|s|sec)\b)"
)
_LEAD = LazyPattern(
    r"""(?i)(?:(?<![a-z])(?P<name>[a-z][a-z.+]{0,24}?)[`"']?[-_ の]?)??"""
    r"""(?P<cue>versions?|release|バージョン)?(?P<sign>[-_ `"':=@/^~>(はを]{0,5})(?P<v>v)?$"""
)
_AT_MOST = LazyPattern(r"(?i)`?(?:,? \(?(?:or|and) (?:earlier|older|lower|below)| ?以前)")
# How many blocks a text may stand from its code, and how many numbers either may have.
_REACH, _MOST = 4, 40


@dataclass(frozen=True)
class Numbered:
    version: Version
    # A `v` or a word such as "version" stands before it.
    is_cued: bool
    # It stands for the earlier ones too.
    is_last: bool


@lru_cache(maxsize=256)
def _numbered(text: str) -> list[Mark[Numbered]]:
    found = []
    for number in _NUMBER.finditer(text, 0, 6000):
        lead = _LEAD.before(text, number.start(), 44)
        if not lead:
            continue
        numbers, name = numbers_of(number[0].replace("_", ".")), program_name(lead["name"] or "")
        is_cued = bool(lead["cue"] or lead["v"])
        # A number after a common word, as in `name2`, only counts things.
        is_word = (lead["name"] or "").islower() and entry_of(name).is_word and lead["sign"] != "@"
        is_program = len(name) > 2 and not is_word and lead["sign"] in ("", "@", "-", ":", " ", "/")
        if len(numbers) > 1 or is_cued or is_program:
            is_least = ">" in lead["sign"] or OR_LATER.match(text, number.end())
            is_bound = _AT_MOST.match(text, number.end())
            version = Version(
                number[0],
                numbers,
                name,
                "least"
                if is_least
                else "other"
                if is_past(text, *number.span()) and not is_bound
                else "exact",
                is_sure=is_cued or len(numbers) == 3,
                is_tied=lead["sign"] != " " or not (lead["name"] or "").islower(),
            )
            found.append(Mark(Numbered(version, is_cued, bool(is_bound)), *number.span()))
    return found


def _in_prose(block: Block) -> Iterator[Mark[Numbered]]:
    if block.kind not in ASIDES and block.kind != "cell":
        line = spelled(block)
        yield from (Mark(value, *line.span(start, end)) for value, start, end in _numbered(line.text))


def _in_samples(passage: Passage) -> Iterator[Mark[Numbered]]:
    for sample in samples(passage):
        for value, start, end in _numbered(sample.text):
            yield Mark(value, sample.start + start, sample.start + end)


def _may_be_meant(said: Version, shown: Version) -> bool:
    if "other" in (said.role, shown.role) or (said.role == "least" and shown.numbers > said.numbers):
        return said.role == shown.role and said.is_near(shown)
    if shown.role == "least" and said.role == "exact":
        return False
    if len(said.numbers) == 1:
        is_version = said.is_sure or (said.is_tied and shown.is_tied and said.numbers[0] < 30)
        return is_version and 0 < abs(said.numbers[0] - shown.numbers[0]) < 4
    size = min(len(said.numbers), len(shown.numbers))
    is_near = said._replace(numbers=said.numbers[:size]).is_near(shown._replace(numbers=shown.numbers[:size]))
    return is_near and (said.is_sure or said.is_tied)


def _rival(
    said: Numbered, told: list[Version], code: list[Seen[Numbered]], *, is_close: bool
) -> Seen[Numbered] | None:
    """Only a number after the same word confirms it: another program may have the same one by chance."""
    version = said.version
    kin = [each for each in code if version.name and each.value.version.name == version.name]
    kin = kin or [each for each in code if is_close and said.is_cued and each.value.is_cued]
    kin = kin or [
        each
        for each in code
        if len(each.value.version.numbers) == len(version.numbers) > (1 if version.is_sure else 2)
    ]
    if any(version.is_series_of(each.value.version) for each in kin):
        # The code disagrees with itself, and the text has only one of its two numbers.
        kin = [each for each in kin if version.name and each.value.version.name == version.name]
        is_listing = len({each.value.version.numbers for each in kin}) > 2
        kin = [each for each in kin if version.is_near(each.value.version) and not is_listing]
    if len({each.value.version.numbers for each in kin}) > 2:
        return None
    for each in kin:
        shown = each.value.version
        is_other = (
            shown.name
            and version.name
            and shown.name != version.name
            and len(shown.numbers) != len(version.numbers)
        )
        is_within = said.is_last and shown.numbers < version.numbers
        if (
            _may_be_meant(version, shown)
            and not (is_other or is_within)
            and not any(map(shown.is_series_of, told))
        ):
            return each
    return None


def _around(parts: list[Part], code: Part) -> list[Part]:
    near = parts[max(code.index - _REACH, 0) : code.index + 2]
    near += [code.section.heading] if code.section.heading and code.section.heading not in near else []
    return [each for each in near if each.section is code.section and each.kind != "code"]


def _is_borne_out(said: Version, text: Part, parts: list[Part]) -> bool:
    beside = [each for each in parts[max(text.index - 1, 0) : text.index + _REACH] if each.kind == "code"]
    return any(said.is_series_of(each.value.version) for code in beside for each in _numbers_in(code))


def _numbers_in(part: Part) -> list[Seen[Numbered]]:
    found = part.all(Numbered)
    return found if len(found) <= _MOST else []


def _against(code: Part, text: Part, parts: list[Part]) -> Iterator[tuple[Seen[Numbered], Seen[Numbered]]]:
    is_close = code.index == text.index + 1
    # What introduces the code answers for it alone. Another text may be about another block.
    speakers = [text] if is_close else _around(parts, code)
    told = [each.value.version for part in speakers for each in _numbers_in(part)]
    for said in _numbers_in(text):
        rival = _rival(said.value, told, _numbers_in(code), is_close=is_close)
        if rival and (is_close or not _is_borne_out(said.value.version, text, parts)):
            yield said, rival


def rival_versions(
    manuscript: Manuscript, judged: set[int]
) -> Iterator[tuple[Seen[Numbered], Seen[Numbered]]]:
    """The parts whose numbers are in `judged` have a finding already, and none gets a second."""
    in_code = from_source(_in_samples)
    parts = read_parts(manuscript, in_code, from_blocks(_in_prose)) if manuscript.read(in_code) else []
    asked = set(judged)
    for code in parts:
        for text in _around(parts, code) if code.kind == "code" and code.values else ():
            if asked.isdisjoint((code.index, text.index)) and (
                pair := next(_against(code, text, parts), None)
            ):
                asked |= {code.index, text.index}
                yield pair
