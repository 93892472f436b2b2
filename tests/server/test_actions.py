import pytest

from gdlint.settings.registry import all_rules
from tests.editing.samples import FILES, SETTINGS
from tests.support import ROOT

BROKEN = {path.name: path.read_text(encoding="utf-8") for path in (ROOT / "config/broken").glob("*.json")}


def findings_after(editor, name, text, rule):
    """For each action on a rule's first finding, by its title: the rules that are left."""
    editor.open(name, text)
    found = next(found for found in editor.diagnostics(name) if found["code"] == rule)
    left = {}
    for number in range(len(editor.actions(name, found["range"]))):
        action = editor.actions(name, found["range"])[number]
        if action.get("diagnostics", [found]) == [found]:
            editor.apply(action["edit"])
            left[action["title"]] = [found["code"] for found in editor.diagnostics(name)]
            editor.set_text(name, text)
    return left


@pytest.mark.parametrize(
    ("text", "rule", "title"),
    [
        (FILES["ui.json"].replace('"to": "shop"', '"to": "shpo"'), "unknown-reference", 'Change to "shop"'),
        (
            FILES["rules.json"].replace('["hp", "金币"]}', '["hp", "金币", "mana"]}'),
            "undeclared-state-var",
            "Declare",
        ),
        (BROKEN["rules.json"], "undeclared-state-var", 'Change to "hull"'),
        (BROKEN["ui.json"], "orphan-screen", "Open it from"),
        (BROKEN["ui.json"], "orphan-screen", "Mark it as opened"),
        (FILES["ui.json"].replace(', "kind": "dialog"', ""), "no-way-back", "back"),
        (BROKEN["loop.json"], "dangling-sink", "Add an edge"),
        (BROKEN["releases.json"], "dependency-inversion", "Move"),
        (FILES["ui.json"].replace('🐟",', '🐟"，'), "syntax-error", "punctuation"),
    ],
    ids=lambda value: value if len(value) < 30 else "",
)
def test_each_fix_removes_its_finding(editor, text, rule, title):
    left = findings_after(editor, "new.json", text.replace("\n", "\r\n"), rule)
    assert any(title in offered for offered in left)
    assert not any(rule in rules or "syntax-error" in rules for rules in left.values())


def test_every_action_on_every_rules_example_removes_a_finding(editor):
    for _, rule in all_rules():
        if not rule.settings and rule.severity != "off":
            editor.open("new.json", rule.bad)
            before = [found["code"] for found in editor.diagnostics("new.json")].count(rule.name)
            left = findings_after(editor, "new.json", rule.bad, rule.name)
            assert left or rule.name in ("syntax-error", "unused-ignore")
            assert all(rules.count(rule.name) < before for rules in left.values()), (rule.name, left)


def test_fixes_in_tables(editor):
    text = editor.text("buildings.json").replace("rope;sails", "rope;sials")
    assert findings_after(editor, "buildings.json", text, "unknown-reference") == {
        'Change to "sails"': [],
        "Ignore unknown-reference here": [],
    }


def test_a_generated_file_is_never_edited(editor):
    editor.open("gdlint.toml", SETTINGS.replace('id = "@key"', 'id = "@key"\nsource = "船.xlsx"'))
    editor.replace("boats.json", '"rope"', '"Rope"')
    [found] = editor.diagnostics("boats.json")
    [action] = editor.actions("boats.json", found["range"])
    editor.apply(action["edit"])
    editor.wait_for("boats.json", lambda found: not found)
    assert '"Rope"' in editor.text("boats.json")


def test_fix_all_goes_on_until_nothing_safe_is_left(editor):
    clean = editor.text("ui.json").replace('"to": "home"', '"to": "hoem"')
    editor.open("ui.json", clean.replace('🐟",', '🐟"，').replace('"to": "shop"', 'to: "Shop",'))
    [action] = editor.actions("ui.json", editor.range("ui.json", 0, 0), only=["source.fixAll"])
    editor.apply(action["edit"])
    assert (action["kind"], editor.text("ui.json")) == ("source.fixAll.gdlint", clean)
    assert editor.actions("ui.json", editor.range("ui.json", 0, 0), only=["source.fixAll"]) == []
