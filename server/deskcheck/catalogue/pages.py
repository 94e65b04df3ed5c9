"""A rule's page and its hover text, in Markdown."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from deskcheck.catalogue.chaff_defaults import ChaffDefaults, chaff_defaults
from deskcheck.catalogue.examples import example_text
from deskcheck.catalogue.house_pages import house_hover, house_page
from deskcheck.catalogue.japanese import OPTIONS, shared_text, text_of
from deskcheck.formats.detect import format_named
from deskcheck.model import Language, Levels, Message, Option, Rule, Source, in_language, ja, say

BIBLIOGRAPHY_PAGE = "bibliography.md"

_LANGUAGE_NAMES = {
    "en": say("English", "英語"),
    "ja": say("Japanese", "日本語"),
    "other": say("any other", "その他すべて"),
}
_ON, _OFF = say("on", "有効"), say("off", "無効")
_BY_LEVEL = say("strict {}, normal {}, relaxed {}", "strict は {}、normal は {}、relaxed は {}")


@cache
def pages_folder() -> Path:
    """A wheel carries docs/ inside the package; an editable install finds it in the checkout."""
    here = Path(__file__).resolve().parent
    return (here if (here / "docs").is_dir() else here.parents[2]) / "docs" / "rules"


def page_name(rule: Rule) -> str:
    """The slash in an id makes a folder."""
    return f"{rule.id}.md"


def page_path(rule: Rule) -> Path:
    """A house rule's page is the file that defines it."""
    return rule.house.path if rule.house else pages_folder() / page_name(rule)


def hover_text(rule: Rule, language: Language = "en") -> str:
    if rule.house:
        return house_hover(rule.house, language)
    parts = {
        say("**Why.**", "**理由**:"): text_of(rule, "why", language),
        say("**How to fix.**", "**直し方**:"): text_of(rule, "how_to_fix", language),
        say("**Source.**", "**出典**:"): "; ".join(
            citation(each) for each in rule.sources if each.is_authority
        ),
    }
    return _join(
        f"**{rule.id}**: {text_of(rule, 'summary', language)}",
        *(f"{in_language(label, language)} {text}" for label, text in parts.items() if text),
    )


def page(rule: Rule, language: Language = "en") -> str:
    if rule.house:
        return house_page(rule.house, language)

    def text(key: str) -> str:
        return text_of(rule, key, language)

    def section(title: Message, *parts: str) -> str:
        return _join(f"## {in_language(title, language)}", *parts) if any(parts) else ""

    defaults = "\n".join(f"- {in_language(line, language)}" for line in _defaults(rule, language))
    return _join(
        f"# {rule.id}",
        text("summary"),
        section(say("Why", "理由"), text("why")),
        section(say("How to fix", "直し方"), text("how_to_fix")),
        section(say("What it leaves alone", "指摘しないもの"), text("leaves_alone")),
        section(say("Defaults", "既定値"), defaults, text("default_note")),
        section(say("Options", "オプション"), *_options(rule, language)),
        section(say("Examples", "例"), *(example_text(example, language) for example in rule.examples)),
        section(
            say("Sources", "出典"), "\n".join(_source_item(each, rule, language) for each in rule.sources)
        ),
    )


def default_state(rule: Rule) -> Message:
    if rule.is_online:
        return say("off; on with `--online`", "無効（`--online` で有効）")
    if rule.is_deep:
        return say("off; on with `--deep`", "無効（`--deep` で有効）")
    if rule.on_with_venue:
        return say("off; on once a venue is named", "無効（投稿先を指定すると有効）")
    state, other = (_ON, _OFF) if rule.on_by_default else (_OFF, _ON)
    if rule.except_in:
        state = say("{0}; {1} in {2}", "{0}（{2} では{1}）").format(state, other, _listed(rule.except_in))
    if rule.earned_in is not None:
        unasked = say("on in {}", "{} でのみ有効").format(_listed(rule.earned_in)) if rule.earned_in else _OFF
        return say(
            "{}; under `strict` or with a `chaff.yaml`, {}",
            "{}。`strict` の場合と `chaff.yaml` がある場合は{}",
        ).format(unasked, state)
    if rule.is_taste:
        return say(
            "off as a matter of taste; under `strict`, {}", "好みの問題なので無効。`strict` の場合は{}"
        ).format(state)
    return state


def table_row(*cells: str) -> str:
    return "| " + " | ".join(" ".join(cell.split()).replace("|", "\\|") for cell in cells) + " |"


def _join(*parts: str) -> str:
    return "\n\n".join(part.strip() for part in parts if part.strip()) + "\n"


def _listed(parts: Iterable[str], between: str = ", ") -> Message:
    listed = list(parts)
    return say(between.join(listed), ("、" if between == ", " else "。").join(map(ja, listed)))


