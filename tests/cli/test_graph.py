import re

import pytest

from tests.designs import ORPHAN
from tests.mutations import CONFIG
from tests.support import ROOT, gdlint, write


@pytest.mark.parametrize("name", ["ui", "releases"])
def test_the_pictures_in_the_docs_are_not_stale(name):
    image = f"docs/images/{name}.svg"
    drawn = gdlint(ROOT, "graph", f"config/{name}.json").stdout
    assert drawn == (ROOT / image).read_text(encoding="utf-8"), (
        f"run: gdlint graph config/{name}.json -o {image}"
    )


@pytest.mark.parametrize(("format", "start"), [("svg", "<svg"), ("dot", "digraph"), ("mermaid", "flowchart")])
def test_a_faulty_design_is_drawn_and_passes(tmp_path, format, start):
    done = gdlint(
        write(tmp_path, {"界面.json": ORPHAN}), "graph", "界面.json", "--format", format, "-o", "out"
    )
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
    text = (tmp_path / "out").read_text(encoding="utf-8")
    assert text.startswith(start)
    assert "✖ orphan-screen" in text


def test_a_table_is_found_by_name_by_folder_and_by_file():
    runs = [
        gdlint(CONFIG, "graph", "--table", "tech"),
        gdlint(ROOT, "graph", "config", "--table", "tech"),
        gdlint(ROOT, "graph", "--config", "config/gdlint.toml", "--table", "tech"),
        gdlint(ROOT, "graph", "config/gdlint.toml", "--table", "tech"),
        gdlint(ROOT, "graph", "config/tables/boats.json", "--table", "tech"),
        gdlint(ROOT, "graph", "config/tables/techs.json"),
    ]
    assert [done.stderr for done in runs] == [""] * len(runs)
    [svg] = {done.stdout for done in runs}
    assert "night_fishing" in svg


def test_a_cut_is_told_on_standard_error_too():
    done = gdlint(CONFIG, "graph", "--table", "building", "--focus", "lighthouse,2")
    assert done.returncode == 0
    assert done.stderr.startswith("Cut to ")
    assert "Cut to " in done.stdout


FILES = {
    "ui.json": ORPHAN,
    "other.json": {"name": "x"},
    "torn.json": '{"screens": [], "edges": [',
    "both.json": {"a": [{"id": 1}], "b": [{"id": 2}]},
    "gdlint.toml": "".join(
        f'[tables.{name}]\nfiles = "both.json"\nrecords = "$.{key}[*]"\nid = "id"\n'
        for name, key in (("units", "a"), ("items", "b"))
    ),
}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "name the file to draw"),
        (["."], "is a folder"),
        (["missing.json"], "missing.json"),
        (["missing.json", "--table", "units"], "missing.json"),
        (["other.json"], "is no design file"),
        (["torn.json"], "does not parse"),
        (["both.json"], '"units", "items"'),
        (["--table", "unit"], 'did you mean "units"?'),
        (["ui.json", "--focus", "areno"], 'did you mean "arena"?'),
        (["ui.json", "-o", "ui.json"], "is an input"),
        (["--table", "units", "-o", "both.json"], "is an input"),
        (["ui.json", "-o", "gdlint.toml"], "is an input"),
    ],
)
def test_wrong_usage_is_explained(tmp_path, arguments, words):
    done = gdlint(write(tmp_path, FILES), "graph", *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert words in done.stderr


def test_an_arrow_is_labelled_with_its_own_field_and_not_the_selector(tmp_path):
    settings = """[tables.thing]
files = "a.json"
id = "id"
refs."..['cost','buy']~" = "thing"
refs."['lock','use']" = "thing"
"""
    things = [{"id": "ore"}, {"id": "axe", "shop": {"buy": {"ore": 2}}, "use": ["ore"]}]
    write(tmp_path, {"gdlint.toml": settings, "a.json": things})
    drawn = gdlint(tmp_path, "graph", "a.json", "--format", "dot").stdout
    assert re.findall(r'n1 -> n0 \[label="(.*?)"', drawn) == ["shop.buy", "use"]
