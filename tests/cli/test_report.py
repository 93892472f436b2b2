import csv
import io
import json

import pytest

from gdlint.cli.main import main
from gdlint.kinds.core_loop import measures as loop_measures
from tests.support import ROOT, gdlint, write

UI = {
    "screens": [
        {"id": "主城", "level": 0},
        {"id": "shop", "name": "商店", "level": 1},
        {"id": "lost", "level": 1},
    ],
    "edges": [{"from": "主城", "to": "shop", "cost": 2}],
}
LOOP = {
    "root": "a",
    "stages": [{"id": "a"}, {"id": "b"}],
    "edges": [{"from": "a", "to": "b", "carrier": "金币"}],
}


def version(name, start, art):
    days = ("kickoff", "designLock", "featureLock", "contentFreeze", "launch")
    return {
        "id": name,
        "milestones": {day: start + 5 * n for n, day in enumerate(days)},
        "teamLoad": {"art": art},
    }


TRAIN = {
    "train": {"minGapDays": {}},
    "teamCapacity": {"art": 4},
    "versions": [version("1.0", 0, 2), version(2, 10, 2)],
    "dependencies": [{"from": "1.0", "to": 2, "rule": "kickoffAfterFeatureLock"}],
}


def report(folder, *arguments):
    done = gdlint(folder, "report", "--format", "json", *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def rows(done):
    assert done.stdout.startswith("\ufeff")
    return list(csv.reader(io.StringIO(done.stdout[1:], newline="")))


def test_one_design_is_its_measures_and_several_map_path_to_measures(tmp_path):
    write(tmp_path, {"a/ui.json": UI, "loop.json": LOOP, "package.json": {"name": "x"}})
    everything = report(tmp_path)
    assert list(everything) == ["a/ui.json", "loop.json"]
    assert everything["a/ui.json"] == report(tmp_path, "a/ui.json")
    assert everything["a/ui.json"]["orphans"] == ["lost"]


def test_text_lines_up_under_wide_characters(tmp_path):
    rule = {"trigger": "t", "condition": "生命 > 0", "effect": "e", "state_delta": ["生命", "ammo"]}
    write(tmp_path, {"rules.json": {"state_vars": ["生命", "ammo"], "rules": [{"id": "R1", **rule}]}})
    lines = gdlint(tmp_path, "report").stdout.splitlines()
    assert lines[0] == "rules.json (rule-table)"
    assert [line.rstrip(" █") for line in lines[-3:]] == [
        "    Variable  Read by  Written by  Writers",
        "    生命      R1       R1                1",
        "    ammo      none     R1                1",
    ]


def test_text_cuts_a_long_table_and_says_so(tmp_path):
    write(tmp_path, {"rules.json": {"state_vars": [f"v{n}" for n in range(45)], "rules": []}})
    assert "and 5 more rows" in gdlint(tmp_path, "report").stdout


def test_joined_files_are_one_design_whichever_is_named(tmp_path):
    parts = {"hud/a.json": {"screens": UI["screens"]}, "hud/b.json": {"edges": UI["edges"]}}
    write(tmp_path, {**parts, "gdlint.toml": '[joined]\nui-graph = ["hud/*.json"]'})
    measured = report(tmp_path, "hud/b.json")
    assert (measured["files"], measured["reachable"]) == (list(parts), 2)


def test_the_settings_exclude_files(tmp_path):
    write(tmp_path, {"ui.json": UI, "old/loop.json": LOOP, "other.toml": 'exclude = ["old/**"]'})
    assert report(tmp_path, "--config", "other.toml")["kind"] == "ui-graph"


@pytest.mark.parametrize("format", ["text", "json", "csv", "html"])
def test_a_file_that_does_not_parse_is_named_and_the_rest_is_measured(tmp_path, format):
    write(tmp_path, {"bad.json": '{"screens": [，], "edges": []}', "loop.json": LOOP})
    done = gdlint(tmp_path, "report", "--format", format)
    assert done.returncode == 0
    assert "bad.json, line 1: " in done.stdout + done.stderr
    assert "loop.json" in done.stdout


def test_no_design_and_a_missing_path_are_usage_errors(tmp_path):
    write(tmp_path, {"package.json": {"name": "x"}, "ui.json": UI})
    other = gdlint(tmp_path, "report", "package.json")
    assert (other.returncode, other.stdout) == (2, "")
    assert "skipped package.json" in other.stderr
    missing = gdlint(tmp_path, "report", "ui.json", "gone.json")
    assert missing.returncode == 2
    assert "cannot read gone.json" in missing.stderr
    assert "ui.json (ui-graph)" in missing.stdout


def test_output_never_lands_on_a_design_that_a_folder_holds(tmp_path):
    write(tmp_path, {"ui.json": UI})
    assert gdlint(tmp_path, "report", "--output", "ui.json").returncode == 2
    assert json.loads((tmp_path / "ui.json").read_bytes()) == UI


def test_a_bug_costs_only_its_own_design(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(write(tmp_path, {"loop.json": LOOP, "ui.json": UI}))
    monkeypatch.setattr(loop_measures, "measures", lambda loop: 1 / 0)
    assert main(["report", "--format", "json"]) == 3
    out, err = capsys.readouterr()
    assert list(json.loads(out)) == ["ui.json"]
    assert "a bug in gdlint was hit on loop.json" in err


def test_what_ifs_repeat_combine_and_leave_the_file_alone(tmp_path):
    write(tmp_path, {"train.json": TRAIN})
    assert report(tmp_path)["verdict"] == "OK"
    measured = report(tmp_path, "--team", "art＝３", "--pull-in", "2=1", "--pull-in", "2=2")
    assert measured["conflictRanges"] == [
        {"team": "art", "fromDay": 7, "toDay": 19, "peakLoad": 4, "capacity": 3}
    ]
    assert measured["dependencyViolations"][0]["shortByDays"] == 3
    assert measured["whatIf"] == ["--team art=３", "--pull-in 2=1", "--pull-in 2=2"]
    assert json.loads((tmp_path / "train.json").read_bytes()) == TRAIN


def test_a_what_if_applies_where_its_name_is(tmp_path):
    write(
        tmp_path, {"a.json": TRAIN, "b.json": {**TRAIN, "teamCapacity": {"art": 4, "qa": 1}}, "ui.json": UI}
    )
    assert ["whatIf" in measured for measured in report(tmp_path, "--team", "qa=0.5").values()] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("train.json --team Art=3", 'there is no team "Art"\nhelp: did you mean "art"?'),
        ("train.json --pull-in 9.9=3", 'there is no version "9.9"\nhelp: choose from "1.0", "2"'),
        ("train.json --team art", "takes NAME=NUMBER"),
        ("train.json --team art=-1", "0 or more"),
        ("train.json --team art=nan", "0 or more"),
        ("train.json --pull-in 2=1.5", "whole number"),
        ("ui.json --team art=3", "applies to none"),
    ],
)
def test_a_wrong_what_if_is_a_usage_error(tmp_path, arguments, complaint):
    done = gdlint(write(tmp_path, {"train.json": TRAIN, "ui.json": UI}), "report", *arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr


def test_the_findings_on_the_page_follow_a_what_if(tmp_path):
    write(tmp_path, {"train.json": TRAIN})
    assert "<b>team-over-capacity" not in gdlint(tmp_path, "report", "--format", "html").stdout
    assert "<b>team-over-capacity" in gdlint(tmp_path, "report", "--format", "html", "--team", "art=3").stdout


def test_csv_of_one_design_and_of_several(tmp_path):
    write(tmp_path, {"a.json": LOOP, "b.json": UI, "c.json": LOOP})
    assert rows(gdlint(tmp_path, "report", "a.json", "--format", "csv")) == [
        ["from", "to", "carrier"],
        ["a", "b", "金币"],
    ]
    assert rows(gdlint(tmp_path, "report", "--format", "csv")) == [
        ["path", "from", "to", "carrier"],
        ["a.json", "a", "b", "金币"],
        ["c.json", "a", "b", "金币"],
        [],
        ["path", "id", "name", "level", "depth", "cost", "frequency"],
        ["b.json", "主城", "", "0", "0", "0", "0"],
        ["b.json", "shop", "商店", "1", "1", "2", "0"],
        ["b.json", "lost", "", "1", "", "", "0"],
    ]


def test_no_cell_is_a_formula_and_numbers_stay_numbers(tmp_path):
    formulas = ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1"]
    edges = [{"from": -1, "to": "b", "carrier": text} for text in [*formulas, 'a,"b"\nc', "\t=1"]]
    write(tmp_path, {"loop.json": {**LOOP, "edges": edges}})
    _, *found = rows(gdlint(tmp_path, "report", "--format", "csv"))
    assert [row[2] for row in found] == [*(f"'{text}" for text in formulas), 'a,"b"\nc', "'\\u0009=1"]
    assert found[0][0] == "-1"


@pytest.mark.parametrize("format", ["text", "json", "csv", "html"])
def test_an_id_never_acts_on_a_terminal_or_a_ci_log(tmp_path, format):
    name = "::stop\x1b[2J\n::error::x ##[error]y"
    write(tmp_path, {"ui.json": {"screens": [{"id": name, "level": 0}], "edges": []}})
    text = gdlint(tmp_path, "report", "--format", format).stdout
    assert "stop" in text
    assert "\x1b" not in text and "##[" not in text
    assert not any(line.lstrip().startswith("::") for line in text.split("\n"))


def test_the_page_has_a_picture_measures_and_findings_and_is_the_same_each_time():
    first, second = (gdlint(ROOT / "config/broken", "report", "--format", "html") for _ in range(2))
    assert (first.returncode, first.stdout) == (0, second.stdout)
    findings, *sections = first.stdout.split("<section ")[1:]
    assert findings.count("<article") >= 4
    assert len(sections) >= 4
    assert all("<svg" in section and "<dl>" in section for section in sections)


TABLES = """
[tables.tech]
files = "techs.json"
id = "id"
roots = ["fire"]
refs.needs = { to = "tech", as = "requires" }

[tables.unit]
files = "units.json"
refs.tech = "tech"
"""
TECHS = [
    {"id": "steel", "needs": ["fire", "iron"]},
    {"id": "iron", "needs": ["bronze", "fire"]},
    {"id": "bronze", "needs": ["fire"]},
    {"id": "fire"},
    {"id": "hen", "needs": ["egg"]},
    {"id": "egg", "needs": ["hen"]},
]
UNITS = [{"tech": "iron"}, {"tech": "nothing like it"}]


def test_tables_are_one_design_with_figures_for_each(tmp_path):
    write(tmp_path, {"gdlint.toml": TABLES, "techs.json": TECHS, "units.json": UNITS})
    tech, unit = report(tmp_path, "units.json")["tables"].values()
    assert tech == {
        "files": 1,
        "records": 6,
        "ids": 6,
        "references": 7,
        "unknown": 0,
        "unused": 1,
        "roots": 1,
        "unreachable": 2,
        "longestChain": ["fire", "bronze", "iron", "steel"],
        "mostUsed": [{"id": "fire", "uses": 3}, {"id": "iron", "uses": 2}, {"id": "bronze", "uses": 1}],
    }
    assert [unit[key] for key in ("records", "references", "unknown", "unreachable")] == [2, 2, 1, None]
    assert "fire → bronze → iron → steel" in gdlint(tmp_path, "report").stdout
    found = rows(gdlint(tmp_path, "report", "--format", "csv"))
    assert (found[1], found[-1]) == (
        ["tech", "steel", "0", "3", "0", "0"],
        ["tech", "egg", "1", "", "0", "1"],
    )


def test_a_sequence_is_a_chain_and_a_broken_file_costs_only_its_records(tmp_path):
    settings = '[tables.wall]\nfiles = "*.json"\nid = ["name", "level"]\nsequence = "level"'
    levels = [{"name": "墙", "level": level} for level in (2, 1)]
    write(tmp_path, {"gdlint.toml": settings, "a.json": levels, "b.json": "[{"})
    measured = report(tmp_path)
    assert measured["tables"]["wall"]["longestChain"] == [["墙", 1], ["墙", 2]]
    assert measured["errors"][0].startswith("b.json, line 1: ")
    assert '("墙", 1) → ("墙", 2)' in gdlint(tmp_path, "report").stdout
