"""The ways in which ids are defined and matched."""

import pytest

from gdlint.documents.edits import apply
from gdlint.engine.fixes import text_edits
from gdlint.settings.errors import SettingsError
from tests.support import brief, lint, lint_files, unit

ITEM = '[tables.item]\nfiles = "design.json"\nid = "id"\n'


def fixed(files, settings):
    """The text of the one faulty file, after the first fix of its one finding."""
    [found] = lint_files(files, settings)
    documents = {path: file.document for path, file in unit(files, settings).files.items()}
    [(path, edits)] = text_edits(found.fixes[:1], documents.__getitem__).items()
    return apply(documents[path].text, edits)


@pytest.mark.parametrize(
    ("setting", "defined", "same", "other"),
    [
        ('loose = "case"', "Maps/Yard", "MAPS/yard", "maps/cellar"),
        ('loose = "type"', 80, "80", "080"),
        ('loose = "type"', "80", 80, 81),
        ('loose = ["case", "type"]', "ß", "SS", 5),
        ('namespace = "base"', "base:stone", "stone", "mod:stone"),
        ('namespace = "base"', "stone", "base:stone", "mod:stone"),
    ],
)
def test_looseness_holds_for_references_and_for_duplicates(setting, defined, same, other):
    settings = f'{ITEM}{setting}\nrefs.to = "item"'
    assert brief(lint([{"id": defined, "to": [defined, same, other]}], settings)) == [
        "unknown-reference /0/to/2"
    ]
    assert brief(lint([{"id": defined}, {"id": same, "to": same}], settings)) == ["duplicate-id /1/id"]
    assert brief(lint([{"id": defined, "to": same}], f'{ITEM}refs.to = "item"')) == [
        "unknown-reference /0/to"
    ]


def test_external_is_matched_after_the_namespace_and_as_loosely():
    settings = f'{ITEM}namespace = "base"\nloose = "case"\nexternal = "base:*"\nrefs.to = "item"'
    rows = [{"id": "mod:slab", "to": ["stone", "BASE:Dirt", "mod:gone"]}]
    assert brief(lint(rows, settings)) == ["unknown-reference /0/to/2"]


def test_an_alias_is_one_more_id_of_its_record():
    settings = f'{ITEM}aliases = "was"\nrefs.needs = {{ to = "item", as = "requires" }}'
    assert brief(lint([{"id": 1, "was": ["one", 1], "needs": "one"}], settings)) == [
        "dependency-cycle /0/needs"
    ]
    rows = [{"id": 1, "was": "old"}, {"id": 2, "was": ["old", 1], "needs": "old"}]
    assert brief(lint(rows, settings)) == ["duplicate-id /1/was/0", "duplicate-id /1/was/1"]


def test_a_file_whose_root_has_the_id_is_one_record():
    files = {"a.json": {"id": "a", "look": {"id": "hat"}}, "b.json": [{"id": "b", "to": ["a", "hat"]}]}
    settings = '[tables.npc]\nfiles = "*.json"\nid = "id"\nrefs.to = "npc"'
    assert brief(lint_files(files, settings)) == ["unknown-reference /0/to/1"]


def test_an_id_from_outside_the_record_is_marked_at_the_records_own_field():
    settings = (
        '[tables.stage]\nfiles = "<act>.json"\nrecords = "$[*].stages[*]"\nid = ["<act>", "^id", "step"]'
    )
    files = {
        "one.json": [{"id": "kite", "stages": [{"step": 1}, {"step": 1}]}],
        "two.json": [{"id": "kite", "stages": [{"step": 1}]}],
    }
    [found] = lint_files(files, settings)
    assert (brief([found]), found.record) == (["duplicate-id /0/stages/1/step"], ("one", "kite", 1))


def test_a_capture_in_a_key_keeps_a_reference_within_its_folder():
    settings = """[tables.door]
        files = "<map>/*.json"
        id = ["<map>", "n"]
        refs."$" = { to = "door", key = ["<map>", "next"] }"""
    files = {"yard/a.json": [{"n": 1, "next": 2}, {"n": 3}], "cave/a.json": [{"n": 2, "next": 2}]}
    assert [found.subject for found in lint_files(files, settings)] == [("yard", 2)]


def test_a_fix_goes_to_the_field_of_a_key_that_is_wrong():
    settings = (
        '[tables.b]\nfiles = "b.json"\nid = ["id", "level"]\nrefs.to = { to = "b", key = ["id", "level"] }'
    )
    text = '[{"id": "hall", "level": 1, "to": {"id": "hall", "level": "1"}}]'
    assert fixed({"b.json": text}, settings) == text.replace('"1"', "1")


ASSETS = '[tables.file]\nassets = "art/**"\n[tables.hat]\nfiles = "hats/*.json"\nrecords = "$"\n'


def test_an_asset_is_never_read_and_its_letter_case_counts():
    files = {
        "art/a.json": b"\xff{",
        "art/Shell.png": b"\x89",
        "hats/a.json": {"x": ["art/a.json", "art/shell.png"]},
    }
    assert brief(lint_files(files, f'{ASSETS}refs.x = "file"')) == ["unknown-reference /x/1"]


