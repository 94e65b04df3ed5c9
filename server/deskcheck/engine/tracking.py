"""The manuscript that a rule is given, which notes each question and its answer."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from deskcheck.engine.gathering import Gathering
from deskcheck.engine.readings import Answer, Readings
from deskcheck.engine.sharing import Key, SharedValues
from deskcheck.model import (
    CannotCheck,
    Format,
    Gatherer,
    Language,
    Seen,
    Settings,
    require_root,
    say,
)
from deskcheck.project import roots, search_paths
from deskcheck.project.files import Files, UnreadableError, normal

if TYPE_CHECKING:
    from deskcheck.artifacts.builds import Builds
    from deskcheck.model import (
        Build,
        Citations,
        Databases,
        Inclusion,
        PdfFacts,
        Records,
        Reference,
        Unsettled,
    )

T = TypeVar("T")


class Surroundings(Protocol):
    """What lies outside one manuscript."""

    @property
    def files(self) -> Files: ...

    @property
    def builds(self) -> "Builds": ...

    @property
    def follows_builds(self) -> bool: ...

    @property
    def citations(self) -> "Citations | None": ...

    @property
    def shared(self) -> SharedValues: ...

    def gathering_of(self, path: Path) -> Gathering | None: ...


class TrackedDisk:
    """The `Disk` that a shared value is worked out from."""

    def __init__(
        self, outside: Surroundings, readings: Readings, consulted: set[Path], any_language: bool = True
    ) -> None:
        self._outside = outside
        self._readings = readings
        self._consulted = consulted
        self._any_language = any_language
        self._own_answers = readings.of_any_file

    def exists(self, path: Path) -> bool:
        path = self._outside.files.locate(path)
        return self._track(lambda: self._outside.files.exists(path), self._readings.of_disk)

    def is_folder(self, path: Path) -> bool:
        return self._track(partial(self._outside.files.is_folder, normal(path)), self._readings.of_disk)

    def text_of(self, path: Path) -> str:
        self._consulted.add(path := normal(path))
        question = partial(_text, self._outside.files, path)
        return self._track(question, self._readings.of_file.setdefault(path, []))

    def saved_text_of(self, path: Path) -> str:
        self._consulted.add(path := normal(path))
        return self._track(partial(_text, self._outside.files, path, as_saved=True), self._readings.of_disk)

    def names_in(self, folder: Path) -> Sequence[str]:
        folder, files = normal(folder), self._outside.files
        # Listing is too slow for each keystroke, and its answer holds as long as the layout does.
        self._track(lambda: files.layout, self._readings.of_disk)
        return files.names_in(folder)

    def shared(self, work_out: Callable[..., T], *arguments: Hashable) -> T:
        key = work_out, arguments
        shared = self._outside.shared.of(key, partial(_work_out, self._outside, key))
        value: T = shared.value()
        shared.note_in(self._readings)
        if not shared.is_wide:
            self._consulted.update(shared.consulted)
        return value

    def other(self, path: Path) -> "TrackedManuscript | None":
        path = self._outside.files.locate(path)
        gathering = self._outside.gathering_of(path)
        self._answers_about(gathering).append((partial(self._outside.gathering_of, path), gathering))
        self._consulted.update((path,), gathering.assembly.documents if gathering else ())
        return (
            TrackedManuscript(
                gathering, self._outside, self._readings, self._consulted, any_language=self._any_language
            )
            if gathering
            else None
        )

    def _answers_about(self, gathering: Gathering | None) -> list[Answer]:
        if gathering and gathering.assembly.format.stands_alone:
            return self._readings.of_file.setdefault(gathering.assembly.root, [])
        return self._readings.of_any_file

    def _track(self, question: Callable[[], T], among: list[Answer] | None = None) -> T:
        answer = question()
        (self._own_answers if among is None else among).append((question, answer))
        return answer


def _text(files: Files, path: Path, *, as_saved: bool = False) -> str:
    try:
        return files.stored(path).text if as_saved else files.markup(path)
    except UnreadableError:
        return ""


def _work_out(outside: Surroundings, key: Key, readings: Readings, consulted: set[Path]) -> object:
    work_out, arguments = key
    return work_out(TrackedDisk(outside, readings, consulted), *arguments)


class TrackedManuscript(TrackedDisk):
    """The `Manuscript` that a rule is given."""

    def __init__(
        self,
        gathering: Gathering,
        outside: Surroundings,
        readings: Readings | None = None,
        consulted: set[Path] | None = None,
        *,
        any_language: bool = True,
    ) -> None:
        """Without `any_language`, nothing is gathered from blocks in a third language."""
        super().__init__(
            outside, readings or Readings(), set() if consulted is None else consulted, any_language
        )
        self._gathering = gathering
        self._assembly = gathering.assembly
        self._own_answers = self._answers_about(gathering)

    @property
    def root(self) -> Path:
        return self._assembly.root

    @property
    def format(self) -> Format:
        return self._assembly.format

    @property
    def language(self) -> Language:
        return self._track(lambda: self._assembly.language)

    @property
    def whole(self) -> bool:
        return self._track(lambda: self._assembly.whole)

    @property
    def unread(self) -> tuple[str, ...]:
        return self._track(lambda: self._assembly.unread)

    @property
    def inclusions(self) -> "tuple[Inclusion, ...]":
        return self._track(lambda: self._assembly.inclusions)

    @property
    def search_path(self) -> tuple[Path, ...]:
        files = self._outside.files
        self._track(lambda: files.layout, self._readings.of_disk)
        return search_paths.search_path(files, self.root, "TEXINPUTS")

    @property
    def databases(self) -> "Databases":
        return self._track(lambda: self._assembly.databases)

    def read(self, *gatherers: Gatherer[T]) -> Sequence[Seen[T]]:
        stream = self._gathering.stream(gatherers, any_language=self._any_language)
        self._track(partial(self._gathering.stamp_of, stream))
        return stream.items()

    def read_databases(self, gatherer: Gatherer[T]) -> Sequence[Seen[T]]:
        self._track(lambda: self._gathering.database_stream(gatherer).stamp)
        return self._gathering.database_stream(gatherer).items()

    def total(self, measure: Callable[..., int], *arguments: Hashable) -> int:
        return self._track(lambda: self._gathering.total(measure, arguments))

    def reaches(self, amount: float, measure: Callable[..., int], *arguments: Hashable) -> bool:
        return self._track(lambda: self._gathering.total(measure, arguments) >= amount)

    def build(self, settings: Settings) -> "Build":
        return self._track(lambda: self._outside.builds.of(self._assembly, settings.pdf))

    def pdf(self, settings: Settings) -> "PdfFacts":
        require_root(self)
        build = self.build(settings)
        if build.facts is None:
            raise CannotCheck(build.problem)
        return build.facts

    def unsettled(self, settings: Settings) -> "tuple[Unsettled, ...]":
        if not self._outside.follows_builds:
            return ()
        return self._track(lambda: self._outside.builds.unsettled(self._assembly, settings.pdf))

    def look_up(self, references: "Sequence[Reference]") -> "Sequence[Records]":
        citations = self._track(lambda: self._outside.citations)
        if citations is None:
            raise CannotCheck(
                say(
                    "it needs the network: pass --online, or run the editor's command for citations",
                    "ネットワークが必要です。--online を付けるか、エディターで文献の照会を実行してください",
                )
            )
        return self._track(lambda: citations.look_up(references))

    @property
    def may_change(self) -> bool:
        return self._outside.follows_builds

    def go_on(self) -> None:
        """The slow tier refuses any question of a useless job. Elsewhere no edit can come between."""

    def roots_around(self) -> tuple[Path, ...]:
        files = self._outside.files
        self._track(lambda: files.layout)
        possible = roots.possible_roots_around(files, self.root)
        return self._track(
            lambda: tuple(path for path in possible if roots.is_root(files, path)), self._readings.of_any_file
        )
