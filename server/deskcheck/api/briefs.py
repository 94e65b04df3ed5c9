"""What is in force, as a short text. It names no rule by its id, since a model repeats the ids that it is shown."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from deskcheck.api.config_faults import warn_of_config_errors
from deskcheck.api.host import QUIET, Host
from deskcheck.catalogue.japanese import text_of
from deskcheck.catalogue.registry import Registry
from deskcheck.config.layers import limits_of
from deskcheck.engine import Engine
from deskcheck.engine.targets import find_targets
from deskcheck.formats.latex import LATEX
from deskcheck.formats.markdown import MARKDOWN
from deskcheck.model import SEVERITIES, Format, HouseRule, OnBlock, Rule, Settings, in_language, ja, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.paths import stored_path

# For the built-in rules. What the project itself has written is never cut.
_BUDGET_BYTES = 3000
_EXAMPLE_CHARACTERS = 60
# The groups that bear on the wording come first. The others are about markup, or follow from the lists above.
_GROUPS = ("readability", "wording", "register", "generated", "paper", "venue", "consistency", "slips")
_NOT_FOR_A_WRITER = ("meta", "guard", "team", "term", "pdf")
# A rate or a score means nothing without its unit.
_PLAIN_LIMITS = ("max_words", "max_sentences", "max_characters", "max_chars")
_LISTS = {
    "terms": say("Spell exactly so", "この表記で書く語"),
    "consistent": say("Keep to one word of each group", "どれか一つに統一する語"),
    "jargon": say("In-house words to avoid", "避ける内輪の言葉"),
    "required_sections": say("Required sections", "必須の節"),
}


class Brief(NamedTuple):
    # As `deskcheck brief` prints it, and as its `--format json` does.
    lines: list[str]
    data: dict[str, Any]

    @property
    def text(self) -> str:
        return "\n".join(self.lines)


def brief_for(name: str | None, host: Host) -> Brief:
    engine = Engine()
    if name:
        find_targets([name], engine, named_only=True)
    return brief_in(engine, stored_path(Path(name or ".")), name or ".", host)


def brief_in(engine: Engine, path: Path, name: str, host: Host = QUIET) -> Brief:
    path, format, settings = basis_at(engine, path, name)
    warn_of_config_errors(
        engine,
        [path],
        say("this brief may lack entries", "この概要には項目が欠けている可能性があります"),
        host,
    )
    rules = engine.config.rules(path)
    brief = _without_ids(_brief(settings, format, rules), rules)
    return Brief(list(_lines(brief, lambda text: in_language(text, settings.message_language))), brief)


def basis_at(engine: Engine, path: Path, name: str) -> tuple[Path, Format, Settings]:
    """A document with its format and settings. For a folder, those of a new document in it."""
    if path.is_dir():
        is_latex = engine.config.project(path / "*").root or any(path.glob("*.tex"))
        format: Format = LATEX if is_latex else MARKDOWN
        path /= "untitled.tex" if is_latex else "untitled.md"
        return path, format, engine.config.settings(path, format, engine.config.message_language(path))
    report = engine.check(path)
    if not (basis := engine.basis_of(path)):
        cause = next((each.message for each in report.diagnostics if each.rule == "unreadable-file"), "")
        cause = cause or say("it is a config file, not a document", "文書ではなく設定ファイルです")
        raise DeskcheckError(say(f"{name}: {cause}", f"{name}: {ja(cause)}"))
    return path, basis[0].format, basis[1]


def _brief(settings: Settings, format: Format, rules: Registry) -> dict[str, Any]:
    general = list(_general(settings, format, rules))
    shown, size = [], 0
    for entry in general:
        size += len(_general_line(entry).encode()) + 1
        if size <= _BUDGET_BYTES:
            shown.append(entry)
    house = sorted(settings.house_rules, key=lambda rule: rule.tier != "blocking")
    return {
        "genre": settings.genre,
        "language": settings.language,
        "mode": settings.mode,
        "house_rules": [_house_rule(rule) for rule in house],
        "senses": [
            {
                "term": term.name,
                "scope": sense._replace(files=()).scope,
                **{key: getattr(sense, key) for key in ("definition", "usage", "forbidden", "obsolete")},
                "replacement": sense.replacement,
            }
            for term in settings.glossary
            for sense in term.senses
            if sense.available
        ],
        "prefer": [
            {"avoid": avoid, "use": use, "scope": settings.prefer_scopes.get(avoid, ())}
            for avoid, use in settings.prefer.items()
            if avoid != use
        ],
        **{key: getattr(settings, key) for key in _LISTS},
        "general": shown,
        "general_omitted": len(general) - len(shown),
    }


def _house_rule(rule: HouseRule) -> dict[str, Any]:
    scope = (*(f"§ {each}" for each in rule.scope.section), *rule.scope.block, rule.scope.language)
    plain = {key: getattr(rule, key) for key in ("statement", "authority", "tier", "wrong", "right")}
    return plain | {"scope": ", ".join(filter(None, scope))}


def _general(settings: Settings, format: Format, rules: Registry) -> Iterator[dict[str, str]]:
    """Those that the project asks for come first; then the groups take turns, each with its gravest."""
    house = {rule.id for rule in settings.known_house_rules}
    on = [
        rule
        for rule in rules
        if rule.id in settings.rules
        and rule.id not in house
        and rules.group_of(rule) not in _NOT_FOR_A_WRITER
        if rule.has_checks and rule.serves(format) and settings.language in rule.languages
    ]
    on.sort(key=lambda rule: SEVERITIES.index(settings.rules[rule.id].severity))

    def rank(rule: Rule) -> tuple[bool, bool, bool, int]:
        group = rules.group_of(rule)
        turn = [other for other in on if rules.group_of(other) == group].index(rule)
        # What can be minded sentence by sentence helps a writer more than a rate over the whole text.
        is_local = any(isinstance(check, OnBlock) for check in rule.checks)
        return not settings.rules[rule.id].asked_for, group not in _GROUPS, not is_local, turn

    for rule in sorted(on, key=rank):
        options = settings.rules[rule.id].options
        limits = [
            f"{option.name.replace('_', ' ')}: {options[option.name]:g}"
            for option in limits_of(rule)
            if option.name in _PLAIN_LIMITS and option.language in (None, settings.language)
        ]
        statement = text_of(rule, "summary", settings.message_language)
        yield {"statement": statement + f" ({', '.join(limits)})" * bool(limits), **_example(rule, settings)}


def _example(rule: Rule, settings: Settings) -> dict[str, str]:
    for example in rule.examples:
        text = re.sub("[⟦⟧]", "", example.text)
        is_plain = text != example.text and not (example.config or example.format or "\n" in text)
        is_japanese = re.search("[ぁ-ん]", text) is not None
        if is_plain and len(text) <= _EXAMPLE_CHARACTERS and is_japanese == (settings.language == "ja"):
            return {"wrong": text, "right": example.fixed or ""}
    return {"wrong": "", "right": ""}


def _without_ids(brief: dict[str, Any], rules: Registry) -> dict[str, Any]:
    """One rule's text may refer to another. An id that is a plain word or compound may be meant as that."""
    ids = "|".join(re.escape(name) for rule in rules for name in (rule.id, *rule.aliases))
    named = re.compile(rf"`(?:{ids})`|(?<![\w/-])(?=[\w-]*[/\d]|\w+-\w)(?:{ids})(?![\w/-])")
    for entry in (*brief["house_rules"], *brief["senses"], *brief["general"]):
        for key in entry.keys() & {"statement", "authority", "usage"}:
            entry[key] = " ".join(named.sub("[another rule]", entry[key]).split())
    return brief


