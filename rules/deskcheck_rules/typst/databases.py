"""Typst reads all of a .bib file, and refuses it for a fault in any entry, cited or not."""

from collections.abc import Iterator
from pathlib import Path

from deskcheck.model import BibEntryFact, Context, Fact, Manuscript, Seen, Verdict, facts, say


def repeated_keys(manuscript: Manuscript, context: Context) -> Iterator[Verdict]:
    """Unlike BibTeX, it tells capitals from small letters."""
    first: dict[tuple[str, Path | None], Seen[Fact]] = {}
    for seen in manuscript.read_databases(facts(BibEntryFact)):
        key = seen.value.name
        in_file, anywhere = first.setdefault((key, seen.path), seen), first.setdefault((key, None), seen)
        if (earlier := in_file if in_file is not seen else anywhere) is not seen:
            message = say(
                f"“{key}” is already a key in {earlier.path.name}, and Typst refuses a key that is repeated.",
                f"キー「{key}」は {earlier.path.name} ですでに使われているため、Typst がエラーになります。",
            )
            related = ((earlier, say("The first entry.", "最初の項目です。")),)
            # Two files may serve two lists.
            yield Verdict(
                seen, message, related=related, at_most="error" if earlier is in_file else "warning"
            )
