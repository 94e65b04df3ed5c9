"""Takes prh's dictionaries, also those that textlint's config names."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from deskcheck.catalogue.house_detectors import expanded, matches_of
from deskcheck.config.globs import is_glob
from deskcheck.config.importing.expressions import checked, escaped, groups_in, replacement, translated
from deskcheck.config.importing.haul import REPLACE, Haul, ImportedRule
from deskcheck.config.importing.values import NotTakenError, is_true, listed, table, text, texts
from deskcheck.model import CannotCheck, say
from deskcheck.model.house import ListedPattern

TOOL = "prh"
_NAMES = re.compile(r"\.?prh(?:[-_.][\w.-]+)?\.ya?ml")
_EXPRESSION = re.compile(r"/(.*)/([gimsuy]*)", re.S)
_RULE_PATHS = re.compile(r"rulePaths[\"']?\s*:\s*\[([^\]]*)\]")
_STATEMENT = say(
    "A term is written as the team's dictionary has it.", "用語は、チームの辞書のとおりに書きます。"
)
# textlint's options that make it check more, and what it leaves alone without each.
_UNCHECKED = (
    ("checkLink", "outside", "link"),
    ("checkEmphasis", "outside", "italic"),
    ("checkBlockQuote", "block", "~quote"),
)
_MAX_DEPTH = 20
_DOCUMENTS = (".md", ".mdx", ".qmd", ".tex", ".rst", ".typ")


class _Rule(NamedTuple):
    path: Path
    expected: str
    # As prh prints it, which is how `ignoreRules` names it.
    printed: str
    pattern: ListedPattern


def take(paths: list[Path], haul: Haul) -> None:
    reader = _Reader(paths, haul)
    for config in (
        path for path in paths if path.name.startswith(".textlintrc") or path.name == "package.json"
    ):
        with haul.trying("textlint", config):
            for options in _options(config, haul):
                reader.take(
                    [config.parent / name for name in texts(options.get("rulePaths"))], options, config
                )
    # The main file comes first, since it may import the others and leave some of their rules out.
    loose = [
        path for path in paths if _NAMES.fullmatch(path.name) and ".github/workflows" not in path.as_posix()
    ]
    for path in sorted(loose, key=lambda path: (len(path.parts), len(path.name))):
        if path not in reader.seen:
            reader.take(
                [path], {}, path if path.name.startswith(("prh.", ".prh.")) else haul.folder / path.name
            )


def _options(config: Path, haul: Haul) -> Iterator[dict[str, Any]]:
    """Those of the rule `prh`, wherever it is set."""
    if config.name == "package.json" and b'"rulePaths"' not in haul.bytes_of(config):
        return
    if config.suffix in (".js", ".cjs", ".mjs"):
        names = [
            name
            for each in _RULE_PATHS.findall(haul.text_of(config))
            for name in re.findall(r"[\"'`]([^\"'`]+\.ya?ml)[\"'`]", each)
        ]
        haul.leave(
            "textlint",
            config,
            "",
            say(
                "It is a program, so only its `rulePaths` were read.",
                "プログラムなので、`rulePaths` だけを読みました。",
            ),
        )
        yield {"rulePaths": [name.lstrip("/") for name in names]}
        return
    top = haul.table_of(config)
    for name, options in table(table(top.get("textlint", top)).get("rules")).items():
        if isinstance(options, dict) and "rulePaths" in options:
            yield options
        elif isinstance(options, dict) and isinstance(inner := options.get("prh"), dict):
            yield inner
        elif options not in (False, "false") and "jtf-style" in name.lower():
            haul.leave(
                "textlint",
                config,
                name,
                say(
                    'For this guide, set style = "jtf".',
                    'このガイドに従うには、style = "jtf" と設定してください。',
                ),
            )
        elif options not in (False, "false") and name != "prh":
            haul.leave(
                "textlint",
                config,
                name,
                say(
                    "Of textlint's rules, only prh's dictionaries can be imported.",
                    "textlint のルールのうち、取り込めるのは prh の辞書だけです。",
                ),
            )


class _Reader:
    def __init__(self, paths: list[Path], haul: Haul) -> None:
        self._paths, self._haul = paths, haul
        self.seen: set[Path] = set()

    def take(self, paths: list[Path], options: dict[str, Any], config: Path) -> None:
        files = self._files(config)
        scope: dict[str, Any] = {} if files == ["*"] else {"files": files}
        for option, key, value in _UNCHECKED:
            if not is_true(options.get(option)):
                scope.setdefault(key, []).append(value)
        if options.get("checkHeader") in (False, "false"):
            scope.setdefault("block", []).append("~heading")
        read: set[Path] = set()
        rules: list[_Rule] = []
        for path in paths:
            rules = _merged(rules, self._rules(path, read, follows_imports=True))
        self.seen |= read
        for path in dict.fromkeys(rule.path for rule in rules):
            patterns = [rule.pattern for rule in rules if rule.path == path]
            severity = text(options.get("severity"))
            rule = ImportedRule(path.stem, _STATEMENT, self._haul.name_of(path), patterns, REPLACE, safe=True)
            severity = severity if severity in ("info", "warning") else "error"
            self._haul.add_rule(TOOL, path, rule._replace(scope=scope | {"quoted": True}, severity=severity))

    def _files(self, config: Path) -> list[str]:
        folder, ignore = self._folder_of(config), config.with_name(".textlintignore")
        files = [f"{folder}**/*" if folder else "*"]
        if ignore in self._paths:
            with self._haul.trying("textlint", ignore):
                lines = (line.strip().removeprefix("./") for line in self._haul.text_of(ignore).splitlines())
                # It may name a file or a folder.
                names = (f"!/{folder}{line.strip('/')}" for line in lines if line and line[0] not in "#!")
                forms = (form for name in names for form in (name, f"{name}/**/*"))
                files += filter(is_glob, forms)
        return files

    def _folder_of(self, config: Path) -> str:
        """A dictionary in a folder without documents is kept there for the whole project."""
        folder = self._haul.folder_of(config)
        documents = (each for each in self._paths if each.suffix in _DOCUMENTS and each.stem != "README")
        return folder if folder and any(each.is_relative_to(config.parent) for each in documents) else ""

    def _rules(self, named: Path, read: set[Path], *, follows_imports: bool, depth: int = 0) -> list[_Rule]:
        path, haul = Path(os.path.normpath(named)), self._haul
        rules: list[_Rule] = []
        if path in read or depth > _MAX_DEPTH:
            return rules
        read.add(path)
        with haul.trying(TOOL, path):
            top = haul.table_of(path)
            if top.get("targets"):
                haul.leave(
                    TOOL, path, "targets", say("deskcheck has no such setting.", "対応する設定がありません。")
                )
            for each in listed(top.get("rules")):
                given = each if isinstance(each, dict) else {"expected": each}
                with haul.trying(TOOL, path, text(given.get("expected")) or "rules"):
                    rules.append(_rule(path, given))
            for each in listed(top.get("imports")) if follows_imports else ():
                given = each if isinstance(each, dict) else {"path": each}
                follows = not is_true(given.get("disableImports"))
                more = self._rules(
                    path.parent / text(given.get("path")), read, follows_imports=follows, depth=depth + 1
                )
                ignored = [
                    one if isinstance(one, dict) else {"pattern": one}
                    for one in listed(given.get("ignoreRules"))
                ]
                rules = _merged(
                    rules, [rule for rule in more if not any(_names(one, rule) for one in ignored)]
                )
        return rules


def _names(ignored: dict[str, Any], rule: _Rule) -> bool:
    printed = _EXPRESSION.fullmatch(text(ignored.get("pattern")))
    return ignored.get("expected") == rule.expected or bool(printed and printed[1] == rule.printed)


def _merged(own: list[_Rule], more: list[_Rule]) -> list[_Rule]:
    """As in prh, a file's rule for a term takes the place of the later files' rules for it."""
    known = {rule.expected for rule in own}
    return [*own, *(rule for rule in more if rule.expected not in known)]


def _rule(path: Path, given: dict[str, Any]) -> _Rule:
    expected = given.get("expected")
    written = texts(given.get("pattern") or given.get("patterns"))
    if not isinstance(expected, str) or not all(written or [expected]):
        raise NotTakenError(say("It lacks `expected` or a pattern.", "`expected` かパターンがありません。"))
    parts = [_source(each) for each in written] or [("".join(map(_in_any_form, expected)), "")]
    if is_true(table(given.get("options")).get("wordBoundary")):
        parts = [(rf"\b{source}\b", flags) for source, flags in parts]
    printed = "|".join(source for source, _ in parts)
    sources = ((translated(source, is_javascript=True), flags) for source, flags in parts)
    body = "|".join(f"(?{flags}:{source})" if flags else source for source, flags in sources)
    # In JavaScript, Japanese letters are no part of a word.
    pattern = checked("(?a)" * bool(re.search(r"\\[bBwWdD]", body)) + body)
    group = text(given.get("regexpMustEmpty")).removeprefix("$") or "0"
    if not (group.isdecimal() and len(group) < 3 and int(group) <= groups_in(pattern)):
        raise NotTakenError(
            say("Its `regexpMustEmpty` names no group.", "`regexpMustEmpty` がグループを指していません。")
        )
    note = " ".join(text(given.get("prh")).split())
    result = ListedPattern(pattern, (replacement(expected, pattern),), note, int(group))
    for spec in map(table, listed(given.get("specs"))):
        _try(result, text(spec.get("from")), text(spec.get("to")))
    return _Rule(path, expected, printed if len(parts) == 1 else f"(?:{printed})", result)


def _source(written: str) -> tuple[str, str]:
    """The expression and its flags."""
    if expression := _EXPRESSION.fullmatch(written):
        return expression[1], "".join(flag for flag in "is" if flag in expression[2])
    return escaped(written), ""


def _in_any_form(letter: str) -> str:
    """A bare `expected` stands for itself in any case and width."""
    if not (letter.isascii() and letter.isalnum()):
        return escaped(letter)
    forms = "".join(dict.fromkeys(letter.upper() + letter.lower()))
    return f"[{forms}{''.join(chr(ord(each) + 0xFEE0) for each in forms)}]"


def _try(rule: ListedPattern, before: str, after: str) -> None:
    result = before
    try:
        for match in reversed(matches_of(rule.pattern, before)):
            if not (rule.unless_group and match[rule.unless_group]):
                result = result[: match.start()] + expanded(rule.use[0], match) + result[match.end() :]
    except CannotCheck:
        raise NotTakenError(
            say("Its pattern takes too long.", "パターンの照合に時間がかかりすぎます。")
        ) from None
    if result != after:
        raise NotTakenError(
            say(
                f"It fails its own spec: “{before}” becomes “{result}”, not “{after}”.",
                f"specs に合いません。「{before}」が「{after}」ではなく「{result}」になります。",
            )
        )
