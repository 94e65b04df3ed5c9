"""Several files, the disk, and documents that come and go."""

import pytest
from lsprotocol import types

from lsp.editor import until
from support import document

pytestmark = pytest.mark.asyncio(loop_scope="session")
MAIN = "\\documentclass{article}\n\\begin{document}\n\\section{One}\\label{sec:one}\n\\input{part}\n\\end{document}\n"
PART = "See Section~\\ref{sec:one}.\n"
SLIP = "We went to to town.\n"


@pytest.fixture
def paper(editor):
    editor.write("main.tex", MAIN)
    editor.write("part.tex", PART + SLIP)
    return editor


@pytest.mark.parametrize("part_is_open", [True, False])
async def test_an_edit_refreshes_the_other_files(paper, part_is_open):
    await paper.open("main.tex")
    if part_is_open:
        await paper.open("part.tex")
    await until(lambda: paper.squiggles("part.tex"))
    assert not paper.diagnostics("part.tex", "dangling-reference")

    paper.client.published.clear()
    await paper.replace("main.tex", "sec:one", "sec:two")
    await until(lambda: paper.diagnostics("part.tex", "dangling-reference"))
    assert [(params.uri, params.version) for params in paper.client.published] == [
        (paper.uri("main.tex"), 2),
        (paper.uri("part.tex"), 1 if part_is_open else None),
    ]


async def test_a_much_used_macro_is_checked_in_its_own_file_first_and_then_everywhere(editor):
    uses = "".join(f"We went \\way{{}} to town {number}.\n\n" for number in range(30))
    body = f"\\input{{one}}\n\\input{{two}}\n\nSee \\ref{{own}}. {SLIP}\nWe came \\way{{}} to town.\n"
    editor.write("one.tex", uses + "\\newcommand{\\own}{\\label{own}}\n")
    editor.write("two.tex", uses + "\\mark\n")
    editor.write("main.tex", document(body + "\\own\n", "\\def\\way{back}\\def\\mark{\\label{old}}\n"))
    await editor.open("main.tex")
    assert editor.squiggles("main.tex") == ["to to"]

    editor.client.published.clear()
    await editor.replace("main.tex", "back}\\def\\mark{\\label{old", "to}\\def\\mark{\\ref{nowhere")
    first = editor.client.published[0]
    assert (first.uri, first.version) == (editor.uri("main.tex"), 2)
    assert [each.code for each in first.diagnostics if each.severity <= 2] == ["doubled-word"] * 2
    await until(lambda: editor.diagnostics("two.tex", "dangling-reference"))
    assert len(editor.diagnostics("one.tex", "doubled-word")) == 30
    assert editor.published_versions("main.tex") == [2]


@pytest.mark.parametrize("only", [None, ["source.fixAll"]])
async def test_actions_follow_a_macro_that_was_just_edited_in_another_file(editor, only):
    editor.write("macros.tex", "\\newcommand{\\m}[1]{#1}\n")
    for name in ("one", "two"):
        editor.write(f"{name}.tex", document(f"\\input{{{name}-part}}", "\\input{macros}\n"))
        editor.write(f"{name}-part.tex", "".join(f"We call \\m{{teh}} in step {n}.\n\n" for n in range(30)))
    for name in ("macros", "one", "two", "one-part", "two-part"):
        await editor.open(f"{name}.tex")
    for old, new, is_prose in [("{#1}", "{\\ref{#1}}", False), ("{\\ref{#1}}", "{#1}", True)]:
        await editor.replace("macros.tex", old, new)
        for name in ("two-part.tex", "one-part.tex"):
            titles = await editor.actions(name, "teh", only)
            assert any(title.startswith("Fix all") for title in titles) == is_prose


async def test_files_whose_findings_stay_are_not_published_again(paper):
    await paper.open("main.tex")
    await until(lambda: paper.squiggles("part.tex"))
    for old, new in [("One", "Two"), ("Two", "Six")]:
        await paper.replace("main.tex", old, new)
    assert paper.published_versions("part.tex") == [None]


@pytest.mark.parametrize("announced", [True, False])
async def test_a_part_that_changes_on_the_disk_is_read_again(paper, announced):
    await paper.open("main.tex")
    await until(lambda: paper.squiggles("part.tex"))
    paper.write("part.tex", PART)
    if announced:
        event = types.FileEvent(paper.uri("part.tex"), types.FileChangeType.Changed)
        paper.client.workspace_did_change_watched_files(types.DidChangeWatchedFilesParams([event]))
    await until(lambda: not paper.diagnostics("part.tex"))


