"""What the commands do about mistakes in the config files."""

from collections.abc import Iterable, Iterator
from itertools import filterfalse
from pathlib import Path

from deskcheck.api.host import Host
from deskcheck.engine import Engine
from deskcheck.engine.reports import Report
from deskcheck.model import ja, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.paths import shown_path
from deskcheck.records import replace


def config_errors(engine: Engine, paths: Iterable[Path]) -> Iterator[Report]:
    """Of each config file in force for these files, a report of its errors alone, if it has any."""
    configs = dict.fromkeys(config for path in paths for config in engine.config.project(path).files)
    for report in map(engine.check, filterfalse(engine.files.refuses, configs)):
        if errors := tuple(each for each in report.diagnostics if each.severity == "error"):
            yield replace(report, diagnostics=errors, skipped=())


def warn_of_config_errors(engine: Engine, paths: Iterable[Path], outcome: str, host: Host) -> None:
    for report in config_errors(engine, paths):
        host.warn(
            say(
                f"{shown_path(report.path)} has errors, so {outcome}. Run `deskcheck lint`.",
                f"{shown_path(report.path)} に誤りがあるため、{ja(outcome)}。"
                "`deskcheck lint` を実行してください。",
            )
        )


def require_readable_configs(engine: Engine, paths: Iterable[Path], outcome: str) -> None:
    """Without its config, a project would get the fixes of rules that it turned off, in files it excluded."""
    for project in map(engine.config.project, paths):
        for path in project.broken:
            cause = "".join(f" {each.message}" for each in engine.check(path).diagnostics[:1])
            raise DeskcheckError(
                say(
                    f"{outcome}, because of {shown_path(path)}.{cause}",
                    f"{shown_path(path)} に問題があるため、{ja(outcome)}。{cause.strip()}",
                )
            )
