"""YAML to entries. PyYAML only composes the nodes, so no tag can make an object.

Plain values are read as in YAML 1.2, which chaff uses: `off` and `no` are words, not false.
"""

from typing import Any

import yaml

from deskcheck.config.parsing.entries import Entry, EntrySpans, Parsed, Trail
from deskcheck.config.problems import Span, UnparsableError, problem_at, syntax_error
from deskcheck.formats.lines import Lines
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import ja, say

# Counted with the aliases expanded.
_MAX_VALUES = 100_000
_MAX_DEPTH = 50
_PLAIN_TAGS = {f"tag:yaml.org,2002:{name}" for name in ("str", "seq", "map")}
_CONSTANTS = {"true": True, "false": False, "null": None, "~": None, "": None}
_NUMBER = LazyPattern(r"[-+]?(?:[0-9]{1,18}(\.[0-9]*)?|(\.[0-9]+))")
# YAML allows a tab anywhere but in indentation. PyYAML does not.
_GAP = LazyPattern(r"(?<=\S)[ \t]++|(?<![^\r\n])[ \t]++(?=[#\r\n]|\Z)")


def parse_yaml(text: str) -> Entry:
    plain = _GAP.sub(lambda gap: " " * len(gap[0]), text)
    reader = _Reader(text)
    try:
        top = yaml.compose(plain, yaml.BaseLoader)
    except yaml.MarkedYAMLError as error:
        raise reader.failure(*_cause(text, error)) from None
    except yaml.reader.ReaderError as error:
        raise reader.failure(
            error.position, say("it holds a control character", "制御文字が含まれています")
        ) from None
    except RecursionError:
        raise reader.failure(0, say("values are nested too deeply", "値の入れ子が深すぎます")) from None
    except (ValueError, OverflowError):
        raise reader.failure(
            0, say("a number or an escape is out of range", "数値かエスケープが範囲を超えています")
        ) from None
    value = None if top is None else reader.read(top, (), None)
    if top is not None and not isinstance(value, dict | None):
        raise reader.failure(
            top.start_mark.index,
            say('it must be lines of "key: value"', "各行を「キー: 値」の形にしてください"),
        )
    return Entry(value or {}, (), reader.file)


def _cause(text: str, error: yaml.MarkedYAMLError) -> tuple[int, str]:
    context, problem = error.context or "", error.problem or "it cannot be read"
    offset = error.problem_mark.index if error.problem_mark else 0
    opening = error.context_mark.index if error.context_mark else offset
    if "alias" in context or "undefined alias" in problem:
        return opening, say(
            'text that starts with "*" needs quotes around it', "「*」で始まる文字列は引用符で囲んでください"
        )
    if text.startswith("\t", offset):
        return offset, say("indent with spaces, not tabs", "字下げにはタブではなく空白を使ってください")
    if "escape" in problem:
        return offset, say(
            "a backslash needs 'single quotes' around its text",
            "バックスラッシュを含む文字列は、一重引用符（'）で囲んでください",
        )
    if "quoted scalar" in context:
        return opening, say("a closing quote is missing", "閉じる引用符がありません")
    if "flow" in context:
        return opening, say(
            "a comma, a closing bracket or the quotes around a text are missing",
            "コンマ、閉じ括弧、文字列を囲む引用符のいずれかがありません",
        )
    if "simple key" in context:
        return opening, say('a key needs ": " after it', "キーの後ろには「: 」が必要です")
    if "single document" in context:
        return offset, say(
            'a second document starts at this "---"', "この「---」から2つ目の文書が始まっています"
        )
    if "mapping values" in problem or "block end" in problem:
        return offset, say(
            "this line's indentation is wrong, or its text needs quotes around it",
            "この行の字下げが誤っているか、文字列を囲む引用符がありません",
        )
    return offset, syntax_error(problem)


class _Reader:
    def __init__(self, text: str) -> None:
        self._lines = Lines(text)
        self._count = 0
        self._spans: dict[Trail, EntrySpans] = {}
        self.file = Parsed(text, self._spans)

    def failure(self, offset: int, cause: str) -> UnparsableError:
        text = self._lines.text
        span = self._on_one_line(min(offset, max(len(text.rstrip()) - 1, 0)), len(text))
        return UnparsableError(
            span,
            say(
                f"This file is not valid YAML, so it is not applied: {cause}.",
                f"このファイルは YAML として正しくないため、適用していません。{ja(cause)}。",
            ),
        )

    def read(self, node: yaml.Node, trail: Trail, key: Span | None) -> Any:
        self._count += 1
        span = self._span(node)
        if self._count > _MAX_VALUES or len(trail) > _MAX_DEPTH:
            raise self.failure(
                span[0],
                say(
                    "it is too large or too deep once its aliases are expanded",
                    "エイリアスを展開すると、大きすぎるか入れ子が深すぎます",
                ),
            )
        if node.tag not in _PLAIN_TAGS:
            raise self.failure(
                span[0],
                say(
                    'tags are not read, so text that starts with "!" needs quotes around it',
                    "タグは読まないため、「!」で始まる文字列は引用符で囲んでください",
                ),
            )
        self._spans[trail] = EntrySpans(key or span, span if span[0] < span[1] else key or span)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, trail)
        if isinstance(node, yaml.SequenceNode):
            return [self.read(item, (*trail, index), None) for index, item in enumerate(node.value)]
        return _plain_value(node.value) if getattr(node, "style", None) is None else node.value

    def _mapping(self, node: yaml.Node, trail: Trail, merges: int = 0) -> dict[str, Any]:
        self._count += 1
        if not isinstance(node, yaml.MappingNode) or merges > _MAX_DEPTH or self._count > _MAX_VALUES:
            raise self.failure(
                node.start_mark.index,
                say('this cannot be merged with "<<"', "これは「<<」でマージできません"),
            )
        table: dict[str, Any] = {}
        own = set()
        # What is merged comes first, so that the table's own keys win.
        for key, value in sorted(node.value, key=lambda pair: pair[0].value != "<<"):
            if not isinstance(key, yaml.ScalarNode):
                raise self.failure(
                    key.start_mark.index, say("a key must be text", "キーは文字列にしてください")
                )
            if key.value == "<<":
                for merged in reversed(value.value) if isinstance(value, yaml.SequenceNode) else [value]:
                    table |= self._mapping(merged, trail, merges + 1)
            elif key.value in own:
                message = say(
                    f'"{key.value}" is set twice. The first applies.',
                    f"「{key.value}」が2回設定されています。最初のものを適用します。",
                )
                self.file.problems.append(problem_at(self._span(key), message))
            else:
                own.add(key.value)
                table[key.value] = self.read(value, (*trail, key.value), self._span(key))
        return table

    def _span(self, node: yaml.Node) -> Span:
        return self._on_one_line(node.start_mark.index, node.end_mark.index)

    def _on_one_line(self, start: int, end: int) -> Span:
        return start, max(start, min(end, self._lines.end_of(self._lines.line_of(start))))


def _plain_value(text: str) -> Any:
    if text.lower() in _CONSTANTS:
        return _CONSTANTS[text.lower()]
    if number := _NUMBER.fullmatch(text):
        return float(text) if number.lastindex else int(text)
    return text
