"""The packaged extension in a real VS Code. Set GDLINT_SCREENSHOT to a file to keep the README's picture."""

import json
import os
import re
import shutil
import signal

import pytest
from playwright.sync_api import expect

from e2e.workbench import Workbench, install, install_script, serving, soon, until
from tests.support import ROOT, gdlint, write

DESIGN = """{
  "screens": [
    {"id": "harbour", "name": "港口", "level": 0},
    {"id": "market", "name": "鱼市", "level": 1},
    {"id": "shipyard", "name": "船坞", "level": 1}
  ],
  "edges": [
    {"from": "harbour", "to": "shipyard"},
    {"note": "卖鱼🐟", "from": "harbour", "to": "markt"}
  ]
}
"""


@pytest.fixture
def game(tmp_path):
    return write(tmp_path / "lantern-harbour", {"ui.json": DESIGN})


def test_a_squiggle_marks_the_token_and_a_quick_fix_removes_it(page, trusting, game, gdlint_server):
    install(game, gdlint_server)
    editor = Workbench(page, trusting, game / "ui.json")
    expect(editor.squiggles).to_have_count(1)

    def lies_under_the_token():
        """The editor moves while the side bar and the fonts load."""
        squiggle, token = until(editor.squiggles.bounding_box), editor.box_of('"markt"')
        return (
            squiggle["x"] == pytest.approx(token["left"], abs=2)
            and squiggle["width"] == pytest.approx(token["width"], abs=2)
            and token["top"] < squiggle["y"] + squiggle["height"] / 2 < token["bottom"]
        )

    until(lies_under_the_token)

    editor.click_after("markt")
    editor.show_quick_fixes("market")
    page.keyboard.press("Enter")
    expect(editor.line('"卖鱼🐟", "from": "harbour", "to": "market"}')).to_be_visible()
    expect(editor.squiggles).to_have_count(0)


def test_the_example_game_shows_its_faults_in_unopened_files_too(page, trusting, game, gdlint_server):
    shutil.copytree(ROOT / "config/broken", game, dirs_exist_ok=True)
    faults = json.loads(gdlint(game, "check", "--format", "json").stdout)["diagnostics"]
    write(game, {".vscode/settings.json": {"problems.defaultViewMode": "table", "editor.fontSize": 12}})
    install(game, gdlint_server)
    editor = Workbench(page, trusting, game / "ui.json")
    editor.wait_for_errors(len(faults))
    editor.run("View: Toggle Primary Side Bar Visibility")
    editor.run("gdlint: Show graph")
    expect(editor.preview.locator("[data-node]", has_text="鱼类图鉴")).to_be_visible()
    editor.run("View: Focus Problems")
    for rule in ("dangling-sink", "dependency-inversion", "undeclared-state-var", "orphan-screen"):
        expect(editor.problems.filter(has_text=rule)).to_have_count(1)
    editor.click_after('"id": "fish_a')
    editor.show_quick_fixes("logbook")
    if os.environ.get("GDLINT_SCREENSHOT"):
        page.screenshot(path=os.environ["GDLINT_SCREENSHOT"])
    page.keyboard.press("Enter")
    expect(editor.problems).to_have_count(len(faults) - 1)
    expect(editor.preview.locator("svg")).not_to_contain_text("orphan-screen")


def test_completion_hover_and_rename(page, trusting, game, gdlint_server):
    install(game, gdlint_server)
    editor = Workbench(page, trusting, game / "ui.json")
    expect(editor.squiggles).to_have_count(1)
    editor.click_after('"markt')
    page.keyboard.press("Backspace")
    editor.complete("market")
    expect(editor.line('"to": "market"}')).to_be_visible()

    editor.click_after('"to": "ship')
    hover = page.locator(".monaco-hover", has_text="船坞")
    until(lambda: editor.run("Show or Focus Hover") or soon(hover.is_visible))

    editor.rename("shipyard", "dock")
    expect(editor.line('"dock"')).to_have_count(2)


def test_saving_can_apply_the_safe_fixes(page, trusting, game, gdlint_server):
    install(game, gdlint_server)
    on_save = {"editor.codeActionsOnSave": {"source.fixAll.gdlint": "explicit"}}
    write(game, {"ui.json": DESIGN.replace("markt", "Market"), ".vscode/settings.json": on_save})
    editor = Workbench(page, trusting, game / "ui.json")
    editor.wait_for_errors(1)
    editor.type_after("卖鱼", "去")
    expect(editor.line("卖鱼去")).to_be_visible()
    page.keyboard.press("Control+s")
    mended = DESIGN.replace("markt", "market").replace("卖鱼", "卖鱼去")
    until(lambda: (game / "ui.json").read_bytes() == mended.encode())


