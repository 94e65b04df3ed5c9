"""chaff's `custom_rules`, as house rules."""

from collections.abc import Mapping
from pathlib import Path
from typing import cast

from deskcheck.config.genres import genres
from deskcheck.config.loading import Loader
from deskcheck.config.parsing.entries import Entry
from deskcheck.config.translating.house_detectors import DETECTOR_KEYS, read_detector
from deskcheck.config.translating.house_rules import PLACES, Read, choices, has_all, read_text
from deskcheck.model import SEVERITIES, HouseRule, Severity, ja, say
from deskcheck.model.findings import stepped
from deskcheck.model.house import Detector, Scope
from deskcheck.model.rules import LEVELS

_KEYS = (
    *("id", "type", "name", "why", "how_to_fix", "example", "message", *DETECTOR_KEYS),
    *("level", "levels", "scope", "use_for", "ignore_case"),
    # These say how chaff lists the rule and plans a rewrite, and change no finding.
    *("group", "summary", "rewrite"),
)


def read_custom_rule(entry: Entry, path: Path, line: int, loader: Loader) -> Read | None:
    fields = {each.key: each for each in entry.table() if each.value is not None}
    name = str(fields["id"].value) if "id" in fields else "custom_rules"
    kinds = [fields["type"].value] if "type" in fields else [key for key in DETECTOR_KEYS if key in fields]
    kind = kinds[0] if kinds else None
    if not isinstance(kind, str) or kind not in DETECTOR_KEYS:
        entry.file.skipped[name] = (
            say(
                "it is a module, and deskcheck runs no code from a workspace",
                "このルールはモジュールですが、deskcheck はワークスペース内のコードを実行しません",
            )
            if kind == "module"
            else say(
                "deskcheck reads only custom rules of the types words, pattern and tokens",
                "deskcheck が読むカスタムルールは、種類が words、pattern、tokens のものだけです",
            )
        )
        return None
    if not has_all(entry, fields, "id", "name", "why", kind):
        return None
    for key in sorted(fields.keys() - set(_KEYS)):
        entry.file.skipped[f"{name}.{key}"] = say(
            f'deskcheck has no key "{key}", so the rule runs without it',
            f"deskcheck には「{key}」というキーがないため、これを除いてルールを実行します",
        )
    severities = _severities(fields)
    detector = read_detector({kind: fields[kind]})
    if detector and "ignore_case" in fields and fields["ignore_case"].boolean():
        detector = _in_any_case(detector)
    wrong, right = (_examples(fields.get("example"), side) for side in ("before", "after"))
    message = read_text(fields.get("message"))
    is_template = "{" in message + ja(message)
    rule = HouseRule(
        id=fields["id"].string() or "",
        statement=message if message and not is_template else read_text(fields["name"]),
        template=message if is_template else "",
        authority=f"custom_rules in {path.name}",
        path=path,
        line=line,
        wrong=tuple(each.value for each in wrong),
        right=tuple(each.value for each in right),
        tier="blocking" if severities[1] == "error" else "advisory",
        severity=severities[1],
        level_severities=severities,
        scope=Scope(
            genre=choices(fields.get("use_for"), tuple(genres()), "genre"),
            block=choices(fields.get("scope"), PLACES, "scope"),
        ),
        detector=detector,
        why=read_text(fields["why"]),
        how_to_fix=_without_slots(read_text(fields.get("how_to_fix")), detector),
    )
    return rule, wrong, right


def _severities(fields: Mapping[str, Entry]) -> tuple[Severity, Severity, Severity]:
    """For strict, normal and relaxed. With one `level`, the other two are a step away from it."""

    def severity(entry: Entry | None, default: Severity) -> Severity:
        return cast(Severity, (entry and entry.choice(SEVERITIES, "level")) or default)

    if "levels" not in fields:
        normal = severity(fields.get("level"), "warning")
        return stepped(normal, -1), normal, stepped(normal, 1)
    if "level" in fields:
        fields["level"].reject_key(
            say(
                'A rule has "level" or "levels", and this one has both.',
                "「level」と「levels」は、どちらか一方だけを指定してください。",
            )
        )
    levels = fields["levels"].fields(LEVELS, "level")
    if "normal" not in levels and isinstance(fields["levels"].value, dict):
        fields["levels"].reject_key(
            say('"levels" needs a severity for "normal".', "「levels」には「normal」の重大度が必要です。")
        )
    normal = severity(levels.get("normal"), "warning")
    return severity(levels.get("strict"), normal), normal, severity(levels.get("relaxed"), normal)


def _in_any_case(detector: Detector) -> Detector:
    words = tuple((word.lower(), use) for word, use in detector.words)
    return detector._replace(words=words, pattern=detector.pattern and f"(?i){detector.pattern}")


def _without_slots(text: str, detector: Detector | None) -> str:
    """A rule's page and its hover have no match to fill in, so they name all that the rule lists."""
    words = detector.words if detector else ()
    matched = " / ".join(word for word, _ in words) or "…"
    preferred = " / ".join(use for _, use in words if use) or "…"
    english, japanese = (
        each.replace("{matched}", matched).replace("{preferred}", preferred) for each in (text, ja(text))
    )
    return say(english, japanese)


def _examples(entry: Entry | None, side: str, *, chosen: bool = False) -> list[Entry]:
    """The texts under `before` or `after`, which may be in a list or given for each language."""
    if entry is None or not isinstance(entry.value, dict | list):
        return [entry] if entry and chosen and isinstance(entry.value, str) and entry.value.strip() else []
    inner = entry.table() if isinstance(entry.value, dict) else entry.elements()
    return [found for each in inner for found in _examples(each, side, chosen=chosen or each.key == side)]
