from collections.abc import Iterator, Sequence
from itertools import pairwise

from deskcheck.model import (
    Context,
    Example,
    LazyPattern,
    Manuscript,
    OnManuscript,
    Rule,
    Verdict,
    say,
)
from deskcheck_rules.common.numerals_ja import in_width_of
from deskcheck_rules.sources import CHAFF
from deskcheck_rules.structure.site_settings import SiteSettings
from deskcheck_rules.structure.typed_series import NUMBERING, Entry, Item, position_of, typed_series

_LAST_PIECE = LazyPattern(r"(?:\d+|\b[A-Ya-y]|[①-⑲])$")
# A longer leap is no slip: the numbers are codes, amounts or years.
_LONGEST_LEAP = 5


def _successor(entry: Entry) -> str | None:
    """Written alike. None for a Roman or kanji numeral, and after the last letter."""
    piece = _LAST_PIECE.search(entry.written)
    if not piece or position_of(piece[0]) != entry.position:
        return None
    head, last = entry.written[: piece.start()], piece[0]
    if last.isdecimal():
        return head + in_width_of(last, str(entry.position + 1).zfill(len(last)))
    return head + chr(ord(last) + 1)


def _step(before: Entry, after: Entry) -> int:
    """A leap counts as one step where macros may print the numbers between."""
    step = after.position - before.position
    return 1 if 1 < step <= 1 + after.unseen - before.unseen else step


def _breaks(entries: Sequence[Entry]) -> Iterator[Verdict]:
    steps = [_step(*pair) for pair in pairwise(entries)]
    # Numbers that mostly fall or leap are not a count.
    if steps and (
        2 * sum(step < 0 for step in steps) > len(steps) or (len(steps) > 2 and 1 not in map(abs, steps))
    ):
        return
    follows_slip = False
    for index, step in enumerate(steps):
        before, entry = entries[index], entries[index + 1]
        # One wrong number makes two odd steps, and two that are swapped make three.
        resumes = follows_slip and any(
            entry.position - entries[index - back].position == back + 1 for back in (1, 2) if index >= back
        )
        is_swapped = follows_slip and step == -1
        restarts = entry.position <= 1 and (step < 0 or index > 0)
        is_stray = steps[index + 1 : index + 2] == [2 - step]
        follows_slip = is_swapped
        if step == 1 or resumes or is_swapped or (not is_stray and (restarts or abs(step) > _LONGEST_LEAP)):
            continue
        follows_slip = True
        yield _verdict(before, entry)


def _verdict(before: Entry, entry: Entry) -> Verdict:
    if entry.position == before.position:
        message, message_ja = f"{entry.written} is used twice", f"番号「{entry.written}」が重複しています。"
    else:
        message = f"{entry.written} follows {before.written}"
        message_ja = f"番号が「{before.written}」の次で「{entry.written}」になっています。"
    if expected := _successor(before):
        message += f"; {expected} would come next"
        message_ja += f"順番どおりなら「{expected}」です。"
    return Verdict(
        entry.at,
        say(f"The number {message}.", message_ja),
        suggestions=(expected,) if expected else (),
        related=((before.at, say("The number before.", "直前の番号です。")),),
    )


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    for entries in typed_series(manuscript, by_line=context.in_full):
        found = list(_breaks(entries))
        if context.in_full or (len(found) == 1 and _is_plain(entries) and not _is_meant(entries, manuscript)):
            yield from found


def _is_plain(entries: Sequence[Entry]) -> bool:
    """A count from the start that is long enough to be one, and in which no number is far from its place."""
    first = entries[0].position
    is_close = all(abs(entry.position - place) <= 1 for place, entry in enumerate(entries, first))
    return first <= 1 and len(entries) > 2 and entries[-1].position > first and is_close


