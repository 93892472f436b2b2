"""The editor's help in gdlint.toml itself."""

import random

import pytest

from gdlint.documents.toml_typing import cursor_at
from gdlint.editing.settings.descriptions import ROLES, description_of
from gdlint.settings.schema import SETTINGS_SCHEMA
from tests.editing.samples import FILES, SETTINGS, split
from tests.server.client import RefusedError
from tests.server.test_features import hover

TOML = "gdlint.toml"
TABLES = ["tech", "item", "boat", "building", "quest", "new"]
NEW = '[tables.new]\nfiles = "buildings.json"\n'
FIELDS = ["note", "building", "level", "cost", "yields", "techs", "needs", "needs.building", "needs.level"]


def completed(editor, typed, name=TOML, before=SETTINGS):
    """By label, the typed text after each choice."""
    editor.open(name, before + split(typed)[0])
    items = editor.at("completion", name, before + typed)["items"]
    texts = {}
    for item in items:
        start, end = editor.offsets(name, item["textEdit"]["range"])
        text = editor.text(name)
        texts[item["label"]] = (text[:start] + item["textEdit"]["newText"] + text[end:]).removeprefix(before)
    return texts


@pytest.mark.parametrize(
    ("typed", "labels"),
    [
        (f'{NEW}id = "|"', FIELDS),
        (f'{NEW}id = ["level", "b|', FIELDS),
        (f'{NEW}id = [\n  "level", # one\n  |\n]', FIELDS),
        (f"{NEW}refs.|", FIELDS),
        (f'{NEW}refs.cost = \nrank = "le\nid = "|"\nrefs.', FIELDS),
        (f"{NEW}[tables.new.refs]\ny|", FIELDS),
        (f"{NEW}refs.yields = |", TABLES),
        (f'{NEW}refs.yields = {{ to = "|, as = "uses" }}', TABLES),
        (f'{NEW}refs.yields = {{ by = "note", to = {{ A = ["|"] }} }}', TABLES),
        (f'{NEW}refs.yields = [{{ to = "item" }}, {{ to = "item", as = "|" }}]', list(ROLES)),
        (f'{NEW}refs."needs[*]" = {{ to = "building", key = ["|"] }}', ["building", "level"]),
        (f'{NEW}loose = "|', ["case", "type"]),
        (f"{NEW}records = '|'", ["$[*]"]),
        ('[tables.new]\nfiles = "boats.json"\nrecords = "|"', ["$.*"]),
        (f'{NEW}id = "building"\nroots = ["|"]', ["dock", "mill"]),
        ('[tables.new]\nfiles = "none.json"\nid = "|"', []),
        ('[tables.new]\nfiles = 1\nid = "|"', []),
        ("[[read]]\ncontinues = |", ["true", "false"]),
        ("[[ignore]]\n|", ["rule", "files", "id", "reason"]),
        ('[rules]\norphan-screen = "|"', ["off", "info", "warning", "error"]),
        ("[ru|", ["kinds", "joined", "rules", "limits", "ignore", "read", "tables"]),
        (f"{NEW}# id = |", []),
        (f'{NEW}id = "a" |', []),
    ],
)
def test_what_is_offered(editor, typed, labels):
    assert list(completed(editor, typed)) == labels


@pytest.mark.parametrize(
    ("typed", "label", "result"),
    [
        (f"{NEW}ali|", "aliases", f"{NEW}aliases = "),
        (f'{NEW}ali| = "a"', "aliases", f'{NEW}aliases = "a"'),
        (f"{NEW}re|", "refs", f"{NEW}refs."),
        (f"{NEW}refs.ne|", "needs.level", f'{NEW}refs."needs.level" = '),
        (f'{NEW}refs.a = {{ to = "i| }}', "item", f'{NEW}refs.a = {{ to = "item" }}'),
        (f'{NEW}refs.a = {{ to = "item", s| }}', "split", f'{NEW}refs.a = {{ to = "item", split =  }}'),
        ("[rules]\norph|", "orphan-screen", "[rules]\norphan-screen = "),
    ],
)
def test_what_a_choice_writes(editor, typed, label, result):
    assert completed(editor, typed)[label] == result


def test_a_key_is_not_offered_twice(editor):
    assert "files" not in completed(editor, f"{NEW}|")


def test_in_pyproject_only_our_part_is_completed(editor):
    assert completed(editor, "[tool.other]\n|", "sub/pyproject.toml", "") == {}
    assert "exclude" in completed(editor, "[tool.gdlint]\n|", "sub/pyproject.toml", "")


def test_every_key_and_role_has_a_description():
    pending = [()]
    for path in pending:
        schema = SETTINGS_SCHEMA.at(path)
        for key in schema.get("properties", ()):
            assert description_of(path, key), (path, key)
            pending.append((*path, key))
        pending += [
            (*path, step) for step, key in ((0, "items"), ("x", "additionalProperties")) if schema.get(key)
        ]
    assert SETTINGS_SCHEMA.at(("tables", "x", "refs", "x", "as"))["enum"] == list(ROLES)


