"""Every feature of the real server, in every format."""

from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from tests.editing import test_references_of_every_sort as every_sort
from tests.server.client import Editor, RefusedError
from tests.server.test_features import hover, places
from tests.support import write
from tests.workbooks import xlsx

TEXTS = {
    "csv": 'id,name,needs,cost\r\nrope,"麻绳, 🪢",,\r\nsails,风帆⛵,rope,"rope:2;sails:1"\r\n',
    "yaml": "# 科技\n- id: rope  # first\n  name: 麻绳, 🪢\n"
    "- {id: sails, name: 风帆⛵, needs: 'rope', cost: \"rope:2;sails:1\"}\n",
    "xml": "<!-- 科技 -->\n<techs>\n<tech id='rope'><name>麻绳, 🪢</name></tech>\n"
    '<tech name="风帆⛵" id="sails" cost="rope:2;sails:1"><needs>rope</needs></tech>\n</techs>\n',
}
NEEDS = {"csv": ",rope,", "yaml": "needs: 'rope'", "xml": "<needs>rope<"}
TABLE = """
[tables.{suffix}]
files = "techs.{suffix}"
records = "{records}"
id = "id"
refs.needs = "{suffix}"
refs.cost = {{ to = "{suffix}", split = ";", pattern = '(?P<id>[^:]+):\\d+' }}
"""
SETTINGS = "".join(
    TABLE.format(suffix=suffix, records="$.techs.tech[*]" if suffix == "xml" else "$[*]") for suffix in TEXTS
)


@pytest.fixture(scope="module")
def running(tmp_path_factory):
    files = {f"techs.{suffix}": text for suffix, text in TEXTS.items()} | {"gdlint.toml": SETTINGS}
    editor = Editor(write(tmp_path_factory.mktemp("formats"), files))
    yield editor
    assert editor.stop() == 0


@pytest.fixture(params=TEXTS)
def file(request, editor):
    """The open file's name, and its plain reference with the cursor in it."""
    editor.open(name := f"techs.{request.param}")
    assert editor.diagnostics(name) == []
    return name, NEEDS[request.param].replace("rope", "ro|pe")


def test_navigation(editor, file):
    name, needs = file
    for place in (needs, "ro|pe:2"):
        [(_, _, defined)] = places(editor, editor.at("definition", name, place))
        assert defined.strip("'") == "rope"
        assert len(editor.at("references", name, place, context={"includeDeclaration": True})) == 3
        assert len(editor.at("documentHighlight", name, place)) == 3
        assert '"rope": 麻绳, 🪢' in hover(editor, name, place)
    outline = editor.request("textDocument/documentSymbol", {"textDocument": {"uri": editor.uri(name)}})
    assert [(one["name"], one["detail"]) for one in outline] == [("rope", "麻绳, 🪢"), ("sails", "风帆⛵")]
    assert "风帆" in editor.marked(name, outline[1]["range"])
    assert "svg" in editor.request("gdlint/graph", {"uri": editor.uri(name)})


@pytest.mark.parametrize("in_a_piece", [False, True])
@pytest.mark.parametrize("typed", ["|", "r|"])
def test_completion(editor, file, in_a_piece, typed):
    name, needs = file
    before, place = editor.text(name), "ro|pe:2" if in_a_piece else needs
    editor.replace(name, place.replace("|", ""), place.replace("ro|pe", typed).replace("|", ""))
    lead = before[: before.index(place.replace("|", ""))]
    items = editor.at("completion", name, lead + place.replace("ro|pe", typed))["items"]
    assert [item["label"] for item in items] == ["rope", "sails"]
    editor.edit(name, [items[0]["textEdit"]])
    assert editor.text(name) == before


def test_rename_keeps_the_rest_of_the_file(editor, file):
    name, needs = file
    before = editor.text(name)
    assert editor.marked(name, editor.at("prepareRename", name, needs)["range"]) == "rope"
    editor.apply(editor.at("rename", name, needs, newName="绳🪢"))
    assert editor.text(name) == before.replace("rope", "绳🪢")


@pytest.mark.parametrize("new", ["a, \"b\" & <c> 'd' #e", "true", "007"])
def test_rename_to_what_must_be_quoted(editor, file, new):
    name, needs = file
    try:
        editor.apply(editor.at("rename", name, needs, newName=new))
    except RefusedError as refusal:
        assert (new, "would not be read" in str(refusal)) == ("true", True)
        return
    assert editor.diagnostics(name) == []
    outline = editor.request("textDocument/documentSymbol", {"textDocument": {"uri": editor.uri(name)}})
    assert outline[0]["name"] == new


def test_each_action_removes_the_finding(editor, file):
    name, _ = file
    before = editor.text(name)
    editor.replace(name, "rope:2", "Rope:2")
    broken = editor.text(name)
    [found] = editor.diagnostics(name)
    assert editor.marked(name, found["range"]) == "Rope:2"
    for number, title in enumerate(['Change to "rope"', "Fix all", "Ignore"]):
        editor.set_text(name, broken)
        action = editor.actions(name, found["range"])[number]
        assert action["title"].startswith(title)
        editor.apply(action["edit"])
        editor.wait_for(name, lambda found: not found)
        assert title == "Ignore" or editor.text(name) == before


