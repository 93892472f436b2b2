"""Navigation, completion and rename, for each way in which the settings can declare an id or a reference."""

import pytest

from gdlint.documents.edits import apply
from gdlint.editing.completion import complete
from gdlint.editing.hover import about_place
from gdlint.editing.occurrences import definitions_of, references_to
from gdlint.editing.rename.leftovers import leftovers_notice
from gdlint.editing.rename.renaming import Renaming
from gdlint.editing.tokens import tokens_at
from gdlint.language.message import UserError
from tests.editing.samples import project_at, split
from tests.editing.test_rename import renamed
from tests.support import lint_files, unit

SETTINGS = r"""
[tables.item]
files = "items.json"
id = "id"
aliases = "was"
loose = "case"
namespace = "core"

[tables.hero]
files = "heroes.json"
id = "id"
refs.like = { to = ["hero", "template"], as = "inherits" }
refs.weapon = "item"
refs.icon = { to = "icon", relative = true }

[tables.template]
files = "templates.json"
id = "id"

[tables.icon]
assets = "art/*.png"

[tables.flag]

[tables.stage]
files = "data/quests.json"
records = "$[*].stages[*]"
id = ["^quest", "step"]
refs.next = { to = "stage", key = ["^quest", "step"] }
refs.jump = { to = "stage", key = ["q", "s"], pattern = '(?P<q>\w+)/(?P<s>\w+)' }
refs.says = [
  { to = "item", find = '\[item:(?P<id>\w+)\]' },
  { to = "text", find = '\{\{(?P<id>[\w:.]+)\}\}' },
]
refs."rewards.id" = { by = "type", to = { ITEM = "item", HERO = "hero", GOLD = [] } }
refs.pays = { to = "item", map = { "金币" = "gold" } }
refs."raises~" = { to = "item", find = '^(?P<id>\w+)' }
refs.sets = { to = "flag", as = "gives" }
refs.when = { to = "flag", logic = "text" }
refs.unless = { to = "flag", logic = true }
refs.picture = { to = "icon", relative = true }

[tables.text]
files = "locales/<lang>/<ns>.json"
records = "$..*"
id = "<ns>:@path"
translate = { from = "en" }

[tables.call]
files = "*.gd"
find = 'give_item\("(?P<item>\w+)"\)'
refs.item = "item"

[tables.function]
files = "*.gd"
find = 'func (?P<id>\w+)'
id = "id"
"""
FILES = {
    "items.json": '[{"id": "rope", "was": ["twine"]}, {"id": "gold"}, {"id": "core:sword", "name": "剑"}]',
    "templates.json": '[{"id": "fighter", "weapon": "Sword", "hp": 10}]',
    "heroes.json": '[{"id": "ann", "like": "fighter"}, {"id": "bob", "like": "ann", "icon": "art/bob.png"}]',
    "art/bob.png": b"\x89PNG\xff",
    "locales/en/ui.json": '{"menu": {"start": "Set sail"}, "egg_one": "An egg", "egg_other": "Eggs"}',
    "locales/zh/ui.json": '{"menu": {"start": "起航"}, "egg_other": "蛋"}',
    "give.gd": 'func on_win():\n    give_item("rope")  # a rope\n    give_item("twine")\n',
    "data/quests.json": """[
{"quest": "hunt", "stages": [
  {"step": "begin", "next": {"step": "end"}, "says": "Bring [item:rope] {{ui:menu.start}} {{ui:egg}}",
   "sets": ["met"], "picture": "../art/bob.png"},
  {"step": "end", "pays": "金币", "when": "met and (met or met)", "unless": {"or": ["met"]},
   "rewards": [{"type": "ITEM", "id": "core:ROPE"}, {"type": "HERO", "id": "ann"},
     {"type": "GOLD", "id": 5}]}]},
{"quest": "race", "stages": [{"step": "end", "jump": "hunt/end", "raises": {"rope.max": 1}}]}]""",
}
QUESTS = "data/quests.json"
ITEMS = ["rope", "twine", "gold", "core:sword"]


def at(name, place):
    return project_at(name, place, FILES, SETTINGS)


def test_the_sample_has_no_errors():
    assert [str(found.message) for found in lint_files(FILES, SETTINGS) if found.severity == "error"] == []


