"""The requests that the VS Code extension makes."""

import pytest

TREE = {
    "gdlint.toml": '[tables.tech]\nfiles = "techs.json"\nid = "id"\n'
    'refs.needs = { to = "tech", as = "requires" }\n',
    "techs.json": [{"id": n, "name": f"Tech {n}", "needs": [n - 1] if n else []} for n in range(400)],
}


def ask(editor, method, **params):
    return editor.request(f"gdlint/{method}", {"uri": editor.uri("techs.json"), **params})


def test_a_search_finds_a_node_that_was_cut_and_a_focus_draws_it(start):
    editor = start(TREE)
    whole = ask(editor, "graph")
    assert (len(whole["nodes"]), whole["hiddenCount"], whole["focus"]) == (60, 340, None)
    assert [node["focus"]["id"] for node in whole["nodes"] if node["hiddenNeighbours"]] == ["59"]
    assert "--focus" not in whole["svg"]
    assert ask(editor, "searchGraph", text="")[0]["label"] == "Tech 60 (60)"
    assert ask(editor, "searchGraph", text="30")[0]["focus"]["id"] == "30"
    [match] = ask(editor, "searchGraph", text=" tech 300")
    assert not match["isDrawn"]
    near = ask(editor, "graph", focus=match["focus"])
    assert near["focus"] == match["focus"]
    assert [node["focus"]["id"] for node in near["nodes"]] == ["298", "299", "300", "301", "302"]


@pytest.mark.parametrize("focus", [{"picture": "tech", "id": "gone"}, {"picture": "gone", "id": "3"}, 7])
def test_a_focus_that_names_nothing_gives_the_overview(start, focus):
    editor = start(TREE)
    assert ask(editor, "graph", focus=focus) == ask(editor, "graph")


@pytest.mark.parametrize(
    ("rules", "text", "is_accepted"),
    [("off", "[] // None yet.", True), ("error", "[] // None yet.", False), ("off", "[{", False)],
)
def test_lenient_syntax_is_accepted_only_where_the_settings_allow_it(start, rules, text, is_accepted):
    settings = f'{TREE["gdlint.toml"]}[rules]\nnonstandard-json = "{rules}"\n'
    assert ask(start({"gdlint.toml": settings, "techs.json": text}), "acceptsSyntax") is is_accepted
