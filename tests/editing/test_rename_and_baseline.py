"""After a rename, the baseline accepts just what it did before."""

import json

import pytest

from gdlint.documents.edits import apply
from gdlint.editing.rename.renaming import Renaming
from gdlint.project.baselines import Baselines
from gdlint.project.check import Check
from gdlint.project.designs import Designs
from gdlint.project.file_paths import file_path_of
from gdlint.project.workspace import Options, Workspace
from tests.support import write

SETTINGS = """
[tables.item]
files = "item.json"
id = "id"
refs.needs = { to = "item", as = "requires" }

[tables.quest]
files = "quest.json"
id = "id"
refs.prize = "item"

[tables.level]
files = "level.json"
id = ["id", "n"]
refs.prize = "item"
"""
GAME = {
    "gdlint.toml": SETTINGS,
    "item.json": [{"id": "axe", "needs": ["log", "gone"]}, {"id": "log", "needs": ["axe"]}],
    "quest.json": [{"id": "axe", "prize": "lost"}],
    "level.json": [{"id": "dock", "n": n, "prize": "lost"} for n in (1, 2)],
    "ui.json": {
        "screens": [{"id": "home", "level": 0}, {"id": "shop", "level": 1}],
        "edges": [{"from": "home", "to": "nowhere"}],
    },
}


def check(folder, **options):
    return Check(Workspace(Options()), [file_path_of(str(folder))], **options)


def rename(folder, name, old, new):
    workspace, file_path = Workspace(Options()), file_path_of(str(folder / name))
    unit = next(iter(Designs(workspace, [file_path]))).unit
    baseline = Baselines(workspace.source).of(unit.settings, unit.settings.root)
    renaming = Renaming(unit, file_path, unit.files[file_path].document.text.index(f'"{old}"') + 1)
    for path, edits in renaming.edits(new, baseline).items():
        write(folder, {path: apply(workspace.bytes_of(path).decode(), edits)})


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("item.json", "axe", "war_axe"),
        ("item.json", "log", "木头"),
        ("quest.json", "axe", "lost"),
        ("level.json", "dock", "pier"),
        ("ui.json", "home", "camp"),
        ("ui.json", "shop", "store"),
    ],
)
def test_no_finding_comes_back_and_no_entry_goes_stale(tmp_path, name, old, new):
    check(write(tmp_path, GAME), updates_baselines=True).update_baselines()
    rename(tmp_path, name, old, new)
    after = check(tmp_path)
    assert (after.diagnostics, after.stale, after.accepted) == ([], 0, 7)


def test_a_finding_that_was_new_stays_new(tmp_path):
    check(write(tmp_path, GAME), updates_baselines=True).update_baselines()
    write(tmp_path, {"quest.json": [{"id": "axe", "prize": ["lost", "typo"]}]})
    rename(tmp_path, "quest.json", "axe", "chop")
    assert [found.subject for found in check(tmp_path).diagnostics] == ["typo"]


def test_an_entry_of_format_1_follows_too(tmp_path):
    entry = {"file": "quest.json", "rule": "unknown-reference", "id": "axe"}
    write(tmp_path, GAME | {"gdlint-baseline.json": {"version": 1, "findings": [entry]}})
    rename(tmp_path, "quest.json", "axe", "chop")
    assert json.loads((tmp_path / "gdlint-baseline.json").read_bytes())["findings"] == [
        entry | {"id": "chop"}
    ]
