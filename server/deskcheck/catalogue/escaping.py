"""Text from a document or a config file stays text when it is shown as Markdown."""

from deskcheck.model import LazyPattern

# What starts markup within a line, a bare link, or one of VS Code's icons. Neovim shows each backslash that
# we add, so ordinary punctuation is left alone.
_MARKUP = LazyPattern(r"[\\`*_\[\]<>&~$|]|:(?=//)|(?<=www)\.|@")


def escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))
