"""The language of what a command prints: by the settings of the place that it is about, else by the locale."""

import os
from collections.abc import Iterable
from pathlib import Path

from deskcheck.api.values import Language, in_language, ja, locale_language, set_own_language

_place: str | Path = "."
# Found when it is first needed, since a run from the cache reads no settings.
_language: Language | None = None


def speak_for(names: Iterable[str | Path] = ()) -> None:
    """The first of these that exists is the place; without one, the present folder is."""
    global _place, _language
    set_own_language(locale_language())
    _place, _language = next(filter(os.path.exists, names), "."), None


def speak(chosen: Language | None) -> None:
    global _language
    _language = chosen or _language


def language() -> Language:
    global _language
    if _language is None:
        try:
            from deskcheck.api.languages import language_at

            _language = language_at(_place)
        except Exception:  # The error that is about to be told may be why the settings cannot be read.
            _language = locale_language()
    return _language


def said(text: str) -> str:
    return text if ja(text) == text else in_language(text, language())
