import unicodedata
from collections.abc import Iterator

from deskcheck.model import (
    Block,
    Context,
    Example,
    Finding,
    LazyPattern,
    OnBlock,
    Rule,
    is_own_wording,
    replace,
    say,
)
from deskcheck_rules.common.voice_ja import is_cited
from deskcheck_rules.sources import CHAFF

_RUN = LazyPattern("[\uff61-\uff9f]+")
# A face, with the arm before it and the arm or the noise after it.
_FACE = LazyPattern(
    r"[ｦ-ﾟ]{0,2}[(（][^()（）ぁ-ん一-鿿]{0,8}(?:[ω∀Дд´｀▽^_ﾟ°□益◕≧＾]|･.･)[^()（）ぁ-ん一-鿿]{0,8}[)）][ｦ-ﾟ]*"
)
# A lone kana is a stroke of a drawing. Slang is drawn out, shouted or laughed at, or is a word of the net.
_PLAYFUL = LazyPattern(
    r"[ﾉｼﾂﾍﾐﾞﾟ](?![ｦ-ﾟ])|[ｦ-ﾟ]+(?:[～〜!！…♪━]|[wｗ]+(?![A-Za-z])|(?<=ｯ))"
    r"|ﾉｼ|ｷﾀ|ﾜｶ[ﾗﾙ]|ﾅﾆﾓ|ﾁｮｯﾄ|ﾀﾉｼ|ﾂﾗ[ｲﾐ]|ｽｺﾞ|ﾔﾊﾞ|([ｦ-ﾟ]{2,4})\1"
)


def check(block: Block, context: Context) -> Iterator[Finding]:
    for run in _RUN.finditer(block.text) if block.japanese_characters and "半角" not in block.text else ():
        start, end = run.span()
        if run[0].startswith("･･") and not run[0].strip("･"):  # an ellipsis
            continue
        if not is_own_wording(block, start, end) or is_cited(block, start, end):
            continue
        # Some choose these for their narrowness.
        if not context.in_full and not run[0].strip("｢｣"):
            continue
        if not context.in_full and (_PLAYFUL.match(block.text, start) or block.kind == "alt"):
            continue
        faces = _FACE.finditer(block.text, max(start - 20, 0), end + 20)
        if any(face.start() <= start and end <= face.end() for face in faces):
            continue
        wide = unicodedata.normalize("NFKC", run[0]).replace("\u3099", "゛").replace("\u309a", "゜")
        message = say(
            f"“{run[0]}” is half-width; write “{wide}”.",
            f"「{run[0]}」は半角です。全角の「{wide}」にしてください。",
        )
        yield Finding(start, end, message, (replace(start, end, wide, safe=False),))


RULE = Rule(
    id="hankaku-kana",
    summary=say("Katakana or Japanese punctuation is half-width.", "半角のカタカナや句読点があります。"),
    why=say(
        "Half-width kana are hard to read, and a search for the usual spelling misses them.",
        "半角カナは読みにくく、全角で検索しても見つかりません。",
    ),
    how_to_fix=say("Write them full-width.", "全角にしてください。"),
    leaves_alone=(
        "Code, links, cited titles, quotations, quoted names, emoticons, ･･･ as an ellipsis, and paragraphs "
        "about 半角. By default also: the brackets ｢ and ｣, alt text, and net slang (ｷﾀ━, ﾜｸﾜｸ)."
    ),
    sources=(CHAFF,),
    severity="warning",
    habit="rule",
    languages=("ja",),
    checks=(OnBlock(check),),
    examples=(
        Example("先に⟦ﾃﾞｰﾀ⟧を保存します⟦｡⟧", suggested="先にデータを保存します。"),
        Example("振込先には「ｶ)ﾔﾏｶﾜ」と表示されます。"),
    ),
)
