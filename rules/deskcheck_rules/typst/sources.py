from deskcheck.model import Source

TYPST_BEHAVIOUR = Source(
    "The Typst compiler, version 0.15",
    "It makes no PDF while a file has a fault of syntax, a named file is missing, or a reference has no single target.",
)
