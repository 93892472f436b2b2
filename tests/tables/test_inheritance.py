import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import brief, lint, lint_files, model_of

GUN = '[tables.gun]\nfiles = "design.json"\nid = "id"\nrefs.from = { to = "gun", as = "inherits" }\n'


@given(
    st.lists(
        st.tuples(st.lists(st.integers(0, 9), max_size=2), st.sets(st.sampled_from("abc"))),
        min_size=1,
        max_size=6,
    )
)
def test_a_field_comes_from_the_first_parent_that_has_it(records):
    parents = [[parent % n for parent in wanted] if n else [] for n, (wanted, _) in enumerate(records)]
    rows = [{"id": n, "from": parents[n], **dict.fromkeys(keys, n)} for n, (_, keys) in enumerate(records)]

    def owner(n, key):
        owners = [n] if key in rows[n] else [owner(parent, key) for parent in parents[n]]
        return next((found for found in owners if found is not None), None)

    [file] = model_of(rows, GUN).files
    for n, row in enumerate(file.rows.values):
        assert row["id"] == n
        for key in "abc":
            assert row.get(key) == owner(n, key)
            assert file.place((n, key)).path == (row.get(key, n), key)


def test_a_faulty_inherited_reference_is_reported_once_where_it_is_written():
    settings = """[tables.parent]
        files = "parents.json"
        id = "name"
        [tables.gun]
        files = "guns.json"
        id = "id"
        refs.from = { to = "parent", as = "inherits" }
        refs.ammo = { to = "gun", split = ";" }"""
    files = {
        "parents.json": [{"name": "loud", "ammo": "a;gone"}],
        "guns.json": [{"id": id, "from": "loud"} for id in "ab"],
    }
    [found] = lint_files(files, settings)
    assert (found.location.file, found.subject) == ("/game/parents.json", "gone")


def test_what_says_where_a_reference_points_may_be_inherited():
    settings = GUN + 'refs.pay = { by = "type", to = { gun = "gun" } }'
    assert brief(lint([{"id": 1, "type": "gun"}, {"id": 2, "from": 1, "pay": 9}], settings)) == [
        "unknown-reference /1/pay"
    ]


def test_templates_and_heirs_of_the_unknown_are_held_to_no_assertion():
    settings = GUN + 'abstract = "base"\nexternal = "engine"\nassert = "range > 0"'
    rows = [
        {"id": "template", "base": True, "range": 0},
        {"id": "alien", "from": "engine", "range": 0},
        {"id": "alien-heir", "from": "alien", "range": 0},
        {"id": "mended", "from": "template", "range": 1},
        {"id": "heir", "from": "mended", "range": -1, "base": False},
    ]
    assert brief(lint(rows, settings)) == ["failed-assertion /4/range"]


def test_a_record_that_inherits_from_its_own_id_means_the_base():
    settings = GUN + 'base = "base.json"\nassert = "least <= range"'
    files = {
        "base.json": [{"id": 0, "range": 4}],
        "design.json": [{"id": 0, "from": 0, "least": 5}, {"id": 1, "from": 1}],
    }
    assert brief(lint_files(files, settings)) == ["failed-assertion /0/least", "dependency-cycle /1/from"]


def test_a_ring_is_one_finding():
    [found] = lint([{"id": "a", "from": "b"}, {"id": "b", "from": "a"}, {"id": "c", "from": "a"}], GUN)
    assert str(found.message) == 'records inherit from each other: "b" → "a" → "b"'


def test_a_long_chain_needs_no_recursion():
    rows = [{"id": n, "from": n + 1} for n in range(3000)] + [{"id": 3000, "ammo": "gone"}]
    assert brief(lint(rows, GUN + 'refs.ammo = "gun"')) == ["unknown-reference /3000/ammo"]


def test_an_inherited_path_starts_at_the_file_in_which_it_is_written():
    settings = GUN.replace("design.json", "*/*.json") + 'refs.icon = { to = "art", relative = true }\n'
    files = {"a/x.png": "", "a/a.json": {"id": "a", "icon": "x.png"}, "b/b.json": {"id": "b", "from": "a"}}
    assert not lint_files(files, f'{settings}[tables.art]\nassets = "*/*.png"')


def test_an_inherited_cell_keeps_its_spelling():
    files = {"design.csv": "id,from,next\n1.10,,1.10\nb,1.10,\n"}
    assert not lint_files(files, GUN.replace("json", "csv") + 'refs.next = "gun"')


def test_an_inherited_element_stands_for_its_text_in_another_format():
    settings = GUN.replace('to = "gun"', 'to = "kit"') + 'assert = "range > 1"\n'
    settings += '[tables.kit]\nfiles = "kits.xml"\nrecords = "$.kits.kit[*]"\nid = "id"'
    kits = '<kits><kit id="a"><range>5</range></kit></kits>'
    assert not lint_files({"kits.xml": kits, "design.json": [{"id": "b", "from": "a"}]}, settings)


MERGED = GUN + 'duplicates = "merge"\n'


def test_an_heir_takes_the_fields_of_every_merged_parent():
    guns = [{"id": "a", "ammo": 1}, {"id": "a", "range": 0}, {"id": "b", "from": "a"}]
    assert lint(guns, MERGED + 'required = ["ammo", "range"]') == []
    [*_, heir] = model_of(guns, MERGED).files[0].rows.values
    assert heir == {"id": "b", "from": "a", "ammo": 1, "range": 0}


@pytest.mark.parametrize(
    ("parents", "rules"),
    [({"a": "a"}, []), ({"a": "b"}, []), ({"a": "b", "b": "a"}, ["dependency-cycle"])],
    ids=["its own id", "another", "each other"],
)
def test_a_patch_may_inherit(parents, rules):
    guns = [{"id": "a"}, {"id": "b"}, *({"id": name, "from": parent} for name, parent in parents.items())]
    assert [found.rule for found in lint(guns, MERGED)] == rules


def test_an_assertion_through_a_reference_sees_every_merged_record():
    settings = '[tables.gun]\nfiles = "design.json"\nid = "id"\nduplicates = "merge"\nrefs.next = "gun"\n'
    guns = [{"id": "a"}, {"id": "a", "cost": 1}, {"id": "b", "cost": 5, "next": "a"}]
    [found] = lint(guns, settings + 'assert = "next.cost > cost"')
    assert found.rule == "failed-assertion"
