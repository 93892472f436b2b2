"""A released game in a real repository."""

import io
import json
import zipfile
from xml.sax.saxutils import escape

from tests.project.games import commit
from tests.support import gdlint, git

SETTINGS = """released = "v*"
[tables.item]
files = "data/item*.{json,csv,xlsx}"
id = "id"
stable = ["type"]
"""
ITEMS = [{"id": 1, "type": "sword"}, {"id": 2, "type": "hat"}, {"id": 3, "type": "boot"}]
WITHOUT_HAT = [ITEMS[0], ITEMS[2]]
GAME = {"gdlint.toml": SETTINGS, "data/items.json": ITEMS}


def release(folder, files, tag="v1.0"):
    git(commit(folder, files), "tag", tag)
    return folder


def check(folder, *arguments):
    """Returns the exit code, each finding as "path rule id", and what was said beside them."""
    done = gdlint(folder, "check", "--format", "json", *arguments)
    found = json.loads(done.stdout)["diagnostics"] if done.stdout else []
    return done.returncode, [f"{one['path']} {one['rule']} {one.get('id')}" for one in found], done.stderr


def workbook(records):
    """Returns an xlsx file with one sheet, which has a column for each key of the first record."""

    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    rows = [list(records[0]), *([record[key] for key in records[0]] for record in records)]
    cells = "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)
    relations = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    parts = {
        "_rels/.rels": f'<Relationships><Relationship Id="b" Type="{relations}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns:r="{relations}">'
        '<sheets><sheet name="道具" sheetId="1" r:id="s"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f'<Relationships><Relationship Id="s" Type="{relations}/worksheet" '
        'Target="worksheets/sheet1.xml"/></Relationships>',
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
    }
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return data.getvalue()