def test_a_yaml_anchor_is_one_place(editor):
    text = "- {id: rope}\n- &base {id: a, needs: rope}\n- {<<: *base, id: b}\n- {id: c, needs: &n a}\n"
    editor.open("techs.yaml", text + "- {id: d, needs: *n, cost: 'a:1'}\n")
    assert (
        len(editor.at("references", "techs.yaml", "needs: ro|pe", context={"includeDeclaration": False})) == 1
    )
    editor.apply(editor.at("rename", "techs.yaml", "needs: ro|pe", newName="cord"))
    editor.apply(editor.at("rename", "techs.yaml", "&n |a", newName="z"))
    expected = text.replace("rope", "cord").replace("id: a", "id: z").replace("&n a", "&n z")
    assert editor.text("techs.yaml") == expected + "- {id: d, needs: *n, cost: 'z:1'}\n"


def book(material):
    return xlsx({"武器": [["id", "名称", "材料"], ["iron", "铁", None], ["sword", "铁剑", material]]})


WITH_A_WORKBOOK = {
    "gdlint.toml": '[tables.item]\nfiles = "道具.xlsx"\nid = "id"\nrefs."材料" = "item"\n'
    '[tables.shop]\nfiles = "shop.json"\nrefs.sells = "item"\nrefs.icon = "icon"\n'
    '[tables.icon]\nassets = "art/*.png"\n',
    "道具.xlsx": book("iron"),
    "shop.json": '[{"sells": "iron", "icon": "art/铁.png"}]',
    "art/铁.png": b"\x89PNG\xff",
}


def test_a_workbooks_findings_name_the_cell_and_follow_a_save(start, tmp_path):
    editor = start(WITH_A_WORKBOOK | {"道具.xlsx": book("Iron")})
    [found] = editor.wait_for("道具.xlsx", bool)
    assert found["message"].startswith('[武器]C3: there is no item "Iron"')
    assert found["range"]["start"] == {"line": 2, "character": 2}
    assert found["relatedInformation"][0]["message"].startswith("[武器]A2: ")
    fix, ignore = editor.actions("道具.xlsx", found["range"])
    assert "道具.xlsx[武器]C3" in fix["disabled"]["reason"]
    assert "edit" not in fix
    assert ignore["title"].endswith("in gdlint.toml")
    write(tmp_path, {"道具.xlsx": book("iron")})
    editor.saw_on_disk("道具.xlsx")
    editor.wait_for("道具.xlsx", lambda found: not found)


def test_an_id_in_a_workbook_shows_its_row_and_is_not_renamed(start):
    editor = start(WITH_A_WORKBOOK)
    [at] = editor.at("definition", "shop.json", "ir|on")
    view = Path(url2pathname(urlsplit(at["uri"]).path))
    lines = view.read_text(encoding="utf-8").splitlines()
    assert lines[at["range"]["start"]["line"] :] == ["道具.xlsx[武器]A2", "    id: iron", "    名称: 铁"]
    assert "A2: id = iron, 名称 = 铁" in hover(editor, "shop.json", "ir|on")
    assert [item["detail"] for item in editor.at("completion", "shop.json", "ir|on")["items"]] == [
        "item: 铁",
        "item: 铁剑",
    ]
    with pytest.raises(RefusedError, match=r"道具.xlsx\[武器\]A2 道具.xlsx\[武器\]C3"):
        editor.at("prepareRename", "shop.json", "ir|on")
    assert editor.stop() == 0
    assert not view.parent.parent.exists()


def test_an_assets_path_completes_and_goes_to_its_file(start):
    editor = start(WITH_A_WORKBOOK)
    assert [at["uri"] for at in editor.at("definition", "shop.json", "ar|t")] == [editor.uri("art/铁.png")]
    assert [item["label"] for item in editor.at("completion", "shop.json", "ar|t")["items"]] == ["art/铁.png"]


def test_code_has_every_feature_and_other_text_is_left_alone(start):
    editor = start(every_sort.FILES | {"gdlint.toml": every_sort.SETTINGS, "notes.md": "# rope"})
    editor.open("notes.md")
    assert editor.diagnostics("notes.md") == []
    assert editor.at("hover", "notes.md", "ro|pe") is None
    assert places(editor, editor.at("definition", "give.gd", '"ro|pe"')) == [("items.json", 0, '"rope"')]
    [function] = editor.request(
        "textDocument/documentSymbol", {"textDocument": {"uri": editor.uri("give.gd")}}
    )
    assert editor.marked("give.gd", function["selectionRange"]) == "on_win"
    editor.replace("give.gd", '"rope"', '"rpoe"')
    [found] = editor.diagnostics("give.gd")
    assert "gold" in [item["label"] for item in editor.at("completion", "give.gd", "rp|oe")["items"]]
    editor.apply(editor.actions("give.gd", found["range"])[0]["edit"])
    editor.apply(editor.at("rename", "give.gd", '"ro|pe"', newName="cord"))
    assert editor.text("give.gd") == every_sort.FILES["give.gd"].replace('"rope"', '"cord"')
