"""For each reader: a check that must hold for any bytes, and inputs to start from."""

import json
from contextlib import suppress

import jsonpath_rfc9535

from fuzz.formats import FORMAT_TARGETS
from gdlint.core.finding import BadSetting
from gdlint.documents.json.document import JsonDocument
from gdlint.documents.paths import value_at
from gdlint.documents.toml import TomlDocument
from gdlint.engine.file import File
from gdlint.engine.unit import Unit, lint_settings
from gdlint.language.message import Message, UserError
from gdlint.output.formats import Results, render
from gdlint.settings.errors import SettingsError
from gdlint.settings.parsing import parse_settings
from gdlint.settings.settings import Selection
from gdlint.tables.select.matches import Matches, Source
from gdlint.tables.select.selectors import Selector
from tests.analysis.condition_oracle import check_condition
from tests.documents.oracle import check_reading

JSON_SEEDS = [
    '["a\nb\tc", 1.0, -20.00, "v 1.0, w"\n"x"]',
    '{"screens": [{"id": "主城", "level": 0}, {"id": 7, "level": 1.0}], "a": {"b": [true, null]}}',
    '// note\r\n{id: "a\\u003a\\ud83c\\udfdf\\n]}", "id": [1 2, -0.5e+3,], /* ] */ "x": {} "y": [[], {}],}',
    '{"a"："b"，"c": “d”, "e": NaN}\n<<<<<<< HEAD\n',
    '["\\u005d", "\\\\u007d", 18446744073709551616, 1e22, {"\\"": ":"}]',
    "[" + '{"a":"]"},[1],' * 35 + "0]",
]

CONDITION_SEEDS = [
    "slot < len(hull) and hull[slot].cost <= 2 ** -x % 3",
    "!(over == true) && 0 <= hull < 9 || not 血量 != 'a\\'b'",
    "hull > 3 and not (hull >= 4 or -2 == hull) and hull != 1",
    "hul ＜＝ 1.5e3 AND name = “a，b” & Math.random() => slto",
]
SELECTOR_SEEDS = [
    "$[*]",
    "id",
    "needs[*].id",
    "..goto",
    "cost~",
    "@key",
    "^tier",
    "$[0, -1:0:-1]['id', \"名\"]",
    "$..[?@.tier >= 1 && !@.x || match(@.id, 'a.*')]",
    "$[?length(@.needs) > count($[*]) || search(@['名'], '[a-z]{2}')].*",
]
SETTINGS_SEEDS = [
    """exclude = ["old/**"]
kinds.ui-graph = "u[a-z].json"
joined = { core-loop = ["loop?.json"] }
[rules]
deep-screen = "error"
[limits]
max-depth = 0
loop-length = [3, 4]
[[ignore]]
rule = "orphan-screen"
files = "*.json"
id = ["shop", 1]
""",
    """empty = [0]
[tables.row]
files = "<name>s.json"
id = "id"
rank = "tier"
roots = ["a"]
exits = 2
external = "x*"
assert = ["tier ** 2 < len(needs) / 1.5 or cost.a > max(tier, 1)"]
refs."..goto" = { to = "row", as = "leads-to" }
refs."cost~" = "row"
refs.pack = { to = ["row"], split = ";", pattern = '(?P<id>\\w+):\\d+', ignore = 1 }
""",
    """[tables."行"]
files = ["rows.json"]
base = "ui.json"
records = ["$[*]", "$.screens.*"]
id = ["id", "tier"]
sequence = "tier"
rank = "tier"
source = "a.xlsx"
schema = "schema.json"
duplicates = "merge"
scope = "file"
refs."needs[*]" = { to = "行", key = ["id", "tier"], as = "requires-any", strict = true }
exchange = { pay = "id", pay-count = "tier", get = "goto", get-count = "tier", limit = "x" }
""",
    """[[read]]
files = "rows.json"
sheet = "a*"
first-row = 3
[tables.good]
free = "a"
[tables.row]
files = "rows.json"
id = "id"
limit = "tier"
refs."cost~" = { to = "good", as = "spends", count = "@value * default(^tier, 1)" }
refs.goto = { to = "good", as = "gives", count = "tier", grid = "pack" }
refs.needs = { to = "row", as = "requires", logic = true }
""",
]
ROWS = [
    {"id": "a", "tier": 1, "needs": [{"id": 2, "tier": 3}], "cost": {"a": 1.5, "2": 0}, "goto": 2},
    {"id": 2, "tier": 3, "needs": [{"goto": "a"}, [None, "b"]], "pack": "a:1;b：2;", "名": "x", "goto": "a"},
    {"id": "a", "tier": "0", "": True},
    7,
]
FILES = {
    "/game/rows.json": json.dumps(ROWS).encode(),
    "/game/schema.json": b'{"required": ["needs"]}',
    "/game/ui.json": b'{"screens": [{"id": "home", "level": 0}, {"id": "shop", "level": 1}], "edges": []}',
}


def read(name):
    if name not in FILES:
        raise UserError(Message("no such file"))
    return FILES[name]


def check_settings(data):
    """They are refused with a place, or every rule runs under them."""
    try:
        settings = parse_settings(TomlDocument("/game/gdlint.toml", data), Selection(), read)
        outcome = Unit([File(JsonDocument(*file), settings) for file in FILES.items()], settings).lint()
    except SettingsError as error:
        assert error.location.start.line >= 1
        f"{error.message}{error.help}".encode()
        return
    outcome.add(lint_settings(settings, outcome))
    assert not outcome.crashes, outcome.crashes
    render("full", Results(outcome.diagnostics, FILES, str)).encode()


def check_selector(written):
    """It is refused, or selects what the JSONPath library does, and works in each setting that takes one."""
    # The library alone refuses some Chinese names, which we mend for it.
    with suppress(BadSetting, *([] if written.isascii() else [jsonpath_rfc9535.JSONPathSyntaxError])):
        found = Selector(written, (), from_root=True).select(Matches(Source(ROWS), [ROWS], lambda index: ()))
        hits = [(found.path(index), value) for index, value in enumerate(found.values)]
        assert all(value_at(ROWS, path) is value for path, value in hits)
        expected = {node.location for node in jsonpath_rfc9535.find(written, ROWS)}
        assert {path for path, _ in hits} == expected
    text = json.dumps(written, ensure_ascii=False)
    trade = f'refs.goto = {{ to = "row", as = "spends", count = {text}, grid = {text} }}'
    for lines in (
        f'records = {text}\nid = "id"',
        f'id = {text}\nrank = {text}\nrefs.{text} = "row"',
        f'id = "id"\nlimit = {text}\n{trade}',
        f'exchange = {{ pay = {text}, pay-count = "tier", get = "goto", get-count = {text} }}',
    ):
        check_settings(f'[tables.row]\nfiles = "rows.json"\n{lines}'.encode())


def on_text(check):
    return lambda data: check(data.decode(errors="ignore"))


TARGETS = {
    **FORMAT_TARGETS,
    "json": (check_reading, JSON_SEEDS),
    "conditions": (on_text(check_condition), CONDITION_SEEDS),
    "selectors": (on_text(check_selector), SELECTOR_SEEDS),
    "settings": (check_settings, SETTINGS_SEEDS),
}
