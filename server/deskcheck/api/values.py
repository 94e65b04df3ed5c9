"""The plain values that the API hands to a front end, and their helpers."""

from deskcheck.catalogue.widths import width
from deskcheck.engine.failures import NOT_RUN, before_logging
from deskcheck.formats.detect import CONFIG_NAMES, format_of
from deskcheck.model import Language, Message, Rule, in_language, ja, message_of, say
from deskcheck.model.revisions import NEVER_ALLOWED
from deskcheck.project.causes import cause_of
from deskcheck.project.locales import locale_language, set_own_language
from deskcheck.project.paths import shown_path, size_of, stored_path

__all__ = [
    "CONFIG_NAMES",
    "NEVER_ALLOWED",
    "NOT_RUN",
    "Language",
    "Message",
    "Rule",
    "before_logging",
    "cause_of",
    "format_of",
    "in_language",
    "ja",
    "locale_language",
    "message_of",
    "say",
    "set_own_language",
    "shown_path",
    "size_of",
    "stored_path",
    "width",
]
