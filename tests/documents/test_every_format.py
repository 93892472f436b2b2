"""What holds in every format alike."""

import csv
import io
import json
from xml.sax.saxutils import escape, quoteattr

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from gdlint.documents.edits import apply
from gdlint.documents.paths import KEY, Span
from gdlint.documents.text import PLACEHOLDER
from tests.documents.format_oracle import check_document, check_replacing, opened
from tests.documents.oracle import walk
from tests.support import lint_files
from tests.workbooks import xlsx

FIELDS = ["id", "note", "next", "loot"]
REFERENCES = 'refs.next = "t"\nrefs.loot = { to = "t", split = "|" }'
NAMES = st.sampled_from(["a", "B", "木剑", "no", "007", "x_y"])
NOTES = st.text("a界🏰 ,;\"'<&#:-[\n", max_size=6).map("n{}n".format)
RECORDS = st.lists(
    st.fixed_dictionaries(
        {"id": NAMES | st.integers(1, 3), "note": NOTES},
        optional={
            "next": NAMES | st.integers(1, 3),
            "loot": st.lists(NAMES, min_size=2, max_size=3).map("|".join),
        },
    ),
    min_size=1,
    max_size=5,
)


def as_rows(records):
    return [FIELDS, *([record.get(field) for field in FIELDS] for record in records)]


def as_csv(records, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(as_rows(records))
    return text.getvalue()


def as_xml(records, member, row):
    rows = (
        row.format("".join(member(key, str(value)) for key, value in record.items())) for record in records
    )
    return "<rows>\n{}</rows>".format("".join(rows))


WRITERS = {
    "t.json": lambda records: json.dumps(records, ensure_ascii=False, indent=1),
    "t.csv": as_csv,
    "t.tsv": lambda records: as_csv(records, "\t"),
    "t.yaml": lambda records: yaml.safe_dump(records, allow_unicode=True),
    "t.yml": lambda records: yaml.safe_dump(records, allow_unicode=True, default_flow_style=True),
    "t.xml": lambda records: as_xml(
        records, lambda key, text: f"<{key}>{escape(text)}</{key}>", "<row>{}</row>\n"
    ),
    "t.tmx": lambda records: as_xml(records, lambda key, text: f" {key}={quoteattr(text)}", "<row{}/>\n"),
    "t.xlsx": lambda records: xlsx({"S": as_rows(records)}),
}
TEXT_FILES = [name for name in WRITERS if name not in ("t.json", "t.xlsx")]


def findings(name, records):
    """Returns each finding's rule, record and field, with what stands at its place."""
    content = WRITERS[name](records)
    selector = "$.rows.row[*]" if name.endswith(("xml", "tmx")) else "$[*]"
    table = f'files = "{name}"\nrecords = "{selector}"\nid = "id"\n{REFERENCES}'
    found = []
    for one in lint_files({name: content}, f'[rules]\nempty-selector = "off"\n[tables.t]\n{table}'):
        location = one.location
        index = next(step for step in location.path if isinstance(step, int))
        field = next(step for step in location.path if step in FIELDS)
        if location.cell:
            assert location.cell.name == f"{'ABCD'[FIELDS.index(field)]}{index + 2}"
            span = location.path[-1] if isinstance(location.path[-1], Span) else (0, None)
            written = str(records[index][field])[slice(*span)]
        else:
            written = content[slice(*location.offsets)].strip("\"'")
            assert index == next(
                step
                for step in opened(name, content).path_at(location.offsets.start)
                if isinstance(step, int)
            )
        found.append((one.rule, index, field, written, str(one.message)))
    return sorted(found)


@settings(max_examples=30)
@given(RECORDS)
def test_one_table_gives_the_same_findings_each_at_its_place(records):
    expected = findings("t.json", records)
    ids = [record["id"] for record in records]
    assert sum(rule == "duplicate-id" for rule, *_ in expected) == len(ids) - len(set(ids))
    for name in WRITERS:
        assert findings(name, records) == expected, name


@pytest.mark.parametrize("name", TEXT_FILES)
@settings(max_examples=25)
@given(RECORDS, NOTES, st.data())
def test_replacing_a_value_or_a_piece_changes_nothing_else(name, records, new, data):
    document = opened(name, WRITERS[name](records))
    path = data.draw(st.sampled_from([at for at, value in walk(document.value) if isinstance(value, str)]))
    check_replacing(document, path, new)
    check_replacing(document, (*path, Span(0, 1)), "z,&'\"z")


@pytest.mark.parametrize("name", TEXT_FILES)
@settings(max_examples=40)
@given(RECORDS, st.data())
def test_damaged_text_is_read_or_refused_with_a_place(name, records, data):
    text = WRITERS[name](records)
    at = data.draw(st.integers(0, len(text)))
    slip = data.draw(st.sampled_from(["", *"\"',:[]{}<>&*!|#-\t\n\r\0", "&a ", "---\n"]))
    check_document(name, text[:at] + slip + text[at + data.draw(st.integers(0, 2)) :])


@pytest.mark.parametrize(
    ("name", "typed", "path", "completed"),
    [
        ("t.csv", "a,b\n1,s^\n", (0, "b"), "a,b\n1,new\n"),
        ("t.csv", 'a,b\n1,"s^\n2,3\n', (0, "b"), 'a,b\n1,"new"\n2,3\n'),
        ("t.csv", "a,b\n1,2\n^", (1, "a"), "a,b\n1,2\nnew"),
        ("t.yaml", "- a: ^\n", (0, "a"), "- a: new\n"),
        ("t.yaml", "- a: old s^word # c\n", (0, "a"), "- a: new # c\n"),
        ("t.yaml", "- a: 's^\n  b: 1", (0, "a"), "- a: 'new'\n  b: 1"),
        ("t.yaml", "- {a: [x, s^\n- b", (0, "a", 1), "- {a: [x, new\n- b"),
        ("t.yaml", "- a: 1\n  n^\n  b: 2", (0, PLACEHOLDER, KEY), "- a: 1\n  new: \n  b: 2"),
        ("t.yaml", "a: 1 # s^", None, None),
        ("t.xml", "<a><b>s^w</b></a>", ("a", "b", 0), "<a><b>new</b></a>"),
        ("t.xml", "<a><b>s^\n</a>", ("a", "b", 0), "<a><b>new\n</a>"),
        ("t.xml", '<a k="^"/>', ("a", "k"), '<a k="new"/>'),
        ("t.xml", '<a k="s^ j="1"/>', ("a", "k"), '<a k="new j="1"/>'),
        ("t.xml", "<a n^/>", ("a", PLACEHOLDER, KEY), '<a new=""/>'),
        ("t.xml", "<a><n^\n</a>", ("a", PLACEHOLDER, KEY), "<a><new\n</a>"),
        ("t.xml", "<a><!-- s^ --></a>", None, None),
    ],
)
def test_what_is_being_typed_can_be_completed(name, typed, path, completed):
    document = opened(name, typed.replace("^", ""))
    probe = document.probe(typed.index("^"))
    assert (probe and probe.path) == path
    assert (probe and apply(document.text, [document.completion(probe, "new")])) == completed
