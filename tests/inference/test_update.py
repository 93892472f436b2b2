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
