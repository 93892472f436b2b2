"""A released game in a real repository."""

import json

from tests.project.games import commit
from tests.support import gdlint, git
from tests.workbooks import xlsx

SETTINGS = """released = "v*"
[tables.item]
files = "data/item*.{json,csv,xlsx}"
id = "id"
stable = ["type"]
"""
ITEMS = [{"id": 1, "type": "sword"}, {"id": 2, "type": "hat"}, {"id": 3, "type": "boot"}]
WITHOUT_HAT = [ITEMS[0], ITEMS[2]]
GAME = {"gdlint.toml": SETTINGS, "data/items.json": ITEMS}


def release(folder, files, tag="v1.0"):
    git(commit(folder, files), "tag", tag)
    return folder


def check(folder, *arguments):
    """Returns the exit code, each finding as "path rule id", and what was said beside them."""
    done = gdlint(folder, "check", "--format", "json", *arguments)
    found = json.loads(done.stdout)["diagnostics"] if done.stdout else []
    return done.returncode, [f"{one['path']} {one['rule']} {one.get('id')}" for one in found], done.stderr


def workbook(records):
    """Returns an xlsx file with one sheet, which has a column for each key of the first record."""
    names = list(records[0])
    return xlsx({"道具": [names, *([record[name] for name in names] for record in records)]})
