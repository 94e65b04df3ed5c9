"""How far deskcheck reads. `docs/limits.md` states these, and `limit-exceeded` reports passing one."""

MAX_INCLUDE_DEPTH = 40
MAX_MACRO_DEPTH = 24
# Environments, and conditionals, that are open at once.
MAX_OPEN = 50
MAX_DIRECTIVE_DEPTH = 8
# The levels of Typst's syntax tree, and the signs and keywords that its parser is given at once.
MAX_TYPST_DEPTH = 100
MAX_TYPST_SIGNS = 40_000
MAX_FINDINGS = 10_000

LIMIT_EXCEEDED = "limit-exceeded"
