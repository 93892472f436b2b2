import pytest

from tests.support import brief, lint, lint_files

ITEMS = '[tables.item]\nfiles = "design.json"\nid = "id"\n'


def marked(text, found):
    return text[slice(*found.location.offsets)]


def test_a_typo_is_one_error_and_counts_as_the_record_that_was_meant():
    settings = ITEMS + 'roots = ["hello"]\nrefs.next = { to = "item", as = "leads-to" }'
    rows = [{"id": "hello", "next": "farewel"}, {"id": "farewell"}]
    [found] = lint(rows, settings)
    assert (found.rule, str(found.help), found.record) == (
        "unknown-reference",
        'did you mean "farewell"?',
        "hello",
    )


def test_a_typo_that_is_ignored_no_longer_counts_as_the_record():
    settings = ITEMS + 'roots = ["hello"]\nrefs.next = { to = "item", as = "leads-to" }'
    rows = [{"id": "hello", "next": "farewel", "gdlint-ignore": ["unknown-reference"]}, {"id": "farewell"}]
    assert brief(lint(rows, settings)) == ["unreachable-record /1/id"]


def test_text_is_no_number_and_the_help_says_so():
    [found] = lint([{"id": 7, "gives": "7"}], ITEMS + 'refs.gives = "item"')
    assert str(found.help) == "did you mean 7? Text never matches a number"


def test_the_message_says_when_another_table_has_the_id():
    settings = ITEMS + 'refs.tech = "tech"\n[tables.tech]\nfiles = "techs.json"\nid = "id"'
    [found] = lint_files(
        {"design.json": [{"id": "axe", "tech": "axe"}], "techs.json": [{"id": "fire"}]}, settings
    )
    assert str(found.message) == 'there is no tech "axe", though item "axe" exists'


def test_an_integer_matches_an_id_that_is_a_key():
    settings = '[tables.item]\nfiles = "design.json"\nrecords = "$.*"\nid = "@key"\nrefs.gives = "item"'
    assert brief(lint({"1001": {"gives": [1001, "1001", 1002]}}, settings)) == [
        "unknown-reference /1001/gives/2"
    ]


def test_other_values_and_null_records_are_no_unknown_references():
    rows = [None, {"id": 1, "gives": [None, "", 2.5, True, {"a": 9}, [[1]], 0]}]
    assert {found.rule for found in lint(rows, f'empty = [0]\n{ITEMS}refs.gives = "item"')} == {"odd-value"}


@pytest.mark.parametrize(("row", "where"), [({}, "/1"), ({"id": ""}, "/1/id"), ({"id": 1.5}, "/1/id")])
def test_a_record_needs_an_id(row, where):
    assert brief(lint([{"id": 1}, row], ITEMS)) == [f"invalid-shape {where}"]


def test_an_id_field_that_no_record_has_is_one_cause():
    found = lint([{"ID": 1}, {"ID": 2, "gives": 1}], ITEMS + 'refs.gives = "item"')
    assert brief(found) == ["empty-selector /tables/item/id"]


def test_a_records_own_key_may_be_a_reference():
    settings = ITEMS + '[tables.price]\nfiles = "prices.json"\nrecords = "$.*"\nrefs."@key" = "item"'
    found = lint_files({"design.json": [{"id": 1}], "prices.json": {"1": {}, "2": {}}}, settings)
    assert brief(found) == ["unknown-reference /2"]


def test_gdlints_own_keys_are_never_records():
    settings = '[tables.item]\nfiles = "design.json"\nrecords = "$.*"\nid = "id"'
    rows = {"gdlint-kind": "none", "gdlint-ignore": ["duplicate-id"], "a": {"id": 1}, "b": {"id": 1}}
    assert lint(rows, settings) == []


def test_a_reference_may_go_to_one_of_several_tables():
    settings = ITEMS + 'refs.gives = ["item", "tech"]\n[tables.tech]\nfiles = "techs.json"\nid = "id"'
    files = {"design.json": [{"id": "axe", "gives": ["axe", "fire", "ice"]}], "techs.json": [{"id": "fire"}]}
    [found] = lint_files(files, settings)
    assert str(found.message) == 'there is no item or tech "ice"'


def test_ids_may_be_scoped_to_their_file():
    settings = '[tables.step]\nfiles = "*.json"\nid = "id"\nscope = "file"\nrefs.next = "step"'
    files = {"a.json": [{"id": 1, "next": 2}, {"id": 2}], "b.json": [{"id": 1, "next": 2}]}
    assert [found.location.file for found in lint_files(files, settings)] == ["/game/b.json"]


def test_a_base_file_that_does_not_parse_is_no_silent_pass():
    files = {"design.json": [{"id": "a", "needs": "b"}], "base.json": "[{"}
    assert brief(lint_files(files, ITEMS + 'base = "base.json"\nrefs.needs = "item"')) == ["syntax-error"]


