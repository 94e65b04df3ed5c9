from collections.abc import Iterator
from itertools import dropwhile, takewhile

from deskcheck.model import (
    FUNCTION_WORDS,
    RUNNING_TEXT,
    Block,
    Context,
    Example,
    Finding,
    Fix,
    LazyPattern,
    OnBlock,
    Rule,
    Trigger,
    entry_of,
    indefinite_article,
    is_first_word,
    is_listed,
    is_marked,
    listed_tag,
    replace,
    say,
    sentence_at,
    tagged,
    word_set,
)
from deskcheck_rules.common.neighbours import is_own_english, occurrences, words_after, words_before
from deskcheck_rules.sources import CHAFF

_ARTICLES = word_set("a an")
_VOWELS = frozenset("aeiou")
_NEXT = LazyPattern(r" [“\"‘]?(\d[\d,]*|[A-Za-z]++(?![^\W\d]))")
# Speakers differ on these.
_EITHER = LazyPattern(
    r"(?i)histori|herb|homage|hotel|heroic|habitual|hypothesi|hors|eul|ub[eu]|ur[du]u|uni(?:on|t)i[sz]ed|uly"
    r"|1[1-8]\d\d$|(?:sql|scsi|mnist|lte?x|rtfm|ssd?im|nvidia|xor|xen|xy|xa|fsck|url|one\B|usa[mi]|ut[ao]p?h)"
)
_SAYABLE_START = LazyPattern(r"(?i)[fhlmnrs][aeiouy]|f[jlr]|rh[aeiouy]|mc|mn[e]|s[chklmnpqtw][hlr]?[aeiouy]")
# Any other abbreviation may be said as a word, or as the words that it stands for.
_SPELT_OUT = LazyPattern(
    r"(?:A[IP]I?|AST|AWS|EPUB|ES|FBI|FFT|FPGA|FSM|FTP|HD[DR]|HDMI|HIV|HR|HTML|HTTPS?|IDE?|IP|LCD|LDAP|LLM|LSTM"
    r"|MBA|MP[34I]|MRI|NFS|NLP|OCI|OS|RFC|RGB|RMSE?|RN[AN]|RPC|RS[AS]|SDK|SMS|SMTP|SS[DHL]|SV[GM]|XML|X-ray|X509)"
    r"(?![A-Za-z])"
)
# Read by their letters, or as the element's name.
_ELEMENTS = word_set("Ag Au Fe He Hf Hg Li Lu Mo Na Ne Ni Ra Rh Ru Sc Se Si Sm Sn Xe")
_MAY_NAME_A_VARIABLE = LazyPattern(r"\b(?:[Ll]et|[Ll]etting) $")
_WELL_KNOWN = 7.0
_IN_A_PHRASE = word_set("JJ JJR RB VBN VBG NN NNP SYM")
_UNCOUNTED = word_set("information advice evidence equipment research software hardware feedback access data")
_BEFORE_A_VERB = word_set(
    """i we you he she it they who one can cannot could may might must shall should will would do does did
    """
)
_TAKES_A_LETTER = word_set(
    """vitamin option part case type plan appendix point item step letter variable panel figure column row node
    class group and or chlorophyll"""
)


