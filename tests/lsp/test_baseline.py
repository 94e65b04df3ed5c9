import pytest

from lsp.editor import until
from support import run_cli

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_baseline_on_the_disk_applies_while_typing(editor):
    editor.write("a.md", "We went to to the shop.\n")
    await editor.open("a.md")
    assert editor.diagnostics("a.md", "doubled-word")
    assert run_cli("baseline", cwd=editor.folder).returncode == 0
    editor.save("a.md")
    await until(lambda: not editor.diagnostics("a.md", "doubled-word"))
    await editor.replace("a.md", "We", "They ran to to a lake.\n\nWe")
    assert [each.range.start.line for each in editor.diagnostics("a.md", "doubled-word")] == [0]
    (editor.folder / ".deskcheck-baseline.json").unlink()
    editor.save("a.md")
    await until(lambda: len(editor.diagnostics("a.md", "doubled-word")) == 2)


async def test_a_file_takes_over_the_entries_of_its_old_name_once_that_is_gone(editor):
    editor.write("a.md", "We went to to the shop.\n")
    assert run_cli("baseline", cwd=editor.folder).returncode == 0
    editor.write("b.md", "We went to to the shop.\n")
    await editor.open("a.md")
    await editor.open("b.md")
    assert editor.diagnostics("b.md", "doubled-word")
    (editor.folder / "a.md").unlink()
    await until(lambda: not editor.diagnostics("b.md", "doubled-word"))
