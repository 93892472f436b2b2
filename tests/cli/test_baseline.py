import json
import re
from shutil import copytree, ignore_patterns

import pytest

from tests.designs import CLEAN, ORPHAN, with_orphans
from tests.support import ROOT, gdlint, git, write

BASELINE = "gdlint-baseline.json"


def entries(folder):
    return [
        (entry["file"], entry.get("id")) for entry in json.loads((folder / BASELINE).read_bytes())["findings"]
    ]


def test_only_new_findings_block_however_the_data_is_reordered(tmp_path):
    write(tmp_path, {"ui.json": with_orphans("b", "a", "c")})
    assert gdlint(tmp_path, "check", "--update-baseline").returncode == 0
    assert entries(tmp_path) == [("ui.json", "a"), ("ui.json", "b"), ("ui.json", "c")]
    done = gdlint(write(tmp_path, {"ui.json": json.dumps(with_orphans("a", "new", "b"))}), "check")
    assert done.returncode == 1 and '"new"' in done.stdout
    assert done.stdout.endswith("1 error, 2 in the baseline, 1 stale baseline entry.\n")


def test_format_1_opens(tmp_path):
    stored = '{"version": 1, "findings": [{"file": "ui/a.json", "rule": "orphan-screen", "id": "arena"}]}'
    assert gdlint(write(tmp_path, {"ui/a.json": ORPHAN, BASELINE: stored}), "check", "ui").returncode == 0


def test_a_second_finding_of_a_key_is_new_and_it_is_the_one_shown(tmp_path):
    settings = '[tables.item]\nfiles = "a.json"\nid = ["id", "n"]\nrefs.gives = "other"\n'
    settings += '[tables.other]\nfiles = "a.json"\nid = "id"'
    write(tmp_path, {"gdlint.toml": settings, "a.json": [{"id": 1, "n": 1, "gives": ["old"]}]})
    gdlint(tmp_path, "check", "--update-baseline")
    done = gdlint(
        write(tmp_path, {"a.json": [{"id": 1, "n": 1, "gives": ["fresh", "old"]}]}),
        "check",
        "--format",
        "concise",
    )
    assert done.stdout.endswith('there is no other "fresh"\n') and done.stdout.count("\n") == 1


def test_entries_that_a_run_cannot_judge_are_kept(tmp_path):
    git(
        write(tmp_path, {f"ui/{name}.json": ORPHAN for name in ("broken", "deleted", "mended", "same")}),
        "init",
    )
    gdlint(tmp_path / "ui", "check", "--update-baseline")
    everything = entries(tmp_path)
    write(tmp_path, {"ui/broken.json": '{"screens": [], "edges": [', "ui/mended.json": CLEAN})
    (tmp_path / "ui" / "deleted.json").unlink()
    for narrow in (["ui/same.json"], ["--select", "no-hub"]):
        gdlint(tmp_path, "check", "--update-baseline", *narrow)
        assert entries(tmp_path) == everything
    assert gdlint(tmp_path, "check", "--update-baseline").returncode == 1
    assert entries(tmp_path) == [("ui/broken.json", "arena"), ("ui/same.json", "arena")]


@pytest.mark.parametrize(
    ("stored", "complaint"),
    [
        ('{"version": 3, "findings": []}', "from a newer gdlint"),
        (
            '{"version": 1, "findings": [\n<<<<<<< HEAD\n]}',
            "line 2: the file has an unresolved merge conflict",
        ),
        ('{"version": 1, "findings": [{"file": 3}]}', "is not a gdlint baseline"),
        ("[]", "is not a gdlint baseline"),
    ],
)
def test_a_baseline_that_cannot_be_read_is_never_overwritten(tmp_path, stored, complaint):
    done = gdlint(write(tmp_path, {"ui.json": ORPHAN, BASELINE: stored}), "check", "--update-baseline")
    assert done.returncode == 2 and complaint in done.stderr
    assert (tmp_path / BASELINE).read_text() == stored


FORMAT_1 = """{
  "version": 1,
  "findings": [
    {"file": "loop.json", "rule": "dangling-sink", "id": "lighthouse"},
    {"file": "releases.json", "rule": "dependency-inversion", "id": "1.3", "about": "1.2"},
    {"file": "rules.json", "rule": "undeclared-state-var", "id": "towed_home", "about": "hul"},
    {"file": "ui.json", "rule": "orphan-screen", "id": "fish_album"}
  ]
}
"""
"""The first release wrote this for `config/broken`."""


def test_format_1_keeps_working_and_is_migrated_file_by_file(tmp_path):
    folder = copytree(ROOT / "config" / "broken", tmp_path / "game", ignore=ignore_patterns("crafting"))
    write(folder, {BASELINE: FORMAT_1})
    assert gdlint(folder, "check").stdout.endswith("no new findings, 4 in the baseline.\n")
    for paths, loose in (["ui.json"], 3), ([], 0):
        gdlint(folder, "check", "--update-baseline", *paths)
        stored = json.loads((folder / BASELINE).read_bytes())
        assert stored["version"] == 2 and sum("loose" in entry for entry in stored["findings"]) == loose
        assert gdlint(folder, "check").stdout.endswith("no new findings, 4 in the baseline.\n")


def test_format_1_does_not_take_another_unknown_name_for_the_old_one(tmp_path):
    folder = copytree(ROOT / "config" / "broken", tmp_path / "game", ignore=ignore_patterns("crafting"))
    write(folder, {BASELINE: FORMAT_1})
    write(folder, {"rules.json": re.sub(r"\bhul\b", "keel", (folder / "rules.json").read_text("utf-8"))})
    done = gdlint(folder, "check")
    assert done.returncode == 1 and '"keel"' in done.stdout and "format 1" in done.stderr


def test_an_update_records_what_shows_only_once_the_rest_is_accepted(tmp_path):
    write(tmp_path, {"ui.json": ORPHAN | {"edges": [{"from": "home", "to": ""}]}})
    assert "orphan-screen" not in gdlint(tmp_path, "check").stdout
    assert gdlint(tmp_path, "check", "--update-baseline").returncode == 0
    assert gdlint(tmp_path, "check").stdout.endswith("no new findings, 2 in the baseline.\n")


def test_the_manuals_example_is_what_an_update_writes(tmp_path):
    page = (ROOT / "docs" / "baseline.md").read_text("utf-8")
    design, stored = re.findall(r"^```json\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
    gdlint(write(tmp_path, {"ui.json": design}), "check", "--update-baseline")
    assert (tmp_path / BASELINE).read_text("utf-8") == stored
