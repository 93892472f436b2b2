"""The targets for CSV, YAML, XML and workbooks: a check that must hold for any bytes, and first inputs."""

from functools import partial

from tests.documents.format_oracle import check_document, laid_out, opened
from tests.documents.oracle import walk
from tests.workbooks import ods, xlsx

CSV_SEEDS = [
    'Title,,\r\nid,名,名,#n\r\nint,date,bool\r\n1,"a\r\n""b",TRUE\r\n,2027/1/2,#REF!,,x\r\n# c\r\n',
    'sep=|\nid|x\n"a" b|1.50\n',
    "id;x\n1;2,5\n2;1.200\n3;-.5E-01\n\n007\tz",
]
YAML_SEEDS = [
    "--- !t\na: &x {b: [1, 0x1F, ~], 'c''d': \"d\\n\\ud83c\\udff0\"}\ne:\n  <<: *x\n  f: >-\n    g\n    h\n",
    "- a: 1\n  a: 2\n---\n- &基 名 # c\r\n\t\r\n- *基\r\n- ? k\r\n  : [p: q, !!str 1]\r\n- <<: [{a: 1}]\r\n",
]
XML_SEEDS = [
    '<?xml version="1.0" encoding="gbk"?><!DOCTYPE a [<!ELEMENT a ANY>]><a b="1"><b>&amp;&#10;</b><?p?></a>',
    "<a x:y='>'>\r\n<!-- <b> --><名>t<![CDATA[<u>]]></名>v<c/><c k=''>1.50</c></a>",
]
SHEET_PART_SEEDS = [
    '<row r="1"><c r="A1" t="inlineStr"><is><t>id</t></is></c><c r="AB1"><v>2</v></c></row>'
    '<row r="3"><c r="A3" s="1"><v>45000.5</v></c><c r="B3" t="e"><v>#N/A</v></c></row>',
    '<table:table-row table:number-rows-repeated="3"><table:table-cell office:value-type="float" '
    'office:value="1" table:number-columns-repeated="2" table:number-rows-spanned="2"/></table:table-row>',
]
READINGS = [
    laid_out(),
    laid_out(types_row=3, comment=("#",), continues=True),
    laid_out(names_row=2, transposed=True),
    laid_out(decimal=","),
]


def check_csv(data):
    for reading in READINGS:
        check_document("t.csv", data, reading)


def check_sheet_part(data):
    """A workbook with any XML for its rows is refused, or has a cell for each value."""
    rows = data.decode(errors="ignore")
    for content in (xlsx({"S": rows}, ["A1:B1", "A2:A9"]), ods(rows)):
        for reading in READINGS:
            document = opened("t.xlsx", content, reading)
            for path, _ in walk(document.value)[:30]:
                document.locate(path)


FORMAT_TARGETS = {
    "csv": (check_csv, CSV_SEEDS),
    "yaml": (partial(check_document, "t.yaml"), YAML_SEEDS),
    "xml": (partial(check_document, "t.xml"), XML_SEEDS),
    "workbook": (check_sheet_part, SHEET_PART_SEEDS),
}
