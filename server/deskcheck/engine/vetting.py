"""Turns a rule's fixes into edits of the source, and withholds those that would cross markup."""

import re
from collections.abc import Iterable

from deskcheck.formats.differences import common_ends
from deskcheck.model import (
    PLACEHOLDERS,
    Edit,
    Fix,
    LazyPattern,
    MappedBlock,
    Message,
    Passage,
    Settings,
    is_known,
    is_marked,
    ja,
    say,
)

_STYLES = frozenset(
    {"bold", "italic", "smallcaps", "underline", "strike", "superscript", "subscript", "link"}
)
_TITLE_WIDTH = 60
_WORD_END, _WORD_START = LazyPattern(r"[\w'’]+$"), LazyPattern(r"[\w'’]+")
_PLAIN_WORD = LazyPattern(r"(?<![\w'’.])[A-Za-z][a-z]{2,}(?![\w'’]|\.\w)")


def vet_block_fixes(fixes: Iterable[Fix], mapped: MappedBlock, source: str) -> tuple[Fix, ...]:
    """The first safe fix that can be made, and every such suggestion, with offsets in the passage."""
    vetted: list[Fix] = []
    for fix in fixes:
        if fix.safe and any(earlier.safe for earlier in vetted):
            continue
        edits = [_source_edit(edit, mapped, source, raw=fix.raw) for edit in fix.edits]
        if None not in edits:
            title = fix.title or _title(fix, mapped.block.text)
            vetted.append(Fix(tuple(sorted(filter(None, edits))), fix.safe, title, raw=True))
    return tuple(vetted)


def vet_source_fixes(fixes: Iterable[Fix], passage: Passage) -> tuple[Fix, ...]:
    source = passage.source
    return tuple(
        fix._replace(title=fix.title or _title(fix, source), raw=True)
        for fix in fixes
        if all(
            0 <= edit.start <= edit.end <= len(source) and passage.format.takes(edit, source)
            for edit in fix.edits
        )
    )


def coins_a_word(fix: Fix, text: str, settings: Settings) -> bool:
    """Whether it writes an English word that is neither in the dictionary, nor the project's, nor in the text."""
    for start, end, new in () if fix.raw else fix.edits:
        before, after = _WORD_END.before(text, start), _WORD_START.match(text, end)
        written = f"{before[0] if before else ''}{new}{after[0] if after else ''}"
        # Capitals inside a word, digits and stops make a name or an abbreviation.
        for word in map(str.lower, _PLAIN_WORD.findall(written)):
            if not is_known(word) and not re.search(
                rf"(?i)\b{word}\b", " ".join((*settings.words, *settings.names, text))
            ):
                return True
    return False


def _source_edit(edit: Edit, mapped: MappedBlock, source: str, *, raw: bool) -> Edit | None:
    block = mapped.block
    # The smallest edit leaves alone the markup in the part that stays the same.
    head, tail = (0, 0) if raw else common_ends(block.text[edit.start : edit.end], edit.text)
    smallest = Edit(edit.start + head, edit.end - tail, edit.text[head : len(edit.text) - tail])
    for start, end, text in (smallest, edit):
        span = mapped.editable_span(start, end)
        empties = not text and any(
            start <= i.start and i.end <= end for i in block.inlines_at(start, end, *_STYLES)
        )
        if span is None or empties or any(character in PLACEHOLDERS for character in text):
            continue
        in_link = block.kind == "alt" or is_marked(block, max(start - (start == end), 0), end, "link")
        if in_link and block.format.is_link_key(source, span[1]):
            return None
        return block.format.fitted(Edit(*span, text if raw else block.format.spell(text)), source)
    return None


def _title(fix: Fix, text: str) -> Message:
    if len(fix.edits) != 1:
        return say("Apply the fix", "修正する")
    start, end, new = fix.edits[0]
    old = text[start:end]
    if not new:
        return say(f"Delete {_shown(old)}", f"{ja(_shown(old))}を削除する")
    if old:
        return say(f"Replace with {_shown(new)}", f"{ja(_shown(new))}に置き換える")
    return say(f"Insert {_shown(new)}", f"{ja(_shown(new))}を挿入する")


def _shown(text: str) -> Message:
    words = re.sub(f"[{PLACEHOLDERS}]", "…", " ".join(text.split()))
    if not words:
        return say("a space", "空白")
    words = words if len(words) <= _TITLE_WIDTH else f"{words[:_TITLE_WIDTH]}…"
    return say(f"“{words}”", f"「{words}」")