def _is_meant(entries: Sequence[Entry], manuscript: Manuscript) -> bool:
    steps = [after.position - before.position for before, after in pairwise(entries)]
    if not steps or set(steps) == {1}:
        return False
    first = entries[0].at.value
    # A site's generator counts a list's items anew, and nobody reads the source.
    if isinstance(first, Item) and first.kind == "marker":
        site = SiteSettings(manuscript)
        if site.is_pandoc or any(map(site.uses, ("settings", "free routes", "shared labels", "vault"))):
            return True
    # Each exercise has its own (a), and Pandoc counts for an author who repeats it.
    if entries[0].written == "a" and all(
        entry.position == 1 for entry, step in zip(entries[1:], steps, strict=True) if step != 1
    ):
        return True
    # Several leaps and no other fault: the numbers are those of chosen parts of another text.
    leaps = sum(step > 1 for step in steps)
    return min(steps) > 0 and leaps > 1 and leaps * 4 >= len(steps)


RULE = Rule(
    id="numbering-gap",
    summary=say(
        "A typed number is skipped or repeated among headings, captions, clauses or list items.",
        "見出し、キャプション、条項、箇条書きの番号が飛んでいるか、重複しています。",
    ),
    why=say(
        "The reader wonders what is missing, and a reference to a repeated number has two targets.",
        "番号が飛ぶと読者は抜けを疑い、重複すると参照先が定まりません。",
    ),
    how_to_fix=say(
        "Renumber, or restore what was lost, and check the references. The editor offers the next number.",
        "番号を付け直すか、抜けた部分を戻し、参照も確かめてください。エディターは次の番号を候補に示します。",
    ),
    leaves_alone=(
        "Numbers that TeX gives, a gap that a macro may fill, "
        "a Markdown list that repeats one number throughout, a count that starts again "
        "or starts late, and numbers that are no count: versions, years, error codes. Unless the project names "
        "this rule, also a list that a site's generator renumbers, and any count but one of three or more that "
        "starts at the beginning and is off by one, once."
        " Items on consecutive lines of one paragraph are counted only if the project names this rule."
        " Unlike chaff, it does not count Roman numerals in brackets or the weeks of a schedule, and it"
        " reads a list in a block quote."
    ),
    sources=(CHAFF,),
    severity="warning",
    level_severities=("error", "warning", "info"),
    languages=("en", "ja"),
    checks=(OnManuscript(judge),),
    trigger=NUMBERING,
    examples=(
        Example("## 1. Scope\n\n## 2. Terms\n\n## ⟦4⟧. Fees\n", format="markdown"),
        Example("1. Drain it.\n2. Open it.\n⟦2⟧. Dry it.\n3. Close it.\n", format="markdown"),
        Example("(a) Drain it.\n\n(b) Open it.\n\n(⟦d⟧) Dry it."),
        Example("1. Drain it.\n1. Open it.\n1. Dry it.\n", format="markdown"),
        Example("## 2.4.0\n\n## 2.2.1\n\n## 2.2.0\n\n## 404 errors\n", format="markdown"),
        Example("第1条（目的）\n\n第2条（会費）\n\n第⟦4⟧条（退会）"),
        Example("第1条（目的）\n\n第1条の2（定義）\n\n第2条（会費）\n\n第9条の規定は、会費に準用する。"),
        Example(
            "\\section*{Step 1: Dig}\n\\section*{Step 2: Rake}\n\\section*{Step \\thestep: Sow}\n"
            "\\section*{Step 4: Water}",
            format="latex",
        ),
        Example(
            "Section 1 Berths\n(a) Moor by noon.\n(⟦c⟧) Pay by dusk.\nSection ⟦3⟧ Fees\n(a) Cash only.",
            format="markdown",
        ),
        Example("第1条（目的）\n会の目的\n第⟦3⟧条（会費）\n（1）入会金\n（⟦3⟧）年会費", format="markdown"),
        Example(
            "Section 1 Berths\nA boat that breaks\nSection 4 shall leave.\nSection 2 Fees\nCash only.",
            format="markdown",
        ),
    ),
)
