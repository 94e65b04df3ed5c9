"""The characters that a terminal or an editor would obey rather than show."""

import re

# Controls but for the tab and the line feed; line separators; and the marks that reorder text.
CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def spelled(character: str) -> str:
    return f"<U+{ord(character):04X}>"


def visible(text: str) -> str:
    return CONTROL.sub(lambda match: spelled(match[0]), text)


def visible_line(text: str) -> str:
    return visible(text).replace("\n", spelled("\n")).replace("\t", "    ")
