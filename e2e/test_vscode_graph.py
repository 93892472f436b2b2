"""The graph panel in a real VS Code."""

import json

from playwright.sync_api import expect

from e2e.test_vscode import DESIGN
from e2e.workbench import until

RUNS_OTHER_SCRIPTS = """() => {
    document.body.append(Object.assign(document.createElement("script"), {text: "window.ran = true"}));
    return window.ran;
}"""

TECH = '[tables.tech]\nfiles = "techs.json"\nid = "id"\nrefs.needs = { to = "tech", as = "requires" }\n'


def tech_tree(count):
    """Returns a game whose tree is four techs high. Tech n is on line n + 2."""
    techs = [
        {"id": f"tech{n}", "name": f"科技{n}", "needs": [f"tech{n - 4}"] if n >= 4 else []}
        for n in range(count)
    ]
    lines = ",\n".join(json.dumps(tech, ensure_ascii=False) for tech in techs)
    for_techs = TECH + 'roots = ["tech0", "tech1", "tech2", "tech3"]\n'
    return {"gdlint.toml": for_techs, "techs.json": f"[\n{lines}\n]\n"}


def with_graph(editor):
    editor.run("gdlint: Show graph")
    expect(editor.preview.locator("[data-node]").first).to_be_attached()
    return editor


def node(editor, name):
    return editor.preview.locator("[data-node]").filter(has=editor.preview.get_by_text(name, exact=True))


def find(editor, text):
    editor.preview.get_by_placeholder("Find a node").fill(text)
    editor.preview.get_by_role("option").filter(has_text=text).first.click()


def test_the_graph_follows_edits_and_a_click_goes_to_the_line(page, open_game):
    editor = open_game({"ui.json": DESIGN}, "ui.json")
    editor.wait_for_errors(1)
    editor.run("gdlint: Show graph")
    nodes, message = editor.preview.locator("[data-node]"), editor.preview.locator("#message")
    picture = editor.preview.locator("svg")
    expect(nodes).to_have_count(3)
    assert not picture.evaluate(RUNS_OTHER_SCRIPTS)

    editor.type_after('"level": 0},', '\n{"id": "inn", "name": "<b>客栈</b>", "level": ')
    expect(message).not_to_be_empty()
    expect(picture).not_to_have_css("opacity", "1")
    expect(nodes).to_have_count(3)
    editor.type_after('客栈</b>", "level": ', "1},")
    expect(nodes).to_have_count(4)
    expect(message).to_be_empty()
    expect(nodes.filter(has_text="<b>客栈</b>")).to_be_visible()

    nodes.filter(has_text="船坞").click()
    expect(editor.position).to_contain_text("Ln 6,")

    fitted = picture.bounding_box()["width"]
    editor.preview.get_by_title("Zoom in").click()
    until(lambda: picture.bounding_box()["width"] > fitted * 1.2)
    editor.preview.get_by_text("Fit", exact=True).click()
    until(lambda: picture.bounding_box()["width"] == fitted)


def test_a_click_on_a_dimmed_graph_selects_nothing(open_game):
    editor = with_graph(open_game({"ui.json": DESIGN}, "ui.json"))
    editor.type_after('"screens": [', '\n"half\n')
    expect(editor.preview.locator("#message")).to_contain_text("syntax error")
    node(editor, "船坞").click()
    # Messages from the page keep their order, so the click has been dealt with when the search answers.
    editor.preview.get_by_placeholder("Find a node").fill("x")
    expect(editor.preview.get_by_role("listbox")).to_be_visible()
    expect(editor.tab).to_contain_text("Graph of")
    expect(editor.page.locator(".editor-instance .selected-text")).to_have_count(0)


def test_a_wide_tree_opens_readable_at_its_fault_and_can_be_searched(open_game):
    files = tech_tree(120)
    files["techs.json"] = files["techs.json"].replace('["tech70"]', '["tech70", "fire"]')
    editor = with_graph(open_game(files, "techs.json"))
    expect(node(editor, "科技74")).to_be_in_viewport()
    assert node(editor, "科技74").get_by_text("科技74", exact=True).bounding_box()["height"] >= 12
    expect(node(editor, "科技119")).not_to_be_in_viewport()
    find(editor, "科技119")
    expect(node(editor, "科技119")).to_be_in_viewport()
    editor.preview.get_by_text("Next fault").click()
    expect(node(editor, "科技74")).to_be_in_viewport()


def test_search_and_focus_lead_to_the_part_that_was_cut(open_game):
    editor = with_graph(open_game(tech_tree(400), "techs.json"))
    editor.preview.locator("#hidden-nodes", has_text="Not shown (340)").click()
    expect(editor.preview.get_by_role("option")).to_have_count(100)
    expect(node(editor, "科技300")).to_have_count(0)
    find(editor, "tech300")
    expect(node(editor, "科技300")).to_be_in_viewport()
    expect(node(editor, "科技312")).to_have_count(0)
    node(editor, "科技308").locator(".handle.has-more").click()
    node(editor, "科技312").click()
    expect(editor.position).to_contain_text("Ln 314,")
    editor.preview.get_by_text("Back to the overview").click()
    expect(node(editor, "科技0")).to_be_in_viewport()


def test_the_panel_has_the_editors_theme_and_outlasts_a_reload(open_game):
    colours = {"editor.background": "#102030", "editor.foreground": "#e0d0c0"}
    settings = {".vscode/settings.json": {"workbench.colorCustomizations": colours}}
    editor = with_graph(open_game(tech_tree(400) | settings, "techs.json"))
    find(editor, "tech300")
    expect(node(editor, "科技300").locator("rect")).to_have_css("fill", "rgb(16, 32, 48)")
    expect(node(editor, "科技300").locator("text").first).to_have_css("fill", "rgb(224, 208, 192)")
    editor.reload()
    expect(node(editor, "科技300")).to_be_in_viewport()
    node(editor, "科技300").click()
    expect(editor.position).to_contain_text("Ln 302,")
