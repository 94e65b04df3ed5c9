"""Puts line ends and fences as CommonMark wants them, keeping every offset and all prose."""

from deskcheck.language.patterns import LazyPattern

_LONE_RETURN = LazyPattern(r"\r(?!\n)")
# Liquid removes these tags before the Markdown is read.
_RAW_FENCE = LazyPattern(
    r"(?m)^([ \t]*+)(?:\{% ?(?:end)?raw ?%\} ?)?(`{3,}+[\w+#-]*+)(?: ?\{% ?(?:end)?raw ?%\})?(?=[ \t\r]*+$)"
)
# Some sites allow code in a fence's title.
_TITLED_FENCE = LazyPattern(r'(```\w++ ++\w++=")([^"`\n]*+`[^\n]{0,300}")(?=[ \t]*+(?:\r?\n|\Z))')


def regular_lines(text: str) -> str:
    if "\r" in text:
        text = _LONE_RETURN.sub("\n", text)
    if "raw %}" in text or "raw%}" in text:
        text = _RAW_FENCE.sub(lambda line: (line[1] + line[2]).ljust(len(line[0])), text)
    if '="' in text:
        text = _TITLED_FENCE.sub(lambda line: line[1] + line[2].replace("`", "'"), text)
    return text
