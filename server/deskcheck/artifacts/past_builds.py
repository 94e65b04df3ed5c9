"""A manuscript's PDF as it was before a change, where that can be known."""

from contextlib import suppress
from pathlib import Path

from deskcheck.artifacts.builds import Builds
from deskcheck.model.builds import Build
from deskcheck.model.messages import NO_MESSAGE, say
from deskcheck.project.assembly import Assembly
from deskcheck.project.past import PastFiles

_UNKNOWN = say("git does not hold the old PDF", "以前の PDF が git にありません")


class PastBuilds(Builds):
    """Unless git keeps the PDF, a manuscript that has changed had none, so all that is wrong with it is new."""

    def __init__(self, files: PastFiles, today: Builds) -> None:
        super().__init__(files)
        self._past, self._today = files, today
        self._known: dict[tuple[Assembly, Path | None], Build] = {}

    def of(self, assembly: Assembly, setting: Path | None) -> Build:
        if (assembly, setting) not in self._known:
            self._known[assembly, setting] = self._as_it_was(assembly, self._today.of(assembly, setting))
        return self._known[assembly, setting]

    def _as_it_was(self, assembly: Assembly, build: Build) -> Build:
        from deskcheck.artifacts.pdf import PdfError, measure

        is_kept = self._past.is_kept(build.path)
        if is_kept and not self._past.is_unchanged(build.path):
            with suppress(PdfError, OSError):
                return Build("measured", build.path, build.name, measure(self._past.read_bytes(build.path)))
        elif all(map(self._past.is_unchanged, self._sources(assembly))):
            return build
        elif is_kept:
            return build._replace(stale=NO_MESSAGE, unsaved=False)
        return Build("missing", build.path, build.name, problem=_UNKNOWN)
