"""One run of `deskcheck guard`."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from deskcheck.api.checking import finished
from deskcheck.api.config_faults import config_errors, require_readable_configs
from deskcheck.api.deep import go_deep
from deskcheck.api.host import Host
from deskcheck.api.results import Results, as_checked
from deskcheck.catalogue.registry import builtin_rules
from deskcheck.config.store import Selection
from deskcheck.engine import Engine
from deskcheck.engine.guard.comparing import Guard
from deskcheck.engine.reports import Report
from deskcheck.engine.targets import find_targets
from deskcheck.engine.walk import is_walked
from deskcheck.formats.lines import Lines
from deskcheck.formats.text import TEXT
from deskcheck.model import ja, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.model.revisions import GUARD, NEVER_ALLOWED
from deskcheck.project.encodings import UndecodableError, decode
from deskcheck.project.files import MAX_FILE_BYTES, UnreadableError
from deskcheck.project.history import Repository, Revision
from deskcheck.project.paths import shown_path, stored_path


def guard(
    names: Sequence[str],
    since: str | None,
    allow: Iterable[str],
    host: Host,
    *,
    fingerprints: bool,
    deep: bool = False,
) -> Results:
    # The other deep rules would read the whole of both texts, for minutes.
    unwanted = (
        rule.id for rule in builtin_rules() if deep and rule.is_deep and not rule.id.startswith(GUARD)
    )
    engine = Engine(Selection(ignore=frozenset(unwanted)))
    allowed = _allowed(allow, engine)
    if since is None:
        old, unchanged = _old_file(names, engine), list[Path]()
    else:
        old, unchanged = _old_revision(since, names or ["."], engine, host)
    if deep:
        go_deep(engine, host)
    reports = _compared(engine, old, allowed)
    reports += (Report(path, engine.files.format(path) or TEXT, Lines(""), ()) for path in unchanged)
    # Under a broken config the guard would pass what the project's rules forbid.
    reports += config_errors(engine, old)
    reports.sort(key=lambda report: report.path)
    return Results([as_checked(*finished(report, fingerprints=fingerprints)) for report in reports])


def guard_text(engine: Engine, path: Path, old_text: str, allow: Iterable[str]) -> Report:
    _require_prose(engine, path, shown_path(path))
    require_readable_configs(engine, [path], say("nothing was compared", "比較していません"))
    return _compared(engine, {path: old_text}, _allowed(allow, engine))[0]


def guard_reports(engine: Engine, path: Path, old_text: str, allow: Iterable[str]) -> list[Report]:
    """Even under a broken config, which the caller must then report."""
    _require_prose(engine, path, shown_path(path))
    return _compared(engine, {path: old_text}, _allowed(allow, engine))


def _compared(engine: Engine, old: dict[Path, str], allowed: frozenset[str]) -> list[Report]:
    """An old notebook that cannot be read would count as empty, and all of the new one as added."""
    for path, text in old.items():
        if (format := engine.files.format(path)) and format.is_notebook(path):
            from deskcheck.formats.markdown.notebook.parsing import BrokenNotebookError, stored_cells

            try:
                stored_cells(text.removeprefix("\ufeff"))
            except BrokenNotebookError as error:
                name = shown_path(path)
                raise DeskcheckError(
                    say(
                        f"cannot read the old text of {name}: {error}",
                        f"{name} の以前の内容を読めません: {ja(error)}",
                    )
                ) from None
    return Guard(engine, old, allowed).check()


def _require_prose(engine: Engine, path: Path, name: str) -> None:
    if (format := engine.files.format(path)) and not format.has_prose:
        raise DeskcheckError(
            say(
                f"{name} holds no prose: guard compares two versions of a document",
                f"{name} には文章がありません。guard が比較するのは文章のファイルです",
            )
        )


def _allowed(values: Iterable[str], engine: Engine) -> frozenset[str]:
    measures = [
        rule.id for rule in engine.rules if rule.id.startswith(GUARD) and rule.id not in NEVER_ALLOWED
    ]
    allowed = set()
    for name in ",".join(values).replace(",", " ").split():
        measure = GUARD + name.removeprefix(GUARD)
        if measure in NEVER_ALLOWED:
            raise DeskcheckError(
                say(
                    f"--allow cannot name {measure}: no edit may add an evaluation or a meta remark",
                    f"--allow に {measure} は指定できません。評価や編集についての発言は、"
                    "どの編集でも追加できません",
                )
            )
        if measure not in measures:
            names = ", ".join(each.removeprefix(GUARD) for each in measures)
            raise DeskcheckError(
                say(
                    f'--allow names an unknown measure, "{name}". It takes: {names}.',
                    f"--allow の「{name}」という項目はありません。指定できるのは {names} です。",
                )
            )
        allowed.add(measure)
    return frozenset(allowed)


def _old_file(names: Sequence[str], engine: Engine) -> dict[Path, str]:
    if len(names) != 2:
        raise DeskcheckError(
            say(
                "guard takes two files, OLD and NEW, or --since REV",
                "guard には、OLD と NEW の2つのファイルか、--since REV を指定してください",
            )
        )
    new = stored_path(Path(names[1]))
    try:
        engine.files.text(new)
    except UnreadableError as error:
        raise DeskcheckError(
            say(f"cannot read {names[1]}: {error}", f"{names[1]} を読めません: {ja(error)}")
        ) from None
    _require_prose(engine, new, names[1])
    formats = [engine.files.format(stored_path(Path(name))) for name in names]
    if all(format and format.has_markup for format in formats) and formats[0] != formats[1]:
        raise DeskcheckError(
            say(
                f"{names[0]} and {names[1]} must be in the same format",
                f"{names[0]} と {names[1]} は同じ形式にしてください",
            )
        )
    # Read directly, as it may be a pipe.
    with open(names[0], "rb") as stream:
        return {new: _decoded(stream.read(MAX_FILE_BYTES + 1), names[0], engine.config.project(new).encoding)}


def _old_revision(
    name: str, names: Sequence[str], engine: Engine, host: Host
) -> tuple[dict[Path, str], list[Path]]:
    """The old texts of the manuscripts that changed, and the other files."""
    named = [stored_path(Path(each)) for each in names]
    folders = [next(each for each in (path, *path.parents) if each.is_dir()) for path in named]
    revision = Revision(Repository(folders[0]), name)
    for path in named:
        if not _real(path).is_relative_to(revision.top):
            raise DeskcheckError(
                say(
                    f"{path} is outside the repository at {revision.top}",
                    f"{path} は、リポジトリ {revision.top} の外にあります",
                )
            )
    deleted = list(dict.fromkeys(each for path in named for each in _deleted(path, revision, engine)))
    present = [
        each
        for each, path in zip(names, named, strict=True)
        if os.path.lexists(path) or not any(gone.is_relative_to(path) for gone in deleted)
    ]
    targets = find_targets(present, engine)
    if targets.unlisted:
        raise DeskcheckError(
            say(
                f"cannot read {targets.unlisted[0].path}: {targets.unlisted[0].reason}",
                f"{targets.unlisted[0].path} を読めません: {ja(targets.unlisted[0].reason)}",
            )
        )
    paths = [
        path
        for path in (*targets.files, *deleted)
        if engine.files.format(path) != "config" and _real(path).is_relative_to(revision.top)
    ]
    if not paths:
        host.warn(
            say(
                f"found no document to compare in {', '.join(names)}",
                f"{', '.join(names)} には、比較できるファイルがありません",
            )
        )
    for path in deleted:
        engine.files.set_buffer(path, "")
    stored = revision.read([real for real in map(_real, paths) if real in revision.files])
    old = {
        path: _decoded(
            stored.get(_real(path), b""), f"{path} at {name}", engine.config.project(path).encoding
        )
        for path in paths
    }
    # A changed macro changes the text of every file of its manuscript.
    changed = {engine.root_of(path) for path in paths if _differs(path, old[path], engine)}
    unchanged = [path for path in paths if engine.root_of(path) not in changed]
    for path in unchanged:
        del old[path]
    return old, unchanged


def _deleted(named: Path, revision: Revision, engine: Engine) -> Iterator[Path]:
    real = _real(named)
    for stored in revision.files:
        if stored.is_relative_to(real) and is_walked(stored, real) and not os.path.lexists(stored):
            path = named / stored.relative_to(real)
            if not engine.config.project(path).excludes(path):
                yield path


def _differs(path: Path, old: str, engine: Engine) -> bool:
    try:
        return engine.files.text(path) != old
    except UnreadableError:
        return True


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))


def _decoded(data: bytes, name: str, encoding: str | None) -> str:
    if len(data) > MAX_FILE_BYTES:
        raise DeskcheckError(
            say(
                f"{name} is larger than {MAX_FILE_BYTES // 2**20} MB",
                f"{name} は {MAX_FILE_BYTES // 2**20} MB を超えています",
            )
        )
    try:
        return decode(data, encoding)[0]
    except UndecodableError as error:
        raise DeskcheckError(
            say(f"cannot read {name}: {error}", f"{name} を読めません: {ja(error)}")
        ) from None
