"""What is said to an author, in both languages. The engine picks one when it makes a report."""

from deskcheck.language.scripts import Language


class _Bilingual(str):
    """The English text, which carries the Japanese one."""

    japanese: str


def say(english: str, japanese: str) -> str:
    """Use it last: joining or formatting the result keeps only the English."""
    text = _Bilingual(english)
    text.japanese = japanese
    return text


def ja(text: str) -> str:
    """The Japanese of what `say` made, for use within a longer message. Any other text stays as it is."""
    return text.japanese if isinstance(text, _Bilingual) else text


def in_language(text: str, language: Language) -> str:
    return ja(text) if language == "ja" else text


def did_you_mean(message: str, meant: str | None) -> str:
    if not meant:
        return message
    return say(f"{message} Did you mean “{meant}”?", f"{ja(message)}「{meant}」の誤りではありませんか。")
