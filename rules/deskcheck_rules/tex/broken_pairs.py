"""The braces, formulas and environments of a manuscript that do not pair."""

from collections import Counter
from collections.abc import Iterator

from deskcheck.model import LazyPattern, Manuscript, Seen, Verdict, say
from deskcheck_rules.tex.pairing import Edge, trusted_edges

_FIRST_PART = LazyPattern(r"(?i)preamble|prelude|prologue|(?<![a-z])head(?:er)?$")


def broken_pairs(manuscript: Manuscript) -> Iterator[Verdict]:
    edges = trusted_edges(manuscript)
    yield from _braces([each for each in edges if each.value.name == "{"])
    yield from _environments([each for each in edges if each.value.is_environment])
    for each in edges:
        if not each.value.is_environment and each.value.name != "{":
            yield _never_closed(each)


def _braces(edges: list[Seen[Edge]]) -> Iterator[Verdict]:
    opened = []
    for each in edges:
        if each.value.role != "closes":
            opened.append(each)
        elif opened:
            opened.pop()
        else:
            yield Verdict(each, say("This “}” closes nothing.", "この「}」に対応する「{」がありません。"))
    yield from map(_never_closed, opened)


def _environments(edges: list[Seen[Edge]]) -> Iterator[Verdict]:
    opened: list[Seen[Edge]] = []
    open_names = Counter[str]()
    to_come = Counter(each.value.name for each in edges if each.value.role == "closes")
    # Those that an outer \end has cut short. Their own \end is the same fault.
    cut_short = Counter[str]()

    def close() -> Seen[Edge]:
        open_names[opened[-1].value.name] -= 1
        return opened.pop()

    for each in edges:
        name = each.value.name
        if each.value.role != "closes":
            opened.append(each)
            open_names[name] += 1
            continue
        to_come[name] -= 1
        if open_names[name]:
            while (inner := close()).value.name != name:
                cut_short[inner.value.name] += 1
                yield _never_closed(inner) if name == "document" else _cut_short(inner, each)
        elif cut_short[name]:
            cut_short[name] -= 1
        elif name != "document":
            last = opened[-1].value.name if opened else "document"
            is_mistyped = last != "document" and to_come[last] < open_names[last]
            yield _mismatched(close(), each) if is_mistyped else _never_opened(each)
    yield from (_never_closed(each) for each in opened if not _is_left_to_the_build(each))


def _is_left_to_the_build(opener: Seen[Edge]) -> bool:
    """A script puts the text and the end after such a file."""
    return opener.value.name == "document" and bool(_FIRST_PART.search(opener.path.stem))


def _never_closed(opener: Seen[Edge]) -> Verdict:
    _, name, is_environment, is_group = opener.value
    if is_environment:
        message = say(
            f"“\\begin{{{name}}}” has no “\\end{{{name}}}”.",
            f"「\\begin{{{name}}}」に対応する「\\end{{{name}}}」がありません。",
        )
    elif name == "{":
        message = say("This “{” is never closed.", "この「{」が閉じられていません。")
    elif name in ("$", "$$", "\\(", "\\["):
        hint, hint_ja = (
            (" A dollar sign is typed “\\$”.", "ドル記号は「\\$」と書きます。") if name == "$" else ("", "")
        )
        message = say(
            f"The formula that “{name}” opens is not closed within its paragraph.{hint}",
            f"「{name}」で始まる数式が、段落の中で閉じられていません。{hint_ja}",
        )
    else:
        message = say(f"“{name}” has no “\\fi”.", f"「{name}」に対応する「\\fi」がありません。")
    return Verdict(opener, message, at_most="warning" if is_group else "error")


def _never_opened(closer: Seen[Edge]) -> Verdict:
    name = closer.value.name
    return Verdict(
        closer,
        say(
            f"“\\end{{{name}}}” has no “\\begin{{{name}}}”.",
            f"「\\end{{{name}}}」に対応する「\\begin{{{name}}}」がありません。",
        ),
    )


def _cut_short(opener: Seen[Edge], closer: Seen[Edge]) -> Verdict:
    begin, end = f"\\begin{{{opener.value.name}}}", f"\\end{{{closer.value.name}}}"
    message = say(f"“{begin}” is still open at “{end}”.", f"「{begin}」が「{end}」までに閉じられていません。")
    return Verdict(opener, message, related=((closer, say(f"“{end}” is here.", f"「{end}」はここです。")),))


def _mismatched(opener: Seen[Edge], closer: Seen[Edge]) -> Verdict:
    begin, end = f"\\begin{{{opener.value.name}}}", f"\\end{{{closer.value.name}}}"
    message = say(f"“{begin}” is ended by “{end}”.", f"「{begin}」が「{end}」で閉じられています。")
    return Verdict(opener, message, related=((closer, say(f"“{end}” is here.", f"「{end}」はここです。")),))