def check(block: Block, context: Context) -> Iterator[Finding]:
    text = block.text
    for article, start, end in occurrences(block, _ARTICLES):
        following = _NEXT.match(text, end)
        if not following:
            continue
        word, right = following[1], _article_for(following[1])
        if right in (article, None) or _is_no_article(block, start, end, word, following.end()):
            continue
        # A letter that is set apart from the sentence marks a note or an item.
        if sentence_at(block, end).end <= end:
            continue
        # A name such as "sint8" may be spelt out in part.
        is_code = text[following.end() : following.end() + 1].isdigit() and not is_listed(word.lower())
        if is_code and word[0] in "fhlmnrsux" and not context.in_full:
            continue
        in_capitals = word[:2].isupper()
        if (
            in_capitals
            and article == "a"
            and not (context.in_full or _SPELT_OUT.match(text, following.start(1)))
        ):
            continue
        if right and is_own_english(block, start, end):
            right = right.capitalize() if text[start].isupper() else right
            message = say(
                f"“{word}” starts with a {'vowel' if article == 'a' else 'consonant'} sound; write “{right}”.",
                f"「{word}」は{'母音' if article == 'a' else '子音'}で始まります。"
                f"「{right}」にしてください。",
            )
            safe = (
                not in_capitals
                and is_listed(word)
                and _surely_takes_an_article(block, start, word)
                and _opens_a_singular(block, end)
            )
            fixes: tuple[Fix, ...] = (replace(start, end, right, safe=safe),)
            if not safe and text[start:end] == "an" and _stands_for_and(block, start, end):
                message = say(
                    f"“an” does not suit “{word}”; “and” may be meant.",
                    f"「an」は「{word}」に合いません。「and」の誤りかもしれません。",
                )
                fixes = (replace(start, end, "and", safe=False), *fixes)
            elif not safe and text[start].islower() and _opens_a_plural(block, end):
                message = say(
                    f"“{article}” suits neither the sound of “{word}” nor the plural; delete it.",
                    f"「{article}」は「{word}」の音にも複数形にも合いません。削除してください。",
                )
                fixes = (replace(start, end + 1, "", safe=False), *fixes)
            yield Finding(start, end, message, fixes)


def _surely_takes_an_article(block: Block, start: int, word: str) -> bool:
    """Else the letter may be a label, or "an" a slip for "and" or "any"."""
    if _MAY_NAME_A_VARIABLE.before(block.text, start, 10) or len(word) < 3:
        return False
    (before,) = words_before(block, start, 1)
    tag = listed_tag(word) or ""
    if _awaits_a_verb(block, start):
        return False
    # The article itself may be one too many: "is a also a".
    after = words_after(block, start, 4)
    if before in ("a", "an", "the") or after[2] in ("a", "an", "the"):
        return False
    # The letter may be a variable: "scale a entry by entry". And some say "an harmonic".
    if (
        after[1] == after[3]
        or after[1:3] == ["equal", "to"]
        or (word[0] in "hH" and block.text[start + 1] == "n")
    ):
        return False
    if tag == "NNS" or (
        tag.startswith("VB") and tag not in ("VBN", "VBG") and "NN" not in entry_of(word).tags
    ):
        return False
    follows_noun = before not in FUNCTION_WORDS and (listed_tag(before) or "NN").startswith(("NN", "JJ"))
    if block.text[start + 1] == "n" and before == ",":
        return False
    return is_first_word(block, start) or not (before[-1:].isalnum() and follows_noun) or _is_verb(before)


def _stands_for_and(block: Block, start: int, end: int) -> bool:
    """Whether a phrase has just ended, and what follows could take no article."""
    tokens = tagged(block, sentence_at(block, start))
    before = [token for token in tokens if token.start < start]
    after = [token for token in tokens if token.start >= end]
    if not before or not after:
        return False
    if before[-1].text != ",":
        return before[-1].tag.startswith(("NN", "JJ")) and not _opens_a_singular(block, end)
    has_object = after[0].text.endswith("ing") and any(each.tag in ("PRP", "DT") for each in after[1:2])
    # After an opening word or two, the comma starts the subject.
    return len(before) > 3 and (has_object or not _opens_a_singular(block, end))


def _awaits_a_verb(block: Block, start: int) -> bool:
    """After a subject or a modal, the word is what is left of another: "we an" for "we can"."""
    for word in words_before(block, start, 3):
        if word in _BEFORE_A_VERB:
            return True
        if word not in ("not", "also", "then") and listed_tag(word) != "RB":
            break
    return False