@pytest.mark.parametrize(
    ("name", "place", "meant", "home", "uses"),
    [
        (QUESTS, "[item:ro|pe]", "rope", "items.json", 6),
        (QUESTS, "core:RO|PE", "rope", "items.json", 6),
        ("give.gd", '"tw|ine"', "rope", "items.json", 6),
        ("give.gd", "func on_|win", "on_win", "give.gd", 0),
        (QUESTS, '"an|n"', "ann", "heroes.json", 2),
        (QUESTS, "金|币", "gold", "items.json", 1),
        (QUESTS, "../a|rt", "art/bob.png", "art/bob.png", 2),
        (QUESTS, '{"step": "e|nd"}', ("hunt", "end"), QUESTS, 2),
        (QUESTS, "hu|nt/end", ("hunt", "end"), QUESTS, 2),
        (QUESTS, "hunt/e|nd", ("hunt", "end"), QUESTS, 2),
        (QUESTS, "(met or m|et)", "met", QUESTS, 5),
        (QUESTS, '"or": ["m|et"', "met", QUESTS, 5),
        (QUESTS, "ui:me|nu", "ui:menu.start", "locales/en/ui.json", 2),
        ("locales/zh/ui.json", "sta|rt", "ui:menu.start", "locales/en/ui.json", 2),
        ("templates.json", "Sw|ord", "core:sword", "items.json", 1),
    ],
)
def test_definition_and_references(name, place, meant, home, uses):
    [token] = tokens_at(*at(name, place))
    design, symbol = token.occurrence.design, token.occurrence.symbol
    assert symbol.name == meant
    assert [found.place.file for found in definitions_of(design, symbol)] == [f"/game/{home}"]
    assert len({found.place for found in references_to(design, symbol)}) == uses


@pytest.mark.parametrize(
    ("name", "place"), [("give.gd", "a ro|pe"), (QUESTS, "Bri|ng"), (QUESTS, '"id": |5')]
)
def test_other_text_is_no_id(name, place):
    assert tokens_at(*at(name, place)) == []


@pytest.mark.parametrize(
    ("name", "old", "typed", "labels", "choice"),
    [
        (QUESTS, "[item:rope]", "[item:r|]", ITEMS, "rope"),
        (QUESTS, "[item:rope]", "[item:|]", ITEMS, "rope"),
        (QUESTS, "[item:rope]", "[item:ro|", ITEMS, None),
        (QUESTS, "Bring", "Br|", [], None),
        (
            QUESTS,
            "{{ui:egg}}",
            "{{ui:|}}",
            ["ui:egg_one", "ui:egg", "ui:egg_other", "ui:menu.start"],
            "ui:egg",
        ),
        (QUESTS, '"core:ROPE"', '"core:|"', ["core:rope", "core:twine", "core:gold", "core:sword"], None),
        (QUESTS, '"ann"', '"|"', ["ann", "bob"], "ann"),
        (QUESTS, '"type": "HERO", "id": "ann"', '"id": "|"', [*ITEMS, "ann", "bob"], None),
        (QUESTS, '"id": 5', '"id": |', [], None),
        (QUESTS, '"HERO"', '"|"', ["ITEM", "HERO", "GOLD"], "HERO"),
        (QUESTS, '"金币"', '"|"', ["金币", *ITEMS], "金币"),
        (QUESTS, '"../art/bob.png"', '"|"', ["../art/bob.png"], "../art/bob.png"),
        (QUESTS, '"../art/bob.png"', '"/|"', ["/art/bob.png"], None),
        (QUESTS, '{"step": "end"}', '{"step": "|"}', ["begin", "end"], "end"),
        (QUESTS, "hunt/end", "race/|", ["end"], None),
        (QUESTS, "hunt/end", "h|/end", ["hunt", "race"], "hunt"),
        (QUESTS, "or met)", "or m|)", ["met"], "met"),
        (QUESTS, "or met)", "or |", ["met"], None),
        (QUESTS, '"or": ["met"]', '"or": ["|"]', ["met"], "met"),
        ("give.gd", '("rope")', '("r|")', ITEMS, "rope"),
        ("give.gd", '("rope")', '("|', ITEMS, None),
        ("give.gd", "a rope", "a r|", [], None),
        (QUESTS, '"rope.max"', '"r|.max"', ITEMS, "rope"),
        ("locales/zh/ui.json", '"start"', '"|"', ["start"], "start"),
        ("locales/zh/ui.json", '"start": "起航"', '"s|', ["start"], None),
    ],
)
def test_completion(name, old, typed, labels, choice):
    text, offset = split(FILES[name].replace(old, typed, 1))
    found, _ = complete(unit(FILES | {name: text}, SETTINGS), f"/game/{name}", offset)
    assert sorted(one.label for one in found) == sorted(labels)
    if choice:
        assert apply(text, [one.edit for one in found if one.label == choice]) == FILES[name]


