"""A prose checker for papers and docs."""

__version__ = "0.1.0"