def _general_line(entry: dict[str, str]) -> str:
    example = " → ".join(f"“{text}”" for text in (entry["wrong"], entry["right"]) if text)
    return f"- {entry['statement']} {example}".rstrip()


def _lines(brief: dict[str, Any], said: Callable[[str], str]) -> Iterator[str]:
    def section(title: str, lines: list[str]) -> list[str]:
        return ["", f"## {said(title)}", *lines] if lines else []

    def detail(label: str, *texts: str) -> list[str]:
        return [f"  {said(label)}: {' '.join(text.split())}" for text in texts if text]

    yield f"# {said(say('Writing brief', '執筆の手引き'))}"
    yield ", ".join(filter(None, (brief["genre"], brief["language"], brief["mode"])))
    house, senses = [], []
    for rule in brief["house_rules"]:
        tier = say("Must", "必須") if rule["tier"] == "blocking" else say("Should", "推奨")
        house.append(f"- {said(tier)}: {rule['statement']} ({rule['authority']})")
        house += detail(say("Where", "範囲"), rule["scope"])
        house += detail(say("Wrong", "誤"), *rule["wrong"][:2]) + detail(
            say("Right", "正"), *rule["right"][:2]
        )
    yield from section(say("House rules", "ハウスルール"), house)
    for sense in brief["senses"]:
        senses.append(
            f"- {sense['term']}{' (' + sense['scope'] + ')' if sense['scope'] else ''}: {sense['definition']}"
        )
        if sense["obsolete"]:
            instead = sense["replacement"] or said(say("another word", "別の語"))
            senses += detail(say("Obsolete; write instead", "廃止。代わりに使う語"), instead)
        senses += detail(say("Use", "用法"), sense["usage"])
        senses += detail(say("Never for it", "使わない語"), ", ".join(sense["forbidden"]))
    yield from section(say("Terms", "用語"), senses)
    preferred = [
        f"- “{each['avoid']}” → “{each['use']}”" + f" ({', '.join(each['scope'])})" * bool(each["scope"])
        for each in brief["prefer"]
    ]
    yield from section(say("Preferred terms", "推奨用語"), preferred)
    for key, title in _LISTS.items():
        words = ", ".join(each if isinstance(each, str) else " / ".join(each) for each in brief[key])
        yield from section(title, [words] if words else [])
    general = [_general_line(entry) for entry in brief["general"]]
    if more := brief["general_omitted"]:
        general.append(said(say(f"{more} more checks apply.", f"ほかに{more}件の検査があります。")))
    yield from section(say("Faults to avoid", "避けること"), general)
