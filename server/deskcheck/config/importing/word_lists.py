"""Takes the word lists of cspell, LTeX and aspell."""

import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from deskcheck.config.importing.expressions import whole_word
from deskcheck.config.importing.haul import AVOID, REPLACE, Haul, ImportedRule
from deskcheck.config.importing.values import NotTakenError, listed, table, text, texts
from deskcheck.model import say
from deskcheck.model.house import ListedPattern

_CSPELL_CONFIG = re.compile(r"(?i)\.?cspell(?:\.config)?\.(?:jsonc?|ya?ml|toml|[cm]?[jt]s)")
_LTEX_LIST = re.compile(r"ltex\.dictionary\.([\w-]+)\.txt")
_ASPELL_HEAD = re.compile(
    rb"(?:\xef\xbb\xbf)?personal_(ws|repl)-[\d.]+[ \t]+([\w-]+)(?:[ \t]+\d+)?(?:[ \t]+([\w-]+))?"
)
_WORKSPACE = re.compile(r"\$\{(?:workspace(?:Root|Folder)(?::[^}]*)?|cwd|root)\}")
_SUGGESTING = re.compile(r"\s*(?:->|:)\s*")
_NOT_APPLIED = (
    "ignoreRegExpList", "includeRegExpList", "ignorePaths",
    "ltex.disabledRules", "ltex.enabledRules", "ltex.hiddenFalsePositives",
)  # fmt: skip
_NO_SETTING = say("deskcheck has no such setting.", "対応する設定がありません。")
_FLAGGED = say("The team's word list rejects this word.", "チームの単語リストで禁止されている語です。")


def take(paths: list[Path], haul: Haul) -> None:
    lists = _Lists(haul)
    for path in paths:
        if _CSPELL_CONFIG.fullmatch(path.name):
            lists.cspell_file(path)
        elif path.name == "package.json":
            with haul.trying("cspell", path):
                if re.search(rb'"cspell"\s*:\s*\{', haul.bytes_of(path)):
                    lists.cspell(path, table(haul.table_of(path).get("cspell")), path.parent)
        elif path.parts[-2:] == (".vscode", "settings.json") or path.suffix == ".code-workspace":
            with haul.trying("VS Code", path):
                lists.editor(path)
        elif found := _LTEX_LIST.fullmatch(path.name):
            lists.ltex_file(path, found[1])
        elif path.suffix in (".pws", ".prepl"):
            with haul.trying("aspell", path):
                _aspell(path, haul)


