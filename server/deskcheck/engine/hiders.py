"""What hides a file's accepted findings: deskcheck's baseline, and then chaff's."""

from collections.abc import Callable, Mapping
from pathlib import Path

from deskcheck.config.store import ProjectConfig
from deskcheck.engine.baseline import Hider
from deskcheck.engine.baseline_page_limit import entries_for
from deskcheck.engine.baseline_renames import RenamedHider
from deskcheck.engine.chaff_hiding import ChaffHider
from deskcheck.formats.document import Document
from deskcheck.project.files import Files

Hiders = list[Hider | RenamedHider | ChaffHider]


def hiders_for(
    path: Path,
    project: ProjectConfig,
    manuscript: Mapping[Path, Document],
    twin_of: Callable[[str], str],
    files: Files,
) -> Hiders:
    hiders: Hiders = []
    if (baseline := project.baseline) and (project.venue or baseline.name_of(path) in baseline.files):
        hiders.append(Hider(entries_for(path, baseline, manuscript), twin_of))
    if baseline and baseline.name_of(path) not in baseline.files:
        hiders.append(RenamedHider(path, baseline, twin_of, files))
    if project.chaff_baseline:
        hiders.append(ChaffHider(project.chaff_baseline, path))
    return hiders
