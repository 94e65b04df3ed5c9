"""Builds the .vsix, installs it into real VS Code, and looks at the page.

The steps share one window, because starting the editor is the slow part.
"""

import shlex
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from building import build, needs_tex
from editors.code_server import code_server, until, window, write_json
from editors.draft import DRAFT, FAULT_OF_THE_PDF, FAULTS_OF_THE_SOURCE
from editors.samples import SAMPLES
from support import write
from tools import needs

EXTENSION = Path(__file__).parents[2] / "editors/vscode"
PAPER = r"""\documentclass{article}
\begin{document}
A sensor on the the pier times an echo.
Harbours go without, due to the fact that gauges are costly.
\end{document}
"""


class Project:
    """A paper that brings servers of its own. Each server notes its name when it is started."""

    def __init__(self, root):
        self.folder, self.bin, self.starts = root / "paper", root / "bin", root / "starts"
        self.starts.touch()
        for place in ("named", ".venv/bin", "on-path"):
            self.install(self.folder / place, place)
        self.configure(serverPath="${workspaceFolder}/named/deskcheck", rules={"wordy-phrase": "on"})
        (self.folder / "main.tex").write_text(PAPER)
        (self.folder / "draft.tex").write_text(DRAFT)
        (self.folder / "notes.md").write_text("# Notes\n\nThe tide is is high.\n")

    def install(self, folder, name):
        folder.mkdir(parents=True)
        python, starts = shlex.quote(sys.executable), shlex.quote(str(self.starts))
        (folder / "deskcheck").write_text(
            f'#!/bin/sh\necho {name} >> {starts}\nexec {python} -m deskcheck "$@"\n'
        )
        (folder / "deskcheck").chmod(0o755)

    def configure(self, **settings):
        named = {f"deskcheck.{key}": value for key, value in settings.items()}
        write_json(self.folder / ".vscode/settings.json", named)

    def started(self):
        return self.starts.read_text().split()


def packaged(folder):
    """Tests that run at the same time take turns, as they build in the same place."""
    fcntl = pytest.importorskip("fcntl")
    with (EXTENSION / "package.json").open() as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        subprocess.run([shutil.which("npm"), "run", "package", "--prefix", EXTENSION], check=True)
        return shutil.copy(EXTENSION / "deskcheck.vsix", folder)


@needs_tex
@needs("npm", "install Node.js 20 or later")
@needs("code-server", "micromamba install -c conda-forge code-server")
@needs("chromium", "apt-get install chromium")
def test_a_session_in_vs_code(tmp_path):
    project = Project(tmp_path)
    path = [project.folder / "on-path", "on-path", project.bin]
    with (
        code_server(tmp_path / "home", packaged(tmp_path), path) as address,
        window(address, project.folder, tmp_path / "failure.png") as code,
    ):
        for step in (
            an_untrusted_workspace_runs_none_of_its_servers,
            a_server_on_path_draws_squiggles,
            a_hover_explains_and_links_to_the_rendered_page,
            problems_and_the_menu_open_the_rendered_page,
            a_setting_applies_without_a_restart,
            a_quick_fix_mends_and_a_comment_silences,
            a_chosen_venue_reaches_the_status_bar,
            another_venue_is_asked_for_and_saved,
            a_first_draft_reaches_a_clean_checklist,
            rules_can_be_browsed,
            a_trusted_workspace_runs_its_own_server,
            the_server_restarts_and_logs,
        ):
            step(code, project)


@needs("npm", "install Node.js 20 or later")
@needs("code-server", "micromamba install -c conda-forge code-server")
@needs("chromium", "apt-get install chromium")
def test_each_format_starts_the_extension_in_vs_code(tmp_path):
    """Each in a folder and a window of its own, so that no other file has started it."""
    project = Project(tmp_path)
    project.install(project.bin, "installed")
    with code_server(tmp_path / "home", packaged(tmp_path), [project.bin]) as address:
        for name, text in SAMPLES.items():
            folder = tmp_path / name.replace(".", "-")
            write(folder, {name: text})
            with window(address, folder, tmp_path / "failure.png") as code:
                step = a_cell_is_checked_and_fixed if name.endswith(".ipynb") else a_file_is_checked_and_fixed
                step(code, name)
                code.page.keyboard.press("ControlOrMeta+s")
                until(lambda file=folder / name: "tide is high" in file.read_text())


