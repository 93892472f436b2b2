"""Looks into a workbook's archive before it is read, as the reader would use any amount of memory."""

import io
import posixpath
import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

from gdlint.documents.document import SyntaxFault
from gdlint.documents.paths import Offsets
from gdlint.documents.sheets.addresses import cell_name, column_index
from gdlint.documents.sheets.heading import Merge
from gdlint.documents.sheets.sheet import Coordinates, check_cell_count
from gdlint.language.message import Message

MAX_UNPACKED_BYTES = 512 * 2**20
_SMALL_BYTES = 32 * 2**20
_MAX_RATIO = 200
"""Real sheets shrink to about a tenth."""
_SMALL_AREA = 5_200_000
_MAX_CELLS_PER_VALUE = 20
_LONG_TEXT = 500
_SHARED_TEXTS = "xl/sharedstrings.xml"

_FAR_ADDRESS = re.compile(rb""" r=["'](?!A?[A-Z]?[0-9]{1,5}["'])[A-Za-z]""")
"""It finds a cell beyond column AZ or row 99,999. The others lie within `_SMALL_AREA`."""
_ADDRESS = rb"([A-Za-z]{1,7})([0-9]{1,10})"
_FILLED_ADDRESS = re.compile(rb""" r=["']%s["'][^<>]*+(?<!/)>(?!</)""" % _ADDRESS)
_MERGED_RANGE = re.compile(rb"""mergeCell\s+ref=["']%s:%s""" % (_ADDRESS, _ADDRESS))
_TEXT_INDEX = re.compile(rb"""t=["']s["'][^<>]*+><v>([0-9]{1,9})<""")
_FORMULA_WITHOUT_RESULT = re.compile(rb"<f[ >][^<]*+(?:</f>)?+(?:<v ?/>|<v></v>)?+</c>")
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)((?:\s[^<>]*+)?)/?>")
_ODS_COUNT = re.compile(rb'number-((?:rows|columns)-(?:repeated|spanned))="([0-9]{1,18})"')


class SheetFacts(NamedTuple):
    """What the reader does not give, or gives only by parsing a sheet again."""

    merges: list[Merge]
    formulas_without_result: Sequence[Coordinates] = ()


