"""Judges each requirement by the findings of its rules."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from deskcheck.api.config_faults import require_readable_configs
from deskcheck.api.host import QUIET, Host
from deskcheck.api.online import go_online
from deskcheck.api.readiness.requirements import FRESH_PDF, NO_ERRORS, REQUIREMENTS, Requirement
from deskcheck.config.loading import Loader
from deskcheck.config.presets.chains import chain_at
from deskcheck.config.presets.figures import Figure, figures
from deskcheck.engine import Engine
from deskcheck.engine.reports import Diagnostic, Report
from deskcheck.model import Build, Message, Settings, Venue, in_language, ja, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project import roots
from deskcheck.project.families import Families
from deskcheck.project.files import UnreadableError
from deskcheck.project.paths import shown_path, stored_path

_FAULTS = ("error", "warning")
# How a figure reads where the venue says that it does not require something.
_WAIVED = ("no", "off", "none")
_OWN = say("deskcheck's own check, at any venue", "投稿先によらない deskcheck の検査")
# Even as warnings: a path in the wrong case is found on a Mac, but not by the publisher.
_MAY_BREAK_A_BUILD = (
    "tex/missing-graphic",
    "tex/missing-input",
    "typst/missing-file",
    "typst/undefined-reference",
)
_NAMED = frozenset(rule for each in REQUIREMENTS for rule in each.rules)


class _Paper(NamedTuple):
    engine: Engine
    root: Path
    settings: Settings
    venue: Venue
    reports: Sequence[Report]
    build: Build
    figures: Sequence[Figure]

    @property
    def is_fresh(self) -> bool:
        return self.build.state == "measured" and not self.build.stale


def readiness_of(named: Path, host: Host = QUIET, *, online: bool = False) -> dict[str, Any]:
    """`named` is a file of the paper, or its folder."""
    engine, path = Engine(), stored_path(named)
    if online:
        go_online(engine, host)
    return readiness_in(engine, _root_in(engine, path) if path.is_dir() else path, shown_path)


def readiness_in(engine: Engine, path: Path, show: Callable[[Path], str]) -> dict[str, Any]:
    paper = _read(engine, path)
    rows = [_judged(each, paper, show) for each in REQUIREMENTS if _is_listed(each, paper)]
    return {
        "venue": paper.venue.id,
        "kind": paper.venue.kind,
        "root": show(paper.root),
        "ready": all(row["status"] != "failed" for row in rows),
        "language": paper.settings.message_language,
        "requirements": rows,
    }


def _root_in(engine: Engine, folder: Path) -> Path:
    if named := engine.config.project(folder / "*").root:
        return named
    families = Families(engine.files, engine.config.project)
    found = families.roots_in(folder) or [*filter(engine.files.is_file, [folder / "paper.md"])]
    # Figures, slides and letters lie beside a paper.
    found = [each for each in found if roots.has_usual_name(each)] or found
    if len(found) != 1:
        names = ", ".join(each.name for each in found)
        problem = (
            say(f"several main files ({names})", f"メインファイルが複数あります（{names}）")
            if found
            else say("no main file", "メインファイルがありません")
        )
        raise DeskcheckError(
            say(
                f"{shown_path(folder)} has {problem}: name the paper's",
                f"{shown_path(folder)} には{ja(problem)}。論文のメインファイルを指定してください",
            )
        )
    return found[0]


def _read(engine: Engine, path: Path) -> _Paper:
    try:
        engine.files.text(path)
    except UnreadableError as error:
        raise DeskcheckError(
            say(
                f"{shown_path(path)} cannot be read: {error.args[0]}",
                f"{shown_path(path)} を読めません: {ja(error)}",
            )
        ) from None
    require_readable_configs(engine, [path], say("the paper was not checked", "論文は検査していません"))
    gathering = engine.gathering_of(path)
    if gathering is None or not gathering.assembly.format.has_prose or not gathering.assembly.whole:
        raise DeskcheckError(
            say(
                f"{path.name} is no paper, and no paper was found that includes it",
                f"{path.name} は論文ではなく、これを取り込む論文も見つかりません",
            )
        )
    root = gathering.assembly.root
    reports = [engine.check(each) for each in engine.project_of(root)]
    project, basis = engine.config.project(root), engine.basis_of(root)
    if basis is None:
        cause = reports[0].diagnostics[0].message
        raise DeskcheckError(say(f"{root.name}: {cause}", f"{root.name}: {ja(cause)}"))
    if project.venue is None or project.preset is None:
        faults = (each for report in reports for each in report.diagnostics if each.rule == "pdf/profile")
        advice = say(
            "Set `venue` in deskcheck.toml, or run `deskcheck init`; `deskcheck presets` lists them.",
            "deskcheck.toml に `venue` を設定するか、`deskcheck init` を実行してください。"
            "一覧は `deskcheck presets` で表示できます。",
        )
        cause = next((fault.message for fault in faults), advice)
        raise DeskcheckError(
            say(
                f"{root.name} has no venue. {cause}",
                f"{root.name} には投稿先が設定されていません。{ja(cause)}",
            )
        )
    build = engine.builds.of(gathering.assembly, project.pdf)
    chain = chain_at(project.preset, Loader(engine.files, engine.rules))
    return _Paper(engine, root, basis[1], project.venue, reports, build, list(figures(chain, project.venue)))


def _stating(requirement: Requirement, paper: _Paper) -> list[Figure]:
    return [each for each in paper.figures if each.key.startswith(requirement.keys)]


def _is_listed(requirement: Requirement, paper: _Paper) -> bool:
    if any(_findings(requirement, paper)):
        return True
    stated = _stating(requirement, paper)
    if stated and all(each.value in _WAIVED for each in stated):
        return False
    return requirement.applies(paper.venue) if requirement.applies else bool(stated or not requirement.keys)


def _judged(requirement: Requirement, paper: _Paper, show: Callable[[Path], str]) -> dict[str, Any]:
    language, stated = paper.settings.message_language, _stating(requirement, paper)
    found = list(_findings(requirement, paper))
    doubts = list(dict.fromkeys(_doubts(requirement, paper, stated)))
    if (found and not requirement.only_reminds) or (requirement is FRESH_PDF and not paper.is_fresh):
        status = "failed"
    else:
        status = "unchecked" if doubts or found else "passed"
    return {
        "name": str(in_language(requirement.name, language)),
        "status": status,
        "rules": list(requirement.rules or dict.fromkeys(each.rule for _, each in found)),
        "source": "; ".join(dict.fromkeys(map(_citation, stated))) or in_language(_OWN, language),
        "findings": [_as_json(report, each, show(report.path)) for report, each in found],
        "reasons": [str(in_language(each, language)) for each in doubts],
    }


def _counts(found: Diagnostic, requirement: Requirement) -> bool:
    if requirement is NO_ERRORS:
        is_grave = found.severity == "error" or (found.rule, found.severity) == (
            "tex/duplicate-label",
            "warning",
        )
        return is_grave and found.rule not in _NAMED
    return found.rule in requirement.rules and (found.severity in _FAULTS or requirement is FRESH_PDF)


def _findings(requirement: Requirement, paper: _Paper) -> Iterator[tuple[Report, Diagnostic]]:
    return ((r, each) for r in paper.reports for each in r.diagnostics if _counts(each, requirement))


def _doubts(requirement: Requirement, paper: _Paper, stated: Sequence[Figure]) -> Iterator[Message]:
    """Why a lack of findings would be no pass."""
    if (requirement.reads_pdf or requirement is FRESH_PDF) and not paper.is_fresh:
        if requirement.reads_pdf:
            yield say("there is no fresh PDF", "最新の PDF がありません")
        elif not any(_findings(requirement, paper)):
            yield paper.build.stale or paper.build.problem
        return
    if requirement.is_online and paper.engine.citations is None:
        yield say(
            "they were not looked up: pass --online, or check the citations in the editor",
            "照会していません。--online を付けるか、エディターで引用を検査してください",
        )
        return
    if requirement.needs_figure and not stated:
        yield say("the preset does not state it", "プリセットに規定がありません")
        return
    for report in paper.reports:
        for rule_id, reason in report.skipped:
            rule = paper.engine.rules.get(rule_id)
            is_left_over = requirement is NO_ERRORS and rule_id not in _NAMED
            if rule_id in requirement.rules or (is_left_over and rule and rule.severity == "error"):
                yield reason
    if requirement is not FRESH_PDF:
        yield from _not_run(requirement.rules, paper)
    everything = (f for r in paper.reports for f in (*r.hidden, *(found for found, _ in r.silenced)))
    if count := sum(_counts(each, requirement) for each in everything):
        yield say(
            f"{count} finding{' is' if count == 1 else 's are'} silenced or in the baseline",
            f"{count} 件の指摘が抑制されているか、ベースラインにあります",
        )
    for report in paper.reports:
        for found in report.diagnostics:
            is_its = found.rule in (_MAY_BREAK_A_BUILD if requirement is NO_ERRORS else requirement.rules)
            if is_its and not _counts(found, requirement):
                yield say(f"{found.rule}: {found.message}", f"{found.rule}: {ja(found.message)}")


def _not_run(rule_ids: Iterable[str], paper: _Paper) -> Iterator[Message]:
    format = paper.reports[0].format
    serving = [each for each in rule_ids if (rule := paper.engine.rules.get(each)) and rule.serves(format)]
    if rule_ids and not serving:
        yield say("it cannot be checked in this format", "この形式では検査できません")
    for rule_id in serving:
        if rule_id not in paper.settings.rules:
            yield say(f"{rule_id} is off", f"{rule_id} が無効です")


def _citation(figure: Figure) -> str:
    origin = figure.origin
    if origin is None:
        return f"The preset {figure.preset}"
    return f"{origin.citation}{f', {origin.year}' * bool(origin.year)}{' (second-hand)' * origin.second_hand}"


def _as_json(report: Report, found: Diagnostic, path: str) -> dict[str, Any]:
    line, column = report.lines.position(found.start)
    return {
        "path": path,
        "line": line + 1,
        "column": column + 1,
        "rule": found.rule,
        "message": str(found.message),
    }
