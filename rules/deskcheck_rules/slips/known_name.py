import re
from collections import Counter
from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    Manuscript,
    Mark,
    Message,
    OnBlock,
    OnManuscript,
    Rule,
    Source,
    Trigger,
    Verdict,
    folded,
    from_blocks,
    is_first_word,
    is_marked,
    replace,
    say,
)
from deskcheck_rules.common.known_names import Name, known_names
from deskcheck_rules.common.mentions import is_beside_right_form, may_be_a_value
from deskcheck_rules.common.names import is_name_in_prose, is_settled, places_of
from deskcheck_rules.common.own_ways import Way, unless_own_way, verdicts_of
from deskcheck_rules.common.plain_prose import is_in_fragment
from deskcheck_rules.consistency.lookup import letter_runs

_TYPESETTING_AFTER = LazyPattern(
    r"(?i) (?:document|source|file|package|macro|command|code|template|class|preamble|syntax|markup|editor"
    r"|compiler|distribution|environment|equation|formula|table|math|manuscript|style|project|user)(?:e?s)?\b"
)
_TYPESETTING_BEFORE = LazyPattern(
    r"(?i)\b(?:typeset|written|write|writing|compiled?|formatted) (?:\w+ )?(?:in|with|using) $"
)
_TYPESETTING = LazyPattern(
    r"typeset|\b(?:pdf|tex|bibtex|overleaf|markdown|macros?|documents?|compiles?|papers?|thesis|equations?)\b"
)
_PLATFORM_BEFORE = LazyPattern(r"\b(?:[Ii]n|[Oo]n) $")
_PLATFORM_AFTER = LazyPattern(
    r" (?:scripts?|code|programs?|librar(?:y|ies)|implementations?|bindings|wrappers?|users|developers|apps?)\b"
)
_FORMAT_BEFORE = LazyPattern(r"\b(?:in|as|to|with|using|over) $")
_FORMAT_AFTER = LazyPattern(r" (?:file|format|document|page|request|server|quer|code|data|kernel)")
_RUBBER = LazyPattern(
    r"\b(?:rubber|gloves?|allerg|paints?\b|beads?\b|particles?\b|balloon|mattress|agglutin|polymer)"
)
# A material, an older system, a namespace, and a spelling that dictionaries give.
_ALSO_MEANT = ("Latex", "MacOS", "NodeJS", "Wifi", "Wi-fi")
_COMMAND_BEFORE = LazyPattern(
    r"(?i)\b(?:run|type|install|import|enter|cd|class|module|folder|directory|key|value|named|called) $"
)
_COMMAND_AFTER = LazyPattern(
    r" (?:--?[a-z]|(?:class|type|enum|variant|module|namespace|folder|directory|key|value|object|struct|facade"
    r"|instance|component|constructor|tab|button|menu|option)\b)"
)
# Another page or a glossary may define it.
_LIKE_AN_ACRONYM = LazyPattern("[A-Z][A-Za-z]{1,2}[A-Z]")
_WORDS_BEFORE = LazyPattern(r"([A-Za-z][A-Za-z -]*)[(（]$")
_WORDS_AFTER = LazyPattern(r" ?[(（]([A-Za-z][A-Za-z -]*)")
# These were called Mac OS.
_OLD_SYSTEM = LazyPattern(r"(?i)macos ?(?:X|[7-9]|classic)(?![A-Za-z\d])")
_LINKING = "(?:(?:a|an|the|of|in|on|for|with|to|and) ){0,2}"
_TITLE_BEFORE = LazyPattern(rf"(?<=[\w,:] )(?:[A-Z][\w-]*+:? {_LINKING}){{1,3}}$")
_TITLE_AFTER = LazyPattern(rf"(?::? {_LINKING}[A-Z][\w-]*+){{1,3}}")
# In lower case this often, and more often than not, a name is so on purpose.
_HABIT = 2
# With so many names in lower case, and a quarter of all, the author does not mind.
_CASUAL = 5
# So often, in file after file, a spelling is the project's own.
_HOUSE_SPELLING = 50
# Fewer show that of a spelling which is widespread.
_WIDESPREAD = 10
# The most characters beside a name in a link that the author has worded.
_SHORT_LINK = 15


def _uses(block: Block) -> Iterator[tuple[int, int, Name]]:
    by_run = known_names().by_run
    for run in sorted(letter_runs(block) & by_run.keys()):
        for key, name in by_run[run].items():
            for start, end in places_of(block, key):
                if not _is_in_linked_title(block, start, end):
                    yield start, end, name


