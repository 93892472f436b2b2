"""An update adds what is new, and keeps every line."""

import tomllib

from tests.inference.support import named, rows, text_for

TOOLS = {"tools.json": named("axe", "saw", "pick")}
GAME = TOOLS | {
    "shops.json": rows("id sells rents", (1, "axe", "saw"), (2, "saw", "pick"), (3, "axe", "axe"))
}
OWN = """# Ours
[tables.gear]
files = "tools.json"
id = "id"

[tables.store]  # in town
files = "shops.json"
refs.sells = "gear"

# Later
[rules]
odd-value = "off"
"""


def test_a_new_field_goes_into_its_table_and_a_new_file_to_the_end():
    updated = text_for(GAME | {"kits.json": rows("id holds", (1, "axe"), (2, "pick"))}, OWN)
    added = '\n[tables.kit]\nfiles = "kits.json"\nid = "id"\nrefs.holds = "gear"\n'
    assert updated == OWN.replace('"gear"\n', '"gear"\nrefs.rents = "gear"\n') + added


def test_what_init_proposed_needs_no_update():
    text = text_for(GAME)
    assert text_for(GAME, text) == text


def test_a_reference_that_was_commented_out_stays_out():
    own = OWN.replace('"gear"\n', '"gear"\n# refs.rents = "gear"\n')
    assert text_for(GAME, own) == own


def test_a_table_that_is_written_inline_is_left_as_it_is():
    own = '[tables]\ngear = { files = "tools.json", id = "id" }\nstore = { files = "shops.json" }\n'
    assert text_for(GAME, own) == own


def test_a_fault_under_the_projects_own_references_is_never_made_unsure():
    game = TOOLS | {"shops.json": rows("id sells", (1, "axe"), (2, "X"))}
    assert text_for(game, OWN) == OWN


def test_a_new_list_in_a_file_that_has_a_table():
    own = '[tables.tool]\nfiles = "game.json"\nrecords = "$.tools[*]"\nid = "id"\n'
    game = {"game.json": {"tools": TOOLS["tools.json"], "kits": rows("id holds", (1, "axe"), (2, "pick"))}}
    assert list(tomllib.loads(text_for(game, own))["tables"]) == ["tool", "kit"]


def test_a_field_with_a_space_in_its_name_is_declared_once():
    game = TOOLS | {
        "racks.json": [{"id": n, "Top tool": one, "Low tool": one} for n, one in enumerate(["axe", "saw"])]
    }
    text = text_for(game)
    assert "Top tool" in text
    assert text_for(game, text) == text


def test_every_list_that_a_table_reads_is_known_to_be_declared():
    own = '[tables.tool]\nfiles = "game.json"\nrecords = "$.*[*]"\nid = "id"\n'
    game = {"game.json": {"tools": TOOLS["tools.json"], "foods": rows("id kcal", ("egg", 1), ("ham", 2))}}
    assert text_for(game, own) == own


def test_an_update_adds_no_reference_that_init_does_without():
    """A reference to a second id must be plain. The settings have it as the only one."""
    tools = {"tools.json": rows("id name", ("a", "iron_axe"), ("b", "iron_saw"), ("c", "iron_pick"))}
    game = tools | {"shops.json": rows("id sign", (1, "iron_axe"), (2, "iron_saw"), (3, "iron_pick"))}
    own = '[tables.tool]\nfiles = "tools.json"\nid = "name"\n[tables.shop]\nfiles = "shops.json"\n'
    assert "refs" not in text_for(game)
    assert text_for(game, own) == own


def test_a_reference_to_a_table_that_only_code_defines_is_added():
    game = {"tools.lua": 'tool("axe") tool("saw")', "shops.json": rows("id tool", (1, "axe"), (2, "saw"))}
    own = """[tables.tool]\nfiles = "tools.lua"\nid = "id"\nfind = 'tool\\("(?P<id>\\w+)"'\n"""
    assert 'refs.tool = "tool"' in text_for(game, own)
