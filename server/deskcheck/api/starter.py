"""The text that `deskcheck init` writes."""

import json
import re
import textwrap
from pathlib import Path
from typing import NamedTuple

from deskcheck.api.identities import identity_of
from deskcheck.api.preambles import preamble_of
from deskcheck.api.presets import chain_named
from deskcheck.config import store
from deskcheck.config.editing import add_identity
from deskcheck.config.loading import Loader
from deskcheck.config.presets.guessing import Preamble, guess_kind, guess_venue, venues_of
from deskcheck.engine import Engine
from deskcheck.model import say
from deskcheck.project import roots
from deskcheck.project.paths import shown_path

_EXAMPLE = re.compile(r"^# venue = .*\n# kind = .*\n", re.MULTILINE)
_IDENTITY = re.compile(r"^# identity = .*\n", re.MULTILINE)
_PAPER_NAMES = ("paper", "manuscript", "article", "submission", "main", "index")


class Starter(NamedTuple):
    text: str
    venue: str | None = None
    kind: str | None = None
    # For the author to read once: what was chosen, and what is left to do.
    notes: tuple[str, ...] = ()


def starter_for(folder: Path, named: str | None) -> Starter:
    engine = Engine()
    starter = _with_venue(engine, folder, named)
    if outer := engine.config.project(folder / "*").path:
        name = shown_path(outer)
        note = say(
            f'{name} no longer applies here. To keep its settings, put extends = ["{name}"] at the top.',
            f"ここでは {name} が適用されなくなります。その設定を引き継ぐには、"
            f'先頭に extends = ["{name}"] と書いてください。',
        )
        return starter._replace(notes=(*starter.notes, note))
    return starter


def _with_venue(engine: Engine, folder: Path, named: str | None) -> Starter:
    text = Path(store.__file__).with_name("starter.toml").read_text("utf-8")
    loader = Loader(engine.files, engine.rules)
    chain = None if named is None else chain_named(named, loader)
    if (
        chain is None
        and (chosen := engine.config.project(folder / "*").venue)
        and _has_paperlint(engine, folder)
    ):
        return Starter(
            text,
            notes=(
                say(
                    f"The venue is still {chosen.id}, from paperlint.json.",
                    f"投稿先は、paperlint.json にある {chosen.id} のままです。",
                ),
            ),
        )
    preambles = {root: preamble_of(engine, root) for root in roots.roots_in(engine.files, folder)}
    guesses = ((root, guess_venue(preamble, loader)) for root, preamble in preambles.items())
    root, guessed = next((each for each in guesses if each[1]), (next(iter(preambles), None), None))
    if not (chain := chain or guessed):
        note = (
            say(
                f"No preset fits {root.name}, so no venue is set. `deskcheck presets` lists them.",
                f"{root.name} に合うプリセットがないため、投稿先は設定していません。"
                "一覧は `deskcheck presets` で表示できます。",
            )
            if root
            else ""
        )
        return Starter(text, notes=(note,) if note else ())

    top = chain.presets[-1]
    venue = top.id if top.shipped else named or ""
    kind = guess_kind(chain, preambles[root] if root else Preamble({}, {}))
    notes: list[str] = [
        say(
            f"The venue is {venue}, guessed from {root.name}.",
            f"{root.name} から推定した投稿先は {venue} です。",
        )
        if root and not named
        else say(f"The venue is {venue}.", f"投稿先は {venue} です。")
    ]
    lines = [f"venue = {json.dumps(venue, ensure_ascii=False)}"]
    if kind:
        lines.append(f"kind = {json.dumps(kind, ensure_ascii=False)}")
    if others := [each for each in chain.kinds if each != kind]:
        lines += _comment(f"The other kinds: {', '.join(others)}.")
        notes.append(
            say(
                f"The kind is {kind}; change it if the paper is another: {', '.join(others)}.",
                f"種別は {kind} です。違う場合は変更してください。ほかの種別: {', '.join(others)}",
            )
        )
    if not kind and (members := venues_of(venue, loader)):
        lines += _comment(f"This is only the template. For a page limit, name one of: {', '.join(members)}.")
        notes.append(
            say(
                "It has no page limit: the file lists the venues that use this template.",
                "ページ数の上限はありません。このテンプレートを使う投稿先は、ファイルに書き出してあります。",
            )
        )
    if chain.venue(kind).blind:
        names = identity_of(engine, root or _markdown_paper(folder))
        text = _IDENTITY.sub(lambda _: add_identity("", names), text) if names else text
        notes.append(
            say(
                f"The review is double-blind, so `identity` has these names: {', '.join(names)}. "
                "Check and complete it.",
                "ダブルブラインド査読のため、`identity` に次の名前を入れました。確認し、"
                f"足りないものを補ってください: {', '.join(names)}",
            )
            if names
            else say(
                "The review is double-blind: fill in `identity`.",
                "ダブルブラインド査読です。`identity` を記入してください。",
            )
        )
    return Starter(_EXAMPLE.sub(lambda _: "\n".join(lines) + "\n", text), venue, kind, tuple(notes))


def _markdown_paper(folder: Path) -> Path:
    """It may not exist."""
    pages = sorted(each for each in folder.glob("*.*md") if each.stem.lower() != "readme")
    return next((each for each in pages if len(pages) == 1 or each.stem in _PAPER_NAMES), folder / "paper.md")


def _has_paperlint(engine: Engine, folder: Path) -> bool:
    return any(path.name == "paperlint.json" for path in engine.config.project(folder / "*").files)


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 110, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)