@pytest.mark.parametrize(
    ("wrong", "right"), [("../art/shell.png", "../art/Shell.png"), ("/art/shell.png", "/art/Shell.png")]
)
def test_a_relative_path_is_mended_as_a_relative_path(wrong, right):
    files = {"art/Shell.png": b"", "hats/a.json": f'{{"x": ["..\\\\art\\\\Shell.png", "{wrong}"]}}'}
    assert fixed(files, ASSETS + 'refs.x = { to = "file", relative = true }').endswith(f'"{right}"]}}')


def test_ids_and_references_in_code():
    settings = r"""[tables.skill]
        files = "src/*"
        find = 'class (?P<id>\w+)Skill'
        id = "id"
        [tables.call]
        files = "src/*"
        find = 'Cast\("(?P<skills>[\w,]+)"'
        refs.skills = { to = "skill", split = "," }"""
    code = '// 界\nclass DashSkill { Cast("Dash,Dsah"); }'
    assert fixed({"src/a.cs": code}, settings) == code.replace("Dsah", "Dash")


BY = ITEM + '[tables.hero]\nfiles = "h.json"\nid = ["id", "star"]\n[tables.mail]\nfiles = "m.json"\n'


def by(declared, *gifts):
    files = {"design.json": [{"id": 1}], "h.json": [{"id": 7, "star": 2}], "m.json": [{"gifts": gifts}]}
    return brief(
        lint_files(files, f'empty = [0]\n{BY}refs."gifts.id" = {{ by = "type", to = {{ {declared} }} }}')
    )


def test_by_chooses_the_table_by_spelling():
    declared = '1 = "item", true = { to = "hero", key = ["id", "star"] }, GOLD = []'
    good = [
        {"type": 1, "id": 1},
        {"type": "1", "id": [1]},
        {"type": True, "id": 7, "star": 2},
        {"type": "GOLD", "id": 9},
    ]
    assert by(declared, *good, {"type": "PET", "id": 0}, {"type": 0, "id": 9}) == []
    assert by(
        declared,
        {"type": 1, "id": 7},
        {"type": True, "id": 7, "star": 3},
        {"type": "GODL", "id": 1},
        {"id": 1},
    ) == [
        "unknown-reference /0/gifts/0/id",
        "unknown-reference /0/gifts/1/id",
        "unknown-reference /0/gifts/2/type",
        "invalid-shape /0/gifts/3/id",
    ]


def test_a_star_takes_every_other_case():
    assert by('"*" = "item", 2 = []', {"type": 5, "id": 9}, {"id": 8}, {"type": 2, "id": 9}) == [
        "unknown-reference /0/gifts/0/id",
        "unknown-reference /0/gifts/1/id",
    ]


@pytest.mark.parametrize(("others", "subjects"), [("", [2, "银币"]), (', "*" = ""', [2])])
def test_map_gives_the_ids_that_words_stand_for(others, subjects):
    settings = f'{ITEM}refs.pay = {{ to = "item", map = {{ "金币" = 1, "钻石" = 2{others} }} }}'
    assert [
        found.subject for found in lint([{"id": 1, "pay": ["金币", "钻石", "银币", 1]}], settings)
    ] == subjects


def test_a_table_without_files_has_what_is_given():
    settings = f"""{ITEM}refs.sets = {{ to = ["item", "flag"], as = "gives" }}
        refs.reads = "flag"
        roots = ["key"]
        [tables.flag]"""
    rows = [{"id": "key", "sets": ["key", "door_open", "door_open"], "reads": ["door_open", "key"]}]
    assert brief(lint(rows, settings)) == ["unknown-reference /0/reads/1"]


@pytest.mark.parametrize(
    ("lines", "marked", "words"),
    [
        ('loose = ["case", "typ"]', '"typ"', '"type"'),
        ('must-be = "use"', '"use"', '"used"'),
        ('refs.a = ["item", "itme"]', '"itme"', '"item"'),
        ('refs.a = [{ to = "item" }, { to = "itme" }]', '"itme"', '"item"'),
        ('refs.a = { by = "t", to = { x = "item", y = { to = "itme" } } }', '"itme"', '"item"'),
        ('refs.a = { by = "t", to = "item" }', '"item"', "go together"),
        ('refs.a = { to = { x = "item" } }', "to", "go together"),
        ("refs.a = { to = 'item', find = 'a', pattern = 'b' }", "pattern", "declare the field twice"),
        ("refs.a = { to = 'item', find = ['(?P<id>a)', 'b'] }", "'b'", "no group named id"),
        ('aliases = "<name>"', '"<name>"', "not in the glob"),
        ('assets = "*.png"', "files", "cannot go with"),
        ('[tables.other]\nid = "id"', "id", '"files"'),
        ("[tables.other]", "other", "nothing gives into it"),
        ('[tables.other]\nassets = "*.png"\nid = "name"', '"name"', "never opened"),
    ],
)
def test_a_bad_setting_is_marked_on_the_wrong_value(lines, marked, words):
    with pytest.raises(SettingsError) as raised:
        lint([], ITEM + lines)
    assert (ITEM + lines)[slice(*raised.value.location.offsets)] == marked
    assert words in f"{raised.value.message} {raised.value.help}"


def test_an_id_that_also_refers_is_not_shown_as_its_own_definition():
    settings = f'{ITEM}[tables.extra]\nfiles = "extra.json"\nid = "id"\nrefs.id = "item"'
    [found] = lint_files({"design.json": [{"id": 1}], "extra.json": [{"id": 2}]}, settings)
    assert (str(found.message), list(found.related)) == ("there is no item 2", [])