@pytest.mark.parametrize(
    ("name", "place", "new", "changes"),
    [
        (
            "give.gd",
            '"ro|pe"',
            "cord",
            {
                "give.gd": [('"rope"', '"cord"')],
                "items.json": [("rope", "cord")],
                QUESTS: [("item:rope", "item:cord"), ("core:ROPE", "core:cord"), ("rope.", "cord.")],
            },
        ),
        ("give.gd", "tw|ine", "yarn", {"give.gd": [("twine", "yarn")], "items.json": [("twine", "yarn")]}),
        (
            "templates.json",
            "Sw|ord",
            "blade",
            {"templates.json": [("Sword", "blade")], "items.json": [("sword", "blade")]},
        ),
        (
            "items.json",
            "go|ld",
            "coin",
            {"items.json": [("gold", "coin")], "gdlint.toml": [("gold", "coin")]},
        ),
        (QUESTS, "hu|nt/end", "chase", {QUESTS: [("hunt", "chase")]}),
        (
            QUESTS,
            "hunt/e|nd",
            "last",
            {QUESTS: [('"end"}', '"last"}'), ('"end", "pays', '"last", "pays'), ("/end", "/last")]},
        ),
        (QUESTS, "or m|et", "seen", {QUESTS: [("met", "seen")]}),
        (
            "locales/en/ui.json",
            "sta|rt",
            "go",
            {name: [("start", "go")] for name in (QUESTS, "locales/en/ui.json", "locales/zh/ui.json")},
        ),
        (
            QUESTS,
            "ui:menu.st|art",
            "ui:menu.go",
            {name: [("start", "go")] for name in (QUESTS, "locales/en/ui.json", "locales/zh/ui.json")},
        ),
    ],
)
def test_rename(name, place, new, changes):
    expected = {}
    for file, pairs in changes.items():
        expected[file] = FILES.get(file, SETTINGS)
        for pair in pairs:
            expected[file] = expected[file].replace(*pair)
    assert renamed(name, place, new, FILES, SETTINGS) == expected
    settings = expected.pop("gdlint.toml", SETTINGS)
    assert len(lint_files(FILES | expected, settings)) == len(lint_files(FILES, SETTINGS))


@pytest.mark.parametrize(
    ("name", "place", "new", "why"),
    [
        ("items.json", "ro|pe", "GOLD", 'item "gold" already exists'),
        ("items.json", "go|ld", "twine", 'item "twine" already exists'),
        ("items.json", "ro|pe", "a b", "would not be read"),
        (QUESTS, "金|币", "钱", 'only stands for "gold"'),
        (QUESTS, "../a|rt", "x.png", "comes from the path"),
        (QUESTS, "ui:menu.st|art", "other:go", 'only the part "start"'),
        (QUESTS, "ui:e|gg}", "ui:egg_two", "its ending must stay"),
        (QUESTS, "or m|et", "a b", "a condition could not read"),
        (QUESTS, "hunt/e|nd", "begin", "already exists"),
    ],
)
def test_refusals(name, place, new, why):
    with pytest.raises(UserError) as refusal:
        renamed(name, place, new, FILES, SETTINGS)
    assert why in str(refusal.value.message)


@pytest.mark.parametrize(
    ("name", "place", "new"), [(QUESTS, "ui:e|gg}", "ui:hen"), ("locales/en/ui.json", "egg_o|ne", "hen_one")]
)
def test_all_the_forms_of_a_text_are_renamed_together(name, place, new):
    files = FILES | {"locales/ru/ui.json": '{"egg_few": "Яйца"}'}
    expected = {
        file: text.replace("egg_", "hen_").replace(":egg", ":hen")
        for file, text in files.items()
        if "egg" in str(text)
    }
    assert renamed(name, place, new, files, SETTINGS) == expected


def test_a_rename_that_would_break_another_reference_is_refused():
    files = {"a.json": '{"x": {"y": {}}, "z": {"next": "x.y"}}'}
    settings = '[tables.a]\nfiles = "a.json"\nrecords = ["$.*", "$.*.y"]\nid = "@path"\nrefs.next = "a"'
    with pytest.raises(UserError) as refusal:
        renamed("a.json", '"|x"', "w", files, settings)
    assert 'break the reference to "x.y" at a.json:1:32' in str(refusal.value.message)


@pytest.mark.parametrize(
    ("name", "place", "fact"),
    [
        (QUESTS, "ui:me|nu", 'text "ui:menu.start": Set sail'),
        ("heroes.json", '"bo|b"', 'Inherits from template "fighter": weapon = "Sword", hp = 10'),
        ("templates.json", "Sw|ord", 'item "core:sword": 剑'),
    ],
)
def test_hover(name, place, fact):
    [section], _ = about_place(*at(name, place))
    assert fact in map(str, section)


def test_what_is_left_of_the_old_name_is_told():
    files = FILES | {
        "templates.json": '[{"id": "fighter",\n"drops": "rope:2", "tightrope": 1}, {"id": "rope"}]'
    }
    settings = SETTINGS.replace('refs.weapon = "item"', """assert = "like != 'rope'" """)
    renaming = Renaming(*project_at("items.json", "ro|pe", files, settings))
    renaming.edits("cord")
    assert str(leftovers_notice(renaming)).endswith(
        ": give.gd:2:28, templates.json:2:10 (drops), gdlint.toml:13:10 (assert)"
    )
    renaming = Renaming(*at("heroes.json", "an|n"))
    renaming.edits("anna")
    assert leftovers_notice(renaming) is None
