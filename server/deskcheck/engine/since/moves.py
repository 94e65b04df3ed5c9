"""Which files a change renamed, and between which it moved sentences."""

import os
from collections import Counter, defaultdict
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from deskcheck.engine.since.texts import Sentences, word_pairs
from deskcheck.project.files import Files, UnreadableError
from deskcheck.project.past import PastFiles

# The share of pairs of words from which two files are one. Less will do if the name is the same.
_ALIKE, _ALIKE_IF_NAMESAKE = 0.4, 0.15
# What more files than this have in common tells none of them apart.
_MOST_HOLDERS = 20
_MOST_CANDIDATES = 5


class Moves:
    def __init__(self, past: PastFiles, today: Files) -> None:
        self._past, self._today = past, today
        gone = past.gone()
        added = past.added() if gone else []
        self._old_names = _renames(
            {path: text_in(past, path) for path in (gone if added else ())},
            {path: text_in(today, path) for path in added},
        )
        self._new_names = {old: new for new, old in self._old_names.items()}

    def old_name(self, path: Path) -> Path:
        if not self._old_names or self._past.is_kept(path):
            return path
        return self._old_names.get(Path(os.path.realpath(path)), path)

    def new_name(self, path: Path) -> Path:
        return self._new_names.get(path, path)

    def origins(self, path: Path, sentence: str) -> list[tuple[Path, int]]:
        """The other files that lost a sentence, by their old names, and how often each lost it."""
        own = Path(os.path.realpath(self.old_name(path)))
        return [each for each in self._lost.get(sentence, ()) if each[0] != own]

    @cached_property
    def _lost(self) -> Mapping[str, list[tuple[Path, int]]]:
        lost = defaultdict(list)
        for path in self._past.documents():
            if not self._past.is_unchanged(path):
                before, after = text_in(self._past, path), text_in(self._today, self.new_name(path))
                for sentence, count in (Sentences(before).counted() - Sentences(after).counted()).items():
                    lost[sentence].append((path, count))
        return lost


def text_in(files: Files, path: Path) -> str:
    try:
        return files.markup(path)
    except UnreadableError:
        return ""


def _renames(gone: Mapping[Path, str], added: Mapping[Path, str]) -> dict[Path, Path]:
    """The old name by the new one. Each serves once, so a second copy of a renamed file is new."""
    pairs = {path: word_pairs(text) for path, text in gone.items()}
    holders: defaultdict[object, list[Path]] = defaultdict(list)
    for path, text in gone.items():
        for sign in (*pairs[path], *_signs(path, text)):
            holders[sign].append(path)
    scored = []
    for new, text in added.items():
        own = word_pairs(text)
        found = (holders.get(sign, ()) for sign in (*own, *_signs(new, text)))
        votes = Counter(old for some in found if len(some) <= _MOST_HOLDERS for old in some)
        for old, _ in votes.most_common(_MOST_CANDIDATES):
            share = 2 * len(own & pairs[old]) / (len(own) + len(pairs[old]))
            if share >= (_ALIKE_IF_NAMESAKE if old.stem == new.stem else _ALIKE):
                scored.append((-share, old.name != new.name, old.parent.name != new.parent.name, new, old))
    renames: dict[Path, Path] = {}
    taken = set()
    for *_, new, old in sorted(scored):
        if new not in renames and old not in taken:
            renames[new] = old
            taken.add(old)
    return renames


def _signs(path: Path, text: str) -> tuple[object, ...]:
    """They find a file even among many that say much the same."""
    return hash(text), path.stem, (hash(text), path.parts[-2:]), (hash(text), path.name)
