"""Tells a redefinition that restyles \\ref and its kin from one that changes which key or file they name."""

from deskcheck.formats.latex.machine import Machine
from deskcheck.formats.latex.macros import Macro, Meaning
from deskcheck.formats.latex.signatures import Signature
from deskcheck.formats.latex.state import Phase
from deskcheck.language.patterns import LazyPattern

_KEYED = ("ref", "hyperref", "label", "cite", "include", "image")
_CALL = LazyPattern(r"\\([a-zA-Z@]+)\*?\s*(?:\[([^\[\]]*)\]\s*){0,2}(?=\{([^{}]*)\})")


def changes_keys(m: Machine, name: str, known: Signature, meaning: Meaning) -> bool:
    if known.role not in _KEYED:
        return False
    if isinstance(meaning, Signature):
        # As after \let\ref\cref, or when a saved meaning is put back.
        return meaning.role == known.role
    # The end of a group would undo it, and that is not followed.
    if name in meaning.names or len(m.groups) > 1 or m.uncertain:
        return False
    kinds = [parameter.kind for parameter in meaning.parameters]
    own_key = f"#{kinds.index('m') + 1}" if "m" in kinds else ""
    passes_key = False
    for command, option, argument in _CALL.findall(meaning.body):
        inner = m.macros.meaning(command)
        is_keyed = inner.role in _KEYED if isinstance(inner, Signature) else _wraps_key(m, inner)
        # A package's own helper, such as \@pageref.
        is_keyed = is_keyed or (
            known.role == "ref" and inner is None and "ref" in command and "@" not in argument
        )
        key = option if isinstance(inner, Signature) and inner.role == "hyperref" else argument
        if is_keyed and "#" in key:
            passes_key = True
            if key.strip() != own_key or _takes_more(inner, known):
                return True
    if not meaning.parameters and len(meaning.names) == 1:
        return _takes_more(m.macros.meaning(*meaning.names), known)
    return not passes_key and known.role in ("ref", "cite", "image") and _names_nothing(m, meaning)


def _wraps_key(m: Machine, macro: Macro | None) -> bool:
    inner = map(m.macros.meaning, sorted(macro.names)) if macro else ()
    return any(isinstance(each, Signature) and each.role in _KEYED for each in inner)


def _takes_more(inner: Meaning | None, known: Signature) -> bool:
    return isinstance(inner, Signature) and inner.value == "list" and known.value != "list"


def _names_nothing(m: Machine, macro: Macro) -> bool:
    """It prints its argument, or drops it."""
    if m.context.phase is not Phase.PREAMBLE or macro.is_programming or not macro.parameters:
        return False
    meanings = map(m.macros.meaning, sorted(macro.names))
    return all(isinstance(each, Signature) and each.role not in _KEYED for each in meanings)
