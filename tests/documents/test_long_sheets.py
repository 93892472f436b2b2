import pytest

from gdlint.documents.formats import open_document
from gdlint.tables.checks.census import Census, census_of
from tests.documents.format_oracle import opened
from tests.support import unit


def test_a_long_sheet_is_read_in_parts_that_agree_with_its_cells():
    cells = ["1.50", "2.0", "0.125", "7", "9007199254740993"]
    lines = [f"{n},{cells[n % 4]},{cells[n % 5]}" for n in range(4500)] + ["4500,,#REF!"]
    document = open_document("/game/a.csv", "\n".join(["id,a,b", *lines]).encode())
    document.parse()
    values = [1.5, 2, 0.125, 7, 9007199254740993]
    expected = [{"id": n, "a": values[n % 4], "b": values[n % 5]} for n in range(4500)]
    assert repr(document.value) == repr([*expected, {"id": 4500}])
    assert [document.locate(flaw.path).start for flaw in document.wrong_values] == [(4502, 7)]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("last", ["plain", '"Big" sword'])
def test_no_row_is_lost_or_repeated_between_the_parts(line_end, last):
    lines = [f"{n},名{n}" if n % 700 else "" for n in range(6000)]
    document = opened("a.csv", line_end.join(["id,name", *lines, f"6000,{last}"]))
    expected = [{"id": n, "name": f"名{n}"} for n in range(6000) if n % 700]
    assert document.value == [*expected, {"id": 6000, "name": last}]
    assert document.locate((len(expected), "name")).start == (6002, 6)


@pytest.mark.parametrize("setting", ["", 'records = "$[?@.a]"', '[[read]]\nfiles = "*"\ncontinues = true'])
@pytest.mark.parametrize("last_name", ["c", "gdlint-ignore"])
def test_the_types_that_a_sheet_counts_are_those_of_the_records(setting, last_name):
    text = f"a,b,b,blank,{last_name}\n" + "1,x,,,\n1.5,,2,,odd-value\n,TRUE,,,\n" * 400
    [table_file] = (
        unit({"t.csv": text}, f'[tables.t]\nfiles = "t.csv"\n{setting}').files["/game/t.csv"].tables
    )
    assert vars(census_of(table_file)) == vars(Census.of(table_file.records))
