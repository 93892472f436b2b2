"""Inputs of any size. Each function gives a folder's files, by name."""

import json
import random
import re
import runpy
import string
from fractions import Fraction
from pathlib import Path

from benchmarks.harness import SHARED

GENERATORS = runpy.run_path(str(SHARED / "bench" / "generate.py"))["KINDS"]


def write(folder: Path, files: dict) -> Path:
    for name, content in files.items():
        text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False, indent=2)
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


def clean(kind: str):
    return lambda count: {"design.json": GENERATORS[kind](count)}


def faulty_ui(count: int) -> dict:
    """A wrong type and an orphan, both at the end."""
    design = GENERATORS["ui-graph"](count)
    design["edges"][-1]["cost"] = "one"
    design["screens"].append({"id": "forgotten", "level": 1})
    return {"design.json": design}


def one_line_ui(count: int) -> dict:
    return {"design.json": json.dumps(faulty_ui(count)["design.json"], ensure_ascii=False)}


def lenient_ui(count: int) -> dict:
    """A comment and a trailing comma in every record."""
    text = json.dumps(GENERATORS["ui-graph"](count), ensure_ascii=False, indent=2)
    return {"design.jsonc": text.replace("\n    }", ", // checked\n    }")}


def all_wrong_ui(count: int) -> dict:
    """Ids that are not serial, a typo in every edge, and a wrong type in every screen."""
    chance = random.Random(count)
    names = ["".join(chance.choices(string.ascii_lowercase, k=10)) for _ in range(count)]
    screens = [{"id": name, "level": min(n, 1), "name": n} for n, name in enumerate(names)]
    edges = [{"from": names[n // 8], "to": names[n][:-1]} for n in range(1, count)]
    return {"design.json": {"screens": screens, "edges": edges}}


def system_map(count: int) -> dict:
    systems = [{"id": f"system_{n}", "layer": "all"} for n in range(count)]
    couplings = [
        {"from": f"system_{n // 3}", "to": f"system_{n}", "effect": "amplify"} for n in range(1, count)
    ]
    return {"design.json": {"layers": ["all"], "systems": systems, "couplings": couplings}}


def reward_pool(count: int) -> dict:
    pools = [{"id": f"pool_{n}", "size": 30 + n % 20} for n in range(count)]
    builds = [{"id": f"build_{n}", "pool": f"pool_{n}", "useful": 9 + n % 5} for n in range(count)]
    return {"design.json": {"offer": 3, "picks": 4, "minHitPercent": 20, "pools": pools, "builds": builds}}


def exported_rows(count: int) -> dict:
    """A two-field id, a packed reference and an assertion."""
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
    """Ranked prerequisites, with a deadlock at the end."""
    techs = [
        {"id": f"tech_{n}", "tier": n, "needs": [f"tech_{n // 2}", f"tech_{n - 1}"][: 2 * (n > 2)]}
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
    """No round gains and many break even, so the search can never stop early."""
    chance = random.Random(count)
    worth = [chance.randint(1, 1000) for _ in range(goods)]
    trades = []
    for _ in range(count):
        pay, get = chance.sample(range(goods), 2)
        rate = Fraction(worth[pay], worth[get]) * Fraction(chance.choice([100, chance.randint(80, 99)]), 100)
        trades.append({"pay": pay + 1, "price": rate.denominator, "get": get + 1, "count": rate.numerator})
    exchange = 'exchange = { pay = "pay", pay-count = "price", get = "get", get-count = "count" }'
    return {"shop.json": trades, "gdlint.toml": f'[tables.trade]\nfiles = "shop.json"\n{exchange}'}


def cataclysm(copies: int) -> dict:
    """The corpus folder, several times over, each copy with topics of its own."""
    source = SHARED / "corpus" / "cataclysm"
    settings = (source / "gdlint.toml").read_text("utf-8")
    files = {"gdlint.toml": settings if copies == 1 else settings.replace('"TALK_', '"*TALK_')}
    for path in source.rglob("*.json"):
        for copy in range(copies):
            text = path.read_text("utf-8")
            files[f"data/{copy}/{path.relative_to(source)}"] = (
                re.sub(r'"(?=[A-Z]+_)', f'"C{copy}_', text) if copy else text
            )
    return files
