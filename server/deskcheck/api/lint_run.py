"""A run of `deskcheck lint` that needs the engine."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO

from deskcheck.api.checking import check_all, finished, folder_report
from deskcheck.api.config_faults import require_readable_configs
from deskcheck.api.host import Host
from deskcheck.api.lint_options import LintOptions
from deskcheck.api.online import go_online
from deskcheck.api.results import Results, as_checked
from deskcheck.api.rules import require_selected, selection_of
from deskcheck.cache.looks import NotingFiles
from deskcheck.cache.runs import KeptRun
from deskcheck.catalogue.registry import builtin_rules
from deskcheck.engine import Engine
from deskcheck.engine.targets import find_starts, find_targets, nothing_found, with_parts
from deskcheck.model import ja, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.encodings import Encoding, UndecodableError, UnencodableError, decode, encode
from deskcheck.project.files import MAX_FILE_BYTES, Files

__all__ = ["find_targets", "run"]


def run(names: Sequence[str], options: LintOptions, kept: KeptRun | None, host: Host) -> Results:
    selection, change = selection_of(options.select, options.ignore, builtin_rules()), None
    if options.since is not None:
        from deskcheck.api.since import Change

        change = Change(names, options, selection, host)
        names = change.present()
    engine = change.engine if change else Engine(selection, files=NotingFiles() if kept else Files())
    if options.online:
        go_online(engine, host, use_cache=options.use_cache)
    piped = _read_input(engine, *options.piped) if options.piped else None
    paths = [options.piped[0] if options.piped and name == "-" else name for name in names]
    starts = find_starts(paths, engine, named_only=options.named_only)
    if options.deep:
        from deskcheck.api.deep import go_deep

        go_deep(engine, host, use_cache=options.use_cache)
    is_fixing, results = options.fix or options.diff, Results(())
    done = kept.whole(starts.walked) if kept else None
    if not done:
        reading = partial(host.with_progress, say("Reading", "読み込み中"))
        targets = with_parts(starts, engine, named_only=options.named_only, each=reading).files
        require_selected(engine.selection, engine, (Path.cwd() / "any", *targets), host)
        if names and not targets and not options.named_only:
            host.warn(nothing_found(names))
        if change:
            targets += change.harmed(targets)
        if is_fixing:
            results = _fix(engine, targets, piped, options, host)
        done = kept.among(targets) if kept else {}
        # Only this process holds standard input, what the fixing has checked, the services' pace and the models.
        jobs = 1 if piped or is_fixing or options.online or options.deep else options.jobs
        left = [path for path in targets if path not in done]
        batch = check_all(
            engine,
            left,
            host,
            fingerprints=options.fingerprints,
            jobs=jobs,
            base=change.base if change else None,
        )
        if kept:
            kept.store(starts.walked, targets, batch)
        done |= {path: (each.report, each.fingerprints) for path, each in batch.made.items()}
    for folder in starts.unlisted:
        done[folder.path] = finished(folder_report(engine, folder), fingerprints=options.fingerprints)
    checked = [as_checked(*done[path], options.show_baseline) for path in sorted(done)]
    return results._replace(checked=checked, passed_over=starts.skipped)


def _fix(
    engine: Engine,
    paths: Sequence[Path],
    piped: tuple[Path, Encoding] | None,
    options: LintOptions,
    host: Host,
) -> Results:
    from deskcheck.api.fixing import plan_changes, write_changes

    require_readable_configs(engine, paths, say("nothing was fixed", "何も修正していません"))
    if piped and not options.diff:
        path, encoding = piped
        for change in plan_changes(engine, [path]):
            engine.files.set_buffer(path, change.new)
        try:
            return Results((), fixed_input=encode(engine.files.text(path), encoding))
        except UnencodableError as error:
            raise DeskcheckError(
                say(f"standard input was not fixed: {error}", f"標準入力は修正していません: {ja(error)}")
            ) from None
    changes = plan_changes(engine, host.with_progress(say("Checking", "検査中"), paths))
    if options.diff:
        from deskcheck.api.patches import patch_of

        return patch_of(engine, changes, piped, host)
    fixed = write_changes(engine, changes, host)
    return Results((), fixed, len(changes) - len(fixed))


def _read_input(engine: Engine, name: str, stream: BinaryIO) -> tuple[Path, Encoding]:
    path = engine.files.locate(Path(name))
    if path.is_dir():
        raise DeskcheckError(
            say(
                f"--stdin-filename names a folder: {name}",
                f"--stdin-filename にフォルダーが指定されています: {name}",
            )
        )
    data = stream.read(MAX_FILE_BYTES + 1)
    if len(data) > MAX_FILE_BYTES:
        raise DeskcheckError(
            say(
                f"standard input is larger than {MAX_FILE_BYTES // 2**20} MB",
                f"標準入力が {MAX_FILE_BYTES // 2**20} MB を超えています",
            )
        )
    try:
        text, encoding = decode(data, engine.config.project(path).encoding)
    except UndecodableError as error:
        raise DeskcheckError(
            say(f"cannot read standard input: {error}", f"標準入力を読めません: {ja(error)}")
        ) from None
    engine.files.set_buffer(path, text)
    return path, encoding