class _Lists:
    def __init__(self, haul: Haul) -> None:
        self._haul = haul
        self._seen: set[str] = set()

    def _is_new(self, path: Path) -> bool:
        known = len(self._seen)
        self._seen.add(os.path.normpath(path))
        return len(self._seen) > known

    def editor(self, path: Path) -> None:
        top, root = self._haul.table_of(path), path.parent
        settings, root = (table(top.get("settings")), root) if path.suffix != ".json" else (top, root.parent)
        own = {
            key.partition(".")[2]: value
            for key, value in settings.items()
            if key.lower().startswith("cspell.")
        }
        self.cspell(path, own, root)
        for key in (key for key in _NOT_APPLIED if key.startswith("ltex") and settings.get(key)):
            self._haul.leave("LTeX", path, key, _NO_SETTING)
        for language, entries in table(settings.get("ltex.dictionary")).items():
            with self._haul.trying("LTeX", path, language):
                given = texts(entries)
                for name in (each[1:] for each in given if each.startswith(":")):
                    self.ltex_file(path.parent / name, language)
                _check_language(language)
                self._haul.add_words("LTeX", path, _ltex_words(given))

    def ltex_file(self, path: Path, language: str) -> None:
        if self._is_new(path):
            with self._haul.trying("LTeX", path):
                _check_language(language)
                self._haul.add_words("LTeX", path, _ltex_words(self._haul.text_of(path).splitlines()))

    def cspell_file(self, path: Path, config: Path | None = None) -> None:
        if self._is_new(path):
            with self._haul.trying("cspell", path):
                self.cspell(path, self._haul.table_of(path), path.parent, config)

    def cspell(self, path: Path, top: dict[str, Any], root: Path, config: Path | None = None) -> None:
        """`config` is the file that imports this one."""
        haul, config = self._haul, config or path
        inner = [each for key in ("overrides", "languageSettings") for each in listed(top.get(key))]
        parts = [top, *(each for each in inner if isinstance(each, dict))]
        words, flagged = [], []
        for key in ("words", "userWords", "ignoreWords"):
            with haul.trying("cspell", path, key):
                words += [word for part in parts for word in texts(part.get(key))]
        for key in ("flagWords", "suggestWords"):
            with haul.trying("cspell", path, key):
                flagged += [f"!{word}" for word in texts(top.get(key))]
            if any(part.get(key) for part in parts[1:]):
                reason = say("It is set for some files only.", "一部のファイルだけに設定されています。")
                haul.leave("cspell", path, key, reason)
        ignored = {text(word).lower() for word in listed(top.get("ignoreWords"))}
        self._add(path, [*words, *(word for word in flagged if word[1:].lower() not in ignored)], config)
        for key in (key for key in _NOT_APPLIED if not key.startswith("ltex") and top.get(key)):
            haul.leave("cspell", path, key, _NO_SETTING)
        with haul.trying("cspell", path, "dictionaryDefinitions"):
            self._dictionaries(path, parts, root, config)
        for name in map(text, listed(top.get("import"))):
            if name.startswith(("@", "http")) or not os.path.splitext(name)[1]:
                haul.leave(
                    "cspell", path, name, say("It is a package or an address.", "パッケージか URL です。")
                )
            else:
                self.cspell_file(self._located(name, root), config)

    def _located(self, name: str, root: Path) -> Path:
        return (self._haul.folder if "${cwd}" in name else root) / _WORKSPACE.sub(".", name)

    def _dictionaries(self, path: Path, parts: list[dict[str, Any]], root: Path, config: Path) -> None:
        haul = self._haul
        enabled = {name for part in parts for name in texts(part.get("dictionaries"))}
        custom = [
            each for each in table(parts[0].get("customDictionaries")).values() if isinstance(each, dict)
        ]
        for each in (
            *custom,
            *(table(one) for part in parts for one in listed(part.get("dictionaryDefinitions"))),
        ):
            name, place = text(each.get("name")), text(each.get("path"))
            if each not in custom and (name not in enabled or f"!{name}" in enabled):
                haul.leave(
                    "cspell",
                    path,
                    name,
                    say("`dictionaries` does not turn it on.", "`dictionaries` で有効になっていません。"),
                )
                continue
            flagged = (f"!{word}" for key in ("flagWords", "suggestWords") for word in texts(each.get(key)))
            self._add(path, [*texts(each.get("words")), *texts(each.get("ignoreWords")), *flagged], config)
            if place and self._is_new(file := self._located(place, root)):
                with haul.trying("cspell", file):
                    if file.suffix in (".gz", ".trie", ".dic") or "node_modules" in file.parts:
                        raise NotTakenError(
                            say(
                                "It is a published dictionary, not a team's list.",
                                "チームの単語リストではなく、配布されている辞書です。",
                            )
                        )
                    self._add(
                        file, [line.partition("#")[0] for line in haul.text_of(file).splitlines()], config
                    )

    def _add(self, path: Path, entries: list[str], config: Path) -> None:
        entries = [each.strip() for each in entries]
        # These signs say how a word may be joined to others, and whether its case counts.
        words = (each.strip("~*+") for each in entries if not each.startswith("!"))
        self._haul.add_words("cspell", path, words)
        pairs = [_SUGGESTING.split(each[1:].strip(), maxsplit=1) for each in entries if each.startswith("!")]
        swaps = [(word, [use.strip() for each in rest for use in each.split(",")]) for word, *rest in pairs]
        folder = self._haul.folder_of(config)
        _add_swaps("cspell", path, swaps, self._haul, {"files": [f"{folder}**"]} if folder else {})


def _add_swaps(
    tool: str, path: Path, swaps: list[tuple[str, list[str]]], haul: Haul, scope: dict[str, Any]
) -> None:
    uses: dict[str, list[str]] = {}
    for word, more in swaps:
        if word:
            uses.setdefault(word, []).extend(use for use in more if use and "\\" not in use)
    patterns = [
        # A word with a capital is wrong only as it is spelt.
        ListedPattern("(?i)" * word.islower() + whole_word(word), tuple(dict.fromkeys(each)))
        for word, each in uses.items()
    ]
    for name, message, has_use in (("flagged", AVOID, False), ("replaced", REPLACE, True)):
        chosen = [each for each in patterns if bool(each.use) == has_use]
        haul.add_rule(
            tool, path, ImportedRule(name, _FLAGGED, haul.name_of(path), chosen, message, scope=scope)
        )


def _ltex_words(entries: Iterable[str]) -> list[str]:
    """An entry that starts with a hyphen takes a word back, and one with a colon names a file."""
    given = [each.strip() for each in entries]
    removed = {each[1:] for each in given if each.startswith("-")}
    return [each for each in given if not each.startswith(("-", ":")) and each not in removed]


def _check_language(code: str) -> None:
    if not code.lower().startswith(("en", "ja")):
        raise NotTakenError(
            say(
                f"It is for a language that deskcheck does not check ({code}).",
                f"deskcheck が検査しない言語（{code}）のものです。",
            )
        )


def _aspell(path: Path, haul: Haul) -> None:
    data = haul.bytes_of(path)
    head = _ASPELL_HEAD.match(data)
    if head:
        _check_language(head[2].decode())
    try:
        content = haul.text_of(path, head[3].decode() if head and head[3] else "utf-8-sig")
    except NotTakenError:
        if not head:
            raise
        # This is aspell's own default for English.
        content = haul.text_of(path, "latin-1")
    lines = content.splitlines()[bool(head) :]
    if path.suffix == ".pws":
        haul.add_words("aspell", path, lines)
    else:
        pairs = (line.split(maxsplit=1) for line in lines)
        _add_swaps(
            "aspell", path, [(pair[0], [pair[1].strip()]) for pair in pairs if len(pair) == 2], haul, {}
        )
