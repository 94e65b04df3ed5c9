"""All that a rule may see."""

from deskcheck.language.english import FUNCTION_WORDS, indefinite_article, keep_case, word_set
from deskcheck.language.lexicon import is_listed, listed_tag
from deskcheck.language.morphemes import Morpheme, is_japanese_word
from deskcheck.language.patterns import LazyPattern
from deskcheck.language.placeholders import (
    CITATION,
    CODE,
    DISPLAY,
    IMAGE,
    MATH,
    PLACEHOLDERS,
    REFERENCE,
    UNKNOWN,
    URL,
)
from deskcheck.language.quotations import Span
from deskcheck.language.scripts import KANA, KANJI, Language
from deskcheck.language.sentences import Sentence
from deskcheck.language.tagging import Token, tag_sentence, word_tag
from deskcheck.language.words import LETTER, LetterPattern, Word, Words
from deskcheck.model.bands import MIN_BODY_WORDS, Band, band_of, general_anchors
from deskcheck.model.blocks import RUNNING_TEXT, Block, BlockKind, Format, Inline, Surrounding
from deskcheck.model.body import (
    body_blocks,
    body_length,
    body_lengths,
    body_sentences,
    body_words,
    count_paper_words,
    from_body,
    is_body_prose,
    names_a_source,
    prose_start,
    read_body,
)
from deskcheck.model.builds import Build, Unsettled
from deskcheck.model.findings import SEVERITIES, CannotCheck, Edit, Finding, Fix, Severity, replace
from deskcheck.model.glossary import Sense, Term
from deskcheck.model.house import HouseRule
from deskcheck.model.links import Databases, Inclusion
from deskcheck.model.manuscript import Gatherer, Manuscript, Seen, Verdict, facts, from_blocks, from_source
from deskcheck.model.messages import in_language, ja, say
from deskcheck.model.page_counts import PageCount, count_pages
from deskcheck.model.passages import Fact, Mark, Passage, PlacedBlock
from deskcheck.model.pdf import PdfFacts
from deskcheck.model.phrase_lists import Phrase
from deskcheck.model.phrases import PhraseList, PhraseMatch
from deskcheck.model.prose import (
    count_words,
    folded,
    for_recent_blocks,
    has_word,
    is_first_word,
    is_marked,
    is_own_wording,
    morphemes,
    morphemes_in,
    quotation_at,
    quoted,
    sentence_at,
    sentences,
    tagged,
    words,
)
from deskcheck.model.revisions import Change, OnRewording, Rewording
from deskcheck.model.rewording import flag_phrases, reword
from deskcheck.model.rules import (
    Example,
    Levels,
    OnBlock,
    OnManuscript,
    OnSource,
    Option,
    Rule,
    Source,
    min_findings,
)
from deskcheck.model.sections import in_sections, section_matches
from deskcheck.model.settings import Context, Settings
from deskcheck.model.venues import Anchor, PageFormat, PageLimit, RequiredSection, Template, Venue

__all__ = [
    "CITATION",
    "CODE",
    "DISPLAY",
    "FUNCTION_WORDS",
    "IMAGE",
    "KANA",
    "KANJI",
    "LETTER",
    "MATH",
    "MIN_BODY_WORDS",
    "PLACEHOLDERS",
    "REFERENCE",
    "RUNNING_TEXT",
    "SEVERITIES",
    "UNKNOWN",
    "URL",
    "Anchor",
    "Band",
    "Block",
    "BlockKind",
    "Build",
    "CannotCheck",
    "Change",
    "Context",
    "Databases",
    "Edit",
    "Example",
    "Fact",
    "Finding",
    "Fix",
    "Format",
    "Gatherer",
    "HouseRule",
    "Inclusion",
    "Inline",
    "Language",
    "LazyPattern",
    "LetterPattern",
    "Levels",
    "Manuscript",
    "Mark",
    "Morpheme",
    "OnBlock",
    "OnManuscript",
    "OnRewording",
    "OnSource",
    "Option",
    "PageCount",
    "PageFormat",
    "PageLimit",
    "Passage",
    "PdfFacts",
    "Phrase",
    "PhraseList",
    "PhraseMatch",
    "PlacedBlock",
    "RequiredSection",
    "Rewording",
    "Rule",
    "Seen",
    "Sense",
    "Sentence",
    "Settings",
    "Severity",
    "Source",
    "Span",
    "Surrounding",
    "Template",
    "Term",
    "Token",
    "Unsettled",
    "Venue",
    "Verdict",
    "Word",
    "Words",
    "band_of",
    "body_blocks",
    "body_length",
    "body_lengths",
    "body_sentences",
    "body_words",
    "count_pages",
    "count_paper_words",
    "count_words",
    "facts",
    "flag_phrases",
    "folded",
    "for_recent_blocks",
    "from_blocks",
    "from_body",
    "from_source",
    "general_anchors",
    "has_word",
    "in_language",
    "in_sections",
    "indefinite_article",
    "is_body_prose",
    "is_first_word",
    "is_japanese_word",
    "is_listed",
    "is_marked",
    "is_own_wording",
    "ja",
    "keep_case",
    "listed_tag",
    "min_findings",
    "morphemes",
    "morphemes_in",
    "names_a_source",
    "prose_start",
    "quotation_at",
    "quoted",
    "read_body",
    "replace",
    "reword",
    "say",
    "section_matches",
    "sentence_at",
    "sentences",
    "tag_sentence",
    "tagged",
    "word_set",
    "word_tag",
    "words",
]
