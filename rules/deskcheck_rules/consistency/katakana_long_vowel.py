from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from deskcheck.model import (
    Block,
    Context,
    Example,
    LazyPattern,
    Manuscript,
    Mark,
    Message,
    Option,
    Rule,
    Seen,
    Source,
    Trigger,
    Verdict,
    from_blocks,
    min_findings,
    morphemes_in,
    say,
    word_set,
)
from deskcheck_rules.common.authorship import is_unquoted_notation
from deskcheck_rules.common.minority import minorities, usual_places
from deskcheck_rules.common.site_votes import differs_from_site, odd_in_site, over_site
from deskcheck_rules.common.voice_ja import is_cited
from deskcheck_rules.consistency.notation_ja import is_outnumbered, without_open_choices
from deskcheck_rules.sources import CHAFF, KOYOBUN

_GAIRAIGO = Source(
    "内閣告示 (1991) 「外来語の表記」.",
    "Writes English -er, -or and -ar with a final ー as a rule, and lets custom drop it.",
)
_A_ROW = "アカガサザタダナハバパマヤラワァャ"
# English -er, -or, -ar and -y end in these. After another kana, ー is not a matter of style.
_ENDINGS = _A_ROW + "イキギシジチニヒビピミリィュ"
_RUN = LazyPattern(r"[ァ-ヺ][ァ-ヺー]+")
# The dictionary takes these compounds for one word, but their last word is too short to lose its ー.
_SHORT_LAST_WORD = LazyPattern(
    r"...(?:エラ|カラ|カバ|パワ|タワ|ミラ)ー$|(?:[ルドスク]|メニュー|ション)バー$(?<!シルバー)(?<!ソルバー)"
)
# The word only seems to end before these: レイヤリング.
_SUFFIXES = ("ー", "リング", "ライズ", "ライゼ", "リゼ", "リティ", "リズム", "ビリティ")
# A lone one is typed for ー, which is for `lookalike-character`.
_BAR = LazyPattern("[‐―−－─━](?![‐―−－─━])")
_NO_MORA = frozenset("ァィゥェォャュョヮ")
# With a final ー, each of these is another word.
_OTHER_WORDS = word_set(
    """カバ カラ バタ スタ マナ ラバ レバ ソナ タワ パワ ホラ エラ ミラ ドラ コア ピア ビア シア ルア サマ ハマ
    ギタ レタ ネタ メタ ベタ ヒラ キラ セラ バナ トナ ライナ ドラマ コーラ シータ ベータ カルタ サンバ インタ
    インスタ ロッカ
    マーラ ローマ パーマ コンマ ラマ スキ ツリ フリ ノリ ラリ キリ コリ ダミ ゴミ ミニ ポニ ロビ サビ コピ シチ アニ"""
)
# These have a standard long form, though the dictionary lists the short one as a word of its own.
_ALSO_LONG = word_set(
    """メモリ タイマ カレンダ ブラウザ スカラ リンタ ルータ パーサ ライブラリ ディレクトリ リポジトリ カテゴリ
    エントリ レジストリ バウンダリ リカバリ サマリ ファクトリ セキュリティ コミュニティ ユーティリティ アクティビティ
    エディタ フィルタ ヘッダ フッタ ポインタ コネクタ クラスタ コンパイラ インストーラ コントローラ スケジューラ
    デバッガ エンコーダ デコーダ コンバータ インバータ オペレータ シミュレータ ジェネレータ プロバイダ プレイヤ レイヤ
    マネージャ リスナ スピーカ メンバ ナンバ オーナ パートナ デザイナ プログラマ コンストラクタ
    セレクタ アクセサリ"""
)


class Loanword(NamedTuple):
    # The word without its final ー.
    subject: str
    text: str
    # Its spelling in the dictionary.
    standard: str
    is_name: bool
    is_cited: bool
    # More katakana follow. A compound or a product may have a settled spelling of its own: スーパバイザ.
    goes_on: bool

    @property
    def form(self) -> Message:
        return say(f"“{self.text}”", f"「{self.text}」")


def gather(block: Block, names: tuple[str, ...]) -> Iterator[Mark[Loanword]]:
    text = block.text
    for run in _RUN.finditer(text) if block.japanese_characters else ():
        for word in morphemes_in(block, *run.span()):
            stem, start, end = word.text.removesuffix("ー"), word.start, word.end
            if len(stem) < 2 or stem[-1] not in _ENDINGS or stem in _OTHER_WORDS or not _RUN.fullmatch(stem):
                continue
            if (
                text.startswith(_SUFFIXES, end)
                or _BAR.match(text, end)
                or not word.is_a("名詞")
                or not is_unquoted_notation(block, start, end)
            ):
                continue
            if not any(name in text[max(end - len(name), 0) : start + len(name)] for name in names):
                is_name, cited = word.is_a("名詞", "固有名詞"), is_cited(block, start, end)
                yield Mark(
                    Loanword(stem, word.text, word.normalized, is_name, cited, end < run.end()), start, end
                )


def _morae(stem: str) -> int:
    return sum(kana not in _NO_MORA for kana in stem)


