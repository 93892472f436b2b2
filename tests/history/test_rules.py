"""`removed-id` and `changed-field`, against a release that is held in memory."""

import random

import pytest

from gdlint.documents.paths import pointer
from gdlint.settings.errors import SettingsError
from tests.support import lint_files, unit

ITEM = 'released = "v*"\n[tables.item]\nfiles = "item*.{json,csv}"\nid = "id"\n'
IDS = f"{ITEM}stable = true\n"
TYPES = f'{ITEM}stable = "type"\n'
RETIRES = '[tables.migration]\nfiles = "migrations.{json,csv}"\nrefs.from = { to = "item", as = "retires" }\n'
INHERITS = f'{TYPES}abstract = "template"\nrefs.like = {{ to = "item", as = "inherits" }}\n'


def items(*ids):
    return [{"id": name} for name in ids]


def compare(old, new, settings=IDS):
    """A list stands for the one file `items.json`."""
    old, new = ({"items.json": files} if isinstance(files, list) else files for files in (old, new))
    return lint_files(new, settings, released=old)


def found(old, new, settings=IDS):
    """Returns each finding as "rule id file pointer"."""
    lines = []
    for one in compare(old, new, settings):
        file_name = one.location.file.removeprefix("/game/")
        lines.append(f"{one.rule} {one.record} {file_name} {pointer(one.location.path)}".strip())
    return lines


def test_adding_reordering_and_moving_are_no_change():
    new = {"items.json": items(9, 3), "items_more.csv": "id\n2\n1\n"}
    assert found(items(1, 2, 3), new) == []


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (items(2, 3, 4), ["removed-id 1 items.json /0"]),
        (items(1, 4), ["removed-id 2 items.json /1", "removed-id 3 items.json /1"]),
        (items(1, 2, 3), ["removed-id 4 items.json /2"]),
        (items(8, 9, 1, 2, 4), ["removed-id 3 items.json /4"]),
    ],
)
def test_a_removed_id_is_shown_where_it_stood(new, expected):
    assert found(items(1, 2, 3, 4), new) == expected


def test_the_last_record_of_a_list_is_not_shown_in_the_next():
    old, new = ({"items.json": {"hats": items(*hats), "guns": items(3)}} for hats in ([1, 2], [1]))
    assert found(old, new, f'{IDS}records = "$.*[*]"') == ["removed-id 2 items.json /hats/0"]


def test_an_emptied_file_is_shown_at_its_root():
    old = {"items.json": items(1), "items_b.json": items(2)}
    assert found(old, old | {"items.json": []}) == ["removed-id 1 items.json"]


def test_a_deleted_file_is_shown_at_the_table_and_named():
    [one] = compare({"items.json": items(1), "items_b.json": items(2)}, items(1))
    assert (one.location.file, one.location.start.line) == ("/game/gdlint.toml", 2)
    assert str(one.message) == "item 2 was released in v1, in items_b.json, and is gone"


def test_a_record_of_a_renamed_file_is_shown_in_the_new_file():
    assert found(items(1, 2, 3), {"items_all.json": items(1, 3)}) == ["removed-id 2 items_all.json /1"]


SWORD = {"name": "木剑", "type": "sword", "price": 10, "weight": 3}


@pytest.mark.parametrize(
    ("old", "new", "meant"),
    [
        ([{"id": 1} | SWORD], [{"id": 5, "name": "盾"}, {"id": 7} | SWORD | {"price": 12}], "7"),
        (items("wood_sword"), items("wood_swords", "shield"), '"wood_swords"'),
        (items("wood_sword"), items("wooden_sword"), '"wooden_sword"'),
        (items(7), items("7"), '"7"'),
        (items(7), items(8), None),
        (items("sword_1"), items("sword_2"), None),
        ([{"id": 1} | SWORD], [{"id": 2} | SWORD | {"name": "铁剑", "price": 50}], None),
        ([{"id": 1, "type": "hat"}], [{"id": 2, "type": "hat"}, {"id": 3, "type": "hat"}], None),
    ],
)
def test_a_rename_is_named_only_if_it_is_likely(old, new, meant):
    [one] = compare(old, new)
    assert str(one.help).startswith(f"was it renamed to {meant}?" if meant else "saves may hold")


def test_an_id_that_was_there_before_is_no_rename():
    [one] = compare([{"id": 1} | SWORD, {"id": 2} | SWORD], [{"id": 2} | SWORD])
    assert "renamed" not in str(one.help)


def test_an_alias_keeps_an_id_and_must_keep_its_meaning():
    old, settings = [{"id": 1, "type": "hat"}], f'{TYPES}aliases = "was"'
    assert found(old, [{"id": "cap", "was": [1], "type": "hat"}], settings) == []
    assert found(old, [{"id": "cap", "was": [1], "type": "gun"}], settings) == [
        "changed-field cap items.json /0/type"
    ]


@pytest.mark.parametrize("migrations", [{"migrations.json": [{"from": 2}]}, {"migrations.csv": "from\n2\n"}])
def test_a_retired_id_may_go(migrations):
    new = {"items.json": items(1)} | migrations
    assert found(items(1, 2, 3), new, IDS + RETIRES) == ["removed-id 3 items.json /0"]


