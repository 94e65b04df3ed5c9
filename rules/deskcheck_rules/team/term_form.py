import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache

from deskcheck.model import (
    FUNCTION_WORDS,
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    OnBlock,
    Rule,
    Settings,
    Trigger,
    is_first_word,
    is_listed,
    listed_tag,
    replace,
    say,
)
from deskcheck_rules.sources import CHAFF
from deskcheck_rules.team.matching import Hit, is_own_term, is_whole_word, may_be_identifier, without_overlaps

_GAPS = "- ‐・"
_WITHOUT_GAPS = str.maketrans("", "", f"{_GAPS}.")
_INNER_GAP = LazyPattern(rf"[{_GAPS}]+|(?<=\w)\.(?=\w)")
# A character with the marks that normalising joins to it.
_CLUSTER = LazyPattern(r"(?s).[\u0300-\u036f\u3099\u309a\uff9e\uff9f]*")


def check(block: Block, context: Context) -> Iterable[Finding]:
    return _findings(block, context.settings) if context.settings.terms else ()


def _findings(block: Block, settings: Settings) -> Iterator[Finding]:
    letters = _plain(block.text).translate(_WITHOUT_GAPS)
    present = [term for key, term in _keys(settings.terms) if key in letters]
    for hit in without_overlaps(_hits(block, present)) if present else ():
        start, end, term, _ = hit
        written = block.text[start:end].replace("\u00a0", " ")
        if written in settings.terms or _is_cased_by_its_place(block, hit) or _is_everyday(written, term):
            continue
        if not is_own_term(block, hit, settings.names) or _is_in_prefer(block, hit, settings):
            continue
        # "python" may be the snake, and "set up" the verb.
        is_words = all(is_listed(word.lower()) for word in written.split()) and term[1:].islower()
        text = term[0].upper() + term[1:] if term.islower() and _opens_with_capital(block, hit) else term
        fix = replace(start, end, text, safe=not (is_words or may_be_identifier(block, start, end)))
        yield Finding(
            start,
            end,
            say(
                f"This project spells “{written}” as “{text}”.",
                f"このプロジェクトでは「{written}」を「{text}」と表記します。",
            ),
            (fix,),
        )


def _plain(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


@lru_cache(maxsize=16)
def _keys(terms: tuple[str, ...]) -> list[tuple[str, str]]:
    # The later of two spellings comes from the stronger config file.
    return list({_plain(term).translate(_WITHOUT_GAPS): term for term in terms}.items())


@lru_cache(maxsize=4096)
def _pattern(term: str) -> re.Pattern[str]:
    parts = filter(None, _INNER_GAP.split(_plain(term)))
    spaced = (f"[{_GAPS}]?".join(map(re.escape, part)) for part in parts)
    return re.compile(f"[{_GAPS}.]?".join(spaced))


def _hits(block: Block, terms: list[str]) -> Iterator[Hit]:
    text, offsets = block.text.lower(), list(range(len(block.text) + 1))
    if not block.text.isascii():
        clusters = [(_plain(each[0]), each.start()) for each in _CLUSTER.finditer(block.text)]
        text = "".join(plain for plain, _ in clusters)
        offsets = [*(start for plain, start in clusters for _ in plain), len(block.text)]
    for term in terms:
        for match in _pattern(term).finditer(text):
            start, end = offsets[match.start()], offsets[match.end()]
            has_plural = len(term) > 2 and text.startswith("s", match.end())
            if start < end and is_whole_word(block, start, end + has_plural):
                yield Hit(start, end, term)


def _opens_with_capital(block: Block, hit: Hit) -> bool:
    may_have_one = block.kind in ("heading", "title") or is_first_word(block, hit.start)
    return may_have_one and block.text[hit.start].isupper()


def _is_cased_by_its_place(block: Block, hit: Hit) -> bool:
    written, term = block.text[hit.start : hit.end], hit.term
    if written.lower() != term.lower():
        return False
    if block.text.isupper() and block.text.isascii() and " " in block.text:
        return True
    if not term.islower() or not _opens_with_capital(block, hit):
        return False
    return written[1:] == term[1:] or (block.kind in ("heading", "title") and written.istitle())


def _is_everyday(written: str, term: str) -> bool:
    """The verb "go" is not the name Go, nor "it" IT, nor "a long" the word "along"."""
    words = written.lower().split()
    if len(words) > 1:
        return " " not in term and words[0] in FUNCTION_WORDS
    if written[1:] != words[0][1:] or words[0] != term.lower():
        return False
    return words[0] in FUNCTION_WORDS or not (listed_tag(words[0]) or "N").startswith("N")


def _is_in_prefer(block: Block, hit: Hit, settings: Settings) -> bool:
    """Then `preferred-term` reports it."""
    written = block.text[hit.start : hit.end]
    if "preferred-term" not in settings.rules:
        return False
    return any(
        not settings.prefer_scopes.get(key)
        and (key == written or use.lower() != key.lower() == written.lower())
        for key, use in settings.prefer.items()
    )


_CONFIG = 'terms = ["JavaScript", "Wi-Fi", "Node.js", "Go", "dataset"]\n'

RULE = Rule(
    id="term-form",
    summary=say(
        "A term from the project's `terms` list is written with other capitals, width, hyphens or spaces.",
        "プロジェクトの `terms` にある用語と、大文字・小文字、全角・半角、ハイフン、空白が異なります。",
    ),
    why=say(
        "A name has one spelling, and a search for it misses the others.",
        "名前の表記は一つです。表記が揺れると検索から漏れます。",
    ),
    how_to_fix=say(
        "Write it as the list does. `--fix` does so, unless the text could be ordinary words or an identifier.",
        "リストのとおりに書いてください。普通の単語や識別子とも読める箇所を除き、`--fix` で直せます。",
    ),
    leaves_alone=(
        "Everything, until `terms` is set. A capital that opens a sentence, headings in capitals, everyday "
        "words (*go* beside *Go*), quotations, code, file names and `names`."
    ),
    sources=(CHAFF,),
    severity="warning",
    languages=("en", "ja", "other"),
    checks=(OnBlock(check),),
    trigger=Trigger(settings=("terms",)),
    examples=(
        Example(
            "⟦NodeJS⟧ runs ⟦Java script⟧ without ⟦wifi⟧.",
            config=_CONFIG,
            fixed="Node.js runs JavaScript without Wi-Fi.",
        ),
        Example("店内で⟦Ｗｉ－Ｆｉ⟧を使う。", fixed="店内でWi-Fiを使う。", config=_CONFIG),
        Example("Datasets go into javascript.json, which Go reads.", config=_CONFIG),
        Example("店内のWi-FiでJavaScriptの資料を読む。", config=_CONFIG),
        Example("Keep it in .javascript/cache, or in src/javascript/lib.", config=_CONFIG),
    ),
)