def _opens_a_singular(block: Block, at: int) -> bool:
    """Whether the words from here end in one countable thing. Else the article itself is the slip."""
    tokens = [
        token
        for token in tagged(block, sentence_at(block, at))
        if token.start >= at and token.text not in '“"‘'
    ]
    phrase = list(takewhile(lambda token: token.tag in _IN_A_PHRASE, tokens))
    nouns = [
        token.text for token in phrase if token.tag in ("NN", "NNP", "SYM") or token.entry.tags[:1] == ("NN",)
    ]
    if not nouns or nouns[-1] in _UNCOUNTED or entry_of(nouns[-1]).tags[:1] == ("JJ",):
        return False
    rest = tokens[len(phrase) :]
    if rest and rest[0].tag == "VBZ" and rest[0].entry.tags[:1] == ("NNS",):
        # Only an object shows that it is a verb.
        return len(rest) > 1 and rest[1].tag in ("DT", "PRP", "PRP$")
    return not rest or rest[0].tag not in ("NNS", "NNPS")


def _opens_a_plural(block: Block, at: int) -> bool:
    tokens = [token for token in tagged(block, sentence_at(block, at)) if token.start >= at]
    head, *rest = list(dropwhile(lambda token: token.tag in _IN_A_PHRASE, tokens)) or tokens[-1:]
    is_plural = head.tag == "NNS" and head.entry.tags[:1] == ("NNS",) and "NN" not in head.entry.tags
    return is_plural and (not rest or rest[0].text in ".,:;")


def _is_verb(word: str) -> bool:
    return word.endswith("s") and "VBZ" in entry_of(word).tags


def _article_for(word: str) -> str | None:
    """None where the word can be said in two ways."""
    initial = word[0].lower()
    if initial in "bcdgjkpqtvwz":
        return "a"
    # A code such as "007" starts with "oh" or "zero".
    if initial == "0" or word in _ELEMENTS:
        return None
    # These openings leave no doubt, and spare most texts the patterns.
    if initial in "flmnrs" and word[1:2] in _VOWELS and not word[2:3].isupper():
        return "a"
    if initial in "ai" and word[1:2].islower():
        return "an"
    if _EITHER.match(word) and word.lower() not in ("url", "urls"):
        return None
    if word[0].isdigit():
        return indefinite_article(word)
    if len(word) == 1 or word[:2].isupper():
        if initial == "u":
            return "a" if len(word.rstrip("s")) <= 4 and not is_listed(word.lower()) else None
        said_as_word = initial in "fhlmnrs" and len(word) > 2 and _SAYABLE_START.match(word)
        return None if said_as_word or word.startswith("EUR") else indefinite_article(f"{initial}-")
    # "FoM" may be spelt out, or said as a word.
    if initial in "fhlmnrs" and word[2:3].isupper():
        return None
    # "npm", "sshd" and "xterm" are spelt out in part, or by some.
    if initial in "fhlmnrsx" and not _SAYABLE_START.match(word):
        return None
    if initial in "hu" and not listed_tag(word) and not is_listed(word.lower()):
        return indefinite_article(word.lower()) if word.islower() and len(word) > 6 else None
    return indefinite_article(word.lower())


def _opens_a_name(block: Block, word: str, after: int) -> bool:
    """As in "An Giang" or "A Estrada". After an article, a name is well known and a noun follows it."""
    entry, (following,) = entry_of(word.lower()), words_after(block, after, 1)
    if not entry.is_word and entry.frequency < _WELL_KNOWN:
        return True
    is_modified = following.islower() and (listed_tag(following) or "NN") in ("NN", "JJ")
    return block.kind in RUNNING_TEXT and not is_modified