def _is_in_linked_title(block: Block, start: int, end: int) -> bool:
    """A link with a long text most often has the title of the page that it leads to."""
    links = block.inlines_at(start, end, "link")
    return any(each.end - each.start > end - start + _SHORT_LINK for each in links)


def _message(right: str) -> Message:
    return say(f"This name is written “{right}”.", f"この名前は「{right}」と書きます。")


def check(block: Block, context: Context) -> Iterator[Finding]:
    for start, end, name in _uses(block):
        written = block.text[start:end]
        if written.islower() or not _is_wrong(block, start, end, name):
            continue
        if is_name_in_prose(block, start, end) and not is_settled(written, context.settings):
            safe = _is_certain(block, start, end) and not is_beside_right_form(block, start, name.right)
            fix = replace(start, end, name.right, safe=safe)
            yield Finding(start, end, _message(name.right), (fix,))


def _acronyms(block: Block) -> Iterator[Mark[str]]:
    """What looks like a name, but stands with words whose initials it has: "Internet of Services (IoS)"."""
    text = block.text
    for start, end, _ in _uses(block) if "(" in text or "（" in text else ():
        before, after = _WORDS_BEFORE.before(text, start, 100), _WORDS_AFTER.match(text, end)
        capitals = ".*".join(filter(str.isupper, text[start:end]))
        for words in filter(None, (before, after)):
            initials = "".join(word[0] for word in words[1].replace("-", " ").split()).upper()
            if len(capitals) > 1 and re.search(
                f"{capitals}$" if words is before else f"^{capitals}", initials
            ):
                yield Mark(text[start:end], start, end)


