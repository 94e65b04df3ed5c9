"""What the code of a chunk may add to a document. It is never run, so this goes by the names and strings in it."""

from collections.abc import Iterator

from deskcheck.model import LazyPattern, word_set
from deskcheck_rules.quarto.roles import NAME, Sign

_LABEL = LazyPattern(
    rf"""(?<![@\w-])(?<!@ref\()([a-z]{{2,}}+[-:]{NAME})|\b(?:label|bkm|bookmark|\w*?_?id)\s*+=\s*+["']({NAME})|\{{\#({NAME})"""
)
# The start of a label that goes on with a value, as in "{#fig-%s}" or paste0("fig-", i).
_STEM = LazyPattern(
    r"""(?:\{\{?\#|\(\\*+\#|\#\|\ label:\ |\\label\{|["']\#?(?=[a-z]{2,3}[-:]))([\w:-]*+)(?=[%{$]|["']\s*+[,+])"""
)
_CHILD = LazyPattern(
    r"""\bknit_child\((?:\s*+(?:input\s*+=\s*+)?["']([^"'\n]++)["']\s*+[,)])?|\bknit\(\s*+text|\bknit_expand\b"""
)
_SCRIPT = LazyPattern(r"""\bsource\(\s*+(?:(?:here::)?here\(\s*+)?["']([^"'\n]+\.[Rr])["']""")
_FUNCTION = LazyPattern(r"(?m)^[ \t]*+(?:([\w.]++)\s*+(?:<-|=)\s*+(?:function\b|\\\()|def (\w++))")
_AS_IS = LazyPattern(r"""(?:results|output)\s*+[:=]\s*+["']?asis|\basis_output\b|\bMarkdown\(""")
_CONTINUED_LINE = LazyPattern(r"(?:%>%|\|>|[,(+]|<-)[ \t\r]*+\n\s*+")
# A call that is a statement, or whose value is printed.
_CALL = LazyPattern(
    r"(?m)(?:^[ \t]*+|(?<=cat\()|(?<=print\()|(?<=Markdown\()|(?<=asis_output\())(?:\w++::)?([\w.]++)\("
)
_READS_TEXT = LazyPattern(r"\b(readLines|readChar|read_lines|read_file|read_utf8|read_text|open)\(")
_HEADING = LazyPattern(r"""["'](?:\\n)*+\#{1,6}+[ "']""")
_PLAIN_CALLS = word_set(
    "cat print paste paste0 sprintf glue format library require source options if for while return writeLines "
    "message invisible set.seed rm display Markdown asis_output str_c nrow kable kbl xtable stargazer pander "
    "names colnames rownames include_graphics plot ggplot "
    "suppressMessages suppressWarnings suppressPackageStartupMessages"
)
_WRITES_BIBLIOGRAPHY = LazyPattern(r"""(?<![\w.-])([\w.-]*\.bib)["']|\bbbt_\w++\(""")
_ARGUMENT = LazyPattern(r"""[(,=]\s*+["']([A-Za-z][A-Za-z\d/-]*+)["']""")
# An engine or a hook of the author's own, or another prefix for labels.
_RELABELS = LazyPattern(r"\b(?:knit_engines|opts_hooks)\$set\b|\b(?:fig|tab)[.-]lp\b")
_WORD = LazyPattern(r"[A-Za-z][\w.]*+")


def signs_in_code(code: str) -> Iterator[Sign]:
    yield from (Sign("series", match[match.lastindex or 0]) for match in _LABEL.finditer(code))
    yield from (Sign("stem", stem) for stem in _STEM.findall(code))
    yield from (Sign("embed", name) if name else Sign("renders") for name in _CHILD.findall(code))
    yield from (Sign("script", name) for name in _SCRIPT.findall(code))
    yield from (Sign("function", in_r or in_python) for in_r, in_python in _FUNCTION.findall(code))
    yield from (Sign("argument", name) for name in _ARGUMENT.findall(code))
    if _RELABELS.search(code):
        yield Sign("relabels")
    if _AS_IS.search(code):
        calls = _CALL.findall(_CONTINUED_LINE.sub(" ", code)) + _READS_TEXT.findall(code)
        yield from (Sign("prints", "" if name in _PLAIN_CALLS else name) for name in ("cat", *calls))
        if _HEADING.search(code):
            yield Sign("heading", "*")
    if "write_bib" in code:
        yield from (Sign("lists-packages", word) for word in _WORD.findall(code))
    else:
        yield from (Sign("writes-bibliography", name) for name in _WRITES_BIBLIOGRAPHY.findall(code))
    if "cite_packages(" in code:
        yield Sign("writes-bibliography", "grateful-refs.bib")
    if "knitr.duplicate.label" in code:
        yield Sign("allows-repeats")
