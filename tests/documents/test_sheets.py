import subprocess
import sys
from datetime import date, datetime, time, timedelta

import pytest

from gdlint.documents.cells import value_of, values_of
from gdlint.documents.edits import Add, Replace
from gdlint.documents.paths import KEY, Span
from gdlint.documents.reading import Reading
from gdlint.documents.toml import TomlDocument
from gdlint.documents.yaml.document import YamlDocument
from gdlint.settings.errors import SettingsError
from tests.documents.format_oracle import edited, laid_out, opened
from tests.support import brief, gdlint, lint_files, unit, write
from tests.workbooks import ods, xlsx, zipped

CLEAN = [{"id": 1, "name": "木剑"}, {"id": 2, "name": "a,b;c"}]
SHOP = '[tables.item]\nfiles = "t.{csv,xlsx}"\nid = "id"\nrefs.next = "item"\n'


def csv(text, **layout):
    return opened("t.csv", text, laid_out(**layout))


def book(rows, merges=(), **layout):
    return opened("t.xlsx", xlsx({"S": rows}, merges), laid_out(**layout))


def marked(document, path):
    return document.text[slice(*document.offsets(path))]


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        *[(text, text) for text in ("007", "1e3", " 5", "1,5", "-0", "１２", "1\n2", "tRue", "9" * 40)],
        ("-12", -12),
        (str(2**64), 2**64),
        ("2.50", 2.5),
        ("2.00", 2),
        ("-0.5", -0.5),
        (".35", 0.35),
        ("5E-01", 0.5),
        ("-1.5e+23", -15 * 10**22),
        ("-.0", 0),
        ("TRUE", True),
        ("", None),
        (1001.0, 1001),
        (0.1 + 0.2, 0.3),
        (False, False),
        (date(2027, 1, 2), "2027-01-02"),
        (datetime(2027, 1, 2), "2027-01-02"),
        (datetime(2027, 1, 2, 8, 30), "2027-01-02T08:30:00"),
        (time(8, 30), "08:30:00"),
        (timedelta(hours=36), "36:00:00"),
    ],
)
def test_a_cell_means_the_same_alone_and_in_any_column(cell, value):
    for other in ("1", "x", 1.0, 0.0, True, cell):
        assert repr(values_of([cell, other])) == repr([value, value_of(other)])
    for pattern in ("{}", "x{}"):
        others = list(map(pattern.format, range(1200)))
        assert repr(values_of([*others, cell])) == repr([*map(value_of, others), value])