def a_file_is_checked_and_fixed(code, name):
    code.open(name)
    expect(code.squiggles("warning")).to_have_count(1)
    code.fix_all(code.text, "tide is high.")


def a_cell_is_checked_and_fixed(code, name):
    code.open_notebook(name)
    preview = code.page.frame_locator("iframe.webview").frame_locator("#active-frame")
    preview.get_by_text("tide is is high.").dblclick()
    cell = code.page.locator(".markdown-cell-row .monaco-editor", has_text="high.")
    expect(cell.locator(".squiggly-warning")).to_have_count(1)
    expect(code.status).to_contain_text("words")
    expect(code.hover(cell.locator(".squiggly-warning"), "“is” is repeated.")).to_contain_text("How to fix")
    code.fix_all(cell.locator(".view-lines"), "tide is high.")
    expect(code.page.locator(".squiggly-warning")).to_have_count(0)


def an_untrusted_workspace_runs_none_of_its_servers(code, project):
    code.open("main.tex")
    message = code.toasts.filter(has_text="The deskcheck server was not found")
    expect(message).to_contain_text("once you trust the workspace")
    message.get_by_role("button", name="Copy Command").click()
    until(lambda: code.page.evaluate("navigator.clipboard.readText()") == "pipx install .")
    assert project.started() == []


def a_server_on_path_draws_squiggles(code, project):
    project.install(project.bin, "installed")
    code.status.click()
    expect(code.squiggles("warning")).to_have_count(1)
    expect(code.squiggles("info")).to_have_count(1)
    assert project.started() == ["installed"]


def a_hover_explains_and_links_to_the_rendered_page(code, project):
    hover = code.hover(code.squiggles("warning"), "“the” is repeated.")
    expect(hover).to_contain_text("How to fix")
    assert hover.inner_text().count("“the” is repeated.") == 1
    hover.locator("a.code-link").click()
    code.expect_rendered("doubled-word")


def problems_and_the_menu_open_the_rendered_page(code, project):
    code.run("View: Focus Problems (Errors, Warnings, Infos)")
    code.page.locator(".markers-panel a", has_text="wordy-phrase").click()
    code.expect_rendered("wordy-phrase")
    code.run("View: Toggle Panel Visibility")
    code.quick_fix(code.squiggles("warning"), "Open the page of doubled-word")
    code.expect_rendered("doubled-word")


def a_setting_applies_without_a_restart(code, project):
    project.configure(serverPath="${workspaceFolder}/named/deskcheck", rules={"wordy-phrase": "error"})
    expect(code.squiggles("error")).to_have_count(1)
    expect(code.squiggles("info")).to_have_count(0)
    assert project.started() == ["installed"]


def a_quick_fix_mends_and_a_comment_silences(code, project):
    code.quick_fix(code.squiggles("error"), "because")
    expect(code.text).to_contain_text("without, because gauges")
    expect(code.squiggles("error")).to_have_count(0)
    code.quick_fix(code.squiggles("warning"), "Disable doubled-word for this line")
    expect(code.text).to_contain_text("% deskcheck-disable-next-line doubled-word")
    expect(code.squiggles("warning")).to_have_count(0)


