"""A file of each format for the real editors. Each has one finding, the doubled word of `SENTENCE`."""

from notebooks import code, notebook
from support import document

SENTENCE = "The café 🌊 is shut, and the tide is is high."
SAMPLES = {
    "notes.qmd": f"# Notes\n\n{SENTENCE}\n",
    "notes.Rmd": f"# Notes\n\n{SENTENCE}\n",
    "notes.mdx": f"# Notes\n\n{SENTENCE}\n",
    "notes.Rnw": document(f"<<>>=\nx$to %in% y # to to\n@\n\n{SENTENCE.replace('🌊 ', '')}"),
    "notes.typ": f"= Notes\n\n#let x = (1, 1)\n\n{SENTENCE}\n",
    "notes.rst": f"Notes\n=====\n\n{SENTENCE}\n",
    "notes.ipynb": notebook("# Notes", code("print('to to')"), f'We read "the log".\n\n{SENTENCE}'),
}
