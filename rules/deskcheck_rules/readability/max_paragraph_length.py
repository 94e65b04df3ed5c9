from collections.abc import Iterable, Iterator

from deskcheck.model import (
    CITATION,
    DISPLAY,
    Block,
    Context,
    Example,
    Finding,
    Levels,
    Manuscript,
    Mark,
    OnBlock,
    OnManuscript,
    Option,
    Rule,
    Sentence,
    Trigger,
    Verdict,
    count_words,
    from_blocks,
    ja,
    say,
    sentences,
)
from deskcheck_rules.common.density import UNITS
from deskcheck_rules.readability.genres import LONG_FORMS
from deskcheck_rules.readability.outliers import OUTLIERS_NOTE, Overlong, outliers
from deskcheck_rules.sources import CHAFF, GOV_UK_CLEAR_LANGUAGE

# A run of short sentences is no wall of text.
_WORDS_PER_SENTENCE = 18
_CHARACTERS_PER_SENTENCE = 50
# Authors keep a long paragraph more readily than a long sentence, so its outliers start at twice the limit.
_LEEWAY = 4 / 3


def check(block: Block, context: Context) -> Iterator[Finding]:
    for overlong, start, end in _overlong(block, context.options["max_sentences"]) if context.in_full else ():
        yield Finding(start, end, overlong.message)


def judge(manuscript: Manuscript, context: Context) -> Iterable[Verdict]:
    gatherer = from_blocks(_overlong, context.options["max_sentences"])
    return () if context.in_full else outliers(manuscript.read(gatherer))


def _overlong(block: Block, limit: float) -> Iterator[Mark[Overlong]]:
    if block.kind not in ("paragraph", "item"):
        return
    if block.text.count(" ") < limit * _WORDS_PER_SENTENCE and not (
        block.japanese_characters and len(block.text) > limit * _CHARACTERS_PER_SENTENCE
    ):
        return
    if "quote" in block.within or "bibliography" in block.within or "abstract" in block.within:
        return
    for run in _unbroken(block):
        if len(run) <= limit:
            continue
        text = block.text[run[0].start : run[-1].end].replace(CITATION, "")
        if 2 * sum(sentence.language == "ja" for sentence in run) > len(run):
            length, each, unit = len(text) - text.count(" "), _CHARACTERS_PER_SENTENCE, UNITS["ja"]
        else:
            length, each, unit = count_words(text), _WORDS_PER_SENTENCE, UNITS["en"]
        if length > limit * each:
            message = say(
                f"This paragraph has {len(run)} sentences ({length} {unit}); the limit is {limit:g}.",
                f"この段落には{len(run)}文（{length}{ja(unit)}）あります（上限は{limit:g}文）。",
            )
            yield Mark(
                Overlong(min(len(run), length // each) / (limit * _LEEWAY), message), run[0].start, run[0].end
            )


def _unbroken(block: Block) -> Iterator[list[Sentence]]:
    """The runs of sentences between displayed formulas and forced line breaks."""
    breaks = {inline.start for inline in block.inlines_of("break")}
    run: list[Sentence] = []
    for sentence in sentences(block):
        run.append(sentence)
        if DISPLAY in sentence.text or (
            breaks and not breaks.isdisjoint(range(sentence.start, sentence.end + 1))
        ):
            yield run
            run = []
    yield run


_LIMIT = "[rules]\nmax-paragraph-length = 2\n"
_FIRST = "The probes hang from wooden posts along the northern bank of the river."
_REST = (
    "They wake at dawn and send one reading every minute until the light fails. "
    "A boat collects them in autumn, before the first ice can crush their cases."
)
_FIRST_JA = "観測装置は、川の北岸に沿って等間隔に立てた木の柱に取り付けてある。"
_REST_JA = (
    "どの装置も夜明けとともに起動し、日が沈むまで一分ごとに測定値を送り続ける。"
    "秋の終わりには、最初の氷で容器がつぶれてしまう前に、船を出してすべて回収する。"
)

RULE = Rule(
    id="max-paragraph-length",
    summary=say("A paragraph has many sentences and is long overall.", "段落が長すぎます。"),
    why=say(
        "A long paragraph usually makes several points, and a reader who skims finds only the first.",
        "長い段落には複数の話題が入りがちで、流し読みでは最初の話題しか伝わりません。",
    ),
    how_to_fix=say(
        "Start a new paragraph where the next point begins.", "話題が変わるところで段落を分けます。"
    ),
    leaves_alone=(
        "Paragraphs of at most 18 words or 50 Japanese characters for each sentence allowed, abstracts, "
        "captions, footnotes and quotations. "
        "A displayed formula or a forced line break starts the count again. Only the first sentence is marked."
    ),
    sources=(GOV_UK_CLEAR_LANGUAGE, CHAFF),
    severity="info",
    languages=("en", "ja", "other"),
    except_in=LONG_FORMS,
    default_note=(
        f"{OUTLIERS_NOTE} A paragraph must be twice the limit. It is off for legal texts, literature and transcripts, "
        "where long paragraphs belong to the form."
    ),
    options=(
        Option(
            "max_sentences",
            Levels(3, 5, 8),
            "The most sentences in a paragraph.",
            by_genre={
                "academic": Levels(5, 9, 12),
                "legal": Levels(5, 8, 12),
                # Well-edited technical prose often has paragraphs of six to eight sentences.
                **dict.fromkeys(("blog/tech", "technical", "docs"), Levels(3, 8, 12)),
            },
        ),
    ),
    checks=(OnBlock(check), OnManuscript(judge)),
    trigger=Trigger(more_than=(("words", "max_sentences", _WORDS_PER_SENTENCE),), japanese=True),
    examples=(
        Example(f"⟦{_FIRST}⟧ {_REST}", config=_LIMIT),
        Example(f"{_FIRST}\n\n{_REST}", config=_LIMIT),
        Example(f"⟦{_FIRST_JA}⟧{_REST_JA}", config=_LIMIT),
        Example("雨が降った。しばらく待った。雨がやんだ。また漕いだ。", config=_LIMIT),
        Example("It rained. We waited. It stopped. We rowed on.", config=_LIMIT),
    ),
)