def a_chosen_venue_reaches_the_status_bar(code, project):
    expect(code.status).to_have_text("16 words")
    code.run("deskcheck: Choose Venue")
    code.pick("ACL 2026", prompt="Choose the venue")
    code.pick("short", prompt="Choose the kind")
    expect(code.status).to_contain_text("acl-2026")
    saved = tomllib.loads((project.folder / "deskcheck.toml").read_text())
    assert saved == {"venue": "acl-2026", "kind": "short"}
    expect(code.hover(code.status, "Checks that did not run")).to_contain_text("there is no main.pdf")
    (project.folder / "deskcheck.toml").unlink()
    expect(code.status).to_have_text("16 words")


def another_venue_is_asked_for_and_saved(code, project):
    code.run("deskcheck: Choose Venue")
    code.pick("Other venue…", prompt="Choose the venue")
    code.page.get_by_placeholder("The page limit").fill("6")
    code.page.keyboard.press("Enter")
    code.pick("Yes", prompt="Do references")
    code.pick("No", prompt="Is the review")
    expect(code.status).to_contain_text("venue.jsonc")
    assert '"pages_max": 6' in (project.folder / "venue.jsonc").read_text()
    (project.folder / "deskcheck.toml").unlink()
    expect(code.status).to_have_text("16 words")
    code.run("View: Close Other Editors in Group")


def a_first_draft_reaches_a_clean_checklist(code, project):
    page = code.page.locator('.monaco-editor[data-uri^="deskcheck:"] .view-lines')

    def retype(line, text=None):
        code.text.get_by_text(line).click()
        code.page.keyboard.press("End")
        code.page.keyboard.press("Shift+Home")
        code.page.keyboard.insert_text(text or "%")

    def save_and_build(last_change):
        code.page.keyboard.press("ControlOrMeta+s")
        until(lambda: last_change in (project.folder / "draft.tex").read_text())
        build(project.folder, "draft.tex")
        code.run("deskcheck: Ready to Submit?")

    code.open("draft.tex")
    expect(code.squiggles("error")).to_have_count(1)
    code.quick_fix(code.squiggles("error"), "\\&")
    code.run("deskcheck: Choose Venue")
    code.pick("aidc-2026", prompt="Choose the venue")
    code.pick("regular", prompt="Choose the kind")
    expect(code.status).to_contain_text("aidc-2026")
    code.open("draft.tex")
    code.quick_fix(code.squiggles("error").first, "Orla Venn")
    until(lambda: "Orla Venn" in (project.folder / "deskcheck.toml").read_text())
    retype("\\author", "\\author{Anonymous}")
    save_and_build("Anonymous")
    for fault in (FAULT_OF_THE_PDF, *FAULTS_OF_THE_SOURCE[2:]):
        expect(page).to_contain_text(f"FAILED {fault}")
    for line in ("{say which}", "{Acknowledgments}", "We thank"):
        retype(line)
    retype("\\noindent", "This line fits.")
    save_and_build("This line fits.")
    expect(page).to_contain_text("Ready: ")
    code.run("View: Close Editors in Other Groups")
    (project.folder / "deskcheck.toml").unlink()


def rules_can_be_browsed(code, project):
    code.run("deskcheck: Browse Rules")
    code.pick("undefined-acronym", prompt="Open the page of a rule")
    code.expect_rendered("undefined-acronym")


def a_trusted_workspace_runs_its_own_server(code, project):
    code.run("Workspaces: Manage Workspace Trust")
    code.page.locator(".workspace-trust-editor").get_by_role("button", name="Trust").first.click()
    until(lambda: project.started()[-1] == "named")
    code.page.locator(".monaco-modal-editor-block .codicon-close:visible").first.click()
    project.configure()
    until(lambda: project.started()[-1] == ".venv/bin")


def the_server_restarts_and_logs(code, project):
    before = project.started()
    code.run("deskcheck: Restart Server")
    until(lambda: project.started() == [*before, ".venv/bin"])
    code.open("notes.md")
    expect(code.squiggles("warning")).to_have_count(1)
    code.run("deskcheck: Show Log")
    expect(code.page.locator(".output-view")).to_contain_text(".venv/bin/deskcheck")
    expect(code.toasts).to_have_count(0)
