"""The readers against files that LibreOffice wrote, in each of its formats."""

import subprocess
import sys
from datetime import date, datetime, time

import pytest
from openpyxl import Workbook

from e2e.conftest import program
from tests.documents.format_oracle import opened
from tests.support import ROOT, lint_files

ROWS = [
    [None, "Harbour goods"],
    [],
    [None, "id", "名称", "next", "next", "price", "sold", "day", "group"],
    [None, 1001, 'rope, "long"\n木', 1002, "007", 2.5, True, date(2027, 3, 1), "a"],
    [],
    [None, "=B4+1", "sail", None, 1001, "=0.1+0.2", False, datetime(2027, 3, 1, 8, 30)],
    [None, "007", "oar", 1009, None, "=1/0", None, time(8, 30), "b"],
]
RECORDS = [
    {"id": 1001, "名称": 'rope, "long"\n木', "next": [1002, "007"], "price": 2.5, "sold": True},
    {"id": 1002, "名称": "sail", "next": [None, 1001], "price": 0.3, "sold": False},
    {"id": "007", "名称": "oar", "next": [1009]},
]
FILTERS = {
    "xlsx": "xlsx",
    "xlsm": "xlsm:Calc MS Excel 2007 VBA XML",
    "xls": "xls",
    "ods": "ods",
    "csv": "csv:Text - txt - csv (StarCalc):59,34,76",
    "tsv": "tsv:Text - txt - csv (StarCalc):9,34,65535",
}


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    folder = tmp_path_factory.mktemp("libreoffice")
    workbook = Workbook()
    sheet = workbook.active
    sheet.title = "货物"
    for row in ROWS:
        sheet.append(row)
    sheet.merge_cells("B1:I1")
    sheet.merge_cells("I4:I6")
    workbook.save(folder / "goods.xlsx")

    def converted(suffix):
        profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
        command = [program("soffice"), profile, "--headless", "--convert-to", FILTERS[suffix]]
        subprocess.run([*command, "--outdir", suffix, "goods.xlsx"], cwd=folder, check=True, timeout=300)
        return (folder / suffix / f"goods.{suffix}").read_bytes()

    return converted


@pytest.mark.parametrize("suffix", FILTERS)
def test_what_libreoffice_saves_is_read(convert, suffix):
    name, data = f"goods.{suffix}", convert(suffix)
    is_workbook = suffix not in ("csv", "tsv")
    value = opened(name, data).value
    records = value["货物"] if is_workbook else value
    days, groups = ([record.pop(field, None) for record in records] for field in ("day", "group"))
    assert records == RECORDS
    found = lint_files({name: data}, f'[tables.t]\nfiles = "{name}"\nid = "id"\nrefs.next = "t"')
    assert [one.rule for one in found] == ["unknown-reference", "invalid-shape"]
    assert "#DIV/0!" in str(found[1].message)
    if is_workbook:
        assert days == ["2027-03-01", "2027-03-01T08:30:00", "08:30:00"]
        assert groups == ["a", "a", "b"]
        assert [str(one.location.cell) for one in found] == ["[货物]D7", "[货物]F7"]


def test_the_example_workbook_is_what_its_script_makes(tmp_path):
    folder = ROOT / "config" / "workbook"
    subprocess.run([sys.executable, folder / "make.py", tmp_path / "new.xlsx"], check=True)
    made, kept = (
        opened("a.xlsx", file.read_bytes()) for file in (tmp_path / "new.xlsx", folder / "harbour.xlsx")
    )
    assert made.value == kept.value and len(made.value) == 2
