"""A real VS Code (code-server) with our extension installed, and the ways in which a user works it."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from urllib.parse import quote

from playwright.sync_api import TimeoutError as PlaywrightTimeout
from playwright.sync_api import expect

from tests.support import ROOT, write

PATIENCE = 120  # Seconds. Only a failing test waits so long.
_SECONDS_FOR_A_TRY = 8
VSIX = ROOT / "editors/vscode/gdlint.vsix"

QUIET_SETTINGS = {
    "breadcrumbs.enabled": False,
    "chat.disableAIFeatures": True,
    "editor.hover.enabled": "off",
    "editor.minimap.enabled": False,
    "editor.lightbulb.enabled": "off",
    "editor.occurrencesHighlight": "off",
    "editor.stickyScroll.enabled": False,
    "editor.wordBasedSuggestions": "off",
    "files.autoSave": "off",
    "git.enabled": False,
    "json.schemaDownload.enable": False,
    "security.workspace.trust.startupPrompt": "never",
    "workbench.activityBar.location": "hidden",
    "workbench.colorTheme": "Default Light Modern",
    "workbench.reduceMotion": "on",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "workbench.startupEditor": "none",
}

# The box in which a text is drawn. In one step, as Monaco replaces its lines; it draws spaces as U+00A0.
GLYPHS = """(text) => {
    const textOf = (line) => line.textContent.replaceAll("\\u00a0", " ");
    const lines = [...document.querySelectorAll(".editor-instance .view-line")];
    const line = lines.find((line) => textOf(line).includes(text));
    if (!line) return null;
    const letters = [];
    const nodes = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
    while (nodes.nextNode())
        for (let at = 0; at < nodes.currentNode.length; at++) letters.push([nodes.currentNode, at]);
    const start = textOf(line).indexOf(text);
    const [node, at] = letters[start + text.length - 1];
    const range = new Range();
    range.setStart(...letters[start]);
    range.setEnd(node, at + 1);
    return range.getBoundingClientRect().toJSON();
}"""
CURSOR = 'document.querySelector(".monaco-editor.focused .cursor")?.getBoundingClientRect().toJSON()'


@contextmanager
def serving(code_server, home, *flags):
    """Yields the address. No gdlint is on its PATH, and its own Node comes first, as its extensions need."""
    assert VSIX.exists(), "build the extension first: see .ci/editors"
    write(home, {"data/User/settings.json": QUIET_SETTINGS})
    environment = {
        "HOME": str(home),
        "PATH": f"{code_server.parent}:{os.defpath}",
        "EXTENSIONS_GALLERY": "{}",
    }
    command = [code_server, "--user-data-dir", home / "data", "--extensions-dir", home / "extensions"]
    subprocess.run([*command, "--install-extension", VSIX], env=environment, check=True, timeout=PATIENCE)
    command += [
        "--bind-addr",
        "127.0.0.1:0",
        "--auth",
        "none",
        "--disable-telemetry",
        "--disable-update-check",
    ]
    log = home / "log"
    with log.open("w") as output:
        process = subprocess.Popen(
            [*command, *flags], env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        yield until(lambda: re.search(r"listening on http://([\d.:]+)/", log.read_text()))[1]
    finally:
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def until(condition):
    """Polls for what Playwright cannot wait on."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.05)
    return result


def install_script(game, script):
    """Makes a script the server of the game's virtual environment."""
    write(game, {".venv/bin/gdlint-server": script})
    (game / ".venv/bin/gdlint-server").chmod(0o755)


def install(game, server):
    """Returns the file that lists the server's processes."""
    started = game / ".venv/started"
    install_script(game, f'#!/bin/sh\necho $$ >> "{started}"\nexec "{server}" "$@"\n')
    return started


def soon(condition):
    """Returns whether a condition holds within a few seconds."""
    deadline = time.monotonic() + _SECONDS_FOR_A_TRY
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True


