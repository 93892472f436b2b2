"""Every format is read, and what the data declares beats a guess."""

import pytest

from tests.inference.support import findings_for, refs_for, rows, settings_for, tables_for, text_for
from tests.support import as_bytes
from tests.workbooks import xlsx

SHOPS = {"shops.json": rows("id toolId", (1, 11), (2, 12))}


@pytest.mark.parametrize(
    ("name", "content", "read"),
    [
        ("tools.csv", "id,price\n11,5\n12,5\n", None),
        ("tools.yaml", "- id: 11\n  price: 5\n- id: 12\n  price: 5\n", None),
        ("tools.xml", '<tools><tool id="11" price="5"/><tool id="12" price="5"/></tools>', None),
        ("tools.def", as_bytes(rows("id price", (11, 5), (12, 5))), None),
        ("tools.rul", "tools:\n  - id: 11\n    price: 5\n  - id: 12\n    price: 5\n", {"format": "yaml"}),
        ("tools.txt", "id\tprice\tsize\n11\t5\t1\n12\t5\t1\n", {"format": "csv"}),
        ("tools.csv", "id,名称\n11,斧头\n12,锯子\n".encode("gbk"), {"encoding": "gb18030"}),
        ("tools.csv", "id,price\n编号,价格\n11,5\n12,5\n", {"first-row": 3}),
        ("tools.csv", "编号,价格\nid,price\nint,int\n11,5\n12,5\n", {"names-row": 2, "types-row": 3}),
        ("tools.csv", "id,price\n#old,1\n11,5\n12,5\n", {"comment": "#"}),
        (
            "tools.xlsx",
            xlsx({"Sheet1": [["id", "price"], ["int", "int"], ["编号", "价格"], [11, 5], [12, 5]]}),
            {"names-row": 1, "types-row": 2, "first-row": 4},
        ),
    ],
)
def test_a_table_in_any_format(name, content, read):
    files = SHOPS | {name: content}
    assert settings_for(files).get("read") == (read and [{"files": name, **read}])
    assert refs_for(files) == {"shop.toolId": "tool"}
    assert findings_for(files) == []


def test_a_column_type_names_its_table_even_where_no_guess_would():
    def sheet(name, lines, **columns):
        return {
            "name": name,
            "columns": [{"name": key, "typeStr": code} for key, code in columns.items()],
            "lines": lines,
        }

    beasts = [{"tag": "orc", "drops": [{"what": "maul"}], "like": "axe"}]
    sheets = [
        sheet("tool", rows("tag", ["axe"], ["saw"]), tag="0"),
        sheet("beast", beasts, tag="0", drops="8", like="1"),
        sheet("beast@drops", [], what="6:tool"),
    ]
    files = {"data.cdb": {"sheets": sheets}}
    assert refs_for(files) == {"beast.drops.what": "tool"}
    assert findings_for(files) == ["unknown-reference /sheets/1/lines/0/drops/0/what"]


def test_a_types_row_names_its_table():
    heroes = [
        ["##var", "id", "a", "b"],
        ["##type", "int", "int#ref=gear.TbTool?", "(list#sep=;),int#ref=TbTool"],
    ]
    files = {
        "Tool.xlsx": xlsx(
            {"Sheet1": [["##var", "id", "hp"], ["##type", "int", "int"], [None, 1, 5], [None, 2, 5]]}
        ),
        "Hero.xlsx": xlsx({"Sheet1": [*heroes, [None, 1, 2, "1;2"], [None, 2, 0, "2;3"]]}),
    }
    assert refs_for(files) == {"hero.a": "tool", "hero.b": {"to": "tool", "split": ";"}}
    assert findings_for(files) == ["unknown-reference /Sheet1/1/b"]


def test_a_file_for_each_language():
    files = {"lang/en.json": {"menu": {"hi": "Hi {name}"}}, "lang/fr.json": {"menu": {"hi": "Salut {nom}"}}}
    assert tables_for(files)["text"]["files"] == "lang/<lang>.json"
    assert findings_for(files) == ["wrong-placeholder /menu/hi"]


