"""Finds the end of what holds no markup: a comment, raw text, a string or a formula."""

import re

from deskcheck.language.patterns import LazyPattern

_BREAK = r"(?:\r\n?+|\n)"
BLANK = rf"{_BREAK}(?:[ \t]*+{_BREAK})++"
BLANK_LINE = LazyPattern(BLANK)
_IN_MATH = LazyPattern(rf'\\\S|"(?:[^"\\\r\n]|\\.)*+"|//[^\r\n]*+|/\*|\$|{BLANK}')
_COMMENT_EDGE = LazyPattern(r"/\*|\*/")
_STRING_REST = LazyPattern(r'(?:[^"\\]++|\\.)*+"', re.S)
_AFTER_STRING = LazyPattern(r"[ \t]*+(?:[,)+;}\].:\r\n]|\Z)")
_SENTENCE = LazyPattern(r"[ \t]*+(?:=++ [A-Z]|[A-Z][a-z]*+,?(?: [a-z]{2,}+,?){4}|[\u3040-\u9fff、。]{6})")
_CLOSING_DOLLAR = LazyPattern(r"[^$]*+(?<=\s)\$(?![^\s,.;<)\]])")
# How far to look for the end of what may be half typed, or of a list.
PATIENCE = 8000
LOOK = 200


class Skipper:
    def __init__(self, text: str, start: int) -> None:
        # The text from `_reach` on has had no say.
        self._text, self._at, self._reach = text, start, start

    def _literal_end(self, opener: str) -> int | None:
        """None if it seems half typed."""
        if opener[0] == "`":
            return self._raw_end(opener)
        return self._math_end() if opener == "$" else self._string_end()

    def _comment_end(self) -> int:
        """Typst accepts a comment that is never closed."""
        depth = 1
        for edge in _COMMENT_EDGE.finditer(self._text, self._at):
            depth += 1 if edge[0] == "/*" else -1
            if not depth:
                return edge.end()
        return len(self._text)

    def _raw_end(self, ticks: str) -> int | None:
        text, at = self._text, self._at
        if len(ticks) == 2:
            return at
        limit = len(text) if len(ticks) > 2 else at + PATIENCE
        closer = text.find(ticks, at, limit)
        end = closer + len(ticks)
        self._reach = max(self._reach, limit if closer < 0 else end)
        if closer < 0:
            return None
        # Past a blank line, backticks rather open other raw text if a word follows, or if one stands in a sentence.
        is_inline = len(ticks) == 1 and text[at] not in "\r\n" and text[closer - 1] not in "\r\n"
        if (is_inline or text[end : end + 1].isalnum()) and BLANK_LINE.search(text, at, closer):
            return None
        return end

    def _string_end(self) -> int | None:
        text, at = self._text, self._at
        rest = _STRING_REST.match(text, at)
        self._reach = max(self._reach, rest.end() if rest else len(text))
        if not rest or (
            BLANK_LINE.search(text, at, rest.end()) and not _AFTER_STRING.match(text, rest.end())
        ):
            return None
        return rest.end()

    def _math_end(self) -> int | None:
        text = self._text
        while token := _IN_MATH.search(text, self._at):
            self._at = token.end()
            if token[0] == "$":
                return self._at
            if token[0] == "/*":
                self._at = self._comment_end()
            elif token[0][0] in "\r\n":
                at = self._at
                self._reach = max(self._reach, at + PATIENCE)
                if _SENTENCE.match(text, at, at + LOOK) or not _CLOSING_DOLLAR.match(text, at, at + PATIENCE):
                    self._at = token.start()
                    return None
        self._at = len(text)
        return None
