import json
import os

import pytest

from gdlint.documents.paths import KEY
from gdlint.settings.errors import SettingsError
from gdlint.tables.checks.declaration import DeclaredChecks
from tests.support import lint_files

SETTINGS = '[tables.row]\nfiles = "design.json"\nschema = "schemas/row.schema"'
DRAFT_4 = "http://json-schema.org/draft-04/schema#"


def findings(schema, rows, **others):
    files = {f"schemas/{name}.schema": content for name, content in {"row": schema, **others}.items()}
    return lint_files({"design.json": rows, **files}, SETTINGS)


def messages(schema, rows, **others):
    return [str(found.message) for found in findings(schema, rows, **others)]


@pytest.mark.parametrize("name", ["物品", "List<Item>", "50% off", "Map[int, str]"])
def test_a_reference_may_hold_any_character(name):
    schema = {"items": {"$ref": f"#/$defs/{name}"}, "$defs": {name: {"required": ["id"]}}}
    assert messages(schema, [{}]) == ['this item lacks "id"']


@pytest.mark.parametrize(
    "reference", ["物 品.schema", "..\\schemas\\物 品.schema", "%E7%89%A9%20%E5%93%81.schema"]
)
def test_a_file_may_have_any_name(reference):
    assert messages({"items": {"$ref": reference}}, [{}], **{"物 品": {"required": ["id"]}}) == [
        'this item lacks "id"'
    ]


@pytest.mark.parametrize("reference", ["common.schema", "https://studio.example/v1/common.schema"])
def test_a_sibling_under_a_web_id_is_read_from_the_folder(reference):
    schema = {"$id": "https://studio.example/v1/row.json", "items": {"$ref": reference}}
    common = {"properties": {"cost": {"$ref": "cost.schema"}}, "additionalProperties": False}
    found = findings(schema, [{"cost": -1, "cots": 1}], common=common, cost={"minimum": 0})
    assert [str(one.message) for one in found] == ['"cost" must be at least 0, not -1', 'unknown key "cots"']
    assert str(found[1].help) == 'did you mean "cost"?'


@pytest.mark.parametrize(
    "reference",
    ["https://other.example/a.json", "file://other.example/share/a.json", "\\\\other.example\\a.json"],
)
def test_a_remote_reference_is_refused(reference):
    with pytest.raises(SettingsError, match="never uses the network"):
        messages({"$ref": reference}, [])


def kind(name, **properties):
    return {"properties": {"kind": {"const": name}, **properties}}


@pytest.mark.parametrize(
    ("schema", "value", "message"),
    [
        ({"minimum": 0, "exclusiveMinimum": True}, 0, '"x" must be more than 0, not 0'),
        ({"maximum": 9, "exclusiveMaximum": True}, 9, '"x" must be less than 9, not 9'),
    ],
)
def test_draft_4_has_flags_for_exclusive_limits(schema, value, message):
    assert messages({"$schema": DRAFT_4, "items": {"properties": {"x": schema}}}, [{"x": value}]) == [message]


@pytest.mark.parametrize(
    ("schema", "value", "message"),
    [
        ({"allOf": [{"required": ["a"]}, {"required": ["b"]}]}, {}, '"x" lacks "a", "b"'),
        ({"format": "date"}, "2027/1/5", '"x" is "2027/1/5", but a date is written YYYY-MM-DD'),
        ({"format": "date"}, "2027-02-30", '"x" must be in the format "date", not "2027-02-30"'),
        ({"maxLength": 2}, "长剑术", '"x" must be text of at most 2 characters, not 3'),
        ({"multipleOf": 5}, 7, '"x" must be a multiple of 5, not 7'),
        ({"uniqueItems": True}, [1, 1], '"x" has the same item twice'),
        (False, 1, '"x" is not allowed here'),
        (
            {"patternProperties": {"^a": {}}, "additionalProperties": False},
            {"a1": 1, "b": 1},
            'unknown key "b"',
        ),
        (
            {"anyOf": [{"type": "integer"}, {"type": "null"}]},
            "a",
            '"x" must be a whole number or null, not "a"',
        ),
        (
            {"oneOf": [kind("a", n={"minimum": 5}), kind("b")]},
            {"kind": "a", "n": 1},
            '"n" must be at least 5, not 1',
        ),
        ({"oneOf": [kind("a"), kind("b")]}, {"kind": "c"}, '"kind" cannot be "c"'),
        ({"oneOf": [{}, {}]}, 1, '"x" must be a value that fits just one of the schema\'s choices, not 1'),
    ],
)
def test_a_complaint_is_in_a_designers_words(schema, value, message):
    assert messages({"items": {"properties": {"x": schema}}}, [{"x": value}]) == [message]


def test_a_format_of_the_studios_own_is_passed_over():
    assert messages({"items": {"format": "sprite"}}, ["a"]) == []


def test_each_wrong_key_is_named_and_marked():
    found = findings({"items": {"propertyNames": {"pattern": "^[a-z]+$"}}}, [{"ok": 1, "Hp": 1, "Mp": 1}])
    assert [one.location.path for one in found] == [(0, "Hp", KEY), (0, "Mp", KEY)]
    assert str(found[0].message).startswith('the key "Hp" must be written like')


def test_half_of_a_character_is_no_crash():
    [message] = messages({"items": {"pattern": "a"}}, '["\\ud83d"]')
    assert "half of a character" in message


@pytest.mark.parametrize(
    "root",
    [
        "//server/share/游戏",
        pytest.param("P:/", marks=pytest.mark.skipif(os.name != "nt", reason="only Windows has drives")),
        pytest.param("P:", marks=pytest.mark.skipif(os.name != "nt", reason="only Windows has drives")),
        "/",
    ],
)
def test_the_settings_may_lie_on_a_share_or_at_a_root(root):
    folder = root.rstrip("/")
    files = {
        f"{folder}/rows.json": {"items": {"$ref": "sub/row.json"}},
        f"{folder}/sub/row.json": {"type": "object"},
    }
    checks = DeclaredChecks({"schema": "rows.json"}, (), root, lambda path: json.dumps(files[path]).encode())
    assert [found.path for found in checks.schemas[0].check([1], ())] == [(0,)]


def test_a_branch_is_explained_through_a_sibling_file():
    schema = {
        "$id": "https://studio.example/row.json",
        "items": {"anyOf": [{"type": "null"}, {"$ref": "物品.schema"}]},
    }
    item = {"$schema": DRAFT_4, "properties": {"code": {"pattern": "^[a-z]+$"}}}
    assert messages(schema, [{"code": "A"}], 物品=item) == ['"code" must be written like "^[a-z]+$", not "A"']