def test_unsaved_settings_take_effect(page, trusting, game, gdlint_server):
    install(game, gdlint_server)
    write(game, {"gdlint.toml": "[rules]\n# none yet\n"})
    editor = Workbench(page, trusting, game / "gdlint.toml")
    editor.wait_for_errors(1)
    editor.run("View: Focus Problems")
    finding = editor.problems.filter(has_text="unknown-reference")
    expect(finding.locator(".codicon-error")).to_be_visible()
    editor.type_after("# none yet", '\nunknown-reference = "warning"')
    expect(finding.locator(".codicon-warning")).to_be_visible()


def test_a_restart_replaces_the_process_and_so_does_a_crash(page, trusting, game, gdlint_server):
    started = install(game, gdlint_server)
    editor = Workbench(page, trusting, game / "ui.json")
    expect(editor.squiggles).to_have_count(1)
    editor.run("gdlint: Restart server")
    first, second = until(lambda: processes(started, 2))
    until(lambda: not os.path.exists(f"/proc/{first}"))
    expect(editor.squiggles).to_have_count(1)

    editor.type_after('"to": "ship', "p")
    expect(editor.squiggles).to_have_count(2)
    os.kill(second, signal.SIGKILL)
    until(lambda: processes(started, 3))
    editor.type_after('"to": "shipp', "p")
    expect(editor.squiggles).to_have_count(3)
    expect(editor.notices.filter(has_text="gdlint")).to_have_count(0)


def processes(started, count):
    found = [int(line) for line in started.read_text().split()]
    return found if len(found) == count else None


def test_without_a_server_it_says_how_to_install_one(page, trusting, game, gdlint_server):
    editor = Workbench(page, trusting, game / "ui.json")
    notice = editor.notices.filter(has_text="pipx install")
    expect(notice).to_be_visible()
    install(game, gdlint_server)
    notice.get_by_text("Try again").click()
    expect(editor.squiggles).to_have_count(1)


@pytest.mark.parametrize(
    ("script", "reason"),
    [("#!/bin/sh\necho No module named gdlint >&2", "No module named"), ("#!/moved/python", "ENOENT")],
    ids=["ends at once", "its Python is gone"],
)
def test_a_server_that_cannot_start_is_reported_once(page, trusting, game, script, reason):
    install_script(game, script)
    editor = Workbench(page, trusting, game / "ui.json")
    editor.notices.filter(has_text="files are not being checked").get_by_text("Show output").click()
    expect(page.locator(".output-view")).to_contain_text("[error]")
    editor.run("View: Toggle Maximized Panel")  # Only the lines in sight are in the page.
    expect(page.locator(".output-view")).to_contain_text(reason)
    expect(editor.notices.filter(has_text="gdlint")).to_have_count(0)


def test_the_settings_choose_the_server_and_the_language(page, trusting, game, gdlint_server):
    install_script(game, "#!/bin/false")
    write(game, {".vscode/settings.json": {"gdlint.serverPath": str(gdlint_server), "gdlint.language": "zh"}})
    editor = Workbench(page, trusting, game / "ui.json")
    editor.wait_for_errors(1)
    editor.run("View: Focus Problems")
    expect(editor.problems.filter(has_text="unknown-reference")).to_contain_text(re.compile("[一-鿿]"))


def test_its_own_words_follow_the_display_language(page, code_server, tmp_path, game):
    # A language pack that translates nothing is enough for VS Code to change its language.
    write(tmp_path, {"words.json": {"contents": {}}})
    pack = {
        "hash": "empty",
        "extensions": [{"extensionIdentifier": {"id": "test.chinese"}, "version": "1.0.0"}],
        "translations": {"vscode": str(tmp_path / "words.json")},
    }
    home = write(tmp_path / "home", {"data/languagepacks.json": {"zh-cn": pack}})
    with serving(code_server, home, "--disable-workspace-trust", "--locale", "zh-cn") as address:
        editor = Workbench(page, address, game / "ui.json")
        expect(editor.notices.filter(has_text="找不到 gdlint-server")).to_be_visible()
        editor.run("gdlint: 显示设计图")
        expect(editor.preview.locator("#message")).to_have_text("gdlint-server 未运行。")
        expect(editor.preview.get_by_placeholder("查找节点")).to_be_visible()


def test_nothing_runs_until_the_workspace_is_trusted(page, code_server, tmp_path, game, gdlint_server):
    started = install(game, gdlint_server)
    write(game, {"ui.json": DESIGN.replace('"screens"', '"a": 1, "a": 2, "screens"')})
    with serving(code_server, tmp_path / "home") as address:
        editor = Workbench(page, address, game / "ui.json")
        # VS Code's own JSON extension has had time to start a server and find the repeated key.
        expect(page.locator(".squiggly-warning").first).to_be_attached()
        assert not started.exists()
        editor.run("Workspaces: Manage Workspace Trust")
        page.get_by_role("button", name="Trust", exact=True).click()
        until(started.exists)
