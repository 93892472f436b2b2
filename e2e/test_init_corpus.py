"""`gdlint init` on the data of shipped games, held to the settings that were written for them.

`pytest -s` prints the figures of docs/init.md.
"""

import json
import shutil
from typing import NamedTuple

import pytest

from e2e.conftest import outside_data
from gdlint.engine.accepted import NOTHING
from gdlint.project.file_paths import file_path_of
from gdlint.project.group import Group
from gdlint.project.workspace import Options, Workspace
from tests.support import gdlint


class Trial(NamedTuple):
    recovered: float
    """The share of the declared references."""
    expected: list[str]
    others: list[str]


def followed(folder):
    """For each declared reference, the places of its values, each with the place of the id that it names."""
    workspace = Workspace(Options())
    [project] = workspace.projects([file_path_of(folder)])
    group = Group(project.settings, project.linked, project.linked, NOTHING)
    [model] = [design.model for design in group.unit(workspace).designs]
    links = {}
    for use in model.uses:
        own = links.setdefault((use.file.table.name, use.reference.field.written), set())
        for position, target in enumerate(use.resolved.targets):
            own.add((use.place(position), None if target is None else model.place(target)))
    return links


def try_init(game, scratch):
    folder = scratch / game
    shutil.copytree(outside_data(f"corpus/{game}"), folder, copy_function=shutil.copyfile)
    folder.chmod(0o755)
    declared = followed(folder)
    (folder / "gdlint.toml").unlink()
    assert gdlint(folder, "init").returncode == 0
    proposed = set().union(*followed(folder).values())
    missed = [name for name, links in declared.items() if not links <= proposed]

    found = json.loads(gdlint(folder, "check", "--format", "json").stdout)["diagnostics"]
    found = [one for one in found if one["severity"] == "error"]
    lines = [f"{one['path']} {one['rule']} @{one['start']['line']}" for one in found]
    known = (folder / "expected.txt").read_text(encoding="utf-8").splitlines()
    expected, others = (
        [line for line in lines if line in known],
        [line for line in lines if line not in known],
    )
    print(f"\n{game}: {len(declared) - len(missed)} of {len(declared)} references, missed {missed};")
    print(f"{len(expected)} of {len(known)} known faults, {len(others)} other errors")
    return Trial(1 - len(missed) / len(declared), expected, others)


@pytest.mark.parametrize(
    ("game", "faults", "most_others"),
    [("unciv", 2, 5), ("thrive", 0, 5), ("twilight-forest", 0, 5), ("cataclysm", 12, 5)],
)
def test_init_recovers_the_references_and_check_finds_the_faults(tmp_path, game, faults, most_others):
    trial = try_init(game, tmp_path)
    assert trial.recovered == 1
    assert len(trial.expected) == faults
    assert len(trial.others) <= most_others