class Archive:
    """Raises `SyntaxFault` past a limit, and whatever `zipfile` does where the archive is damaged."""

    def __init__(self, data: bytes) -> None:
        self._zip = ZipFile(io.BytesIO(data))
        parts = [
            part for part in self._zip.infolist() if part.filename.lower().endswith((".xml", ".rels", ".bin"))
        ]
        self._parts = {part.filename.replace("\\", "/").lower(): part for part in parts}
        self._size = sum(part.file_size for part in parts)
        _check_size(self._size, min(max(_SMALL_BYTES, _MAX_RATIO * len(data)), MAX_UNPACKED_BYTES))
        shared_texts = self._read(_SHARED_TEXTS).split(b"si>")[1::2]
        self._long_texts = {
            index: len(text) for index, text in enumerate(shared_texts) if len(text) > _LONG_TEXT
        }
        for name in self._parts:
            if "worksheets/" not in name and name not in (_SHARED_TEXTS, "content.xml"):
                self._read(name)  # Reading a part proves its stated size. The others are read elsewhere.
        self._ods_merges: list[list[Merge]] = []
        if "content.xml" in self._parts:
            self._scan_ods()

    def checked_sheet(self, sheet_name: str, index: int) -> SheetFacts:
        """Refuses a sheet that would take far more memory than its size suggests."""
        if self._ods_merges:
            return SheetFacts(self._ods_merges[index])
        content = self._read(self._sheet_parts.get(sheet_name, ""))
        if _FAR_ADDRESS.search(content) and (addresses := _FILLED_ADDRESS.findall(content)):
            lowest = max(addresses, key=lambda address: int(address[1]))
            rightmost = max(addresses, key=lambda address: (len(address[0]), address[0].upper()))
            _check_area(_coordinates(*lowest), _coordinates(*rightmost), len(addresses), sheet_name)
        self._count_shared_text(content)
        ranges = _MERGED_RANGE.findall(content, max(content.rfind(b"sheetData>"), 0))
        return SheetFacts(
            [Merge.between(_coordinates(*cells[:2]), _coordinates(*cells[2:])) for cells in ranges],
            list(_formulas_without_result(content)),
        )

    def _count_shared_text(self, content: bytes) -> None:
        """The reader copies a shared text into each cell that has it, so a long one can multiply."""
        if self._long_texts:
            self._size += sum(self._long_texts.get(int(index), 0) for index in _TEXT_INDEX.findall(content))
            _check_size(self._size, MAX_UNPACKED_BYTES)

    def _read(self, name: str) -> bytes:
        if name not in self._parts:
            return b""
        with self._zip.open(self._parts[name]) as part:
            return part.read(self._parts[name].file_size + 1)

    @cached_property
    def _sheet_parts(self) -> dict[str, str]:
        """Returns the name of each sheet's part."""
        workbook, links = self._read("xl/workbook.xml"), self._read("xl/_rels/workbook.xml.rels")
        if not (workbook and links):
            return {}
        targets = {link.get("Id"): link.get("Target", "") for link in ElementTree.fromstring(links)}
        return {
            sheet.get("name", ""): _part_name(targets.get(link_id, ""))
            for sheet in ElementTree.fromstring(workbook).iterfind(".//{*}sheet")
            for attribute, link_id in sheet.items()
            if attribute.endswith("}id")
        }

    def _scan_ods(self) -> None:
        """Notes each sheet's merges and checks its area, which one repeated row or cell can make huge."""
        row = next_row = column = values = area = 0
        lowest = rightmost = Coordinates(0, 0)
        sheet_name = ""
        for tag in _ODS_TAG.finditer(self._read("content.xml")):
            element, attributes = tag.groups()
            counts = {name: int(count) for name, count in _ODS_COUNT.findall(attributes)}
            if element == b"table":
                area += _check_area(lowest, rightmost, values, sheet_name)
                next_row, values, lowest, rightmost = 0, 0, Coordinates(0, 0), Coordinates(0, 0)
                named = re.search(rb'table:name="([^"]*)"', attributes)
                sheet_name = named[1].decode(errors="replace") if named else ""
                self._ods_merges.append([])
            elif element == b"table-row":
                row, next_row, column = next_row, next_row + counts.get(b"rows-repeated", 1), 0
            else:
                height, width = counts.get(b"rows-spanned", 1), counts.get(b"columns-spanned", 1)
                if height * width > 1:
                    self._ods_merges[-1].append(
                        Merge(range(row, row + height), range(column, column + width))
                    )
                column += counts.get(b"columns-repeated", 1)
                if b"value" in attributes or b"formula" in attributes:
                    values += 1
                    lowest = Coordinates(next_row - 1, column - 1)
                    rightmost = lowest if lowest.column > rightmost.column else rightmost
        check_cell_count(area + _check_area(lowest, rightmost, values, sheet_name))


def _formulas_without_result(content: bytes) -> Iterator[Coordinates]:
    for formula in _FORMULA_WITHOUT_RESULT.finditer(content):
        tag = content[content.rfind(b"<", 0, formula.start()) : formula.start()]
        gave_empty_text = b'"str"' in tag
        if not gave_empty_text and (address := _FILLED_ADDRESS.search(tag)):
            yield _coordinates(*address.groups())


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        message = Message(
            "the workbook unpacks to {size} MiB, past the limit of {limit} MiB for a file of its size",
            size=size // 2**20,
            limit=limit // 2**20,
        )
        raise SyntaxFault(Offsets(0, 1), message, Message("split it into several files"))


def _coordinates(letters: bytes, digits: bytes) -> Coordinates:
    return Coordinates(max(int(digits) - 1, 0), column_index(letters.decode().upper()))


def _part_name(target: str) -> str:
    path = target if target.startswith(("/", "xl/")) else f"xl/{target}"
    return posixpath.normpath(path).lstrip("/").lower()


def _check_area(lowest: Coordinates, rightmost: Coordinates, values: int, sheet_name: str) -> int:
    """Returns how many cells a sheet spans, given its lowest and its rightmost value."""
    area = (lowest.row + 1) * (rightmost.column + 1)
    if area > max(_SMALL_AREA, _MAX_CELLS_PER_VALUE * values):
        message = Message(
            "the sheet {sheet!r} is nearly all blank, but spans {count} cells, as it has a value in {cells}",
            sheet=sheet_name,
            count=f"{area:,}",
            cells=list(dict.fromkeys([cell_name(rightmost), cell_name(lowest)])),
        )
        raise SyntaxFault(Offsets(0, 1), message, Message("delete the stray value"))
    check_cell_count(area)
    return area