class Workbench:
    """VS Code drops a key that comes before its feature is ready, and closes a widget that loses the focus.

    So each step here is done again until what it is for can be seen.
    """

    def __init__(self, page, address, file, folder=None):
        """With no file, only the folder is opened."""
        self.page = page
        self.squiggles = page.locator(".monaco-editor .squiggly-error")
        self.problems = page.locator(".markers-panel .monaco-list-row")
        self.notices = page.locator(".notification-list-item")
        self.position = page.locator('[id="status.editor.selection"]')
        self.tab = page.locator(".editor-group-container.active .tab.active")
        self.preview = page.frame_locator("iframe.webview").frame_locator("#active-frame")
        page.set_default_timeout(PATIENCE * 1000)
        self._folder_url = f"http://{address}/?folder={quote(str(folder or file.parent))}"
        if file:
            payload = json.dumps([["openFile", f"vscode-remote://{address}{quote(str(file))}"]])
            page.goto(f"{self._folder_url}&payload={quote(payload)}")
            expect(page.locator(".view-line").first).to_be_visible()
        else:
            page.goto(self._folder_url)

    def reload(self):
        """A payload in the address would open its file in place of the editors that were open."""
        self.page.evaluate("url => history.replaceState(null, '', url)", self._folder_url)
        with self.page.expect_event("load"):
            self.run("Developer: Reload Window")

    def wait_for_errors(self, count):
        """Counts those of the whole workspace."""
        expect(self.page.locator('[id="status.problems"]')).to_have_text(re.compile(rf"^\s*{count}\s"))

    def line(self, text):
        return self.page.locator(".editor-instance .view-line", has_text=text)

    def box_of(self, text):
        return until(lambda: self.page.evaluate(GLYPHS, text))

    def click_after(self, text):
        def is_there():
            box, cursor = self.box_of(text), self.page.evaluate(CURSOR)
            return cursor and abs(cursor["left"] - box["right"]) < 4 and abs(cursor["top"] - box["top"]) < 8

        def click():
            box = self.box_of(text)
            self.page.mouse.click(box["right"] - 1, box["top"] + box["height"] / 2)
            return soon(is_there)

        until(click)

    def type_after(self, text, typed):
        """Types it all at once, so that the editor neither closes brackets nor suggests."""
        self.click_after(text)
        self.page.keyboard.insert_text(typed)

    def press_until(self, key, selector, text=None):
        """Returns the widget that a key brings up."""
        widget = self.page.locator(selector, has_text=text).first

        def press():
            self.page.keyboard.press("Escape")
            self.page.keyboard.press(key)
            return soon(widget.is_visible)

        until(press)
        return widget

    def run(self, command):
        self._pick("F1", f">{command}", command)

    def open(self, file_name):
        self._pick("Control+p", file_name, file_name)
        expect(self.tab).to_contain_text(file_name)

    def _pick(self, key, typed, label):
        box = self.page.locator(".quick-input-box input")
        row = self.page.locator(".quick-input-list .monaco-list-row.focused", has_text=label)

        def pick():
            self.page.keyboard.press(key)
            if soon(box.is_visible):
                with suppress(PlaywrightTimeout):
                    box.fill(typed, timeout=_SECONDS_FOR_A_TRY * 1000)
                    row.click(timeout=_SECONDS_FOR_A_TRY * 1000)
                    return True
            self.page.keyboard.press("Escape")
            return False

        until(pick)

    def show_quick_fixes(self, first):
        self.press_until("Control+.", ".action-widget .monaco-list-row.focused", first)

    def complete(self, first):
        self.press_until("Control+Space", ".suggest-widget.visible .monaco-list-row.focused", first)
        self.page.keyboard.press("Enter")

    def rename(self, old, new):
        box = self.press_until("F2", ".rename-box input")
        expect(box).to_have_value(old)
        box.fill(new)
        box.press("Enter")

    def go_to_definition(self, file_name):
        self.press_until("F12", ".tab.active", file_name)

    def show_notices(self):
        """A notice that is no error fades after a few seconds, and is then only in this list."""
        self.run("Notifications: Show Notifications")
