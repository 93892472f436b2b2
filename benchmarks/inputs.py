"""Inputs of any size. Each function returns the files of a folder, by their paths in it."""

import json
import random
import string
from collections.abc import Callable
from fractions import Fraction
from pathlib import Path

from benchmarks.designs import GENERATORS, ui_graph


def write(folder: Path, files: dict) -> Path:
    """Writes bytes as they are, text as UTF-8, and anything else as JSON."""
    for file_path, content in files.items():
        if not isinstance(content, str | bytes):
            content = json.dumps(content, ensure_ascii=False, indent=2)
        file = folder / file_path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def clean(kind: str) -> Callable[[int], dict]:
    return lambda count: {"design.json": GENERATORS[kind](count)}


def faulty_ui(count: int) -> dict:
    """Returns screens with a wrong type and an orphan, both at the end."""
    design = ui_graph(count)
    design["edges"][-1]["cost"] = "one"
    design["screens"].append({"id": "forgotten", "level": 1})
    return {"design.json": design}


def one_line_ui(count: int) -> dict:
    return {"design.json": json.dumps(faulty_ui(count)["design.json"], ensure_ascii=False)}


def lenient_ui(count: int) -> dict:
    """Returns screens with a comment and a trailing comma in every record."""
    text = json.dumps(ui_graph(count), ensure_ascii=False, indent=2)
    return {"design.jsonc": text.replace("\n    }", ", // checked\n    }")}


def all_wrong_ui(count: int) -> dict:
    """Returns screens with random ids, a typo in every edge, and a wrong type in every screen."""
    chance = random.Random(count)
    names = ["".join(chance.choices(string.ascii_lowercase, k=10)) for _ in range(count)]
    screens = [{"id": name, "level": min(n, 1), "name": n} for n, name in enumerate(names)]
    edges = [{"from": names[n // 8], "to": names[n][:-1]} for n in range(1, count)]
    return {"design.json": {"screens": screens, "edges": edges}}


def exported_rows(count: int) -> dict:
    """Returns rows with a two-field id, a packed reference and an assertion."""
    rows = [
        {
            "building": f"b{n // 20}",
            "level": n % 20 + 1,
            "least": n % 7,
            "most": 9,
            "cost": f"{1000 + n % 500}:5;1001:3",
        }
        for n in range(count)
    ]
    settings = r"""
        [tables.item]
        files = "items.json"
        id = "id"
        [tables.building]
        files = "rows.json"
        id = ["building", "level"]
        sequence = "level"
        assert = ["least <= most"]
        refs.cost = { to = "item", split = ";", pattern = '(?P<id>\d+):\d+' }
    """
    return {"rows.json": rows, "items.json": [{"id": 1000 + n} for n in range(500)], "gdlint.toml": settings}


def tech_tree(count: int) -> dict:
    """Returns ranked techs with prerequisites, and a deadlock at the end."""
    techs = [
        {"id": f"tech_{n}", "tier": n, "needs": [f"tech_{n // 2}", f"tech_{n - 1}"] if n > 2 else []}
        for n in range(count)
    ]
    techs[-2]["needs"].append(techs[-1]["id"])
    settings = """
        [tables.tech]
        files = "techs.json"
        id = "id"
        rank = "tier"
        refs.needs = { to = "tech", as = "requires" }
    """
    return {"techs.json": techs, "gdlint.toml": settings}


def fair_trades(count: int, goods: int) -> dict:
    """Returns trades in which no round gains and many break even, so the search can never stop early."""
    chance = random.Random(count)
    worth = [chance.randint(1, 1000) for _ in range(goods)]
    trades = []
    for _ in range(count):
        pay, get = chance.sample(range(goods), 2)
        rate = Fraction(worth[pay], worth[get]) * Fraction(chance.choice([100, chance.randint(80, 99)]), 100)
        trades.append({"pay": pay + 1, "price": rate.denominator, "get": get + 1, "count": rate.numerator})
    exchange = 'exchange = { pay = "pay", pay-count = "price", get = "get", get-count = "count" }'
    return {"shop.json": trades, "gdlint.toml": f'[tables.trade]\nfiles = "shop.json"\n{exchange}'}


def dialogues(count: int) -> dict:
    """Returns topics with nested replies, fifty to a file, among records of another type."""
    files: dict = {}
    for first in range(0, count, _TOPICS_IN_A_FILE):
        numbers = range(first, min(first + _TOPICS_IN_A_FILE, count))
        villager = {"type": "villager", "name": f"村民{first}", "greeting": f"talk_{first}"}
        topics = [_topic(number, numbers) for number in numbers]
        files[f"village_{first // 1000}/villager_{first}.json"] = [villager, *topics]
    files["gdlint.toml"] = """
        [tables.topic]
        files = "**/*.json"
        records = "$[?@.type == 'topic']"
        id = "id"
        external = ["goodbye"]
        refs."..next" = { to = "topic", as = "leads-to" }
        [tables.villager]
        files = "**/*.json"
        records = "$[?@.type == 'villager']"
        refs.greeting = { to = "topic", as = "enters" }
    """
    return files


_TOPICS_IN_A_FILE = 50


def _topic(number: int, in_its_file: range) -> dict:
    following = f"talk_{number + 1}" if number + 1 in in_its_file else "goodbye"
    haggle = {"skill": "charm", "won": {"next": following}, "lost": {"next": f"talk_{in_its_file[0]}"}}
    return {
        "type": "topic",
        "id": f"talk_{number}",
        "line": f"The tide turned early on day {number}, and half of the nets came up empty.",
        "replies": [
            {"text": "What happened then?", "next": following},
            {"text": "Would you take less for them?", "roll": haggle},
            {"text": "I must be off.", "next": "goodbye"},
        ],
    }
