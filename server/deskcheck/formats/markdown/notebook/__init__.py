"""Jupyter notebooks. Their cells are joined into one Markdown text, which is all that the rules see."""