def test_retiring_an_id_of_another_table_excuses_nothing():
    settings = IDS + '[tables.hero]\nfiles = "heroes.json"\nid = "id"\n' + RETIRES.replace('"item"', '"hero"')
    new = {"items.json": items(1), "heroes.json": items(1), "migrations.json": [{"from": 2}]}
    assert found(items(1, 2), new, settings) == ["removed-id 2 items.json /0"]


def test_an_id_of_several_fields_is_removed_and_retired_whole():
    def levels(*numbers):
        return [{"id": "wall", "level": number} for number in numbers]

    settings = IDS.replace('id = "id"', 'id = ["id", "level"]')
    settings += RETIRES.replace("as =", 'key = ["id", "level"], as =')
    new = {"items.json": levels(1), "migrations.json": [{"from": levels(2)}]}
    assert found(levels(1, 2, 3), new, settings) == ["removed-id ('wall', 3) items.json /0"]


@pytest.mark.parametrize(
    ("setting", "old", "new"),
    [('loose = "case"', "Axe", "axe"), ('loose = "type"', 80, "80"), ('namespace = "mod"', "axe", "mod:axe")],
)
def test_a_loose_table_may_respell_an_id(setting, old, new):
    assert found(items(old), items(new), IDS + setting) == []
    assert len(found(items(old), items(new))) == 1


def test_a_sheet_blurs_numbers_and_text_but_keeps_leading_zeros():
    as_json = [{"id": "1001", "type": "5"}, {"id": "007", "type": ["a"]}, {"id": 3, "type": ""}]
    as_sheet = {"items.csv": "id,type\n1001,5\n007,a\n3,\n"}
    assert found(as_json, as_sheet, TYPES) == found(as_sheet, as_json, TYPES) == []
    assert found(as_sheet, {"items.csv": "id,type\n1001,5\n7,a\n3,\n"}, TYPES) == [
        "removed-id 007 items.csv /1"
    ]


def test_with_file_scope_another_file_does_not_keep_an_id_but_a_renamed_one_does():
    settings = f'{IDS}scope = "file"'
    old = {"items_a.json": items(1, 2, 3), "items_b.json": items(7, 8)}
    moved = {"items_a.json": items(1, 2), "items_b.json": items(7, 8, 3)}
    assert found(old, moved, settings) == ["removed-id 3 items_a.json /1"]
    renamed = {"items_c.json": items(1, 3), "items_b.json": items(7, 8)}
    assert found(old, renamed, settings) == ["removed-id 2 items_c.json /1"]
    assert len(found(old, {"items_a.json": items(1, 2, 3)}, settings)) == 2


def test_ids_that_are_only_given_can_be_stable():
    settings = 'released = "v*"\n[tables.flag]\nstable = true\n[tables.quest]\nfiles = "items.json"\n'
    settings += 'refs.sets = { to = "flag", as = "gives" }'
    [one] = compare([{"sets": ["met_mayor", "won"]}], [{"sets": "won"}, {"sets": "met_major"}], settings)
    assert (one.rule, one.record, one.location.file) == ("removed-id", "met_mayor", "/game/gdlint.toml")
    assert '"met_major"' in str(one.help)


@pytest.mark.parametrize(
    ("files", "rule"),
    [
        ({"items.json": items(1), "items_b.json": "[{"}, "syntax-error"),
        ({"items.json": items(1), "migrations.json": "[{"}, "syntax-error"),
        ({"items.json": [{"id": 1}, {"id": None}]}, "invalid-shape"),
    ],
)
def test_a_fault_that_may_hide_the_id_is_the_one_finding(files, rule):
    new = {"migrations.json": [{"from": 9}]} | files
    assert [one.rule for one in compare(items(1, 2), new, IDS + RETIRES)] == [rule]


def test_an_ignored_fault_hides_no_removal():
    settings = f'{IDS}[[ignore]]\nrule = "invalid-shape"\nreason = "drafts"'
    assert found(items(1, 2), [{"id": 1}, {"id": None}], settings) == ["removed-id 2 items.json /1"]


def test_an_ignore_names_the_removed_id_and_not_its_neighbour():
    settings = f'{IDS}[[ignore]]\nrule = "removed-id"\nid = [2, 4]\nreason = "never dropped"'
    assert found(items(1, 2, 3, 4), items(1, 4), settings) == ["removed-id 3 items.json /1"]


def test_a_generated_file_names_its_source_and_not_the_neighbour():
    [one] = compare(items(1, 2), items(1), f'{IDS}source = "items.xlsx"')
    assert str(one.message) == "item 2 was released in v1, and is gone (edit items.xlsx)"


@pytest.mark.parametrize(
    ("old", "new", "is_change"),
    [
        (1, 1.0, False),
        ({"a": 1, "b": [2]}, {"b": [2], "a": 1}, False),
        (1, True, True),
        (1, "1", True),
        ({"a": [0]}, {"a": [False]}, True),
        ([1, 2], [2, 1], True),
        ("hat", None, True),
    ],
)
def test_a_field_is_compared_by_its_meaning(old, new, is_change):
    assert bool(found([{"id": 1, "type": old}], [{"id": 1, "type": new}], TYPES)) == is_change


