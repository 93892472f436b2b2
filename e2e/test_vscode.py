"""The packaged extension in a real VS Code. Set GDLINT_SCREENSHOT to a file to keep the README's picture."""

import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from e2e.workbench import Workbench, serving, until
from tests.support import ROOT, write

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


@pytest.fixture(scope="module")
def trusting(code_server, tmp_path_factory):
    with serving(code_server, tmp_path_factory.mktemp("home"), "--disable-workspace-trust") as address:
        yield address


@pytest.fixture
def page(chromium):
    context = chromium.new_context(viewport={"width": 1440, "height": 800}, locale="en-US")
    yield context.new_page()
    context.close()


@pytest.fixture
def game(tmp_path):
    return write(tmp_path / "lantern-harbour", {"ui.json": DESIGN})


def install(game, command):
    """Puts a server in the game's virtual environment. Returns the file that lists its processes."""
    started = game.parent / "started"
    write(game, {".venv/bin/gdlint-server": f'#!/bin/sh\necho $$ >> "{started}"\nexec "{command}" "$@"\n'})
    (game / ".venv/bin/gdlint-server").chmod(0o755)
    return started


def test_a_squiggle_marks_the_token_and_a_quick_fix_removes_it(page, trusting, game, gdlint_server):
    install(game, gdlint_server)
    editor = Workbench(page, trusting, game / "ui.json")
    expect(editor.squiggles).to_have_count(1)
    squiggle, token = until(editor.squiggles.bounding_box), editor.box_of('"markt"')
    assert squiggle["x"] == pytest.approx(token["left"], abs=2)
    assert squiggle["width"] == pytest.approx(token["width"], abs=2)
    assert token["top"] < squiggle["y"] + squiggle["height"] / 2 < token["bottom"]

    editor.click_after("markt")
    editor.quick_fix("market")
    expect(editor.line('"卖鱼🐟", "from": "harbour", "to": "market"}')).to_be_visible()
    expect(editor.squiggles).to_have_count(0)


def test_the_graph_follows_edits_and_a_click_goes_to_the_line(page, trusting, game, gdlint_server):
    install(game, gdlint_server)
    refused = []
    page.on("console", lambda line: "Content Security Policy" in line.text and refused.append(line.text))
    editor = Workbench(page, trusting, game / "ui.json")
    editor.run("gdlint: Show graph")
    nodes, message = editor.preview.locator("[data-node]"), editor.preview.locator("#message")
    expect(nodes).to_have_count(3)

    editor.type_after('"level": 0},', ' {"id": "inn", "name": "<b>客栈</b>", "level": ')
    expect(message).not_to_be_empty()
    expect(nodes).to_have_count(3)
    page.keyboard.insert_text("1},")
    expect(nodes).to_have_count(4)
    expect(message).to_be_empty()
    expect(nodes.filter(has_text="<b>客栈</b>")).to_be_visible()

    nodes.filter(has_text="船坞").click()
    expect(editor.position).to_contain_text("Ln 5,")

    picture = editor.preview.locator("svg")
    fitted = picture.bounding_box()["width"]
    editor.preview.get_by_title("Zoom in").click()
    until(lambda: picture.bounding_box()["width"] > fitted * 1.2)
    editor.preview.get_by_text("Fit", exact=True).click()
    until(lambda: picture.bounding_box()["width"] == fitted)
    assert not [text for text in refused if "'nonce-" in text or "default-src 'none'" in text]


def test_the_example_game_shows_its_faults_in_unopened_files_too(page, trusting, game, gdlint_server):
    shutil.copytree(ROOT / "config/broken", game, dirs_exist_ok=True)
    install(game, gdlint_server)
    editor = Workbench(page, trusting, game / "ui.json")
    editor.run("View: Toggle Primary Side Bar Visibility")
    editor.run("gdlint: Show graph")
    expect(editor.preview.locator("[data-node]", has_text="鱼类图鉴")).to_be_visible()
    editor.run("View: Focus Problems")
    for rule in ("dangling-sink", "dependency-inversion", "undeclared-state-var", "orphan-screen"):
        expect(editor.problems.filter(has_text=rule)).to_have_count(1)
    if os.environ.get("GDLINT_SCREENSHOT"):
        page.screenshot(path=os.environ["GDLINT_SCREENSHOT"])


def test_unsaved_settings_take_effect(page, trusting, game, gdlint_server):
    install(game, gdlint_server)
    write(game, {"gdlint.toml": "[rules]\n# none yet\n"})
    editor = Workbench(page, trusting, game / "gdlint.toml")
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
    os.kill(second, 9)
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


def test_a_server_that_cannot_start_is_reported(page, trusting, game):
    install(game, "/no/such/python")
    editor = Workbench(page, trusting, game / "ui.json")
    editor.notices.filter(has_text="files are not being checked").get_by_text("Show output").click()
    expect(page.locator(".output-view")).to_contain_text("/no/such/python")


def test_the_settings_choose_the_server_and_the_language(page, trusting, game, gdlint_server):
    install(game, "/no/such/python")
    write(game, {".vscode/settings.json": {"gdlint.serverPath": str(gdlint_server), "gdlint.language": "zh"}})
    editor = Workbench(page, trusting, game / "ui.json")
    editor.run("View: Focus Problems")
    expect(editor.problems.filter(has_text="unknown-reference")).to_contain_text(re.compile("[一-鿿]"))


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
