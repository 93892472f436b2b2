import re

import pytest

from gdlint.editing.choices import description
from gdlint.kinds import KINDS
from tests.server.client import RefusedError
from tests.support import ROOT


def places(editor, locations):
    """Each as its file, its line and its text."""
    return [
        (name := editor.name(at["uri"]), at["range"]["start"]["line"], editor.marked(name, at["range"]))
        for at in locations
    ]


def hover(editor, name, place):
    return editor.at("hover", name, place)["contents"]["value"]


@pytest.mark.parametrize(
    ("name", "place", "defined"),
    [
        ("ui.json", '"to": "确|认"', [("ui.json", 3, '"确认"')]),
        ("rules.json", "< max|Hp", [("rules.json", 0, '"maxHp"')]),
        ("buildings.json", ";10|02:3", [("items.json", 0, "1002")]),
        ("buildings.json", '"level": |2}]', [("buildings.json", 2, '"dock"')]),
        ("quests/second.json", '"fi|rst"', [("quests/first.json", 0, "{")]),
        ("ui.json", '"le|vel"', []),
    ],
)
def test_definition(editor, name, place, defined):
    editor.open(name)
    assert places(editor, editor.at("definition", name, place)) == defined


def test_references_and_highlights(editor):
    def references(with_definition):
        context = {"includeDeclaration": with_definition}
        return places(editor, editor.at("references", "items.json", "10|02", context=context))

    uses = [("boats.json", 1, '"1002"'), ("buildings.json", 1, "1002"), ("buildings.json", 1, "1002")]
    assert references(False) == uses
    assert references(True) == [*uses, ("items.json", 0, "1002")]
    marks = editor.at("documentHighlight", "techs.json", '"ro|pe"')
    assert [editor.marked("techs.json", mark["range"]) for mark in marks] == ['"rope"'] * 2


def test_rename_across_files(editor):
    before = {name: editor.text(name) for name in ("techs.json", "boats.json", "buildings.json")}
    editor.open("boats.json")
    prepared = editor.at("prepareRename", "boats.json", '"ro|pe"')
    assert editor.marked("boats.json", prepared["range"]) == prepared["placeholder"] == "rope"
    editor.apply(editor.at("rename", "boats.json", '"ro|pe"', newName="绳🪢"))
    assert editor.buffers == {name: text.replace("rope", "绳🪢") for name, text in before.items()}
    assert editor.diagnostics("buildings.json") == []


def test_a_refused_rename_says_why(editor):
    with pytest.raises(RefusedError, match='tech "sails" already exists'):
        editor.at("rename", "techs.json", '"ro|pe"', newName="sails")
    with pytest.raises(RefusedError, match="comes from the path"):
        editor.at("prepareRename", "quests/second.json", '"fi|rst"')


@pytest.mark.parametrize(
    ("name", "whole", "typed", "label", "detail"),
    [
        ("ui.json", '"to": "确认"', '"to": "确|', "确认", "screen: 确认🐟"),
        ("rules.json", "< maxHp", "< m|", "maxHp", "constant"),
        ("buildings.json", ";1002", ";1|", "1002", "item: 木料🪵"),
        ("buildings.json", "2}]", "|}]", "2", "building"),
        ("ui.json", '"kind":', '"k|":', "kind", "A dialog closes by itself."),
        ("ui.json", '"dialog"', '"di|', "dialog", "A dialog closes by itself."),
    ],
)
def test_completion(editor, name, whole, typed, label, detail):
    before = editor.text(name)
    editor.replace(name, whole, typed.replace("|", ""))
    [item] = [item for item in editor.at("completion", name, typed)["items"] if item["label"] == label]
    assert item["detail"] == detail
    assert item["filterText"].startswith(editor.marked(name, item["textEdit"]["range"]).rstrip('"'))
    editor.edit(name, [item["textEdit"]])
    assert editor.text(name) == before


