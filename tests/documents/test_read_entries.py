"""A `[[read]]` entry that can have no effect must be reported."""

import pytest

from tests.support import brief, gdlint, git, lint_files, write
from tests.workbooks import xlsx

ITEM = '[tables.item]\nfiles = "data/*.{csv,xlsx}"\nid = "id"\n'
GAME = {"data/a.csv": "id\n1\n", "data/b.csv": "id\n2\n", "other/c.csv": "id\n3\n"}


def read(files, keys='comment = "#"'):
    return f"[[read]]\nfiles = {files!r}\n{keys}\n"


def test_a_glob_that_matches_no_file_is_a_warning(tmp_path):
    write(tmp_path, GAME | {"gdlint.toml": read(["data/a.csv", "*.csv"]) + ITEM})
    done = gdlint(tmp_path, "check")
    assert done.returncode == 0
    assert '"*.csv" in [[read]] matches no file' in done.stderr and "data/a.csv" not in done.stderr


@pytest.mark.parametrize("arguments", [[], ["data/a.csv"], ["--tracked"]])
def test_a_glob_may_match_any_file_that_is_there(tmp_path, arguments):
    write(tmp_path, GAME | {"gdlint.toml": f'exclude = "other"\n{read(["data/b.csv", "other/*"])}{ITEM}'})
    git(tmp_path, "init")
    git(tmp_path, "add", "gdlint.toml", "data")
    done = gdlint(tmp_path, "check", *arguments)
    assert done.returncode == 0 and "matches no file" not in done.stderr


def test_shared_settings_may_be_for_what_a_project_lacks(tmp_path):
    shared = read("*.xlsx") + read("data/*", 'sheet = "x"\nfirst-row = 9')
    write(tmp_path, GAME | {"studio.toml": shared, "gdlint.toml": f'extends = "studio.toml"\n{ITEM}'})
    done = gdlint(tmp_path, "check")
    assert done.returncode == 0 and "matches no file" not in done.stderr


@pytest.mark.parametrize(
    ("keys", "texts", "is_reported"),
    [
        ("first-row = 30", ["id\n1\n2\n", "id\n"], True),
        ("types-row = 30", ["id\n1\n2\n"], True),
        ("types-row = 2\nfirst-row = 30", ["id\nint\n2\n"], True),
        ("first-row = 3", ["id\n编号\n"], False),
        ("types-row = 2\nfirst-row = 5", ["id\nint\n"], False),
        ("first-row = 4", ["id\n编号\n", "id\n编号\nnote\n1\n"], False),
    ],
)
def test_a_row_past_the_end_of_every_sheet_is_reported(keys, texts, is_reported):
    files = {f"data/{number}.csv": text for number, text in enumerate(texts)}
    key = keys.splitlines()[-1].split()[0]
    assert (
        brief(lint_files(files, read("data/*", keys) + ITEM))
        == [f"empty-selector /read/0/{key}"] * is_reported
    )


def test_a_sheet_that_no_file_has_is_reported_once():
    files = {"data/a.xlsx": xlsx({"armour": [["id"], [1]]}), "data/b.xlsx": xlsx({"arms": [["id"], [2]]})}
    settings = read("data/*", 'sheet = ["arm*", "armor"]\ncomment = "#"\ncontinues = true') + ITEM
    [found] = lint_files(files, settings)
    assert (found.rule, str(found.help)) == ("empty-selector", 'did you mean "armour"?')
    assert brief(lint_files(files | {"data/c.xlsx": b"PK"}, settings)) == ["syntax-error"]


def test_a_comment_mark_holds_in_json_outside_of_text():
    text = '[ # "one\r\n{"id": "#1", "up": "#1"}, // "two\n{"id": "a\\"#", "up": "#2"}] # {'
    settings = (
        '[tables.item]\nfiles = "a.json"\nid = "id"\nrefs.up = "item"\n[rules]\nnonstandard-json = "off"'
    )
    assert brief(lint_files({"a.json": text}, settings)) == ["syntax-error"]
    [found] = lint_files({"a.json": text}, read("*.json") + settings)
    assert (str(found.message), tuple(found.location.start)) == ('there is no item "#2"', (3, 22))


def test_under_int_a_number_may_have_zeros_or_a_plus_before_it():
    settings = read("data/*", "names-row = 1\ntypes-row = 2") + ITEM + 'refs.up = "item"'
    found = lint_files({"data/a.csv": "id,up\nint,int\n007,+7\n8,7\n9,7e0\n"}, settings)
    assert [(one.rule, one.location.start.line) for one in found] == [("invalid-shape", 5)]
