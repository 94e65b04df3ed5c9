"""What is counted in a body. The rules and `deskcheck anchors` share these, so that their rates compare."""

from collections.abc import Callable, Iterator

from deskcheck.model import (
    Anchor,
    Block,
    LazyPattern,
    Manuscript,
    Mark,
    body_length,
    body_sentences,
    count_paper_words,
    folded,
    from_body,
    prose_start,
    read_body,
)

_CLAIM_WORDS = 6
_REJECTS_NOTHING = "only|least|yet|always|necessarily|all|even|just|merely|surprisingly|already|to"
_FRAME = LazyPattern(
    rf"(?:[,;–—]|-{{2,3}}) ?(?:(?:and|but) )?not\b(?!-| (?:{_REJECTS_NOTHING})\b)"
    r"|\bnot\b(?! only\b)[^.;:,]{1,60}?\bbut\b(?! also\b)"
    r"|\b(?:rather than|instead of|as opposed to)\b"
)
_FRAME_CUES = ("not", "rather than", "instead of", "as opposed to")
_MARKER = LazyPattern(
    r"\b(?:(?:therefore|thus|hence|consequently|accordingly|as a result|for this reason|it follows"
    r"|because|since|this means|this implies|which explains|in turn|in other words"
    r"|in contrast|by contrast|however|nevertheless|nonetheless|whereas|for example|for instance)\b"
    r"|(?:that is|specifically|in particular),|i\.e\.|e\.g\.)"
)
_NEGATOR = LazyPattern(
    r"\b(?:no[tr]?|none|never|cannot|neither|without|unable|fail(?:s|ed)? to)\b(?!(?<=no)\. ?\d)|n't\b"
)
_DIGIT = LazyPattern(r"\d")

# Each occurrence carries the words that a message quotes.
Counter = Callable[[Block], Iterator[Mark[str]]]


def contrast_frames(block: Block) -> Iterator[Mark[str]]:
    text = folded(block)
    if not any(cue in text for cue in _FRAME_CUES):
        return
    for sentence in body_sentences(block):
        for frame in _FRAME.finditer(text, sentence.start, sentence.end):
            start, end = frame.span()
            before = block.text[max(sentence.start, start - 80) : start].split(" ")[-4:]
            after = block.text[end : min(sentence.end, end + 80)].split(" ")[:4]
            yield Mark(" ".join(before) + block.text[start:end] + " ".join(after), start, end)


def bold_claims(block: Block) -> Iterator[Mark[str]]:
    for _, start, end, _ in block.inlines_of("bold"):
        is_label = start == 0 or end <= prose_start(block) or block.overlaps(start - 1, start, "break")
        is_printed_by_macro = any(
            i.start <= start and end <= i.end for i in block.inlines_at(start, end, "generated")
        )
        text = block.text[start:end]
        states = _DIGIT.search(text) or count_paper_words(block, start, end) >= _CLAIM_WORDS
        if states and not is_label and not is_printed_by_macro:
            yield Mark(text if len(text) <= 60 else text[:60] + "…", start, end)


def relation_markers(block: Block) -> Iterator[Mark[str]]:
    for marker in _MARKER.finditer(folded(block), prose_start(block)):
        yield Mark(marker[0], *marker.span())


def negated_sentences(block: Block) -> Iterator[Mark[str]]:
    for sentence in body_sentences(block):
        negator = _NEGATOR.search(folded(block), sentence.start, sentence.end)
        if negator and sentence.language == "en":
            yield Mark(negator[0], *negator.span())


def count_sentences(manuscript: Manuscript) -> int:
    return sum(seen.value for seen in read_body(manuscript, from_body(_sentences)))


def measure_anchor(manuscript: Manuscript, paper: str) -> Anchor:
    def count(counter: Counter) -> int:
        return len(read_body(manuscript, from_body(counter)))

    return Anchor(
        paper,
        words=body_length(manuscript),
        contrast_frames=count(contrast_frames),
        claim_emphasis=count(bold_claims),
        relation_markers=count(relation_markers),
        sentences=count_sentences(manuscript),
        negated_sentences=count(negated_sentences),
    )


def _sentences(block: Block) -> Iterator[Mark[int]]:
    yield Mark(sum(sentence.language == "en" for sentence in body_sentences(block)), 0, 1)
