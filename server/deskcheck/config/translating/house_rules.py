"""Reads `[[house_rule]]`. A rule with a fault is refused whole, since half of it would say something else."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import get_args

from deskcheck.config.genres import genres
from deskcheck.config.loading import Loader
from deskcheck.config.parsing.entries import Entry
from deskcheck.config.translating.house_detectors import (
    DETECTOR_KEYS,
    check_groups,
    read_detector,
    read_patterns,
    read_replacement,
    read_side,
)
from deskcheck.config.translating.json_schema import TEXT, TEXTS, enum, one_or_more, table_of
from deskcheck.config.translating.values import read_globs
from deskcheck.formats.lines import Lines
from deskcheck.model import BlockKind, HouseRule, Language, LazyPattern, Surrounding, say
from deskcheck.model.house import STATUSES, TIERS, Detector, PatternList, Scope

_WITHIN = ("sentence", "paragraph")
_PLACES = (*get_args(BlockKind), *get_args(Surrounding))
PLACES = (*_PLACES, *(f"~{place}" for place in _PLACES))
_INLINES = ("link", "italic", "bold")
_FLAG = {"type": "boolean"}
_SAID = {"anyOf": [TEXT, table_of(dict.fromkeys(get_args(Language), TEXT))]}
_SCOPE_KEYS = {
    "files": TEXTS,
    "genre": one_or_more(lambda: enum(genres())),
    "section": TEXTS,
    "block": one_or_more(enum(PLACES)),
    "language": one_or_more(enum(get_args(Language))),
    "outside": one_or_more(enum(_INLINES)),
    "quoted": _FLAG,
}
_KEYS = {
    "id": TEXT,
    **dict.fromkeys(("statement", "authority"), _SAID),
    **dict.fromkeys(("wrong", "right"), TEXTS),
    "tier": enum(TIERS),
    "status": enum(STATUSES),
    **DETECTOR_KEYS,
    **dict.fromkeys(("when", "require"), table_of(DETECTOR_KEYS)),
    "within": enum(_WITHIN),
    "replacement": {"type": "string"},
    "safe": _FLAG,
    "except": TEXTS,
    "scope": table_of(_SCOPE_KEYS),
    **dict.fromkeys(("why", "how_to_fix", "message"), _SAID),
}
_REQUIRED = ("id", "statement", "authority")
SCHEMA = table_of(_KEYS, *_REQUIRED)
# What a comment, a flag and a TOML key can all hold.
_ID = LazyPattern(r"\w+(?:[-./]\w+)*")

# A rule with the entries of its wrong and right examples.
Read = tuple[HouseRule, list[Entry], list[Entry]]
Reader = Callable[[Entry, Path, int, Loader], Read | None]


def read_house_rules(
    table: Entry, path: Path, loader: Loader, read: Reader | None = None
) -> tuple[HouseRule, ...]:
    found: dict[str, HouseRule] = {}
    lines, problems = Lines(table.file.text), table.file.problems
    for entry in table.elements():
        known = len(problems)
        if not isinstance(entry.value, dict):
            entry.expected(say("a table for each rule", "ルールごとのテーブル"))
            continue
        result = (read or _read)(entry, path, lines.line_of(entry.spans.value[0]) + 1, loader)
        if result is None or any(each.severity == "error" for each in problems[known:]):
            continue
        rule, wrong, right = result
        if fault := _fault_of_id(rule.id, found, loader):
            Entry(rule.id, (*entry.trail, "id"), entry.file).reject(fault)
            continue
        found[rule.id] = rule
        # Only when the file itself is being checked: the examples may need a dictionary.
        if path in loader.unsaved and rule.detector and rule.status != "revoked":
            from deskcheck.config.translating.house_examples import check_examples

            check_examples(rule, wrong, right)
    return tuple(found.values())


def read_text(entry: Entry | None) -> str:
    """On one line. It may be given in both languages."""
    if entry is None:
        return ""
    parts = (
        entry.fields(get_args(Language)) if entry.value and isinstance(entry.value, dict) else {"en": entry}
    )
    texts = {key: " ".join((each.string() or "").split()) for key, each in parts.items()}
    return say(texts["en"], texts["ja"]) if len(texts) == 2 else "".join(texts.values())


def has_all(entry: Entry, fields: Mapping[str, Entry], *keys: str) -> bool:
    if missing := " and ".join(f'"{key}"' for key in keys if key not in fields):
        fields.get("id", entry).reject(
            say(
                f"This house rule is refused: it needs {missing}.",
                f"このハウスルールは適用できません。{missing.replace(' and ', ' と ')} が必要です。",
            )
        )
    return not missing


def choices(entry: Entry | None, known: tuple[str, ...], what: str) -> tuple[str, ...]:
    return tuple(name for each in (entry.elements() if entry else ()) if (name := each.choice(known, what)))


def _fault_of_id(name: str, earlier: Mapping[str, HouseRule], loader: Loader) -> str:
    if not _ID.fullmatch(name) or name == "all":
        return say(
            f'"{name}" cannot be an id. Use letters and digits joined by "-" or "/", as in "lab/units".',
            f"「{name}」は ID に使えません。「lab/units」のように、英数字を「-」か「/」でつないでください。",
        )
    if name in earlier:
        return say(
            f'The rule on line {earlier[name].line} has the id "{name}" already, so this one is refused.',
            f"ID「{name}」は{earlier[name].line}行目のルールがすでに使っているため、"
            "このルールは適用できません。",
        )
    if (rule := loader.rules.get(name)) and not rule.house:
        return say(
            f'"{name}" is one of deskcheck\'s rules, so this one is refused. Call it "house/{name}", say.',
            f"「{name}」は deskcheck のルールの ID なので、このルールは適用できません。"
            f"「house/{name}」などにしてください。",
        )
    return ""


def _read(entry: Entry, path: Path, line: int, loader: Loader) -> Read | None:
    fields = entry.fields(_KEYS)
    if not has_all(entry, fields, *_REQUIRED):
        return None

    def choice(key: str, known: tuple[str, ...], default: str) -> str:
        return fields[key].choice(known, key) or default if key in fields else default

    detector, require = _detectors(fields)
    tier = choice("tier", TIERS, "advisory")
    wrong, right = (fields[key].elements() if key in fields else [] for key in ("wrong", "right"))
    rule = HouseRule(
        id=fields["id"].string() or "",
        statement=read_text(fields["statement"]),
        authority=read_text(fields["authority"]),
        path=path,
        line=line,
        wrong=tuple(each.string() or "" for each in wrong),
        right=tuple(each.string() or "" for each in right),
        tier=tier,
        status=choice("status", STATUSES, "active"),
        severity="error" if tier == "blocking" else "warning",
        scope=_scope(fields["scope"], loader.home_of(path)) if "scope" in fields else Scope(),
        detector=detector,
        require=require,
        within=choice("within", _WITHIN, "sentence"),
        replacement=_replacement(fields["replacement"], detector) if "replacement" in fields else None,
        safe="safe" not in fields or bool(fields["safe"].boolean()),
        exceptions=read_patterns(fields["except"]) if "except" in fields else PatternList(),
        template=read_text(fields.get("message")),
        why=read_text(fields.get("why")),
        how_to_fix=read_text(fields.get("how_to_fix")),
    )
    return rule, wrong, right


def _detectors(fields: Mapping[str, Entry]) -> tuple[Detector | None, Detector | None]:
    has_own = not fields.keys().isdisjoint(DETECTOR_KEYS)
    if "when" in fields and has_own:
        fields["when"].reject_key(
            say(
                'A rule has one detector: move the other into "when".',
                "検出方法はルールごとに1つです。もう一方は「when」に移してください。",
            )
        )
    if "require" in fields and not has_own and "when" not in fields:
        fields["require"].reject_key(
            say(
                '"require" needs "when", which says where it is required.',
                "「require」には、どこで必要になるかを示す「when」が必要です。",
            )
        )
    is_listed = "patterns" in fields and "require" not in fields
    for key in ("when",) if is_listed else ("when", "within"):
        if key in fields and "require" not in fields:
            fields[key].reject_key(
                say(
                    f'"{key}" needs "require", which says what must occur there.',
                    f"「{key}」には、そこに何が必要かを示す「require」が必要です。",
                )
            )
    detector = read_side(fields["when"]) if "when" in fields else read_detector(fields)
    if detector and is_listed and "within" in fields:
        detector = detector._replace(by_sentence=fields["within"].value == "sentence")
    return detector, read_side(fields["require"]) if "require" in fields else None


def _replacement(entry: Entry, detector: Detector | None) -> str | None:
    from deskcheck.catalogue.house_detectors import dollar_reference, missing_groups

    text = read_replacement(entry)
    for each in detector.patterns if text and detector else ():
        check_groups(entry, each.pattern, "" if each.use else text or "")
    if not (text and detector and detector.pattern):
        return text
    if missing := missing_groups(detector.pattern, text):
        entry.reject(
            say(f"The pattern has no group {missing[0]}.", f"パターンにグループ {missing[0]} はありません。")
        )
    elif number := dollar_reference(detector.pattern, text):
        entry.warn(
            say(
                f'"${number}" stands for itself, so --fix does not apply this. For the group, write \\{number}. '
                "For a dollar sign, write the pattern's groups as (?:…).",
                f"「${number}」はそのままの文字として扱われるため、--fix はこの置換を適用しません。"
                f"グループを指すなら \\{number} と書いてください。ドル記号のつもりなら、"
                "パターンのグループを (?:…) と書いてください。",
            )
        )
    return text


def _scope(entry: Entry, folder: Path) -> Scope:
    fields = entry.fields(_SCOPE_KEYS)
    languages = set(choices(fields.get("language"), get_args(Language), "language"))
    return Scope(
        files=read_globs(fields["files"], folder).patterns if "files" in fields else (),
        folder=folder,
        genre=choices(fields.get("genre"), tuple(genres()), "genre"),
        section=fields["section"].strings() if "section" in fields else (),
        block=choices(fields.get("block"), PLACES, "kind of block"),
        language=languages.pop() if len(languages) == 1 else "",
        outside=choices(fields.get("outside"), _INLINES, "markup"),
        quoted="quoted" in fields and bool(fields["quoted"].boolean()),
    )