def test_a_column_for_each_language():
    files = {"texts.csv": "key,zh,en\nhi,你好,Hi\nbye,再见,\n"}
    assert tables_for(files)["text"]["translate"] == {"from": "zh", "to": ["en"]}


def test_a_table_is_named_after_its_sheet_or_else_its_workbook():
    sheet = [["id", "price"], [1, 5], [2, 5]]
    files = {"game.xlsx": xlsx({"道具": sheet, "商店": sheet}), "Hero.xlsx": xlsx({"英雄": sheet})}
    assert set(tables_for(files)) == {"道具", "商店", "hero"}


def test_commas_under_another_suffix():
    files = {"tools.txt": "id,price,wear\naxe,1,2\nsaw,2,3\n", "notes.txt": "id,a,b\nx,1,2\ny,2,3\n"}
    assert settings_for(files)["read"] == [{"files": "*.txt", "format": "csv"}]


def test_the_name_of_a_schema_is_no_reference():
    root = '<tool xmlns:xsi="x" xsi:noNamespaceSchemaLocation="tool.xsd" id="{}"/>'
    files = {f"tools/{name}.xml": root.format(name) for name in ("axe", "saw")} | {"tools/tool.xsd": ""}
    assert list(settings_for(files)["tables"]) == ["tool"]


def test_like_sheets_of_one_workbook_are_one_table():
    book = {name: [["id", "price"], [id, 5], [id + 2, 5]] for name, id in (("East", 11), ("West", 12))}
    files = SHOPS | {
        "tools.xlsx": xlsx(book),
        "pets.xlsx": xlsx({"Sheet1": [["id", "legs"], [1, 4], [2, 2]]}),
    }
    assert tables_for(files)["tool"]["sheet"] == ["East", "West"]
    assert refs_for(files) == {"shop.toolId": "tool"}


def test_a_declared_value_that_another_table_has_is_unsure():
    def sheet(*lines):
        return xlsx(
            {"Sheet1": [["##var", *lines[0]], ["##type", *lines[1]], *(["", *one] for one in lines[2:])]}
        )

    files = {
        "tools.xlsx": sheet(["id", "price"], ["string", "int"], ["axe", 1], ["saw", 1]),
        "relics.xlsx": sheet(["id", "age"], ["string", "int"], ["horn", 1], ["harp", 1]),
        "kits.xlsx": sheet(["id", "has"], ["int", "string#ref=TbTool"], [1, "axe"], [2, "saw"], [3, "horn"]),
    }
    assert tables_for(files)["tool"]["unsure"] == ["horn"]


def test_json_with_hash_comments_is_read():
    tools = '# Tools\n[{"id": 11, "paint": "#f00"},  # a "red" one\n {"id": 12}]'
    files = SHOPS | {"tools.json": tools}
    assert settings_for(files)["read"] == [{"files": "tools.json", "comment": "#"}]
    assert refs_for(files) == {"shop.toolId": "tool"}
    assert findings_for(files) == []


def test_a_build_tools_project_is_no_data():
    project = '<?xml version="1.0"?><Project><Group id="a"/><Group id="b"/></Project>'
    files = SHOPS | {"tools.json": rows("id", (11,), (12,)), "game.vcxproj": project}
    assert list(tables_for(files)) == ["shop", "tool"]


def test_excels_unicode_text_is_read():
    tools = "Id\tPrice\t名称\r\n11\t5\t斧\r\n12\t6\t锯\r\n".encode("utf-16")
    assert refs_for(SHOPS | {"tools.txt": tools}) == {"shop.toolId": "tool"}


def test_rows_of_switches_above_the_captions_are_no_data():
    switches = "".join(
        f"{name},1,0\n" for name in ("Public", "Private", "Save", "Cache", "Ref", "Force", "Up")
    )
    tools = f"Id,Price,Wear\nstring,int,int\n{switches}Desc,价格,耐久\naxe,5,9\nsaw,6,9\n"
    assert settings_for({"tools.csv": tools})["read"][0]["first-row"] == 11


