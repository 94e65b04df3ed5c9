from collections.abc import Iterable, Iterator
from functools import lru_cache

from deskcheck.model import (
    Block,
    Context,
    Edit,
    Example,
    Finding,
    Fix,
    OnBlock,
    Rule,
    Settings,
    Trigger,
    folded,
    is_first_word,
    is_own_wording,
    keep_case,
    min_findings,
    quotation_at,
    reword,
    say,
)
from deskcheck_rules.sources import CHAFF, FEDERAL_PLAIN_LANGUAGE
from deskcheck_rules.team.matching import (
    Hit,
    find_terms,
    in_place_of,
    is_typed_freely,
    lies_within,
    may_be_identifier,
)


def check(block: Block, context: Context) -> Iterable[Finding]:
    return _findings(block, context.settings) if context.settings.prefer else ()


def _findings(block: Block, settings: Settings) -> Iterator[Finding]:
    for hit in find_terms(block, _avoided(settings, _places(block))):
        start, end, avoid, ending = hit
        written, use = block.text[start:end], settings.prefer[avoid]
        if avoid.lower() == use.lower():
            avoid = _spelling_written(written, avoid, settings)
            if not written.startswith(avoid):
                continue
        elif lies_within(folded(block), start, end, use.lower()):
            continue
        in_quote = "quote" in settings.prefer_scopes.get(avoid, ()) and not quotation_at(block, start, end)
        if not (in_quote or is_own_wording(block, start, end)) or not is_typed_freely(
            block, hit, settings.names
        ):
            continue
        form = in_place_of(hit, use)
        text = _cased(block, hit, form or use)
        if text == written:
            continue
        # Another word may inflect otherwise, and the end of a compound may be another word.
        safe = (not ending or avoid[-3:].lower() == use[-3:].lower()) and block.text[start - 1 : start] != "-"
        safe = safe and not may_be_identifier(block, start, end)
        fixes = (_fix(block, hit, text, safe),) if form else ()
        yield Finding(
            start,
            end,
            say(
                f"This project writes “{text}”, not “{written}”.",
                f"このプロジェクトでは「{written}」ではなく「{text}」と書きます。",
            ),
            fixes,
        )


def _spelling_written(written: str, avoid: str, settings: Settings) -> str:
    """Several keys may differ only in case, as "github" and "Github" do."""
    same = (key for key in settings.prefer if key.lower() == avoid.lower() and written.startswith(key))
    return next(same, avoid)


def _places(block: Block) -> frozenset[str]:
    places = {"heading"} if block.kind in ("heading", "title") else set()
    return frozenset(places | (block.within & {"list", "table", "quote"}) or {"paragraph"})


@lru_cache(maxsize=64)
def _avoided(settings: Settings, places: frozenset[str]) -> tuple[str, ...]:
    def applies(scope: tuple[str, ...]) -> bool:
        wanted = {place for place in scope if not place.startswith("~")}
        return not any(f"~{place}" in scope for place in places) and (not wanted or bool(wanted & places))

    scopes = settings.prefer_scopes
    return tuple(key for key, use in settings.prefer.items() if key != use and applies(scopes.get(key, ())))


def _cased(block: Block, hit: Hit, use: str) -> str:
    """Capitals that the list itself has are part of the spelling, and are not carried over."""
    written = block.text[hit.start : hit.end]
    if not use.islower():
        return use
    if hit.term.islower():
        return keep_case(written, use)
    is_titled = block.kind in ("heading", "title") and hit.term.lower() == use
    return use[0].upper() + use[1:] if is_titled or is_first_word(block, hit.start) else use


def _fix(block: Block, hit: Hit, text: str, safe: bool) -> Fix:
    fix = reword(block, hit.start, hit.end, text, safe=safe)
    return Fix(
        (*fix.edits[:-1], Edit(hit.start, hit.end, text)),
        fix.safe,
        say(f"Replace with “{text}”", f"「{text}」に置き換える"),
    )


_CONFIG = '[prefer]\n"data set" = "dataset"\nGithub = "GitHub"\n"サーバ" = "サーバー"\n'

RULE = Rule(
    id="preferred-term",
    summary=say(
        "A term that the project's `prefer` table replaces with another.",
        "プロジェクトの `prefer` で、別の表記に改めると決めた用語です。",
    ),
    why=say(
        "A reader who meets two names looks for two things.",
        "呼び名が二つあると、読者は別々のものだと考えます。",
    ),
    how_to_fix=say(
        "Write the preferred term. `--fix` does so, and keeps capitals and plurals.",
        "推奨の用語に直してください。`--fix` で、大文字や複数形を保ったまま直せます。",
    ),
    leaves_alone=(
        "Everything, until `prefer` is set. Quotations, code, file names, `names`, longer words, and a term "
        "inside its own preferred form. Case counts only where the two terms differ in nothing else."
    ),
    sources=(FEDERAL_PLAIN_LANGUAGE, CHAFF),
    severity="warning",
    languages=("en", "ja", "other"),
    options=(min_findings(1, 1, 3),),
    checks=(OnBlock(check),),
    trigger=Trigger(settings=("prefer",)),
    examples=(
        Example("⟦Data sets⟧ are on ⟦Github⟧.", fixed="Datasets are on GitHub.", config=_CONFIG),
        Example(
            "⟦サーバ⟧を止め、別のサーバーを使う。",
            fixed="サーバーを止め、別のサーバーを使う。",
            config=_CONFIG,
        ),
        Example(
            "# The ⟦app⟧\n\nOpen the app.",
            suggested="# The application\n\nOpen the app.",
            format="markdown",
            config='[prefer]\napp = { use = "application", scope = "heading" }\n',
        ),
        Example("The metadata settings on GitHub say “data set”.", config=_CONFIG),
        Example("サーバーの画面には「サーバ」と表示される。", config=_CONFIG),
    ),
)
