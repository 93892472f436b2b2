"""`misspelled-key`, `odd-value` and `empty-selector`."""

import pytest

from gdlint.core.rule import Severity
from tests.support import brief, lint, lint_files

ROWS = '[tables.row]\nfiles = "design.json"\n'
ITEMS = '[tables.item]\nfiles = "items.json"\nid = "id"\n'


def after_many(usual, *odd, settings=""):
    return lint([usual] * 60 + list(odd), ROWS + settings)


def test_a_rare_near_miss_has_a_fix():
    [found] = after_many({"weight": 1}, {"wieght": 2.5})
    assert brief([found]) == ["misspelled-key /60/wieght"]
    assert [str(fix.title) for fix in found.fixes] == ['Change to "weight"']


@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        ({"weight": 1}, [{"height": 1}, {"height": 1, "weight": 1}]),
        ({"weight": 1}, [{"height": 1}] * 4),
        ({"level": 1}, [{"levels": [1]}]),
        ({"price": 1}, [{"prize": "cup"}]),
        ({"item1": 1}, [{"item2": 1}]),
        ({"hp": 1}, [{"mp": 1}]),
        ({"offsetX": 1}, [{"offsetY": 1}]),
        ({"VBox": 1}, [{"HBox": 1}]),
    ],
    ids=[
        "both in one record",
        "a habit",
        "a plural",
        "another type",
        "numbered",
        "short",
        "an axis",
        "a sort",
    ],
)
def test_another_key_is_no_slip(usual, odd):
    assert after_many(usual, *odd) == []


def test_a_key_that_the_settings_name_needs_no_crowd_and_may_be_nested():
    rows = [{"drops": [{"item": 1}, {"itme": 1}]}, {"Drops": []}]
    found = lint_files(
        {"design.json": rows, "items.json": [{"id": 1}]}, ITEMS + ROWS + 'refs."drops.item" = "item"'
    )
    assert brief(found) == ["misspelled-key /0/drops/1/itme", "misspelled-key /1/Drops"]


def beside_good_quests(second, settings=""):
    files = {"q1.json": {"data": {"quests": [{"id": 1, "xp": 5}]}}, "q2.json": second}
    return lint_files(files, f'[tables.quest]\nfiles = "q*.json"\nrecords = "$.data.quests[*]"\n{settings}')


@pytest.mark.parametrize(
    ("second", "pointer"),
    [
        ({"data": {"quets": [{"id": 2}]}}, "/data/quets"),
        ({"Data": {"quests": [{"id": 2}]}}, "/Data"),
    ],
)
def test_a_misspelled_key_on_the_way_to_one_files_records(second, pointer):
    assert brief(beside_good_quests(second)) == [f"misspelled-key {pointer}"]


@pytest.mark.parametrize("data", [{"quests": []}, {"quest": "intro"}, {"guests": [{"name": "Li"}]}, {}, 3])
def test_a_file_may_have_no_records(data):
    assert beside_good_quests({"data": data}) == []


def test_another_tables_records_are_no_slip():
    guests = '[tables.guest]\nfiles = "q*.json"\nrecords = "$.data.guests[*]"'
    assert beside_good_quests({"data": {"guests": [{"id": 2}]}}, guests) == []


def two_files(first, second):
    files = {"items.json": [{"id": 1}], "q1.json": [first] * 5, "q2.json": [second] * 5}
    return lint_files(files, ITEMS + '[tables.quest]\nfiles = "q*.json"\nrefs.reward = "item"')


@pytest.mark.parametrize("name", ["rewardId", "Reward", "prize"])
def test_a_column_renamed_in_one_file_is_one_finding(name):
    assert brief(two_files({"n": 1, "reward": 1}, {"n": 1, name: 9})) == [f"misspelled-key /0/{name}"]


@pytest.mark.parametrize("second", [{"n": 1}, {"n": 1, "note": "x"}, {"xp": 1, "gold": 1}])
def test_a_file_may_do_without_a_column(second):
    assert two_files({"n": 1, "reward": 1}, second) == []


def test_text_among_numbers_has_a_fix():
    [found] = after_many({"cost": 1}, {"cost": "25"}, {"cost": ""}, {"cost": None}, {"cost": 0.5})
    assert str(found.message) == '"cost" is the text "25", but a number in 61 other records'
    assert [str(fix.title) for fix in found.fixes] == ["Change to 25"]


def test_a_number_among_texts():
    assert brief(after_many({"odds": "1/2"}, {"odds": 100})) == ["odd-value /60/odds"]


def test_a_second_form_of_a_field_is_no_slip():
    assert after_many({"hp": 1}, *[{"hp": "1~2"}] * 4) == []
    assert lint([{"hp": 1}] * 5 + [{"hp": "1"}], ROWS) == []


def test_in_a_sheet_only_text_is_odd():
    text = "name,cost\n" + "axe,1\n" * 60 + "2048,1O\n"
    assert brief(lint_files({"a.csv": text}, '[tables.row]\nfiles = "a.csv"')) == ["odd-value /60/cost"]


def test_a_value_that_an_assertion_refuses_is_not_blamed_again():
    assert brief(after_many({"cost": 1}, {"cost": "1"}, settings='assert = "cost > 0"')) == [
        "failed-assertion /60/cost"
    ]


def rewards(values, refs='refs.reward = "item"'):
    rows = [{"reward": value} for value in values]
    return lint_files({"items.json": [{"id": 1}], "design.json": rows}, ITEMS + ROWS + refs)


