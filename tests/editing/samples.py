"""A small project with every way of writing an id, for the tests of the editor's features."""

from tests.support import unit

SETTINGS = r"""empty = [0]

[tables.tech]
files = "techs.json"
id = "id"
external = ["engine_*"]
refs.needs = { to = "tech", as = "requires" }

[tables.item]
files = "items.json"
id = "id"

[tables.boat]
files = "boats.json"
records = "$.*"
id = "@key"
refs.unlockedBy = "tech"
refs.upgradesTo = "boat"
refs."cost~" = "item"

[tables.building]
files = "buildings.json"
id = ["building", "level"]
sequence = "level"
refs."needs[*]" = { to = "building", key = ["building", "level"], as = "requires" }
refs.cost = { to = "item", split = ";", pattern = '(?P<id>\d+):\d+' }
refs.techs = { to = "tech", split = ";" }
refs.yields = "item"

[tables.quest]
files = "quests/<name>.json"
records = "$"
id = "<name>"
refs.after = "quest"
"""

FILES = {
    "ui.json": """{"screens": [
  {"name": "港口🚢", "id": "home", "level": 0},
  {"name": "商店🐟", "id": "shop", "level": 1},
  {"name": "确认🐟", "id": "确认", "level": 2, "kind": "dialog"}
], "edges": [
  {"note": "去🐟", "from": "home", "to": "shop"},
  {"note": "买🐟", "from": "shop", "to": "确认"},
  {"note": "回🚢", "from": "shop", "to": "home", "action": "back"}
]}
""",
    "rules.json": """{"state_vars": ["hp", "金币"], "constants": ["maxHp"], "rules": [
  {"id": "heal", "trigger": "喝药🍵", "effect": "回血", "condition": "\\u91d1币 > 0 and hp < maxHp",
   "state_delta": ["hp", "金币"]}
]}
""",
    "techs.json": """[
  {"name": "麻绳🪢", "id": "rope", "needs": ["engine_start"]},
  {"name": "风帆⛵", "id": "sails", "needs": ["rope"]}
]
""",
    "items.json": '[{"name": "铜币🪙", "id": 1001}, {"name": "木料🪵", "id": 1002}]\n',
    "boats.json": """{
  "raft": {"name": "木筏🛶", "unlockedBy": "rope", "upgradesTo": "sloop", "cost": {"1002": 5}},
  "sloop": {"name": "帆船🚢", "unlockedBy": "sails"}
}
""",
    "buildings.json": """[
  {"note": "码头🚢", "building": "dock", "level": 1, "cost": "1001:5;1002:3", "yields": 1002},
  {"note": "码头🚢", "building": "dock", "level": 2, "techs": "rope;sails"},
  {"note": "磨坊🌾", "building": "mill", "level": 1, "needs": [{"building": "dock", "level": 2}]}
]
""",
    "quests/first.json": '{"name": "起航🚢"}\n',
    "quests/second.json": '{"name": "远航🚢", "after": "first"}\n',
}


def split(marked):
    """The text without its `|`, and where that was."""
    return marked.replace("|", "", 1), marked.index("|")


def project_at(name, place, files=FILES, settings=SETTINGS):
    """The unit, a file's full name, and the offset of the cursor in the first `place` of that file."""
    text, cursor = split(place)
    return unit(files, settings), f"/game/{name}", files[name].index(text) + cursor