def judge(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    options = context.options
    spared = {word.removesuffix("ー") for word in options["except"]}
    uses = manuscript.read(from_blocks(gather, context.settings.names))
    stems = {use.value.subject for use in uses if not use.value.is_name} - spared
    stems = {stem for stem in stems if _morae(stem) >= options["min_morae"]}
    uses = [use for use in uses if use.value.subject in stems]
    if options["ending"] == "consistent" and not context.in_full:
        yield from _strays(
            without_open_choices([use for use in uses if not use.value.is_cited], is_outnumbered)
        )
    else:
        yield from {"consistent": _mixed, "drop": _kept, "keep": _dropped}[options["ending"]](uses)
    if options["ending"] == "consistent":
        for use, usual, count in odd_in_site(manuscript, uses, _both_endings):
            yield differs_from_site(use, use.value.text, usual, count)


def _both_endings(word: Loanword) -> dict[str, str]:
    other = word._replace(text=word.subject if word.text != word.subject else f"{word.subject}ー")
    is_free = not (word.is_name or word.is_cited or word.goes_on)
    return {each.form: each.text for each in (word, other)} if is_free else {}


def _mixed(uses: Sequence[Seen[Loanword]]) -> Iterator[Verdict]:
    spellings = Counter(stem for stem, _ in {use.value[:2] for use in uses})
    mixed = [use for use in uses if spellings[use.value.subject] > 1]
    for use, usual in minorities(mixed, {}, first_wins=True):
        here, other = use.value.text, usual[0].value.text
        message = say(
            f"“{here}” is written “{other}” elsewhere.", f"「{here}」は、ほかの箇所では「{other}」です。"
        )
        yield Verdict(use, message, suggestions=(other,), related=usual_places(usual))


def _strays(uses: Sequence[Seen[Loanword]]) -> Iterator[Verdict]:
    """Only where the same file has the usual spelling, and never within a compound."""
    written = {(use.path, use.value.text) for use in uses}
    for verdict in _mixed(uses):
        if (
            verdict.at
            and not verdict.at.value.goes_on
            and (verdict.at.path, verdict.suggestions[0]) in written
        ):
            yield verdict


def _kept(uses: Sequence[Seen[Loanword]]) -> Iterator[Verdict]:
    for use in uses:
        stem, text, _, is_name, *_ = use.value
        if text != stem and stem[-1] in _A_ROW and not is_name and not _SHORT_LAST_WORD.search(text):
            message = say(
                f"Write “{stem}”: the chosen style drops the final ー.",
                f"語末の長音符号を省く設定です。「{stem}」と書きます。",
            )
            yield Verdict(use, message, stem)


def _dropped(uses: Sequence[Seen[Loanword]]) -> Iterator[Verdict]:
    # One stray データー does not make データ wrong, nor is ディスプレイ short for ディスプレー.
    long = {use.value.subject for use in uses if use.value.standard.endswith(use.value.subject[-1] + "ー")}
    for use in uses:
        stem, text, _, is_name, *_ = use.value
        if text == stem and (stem in long or stem in _ALSO_LONG) and not is_name:
            message = say(
                f"Write “{stem}ー”: the chosen style keeps the final ー.",
                f"語末の長音符号を付ける設定です。「{stem}ー」と書きます。",
            )
            yield Verdict(use, message, f"{stem}ー")


RULE = Rule(
    id="katakana-long-vowel",
    summary=say(
        "A loanword occurs with and without its final ー, or breaks the chosen style.",
        "外来語の語末の長音符号（ー）がそろっていません。",
    ),
    why=say(
        "サーバ and サーバー are both in use, but one document should keep to one of them.",
        "「サーバ」も「サーバー」も使われますが、一つの文書の中ではどちらかにそろえます。",
    ),
    how_to_fix=say(
        "Spell it as you do elsewhere, or as your style asks. `--fix` follows a style that you have set.",
        "ほかの箇所や、設定した表記の基準に合わせます。基準を設定していれば `--fix` で直せます。",
    ),
    leaves_alone=(
        "Different habits for different words, unless `ending` is set. Proper nouns, `names`, quotations, and "
        "pairs that are two words, such as ドラマ and ドラマー. By default also: links, cited titles, a word "
        "whose usual spelling is not twice as common as the other or is only in other files, and the first "
        "part of a compound."
        " Unlike chaff, it never asks for パワ or カラ, which nobody writes."
        " In a site, a page that keeps to an ending which the other pages hardly use is reported too,"
        " unless it is a post."
    ),
    sources=(_GAIRAIGO, KOYOBUN, CHAFF),
    severity="info",
    habit="message",
    languages=("ja",),
    options=(
        min_findings(1, 1, 3),
        Option(
            "ending",
            "consistent",
            "`consistent` compares each word with itself. `keep` asks for the final ー. `drop` asks for none "
            "after a kana that ends in *a*.",
            choices=("consistent", "keep", "drop"),
        ),
        Option("min_morae", 2, "Shorter words are left alone. The final ー is not counted."),
        Option("except", (), "Words to leave alone, in either spelling."),
    ),
    checks=(over_site(judge),),
    trigger=Trigger(japanese=True),
    examples=(
        Example(
            "サーバーを起動し、メール⟦サーバ⟧の記録を別のサーバーに送る。",
            suggested="サーバーを起動し、メールサーバーの記録を別のサーバーに送る。",
        ),
        Example(
            "⟦コンピューター⟧がエラーを返し、エネルギーを使う。",
            fixed="コンピュータがエラーを返し、エネルギーを使う。",
            config='[rules]\nkatakana-long-vowel = { ending = "drop", min_morae = 3 }',
        ),
        Example(
            "⟦プリンタ⟧にカメラのデータを送る。",
            fixed="プリンターにカメラのデータを送る。",
            config='[rules]\nkatakana-long-vowel = { ending = "keep" }',
        ),
        Example("ユーザーがサーバに接続する。"),
        Example("ドラマに出たドラマーが、エコな機材でエコーをかけた。"),
    ),
)
