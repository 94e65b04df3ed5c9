"""What `conf.py` says, as far as that can be told without running it."""

import ast
import warnings
from pathlib import Path
from typing import NamedTuple

from deskcheck.model import Disk, LazyPattern, word_set
from deskcheck.model.rst_facts import normal_name

# They make no page, label, citation or substitution.
_PLAIN = word_set(
    """
    sphinx.ext.coverage sphinx.ext.doctest sphinx.ext.duration sphinx.ext.extlinks sphinx.ext.githubpages
    sphinx.ext.graphviz sphinx.ext.ifconfig sphinx.ext.imgconverter sphinx.ext.imgmath sphinx.ext.inheritance_diagram
    sphinx.ext.linkcode sphinx.ext.mathjax sphinx.ext.napoleon sphinx.ext.todo sphinx.ext.viewcode sphinx_copybutton
    sphinx_design sphinx_tabs.tabs sphinx_inline_tabs sphinx_togglebutton sphinx_sitemap
    sphinx_issues sphinx_reredirects sphinxext.opengraph sphinxext.rediraffe notfound.extension alabaster
    sphinxcontrib.jquery sphinxcontrib.mermaid sphinxcontrib.plantuml sphinxcontrib.spelling sphinxcontrib.bibtex
    sphinxcontrib.rsvgconverter sphinxcontrib.httpdomain sphinx_autodoc_typehints pallets_sphinx_themes
    sphinx.ext.autodoc sphinx.ext.autosectionlabel
    """
)
# They may supply a label, but no file.
_LABELS_ONLY = word_set(
    """
    sphinx.ext.intersphinx myst_parser myst_nb nbsphinx recommonmark m2r2 numpydoc breathe autodoc_traits
    sphinxarg.ext sphinxcontrib.towncrier.ext sphinxcontrib.phpdomain sphinxcontrib.programoutput
    """
)
_RUNS_OTHER_CODE = LazyPattern(r"import \*|\b(?:exec|execfile|globals|locals)\(|source-read|include-read")
_WRITES_FILES = LazyPattern(
    r"subprocess|os\.system|shutil|\.write|apidoc|urlretrieve|symlink|builder-inited|config-inited"
)
_SUPPLIES_LABELS = LazyPattern(r"missing-reference|add_(?:domain|transform|post_transform|directive)|labels")


class Conf(NamedTuple):
    # All its text, which holds any plain `rst_prolog` or `rst_epilog`, as `normal_name` writes it.
    words: str = ""
    extensions: frozenset[str] = frozenset()
    # What something that we cannot see may supply.
    adds_text: bool = False
    adds_files: bool = False
    adds_labels: bool = False


def conf_of(disk: Disk, root: Path) -> Conf:
    text = disk.text_of(root / "conf.py")
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
        code = ast.unparse(tree)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return Conf("", frozenset(), True, True, True)
    extensions: set[str] = set()
    is_computed = False
    adds_text = bool(_RUNS_OTHER_CODE.search(code))
    for node in ast.walk(tree):
        name, value = _setting(node)
        if name == "extensions":
            parts = list(ast.walk(value))
            extensions |= {
                each.value for each in parts if isinstance(each, ast.Constant) and type(each.value) is str
            }
            is_computed |= any(isinstance(each, ast.Name) and each.id != name for each in parts)
        adds_text |= name in ("rst_prolog", "rst_epilog") and not _is_plain_text(value)
    unknown = {name for name in extensions - _PLAIN - _LABELS_ONLY if not name.endswith("_theme")}
    has_unknown = adds_text or is_computed or "setup_extension" in code or bool(unknown)
    return Conf(
        normal_name(code.replace("\\n", " ")),
        frozenset(extensions),
        adds_text,
        has_unknown or bool(_WRITES_FILES.search(code)),
        has_unknown
        or bool(extensions & _LABELS_ONLY or _WRITES_FILES.search(code) or _SUPPLIES_LABELS.search(code)),
    )


def _setting(node: ast.AST) -> tuple[str, ast.AST]:
    """The name that a statement gives a value to, or adds one to, and that value."""
    match node:
        case (
            ast.Assign(targets=[ast.Name(id=name), *_], value=value)
            | ast.AugAssign(target=ast.Name(id=name), value=value)
            | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
            | ast.Call(func=ast.Attribute(value=ast.Name(id=name)), args=[*_, value])
        ):
            return name, value
        case ast.alias(name=name):
            # An imported setting is as unknown as a computed one.
            return node.asname or name, ast.Name("")
    return "", node


def _is_plain_text(value: ast.AST) -> bool:
    """It may have blanks to fill in, as for a version, but includes nothing."""
    match value:
        case ast.Constant(value=str(text)):
            return "include::" not in text
        case ast.JoinedStr(values=parts):
            texts = [str(each.value) for each in parts if isinstance(each, ast.Constant)]
            return any(".. " in text for text in texts) and not any("include::" in text for text in texts)
    return False
