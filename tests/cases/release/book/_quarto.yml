project:
  type: book
book:
  chapters:
    - index.qmd
