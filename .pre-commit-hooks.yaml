- id: deskcheck
  name: deskcheck
  description: Checks the staged documents and BibTeX files, each within its manuscript.
  entry: deskcheck lint --named-only
  language: python
  files: '(?i)\.(tex|ltx|rnw|snw|bib|typ|rst|md|markdown|mdx|qmd|rmd|ipynb)$|(^|/)(deskcheck\.toml|paperlint\.json|chaff\.yaml)$'
  # A manuscript is read once, and deskcheck starts its own processes.
  require_serial: true

- id: deskcheck-all
  name: deskcheck (all files)
  description: Checks the whole repository, and so finds what a change breaks in another file.
  entry: deskcheck lint
  language: python
  pass_filenames: false
  always_run: true
