"""Measures accepted papers into the anchors of a preset."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from deskcheck.api.host import Host
from deskcheck.catalogue.registry import builtin_rules
from deskcheck.engine import Engine
from deskcheck.engine.tracking import TrackedManuscript
from deskcheck.model import MIN_BODY_WORDS, Anchor, Band, Manuscript, OffersBand, ja, say
from deskcheck.model.errors import DeskcheckError
from deskcheck.project.files import UnreadableError
from deskcheck.project.paths import shown_path, stored_path

# A file of such a name is known by its folder.
_COMMON_STEMS = frozenset({"main", "paper", "index", "article", "manuscript", "ms"})


def measure_anchors(names: Sequence[str], host: Host) -> tuple[list[Anchor], dict[str, Band]]:
    """Each paper's counts, and the band that they give each rule."""
    manuscripts = {each.root: each for each in (_manuscript(name, host) for name in names)}
    offers = sorted(
        builtin_rules().offering(OffersBand), key=lambda each: Anchor._fields.index(each[1].field)
    )
    anchors = [
        _anchor(offers[0][1], manuscripts[root], paper, host)
        for root, paper in _paper_names(list(manuscripts))
    ]
    return anchors, {rule.id: band for rule, offer in offers if (band := offer.band(anchors))}


def _manuscript(name: str, host: Host) -> Manuscript:
    path, engine = stored_path(Path(name)), Engine()
    if os.path.isdir(path):
        raise DeskcheckError(
            say(
                f"{name} is a folder; name the paper's main file",
                f"{name} はフォルダーです。論文のメインファイルを指定してください",
            )
        )
    if not os.path.lexists(path):
        raise DeskcheckError(say(f"{name}: no such file", f"{name}: ファイルがありません"))
    if not ((format := engine.files.format(path)) and format.has_markup):
        raise DeskcheckError(
            say(
                f"{name} is neither LaTeX nor Markdown; anchors are measured on a paper's source",
                f"{name} は対応する形式ではありません。アンカーは論文のソースから測定します",
            )
        )
    try:
        engine.files.text(path)
    except UnreadableError as error:
        raise DeskcheckError(
            say(f"cannot read {name}: {error}", f"{name} を読めません: {ja(error)}")
        ) from None
    gathering = engine.gathering_of(path)
    if gathering is None or not gathering.assembly.whole:
        raise DeskcheckError(
            say(
                f"{name} has no \\begin{{document}}; name the paper's main file",
                f"{name} に \\begin{{document}} がありません。論文のメインファイルを指定してください",
            )
        )
    manuscript = TrackedManuscript(gathering, engine)
    if manuscript.language != "en":
        raise DeskcheckError(
            say(
                f"{name} is not in English, and the register rules measure English only",
                f"{name} は英語ではありません。文体のルールが測定するのは英語だけです",
            )
        )
    if manuscript.unread:
        host.warn(
            say(
                f"{name}: measured without {', '.join(manuscript.unread)}, which could not be read",
                f"{name}: 読めなかった {', '.join(manuscript.unread)} を除いて測定しました",
            )
        )
    return manuscript


def _paper_names(roots: Sequence[Path]) -> Iterator[tuple[Path, str]]:
    names = [root.parent.name if root.stem.lower() in _COMMON_STEMS else root.stem for root in roots]
    uses = Counter(names)
    return (
        (root, n if n and uses[n] == 1 else shown_path(root)) for root, n in zip(roots, names, strict=True)
    )


def _anchor(offer: OffersBand, manuscript: Manuscript, paper: str, host: Host) -> Anchor:
    anchor, name = offer.measure(manuscript, paper), shown_path(manuscript.root)
    if not anchor.sentences:
        raise DeskcheckError(say(f"{name} has no prose in its body", f"{name} の本文に文章がありません"))
    if anchor.words < MIN_BODY_WORDS:
        host.warn(
            say(
                f"{name}: the body has only {anchor.words:,} word{'s' * (anchor.words != 1)}, "
                "which makes the bands wide",
                f"{name}: 本文が{anchor.words:,}語しかないため、範囲が広くなります",
            )
        )
    return anchor
