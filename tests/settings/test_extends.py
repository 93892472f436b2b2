import json

import pytest

from tests.support import gdlint, write

BOATS = [{"id": "raft", "tows": "yawl"}, {"id": "yawl", "tows": "ketch", "like": "dory"}]
SHARED = '[tables.boat]\nfiles = "boats.json"\nid = "id"\nrefs.tows = "boat"\n'


def messages(folder):
    found = json.loads(gdlint(folder, "check", "--format", "json").stdout)["diagnostics"]
    return [one["message"] for one in found]


def test_a_shared_files_globs_start_at_the_project_and_the_projects_keys_are_added(tmp_path):
    own = 'extends = "../studio/shared.toml"\n[tables.boat]\nrefs.like = "boat"\n'
    write(tmp_path, {"studio/shared.toml": SHARED, "game/boats.json": BOATS, "game/gdlint.toml": own})
    assert messages(tmp_path / "game") == ['there is no boat "ketch"', 'there is no boat "dory"']


def test_a_later_file_wins_and_a_path_starts_at_the_file_that_has_it(tmp_path):
    files = {
        "rules/base.toml": SHARED,
        "rules/one.toml": 'extends = "base.toml"\ntables.boat.external = "dory"',
        "rules/two.toml": 'extends = "base.toml"\ntables.boat.external = "ketch"',
        "gdlint.toml": "extends = ['rules/one.toml', 'rules\\two.toml']",
        "boats.json": BOATS,
    }
    assert messages(write(tmp_path, files)) == []


@pytest.mark.parametrize(
    ("own", "shared", "complaint"),
    [
        ('extends = "lost.toml"', "", "gdlint.toml:1:11: extends: cannot read lost.toml"),
        ('extends = "nothing"', "", 'gdlint.toml:1:11: extends: there is no preset "nothing"'),
        ('extends = "https://example.invalid/a.toml"', "", "never fetched"),
        ('extends = "gdlint.toml"', "", "extend each other: gdlint.toml → gdlint.toml"),
        ('extends = "a.toml"', 'extends = "gdlint.toml"', "a.toml:1:11: extends: these settings extend"),
        ('extends = "a.toml"', "\nexclude = 3", "a.toml:2:11: exclude:"),
        ('extends = "a.toml"', "[tables", "a.toml:1:"),
        ('extends = "a.toml"', SHARED, 'a.toml:2:9: tables.boat.files: "boats.json" matches no file'),
    ],
)
def test_a_fault_is_told_where_it_is_written(tmp_path, own, shared, complaint):
    done = gdlint(write(tmp_path, {"gdlint.toml": own, "a.toml": shared}), "check")
    assert done.returncode == 2
    assert complaint in done.stderr


def test_a_shared_file_is_an_input_that_no_output_overwrites(tmp_path):
    write(tmp_path, {"a.toml": SHARED, "boats.json": BOATS, "gdlint.toml": 'extends = "a.toml"'})
    assert "is an input" in gdlint(tmp_path, "check", "--output", "a.toml").stderr
    assert (tmp_path / "a.toml").read_text() == SHARED
