"""Whether a LaTeX document's cross-references settle, as `deskcheck convergence --format json` gives it."""

import re
from pathlib import Path
from typing import Any, cast

from deskcheck.engine import Engine
from deskcheck.engine.gathering import Item
from deskcheck.engine.tracking import TrackedManuscript
from deskcheck.engine.walk import walk
from deskcheck.model import Convergence, OffersConvergence, Seen, ja, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.files import UnreadableError
from deskcheck.project.paths import shown_path, stored_path
from deskcheck.project.roots import is_root

_SUMMARIES = {
    "AMPLIFYING": say(
        "A value read from the last pass decides what is typeset, and so feeds itself. "
        "The document may never settle.",
        "前回の実行で得た値が組版の内容を決め、その値自身に影響しています。"
        "文書が収束しない可能性があります。",
    ),
    "UNKNOWN": say(
        "No structural feedback was found, but part of the document could not be analysed.",
        "構造上の循環は見つかりませんでしたが、文書の一部は解析できませんでした。",
    ),
    "BENIGN_CYCLIC": say(
        "A number is calculated from its own value in the last pass, so there is no bound.",
        "ある数値が前回の実行での自身の値から計算されるため、実行回数の上限を示せません。",
    ),
}


def convergence_of(named: Path) -> dict[str, Any]:
    engine, path = Engine(), stored_path(named)
    if path.is_dir():
        raise DeskcheckError(
            say(
                f"{named} is a folder: name the main .tex file",
                f"{named} はフォルダーです。メインの .tex ファイルを指定してください",
            )
        )
    try:
        engine.files.text(path)
    except UnreadableError as error:
        raise DeskcheckError(
            say(f"{named} cannot be read: {error.args[0]}", f"{named} を読めません: {ja(error)}")
        ) from None
    gathering = engine.gathering_of(path)
    if gathering is None or gathering.assembly.format != "latex":
        raise DeskcheckError(
            say(f"{named} is not a LaTeX file", f"{named} は LaTeX のファイルではありません")
        )
    assembly = gathering.assembly
    if not assembly.whole:
        raise DeskcheckError(
            say(
                f"{named} has no \\begin{{document}}, and no file was found that includes it",
                f"{named} に \\begin{{document}} がなく、これを取り込むファイルも見つかりません",
            )
        )
    ((_, offer),) = engine.rules.offering(OffersConvergence)
    analysis = offer.analyse(TrackedManuscript(gathering, engine))
    cycles = [
        [{"fact": step.fact, **_place(step.at), "reason": step.reason} for step in cycle]
        for cycle in analysis.cycles
    ]
    return {
        "class": analysis.verdict,
        "passes": analysis.passes,
        "summary": _summary(analysis),
        "root": shown_path(assembly.root),
        "cycle": cycles[0] if cycles else [],
        "other_cycles": cycles[1:],
        "opaque": [{**_place(at), "reason": reason} for at, reason in analysis.opaque],
        "may_oscillate": [{**_place(at), "reason": reason} for at, reason in analysis.may_oscillate],
        "unreachable": sorted(map(shown_path, _unreachable(engine, assembly.root, set(assembly.documents)))),
    }


def _summary(analysis: Convergence) -> str:
    if analysis.passes is None:
        return _SUMMARIES[analysis.verdict]
    passes = "1 pass" if analysis.passes == 1 else f"{analysis.passes} passes"
    return say(
        f"No structural feedback was found: about {passes}, provided references do not move page breaks.",
        "構造上の循環は見つかりませんでした。参照によって改ページの位置が動かなければ、"
        f"約{analysis.passes}回で収束します。",
    )


def _place(seen: Seen[Any]) -> dict[str, Any]:
    place = cast(Item, seen).place
    document, (start, end) = place.occurrence.document, place.in_file()
    line, column = document.lines.position(start)
    end_line, end_column = document.lines.position(end)
    return {
        "path": shown_path(seen.path),
        "line": line + 1,
        "column": column + 1,
        "end_line": end_line + 1,
        "end_column": end_column + 1,
        "text": document.text[start:end],
    }


def _unreachable(engine: Engine, root: Path, reached: set[Path]) -> list[Path]:
    """The .tex files under the root's folder that it does not read, other documents and their parts aside."""
    found = walk(root.parent, engine.files, engine.config)
    others = [
        path for path in found if isinstance(path, Path) and path.suffix == ".tex" and path not in reached
    ]
    taken = {part for path in others if is_root(engine.files, path) for part in engine.included(path)}
    return [path for path in others if path not in taken and not _wraps(engine, path, root)]


def _wraps(engine: Engine, path: Path, root: Path) -> bool:
    """A file that sets some options and then inputs the root is a way to build it."""
    try:
        text = engine.files.text(path)
    except UnreadableError:
        return False
    return bool(re.search(rf"\\input\s*\{{?(?:\./)?{re.escape(root.stem)}(?:\.tex)?(?![\w./-])", text))