@pytest.mark.parametrize(
    "text",
    [
        'id,name\n1,木剑\n2,"a,b;c"',
        '\ufeffid,name\r\n1,木剑\r\n,\r\n \r\n2,"a,b;c"\r\n\r\n',
        'id,name\r1,木剑\r2,"a,b;c"\r',
        'id;name\n1;木剑\n2;"a,b;c"\n',
        "id\tname\n1\t木剑\n2\ta,b;c\n",
        "sep=|\nid|name\n1|木剑\n2|a,b;c\n",
        'Items,,\nof 2027,,\n\n, id , name\n,1,木剑\nnote,2,"a,b;c"\nalone,,\n',
        '"id","name",,\n"1","木剑",,\n"2","a,b;c",,,,\n',
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_forms_in_which_people_save_a_csv_read_alike(text, encoding):
    document = csv((text if encoding == "utf-8" else text.lstrip("\ufeff")).encode(encoding))
    assert (document.value, document.wrong_values) == (CLEAN, [])
    assert marked(document, (0, "name")).strip('"') == "木剑"


def test_one_column_is_not_taken_for_titles():
    assert csv("id\na\nb;c\nd\n").value == [{"id": "a"}, {"id": "b;c"}, {"id": "d"}]
    assert book([["id"], [1], [2, "note"]]).value == {"S": [{"id": 1}, {"id": 2}]}


def test_quotes_that_have_one_reading_are_kept_and_others_refused():
    assert csv('id,name\n1,"Big" sword\n2,5" gun\n').value == [
        {"id": 1, "name": '"Big" sword'},
        {"id": 2, "name": '5" gun'},
    ]
    document = csv('id,name\n1,"open\n2,"next"\n')
    assert document.locate((document.fault.at,)).start == (2, 3)


def test_a_very_long_cell_is_read():
    assert len(csv("id,name\n1," + "x" * 200_000).value[0]["name"]) == 200_000


def test_a_merge_conflict_is_no_row():
    assert "merge conflict" in str(csv("id\n<<<<<<< HEAD\n1\n=======\n2\n>>>>>>> b\n").fault.message)


@pytest.mark.parametrize(("name", "text"), [("t.csv", "id,x\n1,2"), ("t.yaml", "- id: 1"), ("t.xml", "<a/>")])
def test_a_markdown_fence_is_named(name, text):
    assert "Markdown fence" in str(opened(name, f"```text\n{text}\n```\n").fault.message)


@pytest.mark.parametrize("space", ["\xa0", "\u3000"])
@pytest.mark.parametrize("text", ["- id:_1\n  x: 2\n", "a: 1\nb:_2\nc: 3\n", "[rules]\nx =_1\n"])
def test_a_space_that_only_looks_plain_is_named(text, space):
    document = (TomlDocument if "=" in text else YamlDocument)("/game/a", text.replace("_", space))
    document.parse()
    assert document.fault.at.start == text.index("_") and "invisible" in str(document.fault.message)


def test_comments_are_passed_over_but_not_an_error_value():
    document = csv("# by me, today\nid,#note,name\n1,x,a\n,,# off\n#2,,b\n#REF!,,c\n", comment=("#",))
    assert document.value == [{"id": 1, "name": "a"}, {"name": "c"}]
    assert [marked(document, flaw.path) for flaw in document.wrong_values] == ["#REF!"]


def test_a_repeated_or_merged_name_gives_a_list():
    assert csv("id,x,x,x\n1,,b,\n2,,,\n").value == [{"id": 1, "x": [None, "b"]}, {"id": 2}]
    document = book([["id", "x"], [1, "a", "b"], [None, "c"]], ["B1:XFD1", "A2:A1048576"])
    assert document.value["S"] == [{"id": 1, "x": ["a", "b"]}, {"id": 1, "x": ["c"]}]
    assert [document.locate(("S", *path)).cell.name for path in [(0, "x", 1), (1, "id")]] == ["C2", "A2"]


def test_a_row_may_continue_a_record():
    document = csv("id,card,n\na,x,1\n,,2\n,y,\nb,z,3\n", continues=True)
    assert document.value == [
        {"id": "a", "card": ["x", None, "y"], "n": [1, 2, None]},
        {"id": "b", "card": "z", "n": 3},
    ]
    assert document.path_at(document.offsets((0, "card", 2)).start) == (0, "card", 2)
    assert marked(document, (0, "card", 2)) == "y"


def test_a_transposed_sheet_has_a_record_a_column():
    document = book([["id", "int", 1, "x"], ["name", "text", 5, "b"]], transposed=True, types_row=2)
    assert document.value["S"] == [{"id": 1, "name": "5"}, {"name": "b"}]
    assert [document.locate(flaw.path).cell.name for flaw in document.wrong_values] == ["D1"]


@pytest.mark.parametrize(
    ("type_name", "good", "bad"),
    [
        ("Int", {"3.0": 3}, ["1.5", "1O", "TRUE", "5 ", "1,000"]),
        ("float", {"2": 2, "1E-05": 0.00001}, ["1,5", "nan", "1e999"]),
        ("BOOL", {"TRUE": True, "0": False}, ["2", "maybe"]),
        (
            "date",
            {"2027/1/5": "2027/1/5", "2027年1月5日 8:00": "2027年1月5日 8:00"},
            ["2027-02-30", "1/2/2027", "5"],
        ),
        ("string", {"1.10": "1.10", "true": "true"}, ["#N/A"]),
        ("list,int", {"x": "x"}, []),
    ],
)
def test_a_cell_of_the_wrong_type_is_reported_and_absent(type_name, good, bad):
    document = csv("\n".join(f'"{text}"' for text in ["x", type_name, *good, *bad]), types_row=2)
    assert document.value == [{"x": value} for value in good.values()] + [{}] * len(bad)
    assert [marked(document, flaw.path).strip('"') for flaw in document.wrong_values] == bad


def test_a_wrong_cell_gives_one_finding():
    settings = f'[[read]]\nfiles = "*"\ntypes-row = 2\n{SHOP}required = "next"'
    found = lint_files({"t.csv": "id,next\nint,int\n1,1\nx,1\n3,y\n"}, settings)
    assert brief(found) == ["invalid-shape /1/id", "invalid-shape /2/next"]


def test_a_merged_cell_is_blamed_once():
    found = lint_files({"t.xlsx": xlsx({"S": [["id", "next"], [1, 9], [2]]}, ["B2:B3"])}, SHOP)
    assert [(one.rule, str(one.location.cell)) for one in found] == [("unknown-reference", "[S]B2")]


def test_only_a_tables_sheets_are_judged_each_in_its_own_layout():
    sheets = {"a": [["id"], [1]], "b": [["编号", "x"], ["id", "next"], [2, 1]], "notes": [["x"], ["#REF!"]]}
    settings = f'[[read]]\nfiles = "*.xlsx"\nsheet = "b*"\nnames-row = 2\n{SHOP}sheet = ["a", "b"]'
    assert lint_files({"t.xlsx": xlsx(sheets)}, settings) == []


@pytest.mark.parametrize(
    ("name", "content", "records"),
    [
        ("t.csv", "id,next\n1.1,1.10\n1.10,TRUE\nTRUE,1.20\n1.2,", "$[*]"),
        (
            "t.xlsx",
            xlsx({"S": [["id", "next"], [1.1, "1.10"], ["1.10", True], ["TRUE", "1.20"], [1.2]]}),
            "$[*]",
        ),
        (
            "t.xml",
            '<a><b id="1.1" next="1.10"/><b id="1.10"/><b id="1.2"><next>1.20</next></b></a>',
            "$.a.b[*]",
        ),
    ],
    ids=["csv", "xlsx", "xml"],
)
def test_an_id_that_looks_like_a_decimal_matches_by_its_spelling(name, content, records):
    settings = f'[tables.t]\nfiles = "{name}"\nrecords = "{records}"\nid = "id"\nrefs.next = "t"'
    assert [(one.rule, one.subject) for one in lint_files({name: content}, settings)] == [
        ("unknown-reference", "1.20")
    ]


def test_a_second_row_of_names_is_pointed_out():
    helps = [str(one.help) for one in lint_files({"t.csv": "编号,下一个\nid,next\n1,1\n"}, SHOP)]
    assert any("names-row = 2" in help for help in helps)


def test_a_space_after_the_separator_is_named():
    [found] = lint_files({"t.csv": "id, next\n1, 1\n"}, SHOP)
    assert "spaces" in str(found.help)


def test_a_formula_without_a_stored_result_is_not_taken_for_a_blank():
    rows = (
        '<row r="1"><c r="A1" t="inlineStr"><is><t>id</t></is></c></row>'
        '<row r="2"><c r="A2" t="str"><f>""</f><v></v></c></row>'
        '<row r="3"><c r="A3"><f>1+1</f><v>2</v></c><c r="B3"><f>1</f></c></row>'
        '<row r="5"><c r="A5"><f>A3+1</f><v /></c></row>'
    )
    document = book(rows)
    [flaw] = document.wrong_values
    assert document.locate(flaw.path).cell.name == "A5" and "no stored result" in str(flaw.message)


def test_several_workbooks_are_read_side_by_side_with_the_same_result(tmp_path):
    books = {f"{n}.xlsx": xlsx({"S": [["id", "next"], [n, n + 1]]}) for n in range(4)}
    write(tmp_path, books | {"gdlint.toml": SHOP.replace("t.{csv,xlsx}", "*.xlsx")})
    [line] = gdlint(tmp_path, "check", "--format", "concise").stdout.splitlines()
    assert line.startswith("3.xlsx[S]B2: error unknown-reference")


def test_an_ignore_may_stand_in_a_column():
    text = "id,next,gdlint-ignore\n1,8,unknown-reference\n2,9,unknown-reference\n3,7,\n"
    assert brief(lint_files({"t.csv": text}, SHOP)) == ["unknown-reference /2/next"]


def test_a_workbooks_row_can_be_put_in_words():
    document = book([["id", "on", "day"], [1, None, date(2027, 1, 2)]])
    assert document.row_at(("S", 0, "id")) == [("id", "1"), ("day", "2027-01-02")]


@pytest.mark.parametrize(
    ("edit", "row"),
    [
        (Replace((0, "a"), "new"), '"new",x;y'),
        (Replace((0, "b"), 'p,"q'), '"say ""hi"" now","p,""q"'),
        (Replace((0, "a", Span(9, 12)), '"'), '"say ""hi"" """,x;y'),
        (Replace((0, "b", Span(2, 3)), "z,"), '"say ""hi"" now","x;z,"'),
        (Add((0,), True, "d"), '"say ""hi"" now",x;y,,true'),
        (Add((), {"b": 5}), '"say ""hi"" now",x;y\r\n,5,,'),
    ],
)
def test_an_edit_keeps_the_quoting_and_line_ends(edit, row):
    assert edited(csv('a,b,c,d\r\n"say ""hi"" now",x;y\r\n'), edit) == f"a,b,c,d\r\n{row}\r\n"


def test_a_key_is_renamed_in_the_row_of_names_and_no_column_is_added():
    document = csv("a,b\n1,2\n")
    assert edited(document, Replace((0, "b", KEY), "c")) == "a,c\n1,2\n"
    assert document.text_edit(Add((0,), 1, "z")) is None


def test_an_encoding_is_for_bytes_without_a_mark_and_is_written_back():
    text, reading = "id\n木剑\n", Reading(encoding="gb18030")
    for data in (text.encode("gb18030"), text.encode("utf-8-sig")):
        document = opened("t.csv", data, reading)
        assert (document.value, document.encode(text)) == ([{"id": "木剑"}], data)
    assert opened("t.csv", text, reading).value == [{"id": "木剑"}]
    assert 'encoding = "gb18030"' in str(opened("t.csv", text.encode("gb18030")).fault.help)


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('encoding = "chinese-ish"', "no encoding"),
        ('encoding = "rot13"', "no encoding"),
        ("separator = '\"'", "cannot part cells"),
        ('sheet = "a"\nformat = "csv"', "whole file"),
        ("names-row = 3\nfirst-row = 2", "must start below"),
        ("names-row = 2\ntypes-row = 2", "a row each"),
    ],
)
def test_a_read_entry_that_cannot_be_obeyed_is_refused(lines, words):
    with pytest.raises(SettingsError) as raised:
        unit({}, f'[[read]]\nfiles = "*"\n{lines}')
    assert words in str(raised.value.message)


