"""Cross-references and citations in Quarto and R Markdown."""
