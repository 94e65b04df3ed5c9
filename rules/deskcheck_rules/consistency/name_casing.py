from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import compress
from operator import attrgetter
from typing import NamedTuple

from deskcheck.model import (
    FUNCTION_WORDS,
    RUNNING_TEXT,
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    Rule,
    Seen,
    Trigger,
    Verdict,
    entry_of,
    from_blocks,
    is_first_word,
    is_listed,
    is_marked,
    say,
)
from deskcheck_rules.common.known_names import known_names
from deskcheck_rules.common.names import is_name_in_prose, is_settled, places_of
from deskcheck_rules.common.site_votes import over_site
from deskcheck_rules.consistency.lookup import letter_runs
from deskcheck_rules.sources import FEDERAL_PLAIN_LANGUAGE

_CAPITALISED = LazyPattern(r"(?<![A-Za-z\dÀ-ɏ])[a-z]*+[A-Z][A-Za-z\d]*+(?![À-ɏ])")
_PART_OF_NAME = LazyPattern(r"[A-Z]\w*-$")
_SOFTWARE = LazyPattern(
    r" (?:core )?(?:package|module|command|library|binary|crate|executable|directory|repository)"
)
_HUMP = LazyPattern(r"[a-z][A-Z]")
_ACRONYM_AFTER = LazyPattern(r"(?:[ -]\w+){0,6} \(([A-Z]{3,})\)")
_ACRONYM_BEFORE = LazyPattern(r"\b([A-Z]{3,})(?: \(|: )(?:\w+[ -]){0,6}$")
_SHORTEST = 4
_MOST_RELATED = 3
_FEW = 3
# With this many times the uses of another, a form is surely the one that is meant.
_CLEAR_LEAD = 3
_text_of = attrgetter("value.text")


class Use(NamedTuple):
    text: str
    # Any word would have its first capital here.
    opens: bool = False

    @property
    def subject(self) -> str:
        return self.text.lower()

    @property
    def form(self) -> str:
        return self.text


def gather(block: Block) -> Iterator[Mark[Use]]:
    for word in _CAPITALISED.finditer(block.text):
        text, (start, end) = word[0], word.span()
        if len(text) < _SHORTEST or text.lower() in FUNCTION_WORDS:
            continue
        is_in_capitals = text.isupper() and block.text[max(start - 6, 0) : end + 6].isupper()
        if not is_in_capitals and _is_own(block, start, end):
            opens = text.istitle() and (block.kind not in RUNNING_TEXT or is_first_word(block, start))
            yield Mark(Use(text, opens), start, end)


def gather_lower_case(block: Block, names: frozenset[str]) -> Iterator[Mark[Use]]:
    # In Japanese text, a name in lower case is most often the command or the package.
    for name in () if block.japanese_characters else sorted(letter_runs(block) & names):
        for start, end in places_of(block, name) if name in block.text else ():
            if block.text[start:end] == name and block.kind in RUNNING_TEXT and _is_own(block, start, end):
                yield Mark(Use(name), start, end)


def _is_own(block: Block, start: int, end: int) -> bool:
    """A link's text is often another's title, and letters in bold spell out an acronym."""
    styles = block.inlines_at(start, end, "bold", "underline")
    if any(start < each.start < end or start < each.end < end for each in styles):
        return False
    if _spells_an_acronym(block.text, start, end):
        return False
    if block.text[start].islower() and (
        _PART_OF_NAME.before(block.text, start) or _SOFTWARE.match(block.text, end)
    ):
        return False
    return is_name_in_prose(block, start, end) and not is_marked(block, start, end, "link")


def _spells_an_acronym(text: str, start: int, end: int) -> bool:
    """As in "COastal Tide Survey (COTS)"."""
    if not _is_mixed(text[start:end]):
        return False
    capitals = "".join(filter(str.isupper, text[start:end]))
    near = _ACRONYM_AFTER.match(text, end) or _ACRONYM_BEFORE.before(text, start, 80)
    return (
        near is not None and len(capitals) > 1 and capitals in near[1] and near[1] != text[start:end].upper()
    )


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    uses = manuscript.read(from_blocks(gather))
    # A book has thousands, and typing any capital repeats this: count first, and look at few.
    if context.in_full and (coined := _coined_among(uses)):
        uses = (*uses, *manuscript.read(from_blocks(gather_lower_case, coined)))
    texts = list(map(_text_of, uses))
    forms = set(texts)
    names = list(map(str.lower, forms))
    second_forms = forms.difference(dict(zip(names, forms, strict=True)).values())
    varied = set(compress(forms, map({form.lower() for form in second_forms}.__contains__, names)))
    by_name: dict[str, list[Seen[Use]]] = {}
    for use in compress(uses, map(varied.__contains__, texts)):
        by_name.setdefault(use.value.text.lower(), []).append(use)
    for name, own in sorted(by_name.items()):
        yield from _rarer(_of_a_name(own) if _is_word(name) else own, context)


def _coined_among(uses: Sequence[Seen[Use]]) -> frozenset[str]:
    counts = Counter(map(_text_of, uses)).items()
    return frozenset(form.lower() for form, count in counts if count >= _CLEAR_LEAD and _is_coined(form))


def _is_word(name: str) -> bool:
    return is_listed(name) or is_listed(name.removesuffix("s"))


def _is_mixed(form: str) -> bool:
    return not form.isupper() and any(map(str.isupper, form[1:]))


@lru_cache(maxsize=2**12)
def _is_coined(form: str) -> bool:
    """Whether it is surely a name, whose lower case is worth looking for."""
    return bool(_HUMP.search(form)) and not _is_word(form.lower())


