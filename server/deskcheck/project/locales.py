"""The language of messages where no setting names one."""

import os

from deskcheck.model import Language

# A program that imports deskcheck gets English, whatever its locale.
_own: Language = "en"


def own_language() -> Language:
    return _own


def set_own_language(language: Language) -> None:
    """For the engines that this process makes from now on."""
    global _own
    _own = language


def locale_language(name: str | None = None) -> Language:
    """That of a locale such as `ja-JP` or `ja_JP.UTF-8`; without one, that of the environment's."""
    name = name or next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), "")
    return "ja" if name[:2].lower() == "ja" and not name[2:3].isalpha() else "en"
