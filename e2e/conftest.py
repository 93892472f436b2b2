"""Real editors and a real browser, which `.ci/editors` installs. A missing tool fails the test.

A few tests read other people's data, which lies beside the checkout. Without it they are skipped, by name.
"""

import os
import shutil
import sysconfig
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from e2e.workbench import PATIENCE, Workbench, install, serving
from tests.support import ROOT, write

_OUTSIDE = ROOT.parent / "shared"


def outside_data(relative_path):
    """Returns the path of a file or folder beside the checkout, or skips the test."""
    path = _OUTSIDE / relative_path
    if not path.exists():
        pytest.skip(f"the outside data {path} does not exist")
    return path


def pytest_terminal_summary(terminalreporter):
    """Says which outside data was missing, as pytest would only count the tests that it skipped."""
    reasons = {report.longrepr[2] for report in terminalreporter.stats.get("skipped", [])}
    for reason in sorted(reasons):
        terminalreporter.write_line(reason)


def program(name, folder=None):
    found = shutil.which(name, path=folder)
    if not found:
        pytest.fail(f"{name} is not in {folder or 'PATH'}: see .ci/editors", pytrace=False)
    return Path(found)


def editor_program(name):
    if not os.environ.get("GDLINT_EDITORS"):
        pytest.fail("GDLINT_EDITORS is not set: see .ci/editors", pytrace=False)
    return program(name, os.path.abspath(os.path.join(os.environ["GDLINT_EDITORS"], "bin")))


@pytest.fixture(scope="session")
def code_server():
    return editor_program("code-server")


@pytest.fixture(scope="session")
def nvim():
    return editor_program("nvim")


@pytest.fixture(scope="session")
def gdlint_server():
    return program("gdlint-server", sysconfig.get_path("scripts"))


@pytest.fixture(scope="module")
def chromium():
    """It lasts for one module, as Playwright allows one instance at a time and others may start theirs."""
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def trusting(code_server, tmp_path_factory):
    """This is the address of a VS Code that trusts every folder."""
    with serving(code_server, tmp_path_factory.mktemp("home"), "--disable-workspace-trust") as address:
        yield address


@pytest.fixture
def page(chromium):
    context = chromium.new_context(viewport={"width": 1440, "height": 800}, locale="en-US")
    yield context.new_page()
    context.close()


@pytest.fixture
def open_game(page, trusting, tmp_path, gdlint_server):
    """Writes a game and opens one of its files, or with None only its folder."""

    def open_game(files, file_name, workspace="."):
        game = write(tmp_path, files)
        install(game / workspace, gdlint_server)
        return Workbench(page, trusting, file_name and game / file_name, game / workspace)

    return open_game