def stray(address):
    row = address.lstrip("AXFD")
    return xlsx(
        {"S": f'<row r="1"><c r="A1"><v>1</v></c></row><row r="{row}"><c r="{address}"><v>1</v></c></row>'}
    )


def one_long_text_in_many_cells():
    rows = "".join(f'<row r="{row}"><c r="A{row}" t="s"><v>1</v></c></row>' for row in range(1, 2000))
    texts = f"<sst><si><t>a</t></si><si><t>{'x' * 2**20}</t></si></sst>"
    return xlsx({"S": rows}, other_parts={"xl/sharedStrings.xml": texts})


BAD_FILES = {
    "empty.xlsx": (lambda: b"", "is empty"),
    "text.xls": (lambda: b"id,name\n", "no workbook"),
    "cut.xlsx": (lambda: xlsx({"S": [["id"]]})[:-40], "damaged"),
    "other.xlsx": (lambda: zipped({"a.xml": "<a/>"}), "damaged"),
    "cut.xls": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "damaged"),
    "locked.xlsx": (lambda: b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "password"),
    "pointer.xlsx": (lambda: b"version https://git-lfs.github.com/spec/v1\n", "Git LFS"),
    "bomb.xlsx": (lambda: xlsx({"S": " " * 40_000_000}), "unpacks to 38 MiB"),
    "texts.xlsx": (one_long_text_in_many_cells, "unpacks to"),
    "far.xlsx": (lambda: stray("XFD1000"), "XFD1000"),
    "farthest.xlsx": (lambda: stray("XFD1048576"), "XFD1048576"),
    "repeated.ods": (
        lambda: ods(
            '<table:table-row table:number-rows-repeated="1000000"><table:table-cell office:value="1" '
            'office:value-type="float" table:number-columns-repeated="16000"/></table:table-row>'
        ),
        "spans",
    ),
    "wide.csv": (lambda: b"id" + b"," * 20_000 + b"x\n" + b"1\n" * 5000, "more cells"),
    "aliases.yaml": (
        lambda: ("- &n0 [x]\n" + "".join(f"- &n{n + 1} [*n{n}, *n{n}]\n" for n in range(60))).encode(),
        "aliases bring",
    ),
    "deep.yaml": (lambda: b"[" * 1_000_000, "nested deeper"),
    "deep.xml": (lambda: b"<a>" * 1_000_000, "nested deeper"),
    "entity.xml": (lambda: b'<!DOCTYPE a [<!ENTITY e SYSTEM "good.csv">]><a>&e;</a>', "entity"),
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_bad_files_are_refused_under_caps_and_the_rest_is_linted(tmp_path):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (400 * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CPU, (20, 20))

    settings = f'[tables.bad]\nfiles = {list(BAD_FILES)}\n[tables.good]\nfiles = "good.csv"\nid = "id"'
    files = {name: make() for name, (make, _) in BAD_FILES.items()}
    write(tmp_path, files | {"gdlint.toml": settings, "good.csv": "id\n1\n1\n"})
    command = [sys.executable, "-m", "gdlint", "check", "--format", "concise", "--lang", "en"]
    done = subprocess.run(command, cwd=tmp_path, preexec_fn=cap, capture_output=True, text=True, check=False)
    lines = {line.partition(":")[0]: line for line in done.stdout.splitlines()}
    assert done.returncode == 1 and "duplicate-id" in lines["good.csv"]
    for name, (_, words) in BAD_FILES.items():
        assert "syntax-error" in lines[name] and words in lines[name]


def test_a_far_value_that_costs_little_and_far_formatting_are_no_fault():
    assert not opened("t.xlsx", stray("XFD3")).fault
    assert not opened("t.xlsx", xlsx({"S": '<row r="900000"><c r="XFD900000" s="1"/></row>'})).fault


def test_zero_bytes_in_place_of_the_last_rows_are_a_syntax_error():
    [found] = lint_files({"t.csv": "id,next\n1,1\n\0\0\0\0"}, SHOP)
    assert (found.rule, found.location.start.line) == ("syntax-error", 3)
