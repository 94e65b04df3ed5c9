"""Whether a filter of Pandoc's may make labels or answer citations."""

from pathlib import Path

from deskcheck.model import Disk, LazyPattern, word_set

_WELL_KNOWN = word_set(
    "quarto citeproc lightbox shinylive webr pyodide include-code-files code-fullscreen line-highlight nutshell "
    "code-visibility roughnotation social-share authors-block abstract-section latex-environment pseudocode "
    "section-bibliographies"
)
_HANDLER = LazyPattern(r"\bfunction\s++[A-Z]\w++\s*+\(|\b[A-Z]\w++\s*+=\s*+(?:function\b|[a-z_]\w*+\s*+[,}])")
_MAY_SUPPLY = LazyPattern(
    r"""\bCite\b|citation|bibliograph|\breferences\b|crossref|\brequire\b|\bdofile\b|\bio\.|pandoc\.(?:read|pipe)\b"""
    r"""|\b(?:identifier|id)\s*+=[^=]|\bAttr\s*+[({]\s*+(?!""|'')|["'#@](?:fig|tbl|sec|eq|lst|thm|tab)%?[-:]"""
    r"""|\bHeader\s*+\(\s*+\d|string_to_|FloatRefTarget"""
)


def may_supply_keys(disk: Disk, name: str, places: tuple[Path, ...]) -> bool:
    """It cannot if its code is at hand, handles some elements, and has nothing to do with labels or citations."""
    if Path(name).stem in _WELL_KNOWN:
        return False
    if name.endswith(".lua"):
        files = list(places)
    else:
        homes = [
            place.parents[name.count("/")] / "_extensions"
            for place in places
            if len(place.parents) > name.count("/")
        ]
        folders = [home / owner / name for home in homes for owner in ("", *disk.names_in(home))]
        files = [
            folder / file for folder in folders for file in disk.names_in(folder) if file.endswith(".lua")
        ]
    code = "\n".join(map(disk.text_of, files))
    return not _HANDLER.search(code) or bool(_MAY_SUPPLY.search(code))
