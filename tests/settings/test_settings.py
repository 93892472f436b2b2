import pytest

from gdlint.core.globs import Glob
from gdlint.settings.errors import SettingsError
from tests.designs import HOME, ORPHAN
from tests.support import brief, lint, lint_files, unit

TABLE = '[tables.item]\nfiles = "items.json"\nid = "id"\n'


@pytest.mark.parametrize(
    ("settings", "line", "message", "help"),
    [
        ("exlude = []", 1, 'exlude: unknown key "exlude"', '"exclude"'),
        ('[rules]\norphan-scren = "off"', 2, "there is no rule", '"orphan-screen"'),
        ('[rules]\norphan-screen = "warn"', 2, 'cannot be "warn"', '"warning"'),
        ('[limits]\nmax-depth = "4"', 2, "must have no quotes", "write 4"),
        ("[limits]\nloop-length = [5, 3]", 2, "the least must come", "[3, 5]"),
        ('[kinds]\nui_graph = "x"', 2, "there is no kind", '"ui-graph"'),
        ('[[ignore]]\nrule = "no-hub"\n[[ignore]]\nid = "a"', 3, 'lacks "rule"', "add"),
        ('exclude = ["a\\qb"]', 1, "not valid TOML", "backslash"),
        ("exclude = [“a”]", 1, "not valid TOML", "input method"),
        (TABLE + 'refs.a奖励1 = "item"', 4, "not valid TOML", 'quotes: "a奖励1"'),
        (TABLE + 'refs.gives = "itme"', 4, 'tables.item.refs.gives: there is no table "itme"', '"item"'),
        (TABLE + 'refs.a = { to = "item", as = "require" }', 4, 'cannot be "require"', '"requires"'),
        (TABLE + 'records = "units[*]"', 4, "not valid JSONPath", "$[*]"),
        (TABLE + 'refs."a[" = "item"', 4, "not valid JSONPath", "army[*].unit"),
        (TABLE + "refs.a = { to = 'item', pattern = '(' }", 4, "regular expression", "(?P<id>"),
        (TABLE + "refs.a = { to = 'item', pattern = 'x' }", 4, "no group named id", "(?P<id>"),
        (TABLE + "refs.a = { to = 'item', key = ['a', 'b'] }", 4, 'is made of "id"', '"key"'),
        (TABLE + 'refs.cost.item = "item"', 4, "tables.item.refs.cost", 'refs."cost.item"'),
        (TABLE + "empty = [0]", 4, 'unknown key "empty"', "at the top of the file"),
        (TABLE + 'sequence = "level"', 4, "not a field of the id", '"id"'),
    ],
)
def test_a_bad_setting_is_named_with_its_line_and_a_mend(settings, line, message, help):
    with pytest.raises(SettingsError) as caught:
        unit({}, settings)
    assert message in str(caught.value.message)
    assert help in str(caught.value.help)
    assert caught.value.location.start.line == line


def test_a_remote_schema_is_refused():
    with pytest.raises(SettingsError, match="never uses the network"):
        unit(
            {"s.json": {"items": {"$ref": "https://schemas.invalid/item.json"}}}, TABLE + 'schema = "s.json"'
        )


@pytest.mark.parametrize(
    ("glob", "matches", "others"),
    [
        ("ui/*.json", ["ui/a.json", "ui/A.JSON"], ["ui/b/a.json", "x/ui/a.json"]),
        ("**/*.json", ["a.json", "a/b/c.json"], ["a.jsonc"]),
        ("*" * 100 + "/**" * 50 + "/x.json", ["a/b/x.json"], ["a/" * 30 + "y.json"]),
        ("data/**", ["data/a/b.jsonc"], ["data/a.png", "data/a.json.meta"]),
        ("./ui\\{a,b}[0-9].json", ["ui/a1.json"], ["ui/c1.json"]),
        ("../shared/items.txt", ["../shared/items.txt"], ["shared/items.txt"]),
    ],
)
def test_globs(glob, matches, others):
    names = {name: f"/game[1]/{name}".replace("/game[1]/..", "") for name in matches + others}
    assert [name for name, path in names.items() if Glob("/game[1]", glob).match(path)] == matches


def test_severities_and_selection():
    [found] = lint(ORPHAN, '[rules]\norphan-screen = "info"')
    assert found.severity == "info"
    assert lint(ORPHAN, select=["no-hub"]) == []
    assert brief(lint('{"screens": [], "edges": [', select=["no-hub"])) == ["syntax-error"]


def test_the_settings_can_name_a_kind_or_opt_out():
    assert brief(lint([], '[kinds]\nui-graph = "*.json"')) == ["invalid-shape"]
    assert lint(ORPHAN, '[kinds]\nnone = "*.json"') == []


def test_a_misspelled_kind_does_not_opt_out():
    [found] = lint({"gdlint-kind": "ui-grpah"})
    assert str(found.help) == 'did you mean "ui-graph"?'


def test_an_ignore_covers_only_its_object():
    screens = [
        HOME,
        {"id": "a", "level": 1, "gdlint-ignore": ["orphan-screen", "orphan"]},
        {"id": "b", "level": 1},
    ]
    found = lint({"screens": screens, "edges": []})
    assert brief(found) == ["unused-ignore /screens/1/gdlint-ignore/1", "orphan-screen /screens/2/id"]
    assert str(found[0].message) == 'there is no rule "orphan"'


@pytest.mark.parametrize(
    ("ids", "left"), [('["dock", 2]', [("dock", 1)]), ('"dock"', []), ("2", [("dock", 1), ("dock", 2)])]
)
def test_an_ignore_names_an_id_of_several_fields_whole_or_by_its_first(ids, left):
    table = '[tables.row]\nfiles = "design.json"\nid = ["id", "level"]\nassert = "level > 5"\n'
    rows = [{"id": "dock", "level": level} for level in (1, 2)]
    found = lint(rows, f'{table}[[ignore]]\nrule = "failed-assertion"\nid = {ids}')
    assert [one.record for one in found] == left


def test_an_ignore_is_not_unused_while_its_rule_cannot_run():
    design = {"screens": [{"id": "a", "level": 1, "gdlint-ignore": ["orphan-screen"]}], "edges": []}
    assert brief(lint(design)) == ["no-hub /screens"]
    assert (
        lint({**design, "screens": [{**design["screens"][0], "level": 0}]}, '[rules]\norphan-screen = "off"')
        == []
    )


JOINED = '[joined]\nui-graph = "*.json"'


def test_joined_files_are_one_design_and_findings_go_home():
    files = {
        "a.json": {"screens": [HOME], "edges": [{"from": "home", "to": "shop"}], "clickBudget": 2},
        "b.json": {"screens": []},
        "c.json": {"screens": [{"id": "shop", "level": 1, "frequency": 1}, HOME], "clickBudget": 3},
    }
    found = lint_files(files, JOINED)
    assert brief(found) == ["duplicate-id /screens/1/id", "invalid-shape /clickBudget"]
    assert {one.location.file for one in found} == {"/game/c.json"}
    assert {one.related[0][0].file for one in found} == {"/game/a.json"}


def test_a_joined_file_that_does_not_parse_causes_no_flood():
    assert brief(lint_files({"a.json": ORPHAN, "b.json": "{"}, JOINED)) == ["syntax-error"]
