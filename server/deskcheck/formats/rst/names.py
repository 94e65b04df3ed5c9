"""What the roles and directives of docutils, Sphinx and the common extensions hold."""

from typing import Literal, NamedTuple

from deskcheck.formats.rst.state import FrameKind
from deskcheck.model import CITATION, CODE, MATH, REFERENCE, UNKNOWN, word_set


class Directive(NamedTuple):
    # "text" starts the content. "version" is one word before that.
    argument: Literal["none", "text", "title", "caption", "version", "file", "image"]
    # "silent" prints nothing where it stands. "unread" is printed, but is neither prose nor code.
    content: FrameKind | Literal["code", "math", "silent", "unread", "toctree", "csv"]


_KINDS = {
    Directive("text", "directive"): """
        attention caution danger error hint important note tip warning seealso todo compound
    """,
    Directive("text", "quote"): "epigraph highlights pull-quote",
    Directive("title", "directive"): """
        admonition topic sidebar rubric centered tab tab-item group-tab card grid-item-card dropdown collapse
        toggle margin exercise
    """,
    Directive("version", "directive"): """
        versionadded versionchanged versionremoved deprecated version-added version-changed version-removed
        version-deprecated deprecated-removed
    """,
    Directive("none", "directive"): """
        container only ifconfig div grid-item class rst-class cssclass function method classmethod staticmethod
        attribute property data exception decorator decoratormethod module type describe object option cmdoption
        envvar confval
    """,
    Directive("none", "group"): "hlist tabs tab-set grid card-carousel acks",
    Directive("none", "glossary"): "glossary",
    Directive("caption", "group"): "table",
    Directive("caption", "list-table"): "list-table flat-table",
    Directive("caption", "csv"): "csv-table",
    Directive("image", "figure"): "figure",
    Directive("image", "unread"): "image",
    Directive("file", "unread"): "include",
    Directive("file", "code"): "literalinclude",
    Directive("none", "toctree"): "toctree",
    Directive("none", "math"): "math",
    Directive("none", "code"): """
        code code-block sourcecode code-tab doctest testcode testoutput ipython jupyter-execute prompt console
        productionlist graphviz graph digraph mermaid uml plantuml plot tikz blockdiag seqdiag raw
        program-output command-output
    """,
    Directive("none", "unread"): "parsed-literal contents autosummary bibliography",
    Directive("none", "silent"): """
        index meta highlight currentmodule program default-role default-domain role title sectnum sectionauthor
        moduleauthor codeauthor tabularcolumns testsetup testcleanup spelling spelling:word-list unicode date
        target-notes header footer
    """,
}
DIRECTIVES = {name: kind for kind, names in _KINDS.items() for name in names.split()}
DESCRIPTION = Directive("none", "directive")
AUTODOC = word_set(
    "automodule autoclass autoexception autofunction autodecorator autodata automethod autoattribute autoproperty"
)
# Their target or class belongs to whatever comes next.
ATTACHED = word_set("index class rst-class cssclass tabularcolumns")
_DOMAINS = word_set("py c cpp js rst std http php rb go java sql ts cmake mat lua")
# The fields of a description that hold a type.
TYPE_FIELDS = word_set("type rtype vartype kwtype paramtype ytype meta")


def directive_named(name: str) -> Directive | None:
    if name in DIRECTIVES:
        return DIRECTIVES[name]
    return DESCRIPTION if name in AUTODOC or (":" in name and name.partition(":")[0] in _DOMAINS) else None


STYLE_ROLES = {
    "emphasis": "italic", "dfn": "italic", "strong": "bold", "guilabel": "bold",
    "sub": "subscript", "subscript": "subscript", "sup": "superscript", "superscript": "superscript",
}  # fmt: skip
LINK_ROLES = word_set("ref doc term any numref download")
_REFERENCE_ROLES = LINK_ROLES | word_set("eq pep rfc pep-reference rfc-reference issue pr cve cwe")
_CODE_ROLES = word_set(
    """code literal samp file command program option envvar kbd menuselection regexp mimetype makevar manpage
    mailheader keyword token confval mod func meth class attr data const exc obj type deco"""
)


def placeholder_of(role: str) -> str:
    if role == "math":
        return MATH
    if role.partition(":")[0] in ("cite", "footcite"):
        return CITATION
    if role in _REFERENCE_ROLES:
        return REFERENCE
    return CODE if not role or role in _CODE_ROLES or ":" in role else UNKNOWN
