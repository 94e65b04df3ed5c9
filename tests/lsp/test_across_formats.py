"""An edit that is not saved shows in the other file whose link or reference it breaks."""

import pytest

from linked_projects import LINKED
from lsp.editor import until
from support import write

pytestmark = pytest.mark.asyncio(loop_scope="session")
LANGUAGES = {
    "typ": "typst",
    "rst": "restructuredtext",
    "Rnw": "rnoweb",
    "qmd": "quarto",
    "md": "markdown",
    "ipynb": "json",
    "bib": "bibtex",
    "yml": "yaml",
}


@pytest.mark.parametrize("project", LINKED.values(), ids=LINKED)
async def test_an_unsaved_edit_breaks_another_file(editor, project):
    write(editor.folder, project.files)
    await editor.open(project.referrer, language=LANGUAGES[project.referrer.partition(".")[2]])
    assert not editor.diagnostics(project.referrer, project.rule)
    editor.send_open(project.target, language=LANGUAGES[project.target.partition(".")[2]])
    start = project.files[project.target].index("tides")
    editor.send_edit(project.target, start, start + len("tides"), "floods")
    await until(lambda: editor.diagnostics(project.referrer, project.rule))
    editor.close(project.target)
    await until(lambda: not editor.diagnostics(project.referrer, project.rule))
