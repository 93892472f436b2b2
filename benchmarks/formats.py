"""Four linked tables of 25,000 rows and 12 columns in each format, cold."""

import csv
import json
from collections.abc import Iterator
from pathlib import Path

from openpyxl import Workbook

from benchmarks.harness import Command, Row, bare_load, gdlint, once, side_by_side, tool

TABLES = 4
ROWS = 25_000
TYPES = {
    "id": "integer",
    "name": "string",
    "level": "integer",
    "weight": "number",
    "kind": "string",
    "next": "integer",
    "price": "integer",
    "stack": "integer",
    "attack": "integer",
    "icon": "string",
    "quality": "string",
    "tradable": "boolean",
}
BARE_READERS = {
    "csv": ("csv.reader", "import csv", "list(csv.reader(open(path, encoding='utf-8', newline='')))", ""),
    "xlsx": (
        "python-calamine",
        "from python_calamine import load_workbook",
        "load_workbook(path).get_sheet_by_index(0, load_merged_cells=False).to_python()",
        "<= 2",
    ),
    "yaml": (
        "PyYAML's C events",
        "import yaml",
        "sum(1 for _ in yaml.parse(open(path, 'rb').read(), yaml.CBaseLoader))",
        "<= 3",
    ),
    "xml": ("ElementTree", "from xml.etree import ElementTree", "ElementTree.parse(path)", "<= 3"),
}
"""By suffix: the reader's name, its imports, its call, and the bound."""
FASTER_THAN_FRICTIONLESS = {"csv": ">= 5 faster", "xlsx": ">= 10 faster"}


def measure(scratch: Path) -> Iterator[Row]:
    for suffix, (reader, imports, read, must) in BARE_READERS.items():
        folder = scratch / suffix
        _write_project(folder, suffix)
        rival = Command([tool("frictionless"), "validate", "datapackage.json"], folder)
        commands = [gdlint(folder, "check"), bare_load(folder, f"*.{suffix}", imports, read)]
        # On workbooks the rival is too slow to run in every round, and too far behind for that to matter.
        ours, bare, *rivals = side_by_side(
            *commands,
            *([rival] if suffix == "csv" else []),
            runs=5 if suffix in FASTER_THAN_FRICTIONLESS else 1,
        )
        work = f"`check`, .{suffix}"
        yield Row(work, ours.ms, reader, bare.ms, must)
        if suffix in FASTER_THAN_FRICTIONLESS:
            theirs = rivals[0] if rivals else once(rival)
            yield Row(work, ours.ms, "`frictionless validate`", theirs.ms, FASTER_THAN_FRICTIONLESS[suffix])


def _write_project(folder: Path, suffix: str) -> None:
    """The tables are copies of one file. Each refers to the one before it, and the first to itself."""
    folder.mkdir()
    first = folder / f"t0.{suffix}"
    _WRITERS[suffix](first, list(map(_row, range(ROWS))))
    settings, resources = [], []
    for table in range(TABLES):
        name, target = f"t{table}", max(table - 1, 0)
        (folder / f"{name}.{suffix}").write_bytes(first.read_bytes())
        records = "$.rows.row[*]" if suffix == "xml" else "$[*]"
        settings += [f"[tables.{name}]", f'files = "{name}.{suffix}"', f'records = "{records}"', 'id = "id"']
        settings.append(f'refs.next = "t{target}"')
        reference = {"resource": f"t{target}" if table else "", "fields": "id"}
        schema = {
            "fields": [{"name": field, "type": type_name} for field, type_name in TYPES.items()],
            "primaryKey": "id",
            "foreignKeys": [{"fields": "next", "reference": reference}],
        }
        resources.append({"name": name, "path": f"{name}.{suffix}", "schema": schema})
    (folder / "gdlint.toml").write_text("\n".join(settings), "utf-8")
    (folder / "datapackage.json").write_text(json.dumps({"resources": resources}), "utf-8")


def _row(n: int) -> list:
    first = [100_000 + n, f"第{n}号 item", n % 60, n % 800 / 8, f"kind{n % 7}"]
    numbers = [100_000 + n * 7 % ROWS, n * 13 % 9000, n % 99, n * 3 % 500]
    return [*first, *numbers, f"icons/{n}.png", ("common", "rare", "epic")[n % 3], n % 2 == 0]


def _write_csv(file: Path, rows: list[list]) -> None:
    with file.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows([TYPES, *rows])


def _write_xlsx(file: Path, rows: list[list]) -> None:
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet()
    for row in [list(TYPES), *rows]:
        sheet.append(row)
    workbook.save(file)


def _write_yaml(file: Path, rows: list[list]) -> None:
    record = "- " + "  ".join(f"{field}: {{}}\n" for field in TYPES)
    file.write_text("".join(record.format(*row) for row in rows), "utf-8")


def _write_xml(file: Path, rows: list[list]) -> None:
    record = "  <row>\n" + "".join(f"    <{field}>{{}}</{field}>\n" for field in TYPES) + "  </row>\n"
    file.write_text("<rows>\n" + "".join(record.format(*row) for row in rows) + "</rows>\n", "utf-8")


_WRITERS = {"csv": _write_csv, "xlsx": _write_xlsx, "yaml": _write_yaml, "xml": _write_xml}
