import pytest

from gdlint.documents.edits import apply
from gdlint.editing.ignoring import ignore_here
from tests.support import brief, lint_files, unit

ORPHANS = (
    '{"screens": [{"id": "a", "level": 0}, {"id": "b", "level": 1%s}, {"id": "c", "level": 1}], "edges": []}'
)
EXPORT = '[tables.a]\nfiles = "*.json"\nsource = "a.xlsx"\nid = ["id", "n"]\nrefs.to = "b"\n'
EXPORT += '[tables.b]\nfiles = "*.json"\nid = "id"'


def ignore_first(files, settings=""):
    """The findings before and after, and the changed text."""
    before = lint_files(files, settings)
    edits = ignore_here(unit(files, settings), before[0]).edits
    [(name, some)] = edits.items()
    texts = files | {"gdlint.toml": settings}
    texts[short] = changed = apply(texts[short := name.removeprefix("/game/")], some)
    settings = texts.pop("gdlint.toml")
    return brief(before), brief(lint_files(texts, settings)), changed


@pytest.mark.parametrize(
    ("written", "result"),
    [
        ("", '["orphan-screen"]'),
        (', "gdlint-ignore": []', '["orphan-screen"]'),
        (', "gdlint-ignore": "deep-screen"', '["deep-screen", "orphan-screen"]'),
        (', "gdlint-ignore": ["deep-screen"]', '["deep-screen", "orphan-screen"]'),
    ],
)
def test_it_goes_into_the_record(written, result):
    before, after, text = ignore_first({"ui.json": ORPHANS % written}, 'rules.deep-screen = "off"')
    assert (len(before), after) == (2, before[1:])
    assert text == ORPHANS % f', "gdlint-ignore": {result}'


def test_a_generated_file_is_ignored_in_the_settings():
    files = {"[新]a.json": '[{"id": "x", "n": 1, "to": "nil"}, {"id": "y", "n": 1, "to": "nil"}]'}
    before, after, text = ignore_first(files, EXPORT)
    assert (len(before), after) == (2, before[1:])
    assert text.startswith(f"{EXPORT}\n\n[[ignore]]\n")


def test_what_cannot_be_ignored():
    for files, settings in [
        ({"ui.json": ORPHANS % ",,"}, ""),
        ({"a.json": '[{"id": "x", "n": 1, "to": "nil"}]'}, f"ignore = []\n{EXPORT}"),
    ]:
        assert ignore_here(unit(files, settings), lint_files(files, settings)[0]) is None


TABLE = '[tables.a]\nfiles = "a.json"\n'


def test_it_goes_onto_the_record_and_not_into_its_map():
    text = '[{"id": "x", "cost": {"nil": 1}}]'
    _, after, changed = ignore_first({"a.json": text}, f'{TABLE}id = "id"\nrefs."cost~" = "a"')
    assert (after, changed) == ([], text.replace("}}", '}, "gdlint-ignore": ["unknown-reference"]}'))


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ('{"x": "nil"}', 'records = "$.*"\nid = "@key"\nrefs."$" = "a"'),
        ('{"x": {"nil": 1}}', 'records = "$.*"\nid = "@key"\nrefs."$~" = "a"'),
        ('{"x": {"left": "nil"}}', 'records = "$.*"\nid = "@key"\nrefs."*" = "a"'),
        ('{"x": {"go": "nil"}}', 'records = "$"\nrefs."..go" = "b"\n[tables.b]\nexternal = "y"'),
        ('[{"x": {"go": "nil"}}]', 'refs."*.go" = "b"\n[tables.b]\nexternal = "y"'),
        ("is x nil", "find = 'is (?P<id>\\w+) (?P<to>\\w+)'\nid = 'id'\nrefs.to = 'a'"),
    ],
)
def test_where_every_key_is_data_it_goes_into_the_settings(text, keys):
    before, after, changed = ignore_first({"a.json": text}, TABLE + keys)
    assert (len(before), after) == (1, [])
    assert changed.startswith(f"{TABLE}{keys}\n\n[[ignore]]")