def test_a_packed_finding_marks_the_piece_and_its_fix_only_the_id():
    text = '[{"id": "wood", "cost": "wood*2|wodo*3|"}]'
    [found] = lint(
        text, ITEMS + r"""refs.cost = { to = "item", split = "|", pattern = '(?P<id>\w+)\*\d+' }"""
    )
    assert marked(text, found) == "wodo*3"
    assert tuple(found.fixes[0].edits[found.location.file][0].path[-1]) == (7, 11)


def test_a_packed_cell_that_was_exported_as_a_number_is_one_id():
    text = '[{"id": 1, "cost": 1}, {"id": 2, "cost": 9}, {"id": 3, "cost": "1,2"}, {"id": 4, "cost": "0"}]'
    [found] = lint(text, f'empty = [0]\n{ITEMS}refs.cost = {{ to = "item", split = "," }}')
    assert marked(text, found) == "9"


LEVELS = """[tables.building]
files = "design.json"
id = ["name", "level"]
sequence = "level"
refs.needs = { to = "building", key = ["name", "level"], as = "requires" }
"""


@pytest.mark.parametrize(
    ("need", "finding", "help"),
    [
        ({"name": "hal", "level": 1}, "unknown-reference /1/needs/name", 'did you mean ("hall", 1)?'),
        ({"name": "ｈａｌｌ", "level": 1}, "unknown-reference /1/needs/name", 'did you mean ("hall", 1)?'),
        ({"name": "hall", "level": "1"}, "unknown-reference /1/needs/name", "Text never matches a number"),
        ({"name": "hall"}, "invalid-shape /1/needs", "fill it in"),
    ],
)
def test_a_faulty_reference_of_several_fields(need, finding, help):
    found = lint(
        [
            {"name": "hall", "level": 1},
            {"name": "wall", "level": 1, "needs": need},
            {"name": "gate", "level": 1, "needs": {"name": "hall", "level": 1}},
        ],
        LEVELS,
    )
    assert brief(found) == [finding]
    assert help in str(found[0].help)


def test_a_row_with_a_faulty_level_is_one_cause():
    needs = [{"name": "hall", "level": 2}, {"name": "gate", "level": 2}]
    rows = [{"name": "hall", "level": level, "needs": needs * (level == 3)} for level in (1, "2", 3)]
    assert brief(lint(rows, LEVELS)) == ["invalid-shape /1/level", "unknown-reference /2/needs/1/name"]


def test_a_misspelled_key_field_is_no_silent_pass():
    rows = [{"name": "hall", "level": 1, "needs": {"building": "hall", "rank": 1}}]
    assert {found.rule for found in lint(rows, LEVELS)} == {"empty-selector"}
    assert lint([{"name": "hall", "level": 1, "needs": []}], LEVELS) == []


def test_an_empty_reference_of_several_fields_means_none():
    assert (
        lint([{"name": "hall", "level": 1, "needs": {"name": 0, "level": 0}}], f"empty = [0]\n{LEVELS}") == []
    )


def test_a_generated_file_names_its_source_and_gets_no_fix():
    [found] = lint([{"id": "wood", "cost": "Wood"}], ITEMS + 'source = "物品.xlsx"\nrefs.cost = "item"')
    assert str(found.message) == 'there is no item "Wood" (edit 物品.xlsx, record "wood", field "cost")'
    assert not found.fixes


def test_a_field_that_matches_nothing_is_shown_in_the_settings():
    [found] = lint([{"id": 1, "needs": 1}], ITEMS + 'refs.neds = "item"')
    assert brief([found]) == ["empty-selector /tables/item/refs/neds"]
    assert (found.location.start, str(found.help)) == ((4, 6), 'did you mean "needs"?')


def test_a_rank_typed_as_text_is_not_passed_over():
    assert brief(lint([{"id": 1, "tier": "2"}], ITEMS + 'rank = "tier"')) == ["invalid-shape /0/tier"]


def test_a_studios_own_schema_is_checked_through_local_references():
    files = {
        "design.json": [{"id": 1, "cost": {"gold": "many"}}, {"id": 2, "colour": 1}],
        "rows.schema": {"items": {"$ref": "row.schema"}},
        "row.schema": {
            "required": ["cost"],
            "properties": {
                "cost": {"anyOf": [{"type": "null"}, {"properties": {"gold": {"type": "integer"}}}]}
            },
        },
    }
    found = lint_files(files, ITEMS + 'schema = "rows.schema"')
    assert [str(one.message) for one in found] == [
        '"gold" must be a whole number, not "many"',
        'this item lacks "cost"',
    ]