def test_a_row_that_is_not_filled_in_yet_hides_no_rows_above_it():
    tools = "Id,Price,Wear\nstring,int,int\naxe,5,9\nsaw,6,9\nnet,TBD,TBD\noar,7,9\n"
    assert "first-row" not in settings_for({"tools.csv": tools})["read"][0]


def test_a_suffix_in_capitals_is_the_same_sort_of_file():
    files = dict.fromkeys(["art/big_axe.psd", "art/fine_saw.psd", "art/red_net.psd", "art/old_pick.PSD"], b"")
    files["tools.json"] = [{"id": number, "art": name[4:-4]} for number, name in enumerate(files)]
    assert refs_for(files) == {"tool.art": "art"}
    assert findings_for(files) == []


def test_a_language_that_most_rows_lack_is_not_asked_for():
    lines = [{"id": f"line{number}", "en": "Hi", "de": "Hallo"} for number in range(5)]
    lines[0]["en-US"] = "Howdy"
    assert tables_for({"lines.json": lines})["line"]["translate"] == {"from": "en", "to": ["de"]}


@pytest.mark.parametrize(
    ("path", "form", "text"),
    [
        ("text/{}.csv", "key,text\nhi,{}\nbye,Bye\n", "text"),
        (
            "{}/labels.xml",
            '<all><line key="hi">{}</line><line key="bye">Bye</line></all>',
            "['#text']",
        ),
    ],
)
@pytest.mark.parametrize(("source", "other"), [("en", "de"), ("English", "ChineseSimplified")])
def test_rows_or_elements_in_a_file_for_each_language_are_translations(path, form, text, source, other):
    files = {f"l10n/{path.format(source)}": form.format("Hi {who}")}
    files[f"l10n/{path.format(other)}"] = form.format("Hi {wer}")
    assert tables_for(files)["text"]["translate"] == {"from": source, "text": text}
    assert [found.split()[0] for found in findings_for(files)] == ["wrong-placeholder"]


def test_a_file_that_a_glob_takes_in_is_read_like_the_others_even_without_records():
    def packs(*ids):
        return f'<?xml version="1.0"?><all>{"".join(f"<tool id={one!r}/>" for one in ids)}</all>'

    files = {"a/tools.dat": packs("11", "12"), "b/tools.dat": packs("13", "14"), "c/tools.dat": packs()}
    assert tables_for(SHOPS | files)["tool"]["files"] == "**/tools.dat"
    assert findings_for(SHOPS | files) == []


def test_a_librarys_manual_is_no_data():
    members = '<member name="T:Tween"/><member name="T:Ease"/>'
    manual = f"<doc><assembly><name>Tween</name></assembly><members>{members}</members></doc>"
    files = SHOPS | {"tools.json": rows("id", (11,), (12,)), "Tween.xml": manual}
    assert list(tables_for(files)) == ["shop", "tool"]


def test_a_path_from_each_records_own_folder_is_relative():
    files = {}
    for unit in ("archer", "knight", "mage", "monk"):
        files[f"units/{unit}/unit.json"] = {"id": unit, "cry": f"sounds/{unit}_cry.wav"}
        files[f"units/{unit}/sounds/{unit}_cry.wav"] = b""
    assert refs_for(files) == {"unit.cry": {"to": "file", "relative": True}}
    assert findings_for(files) == []


def test_a_bare_file_name_is_looked_for_in_any_folder():
    files = {}
    for unit in ("archer", "knight", "mage", "monk"):
        files[f"units/{unit}/unit.json"] = {"id": unit, "cry": f"{unit}_cry.wav"}
        files[f"units/{unit}/{unit}_cry.wav"] = b""
    assert tables_for(files)[refs_for(files)["unit.cry"]]["assets"] == "units/**/<name>.wav"


@pytest.mark.parametrize(
    ("english", "french"),
    [
        ("id,role\nlongbow,far\nbill,near\n", "id,role\nknight,near\ncannon,far\n"),
        ("id,cost\nbow,1\npike,2\n", "id,cost\nbow,2\npike,2\n"),
    ],
)
def test_nations_are_no_languages(english, french):
    assert "translate" not in text_for({"units/english.csv": english, "units/french.csv": french})
