"""The one engine behind the command line and the server."""

from collections.abc import Iterable
from contextlib import suppress as suppress_error
from pathlib import Path
from typing import TYPE_CHECKING

from deskcheck.catalogue.registry import Registry, builtin_rules
from deskcheck.config.store import ConfigStore, ProjectConfig, Selection
from deskcheck.engine.allowing import Allowing
from deskcheck.engine.capping import capped
from deskcheck.engine.checked import Basis, Checked, collect_deferred, inputs_of
from deskcheck.engine.failures import log_failure
from deskcheck.engine.foreign import ForeignText
from deskcheck.engine.gathering import Gathering
from deskcheck.engine.habits import folded
from deskcheck.engine.judging import Judge
from deskcheck.engine.lending import Lenders
from deskcheck.engine.local import LocalFindings
from deskcheck.engine.plans import Half, Plan
from deskcheck.engine.reports import UNREAD_FORMAT, Diagnostic, Report, Skipped
from deskcheck.engine.sharing import SharedValues
from deskcheck.engine.sparing import outside_code, without_safe_fixes
from deskcheck.engine.suppression import suppress
from deskcheck.formats.config import CONFIG
from deskcheck.formats.document import Document
from deskcheck.formats.lines import Lines
from deskcheck.formats.text import TEXT
from deskcheck.formats.unread import read_as_plain_text, unread_format
from deskcheck.model import Format, FrontMatterFact, Settings, ja, say
from deskcheck.model.limits import MAX_FINDINGS
from deskcheck.project.assembly import Assembly
from deskcheck.project.files import Files, UnreadableError
from deskcheck.project.workspace import Workspace

if TYPE_CHECKING:
    from deskcheck.artifacts.builds import Builds
    from deskcheck.artifacts.store import Background
    from deskcheck.engine.hiders import Hiders
    from deskcheck.engine.notebooks import Carrier
    from deskcheck.engine.ripples import Ripples
    from deskcheck.engine.slow.tier import OnEngineThread, SlowTier
    from deskcheck.model import Citations, Message, Models

_MAX_PLANS = 16