def _of_a_name(uses: Sequence[Seen[Use]]) -> Sequence[Seen[Use]]:
    """Of an ordinary word's uses, those that stand for a name such as "OverFlow"."""
    named = [use for use in uses if not use.value.opens and not use.value.text.isupper()]
    return named if 2 * sum(_is_mixed(use.value.text) for use in named) > len(named) else ()


def _is_slip(use: Use, usual: str, counts: Counter[str]) -> bool:
    form = use.text
    # A sentence's start gives "arXiv" a capital.
    if usual.islower() or form in (usual, usual[0].upper() + usual[1:]):
        return False
    # Beside "CONV", "Conv" may be a word in its own right. Beside "RELU", "ReLU" is hardly a slip.
    if usual.isupper() and (use.opens or counts[form] > _FEW or _is_mixed(form)):
        return False
    if form[0].islower() or form.isupper():
        return counts[usual] >= _CLEAR_LEAD * counts[form]
    return bool(_HUMP.search(usual)) or counts[usual] >= 2 * counts[form]


def _may_be_right(form: str, usual: str, counts: Counter[str]) -> bool:
    """Inner capitals are not typed by accident, and a name in capitals is often written as a word too."""
    if usual not in known_names().right:
        # An identifier in a program.
        if form[0].islower() and _is_mixed(form):
            return True
        # Writers often give a name inner capitals that its owner does not.
        if form.istitle() and _is_mixed(usual):
            return counts[usual] < _CLEAR_LEAD * counts[form]
    if usual.isupper():
        return form.istitle() and (entry_of(form.lower()).is_name or len(form) > _SHORTEST)
    if usual.istitle() and form.isupper():
        return True
    return usual.istitle() and _is_mixed(form) and form[0].isupper() and not form[:2].isupper()


def _rarer(uses: Sequence[Seen[Use]], context: Context) -> Iterator[Verdict]:
    counts = Counter(use.value.text for use in uses)
    # A well-known name wins however rare. In a tie, inner capitals do: they are not typed by accident.
    known = known_names().right
    usual = max(counts, key=lambda form: (form in known, counts[form], _is_mixed(form)), default="")
    here = say(f"“{usual}” is written here.", f"ここでは「{usual}」と書いています。")
    related = tuple((use, here) for use in uses if use.value.text == usual)[:_MOST_RELATED]
    for use in uses:
        form = use.value.text
        if _is_slip(use.value, usual, counts) and not is_settled(form, context.settings):
            if not context.in_full and _may_be_right(form, usual, counts):
                continue
            message = say(
                f"“{form}” is written “{usual}” elsewhere.",
                f"「{form}」は、ほかの箇所では「{usual}」と書かれています。",
            )
            yield Verdict(use, message, suggestions=(usual,), related=related)


RULE = Rule(
    id="name-casing",
    summary=say("One name is written with different capitals.", "同じ名前の大文字・小文字が揺れています。"),
    why=say(
        "A reader may take “FastSelect” and “Fastselect” for two things.",
        "「FastSelect」と「Fastselect」のように揺れていると、別のものと受け取られかねません。",
    ),
    how_to_fix=say(
        "Keep to one. The rarer form is reported. If both are meant, list it under `names`.",
        "どちらかにそろえてください。少ないほうを報告します。使い分けているなら `names` に加えてください。",
    ),
    leaves_alone=(
        "Ordinary words, names of up to three letters, a capital that opens a sentence, text in capitals, "
        "addresses, code, links, quotations and bibliographies. Lower case, unless the name is far more often "
        "written with inner capitals. Unless the rule is asked for, inner capitals that most uses lack, "
        "*Unix* beside *UNIX*, an identifier such as *tideLog*, any name in lower case, "
        "and *Tidelog* unless *TideLog* is three times as "
        "common. Capitals that spell out an acronym. In Japanese text, lower case."
    ),
    sources=(FEDERAL_PLAIN_LANGUAGE,),
    severity="warning",
    habit="message",
    languages=("en", "ja"),
    gives_way_to=("known-name", "preferred-term", "term-form", "term-consistency"),
    checks=(over_site(judge),),
    # Of two forms, one has a capital after its first letter.
    trigger=Trigger(pattern=r"[A-Z](?<=[A-Za-z\d].)"),
    examples=(
        Example(
            "TideLog reads the gauge. TideLog stores it, and TideLog plots it. ⟦Tidelog⟧ is free.",
            suggested="TideLog reads the gauge. TideLog stores it, and TideLog plots it. TideLog is free.",
        ),
        Example("We built TideLog. Users like ⟦Tidelog⟧."),
        Example("TideLogで記録します。TideLogは無料です。⟦TideLOG⟧を起動します。"),
        Example("TideLog is free. Install TideLog from tidelog.org, and TideLog starts."),
        Example("We sold it on ⟦Ebay⟧, since ⟦Ebay⟧ is large and eBay is old."),
        Example("TideLog is free. TideLog is small. TideLog comes in the tidelog package."),
        Example("Tidelog is new, and Tidelog is TL: \\textbf{T}ide\\textbf{L}og.", format="latex"),
        Example("Set the PASSCODE, and keep the PASSCODE. Passcode rules are strict."),
        Example("The RELU layer feeds a RELU layer, each with a ReLU."),
        Example("OverFlow warns of floods, and OverFlow is fast. Overflow is rare."),
        Example("The Tidegauge is old. Each Tidegauge joins the Coastal TIdegauge Survey (CTIS)."),
    ),
)
