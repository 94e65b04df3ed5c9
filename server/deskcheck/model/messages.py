"""What is said to an author, in both languages. The engine picks one when it makes a report."""

from typing import Self

from deskcheck.language.scripts import Language


class Message(str):
    """An English and a Japanese wording. As a string, it is the English one.

    Joining or slicing one gives a plain string, which mypy refuses wherever a message is wanted.
    """

    japanese: str

    def __new__(cls, english: str, japanese: str) -> Self:
        message = super().__new__(cls, english)
        message.japanese = ja(japanese)
        return message

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.english, self.japanese

    @property
    def english(self) -> str:
        return str.__str__(self)

    def format(self, *values: object, **named: object) -> "Message":
        """Fills in both wordings, each with its own wording of any value that is a message."""
        in_japanese = {name: _in_japanese(value) for name, value in named.items()}
        return Message(
            self.english.format(*values, **named),
            self.japanese.format(*map(_in_japanese, values), **in_japanese),
        )


class _InJapanese(Message):
    """As a string, it is the Japanese wording."""

    _english: str

    def __new__(cls, english: str, japanese: str) -> Self:
        message = super().__new__(cls, japanese, japanese)
        message._english = english
        return message

    @property
    def english(self) -> str:
        return self._english


def say(english: str, japanese: str) -> Message:
    return Message(english, japanese)


def untranslated(text: str) -> Message:
    """The same wording in both languages: a user's own text, or a message about English alone."""
    return Message(text, text)


def ja(text: str | BaseException) -> str:
    """The Japanese of a message or an error, for use within a longer one. Any other text stays as it is."""
    if isinstance(text, BaseException):
        return message_of(text).japanese
    return text.japanese if isinstance(text, Message) else text


def message_of(source: str | BaseException) -> Message:
    """In both languages, if it was made by `say` or raised with what `say` made."""
    said = source.args[0] if isinstance(source, BaseException) and len(source.args) == 1 else source
    return said if isinstance(said, Message) else untranslated(str(source))


def as_japanese(text: str) -> Message:
    """It reads as Japanese, and keeps its `english` for what must not depend on the language."""
    message = message_of(text)
    return _InJapanese(message.english, message.japanese)


def in_language(text: str, language: Language) -> str:
    return ja(text) if language == "ja" else text


def did_you_mean(message: Message, meant: str | None, *, is_typed: bool = False) -> Message:
    """A name that is typed in a config file or a command stands in straight quotes."""
    if not meant:
        return message
    quoted = f'"{meant}"' if is_typed else f"“{meant}”"
    return say(f"{message} Did you mean {quoted}?", f"{ja(message)}「{meant}」の誤りではありませんか。")


def _in_japanese(value: object) -> object:
    return value.japanese if isinstance(value, Message) else value


NO_MESSAGE = untranslated("")
