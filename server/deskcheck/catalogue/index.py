"""The list of all rules, by group."""

from deskcheck.catalogue.japanese import text_of
from deskcheck.catalogue.pages import default_state, page_name, table_row
from deskcheck.catalogue.registry import Registry
from deskcheck.model import Language, Rule


def by_group(rules: Registry) -> dict[str, list[Rule]]:
    groups: dict[str, list[Rule]] = {}
    for rule in rules:
        groups.setdefault(rules.group_of(rule), []).append(rule)
    return dict(sorted(groups.items()))


def index_page(rules: Registry) -> str:
    lines = [
        "# Rules",
        "",
        "`deskcheck explain ID` prints a rule's page. These pages are generated from the rules by",
        "`python -m deskcheck.generate`. The [bibliography](bibliography.md) lists their sources.",
    ]
    for group, members in by_group(rules).items():
        lines += ["", f"## {group.replace('_', ' ').capitalize()}", ""]
        lines += ["| Rule | Reports | Severity | Default |", "|---|---|---|---|"]
        lines += [
            table_row(f"[{rule.id}]({page_name(rule)})", rule.summary, rule.severity, default_state(rule))
            for rule in members
        ]
    return "\n".join(lines) + "\n"


def description(rule: Rule, rules: Registry, language: Language = "en") -> dict[str, object]:
    """A rule as `--format json` gives it."""
    return {
        "id": rule.id,
        "summary": text_of(rule, "summary", language),
        "sources": [source.citation for source in rule.sources],
        "group": rules.group_of(rule),
        "severity": rule.severity,
        "on_by_default": rule.is_on_unasked,
        "is_taste": rule.is_taste,
        "earned_in": rule.earned_in,
        "except_in": rule.except_in,
        "formats": rule.formats,
        "languages": rule.languages,
        "aliases": rule.aliases,
        **({"tier": rule.house.tier, "status": rule.house.status} if rule.house else {}),
    }
