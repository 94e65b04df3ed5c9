"""An accent or a dakuten may be saved apart from its letter. Prose and settings have the two as one."""

import re
import unicodedata

# Normalizing a run of them is quadratic. No text has more in a row than Unicode's stream-safe format allows.
MARKS = "[\u0300-\u036f\u3099\u309a]{1,30}"


def composed(text: str) -> str:
    """Unlike NFC, it leaves the variant kanji of names as they are."""
    if text.isascii():
        return text
    return re.sub(f"[^ ]{MARKS}", lambda match: unicodedata.normalize("NFC", match[0]), text)