def _is_no_article(block: Block, start: int, end: int, word: str, after: int) -> bool:
    """The letter as a label or a variable, or a word of another language."""
    text = block.text
    in_compound = text[after : after + 1] == "-"
    if text[start:end] == "AN" or text[after : after + 1] == "(":
        return True
    if word.lower() in FUNCTION_WORDS and not in_compound and not word.isupper():
        return True
    # A false start of the next word: "a m motor".
    if len(word) == 1 and word.islower() and text.startswith(f" {word}", after):
        return True
    if text[start].isupper():
        if word.istitle() and not in_compound and _opens_a_name(block, word, after):
            return True
        may_be_name = text[start:end] == "A" or block.kind in RUNNING_TEXT
        if may_be_name and not is_first_word(block, start) and text[start - 2 : start] != ": ":
            return True
    if end - start == 2:
        return False
    # After another article it is one too many, which is for `doubled-word`.
    if words_before(block, start, 1)[0] == "an":
        return True
    if is_marked(block, start, end, "italic", "bold") and not is_marked(
        block, end + 1, after, "italic", "bold"
    ):
        return True
    is_plural_or_verb = word.islower() and listed_tag(word) in ("VBZ", "NNS", "MD")
    before = words_before(block, start, 1)[0]
    is_label = before in _TAKES_A_LETTER and (listed_tag(word) or "").startswith(("VBD", "RB"))
    return (
        is_plural_or_verb or is_label or word in ("always", "only", "itself", "alone")
    ) and not in_compound


RULE = Rule(
    id="article-sound",
    summary="*A* or *an* does not suit the first sound of the next word.",
    why="The wrong article is often left behind when the word after it is changed.",
    how_to_fix="Write *an* before a vowel sound and *a* before any other, whatever the spelling.",
    leaves_alone=(
        "Words that are said in two ways (*SQL*, *FAQ*, *historic*), code and math, the letter *A* as a "
        "label, and foreign names and phrases (*Linz an der Donau*). Chemical symbols and codes. Unless the "
        "rule is asked for, *a* before capitals, but for common abbreviations that are always spelt out "
        "(*HTML*, *MRI*). Unlike chaff, it reads numbers (*an 8-hour day*), and leaves capitals that may be "
        "spelt out or said as a word."
    ),
    sources=(CHAFF,),
    severity="warning",
    habit="message",
    level_severities=("error", "warning", "info"),
    checks=(OnBlock(check),),
    trigger=Trigger(words=_ARTICLES),
    examples=(
        Example("It took ⟦a⟧ hour to find ⟦an⟧ useful map.", fixed="It took an hour to find a useful map."),
        Example("⟦A⟧ error stops the pump.", fixed="An error stops the pump."),
        Example("Depth & 12 & a\\\\\nEbb time & 3 & a\\\\\nInflow", format="latex"),
        Example(
            "Send ⟦a⟧ HTTP request with ⟦a⟧ 8-bit key.", note="Only suggested before acronyms and numbers."
        ),
        Example("A European ran a one-off test on an FPGA, a NASA probe and an unidentified disk."),
        Example("Plan A uses a SQL store or an SQL view, where a is an integer."),
        Example(
            "The lab is in Linz an der Donau, at An den Eichen 2. An Giang is far, says An Nguyen. An Post agrees."
        ),
        Example("They sang an die Freude."),
        Example("It has salt ⟦an⟧ pepper.", note="“And” may be meant, so the fix is a suggestion."),
        Example(
            "It is ⟦a⟧ often a leak.", note="The article may be one too many, so the fix is a suggestion."
        ),
        Example(
            "The valve has ⟦a⟧ opening times near a second. ⟦A⟧ outlined in the plan, it leaks.",
            note="No singular noun follows, so the fixes are suggestions.",
        ),
        Example(
            "Then we ⟦an⟧ store water, and they also ⟦an⟧ pump oil.",
            note="No article can follow a subject, so the fixes are suggestions.",
        ),
        Example("Each run has an RoI, or a RoI as some say."),
        Example("An 007 code marks a Ag wire in an Fe tube."),
    ),
)
