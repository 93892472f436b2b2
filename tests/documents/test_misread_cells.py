"""Cells of a CSV file that may not be what was meant: one cause gives one finding."""

import pytest

from gdlint.documents.edits import Replace
from tests.documents.format_oracle import edited, laid_out, opened
from tests.support import brief, gdlint, lint_files, write

ITEM = '[tables.item]\nfiles = "t.csv"\nid = "id"\nrefs.next = "item"\n'
SLIPPED = {"t.csv": "id,name,next,price\n1,Rope, long,1,5\n2,Net,9,5\n"}


@pytest.mark.parametrize("check", ["", 'assert = "price > 1"', 'unique = "price"'])
def test_shifted_cells_are_not_judged_but_other_rows_are(check):
    assert brief(lint_files(SLIPPED, ITEM + check)) == ["invalid-shape /0", "unknown-reference /1/next"]


def test_shifted_cells_are_held_neither_to_their_type_nor_to_required():
    files = {"t.csv": "id,name,note,next\nint,text,text,int\n1,a,b,c,1\n2,a,b,,1\n"}
    found = lint_files(files, f'[[read]]\nfiles = "t.csv"\ntypes-row = 2\n{ITEM}required = "next"')
    assert brief(found) == ["invalid-shape /0", "invalid-shape /1"]


def test_the_first_cell_is_never_shifted():
    found = lint_files({"t.csv": "id,name,next\n1,a,1\n1,b,c,1\n"}, ITEM)
    assert brief(found) == ["duplicate-id /1/id", "invalid-shape /1"]


def test_a_shifted_id_is_neither_unknown_nor_removed():
    released = {"t.csv": 'name,id,next\n"a, b",1,\nc,2,1\n'}
    files = {"t.csv": "name,id,next\na, b,1,2\nc,2,1\n"}
    found = lint_files(files, f'released = "v1"\n{ITEM}stable = ["next"]', released=released)
    assert brief(found) == ["invalid-shape /0"]


def test_a_shifted_gift_leaves_nothing_without_a_source():
    settings = """[tables.item]
        files = "items.csv"
        id = "id"
        must-be = "given"
        [tables.quest]
        files = "t.csv"
        refs.takes = { to = "item", as = "spends" }
        refs.gives = { to = "item", as = "gives" }"""
    files = {"items.csv": "id\noar\n", "t.csv": "name,takes,gives\nRow, row,,oar\nSail,oar,\n"}
    assert brief(lint_files(files, settings)) == ["invalid-shape /0"]


@pytest.mark.parametrize(
    "silencer",
    [
        '[[ignore]]\nrule = "invalid-shape"',
        '[rules]\ninvalid-shape = "off"',
        '[rules]\ninvalid-shape = "warning"',
    ],
)
def test_a_slip_that_fails_no_run_excuses_nothing(silencer):
    assert "unknown-reference /0/next" in brief(lint_files(SLIPPED, ITEM + silencer))


def test_a_baselined_slip_excuses_nothing_and_accepts_no_other(tmp_path):
    def check(rows):
        write(tmp_path, {"t.csv": f"id,name,next\n{rows}"})
        lines = gdlint(tmp_path, "check", "--format", "concise").stdout.splitlines()
        return [line.split()[:3:2] for line in lines]

    write(tmp_path, {"gdlint.toml": ITEM, "t.csv": "id,name,next\n1,a,1,x\n"})
    gdlint(tmp_path, "check", "--update-baseline")
    assert check("1,a,9,x\n") == [["t.csv:2:5:", "unknown-reference"]]
    assert check("1,a,1\n2,b,9,x\n") == [["t.csv:3:7:", "invalid-shape"]]


@pytest.mark.parametrize(
    ("text", "is_ambiguous"),
    [
        ("id;price\n1;1.200\n2;950\n3;15.000\n", True),
        ("id;price;weight\n1;1.200;0.5\n2;2,5;1\n", True),
        ("id\tprice\n1\t1.200\n2\t1.200.000\n", True),
        ("id;price\n1;1.125\n2;0.125\n", False),
        ("id;price;weight\n1;1.125;2.5\n", False),
        ("id;price;icon\n1;5;a.001\n", False),
        ("id\tprice\tdrops\n1\t1.125\t1,2\n", False),
        ("id,price\n1,1.200\n", False),
    ],
)
def test_a_point_that_may_part_thousands_is_one_finding(text, is_ambiguous):
    settings = '[tables.item]\nfiles = "t.csv"\n' + 'assert = "price > 100"' * text.endswith("15.000\n")
    assert brief(lint_files({"t.csv": text}, settings)) == ["invalid-shape /0/price"] * is_ambiguous


@pytest.mark.parametrize(
    ("layout", "values"),
    [
        ({"decimal": ","}, [1200, 1200.5, -2.5, 1200, 1.5, "1,2,3"]),
        ({"decimal": "."}, [1.2, "1.200,5", "-2,5", "1 200", 1.5, "1,2,3"]),
        ({"types_row": 2}, ["1.200", "1.200,5", "-2,5", "1 200", "1.5", "1,2,3"]),
        ({"types_row": 2, "decimal": ","}, ["1.200", "1.200,5", "-2,5", "1 200", "1.5", "1,2,3"]),
    ],
)
def test_the_settings_or_a_type_say_what_a_point_means(layout, values):
    text = "sep=;\nx\ntext\n1.200\n1.200,5\n-2,5\n1 200\n1.5\n1,2,3\n"
    document = opened("t.csv", text, laid_out(first_row=3, **layout))
    assert ([row["x"] for row in document.value], document.wrong_values) == (values, [])


def test_an_edit_writes_the_decimal_mark_of_the_file():
    document = opened("t.csv", "id;x\n1;2,5\n", laid_out(decimal=","))
    assert edited(document, Replace((0, "x"), 1.125)) == "id;x\n1;1,125\n"