def judge_capitals(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    if verdicts := list(verdicts_of(OnBlock(check), manuscript, context)):
        acronyms = {seen.value for seen in manuscript.read(from_blocks(_acronyms))}
        yield from (each for each in verdicts if each.at and each.at.value.text not in acronyms)


def _way(verdict: Verdict) -> Way | None:
    if not verdict.at:
        return None
    forms = verdict.at.value.text, verdict.fixes[0].edits[0].text
    own, other = (rf"(?<![A-Za-z/.]){re.escape(form)}(?![A-Za-z])" for form in forms)
    return Way(own, other, fewest=_WIDESPREAD if forms[0] in _ALSO_MEANT else _HOUSE_SPELLING)


def _is_certain(block: Block, start: int, end: int) -> bool:
    """Not in what may be another's title, a command or an identifier."""
    text = block.text
    return not (
        text[start:end] in _ALSO_MEANT
        or _LIKE_AN_ACRONYM.fullmatch(text, start, end)
        or is_marked(block, start, end, "link", "italic")
        or may_be_a_value(block, start)
        or (text[end : end + 1] == "-" and text[end + 1 : end + 2].isupper())
        or _is_in_a_title(block, start, end)
        or _COMMAND_BEFORE.before(text, start, 12)
        or _COMMAND_AFTER.match(text, end)
        or text[start - 1 : start] == "/"
        or text[end : end + 1] in ("/", "(")
    )


def _is_in_a_title(block: Block, start: int, end: int) -> bool:
    """Whether it is one of three or more words with capitals in a row, small words aside."""
    before, after = _TITLE_BEFORE.before(block.text, start, 80), _TITLE_AFTER.match(block.text, end)
    words = f"{before[0] if before else ''} {after[0] if after else ''}".split()
    return block.kind not in ("heading", "title") and sum(word[0].isupper() for word in words) > 1


def gather(block: Block) -> Iterator[Mark[tuple[str, str, bool]]]:
    """Each name that is right or in lower case, with its right form and whether it is typed loosely."""
    for start, end, name in _uses(block):
        written = block.text[start:end]
        if written == name.right or (
            written.islower() and _is_wrong(block, start, end, name) and is_name_in_prose(block, start, end)
        ):
            is_loose = block.japanese_characters > 0 or is_in_fragment(block, start)
            yield Mark((written, name.right, is_loose), start, end)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    uses = manuscript.read(from_blocks(gather))
    counts = Counter(use.value[0] for use in uses)
    in_lower_case = sum(use.value[0] != use.value[1] for use in uses)
    is_casual = in_lower_case >= max(_CASUAL, len(uses) / 4)
    for use in uses:
        written, right, is_loose = use.value
        is_habit = not context.in_full and (
            is_loose or is_casual or counts[written] >= max(_HABIT, counts[right])
        )
        if written != right and not is_habit and not is_settled(written, context.settings):
            # It may be a value to type.
            yield Verdict(use, _message(right), suggestions=(right,))


def _is_wrong(block: Block, start: int, end: int, name: Name) -> bool:
    written = block.text[start:end]
    if written in ("latex", "Latex"):
        return _is_latex(block, start, end)
    if _OLD_SYSTEM.match(block.text, start):
        return False
    if name.wrong:
        return written in name.wrong
    if written == name.right or written.isupper() or written in known_names().accepted:
        return False
    # "Json" may be a type in a program.
    if written.istitle() and name.right.isupper():
        return bool(_FORMAT_BEFORE.before(block.text, start) or _FORMAT_AFTER.match(block.text, end))
    if written.islower() and name.needs_capital == "in context":
        return bool(_PLATFORM_BEFORE.before(block.text, start) or _PLATFORM_AFTER.match(block.text, end))
    return name.needs_capital == "always" or not written.islower()


def _is_latex(block: Block, start: int, end: int) -> bool:
    """Whether the typesetter is meant, and not the rubber."""
    text = block.text
    is_on_rubber, is_on_typesetting = block.memo(_topics)
    if is_on_rubber:
        return False
    if _TYPESETTING_AFTER.match(text, end) or _TYPESETTING_BEFORE.before(text, start):
        return True
    has_capital_anyway = block.kind in ("heading", "title") or is_first_word(block, start)
    return text[start] == "L" and (not has_capital_anyway or is_on_typesetting)


def _topics(block: Block) -> tuple[bool, bool]:
    return bool(_RUBBER.search(folded(block))), bool(_TYPESETTING.search(folded(block)))


RULE = Rule(
    id="known-name",
    summary=say(
        "A well-known name has the wrong capitals, as in “Github”.",
        "よく知られた名前の大文字・小文字が違います（Github など）。",
    ),
    why=say(
        "A name has one spelling, and readers who know it notice another at once.",
        "名前の表記は一つで、知っている読み手はすぐ違いに気付きます。",
    ),
    how_to_fix=say(
        "Write it as its owner does. If it is a command or a value, set it as code. To keep a spelling, list it "
        "under `names`.",
        "正式な表記に直してください。コマンドや値ならコードとして書きます。"
        "そのままにするには `names` に加えてください。",
    ),
    leaves_alone=(
        "Addresses, paths, code, quotations, titles in links, bibliographies and all capitals. "
        "An acronym that the text defines (`IoS`), and *MacOS X*. "
        "In lower case, the names of commands "
        "and packages (*numpy*, *cmake*), and *latex* the rubber. Unless the rule is asked for, a name "
        "that the text keeps in lower case, a spelling that a project has fifty times, "
        "any in a text that writes many so, and lower case in Japanese text or in a list's fragment."
        " For a widespread spelling such as *NodeJS*, ten times are enough."
    ),
    sources=(Source("A convention of this project", "A name is written as its owner writes it."),),
    severity="warning",
    habit="message",
    level_severities=("error", "warning", "info"),
    languages=("en", "ja"),
    gives_way_to=("preferred-term", "term-form", "term-consistency"),
    checks=(unless_own_way(OnManuscript(judge_capitals), _way), OnManuscript(judge)),
    trigger=Trigger(computed=lambda: Trigger(words=known_names().by_run)),
    examples=(
        Example(
            "The ⟦Javascript⟧ client is on ⟦Github⟧, with a ⟦Pytorch⟧-based model.",
            fixed="The JavaScript client is on GitHub, with a PyTorch-based model.",
        ),
        Example(
            "We wrote it in ⟦Latex⟧ on ⟦linux⟧.",
            note="Either could be something else, so each fix is a suggestion.",
        ),
        Example("コードは⟦Github⟧にあります。", fixed="コードはGitHubにあります。"),
        Example("The ⟦python⟧ script runs on ⟦ubuntu⟧."),
        Example("Type python to start it. The Json type wraps it, as in Matlab."),
        Example("Latex gloves are made of latex."),
        Example("Get numpy from github.com/numpy, or the linux-headers package."),
        Example(
            "Read Ten ⟦Github⟧ Tricks for Teams, and open the ⟦Youtube⟧ folder.",
            note="A title or a path may be spelt so, and the fixes are suggestions.",
        ),
        Example("Roberta sailed to Ios."),
        Example(
            "## `needs` *linux*\n\nSee [Why we left Github after ten years](https://example.com).",
            format="markdown",
        ),
        Example("An Index of Silt (IoS) is kept. The IoS rose in May."),
        Example("IoS（Index of Silt）を求める。IoSは五月に上がった。"),
        Example("The app runs on ⟦IoS⟧.", fixed="The app runs on IoS.", note="It may be an acronym."),
        Example("It ran on MacOS X, and took unicode strings."),
        Example("Do not mix it up with wordpress\\*.com\\* when you sign up.", format="markdown"),
    ),
)