class Engine:
    """Not thread-safe: one thread owns it."""

    def __init__(
        self,
        selection: Selection | None = None,
        rules: Registry | None = None,
        files: Files | None = None,
        config: ConfigStore | None = None,
    ) -> None:
        self.files = files or Files()
        self._builds: Builds | None = None
        self._background: Background | None = None
        self.rules = builtin_rules() if rules is None else rules
        self.selection = selection or Selection()
        self.config = config or ConfigStore(self.files, self.rules, self.selection)
        self.files.declared_encoding = lambda path: self.config.project(path).encoding
        self._workspace = Workspace(self.files, self.config.project)
        self.shared = SharedValues(self.files)
        self._plans: dict[tuple[Settings, Format], Plan] = {}
        self._gatherings: dict[Assembly, Gathering] = {}
        self._lenders = Lenders()
        self._judges: dict[tuple[Assembly, Plan], Judge] = {}
        self._checked: dict[Path, Checked] = {}
        self._ripples: Ripples | None = None
        self._allowing = Allowing(self._twin_of)
        self._on_engine_thread: OnEngineThread | None = None
        self._slow: SlowTier | None = None
        self._carrier: Carrier | None = None
        self._half: Half | None = None
        self.citations: Citations | None = None

    @property
    def builds(self) -> "Builds":
        """Most documents have none, so their code is loaded on first use."""
        if self._builds is None:
            from deskcheck.artifacts.builds import Builds

            self._builds = Builds(self.files, self._background)
        return self._builds

    @property
    def ripples(self) -> "Ripples":
        """Only an editor asks."""
        if self._ripples is None:
            from deskcheck.engine.ripples import Ripples

            self._ripples = Ripples(self.files, self._workspace, self.shared, lambda: self._checked)
        return self._ripples

    @property
    def follows_builds(self) -> bool:
        return self._background is not None

    @property
    def has_looked_at_builds(self) -> bool:
        return bool(self._builds and self._builds.has_looked)

    def twin(self) -> "Engine":
        """Another engine with the same rules and a copy of the buffers. Nothing done there shows here."""
        twin = Engine(self.selection, self.rules, self.files.fresh())
        for path in self.files.buffers:
            with suppress_error(UnreadableError):
                twin.files.set_buffer(path, self.files.text(path), self.files.format(path) or "")
        return twin

    def measure_in(self, background: "Background") -> None:
        """From now on a check never waits for a PDF: its findings come with a later check."""
        self._builds, self._background = None, background

    def use_citations(self, citations: "Citations | None") -> None:
        """The only way to the network, which no setting takes. It also turns on the rules that need it."""
        if citations is not self.citations:
            self.citations = citations
            self.config.set_online(citations is not None)
            self.files.revision += 1

    def use_models(self, models: "Models | Message | None") -> None:
        """The only way to the local models. It turns on their rules, which a message has listed as skipped."""
        self.config.set_models(models)
        self.files.revision += 1

    def run_only(self, half: Half | None) -> None:
        """From now on it runs these rules alone, or all of them again."""
        self._half, self._plans, self._judges, self._checked = half, {}, {}, {}

    def find_roots_from_files(self) -> None:
        """From now on asking about a root does not draw a shared part into it."""
        self._workspace.follows_named_roots = False

    def claim_databases(self, path: Path) -> None:
        """Has the .bib files of this file's manuscript read within it, even those that another root shares."""
        try:
            self._workspace.claim_databases(path)
        except Exception:  # `check` reports it
            return

    def read_in_steps(self) -> None:
        """From now on a macro's edit that reaches far into other files leaves those to `catch_up`."""
        self._workspace.pace = "quick"

    def defer_slow_rules(self, on_engine_thread: "OnEngineThread") -> None:
        """From now on a check never waits for a slow rule: see `run_slow_rules`. Call it before any check."""
        self._on_engine_thread = on_engine_thread

    def run_slow_rules(self) -> bool:
        """Sets going, in another process, what the checks so far have left. True if findings changed at once."""
        return self._slow.go_on() if self._slow else False

    @property
    def is_behind(self) -> bool:
        return self._workspace.is_behind

    def catch_up(self) -> None:
        self._workspace.catch_up()

    def check(self, path: Path) -> Report:
        """The file's findings, read within its root. While they hold, it is the same object."""
        try:
            if self.files.format(path) == "config":
                return self._check_config(path)
            return self.in_files(self._check_document(path))
        except UnreadableError as error:
            return self._unreadable(path, error.args[0])
        except Exception as error:
            log_failure(f"reading {path} failed", error)
            return self._unreadable(
                path,
                say(
                    f"deskcheck failed on it ({type(error).__name__}: {error})",
                    f"deskcheck の内部エラーです（{type(error).__name__}: {error}）",
                ),
            )

    def check_early(self, path: Path) -> Report | None:
        """Some of the findings that `check` will give, if that has a long manuscript to read first."""
        from deskcheck.engine.first_findings import lasting_findings

        try:
            if (outline := self._workspace.outline_around(path)) is None:
                return None
            document, project = outline.documents[path], self.config.project(path)
            plan = self._plan_for(document, outline)
            hiders = (
                self._hiders(path, project, outline) if project.baseline or project.chaff_baseline else []
            )
            found = lasting_findings(document, plan, is_counted=bool(hiders))
            found = _in_prose(ForeignText(document).spare(found, plan.bound_to_language, []), document)
            report = self._report(document, plan, found, [], hiders, frozenset(plan.ids))
        except Exception:  # `check` reports it
            return None
        # Which of too many findings are left out depends on all the others.
        return report if len(found) <= MAX_FINDINGS else None

    def in_files(self, report: Report) -> Report:
        """With the places in a notebook's joined cells carried to its file."""
        if not self.files.has_notebooks:
            return report
        from deskcheck.engine.notebooks import Carrier

        self._carrier = self._carrier or Carrier(self.files)
        return self._carrier.carried(report)

    def basis_of(self, path: Path) -> tuple[Document, Settings] | None:
        """What the file's last report was made from. None for a config file, or one that cannot be read."""
        last = self._checked.get(path)
        return (last.basis.document, last.basis.plan.settings) if last and last.basis else None

    def sources_of(self, paths: Iterable[Path]) -> dict[Path, set[Path]]:
        """The documents whose text bore on each file's last report. The files of a manuscript share one set."""
        by_judge: dict[Judge, set[Path]] = {}
        sources = {}
        for path in paths:
            judge = last.basis.judge if (last := self._checked.get(path)) and last.basis else None
            if judge and judge not in by_judge:
                by_judge[judge] = {*self._workspace.home_of(path).documents, *judge.consulted}
            sources[path] = by_judge[judge] if judge else {path}
        return sources

    def included(self, path: Path) -> list[Path]:
        """The file, what it includes, and its config files."""
        return self._files_from(path, whole=False)

    def project_of(self, path: Path) -> list[Path]:
        """The file, the rest of its manuscript, and its config files."""
        return self._files_from(path, whole=True)

    def root_of(self, path: Path) -> Path:
        """The main file of the manuscript within which a file is read."""
        if (format := self.files.format(path)) and format.stands_alone:
            return path
        try:
            return self._workspace.home_of(path).root
        except Exception:  # `check` reports it
            return path

    def keep_only(self, paths: Iterable[Path]) -> None:
        """Frees whatever these files do not need."""
        paths = [path for path in paths if self.files.format(path) != "config"]
        if not paths:
            self.files.forget()
            self.shared.forget()
        kept, self._carrier = self._workspace.keep_only(paths), None
        if self._builds:
            self._builds.keep_only(kept)
        self._gatherings = {assembly: each for assembly, each in self._gatherings.items() if assembly in kept}
        self._judges = {key: judge for key, judge in self._judges.items() if key[0] in kept}
        documents = {document for assembly in kept for document in assembly.documents.values()}
        self._checked = {
            path: checked
            for path, checked in self._checked.items()
            if checked.basis is None or checked.basis.document in documents
        }
        if self._ripples:
            self._ripples.forget()
        if self._slow:
            self._slow.keep_only({document.path for document in documents})

    def gathering_of(self, path: Path) -> Gathering | None:
        if self.files.format(path) in (None, "config"):
            return None
        try:
            return self._gathering(self._workspace.home_of(path))
        except UnreadableError:
            return None

    def _files_from(self, path: Path, *, whole: bool) -> list[Path]:
        if self.files.format(path) == "config":
            in_force = self.config.project(path).files
            return list(dict.fromkeys([path, *in_force])) if path in in_force else [path]
        project = self.config.project(path)
        try:
            home = self._workspace.choose(path)
            others = home.written_from(home.root if whole else path)
        except Exception:  # `check` reports it
            others = []
        found = [path, *(other for other in others if not project.excludes(other))]
        return list(dict.fromkeys([*found, *project.files]))

    def _check_document(self, path: Path) -> Report:
        home = self._workspace.home_of(path)
        document = home.documents[path]
        plan = self._plan_for(document, home)
        judge = self._judges.get((home, plan))
        if judge is None:
            judge = self._judges[home, plan] = Judge(self._gathering(home), plan, self)
        if self._ripples:
            self._ripples.note(path, judge)
        judge.update()

        project = self.config.project(path)
        baselines = project.baseline, project.chaff_baseline
        # A .bib file is judged with its manuscript, but has source rules of its own.
        own_plan = self._plan(plan.settings, document.format)
        inputs = inputs_of(document, own_plan, judge, baselines)
        last = self._checked.get(path)
        if last and last.inputs == inputs and last.holds():
            if last.basis and judge.has_doubts:
                self._defer(last.basis, is_edited=False)
            return last.report
        if last and last.basis and last.basis[:2] == (document, own_plan):
            local, foreign = last.basis.local, last.basis.foreign
        else:
            local, foreign = LocalFindings(own_plan.quick, document), ForeignText(document)
        basis = Basis(document, own_plan, local, judge, foreign, home)
        diagnostics: list[Diagnostic] = []
        related: set[Document] = set()
        own_plan.wake(local.new_passages(), len(document.text))
        skipped = [*judge.skipped, *plan.broken, *own_plan.broken]
        local.collect(diagnostics, skipped)
        judge.collect(document, diagnostics, related)
        if self._half:
            self._half.exchange(path, diagnostics, skipped)
        skipped = plan.in_order(skipped)
        pending = judge.pending | collect_deferred(basis, diagnostics, skipped)
        if pending or judge.has_doubts:
            self._defer(basis, is_edited=last is None or last.inputs[:2] != inputs[:2])
        elif self._slow:
            self._slow.drop(path)
        hiders = last.hiders if last and last.baselines == baselines else []
        if not hiders and any(baselines):
            hiders = self._hiders(path, project, home)
        diagnostics = _in_prose(foreign.spare(diagnostics, plan.bound_to_language, skipped), document)
        if document.format is TEXT and unread_format(path):
            diagnostics = without_safe_fixes(diagnostics)
            skipped.append(
                Skipped(UNREAD_FORMAT, read_as_plain_text(path, is_named=not project.includes(path)))
            )
        report = self._report(document, plan, diagnostics, skipped, hiders, pending)
        revisions = [(other, other.revision) for other in related]
        self._checked[path] = Checked(report, inputs, basis, revisions, baselines, hiders)
        return report

    def _hiders(self, path: Path, project: ProjectConfig, home: Assembly) -> "Hiders":
        from deskcheck.engine.hiders import hiders_for

        return hiders_for(path, project, home.documents, self._twin_of, self.files)

    def _divide(
        self,
        document: Document,
        plan: Plan,
        found: list[Diagnostic],
        kept: list[Diagnostic],
        hiders: "Hiders",
    ) -> tuple[list[Diagnostic], list[Diagnostic]]:
        """Those to show and those to hide, of what is `kept` of all that was `found`. `--since` takes more away."""
        hidden: list[Diagnostic] = []
        for hider in hiders:
            kept, held = hider.divide(kept, document.passages)
            hidden += held
        return kept, hidden

    def _twin_of(self, rule_id: str) -> str:
        rule = self.rules.get(rule_id)
        return rule.twin if rule else ""

    def _defer(self, basis: Basis, *, is_edited: bool) -> None:
        from deskcheck.engine.slow.jobs import jobs_in
        from deskcheck.engine.slow.tier import SlowTier

        assert self._on_engine_thread
        self.ripples.note_deferred(basis.judge)
        self._slow = self._slow or SlowTier(self._on_engine_thread)
        jobs = jobs_in(basis.document, basis.local.last_edit, basis.plan.deferred, basis.judge)
        self._slow.want(basis.document.path, jobs, is_edited=is_edited)

    def _report(
        self,
        document: Document,
        plan: Plan,
        found: list[Diagnostic],
        skipped: list[Skipped],
        hiders: "Hiders",
        pending: frozenset[str],
    ) -> Report:
        # A macro may print its argument twice.
        unique = {(each.start, each.end, each.rule, each.message): each for each in reversed(found)}
        ran = plan.ids - {each.rule for each in skipped} - pending if skipped or pending else plan.ids
        suppressed = suppress(
            document, plan.worth_showing(list(unique.values()), document.path), plan.rules, ran
        )
        kept, allow = suppressed.kept, plan.settings.allow
        kept, allowed = self._allowing.divide(document.text, kept, allow, skipped) if allow else (kept, [])
        diagnostics = [*kept, *_as_set(suppressed.problems, plan.settings)]
        diagnostics.sort(key=lambda each: (each.start, each.end, each.rule, each.message))
        passages = document.passages
        diagnostics, hidden = self._divide(document, plan, found, diagnostics, hiders)
        if any(each.fixes for each in diagnostics):
            from deskcheck.engine.certainty import cautioned

            diagnostics = cautioned(diagnostics, document, plan.bound_to_language)
        shown = folded(diagnostics, plan.habits, document)
        unfolded = () if shown is diagnostics else tuple(diagnostics)
        diagnostics = capped(shown, plan.settings)
        reasons = tuple(dict.fromkeys(skipped))
        # Last, so that a baseline holds whatever the language.
        if plan.settings.message_language == "ja":
            diagnostics, hidden = ([each.in_japanese() for each in some] for some in (diagnostics, hidden))
        return Report(
            document.path,
            document.format,
            document.lines,
            tuple(diagnostics),
            reasons,
            passages,
            tuple(hidden),
            (*suppressed.silenced, *allowed),
            plan.settings.message_language,
            house_rules=plan.settings.known_house_rules,
            pending=pending,
            unfolded=unfolded,
        )

    def _check_config(self, path: Path) -> Report:
        text = self.files.text(path)
        remarks = self.config.remarks_on(path, text)
        found = [Diagnostic(p.start, p.end, p.rule, p.severity, p.message, p.fixes) for p in remarks.problems]
        skipped = tuple(Skipped(*each) for each in remarks.skipped)
        return self._plain_report(path, CONFIG, text, tuple(found), skipped)

    def _unreadable(self, path: Path, reason: str) -> Report:
        message = say(
            f"This file was not checked: {reason}.", f"このファイルは検査していません。{ja(reason)}。"
        )
        finding = Diagnostic(0, 0, "unreadable-file", "error", message)
        return self._plain_report(path, self.files.format(path) or TEXT, "", (finding,))

    def _plain_report(
        self,
        path: Path,
        format: Format,
        text: str,
        diagnostics: tuple[Diagnostic, ...],
        skipped: tuple[Skipped, ...] = (),
    ) -> Report:
        last, language = self._checked.get(path), self.config.message_language(path)
        inputs = (text, diagnostics, skipped, language)
        if last is None or last.inputs != inputs:
            if language == "ja":
                diagnostics = tuple(each.in_japanese() for each in diagnostics)
            report = Report(path, format, Lines(text), diagnostics, skipped, message_language=language)
            last = self._checked[path] = Checked(report, inputs)
        return last.report

    def _gathering(self, assembly: Assembly) -> Gathering:
        if assembly not in self._gatherings:
            gathering = self._gatherings[assembly] = Gathering(assembly)
            if len(assembly.documents) > 1:
                self._lenders.introduce(gathering)
        return self._gatherings[assembly]

    def _plan_for(self, document: Document, home: Assembly) -> Plan:
        settings = self.config.settings(document.path, home.format, home.language, _front_matter(document))
        return self._plan(settings, home.format)

    def _plan(self, settings: Settings, format: Format) -> Plan:
        plan = self._plans.get((settings, format))
        if plan is None:
            if len(self._plans) >= _MAX_PLANS:
                self._plans.clear()
                self._judges.clear()
            plan = self._plans[settings, format] = Plan(
                self.rules, settings, format, defers_slow=bool(self._on_engine_thread), half=self._half
            )
        return plan


def _in_prose(diagnostics: list[Diagnostic], document: Document) -> list[Diagnostic]:
    programs = document.format.programs_in(document.path, document.text)
    return outside_code(diagnostics, programs, document.text) if programs else diagnostics


def _front_matter(document: Document) -> tuple[tuple[str, str], ...]:
    first = document.occurrences[0].passage.facts_of(FrontMatterFact) if document.occurrences else []
    return tuple((fact.name, fact.value) for fact, _, _ in first)


def _as_set(problems: Iterable[Diagnostic], settings: Settings) -> list[Diagnostic]:
    """The engine's own findings at the severity that the settings give them."""
    return [
        each._replace(severity=settings.rules[each.rule].severity)
        for each in problems
        if each.rule in settings.rules
    ]