def test_the_cursor_is_followed_through_any_text():
    lot, pieces = random.Random(1), [*"[]{}=,.\n\r #a\"'\\", '"""', '"a"', "a = ", "[["]
    for _ in range(3000):
        text = "".join(lot.choices(pieces, k=lot.randint(0, 14)))
        offset = lot.randint(0, len(text))
        if cursor := cursor_at(text, offset):
            assert cursor.statement.start <= cursor.token.start <= offset <= cursor.token.end <= len(text)


@pytest.mark.parametrize(
    ("place", "fact"),
    [
        ("exter|nal", "the engine or the base game defines"),
        ('"requ|ires"', "must be had first"),
        ('unlockedBy = "te|ch"', "techs.json"),
        ("refs.unlock|edBy", 'such as "rope"'),
    ],
)
def test_hover(editor, place, fact):
    assert fact in hover(editor, TOML, place)


@pytest.mark.parametrize(
    ("right", "wrong", "marked"),
    [
        ("external =", "extrenal =", "extrenal"),
        ('yields = "item"', 'yields = "itme"', '"itme"'),
        ('"requires"', '"require"', '"require"'),
        ("refs.yields", "refs.yeilds", "yeilds"),
        ('refs."needs[*]"', 'refs."neds[*]"', '"neds[*]"'),
        ('refs."cost~"', 'refs."cots~"', '"cots~"'),
        ('sequence = "level"', 'sequence = "levle"', '"levle"'),
    ],
)
def test_did_you_mean_has_a_quick_fix(editor, right, wrong, marked):
    editor.open(TOML, SETTINGS.replace(right, wrong, 1))
    [found] = editor.diagnostics(TOML)
    assert editor.marked(TOML, found["range"]) == marked
    [action] = editor.actions(TOML, found["range"])
    editor.apply(action["edit"])
    assert editor.text(TOML) == SETTINGS


def test_the_fix_changes_one_word_of_a_condition(editor):
    right = SETTINGS.replace("sequence =", 'assert = "0 < level < 9 * level"\nsequence =')
    editor.open(TOML, right.replace("level <", "levle <").replace("* level", "* levle"))
    [found] = editor.diagnostics(TOML)
    editor.apply(editor.actions(TOML, found["range"])[0]["edit"])
    assert editor.text(TOML) == right


def test_bad_settings_are_given_as_the_reason(editor):
    editor.open(TOML, SETTINGS.replace('yields = "item"', 'yields = "itme"'))
    for name in ("ui.json", "techs.json"):
        assert 'no table "itme"' in editor.request("gdlint/graph", {"uri": editor.uri(name)})["message"]
    with pytest.raises(RefusedError, match='no table "itme"'):
        editor.at("prepareRename", "techs.json", "ro|pe")


@pytest.mark.parametrize(
    ("written", "moved", "taken_out"),
    [
        ('unsure = ["X"]', 'external = ["X"]\nunsure = []', "unsure = []"),
        ('external = "a"\nunsure = "X"', 'external = ["a", "X"]\nunsure = []', 'external = "a"\nunsure = []'),
        (
            "unsure = ['b', 'X']\nexternal = [\n  'a',  # why\n]",
            "unsure = ['b']\nexternal = [\n  \"X\",\n  'a',  # why\n]",
            "unsure = ['b']\nexternal = [\n  'a',  # why\n]",
        ),
        (
            'unsure = [\n  "X",  # twice\n  "b",\n]',
            'external = ["X"]\nunsure = [\n  "b",\n]',
            'unsure = [\n  "b",\n]',
        ),
    ],
)
def test_an_unsure_value_is_settled_either_way(editor, written, moved, taken_out):
    def settings(keys):
        return SETTINGS.replace('external = ["engine_*"]', keys)

    editor.open("techs.json", FILES["techs.json"].replace("engine_start", "X"))
    for number, (result, rules) in enumerate([(moved, []), (taken_out, ["unknown-reference"])]):
        editor.open(TOML, settings(written))
        [found] = editor.wait_for(
            "techs.json", lambda found: [one["code"] for one in found] == ["unsure-reference"]
        )
        assert '"unsure"' in hover(editor, "techs.json", '"|X"')
        editor.apply(editor.actions("techs.json", found["range"])[number]["edit"])
        assert editor.text(TOML) == settings(result)
        editor.wait_for("techs.json", lambda found, rules=rules: [one["code"] for one in found] == rules)


def test_a_pattern_that_runs_away_gives_empty_answers_and_no_errors(start):
    settings = "[tables.a]\nfiles = 'a.json'\nid = 'id'\nrefs.to = { to = 'a', pattern = '(?P<id>(a|aa)+)' }"
    editor = start({TOML: settings, "a.json": [{"id": "x", "to": "a" * 80 + "!"}]})
    assert editor.at("hover", "a.json", '"|x"') is None
    assert "takes too long" in editor.request("gdlint/graph", {"uri": editor.uri("a.json")})["message"]
