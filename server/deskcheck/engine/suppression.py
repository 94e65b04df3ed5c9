"""Drops the findings that comments silence, and reports the comments that are wrong or unused."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import compress
from typing import NamedTuple
from weakref import WeakKeyDictionary

from deskcheck.catalogue.registry import Registry
from deskcheck.engine.comment_faults import INVALID, UNUSED, CommentFaults
from deskcheck.engine.directives import Directive, RuleName, directives_in
from deskcheck.engine.reach import Reach
from deskcheck.engine.reports import Diagnostic
from deskcheck.formats.differences import differences
from deskcheck.formats.document import Document
from deskcheck.model import Passage
from deskcheck.model.revisions import GUARD

_seen: WeakKeyDictionary[Document, tuple[Sequence[Passage], list[tuple[Directive, ...]]]] = (
    WeakKeyDictionary()
)


class Suppressed(NamedTuple):
    kept: list[Diagnostic]
    silenced: list[tuple[Diagnostic, Directive]]
    problems: list[Diagnostic]


class _Zone(NamedTuple):
    start: int
    end: int
    directive: Directive
    # None: all rules, but for those that were enabled again.
    name: RuleName | None
    but: frozenset[str] = frozenset()


def suppress(
    document: Document, diagnostics: Sequence[Diagnostic], rules: Registry, ran: Container[str]
) -> Suppressed:
    """`ran` holds the ids of the rules that ran on this file: only a comment about those can be unused."""
    passages, directives = _directives(document)
    if not directives:
        return Suppressed(list(diagnostics), [], [])
    judge = _Judge(Reach(document.lines, document.reading.starts, passages), rules)
    for directive in directives:
        if not directive.peer:
            judge.add(directive)
    judge.finish()
    kept, silenced = judge.divide(diagnostics, judge.zones)
    if of_peers := [directive for directive in directives if directive.peer]:
        from deskcheck.engine.peer_comments import divide

        kept, more = divide(kept, of_peers, judge.layout, rules)
        silenced += more
    # A comment about all rules must not hide the news that it is unused.
    named = [zone for zone in judge.zones if zone.name and judge.id_of(zone.name) in (UNUSED, INVALID)]
    problems, _ = judge.divide(
        sorted([*judge.problems, *judge.unused(ran)], key=lambda found: found.start), named
    )
    return Suppressed(kept, silenced, problems)


def _directives(document: Document) -> tuple[Sequence[Passage], list[Directive]]:
    """Looks only at the passages that changed since the last call."""
    before, found = _seen.get(document, ((), []))
    passages = document.reading.passages
    for first, last, added in differences(before, passages):
        found[first:last] = [directives_in(passages[index]) for index in added]
    _seen[document] = passages, found
    holders = compress(document.occurrences, found)
    return passages, [
        each.moved(occurrence.start) for occurrence in holders for each in directives_in(occurrence.passage)
    ]


class _Judge:
    def __init__(self, layout: Reach, rules: Registry) -> None:
        self.layout, self.rules = layout, rules
        self._faults = CommentFaults(layout, rules)
        self.zones: list[_Zone] = []
        self.problems: list[Diagnostic] = []
        self._used: set[tuple[int, RuleName | None]] = set()
        # By the rule's id; "" for all rules.
        self._disabled: dict[str, list[_Zone]] = {}
        self._begun: list[Directive] = []

    def id_of(self, name: RuleName) -> str:
        rule = self.rules.get(name.id)
        return rule.id if rule else name.id

    def _with_twin(self, name: RuleName) -> tuple[str, ...]:
        rule = self.rules.get(name.id)
        return (rule.id, rule.twin) if rule else (name.id,)

    def add(self, directive: Directive) -> None:
        keyword, action = directive.keyword, directive.action
        if action == "unknown":
            self.problems.append(self._faults.unknown_keyword(directive))
            return
        if keyword.startswith("stet") and action != "end" and not directive.rules:
            self.problems.append(self._faults.no_name(directive))
            return
        self.problems += self._faults.unknown_names(directive)
        if action == "disable":
            for zone in self._zones(directive.start, len(self.layout.lines.text) + 1, directive):
                self._disabled.setdefault(self.id_of(zone.name) if zone.name else "", []).append(zone)
        elif action == "enable":
            self._enable(directive)
        elif action == "begin":
            self._begun.append(directive)
        elif action != "end":
            self.zones += self._zones(*self.layout.reach(directive), directive)
        elif self._begun:
            opener = self._begun.pop()
            self.zones += self._zones(opener.start, directive.start, opener)
        else:
            self.problems.append(self._faults.never_begun(directive))

    def finish(self) -> None:
        self.zones += (zone for zones in self._disabled.values() for zone in zones)
        self.problems += map(self._faults.never_ended, self._begun)

    def divide(
        self, diagnostics: Sequence[Diagnostic], zones: list[_Zone]
    ) -> tuple[list[Diagnostic], list[tuple[Diagnostic, Directive]]]:
        by_name: defaultdict[tuple[str, str | None], list[tuple[int, int]]] = defaultdict(list)
        for index, each in enumerate(diagnostics):
            for text in (None, self.layout.lines.text[each.start : each.end]):
                by_name[each.rule, text].append((each.start, index))
        rules = {rule for rule, _ in by_name}
        silencers: dict[int, Directive] = {}
        # For each choice of rules: where its findings start, and which are not silenced yet.
        chosen: dict[object, tuple[list[int], list[tuple[int, int]]]] = {}
        # The narrowest comment answers for a finding, but each one that covers it counts as used.
        for start, end, directive, name, but in sorted(zones, key=lambda zone: zone.end - zone.start):
            choice = (self.id_of(name), name.text) if name else but
            if choice not in chosen:
                keys = (
                    [(rule, name.text) for rule in self._with_twin(name)]
                    if name
                    else [(rule, None) for rule in rules - but]
                )
                places = sorted(place for key in keys for place in by_name.get(key, ()))
                chosen[choice] = [place for place, _ in places], places
            starts, left = chosen[choice]
            if bisect_left(starts, start) < bisect_left(starts, end):
                self._used.add((directive.start, name))
            within = slice(bisect_left(left, (start,)), bisect_left(left, (end,)))
            for _, index in left[within]:
                silencers.setdefault(index, directive)
            del left[within]
        kept = [each for index, each in enumerate(diagnostics) if index not in silencers]
        return kept, [(diagnostics[index], silencers[index]) for index in sorted(silencers)]

    def unused(self, ran: Container[str]) -> Iterator[Diagnostic]:
        for directive in {zone.directive.start: zone.directive for zone in self.zones}.values():
            if not directive.rules:
                # It may be meant for any rule: for another tool's, or for one that `--select` left out.
                if (
                    (directive.start, None) not in self._used
                    and not directive.is_foreign
                    and self._all_ran(ran)
                ):
                    yield from self._faults.unused(directive, [])
                continue
            idle = [
                name
                for name in directive.rules
                if (directive.start, name) not in self._used
                and self.id_of(name) in ran
                and self.id_of(name) not in (UNUSED, INVALID)
            ]
            yield from self._faults.unused(directive, idle)

    def _all_ran(self, ran: Container[str]) -> bool:
        """Whether the rules ran that are on whatever the file's genre and language."""
        format = self.layout.passages[0].format
        return all(
            rule.id in ran
            for rule in self.rules
            if rule.has_checks and rule.is_on_unasked and not rule.except_in
            if rule.serves(format) and len(rule.languages) > 1 and not rule.id.startswith(GUARD)
        )

    def _zones(self, start: int, end: int, directive: Directive) -> list[_Zone]:
        return [_Zone(start, end, directive, name) for name in directive.rules] or [
            _Zone(start, end, directive, None)
        ]

    def _enable(self, directive: Directive) -> None:
        ids = frozenset(map(self.id_of, directive.rules))
        if not self._disabled and not directive.is_foreign:
            self.problems.append(self._faults.nothing_to_enable(directive))
        for rule_id in ids or list(self._disabled):
            self.zones += (zone._replace(end=directive.start) for zone in self._disabled.pop(rule_id, ()))
        for_all = self._disabled.get("", [])
        # The later a zone began, the fewer rules it spares, so those before one that spares these do too.
        for index in reversed(range(len(for_all))):
            zone = for_all[index]
            if ids <= zone.but:
                break
            self.zones.append(zone._replace(end=directive.start))
            for_all[index] = zone._replace(start=directive.start, but=zone.but | ids)
