"""Real VS Code (code-server) on the loopback address, in a real browser, with nothing of the user's own."""

import json
import os
import re
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

PATIENCE = 60
QUIET = {
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "extensions.ignoreRecommendations": True,
    "json.schemaDownload.enable": False,
    "workbench.enableExperiments": False,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.reduceMotion": "on",
    "chat.disableAIFeatures": True,
    "git.enabled": False,
    "files.autoSave": "off",
    "editor.minimap.enabled": False,
    "security.workspace.trust.startupPrompt": "never",
}
OFFLINE = ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


def write_json(path, value):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(value))


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "what was waited for did not happen"
        time.sleep(0.1)
    return result


@contextmanager
def code_server(home, vsix, path, settings=None):
    """Installs the extension and yields the editor's address. Only `path` and the system's tools are on PATH."""
    write_json(home / "data/User/settings.json", QUIET | (settings or {}))
    # conda-forge's launcher wants the node beside it, but the rest of that folder might hold a deskcheck.
    program, tools = shutil.which("code-server"), home / "tools"
    tools.mkdir()
    (tools / "node").symlink_to(shutil.which("node", path=Path(program).parent) or shutil.which("node"))
    env = {
        "HOME": str(home),
        "PATH": os.pathsep.join([*map(str, path), str(tools), os.defpath]),
        "EXTENSIONS_GALLERY": "{}",
        # Keeps this PATH, instead of a login shell's.
        "VSCODE_CLI": "1",
    }
    command = [program, "--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    command += ["--disable-telemetry", "--disable-update-check"]
    subprocess.run([*command, "--install-extension", vsix], env=env, check=True)
    command += ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-proxy"]
    log = home / "code-server.log"
    with log.open("w") as output:
        process = subprocess.Popen(command, env=env, stdout=output, stderr=output, start_new_session=True)
    try:
        yield until(lambda: re.search(r"http://127\.0\.0\.1:\d+", log.read_text()))[0]
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@contextmanager
def window(address, folder, failure_picture, **options):
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        page = browser.new_page(
            viewport={"width": 1280, "height": 800},
            permissions=["clipboard-read", "clipboard-write"],
            **options,
        )
        page.set_default_timeout(PATIENCE * 1000)
        try:
            page.goto(f"{address}/?folder={folder}")
            yield Window(page)
        except Exception as error:
            page.screenshot(path=failure_picture)
            error.add_note(f"The window looked like {failure_picture}")
            raise
        finally:
            browser.close()


class Window:
    """What a user does and sees."""

    def __init__(self, page):
        self.page = page
        self.editor = page.locator(".editor-instance .monaco-editor").first
        self.text = self.editor.locator(".view-lines")
        self.status = page.locator('.statusbar-item[id="deskcheck.deskcheck.status"]')
        self.toasts = page.locator(".notification-toast")

    def squiggles(self, severity):
        return self.editor.locator(f".squiggly-{severity}")

    def open(self, name):
        # A tooltip under the resting pointer would cover the next file.
        self.page.mouse.move(0, 0)
        self.page.locator(".explorer-folders-view").get_by_text(name, exact=True).dblclick()
        expect(self.editor).to_have_attribute("data-uri", re.compile(f"/{re.escape(name)}$"))

    def open_notebook(self, name):
        """Until the built-in extension for notebooks has loaded, the file opens as JSON."""

        def open_afresh():
            if self.page.locator(".tab").count():
                self.run("View: Close All Editors")
            self.page.locator(".explorer-folders-view").get_by_text(name, exact=True).dblclick()

        self._repeat(open_afresh, self.page.locator(".statusbar-item", has_text="Cell 1 of"))

    def run(self, title):
        self.page.keyboard.press("F1")
        self.pick(title, typed=f">{title}")

    def pick(self, label, typed=None, prompt=""):
        box = self.page.locator(".quick-input-widget")
        (box.get_by_placeholder(prompt) if prompt else box.locator(".quick-input-box input")).fill(
            typed or label
        )
        box.locator(".monaco-list-row").get_by_text(label, exact=True).first.click()

    def point_at(self, target):
        """With the bare mouse, as a squiggle lies under the text and takes no events."""

        def moved():
            if box := target.bounding_box():
                self.page.mouse.move(0, 0)
                self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
            return box

        until(moved)

    def hover(self, target, text):
        hover = self.page.locator(".monaco-hover:visible", has_text=text)
        self._repeat(lambda: self.point_at(target), hover)
        return hover

    def quick_fix(self, target, title):
        def open_menu():
            self.page.keyboard.press("Escape")
            self.point_at(target)
            self.page.mouse.down()
            self.page.mouse.up()
            self.page.keyboard.press("ControlOrMeta+.")

        action = self.page.locator(".action-widget .monaco-list-row", has_text=title).first
        self._repeat(open_menu, action)
        # The menu ignores clicks until the mouse has moved over it.
        self.point_at(action)
        action.click()

    def fix_all(self, lines, wanted):
        self._repeat(lambda: self.run("deskcheck: Fix All"), lines.filter(has_text=wanted))

    def expect_rendered(self, heading):
        """Waits for a Markdown preview with this heading, and closes it."""
        preview = self.page.frame_locator("iframe.webview").frame_locator("#active-frame")
        expect(preview.locator("h1")).to_have_text(heading)
        self.page.locator(".tab", has_text=f"Preview {heading}").click(button="middle")
        expect(self.page.locator("iframe.webview")).to_have_count(0)

    def _repeat(self, gesture, result):
        """A hover or a menu closes when fresh findings arrive, and a user would just try again."""

        def appeared():
            gesture()
            with suppress(AssertionError):
                expect(result).to_be_visible(timeout=5000)
            return result.is_visible()

        until(appeared)
