"""`deskcheck lint --watch`: the findings now, and again whenever the disk may have changed."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Event

from deskcheck.api.checking import finished, folder_report
from deskcheck.api.host import Host
from deskcheck.api.lint_options import LintOptions
from deskcheck.api.online import go_online
from deskcheck.api.results import Results, as_checked
from deskcheck.api.rules import require_selected, selection_of
from deskcheck.catalogue.registry import builtin_rules
from deskcheck.engine import Engine
from deskcheck.engine.targets import Targets, find_targets, nothing_found
from deskcheck.model import ja, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.paths import stored_path
from deskcheck.project.watching import Watcher

_INTERVAL_SECONDS = 0.2


def watch(names: Sequence[str], options: LintOptions, host: Host) -> Iterator[Results]:
    """It never ends. One engine serves throughout, so that a save costs only what it changed."""
    selection, change = selection_of(options.select, options.ignore, builtin_rules()), None
    if options.since is not None:
        from deskcheck.api.since import Change

        change = Change(names, options, selection, host)
    engine = change.engine if change else Engine(selection)

    def look() -> Targets:
        return find_targets(change.present() if change else names, engine, named_only=options.named_only)

    targets = look()
    require_selected(engine.selection, engine, (Path.cwd() / "any", *targets.files), host)
    if not targets.files:
        host.warn(nothing_found(names))
    if options.online:
        go_online(engine, host, use_cache=options.use_cache)
    if options.deep:
        from deskcheck.api.deep import go_deep

        go_deep(engine, host, use_cache=options.use_cache)
    has_news, trouble = Event(), ""
    watcher = Watcher(has_news.set, _INTERVAL_SECONDS)
    while True:
        if not trouble:
            harmed = change.harmed(targets.files) if change else []
            yield _results(engine, targets._replace(files=[*targets.files, *harmed]), options)
        _look_for_new_files(engine, names, targets)
        watcher.watch_only(engine.files.looked_at())
        # On Windows, Ctrl-C does not end a wait without a time limit.
        while not has_news.wait(1):
            pass
        has_news.clear()
        has_changed = engine.files.refresh()
        try:
            if change and has_changed:
                change.engine.compare_afresh()
            targets, trouble = look(), ""
        except DeskcheckError as error:
            # An editor may save by deleting the file first.
            if trouble != str(error):
                host.warn(say(f"{error}; waiting for it", f"{ja(error)}。現れるまで待ちます"))
            trouble = str(error)


def _results(engine: Engine, targets: Targets, options: LintOptions) -> Results:
    reports = [*map(engine.check, targets.files), *(folder_report(engine, each) for each in targets.unlisted)]
    done = (finished(report, fingerprints=False) for report in sorted(reports, key=lambda each: each.path))
    return Results([as_checked(*each, options.show_baseline) for each in done], passed_over=targets.skipped)


def _look_for_new_files(engine: Engine, names: Sequence[str], targets: Targets) -> None:
    """What the engine has listed is watched."""
    tops = {path for name in names if (path := stored_path(Path(name))).is_dir()}
    folders = {folder for path in targets.files for folder in path.parents}
    for folder in tops | {each for each in folders if not tops.isdisjoint(each.parents)}:
        engine.files.names_in(folder)
