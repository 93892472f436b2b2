import json

import jsonschema
import jsonschema_rs
import pytest

from gdlint.core.shape import Schema
from gdlint.documents.paths import pointer
from gdlint.kinds import KINDS
from tests.documents.oracle import walk
from tests.mutations import SAMPLES, changed, without
from tests.support import brief, lint, unit

ODD_VALUES = [None, True, 0, -1, 1.5, 10**30, "", " ", "\u3000", "x", "2027-01-01", "60%", [], [None], {}]
RECORD = {
    "type": "object",
    "required": ["id", "level"],
    "properties": {
        "id": {"type": ["string", "integer"], "minLength": 1},
        "level": {"type": "integer", "minimum": 0, "maximum": 9},
        "entry": {"type": "boolean"},
        "via": {"enum": ["message", "direct"]},
        "pair": {"type": "array", "minItems": 2, "maxItems": 2, "items": {"type": "integer"}},
    },
}
ROWS = Schema({"type": "object", "properties": {"rows": {"type": "array", "items": RECORD}}})


def sample_of(kind):
    return next(
        json.loads(data)
        for name, data in SAMPLES.items()
        if [design.kind for design in unit({name: data}).designs] == [kind]
    )


@pytest.mark.parametrize("kind", KINDS.values(), ids=KINDS)
def test_the_two_schema_libraries_agree(kind):
    schema, sample = kind.schema.json, sample_of(kind)
    jsonschema.Draft202012Validator.check_schema(schema)
    slow, fast = jsonschema.Draft202012Validator(schema), jsonschema_rs.Draft202012Validator(schema)
    sample = {key: value[:2] if isinstance(value, list) else value for key, value in sample.items()}
    for path, _ in walk(sample)[1:]:
        for value in (without(sample, path), *(changed(sample, path, odd) for odd in ODD_VALUES)):
            expected = {(*error.absolute_path, error.validator) for error in slow.iter_errors(value)}
            assert {(*e.instance_path, e.schema_path[-1]) for e in fast.iter_errors(value)} == expected


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("id", None, '"id" must be text or a whole number, not null'),
        ("id", "", '"id" must not be empty'),
        ("level", "1", '"level" is the text "1", but must have no quotes'),
        ("level", -1.5, '"level" must be a whole number, not -1.5'),
        ("level", -1, '"level" must be at least 0, not -1'),
        ("level", 10, '"level" must be at most 9, not 10'),
        ("level", {}, '"level" must be a whole number, not an object'),
        ("entry", " TRUE", '"entry" is the text " TRUE", but must have no quotes'),
        ("via", "Direct", '"via" cannot be "Direct"'),
        ("pair", [1], '"pair" must be a list of at least 2 items, not 1'),
        ("pair", [1, 2, 3], '"pair" must be a list of at most 2 items, not 3'),
    ],
)
def test_a_wrong_value_is_one_fault_and_becomes_none(key, value, words):
    record = {"id": "a", "level": 0, key: value}
    shape = ROWS.check({"rows": [record]})
    assert [(fault.path, str(fault.message)) for fault in shape.faults] == [(("rows", 0, key), words)]
    assert shape.data == {"rows": [{**record, key: None}]}
    assert record[key] is value


def test_a_fault_inside_a_faulty_list_does_not_bring_the_list_back():
    assert ROWS.check({"rows": [{"id": 1, "level": 0, "pair": ["x"]}]}).data["rows"][0]["pair"] is None


def test_a_record_of_the_wrong_type_is_empty_and_missing_keys_are_one_fault():
    shape = ROWS.check({"rows": [7, {}]})
    assert shape.data == {"rows": [{}, {"id": None, "level": None}]}
    assert str(shape.faults[1].message) == 'this item of "rows" lacks "id", "level"'
    assert len(shape.faults) == 2


def test_a_misspelled_required_key_is_a_fault_at_the_key():
    shape = ROWS.check({"rows": [{"ID": "a", "levle": 0}]})
    assert [(pointer(fault.path), fault.fixes[0].safe) for fault in shape.faults] == [
        ("/rows/0/ID", True),
        ("/rows/0/levle", False),
    ]
    assert shape.misspellings == []


def test_a_misspelled_optional_key_is_excused_where_a_record_has_both():
    screens = [{"id": "home", "level": 0, "names": ["Home"]}]
    assert brief(lint({"screens": screens, "edges": []})) == ["misspelled-key /screens/0/names"]
    screens.append({"id": "login", "level": 0, "entry": True, "name": "Login", "names": []})
    assert lint({"screens": screens, "edges": []}) == []


@pytest.mark.parametrize("key", ["1", "", "a/b", "~0"])
def test_an_odd_key_keeps_its_path(key):
    [fault] = Schema({"additionalProperties": {"type": "number"}}).check({key: []}).faults
    assert fault.path == (key,)
