"""Applies the comments that were written for Vale, textlint and cspell. Each tool's state is its own."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache

from deskcheck.catalogue.registry import Registry
from deskcheck.engine.directives import Directive
from deskcheck.engine.reach import Reach
from deskcheck.engine.reports import Diagnostic
from deskcheck.model.house import imported_name

_PROSE_GROUPS = frozenset({
    "consistency", "deep", "facts", "generated", "house", "jtf", "paper", "readability", "register", "slips",
    "structure", "team", "term", "wording",
})  # fmt: skip
_PROSE_IN_LATEX = ("tex/citation-as-noun", "tex/nonbreaking-space", "tex/range-hyphen", "tex/straight-quotes")
# None of these tools checks a link, a reference or the markup, so their comments cannot mean those rules.
_NOT_PROSE = re.compile(
    r"broken-|dangling-.*reference|(?:undefined|unresolved)-(?:citation|reference|label)|duplicate-label"
    r"|step-reference-missing|footnote-mismatch|reversed-link|link-definition-|link-text-url|toc-heading"
    r"|unclosed-|unrendered-|table-absorbed|table-row-overflow|heading-marker|missing-(?:include|input|image)"
)
_SPELLING = ("unknown-word", "known-misspelling", "known-name", "nonstandard-word")
# By the last part of the other tool's name, in lower case and without hyphens.
_COUNTERPARTS = {
    name: ids
    for names, ids in (
        ("spelling spellcheck spellchecker misspellings commonmisspellings", _SPELLING),
        ("repetition repeatedwords illusions janosuccessiveword", ("doubled-word",)),
        ("terms terminology prh", ("term-form", "preferred-term", "known-name")),
        ("passive passivevoice", ("agentless-passive",)),
        ("weasel weaselwords", ("weasel-word",)),
        ("wordiness wordy toowordy", ("wordy-phrase",)),
        ("cliches", ("cliche",)),
        ("very", ("very-adjective",)),
        ("so", ("sentence-initial-so",)),
        ("thereis", ("expletive-construction",)),
        ("oxfordcomma", ("oxford-comma-consistency",)),
        ("contractions", ("contraction-consistency",)),
        ("acronyms", ("undefined-acronym",)),
        ("headings", ("title-case-consistency",)),
        ("headingpunctuation", ("heading-end-punctuation-mix",)),
        ("sentencelength", ("max-sentence-length",)),
        ("maxten", ("max-ten",)),
        ("maxkanjicontinuouslen", ("max-kanji-continuous",)),
        ("nomixdearudesumasu", ("no-mixed-desumasu",)),
        ("nodoubledjoshi", ("no-doubled-joshi",)),
        ("nodoubledconjunction", ("repeated-conjunction",)),
        ("nodoubledconjunctiveparticlega", ("adversative-ga-repeat",)),
        ("nodoublenegativeja", ("double-negative",)),
        ("nodroppingthera", ("ra-nuki",)),
        ("nodroppingi", ("i-nuki",)),
        ("nohankakukana", ("hankaku-kana",)),
        ("janomixedperiod", ("missing-final-period", "kutoten-consistency")),
        ("janoredundantexpression", ("redundant-expression",)),
        ("janoweakphrase", ("excessive-hedging",)),
        ("janoabusage", ("idiom-misuse", "misconversion")),
        ("jaunnaturalalphabet", ("ime-residue",)),
        ("jahiraganafukushi", ("hiragana-fukushi",)),
        ("jahiraganakeishikimeishi jahiraganahojodoushi", ("kana-function-word",)),
        ("jaspacebetweenhalfandfullwidth", ("latin-spacing", "jtf/spacing")),
        ("nounmatchedpair", ("unbalanced-bracket",)),
        ("nozerowidthspaces noinvalidcontrolcharacter", ("invisible-character",)),
        ("notodo", ("unfilled-placeholder",)),
    )
    for name in names.split()
}
_JTF_SECTION = re.compile(r"(?i)jtf-style(?:/(\d(?:\.\d+)+)|$)")

# The tool, its name for a rule ("" for all), and the only text that is meant.
_Choice = tuple[str, str, str | None]
_Zone = tuple[int, int, Directive]


def divide(
    found: list[Diagnostic], directives: Sequence[Directive], layout: Reach, rules: Registry
) -> tuple[list[Diagnostic], list[tuple[Diagnostic, Directive]]]:
    by_text: defaultdict[str | None, list[tuple[_Choice, list[_Zone]]]] = defaultdict(list)
    for choice, zones in _zones(directives, layout).items():
        by_text[choice[2] and choice[2].lower()].append((choice, _apart(zones)))

    @cache
    def zones_for(rule: str, text: str | None) -> list[list[_Zone]]:
        return [zones for (peer, name, _), zones in by_text[text] if _means(peer, name, rule, rules)]

    def silencer(each: Diagnostic) -> Directive | None:
        text = layout.lines.text[each.start : each.end].lower()
        for zones in (*zones_for(each.rule, None), *(zones_for(each.rule, text) if text in by_text else ())):
            index = bisect_right(zones, each.start, key=lambda zone: zone[0])
            if index and each.start < zones[index - 1][1]:
                return zones[index - 1][2]
        return None

    judged = [(each, silencer(each)) for each in found]
    return [each for each, by in judged if not by], [(each, by) for each, by in judged if by]


def _zones(directives: Sequence[Directive], layout: Reach) -> dict[_Choice, list[_Zone]]:
    zones: defaultdict[_Choice, list[_Zone]] = defaultdict(list)
    disabled: defaultdict[str, dict[_Choice, Directive]] = defaultdict(dict)
    for each in directives:
        choices = [(each.peer, name.id, name.text) for name in each.rules] or [(each.peer, "", None)]
        if each.action == "enable" and each.peer == "textlint" and not each.rules:
            choices = list(disabled[each.peer])
        for choice in choices:
            if each.action == "disable":
                disabled[each.peer].setdefault(choice, each)
            elif each.action != "enable":
                zones[choice].append((*layout.reach(each), each))
            elif opener := disabled[each.peer].pop(choice, None):
                zones[choice].append((opener.start, each.start, opener))
    for still in disabled.values():
        for choice, opener in still.items():
            zones[choice].append((opener.start, len(layout.lines.text) + 1, opener))
    return zones


def _apart(zones: list[_Zone]) -> list[_Zone]:
    """In order, and without those that lie within another."""
    kept: list[_Zone] = []
    for zone in sorted(zones, key=lambda zone: zone[:2]):
        if not kept or zone[1] > kept[-1][1]:
            kept.append(zone)
    return kept


@lru_cache(maxsize=4096)
def _means(peer: str, name: str, rule_id: str, rules: Registry) -> bool:
    rule = rules.get(rule_id)
    if rule is None:
        return False
    if peer == "cspell":
        return rule.id in _SPELLING or rule.id.startswith("cspell/")
    if not name:
        is_prose = rules.group_of(rule) in _PROSE_GROUPS and not _NOT_PROSE.search(rule.id)
        return bool(rule.house) or is_prose or rule.id in _PROSE_IN_LATEX
    last = re.split("[./]", name)[-1].lower().replace("-", "")
    if rule.id in _COUNTERPARTS.get(last, ()):
        return True
    if peer == "vale":
        # A style's name stands for all its rules. A number tells apart rules of one name from two configs.
        return bool(re.fullmatch(rf"vale/{re.escape(imported_name(name))}(?:\.[^/]+)?(?:/\d+)?", rule.id))
    if jtf := _JTF_SECTION.search(name):
        cited = (source.citation for source in rule.sources)
        return rule.id.startswith("jtf/") and any(f" {jtf[1]}" in each or not jtf[1] for each in cited)
    return last == "prh" and rule.id.startswith("prh/")
