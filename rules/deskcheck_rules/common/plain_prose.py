"""Whether a mark stands in a plain running sentence, and not in a command, a formula or a reprinted message."""

from deskcheck.model import (
    FUNCTION_WORDS,
    RUNNING_TEXT,
    Block,
    LazyPattern,
    Passage,
    by_format,
    is_listed,
    is_marked,
    sentence_at,
)
from deskcheck_rules.common.letters_ja import JAPANESE_LETTER

_REACH, _NEAR = 120, 24
_WORDS_FOR_A_SIGN = 6
_WORD = LazyPattern(r"(?<![\w/\\])[A-Za-z]+(?![\w/\\])")
_HIRAGANA = LazyPattern("[ぁ-ん]")
# Operators, prompts, options and paths.
_SIGN = LazyPattern(r"[=<>|{}\\*^_@]+|::|(?<![^ ])(?:[$#&+:](?![^ ])|--?[a-z]|[.~]*/\w)")
# Chat and mail, which are typed loosely on purpose or reprinted as they came.
_CHAT = LazyPattern(
    r"(?<![^ ])i(?:['’](?:m|ve|ll)| (?:am|have|think|was|don['’]?t|know))\b|[a-z][!?]{3}|[a-z]\.{5}"
    r"|\b(?:lol|hmm+|thats|youre|gonna)\b|^(?:From|Subject|R[Ee]): "
)
_WHOLE_SENTENCE = LazyPattern(r"[A-Z][a-z]*[ ,].*[.?!]")
_STOP = LazyPattern(r"[.?!:]")
_LAST_RUN = LazyPattern(r"[^ ]*$")
_NO_WORD = LazyPattern(r"[a-z][A-Z][a-z]+[A-Z]|\w[./:]\w\w+$")

_TOKEN = LazyPattern(r"\\(begin|end)\{([^{}]*)\}|\\([A-Za-z]+)\*?(?:\[[^][]*\])?\{|\\.|%.*|\}\{|[{}]")
_PROSE_COMMAND = LazyPattern(
    r"emph|text(?:bf|it|sl|rm|up|normal|color)|footnote(?:text)?|(?:sub)?caption(?:of)?|(?:sub)*(?:section|paragraph)"
    r"|chapter|title|abstract|thanks|item"
)
_PROSE_ENVIRONMENT = LazyPattern(
    r"(?:document|abstract|itemize|enumerate|description|(?:sub|wrap)?figure|table|center|minipage|frame|block"
    r"|columns?|proof|theorem|thm|lem(?:ma)?|cor(?:ollary)?|prop(?:osition)?|def(?:inition|n)|remark|exercise"
    r"|acks|acknowledge?ments?|appendi(?:x|ces)|multicols)\*?"
)
_MARKUP_REACH = 3000


def _around(block: Block, start: int, end: int) -> tuple[int, int]:
    """The sentences that touch a range, since the mark itself may have been taken for an end."""
    first, last = sentence_at(block, max(start - 1, 0)), sentence_at(block, max(end - 1, 0))
    return max(min(first.start, start), start - _REACH), min(max(last.end, end), end + _REACH)


def _is_chat(block: Block) -> bool:
    return bool(_CHAT.search(block.text))


def is_in_sentence(block: Block, start: int, end: int) -> bool:
    """Whether a slip here is worth reporting: ordinary words or kana are about it, and few signs."""
    if block.kind == "metadata" or "bibliography" in block.within or block.memo(_is_chat):
        return False
    # A link's text is mostly another page's title, copied as it stands.
    if is_marked(block, start, end, "link"):
        return False
    text = block.text[slice(*_around(block, start, end))]
    signs = len(_SIGN.findall(text))
    if kana := len(_HIRAGANA.findall(text)):
        return signs * _WORDS_FOR_A_SIGN <= kana + _WORDS_FOR_A_SIGN
    if len(JAPANESE_LETTER.findall(text)) > 3:
        return not signs
    words = [word.lower() for word in _WORD.findall(text)]
    ordinary = sum(word in FUNCTION_WORDS or (len(word) > 1 and is_listed(word)) for word in words)
    if ordinary < max(2, len(words) / 2, signs * _WORDS_FOR_A_SIGN):
        return False
    return not FUNCTION_WORDS.isdisjoint(words) or bool(_WHOLE_SENTENCE.match(text))


def is_in_fragment(block: Block, start: int) -> bool:
    """Whether a word is in an item of a list, or opens a line, that does not end as a sentence does."""
    if block.kind not in RUNNING_TEXT or (block.kind != "item" and start > 0):
        return False
    return not sentence_at(block, start).text.rstrip().endswith((".", "?", "!", ":"))


def is_surely_prose(block: Block, start: int, end: int) -> bool:
    """Whether a mark here may be changed unasked: its sentence is whole, and nothing near it looks like code."""
    if block.kind not in RUNNING_TEXT or not is_in_sentence(block, start, end):
        return False
    text, (first, last) = block.text, _around(block, start, end)
    near = max(start - _NEAR, first), min(end + _NEAR, last)
    # Lines that are broken by hand are verse, an address or a transcript.
    if is_marked(block, 0, len(text), "break") or is_marked(block, start, end, "underline"):
        return False
    if _SIGN.search(text, *near):
        return False
    if _HIRAGANA.search(text, *near):
        return True
    before = _LAST_RUN.before(text, start)
    if before and _NO_WORD.search(before[0]):
        return False
    opening = sentence_at(block, max(start - 1, 0)).text.partition(" ")[0]
    if opening.isalpha() and opening.islower():
        return False
    return last - end == _REACH or bool(_STOP.search(text, start, last))


def _nothing_open(passage: Passage, offset: int) -> tuple[list[str], list[str]]:
    return [], []


def _open_in_latex(passage: Passage, offset: int) -> tuple[list[str], list[str]]:
    """The commands and the environments that hold an offset, as far as the passage shows them."""
    commands: list[str] = []
    environments: list[str] = []
    closed, opened_later = "", 0
    for token in _TOKEN.finditer(passage.source, max(offset - _MARKUP_REACH, 0), offset + _MARKUP_REACH):
        if token.start() >= offset:
            opened_later += (token[1] == "begin") - (token[1] == "end")
            if opened_later < 0:
                environments.append(token[2])
                opened_later = 0
        elif token[1] == "begin":
            environments.append(token[2])
        elif token[1]:
            del environments[-1:]
        elif token[0][0] == "}":
            closed = commands.pop() if commands else ""
            commands += [closed] * (token[0] == "}{")
        elif token[3] or token[0] == "{":
            commands.append(token[3] or "")
    return commands, environments


_open_at = by_format(_nothing_open, latex=_open_in_latex)


def is_in_other_command(passage: Passage, offset: int) -> bool:
    """Whether a source offset is in an argument that is not known to hold prose."""
    return not all(_PROSE_COMMAND.fullmatch(name) for name in _open_at(passage, offset)[0] if name)


def is_in_prose_markup(passage: Passage, offset: int) -> bool:
    """Whether all that holds a source offset is known to hold prose. The author's own macro may set code."""
    environments = _open_at(passage, offset)[1]
    return all(map(_PROSE_ENVIRONMENT.fullmatch, environments)) and not is_in_other_command(passage, offset)
