"""Citation look-ups for an editor: a check gets what is known so far, and another thread asks for the rest."""

from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Any

from deskcheck.engine import Engine
from deskcheck.engine.failures import log_failure
from deskcheck.model import Failure, Language, Message, Records, Reference, in_language, ja, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.files import UnreadableError

if TYPE_CHECKING:
    from deskcheck.services.citations import CitationServices

HandOver = Callable[[Callable[[], bool]], object]
# Hears, on another thread, how many references are done, of how many.
OnProgress = Callable[[int, int, Language], None]

_NOT_ASKED = Records(failures=(Failure("", say("not looked up yet", "まだ照会していません")),))
_CRASHED = Records(failures=(Failure("", say("the look-up crashed", "照会の内部エラーです")),))


class LiveCitations:
    """The engine's thread owns it."""

    def __init__(self, engine: Engine, hand_over: HandOver, on_progress: OnProgress) -> None:
        self._engine = engine
        self._hand_over = hand_over
        self._on_progress = on_progress
        self._services: CitationServices | None = None
        self._known: dict[Reference, Records] = {}
        # What the rules have asked about since the files last changed.
        self._asked: dict[Reference, None] = {}
        self._revision = -1
        self._commands: deque[tuple[Path, Future[dict[str, Any]]]] = deque()
        self._language: Language = "en"
        self._is_automatic = self._was_commanded = self._is_busy = False

    def look_up(self, references: Sequence[Reference]) -> list[Records]:
        if self._revision != self._engine.files.revision:
            self._revision, self._asked = self._engine.files.revision, {}
        self._asked.update(dict.fromkeys(references))
        return [self._known.get(each, _NOT_ASKED) for each in references]

    def configure(self, *, is_automatic: bool, language: Language) -> None:
        self._is_automatic, self._language = is_automatic, language
        self._engine.use_citations(self if is_automatic or self._was_commanded else None)

    def check(self, path: Path) -> Future[dict[str, Any]]:
        """The user's command. It begins at the next `rest`, and its result tells what was found."""
        format = self._engine.files.format(path)
        if not (format and any(rule.is_online and rule.serves(format) for rule in self._engine.rules)):
            raise DeskcheckError(
                say("Open a LaTeX or .bib file first.", "先に LaTeX か .bib のファイルを開いてください。")
            )
        self._commands.append((path, result := Future[dict[str, Any]]()))
        return result

    def rest(self) -> None:
        if self._is_busy:
            return
        if self._commands:
            self._obey(*self._commands.popleft())
        elif self._is_automatic and self._revision == self._engine.files.revision:
            new = [each for each in self._asked if each not in self._known]
            # A half-typed DOI or title is nobody else's business.
            if new and not any(map(self._is_unsaved_database, self._engine.files.buffers)):
                self._start(new, None)

    def _obey(self, path: Path, result: Future[dict[str, Any]]) -> None:
        def finish() -> None:
            try:
                result.set_result(self._outcome(path))
            except Exception as error:
                result.set_exception(error)

        if result.set_running_or_notify_cancel():
            self._was_commanded = True
            self._engine.use_citations(self)
            self._engine.claim_databases(path)
            # So that only this manuscript's references are noted.
            self._engine.files.revision += 1
            self._asked = {}
            self._engine.check(path)
            self._start(list(self._asked), finish)

    def _start(self, references: Sequence[Reference], finish: Callable[[], None] | None) -> None:
        def run() -> None:
            records = self._fetch(references, afresh=finish is not None)

            def take_in() -> bool:
                self._known.update(zip(references, records, strict=True))
                self._engine.files.revision += 1
                self._is_busy = False
                if finish:
                    finish()
                return True

            self._hand_over(take_in)

        self._is_busy = True
        Thread(target=run, name="deskcheck-citations", daemon=True).start()

    def _fetch(self, references: Sequence[Reference], *, afresh: bool) -> Sequence[Records]:
        """On the other thread. Only a command tries again a service that has refused."""
        try:
            from deskcheck.services.citations import CitationServices

            self._services = self._services or CitationServices(
                lambda done, total: self._on_progress(done, total, self._language)
            )
            if afresh:
                self._services.start_over()
            return self._services.look_up(references)
        except Exception as error:
            log_failure("looking up citations failed", error)
            return [_CRASHED] * len(references)

    def _is_unsaved_database(self, path: Path) -> bool:
        files = self._engine.files
        try:
            return files.format(path) == "bibtex" and files.text(path) != files.stored(path).text
        except UnreadableError:
            return True

    def _outcome(self, path: Path) -> dict[str, Any]:
        engine = self._engine
        online = {rule.id for rule in engine.rules if rule.is_online}
        self._asked = {}
        reports = [engine.check(each) for each in engine.project_of(path)]
        findings = sum(each.rule in online for report in reports for each in report.diagnostics)
        skipped = sorted({each for report in reports for each in report.skipped if each.rule in online})
        language = engine.config.message_language(path)
        summary = _summary(len(self._asked), findings, next((each.reason for each in skipped[::-1]), ""))
        return {
            "message": str(in_language(summary, language)),
            "findings": findings,
            "skipped": [{"rule": rule, "reason": str(in_language(why, language))} for rule, why in skipped],
        }


def _summary(references: int, findings: int, left_out: str) -> Message:
    counted = say(
        f"Looked up {references} reference{'s' * (references != 1)}: "
        f"{findings or 'no'} finding{'s' * (findings != 1)}.",
        f"文献を {references} 件照会しました。指摘は {findings} 件です。",
    )
    if not left_out:
        return counted
    return say(
        f"{counted} Not all could be checked: see the skipped checks.",
        f"{ja(counted)}確認できなかったものがあります。スキップされた検査を見てください。",
    )
