"""Takes Vale's vocabularies and styles, as its config applies them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from deskcheck.catalogue.pattern_shapes import spellings
from deskcheck.config.importing.expressions import checked, escaped, translated
from deskcheck.config.importing.haul import AVOID, REPLACE, Haul, ImportedRule
from deskcheck.config.importing.vale_ini import LEVELS, Ini, read_ini
from deskcheck.config.importing.vale_rules import TOOL, Vocabulary, as_rule, bounded
from deskcheck.config.importing.values import NotTakenError, text, texts
from deskcheck.model import Message, say
from deskcheck.model.house import ListedPattern

_CONFIGS = (".vale.ini", "_vale.ini", "vale.ini", ".vale", "_vale")
_VOCABULARIES = ("config/vocabularies", "Vocab")
_LISTS = ("accept.txt", "reject.txt")
_NOT_APPLIED = (
    "BlockIgnores",
    "TokenIgnores",
    "IgnorePatterns",
    "IgnoredClasses",
    "SkippedScopes",
    "WordTemplate",
)
# For a config that says nothing of styles, and for a vocabulary that has no config.
_EVERYWHERE = "[*]\nBasedOnStyles = Vale"
_OFF = say("Vale's config does not turn it on.", "Vale の設定で有効になっていません。")


def take(paths: list[Path], haul: Haul) -> None:
    configs = [path for path in paths if path.name in _CONFIGS]
    lists = [p for p in paths if p.name in _LISTS and p.parent.parent.name in ("vocabularies", "Vocab")]
    for path in configs:
        with haul.trying(TOOL, path):
            _Config(path, read_ini(haul.text_of(path)), haul).take()
    if not configs:
        _Config(haul.folder / _CONFIGS[0], read_ini(_EVERYWHERE), haul).take_vocabulary(lists)
        return
    known = {each.path for each in haul.taken} | {each.path for each in haul.left}
    named = {name for path in configs for name in _vocabularies_in(path, haul)}
    for path in lists:
        if haul.name_of(path) not in known and path.parent.name not in named:
            haul.leave(TOOL, path, "", say("`Vocab` does not name it.", "`Vocab` で指定されていません。"))


def _vocabularies_in(path: Path, haul: Haul) -> list[str]:
    try:
        return read_ini(haul.text_of(path)).names("Vocab")
    except NotTakenError:
        return []


class _Config:
    def __init__(self, path: Path, ini: Ini, haul: Haul) -> None:
        self._path, self._ini, self._haul = path, ini, haul
        self._styles = path.parent / (ini.value("StylesPath").replace("\\", "/") or "styles")
        if not any("BasedOnStyles" in keys for keys in ini.sections.values()):
            ini.sections.setdefault("*", {})["BasedOnStyles"] = ["Vale"]

    def take(self) -> None:
        ini, haul = self._ini, self._haul
        for line in ini.faults:
            haul.leave(
                TOOL,
                self._path,
                f"line {line}",
                say("It is not `key = value`.", "`key = value` の形ではありません。"),
            )
        for key in (key for key in _NOT_APPLIED if any(key in keys for keys in ini.sections.values())):
            haul.leave(
                TOOL, self._path, key, say("deskcheck has no such setting.", "対応する設定がありません。")
            )
        vocabulary = Vocabulary(self.take_vocabulary(list(self._lists())))
        keys = (key for section in ini.for_files for key in ini.sections[section] if "." in key)
        styles = [name for section in ini.for_files for name in ini.names("BasedOnStyles", section)]
        for style in dict.fromkeys([*styles, *(key.partition(".")[0] for key in keys)]):
            rules = sorted(
                path for path in _files_under(self._styles / style) if path.suffix in (".yml", ".yaml")
            )
            if not rules and style != "Vale":
                haul.leave(TOOL, self._path, style, self._missing())
            for path in rules:
                with haul.trying(TOOL, path):
                    self._take_rule(f"{style}.{path.stem}", path, vocabulary)

    def _missing(self) -> Message:
        folder = self._haul.name_of(self._styles)
        return say(
            f"It is not under {folder}. If it comes from a package, run `vale sync` and import again.",
            f"{folder} の下にありません。パッケージのものなら、`vale sync` の後で取り込み直してください。",
        )

    def _lists(self) -> Iterator[Path]:
        for name in self._ini.names("Vocab") or self._ini.names("Project"):
            folders = (self._styles / each / name for each in _VOCABULARIES)
            found = [path for folder in folders for path in _files_in(folder) if path.name in _LISTS]
            if not found:
                self._haul.leave(TOOL, self._path, name, self._missing())
            yield from found

    def _take_rule(self, name: str, path: Path, vocabulary: Vocabulary) -> None:
        files, haul = self._files(name), self._haul
        given = haul.table_of(path)
        if text(given.get("extends")) == "spelling":
            for each in texts(given.get("ignore")):
                places = (
                    self._styles / "config/ignore" / each,
                    self._styles / each,
                    self._path.parent / each,
                )
                found = next((place for place in places if place in _files_in(place.parent)), places[0])
                with haul.trying(TOOL, found):
                    haul.add_words(TOOL, found, _lines(haul.text_of(found)))
        self._add(as_rule(name, path, given, vocabulary, haul), path, files)

    def _files(self, name: str) -> list[str]:
        if not (files := self._ini.files(name, self._haul.folder_of(self._path))):
            raise NotTakenError(_OFF)
        return files

    def _add(self, rule: ImportedRule, path: Path, files: list[str]) -> None:
        severity = LEVELS.get(self._ini.level(rule.id), rule.severity)
        order = list(LEVELS.values())
        if order.index(severity) < order.index(LEVELS.get(self._ini.value("MinAlertLevel"), order[0])):
            raise NotTakenError(
                say("Its level is below `MinAlertLevel`.", "レベルが `MinAlertLevel` より低いルールです。")
            )
        scope = ({} if files == ["*"] else {"files": files}) | (rule.scope or {}) | {"quoted": True}
        self._haul.add_rule(TOOL, path, rule._replace(severity=severity, scope=scope))

    def take_vocabulary(self, paths: list[Path]) -> list[str]:
        """Gives the accepted terms, as patterns."""
        haul = self._haul
        terms: dict[Path, list[str]] = defaultdict(list)
        for path in paths:
            with haul.trying(TOOL, path):
                for line in _lines(haul.text_of(path)):
                    with haul.trying(TOOL, path, line):
                        terms[path].append(line if line.isalnum() else checked(translated(line)))
        accepting, rejecting = ([path for path in terms if path.name == name] for name in _LISTS)
        for path in accepting:
            haul.add_words(TOOL, path, self._words(path, terms[path]))
        accepted = [term for path in accepting for term in terms[path]]
        rejected = [ListedPattern(bounded(term)) for path in rejecting for term in terms[path]]
        exceptions = Vocabulary(accepted).bearing_on(rejected) if rejected else []
        for name, sources, patterns, statement, message, but in (
            ("Vale.Terms", accepting, _casing(accepted), _TERMS, REPLACE, []),
            ("Vale.Avoid", rejecting, rejected, _REJECTED, AVOID, exceptions),
        ):
            if patterns:
                authority = ", ".join(map(haul.name_of, sources))
                rule = ImportedRule(name, statement, authority, patterns, message, "error")
                with haul.trying(TOOL, sources[0], name):
                    self._add(
                        rule._replace(exceptions=tuple(dict.fromkeys(but))), sources[0], self._files(name)
                    )
        return accepted

    def _words(self, path: Path, terms: list[str]) -> Iterator[str]:
        for term in terms:
            if not (found := _spelt(term)):
                reason = say(
                    "It stands for too many words to list.", "当てはまる語が多すぎて、列挙できません。"
                )
                self._haul.leave(TOOL, path, term, reason)
            yield from {word.lower(): word for word in found}.values()


_TERMS = say("A term is written as the vocabulary has it.", "用語は、用語集のとおりに書きます。")
_REJECTED = say("The vocabulary rejects this term.", "用語集で禁止されている語です。")


def _spelt(term: str) -> list[str]:
    """A full stop between letters is meant as itself."""
    return [word for word in spellings(re.sub(r"(?<![\\\]])\.(?=\w|$)", r"\\.", term)) if word.strip()]


def _casing(accepted: list[str]) -> list[ListedPattern]:
    """A term must have the capitals of one of its accepted spellings."""
    right: defaultdict[str, list[str]] = defaultdict(list)
    in_any_case = {word.lower() for term in accepted if "(?i" in term for word in _spelt(term)}
    for word in dict.fromkeys(word for term in accepted for word in _spelt(term)):
        if word.lower() not in in_any_case and word.lower() != word.upper() and "\\" not in word:
            right[word.lower()].append(word)
    return [ListedPattern(rf"(?i)\b{escaped(key)}\b", tuple(words)) for key, words in right.items()]


def _lines(content: str) -> list[str]:
    lines = (line.strip() for line in content.splitlines())
    return [line for line in lines if line and line != "#" and not line.startswith("# ")]


def _files_under(folder: Path) -> list[Path]:
    return [file for each in _files_in(folder) for file in (each, *_files_in(each))]


def _files_in(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except (OSError, ValueError):
        return []