async def test_watchers_are_registered_where_the_client_can(editor):
    await editor.open("a.md", SLIP)
    can = editor.client.capabilities.workspace.did_change_watched_files.dynamic_registration
    methods = [registration.method for registration in editor.client.registrations]
    assert methods.count(types.WORKSPACE_DID_CHANGE_WATCHED_FILES) == bool(can)


async def test_a_config_applies_when_saved_and_its_faults_show_at_once(editor):
    await editor.open("a.md", SLIP)
    await editor.open("deskcheck.toml", '[rules]\ndoubled-wrod = "error"\n')
    assert "doubled-word" in editor.diagnostics("deskcheck.toml", "invalid-config")[0].message
    await editor.replace("deskcheck.toml", "wrod", "word")
    assert editor.diagnostics("deskcheck.toml") == []
    editor.save("deskcheck.toml")
    await until(lambda: editor.diagnostics("a.md")[0].severity == types.DiagnosticSeverity.Error)


async def test_an_excluded_file_is_quiet_though_open(editor):
    editor.write("deskcheck.toml", 'exclude = ["drafts/**"]\n')
    await editor.open("drafts/a.md", SLIP)
    assert editor.diagnostics("drafts/a.md") == []


async def test_closing_a_part_goes_back_to_the_disk_and_closing_all_clears(paper):
    await paper.open("main.tex")
    await paper.open("part.tex", PART)
    assert not paper.diagnostics("part.tex")
    paper.close("part.tex")
    await until(lambda: paper.squiggles("part.tex") == ["to to"])
    paper.close("main.tex")
    await until(lambda: not paper.diagnostics("part.tex"))


async def test_a_deleted_part_is_cleared(paper):
    await paper.open("main.tex")
    await until(lambda: paper.squiggles("part.tex"))
    (paper.folder / "part.tex").unlink()
    paper.client.workspace_did_delete_files(
        types.DeleteFilesParams([types.FileDelete(paper.uri("part.tex"))])
    )
    await until(lambda: not paper.diagnostics("part.tex"))


async def test_findings_follow_a_renamed_document(editor):
    editor.write("old.md", SLIP)
    await editor.open("old.md")
    (editor.folder / "old.md").rename(editor.folder / "new.md")
    editor.close("old.md")
    await editor.open("new.md")
    await until(lambda: not editor.diagnostics("old.md"))
    assert editor.squiggles("new.md") == ["to to"]


async def test_findings_come_under_the_clients_spelling_only(paper):
    await paper.open("main.tex")
    await until(lambda: paper.squiggles("part.tex"))
    spelling = paper.uri("part.tex").replace("part.tex", "p%61rt.tex")
    await paper.open(spelling)
    assert paper.squiggles(spelling) == ["to to"]
    assert paper.diagnostics("part.tex") == []


@pytest.mark.parametrize(("uri", "language"), [("untitled:Untitled-1", "latex"), ("file://", "markdown")])
async def test_an_untitled_document_goes_by_its_language_and_the_workspaces_config(editor, uri, language):
    editor.write("deskcheck.toml", '[rules]\ndoubled-word = "error"\n')
    await editor.open(uri, SLIP + "\n% It is is late.\n", language)
    assert editor.squiggles(uri) == (["to to"] if language == "latex" else ["to to", "is is"])
    assert editor.diagnostics(uri)[0].severity == types.DiagnosticSeverity.Error
    await editor.run((await editor.actions(uri, "to to"))["Disable doubled-word for this file"])
    assert editor.diagnostics(uri) == []


async def test_other_documents_are_left_alone(paper):
    old_version = paper.uri("part.tex").replace("file:", "git:")
    others = {
        old_version: "latex",
        "script.py": "python",
        "macros.sty": "tex",
        "untitled:Untitled-2": "python",
    }
    for name, language in others.items():
        paper.send_open(name, "It is is late.\n", language)
        paper.send_edit(name, 0, 0, "So. ")
        assert await paper.hover(name, "is is") is None
        assert await paper.actions(name, "is is") == {}
    await paper.open("main.tex")
    await until(lambda: paper.squiggles("part.tex") == ["to to"])
    assert not any(paper.published_versions(name) for name in others)