def _defaults(rule: Rule, language: Language) -> Iterator[str]:
    with_chaff = say("With a `chaff.yaml`: {}", "`chaff.yaml` がある場合: {}")
    yield say("State: {}", "状態: {}").format(default_state(rule))
    yield say("Severity: {}", "重大度: {}").format(rule.severity)
    if rule.habit:
        yield say(
            "A habit is reported once in a file, unless the rule is named or the level is `strict`",
            "繰り返される癖は、ファイルごとに1件にまとめます（ルールを名前で指定した場合と `strict` の場合を除く）",
        )
    if rule.level_severities:
        yield say("Severity at each level: {}", "レベルごとの重大度: {}").format(
            _BY_LEVEL.format(*rule.level_severities)
        )
    if chaff := chaff_defaults().get(rule.id):
        if chaff.is_error:
            yield with_chaff.format(say("error, or warning when relaxed", "error（relaxed では warning）"))
        if differences := _listed(_differences(chaff), "; "):
            yield with_chaff.format(differences)
        yield from [shared_text(chaff.differs, language)] * bool(chaff.differs)
    labels = (shared_text(format_named(name).label, language) for name in rule.formats)
    yield say("Formats: {}", "形式: {}").format(_listed(labels))
    yield say("Languages: {}", "言語: {}").format(_listed(_LANGUAGE_NAMES[name] for name in rule.languages))
    if rule.aliases:
        yield say("Other ids: {}", "別の ID: {}").format(_listed(f"`{alias}`" for alias in rule.aliases))


def _differences(chaff: ChaffDefaults) -> Iterator[Message]:
    if chaff.off_in:
        yield say("on, except in {}", "{} 以外で有効").format(_listed(chaff.off_in))
    elif chaff.off_in is not None:
        yield say("on in every genre", "すべてのジャンルで有効")
    if chaff.severities:
        yield _BY_LEVEL.format(*chaff.severities)
    for name, value in chaff.limits.items():
        yield say("`{}` is {}", "`{}` は {}").format(name, _shown(value))
    for genre, limits in chaff.limits_in.items():
        for name, value in limits.items():
            yield say("in {}, `{}` is {}", "{} では `{}` は {}").format(genre, name, _shown(value))


def _options(rule: Rule, language: Language) -> list[str]:
    if not rule.options:
        return []

    def table(header: Message, rows: Iterable[tuple[str, ...]]) -> str:
        lines = (table_row(*(in_language(cell, language) for cell in row)) for row in rows)
        return "\n".join([in_language(header, language), "|---|---|---|", *lines])

    rows = [(f"`{each.name}`", _shown(each.default), _about(rule, each, language)) for each in rule.options]
    by_genre = [
        (f"`{option.name}`", genre, _shown(value))
        for option in rule.options
        for genre, value in option.by_genre.items()
    ]
    parts = [table(say("| Option | Default | Meaning |", "| オプション | 既定値 | 意味 |"), rows)]
    if by_genre:
        parts.append(
            table(say("| Option | In genre | Default |", "| オプション | ジャンル | 既定値 |"), by_genre)
        )
    if option := next((option for option in rule.options if option.default is not None), None):
        key = rule.id if re.fullmatch(r"[\w-]+", rule.id) else f'"{rule.id}"'
        parts.append(f"```toml\n[rules]\n{key} = {{ {option.name} = {_toml(option.default)} }}\n```")
    return parts


def _about(rule: Rule, option: Option, language: Language) -> str:
    about = text_of(rule, f"{OPTIONS}.{option.name}", language)
    choices = _listed(f"`{choice}`" for choice in option.choices)
    return say("{} One of {}.", "{}{} のいずれかです。").format(about, choices) if choices else about


def _shown(value: Any) -> str:
    if isinstance(value, Levels):
        return say(
            "{1:g} (strict {0:g}, relaxed {2:g})", "{1:g}（strict は {0:g}、relaxed は {2:g}）"
        ).format(*value)
    return say("none", "なし") if value is None else f"`{_toml(value)}`"


def _toml(value: Any) -> str:
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(each)}" for key, each in value.items()) + "}"
    if isinstance(value, set | frozenset):
        value = sorted(value)
    return json.dumps(value.normal if isinstance(value, Levels) else value, ensure_ascii=False)


def citation(source: Source) -> str:
    text = source.citation.rstrip(".")
    return f"[{text}]({source.url})" if source.url else text


def source_anchor(source: Source) -> str:
    return "-".join(re.findall(r"\w+", source.citation.lower())[:10])


def _source_item(source: Source, rule: Rule, language: Language) -> str:
    entry = f"{'../' * rule.id.count('/')}{BIBLIOGRAPHY_PAGE}#{source_anchor(source)}"
    item = say("- {} ([bibliography]({})). {}", "- {}（[文献一覧]({})）。{}")
    cited = citation(source) if source.is_authority else shared_text(citation(source), language)
    return in_language(item.format(cited, entry, shared_text(source.says, language)), language).rstrip()
