"""A game's own data in a real VS Code: its formats, its settings and its folders."""

import json

from playwright.sync_api import expect

from e2e.test_vscode import DESIGN
from e2e.workbench import until
from tests.support import write
from tests.workbooks import xlsx

ITEMS = {
    "gdlint.toml": '[tables.item]\nfiles = "items.json"\nid = "id"\n'
    '[tables.shop]\nfiles = "shop/shop.json"\nrefs.sells = "item"\n',
    "items.json": '[{"id": "rope", "upgrade": "net"}, {"id": "net"}]',
    "shop/shop.json": '[{"sells": "rope"}, {"sells": "nett"}]',
}
SELLERS = {
    "shop.csv": ("", "name,sells\n渔具店,roep\n"),
    "shop.yaml": ("", "- sells: roep\n"),
    "shop.xml": ('records = "$.shops.shop[*]"', '<shops>\n<shop sells="roep"/>\n</shops>\n'),
    "shop.gd": ("find = 'sell\\(\"(?P<sells>\\w+)\"'", 'func _ready():\n  sell("roep")\n'),
}


def workbook(material):
    return xlsx({"武器": [["id", "名称", "材料"], ["iron", "铁", None], ["sword", "铁剑", material]]})


def test_a_folder_with_no_settings_shows_its_problems_with_no_file_open(open_game):
    editor = open_game({"ui.json": DESIGN}, None)
    editor.wait_for_errors(1)
    expect(editor.tab).to_have_count(0)


def test_csv_yaml_xml_and_code_have_squiggles_and_fixes_before_they_are_saved(page, open_game):
    settings = '[tables.item]\nfiles = "items.json"\nid = "id"\n'
    for number, (name, (more, _)) in enumerate(SELLERS.items()):
        settings += f'[tables.shop{number}]\nfiles = "{name}"\n{more}\nrefs.sells = "item"\n'
    texts = {name: text for name, (_, text) in SELLERS.items()}
    editor = open_game({**texts, "gdlint.toml": settings, "items.json": ITEMS["items.json"]}, "items.json")
    for mended, name in enumerate(SELLERS):
        editor.wait_for_errors(len(SELLERS) - mended)
        editor.open(name)
        expect(editor.squiggles).to_have_count(1)
        editor.click_after("roe")
        editor.show_quick_fixes("rope")
        page.keyboard.press("Enter")
        expect(editor.line("rope")).to_be_visible()
    editor.wait_for_errors(0)


def test_a_rename_in_a_csv_says_where_the_old_name_still_stands(open_game):
    settings = ITEMS["gdlint.toml"].replace("shop/shop.json", "shop.csv")
    files = {"gdlint.toml": settings, "items.json": ITEMS["items.json"], "shop.csv": "sells\nnet\nhook\n"}
    editor = open_game(files, "shop.csv")
    editor.wait_for_errors(1)
    editor.click_after("ne")
    editor.rename("net", "trawl")
    expect(editor.line("trawl")).to_be_visible()
    editor.show_notices()
    expect(editor.notices.filter(has_text="items.json:1:")).to_be_visible()


def test_a_workbooks_findings_name_the_cell_and_follow_a_save_and_its_ids_show_their_row(open_game, tmp_path):
    files = {
        "gdlint.toml": '[tables.item]\nfiles = "道具.xlsx"\nid = "id"\nrefs."材料" = "item"\n'
        '[tables.shop]\nfiles = "shop.json"\nrefs.sells = "item"\n',
        "道具.xlsx": workbook("irn"),
        "shop.json": '[{"sells": "sword"}]',
    }
    editor = open_game(files, "shop.json")
    editor.wait_for_errors(1)
    editor.run("View: Focus Problems")
    expect(editor.problems.filter(has_text='[武器]C3: there is no item "irn"')).to_be_visible()
    # Excel writes another file, and then gives it the workbook's name.
    write(tmp_path, {"5F3A91C0": workbook("iron")})
    (tmp_path / "5F3A91C0").replace(tmp_path / "道具.xlsx")
    editor.wait_for_errors(0)

    editor.click_after("swo")
    editor.go_to_definition("道具.xlsx.txt")
    expect(editor.line("道具.xlsx[武器]A3")).to_be_visible()
    expect(editor.line("铁剑")).to_be_visible()


def test_in_a_subfolder_findings_follow_a_linked_file_outside_it(open_game, tmp_path):
    editor = open_game(ITEMS, "shop/shop.json", workspace="shop")
    expect(editor.squiggles).to_have_count(1)
    write(tmp_path, {"items.json": [{"id": "rope"}, {"id": "nett"}]})
    expect(editor.squiggles).to_have_count(0)
    write(tmp_path, {"items.json": [{"id": "hook"}]})
    expect(editor.squiggles).to_have_count(2)


def test_a_settings_error_marks_the_value_and_says_what_it_holds_back(page, open_game):
    editor = open_game(
        ITEMS | {"gdlint.toml": ITEMS["gdlint.toml"].replace('= "item"', '= "itme"')}, "items.json"
    )
    editor.wait_for_errors(1)
    editor.run("gdlint: Show graph")
    expect(editor.preview.locator("#message")).to_contain_text("the settings have an error")
    editor.run("View: Focus Problems")
    finding = editor.problems.filter(has_text="itme").first
    expect(page.locator(".markers-panel")).to_contain_text("other findings are held back")
    finding.click()
    expect(editor.position).to_contain_text("Ln 6, Col 20 (6 selected)")
    editor.click_after('"itm')
    editor.show_quick_fixes("item")
    page.keyboard.press("Enter")
    expect(editor.problems.filter(has_text='there is no item "nett"')).to_be_visible()
    expect(editor.preview.locator("[data-node]")).to_have_count(2)


def test_the_settings_complete_the_datas_fields_and_the_tables(page, open_game):
    editor = open_game(ITEMS, "gdlint.toml")
    editor.wait_for_errors(1)
    editor.type_after('id = "id"', "\nrefs.upg")
    editor.complete("upgrade")
    expect(editor.line("refs.upgrade")).to_be_visible()
    page.keyboard.insert_text('"it')
    editor.complete("item")
    expect(editor.line('refs.upgrade = "item"')).to_be_visible()


def test_it_offers_once_to_quiet_complaints_about_lenient_json(open_game, tmp_path):
    lenient = "// Lenient.\n" + DESIGN
    files = {"gdlint.toml": '[rules]\nnonstandard-json = "off"\n', "ui.json": lenient}
    editor = open_game(files, "ui.json")
    editor.wait_for_errors(2)
    editor.show_notices()
    offer = editor.notices.filter(has_text="own JSON checker")
    offer.get_by_text("Turn it off here").click()
    editor.wait_for_errors(1)
    saved = tmp_path / ".vscode/settings.json"
    assert json.loads(until(saved.read_text)) == {"json.validate.enable": False}

    saved.write_text("{}")
    editor.reload()
    editor.wait_for_errors(2)
    # The server has answered a later request than the offer's would have been.
    editor.run("gdlint: Show graph")
    expect(editor.preview.locator("[data-node]")).to_have_count(3)
    editor.show_notices()
    expect(offer).to_have_count(0)