def test_a_changed_field_says_both_values_and_may_be_lost_or_gained():
    old = [{"id": 1, "name": "木剑", "type": "sword", "price": 1}, {"id": 2, "type": "hat"}, {"id": 3}]
    new = [{"id": 1, "name": "木剑", "type": "hat", "price": 2}, {"id": 2}, {"id": 3, "type": "gun"}]
    assert [str(one.message) for one in compare(old, new, TYPES)] == [
        '"type" of item 1 ("木剑") was "sword" in v1, and is now "hat"',
        '"type" of item 2 was "hat" in v1, and now has no value',
        '"type" of item 3 had no value in v1, and is now "gun"',
    ]


def test_a_stable_field_may_be_any_selector():
    old, new = (
        [{"id": 1, "drops": [{"item": "a"}, {"item": last, "count": len(last)}]}] for last in ("b", "cc")
    )
    settings = f'{ITEM}stable = ["drops.item"]'
    assert [str(one.message) for one in compare(old, new, settings)] == [
        '"drops.item" of item 1 was "a", "b" in v1, and is now "a", "cc"'
    ]


def test_a_new_column_is_no_change_and_a_lost_one_is_one_finding():
    typed = [{"id": number, "type": "hat"} for number in range(5)]
    assert found(items(*range(5)), typed, TYPES) == []
    assert found(typed, items(*range(5)), TYPES) == ["changed-field None gdlint.toml /tables/item/stable"]


def test_a_misspelled_stable_field_does_not_pass_in_silence():
    rows = [{"id": 1, "types": "hat"}]
    [one] = compare(rows, rows, TYPES)
    assert (one.rule, str(one.help)) == ("empty-selector", 'did you mean "types"?')


HATS = [
    {"id": "hat", "template": True, "type": "hat"},
    {"id": "gun", "template": True, "type": "gun"},
    {"id": "cap", "like": "hat"},
    {"id": "hood", "like": "cap"},
]


def test_a_change_in_an_ancestor_is_one_finding_there():
    [one] = compare(HATS, [HATS[0] | {"type": "boot"}, *HATS[1:]], INHERITS)
    assert pointer(one.location.path) == "/0/type"
    assert 'item "cap" and 1 more' in str(one.message)


def test_a_change_of_parent_is_not_blamed_on_the_new_parent():
    new = [*HATS[:3], {"id": "hood", "like": "gun"}]
    assert found(HATS, new, INHERITS) == ["changed-field hood items.json /3"]


def test_a_template_may_go_and_its_heirs_may_spell_their_fields_out():
    assert found(HATS, [HATS[1], {"id": "cap", "type": "hat"}, HATS[3]], INHERITS) == []


def test_an_unknown_parent_is_the_one_finding():
    new = [*HATS[:2], {"id": "cap", "like": "nothing"}, HATS[3]]
    assert [one.rule for one in compare(HATS, new, INHERITS)] == ["unknown-reference"]


def test_an_override_of_a_base_record_is_what_counts():
    settings = f'{TYPES}base = "base.json"'
    old = {
        "base.json": [{"id": 1, "type": "hat"}, {"id": 2, "type": "hat"}],
        "items.json": [{"id": 2, "type": "gun"}],
    }
    new = old | {"items.json": [{"id": 1, "type": "gun"}]}
    assert found(old, new, settings) == [
        "changed-field 2 gdlint.toml /tables/item/stable",
        "changed-field 1 items.json /0/type",
    ]
    assert (
        found(old, old | {"base.json": [{"id": 1, "type": "hat"}, {"id": 2, "type": "boot"}]}, settings) == []
    )


def test_merged_records_may_change_places():
    old, settings = [{"id": 1, "type": "hat"}, {"id": 1}], f'{TYPES}duplicates = "merge"'
    assert found(old, old[::-1], settings) == []
    assert found(old, [old[0], {"id": 1, "type": "gun"}], settings) == ["changed-field 1 items.json /1/type"]


def test_stable_needs_released():
    with pytest.raises(SettingsError) as raised:
        unit({}, IDS.replace('released = "v*"', ""))
    assert raised.value.location.start.line == 5 and '"released"' in str(raised.value.message)
    assert unit({}, ITEM.replace('released = "v*"', "") + "stable = false")


@pytest.mark.parametrize("seed", range(60))
def test_the_rules_agree_with_their_definition(seed):
    chance = random.Random(seed)

    def edition():
        types = {name: chance.choice(["a", "a", "a", "b"]) for name in chance.sample(range(12), 9)}
        rows = [{"id": name, "type": value} for name, value in types.items()]
        return types, {f"items_{n}.json": rows[n::3] for n in chance.choice([(0, 1, 2), (2, 1, 0)])}

    (old_types, old), (new_types, new) = edition(), edition()
    expected = {
        ("changed-field" if name in new_types else "removed-id", name)
        for name, value in old_types.items()
        if new_types.get(name) != value
    }
    assert sorted((one.rule, one.record) for one in compare(old, new, TYPES)) == sorted(expected)
