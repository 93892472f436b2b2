"""A small game with two tables, and ways to commit it and to read what gdlint says of it."""

import json
import os
import shlex
import sys

import pytest

from tests.support import gdlint, git, write
from tests.workbooks import xlsx

BASELINE = "gdlint-baseline.json"
SETTINGS = """
[tables.item]
files = "data/item*.json"
id = "id"

[tables.quest]
files = "quests/**/*.json"
id = "id"
refs.reward = "item"
"""
ITEMS = [{"id": "gold"}, {"id": "wood"}]
QUESTS = [{"id": 1, "reward": "gold"}]
BAD_QUESTS = [{"id": 1, "reward": "nothing"}]
GAME = {"gdlint.toml": SETTINGS, "data/items.json": ITEMS, "quests/main.json": QUESTS}
UNKNOWN_REWARD = ["quests/main.json unknown-reference"]
WORKBOOK_SETTINGS = '[tables.item]\nfiles = "*.xlsx"\nid = "id"\nrefs.gives = "item"'
LOCK_FILE = {"~$道具.xlsx": b"\x05Excel"}

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, modes or shell scripts")


def workbook(gives):
    """Returns the files of a game with one workbook, whose cell B3 refers to an id."""
    rows = [["id", "gives"], [1, None], [2, gives]]
    return {"gdlint.toml": WORKBOOK_SETTINGS, "道具.xlsx": xlsx({"武器": rows})}


def save_as_excel_does(book, data, pause=lambda: None):
    """Returns the names that it touched. For a while, no file has the workbook's name."""
    new, old = book.with_name("3F2A9C00"), book.with_name("8B1D7E55.tmp")
    new.write_bytes(data)
    book.rename(old)
    pause()
    new.rename(book)
    old.unlink()
    return [new.name, book.name, old.name]


def commit(folder, files=()):
    """Commits all that is in a folder, which becomes a repository if it is none."""
    write(folder, dict(files))
    if not (folder / ".git").exists():
        git(folder, "init", "-b", "main")
    git(folder, "add", "--all")
    git(folder, "commit", "--allow-empty", "--no-verify", "-m", "change")
    return folder


def add_submodule(folder, origin, path):
    git(folder, "-c", "protocol.file.allow=always", "submodule", "add", origin.as_posix(), path)


def install_hook(folder):
    """Installs the command of the `gdlint` hook as a hook of git's own."""
    script = f"#!/bin/sh\nexec {shlex.quote(sys.executable)} -m gdlint check --tracked --allow-empty\n"
    (write(folder, {".git/hooks/pre-commit": script}) / ".git/hooks/pre-commit").chmod(0o755)


def try_commit(folder, *options):
    """Returns what the hook said if it refused the commit, and None if that was made."""
    done = git(folder, "commit", "-m", "change", *options, check=False)
    return done.stdout + done.stderr if done.returncode else None


def found(folder, *arguments, **options):
    """Returns each finding of a check that did its work, as "path rule"."""
    done = gdlint(folder, "check", "--format", "json", *arguments, **options)
    assert done.returncode in (0, 1), done.stderr
    return [f"{one['path']} {one['rule']}" for one in json.loads(done.stdout)["diagnostics"]]


def refusal(folder, *arguments, **options):
    """Returns the complaint of a check that could not do its work."""
    done = gdlint(folder, "check", *arguments, **options)
    assert done.returncode == 2, done.stdout + done.stderr
    return done.stderr
