from collections import Counter
from collections.abc import Iterator

from deskcheck.model import (
    FUNCTION_WORDS,
    RUNNING_TEXT,
    Block,
    Context,
    Example,
    LazyPattern,
    Levels,
    Manuscript,
    Mark,
    OnManuscript,
    Option,
    Rule,
    Trigger,
    Verdict,
    from_blocks,
    is_listed,
    say,
)
from deskcheck_rules.sources import GRASSHOFF
from deskcheck_rules.team.matching import find_terms

_PHRASE = LazyPattern(r"[a-z][a-z-]{2,}(?: [a-z][a-z-]+){0,2}")
_NEXT_WORD = LazyPattern(r" ([a-z]+)")
# The wording with which authors bring in a term of their own.
_INTRODUCTION = LazyPattern(
    r"(?:\b(?:called|call(?: \w+){0,3}|termed|known as|refer(?:red)? to(?: \w+){0,3} as|define|notion of"
    r"|concept of|the term)(?: an?| the)?|\b(?:[Aa]n?|[Tt]he)) $"
)
_NAMED_JA = LazyPattern(
    r"(?:「([^「」、。]{2,15})」|を[、，]?([一-鿿ァ-ヺー]{2,15}))と(?:呼|よ[ぶび]|定義|称|名付)"
)


def introduced(block: Block) -> Iterator[Mark[str]]:
    """Noun phrases that the author marks as terms."""
    if block.kind not in RUNNING_TEXT or "bibliography" in block.within or "quote" in block.within:
        return
    text = block.text
    for _, start, end, _ in block.inlines_of("italic", "bold"):
        phrase = text[start:end]
        if not _PHRASE.fullmatch(phrase) or not FUNCTION_WORDS.isdisjoint(phrase.split()):
            continue
        before = _INTRODUCTION.before(text, start, 60)
        # After a bare article, one word that is everyday, or that qualifies the next, is mostly stressed.
        following = _NEXT_WORD.match(text, end)
        is_stressed = is_listed(phrase) or (following is not None and following[1] not in FUNCTION_WORDS)
        if before and (len(before[0]) > 4 or " " in phrase or not is_stressed):
            yield Mark(phrase.removesuffix("s") if _is_plural(phrase) else phrase, start, end)
    for match in _NAMED_JA.finditer(text) if block.japanese_characters else ():
        group = 1 if match[1] else 2
        yield Mark(match[group], *match.span(group))


def _is_plural(phrase: str) -> bool:
    return phrase.endswith("s") and not phrase.endswith(("ss", "is", "us", "es", "ics"))


def uses(block: Block, terms: tuple[str, ...]) -> Iterator[Mark[str]]:
    if "bibliography" not in block.within:
        yield from (Mark(hit.term, hit.start, hit.end) for hit in find_terms(block, terms))


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    settings = context.settings
    listed = [*settings.names, *settings.terms, *settings.prefer, *settings.prefer.values()]
    for term in settings.glossary:
        listed += (term.name, *term.forms, *(word for sense in term.senses for word in sense.forbidden))
    known = {word.lower() + ending for word in listed for ending in ("", "s", "es")}
    first = {
        seen.value: seen
        for seen in reversed(manuscript.read(from_blocks(introduced)))
        if known.isdisjoint((seen.value, f"{seen.value}s"))
    }
    if not first:
        return
    counts = Counter(seen.value for seen in manuscript.read(from_blocks(uses, tuple(sorted(first)))))
    for name, seen in first.items():
        if (count := counts[name]) >= context.options["min_uses"]:
            yield Verdict(
                seen,
                say(
                    f"“{name}” is introduced as a term and used {count} times, but is not in the glossary.",
                    f"「{name}」は用語として導入され、{count}回使われていますが、用語集にありません。",
                ),
            )


_TEXT = " The drift window is short. Each drift window ends. We log drift windows. No drift window overlaps."

RULE = Rule(
    id="term/gap",
    summary=say(
        "A technical term recurs but has no entry in the glossary.",
        "繰り返し使われる専門用語が、用語集にありません。",
    ),
    why=say(
        "Until its sense is written down, each co-author may use it in another.",
        "語義を書き留めておかないと、共著者ごとに違う意味で使うおそれがあります。",
    ),
    how_to_fix=say(
        "Add a `[[term]]` to `deskcheck.toml`, or list it under `terms` if it needs no definition.",
        "`deskcheck.toml` に `[[term]]` を追加してください。定義が不要なら `terms` に登録してください。",
    ),
    leaves_alone=(
        "Words that the text never marks as a term, by italics or bold after an article or words such as "
        "“called”, or by 「…と呼ぶ」. Names, acronyms, and what `terms`, `names` or `prefer` lists."
    ),
    sources=(GRASSHOFF,),
    severity="info",
    languages=("en", "ja", "other"),
    on_by_default=False,
    default_note="Turn it on while you build a glossary.",
    options=(Option("min_uses", Levels(3, 5, 10), "How many uses make a term a recurring one."),),
    checks=(OnManuscript(judge),),
    trigger=Trigger(kinds=("italic", "bold"), japanese=True),
    examples=(
        Example(f"We call this a *⟦drift window⟧*.{_TEXT}", format="markdown"),
        Example(
            f"We call this a *drift window*.{_TEXT}",
            format="markdown",
            config='[[term]]\nname = "drift window"\n[[term.sense]]\ndefinition = "The time between two resets."\n',
        ),
        Example("We need a *non-trivial* map." + " It is non-trivial." * 5, format="markdown"),
        Example("We call this a *drift window*, and never speak of it again.", format="markdown"),
        Example("これを⟦観測窓⟧と呼ぶ。観測窓は短い。観測窓を開く。観測窓を閉じる。観測窓を記録する。"),
    ),
)
