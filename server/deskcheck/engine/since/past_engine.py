"""Checks the files as they were, with today's settings."""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from deskcheck.config.store import ConfigStore, FrontMatter, ProjectConfig
from deskcheck.engine.engine import Engine
from deskcheck.engine.plans import Plan
from deskcheck.engine.reports import Diagnostic
from deskcheck.engine.since.moves import Moves
from deskcheck.engine.since.places import Place, places_of
from deskcheck.formats.document import Document
from deskcheck.model import Language, Settings
from deskcheck.project.assembly import Assembly
from deskcheck.project.files import UnreadableError
from deskcheck.project.past import PastFiles

if TYPE_CHECKING:
    from deskcheck.artifacts.builds import Builds
    from deskcheck.config.problems import Remarks
    from deskcheck.engine.hiders import Hiders


class Overall(NamedTuple):
    """What an old manuscript's findings say beyond the file in which each is shown."""

    # By rule: those about the whole text, and those that list places.
    summaries: dict[str, list[Diagnostic]]
    # By file: the places that are listed there.
    listed: dict[Path, list[Place]]


class _TodaysConfig(ConfigStore):
    """A renamed file has the settings of its new name."""

    def __init__(self, today: Engine, moves: Moves) -> None:
        super().__init__(today.files, today.rules, today.selection)
        self._today, self._moves = today.config, moves

    def project(self, path: Path) -> ProjectConfig:
        return self._today.project(self._moves.new_name(path))

    def settings(
        self, path: Path, format: str, language: Language, front_matter: FrontMatter = ()
    ) -> Settings:
        return self._today.settings(self._moves.new_name(path), format, language, front_matter)

    def remarks_on(self, path: Path, text: str) -> "Remarks":
        return self._today.remarks_on(path, text)


class PastEngine(Engine):
    def __init__(self, today: Engine, files: PastFiles, moves: Moves) -> None:
        files.config_paths = today.files.config_paths
        super().__init__(today.selection, today.rules, files, _TodaysConfig(today, moves))
        self._today, self._past = today, files
        # A plan keeps its results by block, so the paragraphs that stayed are not checked twice.
        self._plans = today._plans
        self.citations = today.citations
        self._found: dict[Path, list[Place]] = {}
        self._overall: dict[Assembly, Overall] = {}

    @property
    def builds(self) -> "Builds":
        if self._builds is None:
            from deskcheck.artifacts.past_builds import PastBuilds

            self._builds = PastBuilds(self._past, self._today.builds)
        return self._builds

    def places_in(self, path: Path) -> list[Place]:
        """All that was found in a file, whatever the baseline holds."""
        overall = self.overall(path)
        return [*self._found.get(path, ()), *overall.listed.get(path, ())]

    def overall(self, path: Path) -> Overall:
        if not self.files.is_file(path):
            return Overall({}, {})
        self.check(path)
        basis = self._checked[path].basis
        with suppress(UnreadableError):
            if basis:
                if (home := self._workspace.home_of(path)) not in self._overall:
                    self._overall[home] = overall = Overall(defaultdict(list), defaultdict(list))
                    for document in home.documents.values():
                        judged: list[Diagnostic] = []
                        basis.judge.collect(document, judged, set())
                        _add_summaries(overall, document, judged)
                return self._overall[home]
        return Overall({}, {})

    def _hiders(self, path: Path, project: ProjectConfig, home: Assembly) -> "Hiders":
        return []

    def _divide(
        self,
        document: Document,
        plan: Plan,
        found: list[Diagnostic],
        kept: list[Diagnostic],
        hiders: "Hiders",
    ) -> tuple[list[Diagnostic], list[Diagnostic]]:
        # What gave way to another finding, or was too rare to show, was there all the same.
        shown = set(map(id, plan.worth_showing(found, document.path)))
        findings = [*kept, *(each for each in found if id(each) not in shown)]
        places = (place for each in findings for place in places_of(each, document.path, document.lines))
        self._found[document.path] = [place for place in places if not place.is_listed]
        return [], []


def _add_summaries(overall: Overall, document: Document, findings: list[Diagnostic]) -> None:
    for finding in findings:
        places = list(places_of(finding, document.path, document.lines))
        if len(places) != 1:
            overall.summaries[finding.rule].append(finding)
            for place in places:
                overall.listed[place.path].append(place)
