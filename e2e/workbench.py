"""A real VS Code (code-server) with our extension installed, and the ways in which a user works it."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager
from urllib.parse import quote

from playwright.sync_api import expect

from tests.support import ROOT, write

PATIENCE = 120  # Seconds. Only a failing test waits so long.
VSIX = ROOT / "editors/vscode/gdlint.vsix"

QUIET_SETTINGS = {
    "breadcrumbs.enabled": False,
    "chat.disableAIFeatures": True,
    "editor.hover.enabled": "off",
    "editor.minimap.enabled": False,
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


class Workbench:
    def __init__(self, page, address, file):
        self.page = page
        self.squiggles = page.locator(".monaco-editor .squiggly-error")
        self.problems = page.locator(".markers-panel .monaco-list-row")
        self.notices = page.locator(".notification-list-item")
        self.position = page.locator('[id="status.editor.selection"]')
        self.preview = page.frame_locator("iframe.webview").frame_locator("#active-frame")
        page.set_default_timeout(PATIENCE * 1000)
        payload = json.dumps([["openFile", f"vscode-remote://{address}{file}"]])
        page.goto(f"http://{address}/?folder={quote(str(file.parent))}&payload={quote(payload)}")
        expect(page.locator(".view-line").first).to_be_visible()

    def wait_for_errors(self, count):
        """In the whole workspace. Once there are any, start-up is over and no longer takes the focus."""
        expect(self.page.locator('[id="status.problems"]')).to_have_text(re.compile(rf"^\s*{count}\s"))

    def line(self, text):
        return self.page.locator(".editor-instance .view-line", has_text=text)

    def box_of(self, text):
        return until(lambda: self.page.evaluate(GLYPHS, text))

    def click_after(self, text):
        box = self.box_of(text)
        self.page.mouse.click(box["right"] - 1, box["top"] + box["height"] / 2)

    def type_after(self, text, typed):
        """All at once, so that the editor neither closes brackets nor suggests."""
        self.click_after(text)
        self.page.keyboard.insert_text(typed)

    def run(self, command):
        self.page.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(f">{command}")
        expect(self.page.locator(".quick-input-list .monaco-list-row.focused")).to_contain_text(command)
        self.page.keyboard.press("Enter")

    def show_quick_fixes(self, first):
        self.page.keyboard.press("Control+.")
        expect(self.page.locator(".action-widget .monaco-list-row.focused")).to_contain_text(first)
