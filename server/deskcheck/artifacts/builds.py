"""Finds a manuscript's PDF, has it measured, and tells whether it is up to date and its passes settle."""

from collections.abc import Collection, Iterator
from pathlib import Path
from typing import NamedTuple

from deskcheck.artifacts.freshness import Freshness, shown
from deskcheck.artifacts.images import images_of
from deskcheck.artifacts.pass_history import PassHistory
from deskcheck.artifacts.pass_watcher import PassWatcher
from deskcheck.artifacts.store import ArtifactError, ArtifactStore, Background
from deskcheck.model.builds import Build, BuildState, Unsettled
from deskcheck.model.messages import NO_MESSAGE, Message, ja, say
from deskcheck.model.pdf import PdfFacts
from deskcheck.project.assembly import Assembly
from deskcheck.project.files import Files, Stamp, normal

_OUTPUT_FOLDERS = (".", "build", "out", "_build")
_MAX_PDF_BYTES = 512 * 2**20


class _OnDisk(NamedTuple):
    """What holds until the disk changes, however much is typed."""

    inputs: tuple[object, ...]
    build: Build
    sources: frozenset[Path]


class Builds:
    def __init__(self, files: Files, background: Background | None = None) -> None:
        self._files = files
        self._pdfs = ArtifactStore(files, _measure, background)
        self._freshness = Freshness(files)
        self._on_disk: dict[tuple[Assembly, Path | None], _OnDisk] = {}
        self._latest: dict[tuple[Assembly, Path | None], tuple[int, Build]] = {}
        self._watcher = PassWatcher(lambda: background(lambda: self._take_in)) if background else None
        self._may_watch = False
        self.has_looked = False
        # Each with the layout for which its sources were listed.
        self._histories: dict[tuple[Assembly, Path | None], tuple[int, PassHistory]] = {}

    def of(self, assembly: Assembly, setting: Path | None) -> Build:
        """Equal from one keystroke to the next, so that no judgement is repeated."""
        self.has_looked = True
        key, revision = (assembly, setting), self._files.revision
        if key not in self._latest or self._latest[key][0] != revision:
            self._latest[key] = revision, self._with_unsaved_edits(assembly, setting)
        return self._latest[key][1]

    def unsettled(self, assembly: Assembly, setting: Path | None) -> tuple[Unsettled, ...]:
        """Asking has the manuscript's .aux files watched from now on. A keystroke costs one look-up."""
        if self._watcher is None:
            return ()
        key = assembly, setting
        layout, history = self._histories.get(key) or (-1, PassHistory(_aux_places(assembly.root, setting)))
        if layout != self._files.layout:
            # Asking for its stamp makes a save of an open file change the layout too.
            history.sources = [path for path in self._sources(assembly) if self._files.stamp(path)]
            self._histories[key] = self._files.layout, history
            self._watch()
        return history.unsettled

    def start_watching(self) -> None:
        """Passes are followed only from now on, so that loading the watcher delays no first finding."""
        if not self._may_watch:
            self._may_watch = True
            self._watch()

    def find(self, root: Path, suffix: str) -> Path | None:
        """The newest of the root's outputs with this suffix."""
        paths = (root.parent / folder / f"{root.stem}{suffix}" for folder in _OUTPUT_FOLDERS)
        found = {path: stamp.modified_ns for path in paths if (stamp := self._files.stamp(path))}
        return max(found, key=found.__getitem__, default=None)

    def keep_only(self, assemblies: Collection[Assembly]) -> None:
        self._on_disk = {key: each for key, each in self._on_disk.items() if key[0] in assemblies}
        self._latest = {key: each for key, each in self._latest.items() if key[0] in assemblies}
        self._pdfs.keep_only({each.build.path for each in self._on_disk.values()})
        self._histories = {key: each for key, each in self._histories.items() if key[0] in assemblies}
        self._watch()

    def _watch(self) -> None:
        if self._watcher and self._may_watch:
            self._watcher.watch_only(history for _, history in self._histories.values())

    def _take_in(self) -> None:
        self._files.revision += 1

    def _with_unsaved_edits(self, assembly: Assembly, setting: Path | None) -> Build:
        _, build, sources = self._look(assembly, setting)
        if build.facts is not None and not build.stale:
            for path in sorted(sources.intersection(self._files.buffers)):
                if self._freshness.is_unsaved(path):
                    return build._replace(
                        stale=say(
                            f"{shown(path, assembly.root)} has unsaved edits",
                            f"{shown(path, assembly.root)} に未保存の編集があります",
                        ),
                        unsaved=True,
                    )
        return build

    def _look(self, assembly: Assembly, setting: Path | None) -> _OnDisk:
        last = self._on_disk.get((assembly, setting))
        if last and last.inputs[0] == self._files.layout:
            path = last.build.path
        else:
            root = assembly.root
            path = (
                normal(root.parent / setting)
                if setting
                else self.find(root, ".pdf") or root.with_suffix(".pdf")
            )
        artifact = self._pdfs.get(path) if self._files.is_file(path) else None
        inputs = (self._files.layout, artifact)
        if last and last.inputs == inputs:
            return last
        name = shown(path, assembly.root)
        sources = list(dict.fromkeys(self._sources(assembly)))
        if artifact is None:
            build = self._unmeasured(path, name, is_set=setting is not None)
        elif isinstance(artifact.content, ArtifactError):
            state: BuildState = "half-written" if artifact.content.half_written else "unreadable"
            build = Build(state, path, name, problem=_cannot_read(name, artifact.content.args[0]))
        else:
            stale = self._stale(path, artifact.stamp, assembly.root, sources)
            build = Build("measured", path, name, artifact.content, stale=stale)
        found = self._on_disk[assembly, setting] = _OnDisk(inputs, build, frozenset(sources))
        return found

    def _unmeasured(self, path: Path, name: str, *, is_set: bool) -> Build:
        if self._files.is_file(path):
            return Build(
                "pending",
                path,
                name,
                problem=say(f"{name} is still being measured", f"{name} を計測しています"),
            )
        if self._files.exists(path):
            return Build(
                "unreadable",
                path,
                name,
                problem=_cannot_read(name, say("it is not a regular file", "通常のファイルではありません")),
            )
        where = (
            say(", which the setting `pdf` names", "設定 `pdf` が指す場所")
            if is_set
            else say(
                " beside the source, or in build/, out/ or _build/",
                "原稿のフォルダーや build/、out/、_build/ の中",
            )
        )
        return Build(
            "missing",
            path,
            name,
            problem=say(f"there is no {name}{where}", f"{ja(where)}に {name} がありません"),
        )

    def _stale(self, path: Path, built: Stamp, root: Path, sources: list[Path]) -> Message:
        changed = self._freshness.changed_since(path, built, root, sources)
        return (
            say(
                f"{shown(changed, root)} has changed since it was built",
                f"ビルド後に {shown(changed, root)} が変更されています",
            )
            if changed
            else NO_MESSAGE
        )

    def _sources(self, assembly: Assembly) -> Iterator[Path]:
        """The author's files. What the build itself writes may well be newer than its PDF."""
        folder = assembly.root.parent
        yield from assembly.written_from(assembly.root)
        for path, document in assembly.documents.items():
            if path.suffix in (".sty", ".cls"):
                yield path
            for fact, _, _ in document.facts("bibliography"):
                yield normal(folder / f"{fact.name.removesuffix('.bib')}.bib")
                if fact.name.endswith((".yml", ".yaml")):
                    yield normal(path.parent / fact.name)
        yield from images_of(assembly, self._files)


def _aux_places(root: Path, pdf: Path | None) -> list[Path]:
    places = [root.parent / folder / f"{root.stem}.aux" for folder in _OUTPUT_FOLDERS]
    if pdf:
        places += [normal(root.parent / pdf.parent / f"{stem}.aux") for stem in (pdf.stem, root.stem)]
    return list(dict.fromkeys(places))


def _cannot_read(name: str, reason: str) -> Message:
    return say(f"{name} cannot be read: {reason}", f"{name} を読み込めません（{ja(reason)}）")


def _measure(path: Path) -> PdfFacts:
    from deskcheck.artifacts.pdf import PdfError, measure

    if path.stat().st_size > _MAX_PDF_BYTES:
        raise ArtifactError(
            say(
                f"it is larger than {_MAX_PDF_BYTES // 2**20} MB",
                f"サイズが {_MAX_PDF_BYTES // 2**20} MB を超えています",
            )
        )
    try:
        return measure(path.read_bytes())
    except PdfError as error:
        raise ArtifactError(error.args[0], half_written=error.half_written) from None
