import pytest

from gdlint.documents.edits import apply
from gdlint.editing.rename.renaming import Renaming
from gdlint.language.message import UserError
from tests.editing.samples import FILES, SETTINGS, project_at
from tests.support import lint_files


def renamed(name, place, new, files=FILES, settings=SETTINGS):
    """The files that changed, with their new text."""
    texts = files | {"gdlint.toml": settings}
    edits = Renaming(*project_at(name, place, files, settings)).edits(new)
    return {(short := full.removeprefix("/game/")): apply(texts[short], some) for full, some in edits.items()}


def test_the_sample_is_clean():
    assert lint_files(FILES, SETTINGS) == []


@pytest.mark.parametrize(
    ("name", "place", "old", "new"),
    [
        ("ui.json", '"to": "sh|op"', "shop", "商 店"),
        ("rules.json", "and h|p", "hp", "生命"),
        ("rules.json", "< max|Hp", "maxHp", "cap"),
        ("techs.json", '"ro|pe"', "rope", "cord"),
        ("boats.json", '"sl|oop": ', "sloop", "yawl"),
        ("buildings.json", "10|02:3", "1002", "2002"),
        ("buildings.json", '[{"building": "d|ock"', "dock", "pier"),
    ],
)
def test_every_occurrence_changes_and_nothing_else(name, place, old, new):
    expected = {file: text.replace(old, new) for file, text in FILES.items() if old in text}
    assert renamed(name, place, new) == expected
    assert lint_files(FILES | expected, SETTINGS) == []


def test_an_escaped_name_is_replaced_whole():
    assert '"gold > 0 and' in renamed("rules.json", '"金|币"', "gold")["rules.json"]


def test_a_typo_and_another_tables_id_are_left():
    files = FILES | {
        "techs.json": FILES["techs.json"].replace('["rope"]', '["Rope"]'),
        "boats.json": FILES["boats.json"].replace('"raft"', '"rope"'),
    }
    result = renamed("techs.json", '"ro|pe"', "cord", files)
    assert '["Rope"]' in result["techs.json"]
    assert '"rope": {"name": "木筏🛶", "unlockedBy": "cord"' in result["boats.json"]


def test_an_id_that_is_also_a_reference_renames_both():
    settings = '[tables.a]\nfiles = "a.json"\nid = "id"\n[tables.b]\nfiles = "b.json"\nid = "id"\n'
    settings += 'refs.id = "a"\nrefs.next = "b"'
    files = {"a.json": '[{"id": "x"}]', "b.json": '[{"id": "x", "next": "x"}]'}
    assert renamed("a.json", '"|x"', "y", files, settings) == {
        "a.json": '[{"id": "y"}]',
        "b.json": '[{"id": "y", "next": "y"}]',
    }


def test_the_settings_follow():
    settings = """[tables.a]
files = "a.json"
id = "id"
roots = [  # "x" comes first
  'x', "xx"]
external = ["y"]
[[ignore]]
rule = "duplicate-id"
id = "x"
reason = "x"
"""
    result = renamed("a.json", '"|x"', "z", {"a.json": '[{"id": "x"}, {"id": "xx"}]'}, settings)
    assert result["gdlint.toml"] == settings.replace("'x'", '"z"').replace('id = "x"', 'id = "z"')


@pytest.mark.parametrize(
    ("name", "place", "new", "why"),
    [
        ("ui.json", '"sh|op"', "home", 'screen "home" already exists'),
        ("ui.json", '"sh|op"', "", "cannot be an id"),
        ("ui.json", '"sh|op"', "*", "cannot be an id"),
        ("ui.json", '"le|vel"', "x", "no id here"),
        ("rules.json", '"h|p"', "maxHp", 'constant "maxHp" already exists'),
        ("rules.json", '"h|p"', "hit points", "a condition could not read"),
        ("rules.json", '"h|p"', "and", "a condition could not read"),
        ("rules.json", '"h|p"', "2x", "a condition could not read"),
        ("items.json", "10|02", "wood", "must be one"),
        ("items.json", "10|02", "1001", "already exists"),
        ("items.json", "10|02", "0", "would not be read"),
        ("items.json", "10|02", "-5", "would not be read"),
        ("techs.json", '"ro|pe"', "a;b", "would not be read"),
        ("techs.json", '"ro|pe"', "engine_rope", "the engine already defines"),
        ("techs.json", '"engine_st|art"', "x", "no id here"),
        ("buildings.json", '"do|ck"', "mill", "already exists"),
        ("buildings.json", '"level": |2', "1", 'building ("dock", 1) already exists'),
        ("quests/second.json", '"fi|rst"', "x", "comes from the path"),
    ],
)
def test_refusals(name, place, new, why):
    with pytest.raises(UserError) as refusal:
        renamed(name, place, new)
    assert why in str(refusal.value.message)


@pytest.mark.parametrize(
    ("files", "settings", "why"),
    [
        (FILES | {"boats.json": "{"}, SETTINGS, "boats.json has a syntax error"),
        (FILES, SETTINGS.replace('id = "@key"', 'id = "@key"\nsource = "a.xlsx"'), "is generated"),
        (
            FILES | {"base.json": '[{"id": "rope"}]'},
            SETTINGS.replace("external", 'base = "base.json"\nexternal'),
            "base file",
        ),
    ],
)
def test_files_that_cannot_be_edited(files, settings, why):
    with pytest.raises(UserError) as refusal:
        renamed("techs.json", '"ro|pe"', "cord", files, settings)
    assert why in str(refusal.value.message)


TWINS = {"a.json": '[{"id": "x"}, {"id": "x", "n": 2}, {"id": "y", "next": "x"}]'}
LINKED = '[tables.a]\nfiles = "a.json"\nid = "id"\nrefs.next = "a"\n'


@pytest.mark.parametrize("place", ['"|x"}, {"id": "x"', '"|x", "n"'])
def test_of_two_records_with_one_id_only_one_is_renamed(place):
    result = renamed("a.json", place, "z", TWINS, f'{LINKED}roots = ["x"]')
    assert result == {"a.json": TWINS["a.json"].replace(place.replace("|", ""), place.replace("|x", "z"))}


def test_records_that_merge_are_renamed_together():
    result = renamed("a.json", '"|x"', "z", TWINS, f'{LINKED}duplicates = "merge"')
    assert result == {"a.json": TWINS["a.json"].replace('"x"', '"z"')}


@pytest.mark.parametrize(
    ("files", "place", "setting", "why"),
    [
        (TWINS, '"next": "|x"', "", "is defined twice"),
        ({"a.json": '[{"id": "x1"}]'}, '"|x1"', 'roots = ["x*"]', 'tables.a.roots = "x*"'),
    ],
)
def test_what_would_change_the_design_is_refused(files, place, setting, why):
    with pytest.raises(UserError) as refusal:
        renamed("a.json", place, "z", files, LINKED + setting)
    assert why in str(refusal.value.message)


def test_a_later_field_of_an_id_is_renamed_with_its_ignore():
    ignore = '[[ignore]]\nrule = "duplicate-id"\nid = ["dock", 2]\n'
    assert renamed("buildings.json", '"level": |2}]', "3", FILES, SETTINGS + ignore) == {
        "buildings.json": FILES["buildings.json"].replace('"level": 2', '"level": 3'),
        "gdlint.toml": SETTINGS + ignore.replace("2", "3"),
    }