def test_a_reference_that_can_be_no_id():
    found = rewards([1, 1.5, True, [{"id": 9}], False, {}, None])
    assert brief(found) == ["odd-value /1/reward", "odd-value /2/reward", "odd-value /3/reward/0"]
    assert '"reward.id"' in str(found[2].help)


def test_a_column_of_objects_is_one_finding():
    [found] = rewards([{"id": 9}] * 50)
    assert str(found.message).startswith('50 values of "reward"')


@pytest.mark.parametrize("other", ['"reward.id"', '"reward*.id"', '"..id"'])
def test_an_object_that_another_field_reads_is_not_odd(other):
    assert rewards([1, {"id": 1}], f'refs.reward = "item"\nrefs.{other} = "item"') == []


def test_a_selector_that_takes_whatever_is_there_finds_nothing_odd():
    assert rewards([{"a": 1, "b": 0.5}], 'refs."..*" = "item"') == []


def test_an_empty_selector_is_an_error():
    [found] = lint([{"rewardId": 1}], ROWS + 'id = "@key"\nrefs.reward = "row"')
    assert (found.rule, found.severity) == ("empty-selector", Severity.ERROR)


@pytest.mark.parametrize(
    ("design", "records", "is_empty"),
    [([], "$[*]", False), ({"rows": []}, "$.rows[*]", False), ({"Rows": [{}]}, "$.rows[*]", True)],
)
def test_a_table_with_no_records_yet_is_no_slip(design, records, is_empty):
    assert bool(lint(design, f'{ROWS}records = "{records}"')) is is_empty


def test_a_column_that_is_named_but_blank_is_there():
    settings = """[tables.row]
        files = "a.csv"
        id = "id"
        refs = { next = "row", "item*" = "row" }
        unique = "code"
        assert = "cost > 0\""""
    assert lint_files({"a.csv": "id,next,item1,code,cost\n1,,,,\n"}, settings) == []
    assert len(lint_files({"a.csv": "id\n1\n"}, settings)) == 4


def test_a_pattern_that_finds_no_record():
    settings = "[tables.call]\nfiles = 'a.gd'\nfind = 'give (?P<item>.+)'"
    assert brief(lint_files({"a.gd": "take axe"}, settings)) == ["empty-selector /tables/call/find"]


def test_a_named_key_that_may_be_absent_is_not_taken_for_absent():
    settings = f'released = "v*"\n{ROWS}id = "id"\naliases = "formerly"\nstable = true'
    found = lint([{"id": 1}, {"id": 2, "formely": 3}], settings)
    assert [str(one.message) for one in found] == ['"formely" is nearly "formerly", which the settings name']


def test_a_misspelled_override_is_found_though_the_required_field_is_inherited():
    rows = [{"id": 1, "range": 1}, {"id": 2, "from": 1, "rnage": 2}]
    settings = ROWS + 'id = "id"\nrequired = "range"\nrefs.from = { to = "row", as = "inherits" }'
    assert brief(lint(rows, settings)) == ["misspelled-key /1/rnage"]


def test_ids_of_either_type_are_not_odd_in_a_loose_table():
    rows = [*({"id": number} for number in range(60)), {"id": "80"}]
    assert brief(lint(rows, ROWS + 'id = "id"')) == ["odd-value /60/id"]
    assert lint(rows, ROWS + 'id = "id"\nloose = "type"') == []


def test_what_a_preset_declares_may_match_nothing(monkeypatch):
    monkeypatch.setattr("gdlint.settings.layers.Layers.is_from_preset", lambda layers, path: True)
    assert lint([{"id": 1}], ROWS + 'id = "id"\nrefs.next = "row"') == []


def test_lists_that_are_all_still_empty_are_no_slip():
    settings = ROWS + 'id = "id"\nrefs."drops[*].item" = "row"\nassert = "sum(drops.weight) <= 100"'
    assert lint([{"id": 1, "drops": []}, {"id": 2, "drops": None}], settings) == []


@pytest.mark.parametrize(
    ("keys", "meant"),
    [
        ('records = "$.unts[*]"', "units"),
        ('records = "$.units[*]"\nrefs."neds[*].building" = "row"', "needs"),
        ('records = "$.units[*]"\nrefs."needs.buildng" = "row"', "building"),
        ('records = "$.units[*]"\nrefs."cots~" = "row"', "cost"),
    ],
)
def test_an_empty_selector_suggests_the_key(keys, meant):
    design = {"units": [{"id": "a", "needs": [{"building": "a"}], "cost": {"a": 1}}]}
    [found] = lint(design, f'{ROWS}id = "id"\n{keys}')
    assert str(found.help) == f'did you mean "{meant}"?'


@pytest.mark.parametrize("item", ["gift:oar", "gift：oar"])
@pytest.mark.parametrize(
    ("design", "field", "where"),
    [("- gift: rope\n- {}\n", "gift", "/1"), ("- all:\n  - gift: rope\n  - {}\n", "all.gift", "/0/all/1")],
)
def test_a_key_with_a_slipped_colon_is_only_text(item, design, field, where):
    settings = f'[tables.item]\nexternal = "*"\n[tables.mail]\nfiles = "a.yaml"\nrefs."{field}" = "item"'
    [found] = lint_files({"a.yaml": design.format(item)}, settings)
    assert (*brief([found]), str(found.help)) == (f"misspelled-key {where}", "write gift: oar")
    assert lint_files({"a.yaml": design.format("note:later")}, settings) == []
