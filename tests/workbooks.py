"""Writes small workbooks, with just the parts that a reader needs."""

import io
from datetime import date
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

from gdlint.documents.sheets.addresses import column_name
from gdlint.documents.sheets.column_types import ERROR_VALUES

_SCHEMAS = "http://schemas.openxmlformats.org"
_NAMESPACE = f'xmlns="{_SCHEMAS}/spreadsheetml/2006/main"'
_LINKS = f"{_SCHEMAS}/officeDocument/2006/relationships"
_STYLES = f'<styleSheet {_NAMESPACE}><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>'


def xlsx(sheets, merges=(), other_parts=None):
    """Returns a workbook's bytes. `sheets` gives, by name, each sheet's rows or else the XML of its rows.

    None is a blank cell, and text such as `#REF!` an error. Every sheet has the `merges`, such as `A2:A3`.
    """
    listed = "".join(
        f'<sheet name={quoteattr(name)} sheetId="{number}" r:id="link{number}"/>'
        for number, name in enumerate(sheets, 1)
    )
    sheet_parts = {
        f"xl/worksheets/sheet{number}.xml": _sheet(rows, merges)
        for number, rows in enumerate(sheets.values(), 1)
    }
    parts = {
        "_rels/.rels": _links("officeDocument", ["xl/workbook.xml"]),
        "xl/_rels/workbook.xml.rels": _links("worksheet", [name.removeprefix("xl/") for name in sheet_parts]),
        "xl/workbook.xml": f'<workbook {_NAMESPACE} xmlns:r="{_LINKS}"><sheets>{listed}</sheets></workbook>',
        "xl/styles.xml": _STYLES,
    }
    return zipped(parts | sheet_parts | (other_parts or {}))


def ods(rows):
    """Returns an OpenDocument workbook's bytes, given the XML of the rows of its one sheet."""
    table = f'<table:table table:name="S">{rows}</table:table>'
    content = f"<office:document-content>{table}</office:document-content>"
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": mimetype, "META-INF/manifest.xml": "<manifest/>", "content.xml": content})


def zipped(parts):
    buffer = io.BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _links(kind, targets):
    links = "".join(
        f'<Relationship Id="link{number}" Type="{_LINKS}/{kind}" Target="{target}"/>'
        for number, target in enumerate(targets, 1)
    )
    return f'<Relationships xmlns="{_SCHEMAS}/package/2006/relationships">{links}</Relationships>'


def _sheet(rows, merges):
    if not isinstance(rows, str):
        rows = "".join(_row(number, values) for number, values in enumerate(rows, 1))
    merged = "".join(f'<mergeCell ref="{cells}"/>' for cells in merges)
    return (
        f"<worksheet {_NAMESPACE}><sheetData>{rows}</sheetData><mergeCells>{merged}</mergeCells></worksheet>"
    )


def _row(number, values):
    cells = (
        f'<c r="{column_name(column)}{number}"{_content(value)}</c>'
        for column, value in enumerate(values)
        if value is not None
    )
    return f'<row r="{number}">{"".join(cells)}</row>'


def _content(value):
    match value:
        case bool():
            return f' t="b"><v>{int(value)}</v>'
        case date():
            return f' s="1"><v>{(value - date(1899, 12, 30)).days}</v>'
        case str() if value in ERROR_VALUES:
            return f' t="e"><v>{value}</v>'
        case str():
            return f' t="inlineStr"><is><t xml:space="preserve">{escape(value)}</t></is>'
    return f"><v>{value}</v>"
