"""Reads the prose of one paragraph, heading or cell. pyromark pairs the emphasis and the link brackets."""

from typing import TYPE_CHECKING, Any

import pyromark

from deskcheck.formats.markdown.atoms import Atom, atoms_of
from deskcheck.formats.markdown.masks import LETTER, PUNCTUATION, covered, to_ascii
from deskcheck.formats.markdown.output import BlockShape, Output, normal_label
from deskcheck.formats.markdown.printing import Printer
from deskcheck.language.patterns import LazyPattern
from deskcheck.model import IMAGE, UNKNOWN, ImageFact, LinkFact

if TYPE_CHECKING:
    from pyromark.event import BrokenLink


_STYLES = {"Emphasis": "italic", "Strong": "bold", "Strikethrough": "strike"}
_PAIRED = LazyPattern(r"[*_~\[]")
# On one line that starts with a letter, with the atoms covered, pyromark can find nothing but pairs.
_LEAD = "x "
_INERT = str.maketrans(dict.fromkeys("`<&\\", PUNCTUATION) | dict.fromkeys("\r\n\t\f\v", " "))
_QUOTE_MARGIN = LazyPattern(r"(?<=\n)[ \t>]+")


def read_inlines(output: Output, start: int, end: int, shape: BlockShape) -> None:
    text = output.source[start:end]
    if "quote" in shape.within:
        text = _QUOTE_MARGIN.sub(lambda margin: " " * len(margin[0]), text)
    _InlineReader(output, text, start, shape).read()


class _InlineReader:
    def __init__(self, output: Output, text: str, base: int, shape: BlockShape) -> None:
        self.output, self.text, self.base = output, text, base
        self.printer = Printer(output, text, base, shape, read_inlines)
        self.atoms = list(atoms_of(text, output.dialect))
        self.next_atom = 0
        self.destinations = {atom.end: atom.text for atom in self.atoms if atom.kind == "destination"}
        self.attributes = {atom.start for atom in self.atoms if atom.kind == "attributes"}

    def read(self) -> None:
        shape = self._shape()
        if _PAIRED.search(shape):
            self._read_pairs(shape)
        else:
            self._print(0, len(shape))
        self.output.finish(self.printer.builder)

    def _shape(self) -> str:
        plain = to_ascii(self.text).translate(_INERT)
        parts: list[str] = []
        done = 0
        for kind, start, end, _, _ in self.atoms:
            if kind == "destination":
                cover = f"]({LETTER * (end - start - 3)})"
            else:
                cover = f"{PUNCTUATION * (end - start)}" if kind == "break" else covered(plain[start:end])
            parts += plain[done:start], cover
            done = end
        return "".join(parts) + plain[done:]

    def _read_pairs(self, shape: str) -> None:
        printer = self.printer
        events: Any = pyromark.events_with_range(
            _LEAD + shape, options=pyromark.Options.ENABLE_STRIKETHROUGH, broken_link_callback=self._resolve
        )
        images = 0
        for event, span in events:
            start, end = max(span["start"] - len(_LEAD), 0), span["end"] - len(_LEAD)
            if "Text" in event:
                self._print(start, end)
            elif tag := event.get("Start"):
                if isinstance(tag, str):
                    if tag in _STYLES:
                        printer.open(_STYLES[tag])
                elif "Link" in tag:
                    self._open_link(start, end, tag["Link"]["link_type"])
                else:
                    images += 1
                    if images == 1:
                        self._open_image(start, end, tag["Image"]["link_type"])
            elif (tag := event.get("End")) == "Image":
                images -= 1
                if not images:
                    printer.leave_aside()
            elif tag == "Link" or tag in _STYLES:
                printer.close(_STYLES.get(tag, "link"))
                printer.last_pair = start, end

    def _label(self, start: int, end: int, link_type: object) -> str:
        link = self.text[start:end].removesuffix("[]")
        opening = link.rfind("[") if str(link_type).startswith("Reference") else link.find("[")
        return normal_label(link[opening + 1 : -1])

    def _resolve(self, link: "BrokenLink") -> tuple[str, str] | None:
        """Decides whether brackets are markup. A full reference is, even if another file defines it."""
        start, end = link["span"]["start"] - len(_LEAD), link["span"]["end"] - len(_LEAD)
        label = self._label(start, end, link["link_type"])
        if self.output.target_of(label) is not None or end in self.attributes:
            return "", ""
        before = self.text[start - 1 : start]
        indexing = label.isdigit() or (before.isascii() and before.isalnum())
        return None if link["link_type"] == "Shortcut" or indexing else ("", "")

    def _target(self, start: int, end: int, link_type: str) -> tuple[str | None, str | None]:
        """With the label, if it is a reference."""
        if link_type == "Inline":
            written = self.destinations.get(end, self.text[start:end].rpartition("](")[2][:-1])
            return written.strip("<>"), None
        label = self._label(start, end, link_type)
        return self.output.target_of(label), label

    def _open_link(self, start: int, end: int, link_type: str) -> None:
        if link_type.startswith("Collapsed") and self.text.startswith("[]", end):
            end += 2
        target, label = self._target(start, end, link_type)
        if target is None and link_type.startswith("Shortcut"):
            self.printer.open("link", None)  # a Pandoc span: [text]{.class}
            return
        link = LinkFact(target or "", "inline" if label is None else "reference", label)
        self.output.fact(link, self.base + start, self.base + end)
        self.printer.open("link", target or "")
        if self.text.startswith("[](", start):
            # A site generator fills in the target's title.
            self.printer.builder.placeholder(UNKNOWN, self.base + start, self.base + end, "")

    def _open_image(self, start: int, end: int, link_type: str) -> None:
        target, label = self._target(start, end, link_type)
        alt = (
            self.text[start + 2 : end]
            .rpartition("](" if link_type == "Inline" else "]")[0]
            .partition("][")[0]
        )
        self.output.fact(ImageFact(target or "", alt.strip(), label), self.base + start, self.base + end)
        self.printer.builder.placeholder(IMAGE, self.base + start, self.base + end, target or "")
        self.printer.enter_aside("caption" if self.output.dialect.pandoc else "alt")

    def _print(self, start: int, end: int) -> None:
        while atom := self._atom_before(end):
            if atom.start >= start and atom.kind != "destination":
                self.printer.typed(start, atom.start)
                self.printer.atom(atom)
                start = atom.end
        self.printer.typed(start, end)

    def _atom_before(self, end: int) -> Atom | None:
        if self.next_atom == len(self.atoms) or self.atoms[self.next_atom].start >= end:
            return None
        self.next_atom += 1
        return self.atoms[self.next_atom - 1]
