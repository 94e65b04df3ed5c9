"""Which rules are in force for a file, and which of them have been woken."""

from bisect import bisect_left
from collections.abc import Callable, Iterable
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from deskcheck.catalogue.registry import Registry
from deskcheck.engine.failures import skipped_because
from deskcheck.engine.local import Active, LocalChecks
from deskcheck.engine.new_signs import NewSigns
from deskcheck.engine.reports import Diagnostic, Skipped
from deskcheck.model import Context, Format, OnBlock, OnManuscript, OnSource, Passage, Rule, Settings
from deskcheck.model.revisions import GUARD
from deskcheck.model.triggers import Signs, Trigger, any_of

# The groups whose rules write what the project's own lists say.
_USERS_LISTS = ("team", "term")


class Half(NamedTuple):
    """The rules that one process runs, while another runs the rest."""

    has_group: Callable[[str], bool]
    # It is given all that these rules said of a file, and adds to that or takes it away.
    exchange: Callable[[Path, list[Diagnostic], list[Skipped]], None]


class Plan:
    """The rules in force for one format under one Settings, with the results that they have given."""

    def __init__(
        self,
        rules: Registry,
        settings: Settings,
        format: Format,
        *,
        defers_slow: bool = False,
        half: Half | None = None,
    ) -> None:
        self.settings = settings
        self.rules = rules = rules.with_house(settings.known_house_rules)
        self.ids: set[str] = set()
        # The rules for English or Japanese alone, and `Rule.habit` of those whose habits are shown once.
        self.bound_to_language: set[str] = set()
        self.habits: dict[str, str] = {}
        self.quick, self.deferred = LocalChecks(), LocalChecks()
        # It grows as rules wake.
        self.on_manuscript: list[Active] = []
        # Rules whose code could not be loaded.
        self.broken: list[Skipped] = []
        self._defers_slow = defers_slow
        self.gives_way: dict[str, tuple[str, ...]] = {}
        self._min_findings: dict[str, float] = {}
        self._dormant: dict[str, tuple[Trigger, Rule]] = {}
        self._any_sign: NewSigns | None = None
        self._asked_singly: list[str] = []
        self._last_length = -1
        self._last_shown: Passage | None = None
        self._ranks = {name: rank for rank, name in enumerate(settings.rules)}
        for name, setting in settings.rules.items():
            rule = rules.get(name)
            if rule is None or (rule.has_checks and not rule.serves(format)) or rule.id.startswith(GUARD):
                continue
            self.ids.add(rule.id)
            if "other" not in rule.languages:
                self.bound_to_language.add(rule.id)
            if rule.habit and not setting.in_full:
                self.habits[rule.id] = rule.habit
            if rule.gives_way_to:
                self.gives_way[rule.id] = rule.gives_way_to
            if setting.options.get("min_findings", 1) > 1:
                self._min_findings[rule.id] = setting.options["min_findings"]
            if half and not half.has_group(rules.group_of(rule)):
                continue
            if trigger := rule.dormant_until:
                if trigger.words:
                    # Comparing two sets takes only as long as the smaller.
                    trigger = trigger._replace(words=frozenset(trigger.words))
                self._dormant[name] = trigger, rule
            elif rule.has_checks:
                self._load(rule, name)

    def wake(self, new_passages: Iterable[Passage], manuscript_length: int) -> None:
        """Earlier results stand: a rule that wakes now had nothing to say about those passages."""
        # The local rules and the manuscript rules both tell of each edit.
        passages = [each for each in new_passages if each is not self._last_shown]
        if not self._dormant or (not passages and manuscript_length == self._last_length):
            return
        self._last_shown, self._last_length = (
            (passages[-1] if passages else self._last_shown),
            manuscript_length,
        )
        signs = Signs(passages, manuscript_length, self.settings)
        names = list(self._dormant)
        # At a keystroke, one look at all their signs together spares most rules a look of their own.
        if self._any_sign and not signs.meet(
            self._any_sign.to_look_for(passages), self.settings.rules[names[0]]
        ):
            names = self._asked_singly
        woken = [name for name in names if signs.meet(self._dormant[name][0], self.settings.rules[name])]
        for name in woken:
            self._load(self._dormant.pop(name)[1], name)
        if woken:
            self._any_sign = None
        elif self._any_sign is None:
            triggers = {name: trigger for name, (trigger, _) in self._dormant.items()}
            self._any_sign = NewSigns(any_of(triggers.values()))
            self._asked_singly = [name for name, each in triggers.items() if each.pattern or each.more_than]

    def defers(self, rule: Rule) -> bool:
        return rule.slow and self._defers_slow

    def in_order(self, skipped: list[Skipped]) -> list[Skipped]:
        """That of the rules, whichever process ran them."""
        return sorted(skipped, key=lambda each: self._ranks.get(each.rule, len(self._ranks)))

    def worth_showing(self, found: list[Diagnostic], path: Path) -> list[Diagnostic]:
        """A file's findings, less those that give way to another and those below a rule's `min_findings`."""
        by_rule: dict[str, list[Diagnostic]] = {}
        for each in found:
            by_rule.setdefault(each.rule, []).append(each)
        shown: list[Diagnostic] = []
        for rule, own in by_rule.items():
            others = [each for other in self.gives_way.get(rule, ()) for each in by_rule.get(other, ())]
            if len(own) >= self._min_findings.get(rule, 1):
                shown += _apart_from(own, others, path) if others else own
        return shown

    def _load(self, rule: Rule, name: str) -> None:
        try:
            checks = rule.checks
        except Exception as error:
            self.broken.append(skipped_because(rule.id, error))
            return
        setting, local = self.settings.rules[name], self.deferred if self.defers(rule) else self.quick
        context = Context(setting.options, self.settings, setting.in_full)
        for check in checks:
            active = Active(
                rule.id,
                check.run,
                context,
                setting.severity,
                self._ranks[name],
                reads_any_language="other" in rule.languages,
                writes_own_words=bool(rule.house) or self.rules.group_of(rule) in _USERS_LISTS,
            )
            if isinstance(check, OnBlock):
                local.add_on_block(active, needs_japanese="en" not in rule.languages)
                if check.prepare:
                    local.preparations.append((check.prepare, context))
            elif isinstance(check, OnSource):
                local.add_on_source(active)
            elif isinstance(check, OnManuscript):
                self.on_manuscript.append(active._replace(is_deferred=self.defers(rule)))


def _apart_from(own: list[Diagnostic], others: list[Diagnostic], path: Path) -> list[Diagnostic]:
    """A summary stands for its related places too."""
    related = [place for each in others if each.is_summary for place in each.related if place.path == path]
    spans = sorted([(each.start, each.end) for each in others] + [(each.start, each.end) for each in related])
    reach = [0, *accumulate((end for _, end in spans), max)]
    return [each for each in own if reach[bisect_left(spans, (each.end,))] <= each.start]
