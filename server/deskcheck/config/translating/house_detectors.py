"""Reads what a house rule looks for: words, a pattern, tokens or a sequence."""

from collections.abc import Mapping

from deskcheck.config.parsing.entries import Entry
from deskcheck.config.translating.json_schema import TEXT, TEXTS, map_to, one_or_more, table_of
from deskcheck.config.translating.values import read_pattern
from deskcheck.language.patterns import LazyPattern
from deskcheck.language.words import fold
from deskcheck.model import say
from deskcheck.model.house import Detector, ListedPattern, PatternList, TokenTest

# "base" is chaff's name for the lemma.
_TOKEN_KEYS = dict.fromkeys(("lemma", "pos", "surface", "base"), one_or_more({"type": "string"}))
_LISTED_KEYS = {
    "pattern": TEXT,
    "use": one_or_more({"type": "string"}),
    "note": TEXT,
    "unless_group": {"type": "integer", "minimum": 1},
}
# It is surely valid. To compile thousands of these would hold up every start.
_ATOM = r"(?:\\b|(?:[^\\\[\](){}*+?|^$\x08]|\\[^\w\x08]|\\[sdw]|\[\w+\])[?*+]?|\|)"
_PLAIN = LazyPattern(rf"(?:\(\?[aims]+\))?(?:{_ATOM}|\((?:\?(?::|<?[=!]))?{_ATOM}*+\)\??)++")
DETECTOR_KEYS = {
    "words": {"anyOf": [TEXTS, map_to({"type": "string"})]},
    "pattern": TEXT,
    "patterns": one_or_more({"anyOf": [TEXT, table_of(_LISTED_KEYS, "pattern")]}),
    "tokens": one_or_more(table_of(_TOKEN_KEYS)),
    "sequence": TEXT,
}


def read_detector(fields: Mapping[str, Entry]) -> Detector | None:
    given = [fields[key] for key in DETECTOR_KEYS if key in fields]
    for extra in given[1:]:
        extra.reject_key(
            say(
                f'A rule has one detector, and this one has "{given[0].key}" already.',
                f"検出方法はルールごとに1つです。このルールには、すでに「{given[0].key}」があります。",
            )
        )
    if not given:
        return None
    entry = given[0]
    if entry.value in ([], {}):
        entry.expected(say("at least one entry", "1つ以上の項目"))
        return None
    if entry.key == "pattern":
        return Detector(pattern=read_pattern(entry))
    if entry.key == "patterns":
        return Detector(patterns=read_patterns(entry))
    if entry.key == "sequence":
        return Detector(sequence=_sequence(entry))
    if entry.key == "tokens":
        return Detector(tokens=tuple(map(_token, entry.elements())))
    if not isinstance(entry.value, dict):
        return Detector(words=tuple((word.strip(), None) for word in entry.strings()))
    for each in entry.table():
        if not str(each.key).strip():
            each.reject_key(say("The word to avoid is empty.", "避ける語が空です。"))
    return Detector(words=tuple((each.key.strip(), read_replacement(each)) for each in entry.table()))


def read_side(entry: Entry) -> Detector | None:
    """`when` or `require`."""
    known = len(entry.file.problems)
    detector = read_detector(entry.fields(DETECTOR_KEYS))
    if detector is None and len(entry.file.problems) == known:
        entry.expected(
            say(
                'a table with "words", "pattern", "tokens" or "sequence"',
                "「words」「pattern」「tokens」「sequence」のいずれかを持つテーブル",
            )
        )
    return detector


def read_replacement(entry: Entry) -> str | None:
    """The empty one deletes."""
    return "" if entry.value == "" else entry.string()


def read_patterns(entry: Entry) -> PatternList:
    return PatternList(each for each in map(_listed, entry.elements()) if each.pattern)


def _is_plain(pattern: object) -> bool:
    return isinstance(pattern, str) and bool(pattern.strip() and _PLAIN.fullmatch(pattern))


def _plainly_listed(value: object) -> ListedPattern | None:
    """A short way for what most imported entries are."""
    if isinstance(value, dict) and len(value) == 2 and isinstance(use := value.get("use"), str):
        is_plain = "\\" not in use and _is_plain(value.get("pattern"))
        return ListedPattern(value["pattern"], (use,)) if is_plain else None
    return None


def _listed(entry: Entry) -> ListedPattern:
    if plain := _plainly_listed(entry.value):
        return plain
    fields = entry.fields(_LISTED_KEYS) if isinstance(entry.value, dict) else {"pattern": entry}
    if (given := fields.get("pattern")) is None:
        entry.expected('a pattern, or a table with "pattern"')
        return ListedPattern("")
    pattern = given.value if _is_plain(given.value) else read_pattern(given)
    uses = fields["use"].elements() if "use" in fields else []
    # A space is a replacement like any other.
    texts = tuple(each.value if isinstance(each.value, str) else each.string() or "" for each in uses)
    for each, text in zip(uses, texts, strict=True):
        check_groups(each, pattern, text)
    group = fields["unless_group"].value if "unless_group" in fields else 0
    if "unless_group" in fields and (type(group) is not int or group < 1):
        fields["unless_group"].expected("the number of a group")
    elif group:
        check_groups(fields["unless_group"], pattern, f"\\g<{group}>")
    return ListedPattern(pattern, texts, fields["note"].string() or "" if "note" in fields else "", group)


def check_groups(entry: Entry, pattern: str, replacement: str) -> None:
    from deskcheck.catalogue.house_detectors import missing_groups

    if pattern and "\\" in replacement and (missing := missing_groups(pattern, replacement)):
        entry.reject(
            say(f"The pattern has no group {missing[0]}.", f"パターンにグループ {missing[0]} はありません。")
        )


def _sequence(entry: Entry) -> str:
    from deskcheck.catalogue.house_tokens import sequence_matcher
    from deskcheck.language.grammar.notation import PatternError

    text = entry.string() or ""
    try:
        sequence_matcher(text)
    except PatternError as error:
        entry.reject(str(error))
        return ""
    return text


def _token(entry: Entry) -> TokenTest:
    if not isinstance(entry.value, dict):
        entry.expected(
            say(
                'tables such as { lemma = "prove", pos = "verb" }',
                '{ lemma = "prove", pos = "verb" } のようなテーブル',
            )
        )
        return TokenTest()
    fields = {key: each for key, each in entry.fields(_TOKEN_KEYS).items() if each.value != ""}

    def texts(*keys: str) -> tuple[str, ...]:
        return tuple(fold(text.strip()) for key in keys if key in fields for text in fields[key].strings())

    parts = fields["pos"].elements() if "pos" in fields else []
    return TokenTest(texts("lemma", "base"), tuple(map(_pos, parts)), texts("surface"))


def _pos(entry: Entry) -> str:
    from deskcheck.catalogue.house_tokens import KNOWN_POS, POS_NAMES

    name = str(entry.value)
    known = next((each for each in (name, name.lower(), name.upper()) if each in KNOWN_POS), None)
    return known or entry.choice(POS_NAMES, "part of speech") or ""
