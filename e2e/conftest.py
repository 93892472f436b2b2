"""Real editors and a real browser, which `.ci/editors` installs. A missing tool fails the test."""

import os
import shutil
import sysconfig
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from e2e.workbench import PATIENCE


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
    """Not for the session: Playwright allows one instance at a time, and other modules may start theirs."""
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        yield browser
        browser.close()