@pytest.mark.parametrize(
    ("name", "place", "facts"),
    [
        ("ui.json", '"to": "确|认"', ["Depth 2", '"home" → "shop" → "确认"']),
        ("ui.json", '"le|vel"', ["0 for a hub"]),
        ("rules.json", "and h|p", ['Written by: "heal"', 'Read by: "heal"']),
        ("boats.json", '"sai|ls"', ['Requires: "rope"', "Used by", '"sloop"']),
        ("buildings.json", "1001:|5", ["item 1001: 铜币🪙"]),
        ("buildings.json", '"level": |2}]', ['Requires: "dock" level 1']),
        ("techs.json", '"engine|_start"', ["The engine defines it."]),
    ],
)
def test_hover(editor, name, place, facts):
    text = hover(editor, name, place)
    assert [fact for fact in facts if fact not in text] == []


def test_hover_on_a_version_and_on_a_finding(editor):
    editor.open("new.json", (ROOT / "config/releases.json").read_text(encoding="utf-8"))
    assert "slack" in hover(editor, "new.json", '"id": "1.|2"').lower()
    editor.replace("ui.json", '"to": "shop"', '"to": "nowhere"')
    assert hover(editor, "ui.json", "now|here").startswith("**unknown-reference**\n\nA value names a record")


def test_hover_keeps_a_designers_text_as_text(editor):
    editor.replace("ui.json", "港口🚢", r"![x](y) <b> *a* _b_ `c` $(bug) a://b\n# d")
    assert hover(editor, "ui.json", '"ho|me"').startswith(
        r'**screen "home": !\[x\](y) \<b\> \*a\* \_b\_ \`c\` \$(bug) a\://b\\u000a\# d**'
    )


def test_every_description_in_a_schema_can_be_shown():
    for kind in KINDS.values():
        schemas = [kind.schema.json]
        for schema in schemas:
            schemas += [value for value in schema.values() if isinstance(value, dict)]
            if isinstance(schema.get("description"), str):
                assert str(description(schema)) == schema["description"]


def test_symbols(editor):
    outline = editor.request(
        "textDocument/documentSymbol", {"textDocument": {"uri": editor.uri("boats.json")}}
    )
    assert [symbol["name"] for symbol in outline] == ["raft", "sloop"]
    if "location" in outline[1]:
        assert places(editor, [outline[1]["location"]]) == [("boats.json", 2, '"sloop"')]
    else:
        assert (
            editor.marked("boats.json", outline[1]["range"])
            == '"sloop": {"name": "帆船🚢", "unlockedBy": "sails"}'
        )
    found = editor.request("workspace/symbol", {"query": "HP"})
    assert [(symbol["name"], symbol["containerName"]) for symbol in found] == [
        ("hp", "state variable"),
        ("maxHp", "constant"),
        ("shop", "screen"),
    ]
    assert places(editor, [found[2]["location"]]) == [("ui.json", 2, '"shop"')]


def test_the_preview_follows_edits(editor):
    editor.open("ui.json", editor.text("ui.json").replace("shop", "market"))
    editor.receive(lambda message: message.get("method") == "gdlint/linted")
    answer = editor.request("gdlint/graph", {"uri": editor.uri("ui.json")})
    nodes = [answer["locations"][int(number)] for number in re.findall(r'data-node="(\d+)"', answer["svg"])]
    assert sorted(text for _, _, text in places(editor, nodes)) == ['"home"', '"market"', '"确认"']
    assert "svg" in editor.request("gdlint/graph", {"uri": editor.uri("techs.json")})
    editor.replace("ui.json", "]}", "")
    for name in ("ui.json", "gdlint.toml"):
        assert list(editor.request("gdlint/graph", {"uri": editor.uri(name)})) == ["message"]


def test_other_json_gets_empty_answers(editor):
    editor.open("package.json", '{"name": "a"}')
    assert editor.diagnostics("package.json") == []
    assert editor.at("completion", "package.json", '"|a"')["items"] == []
    for method in ("hover", "definition", "prepareRename"):
        assert not editor.at(method, "package.json", '"|a"')
