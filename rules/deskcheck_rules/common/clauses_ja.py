"""Japanese sentences without their quotations and asides, and the predicates that close them."""

from collections.abc import Iterator, Sequence

from deskcheck.model import (
    CITATION,
    DISPLAY,
    RUNNING_TEXT,
    UNKNOWN,
    Block,
    LazyPattern,
    Morpheme,
    Sentence,
    Span,
    is_own_wording,
    morphemes_in,
    quoted,
    sentences,
)

COMMAS = frozenset("、，,")
_ASIDE = LazyPattern(r"[（(](?:[^（()）]|[（(][^（()）]*+[)）])*+[)）]")
_SILENT = f" \u3000{CITATION}{UNKNOWN}"
_NOUN = ("名詞", "普通名詞", "一般", "*", "*", "*")


def own_sentences(block: Block) -> Iterator[Sentence]:
    """The author's Japanese sentences in running text."""
    if block.japanese_characters and block.kind in RUNNING_TEXT:
        for sentence in sentences(block):
            if sentence.language == "ja" and is_own_wording(block, sentence.start, sentence.end):
                yield sentence


def main_line(block: Block, sentence: Sentence) -> list[Morpheme]:
    """A sentence's morphemes without spaces, citations and bracketed asides. A quotation is one noun."""
    start, end = sentence.start, sentence.end
    quotations = [span for span in quoted(block) if span.start < end and start < span.end]
    asides = [Span(*aside.span()) for aside in _ASIDE.finditer(block.text, start, end)]
    line: list[Morpheme] = []
    for span in [*sorted(quotations + asides), Span(end, end)]:
        if start < span.start:
            line += [each for each in morphemes_in(block, start, span.start) if each.text.strip(_SILENT)]
        if start <= span.start and span in quotations:
            text = block.text[span.start : span.end]
            line.append(Morpheme(text, *span, _NOUN, text, text))
        start = max(start, span.end)
    return line


def stretches(block: Block, sentence: Sentence) -> Iterator[list[Morpheme]]:
    """The main line, cut at displayed formulas: each is a pause as good as a full stop."""
    stretch: list[Morpheme] = []
    for morpheme in main_line(block, sentence):
        if DISPLAY in morpheme.text:
            yield stretch
            stretch = []
        else:
            stretch.append(morpheme)
    yield stretch


def is_nominal(morpheme: Morpheme) -> bool:
    """A noun, a part of one, or a placeholder that stands for one."""
    return (
        morpheme.tags[0] in ("名詞", "代名詞", "接頭辞", "記号")
        or morpheme.is_a("接尾辞", "名詞的")
        or "\ue000" <= morpheme.text[0] <= "\uf8ff"
    )


def conjugates(morpheme: Morpheme) -> bool:
    return morpheme.tags[5] != "*"


def closing_predicate(block: Block, sentence: Sentence) -> Sequence[Morpheme]:
    """The last verb, adjective or copula with all that follows it. Empty if the sentence ends otherwise."""
    line = main_line(block, sentence)
    while line and line[-1].text[0] in "。．.！!？?：:…":
        line.pop()
    end = len(line)
    while end and line[end - 1].is_a("助詞", "終助詞"):
        end -= 1
    if not end or not conjugates(line[end - 1]):
        return ()
    start = end - 1
    while start and line[start].is_a("助動詞") and conjugates(line[start - 1]):
        start -= 1
    # である and でない are one copula.
    if (
        start
        and line[start].lemma in ("ある", "ない")
        and line[start - 1].text == "で"
        and line[start - 1].is_a("助動詞")
    ):
        start -= 1
    return line[start:]
