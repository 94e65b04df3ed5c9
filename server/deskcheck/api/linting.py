"""`deskcheck lint`, from the disk cache where that has the answer."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from deskcheck.api.host import Host
from deskcheck.api.lint_options import LintOptions
from deskcheck.api.results import Results, as_checked
from deskcheck.catalogue.registry import has_added_rules
from deskcheck.formats.detect import has_added_formats
from deskcheck.project.locales import own_language

if TYPE_CHECKING:
    from deskcheck.cache.runs import KeptRun


def lint(names: Sequence[str], options: LintOptions, host: Host) -> Results:
    kept = _kept_run(names, options)
    # Only the engine can tell what a folder holds, since settings exclude files.
    if kept and all(map(os.path.isfile, names)) and (whole := kept.whole(())):
        return Results([as_checked(*whole[path], options.show_baseline) for path in sorted(whole)])
    from deskcheck.api.lint_run import run

    return run(names, options, kept, host)


def _kept_run(names: Sequence[str], options: LintOptions) -> "KeptRun | None":
    # The cache cannot tell when code from outside has changed.
    if not options.use_cache or has_added_rules() or has_added_formats():
        return None
    # Nor when a service has changed its answer, or a model has arrived.
    if options.piped or options.fix or options.diff or options.online or options.deep:
        return None
    # Nor when a branch has moved.
    if options.since is not None:
        return None
    from deskcheck.cache.runs import KeptRun

    return KeptRun([names, options, own_language()])
