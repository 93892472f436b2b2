import pytest

from tests.support import brief, lint, lint_files

ROWS = '[tables.row]\nfiles = "design.json"\nid = "id"\n'


def numbered(*rows):
    return [{"id": number, **row} for number, row in enumerate(rows)]


def test_null_and_empty_text_are_missing_but_zero_and_false_are_not():
    rows = numbered({"a": 0}, {"a": False}, {"a": []}, {"a": None}, {"a": ""}, {})
    assert brief(lint(rows, ROWS + 'required = "a"')) == [f"invalid-shape /{n}" for n in (3, 4, 5)]


def test_a_record_gets_one_finding_for_all_that_it_lacks():
    [found] = lint(numbered({"stats": {}}), ROWS + 'required = ["name", "stats.hp"]')
    assert str(found.message) == 'this has no "name", "stats.hp", which every record must have'


def test_a_missing_id_is_reported_once():
    assert brief(lint([{"id": 1}, {}], ROWS + 'required = "id"')) == ["invalid-shape /1"]


def test_a_misspelled_required_key_is_one_finding_with_the_mend():
    [found] = lint(numbered(*[{"name": "a"}] * 30, {"nmae": "b"}), ROWS + 'required = "name"')
    assert (found.rule, str(found.help)) == ("invalid-shape", 'is "nmae" meant to be "name"?')
    assert found.fixes


def test_a_missing_column_is_one_finding():
    [found] = lint(numbered(*[{}] * 500), ROWS + 'required = "name"')
    assert "none of the 500 records" in str(found.message)


@pytest.mark.parametrize(
    ("key", "rows", "expected"),
    [
        ('"a"', [{"a": 1}, {"a": True}, {"a": "1"}, {"a": 1.0}], ["/3/a"]),
        ('"a"', [{"a": ""}, {"a": ""}, {"a": None}, {"a": None}, {}, {}], []),
        ('"at"', [{"at": [1, 2]}, {"at": [2, 1]}, {"at": [1, 2]}], ["/2/at"]),
        ('"tags[*]"', [{"tags": [1, 1]}, {"tags": [2, 1]}], ["/1/tags/1"]),
        ('["a", "b"]', [{"a": 1}, {"a": 1}, {"a": 1, "b": 1}, {"a": 1, "b": 2}, {"b": 1, "a": 1}], ["/4/a"]),
    ],
)
def test_what_counts_as_shared(key, rows, expected):
    found = lint(numbered(*rows), f"{ROWS}unique = [{key}]")
    assert brief(found) == [f"duplicate-id {pointer}" for pointer in expected]


def test_a_row_pasted_twice_is_reported_for_its_id_alone():
    assert brief(lint([{"id": 1, "a": 1}] * 2, ROWS + 'unique = "a"')) == ["duplicate-id /1/id"]


def test_a_capture_narrows_the_key_to_a_file():
    files = {"a.json": [{"n": 1}], "b.json": [{"n": 1}, {"n": 1}]}
    [found] = lint_files(files, '[tables.door]\nfiles = "<map>.json"\nunique = [["<map>", "n"]]')
    assert brief([found]) == ["duplicate-id /1/n"]
    assert str(found.message) == 'another door already has <map> "b", n 1'


def test_the_project_is_blamed_for_a_clash_with_the_base_but_may_override():
    base = [{"id": 1, "a": "x"}, {"id": 2, "a": "y"}]
    files = {"base.json": base, "design.json": [{"id": 1, "a": "x"}, {"id": 3, "a": "y"}]}
    assert brief(lint_files(files, ROWS + 'base = "base.json"\nunique = "a"')) == ["duplicate-id /1/a"]


def test_a_sheet_matches_by_spelling():
    files = {"a.csv": "code\n7\n", "b.json": [{"code": "7"}]}
    settings = '[tables.row]\nfiles = ["a.csv", "b.json"]\nunique = "code"'
    assert brief(lint_files(files, settings)) == ["duplicate-id /0/code"]


SHEETS = '[tables.stage]\nfiles = "*.csv"\n'


@pytest.mark.parametrize("key", ['"code"', '[["code", "mode"]]'])
def test_a_sheets_fractions_are_unique_by_their_spelling(key):
    found = lint_files({"a.csv": "code,mode\n1.1,a\n1.10,a\n1.10,a\n"}, f"{SHEETS}unique = {key}")
    assert brief(found) == ["duplicate-id /2/code"]


def test_groups_tell_a_sheets_fractions_apart_too():
    settings = SHEETS + 'assert = { per = "code", that = "sum(rate) == 10" }'
    assert lint_files({"a.csv": "code,rate\n1.1,10\n1.10,4\n1.10,6\n"}, settings) == []


def test_where_each_file_has_its_own_ids_it_has_its_own_unique_values():
    files = {"a.csv": "id,name\n1,x\n", "b.csv": "id,name\n2,x\n3,x\n"}
    found = lint_files(files, SHEETS + 'id = "id"\nscope = "file"\nunique = "name"')
    assert brief(found) == ["duplicate-id /1/name"]


@pytest.mark.parametrize(
    ("declared", "repeats"),
    [
        ('unique = "row"', []),
        ('unique = [["row", "seat"]]', ["duplicate-id /3/row"]),
        ('unique = [["row", "seat"]]\nrefs.row = "stage"', []),
    ],
)
def test_what_is_empty_is_shared_by_no_one(declared, repeats):
    files = {"a.csv": "id,row,seat\n1,0,0\n2,0,0\n3,0,5\n4,0,5\n"}
    assert brief(lint_files(files, f'empty = [0]\n{SHEETS}id = "id"\n{declared}')) == repeats
