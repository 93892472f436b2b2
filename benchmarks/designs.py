"""A clean design of each built-in kind, with any number of records."""

from collections.abc import Callable
from typing import Any

Design = dict[str, Any]

_HUB_BUTTONS = 8


def ui_graph(count: int) -> Design:
    """Returns a hub and three levels of screens below it. Each screen has a way in and a way back."""
    branching = max(2, round((count / _HUB_BUTTONS) ** 0.5) + 1)
    screens: list[Design] = [{"id": "screen_0", "name": "码头", "level": 0, "kind": "hub"}]
    edges = []
    for number in range(1, count):
        opener = 0 if number <= _HUB_BUTTONS else (number - _HUB_BUTTONS - 1) // branching + 1
        screen_id, opener_id = f"screen_{number}", f"screen_{opener}"
        level = screens[opener]["level"] + 1
        screens.append({"id": screen_id, "name": f"货架{number}", "level": level, "kind": "page"})
        edges.append({"from": opener_id, "to": screen_id, "action": "tap", "cost": 1})
        edges.append({"from": screen_id, "to": opener_id, "action": "back", "cost": 1})
    return {"screens": screens, "edges": edges}


def core_loop(count: int) -> Design:
    """Returns many loops of three steps, which all leave the root and come back through one stage."""
    stages = [{"id": "sail", "name": "出海"}, {"id": "sell", "name": "卖鱼"}]
    edges = [{"from": "sell", "to": "sail", "carrier": "coins"}]
    for number in range(count - len(stages)):
        ground = f"ground_{number}"
        stages.append({"id": ground, "name": f"渔场{number}"})
        edges.append({"from": "sail", "to": ground, "carrier": "bait"})
        edges.append({"from": ground, "to": "sell", "carrier": "fish"})
    return {"root": "sail", "stages": stages, "edges": edges}


def rule_table(count: int) -> Design:
    """Returns rules that each have a condition of their own, over a tenth as many variables."""
    stocks = [f"stock_{number}" for number in range(max(2, count // 10))]
    rules = []
    for number in range(count):
        spent, gained = stocks[number % len(stocks)], stocks[(number + 1) % len(stocks)]
        rules.append(
            {
                "id": f"trade_{number}",
                "trigger": f"the player takes offer {number}",
                "condition": f"{spent} > {number} and {gained} < holdSize",
                "effect": "swap one stock for the next",
                "state_delta": [spent, gained],
            }
        )
    return {"state_vars": stocks, "constants": ["holdSize"], "rules": rules}


def release_train(count: int) -> Design:
    """Returns a version every three weeks. Each waits for the feature lock of the one before."""
    cadence = 21
    days = {"kickoff": 0, "designLock": 9, "featureLock": 18, "contentFreeze": 28, "launch": 35}
    versions = [
        {
            "id": f"update_{number}",
            "teamLoad": {"art": 2, "code": 1},
            "milestones": {milestone: number * cadence + day for milestone, day in days.items()},
        }
        for number in range(count)
    ]
    dependencies = [
        {"from": f"update_{number - 1}", "to": f"update_{number}", "rule": "kickoffAfterFeatureLock"}
        for number in range(1, count)
    ]
    return {
        "train": {"cadenceDays": cadence, "minGapDays": {"contentFreezeToLaunch": 5}},
        "teamCapacity": {"art": 4, "code": 2},
        "versions": versions,
        "dependencies": dependencies,
    }


def node_map(count: int) -> Design:
    """Returns layers of five nodes. Each node leads straight on, and to the next column if there is one."""
    width, types = 5, ["fight", "event", "shop", "rest"]
    layers = max(2, count // width)
    nodes, edges = [], []
    for layer in range(layers):
        for column in range(width):
            node_id = f"isle_{layer}_{column}"
            nodes.append({"id": node_id, "layer": layer, "column": column, "type": types[layer % len(types)]})
            if layer + 1 < layers:
                targets = range(column, min(column + 2, width))
                edges += [{"from": node_id, "to": f"isle_{layer + 1}_{target}"} for target in targets]
    return {"nodes": nodes, "edges": edges}


def system_map(count: int) -> Design:
    """Returns a tree of systems, in which each feeds three others."""
    systems = [{"id": f"system_{number}", "layer": "all"} for number in range(count)]
    couplings = [
        {"from": f"system_{number // 3}", "to": f"system_{number}", "effect": "amplify"}
        for number in range(1, count)
    ]
    return {"layers": ["all"], "systems": systems, "couplings": couplings}


def reward_pool(count: int) -> Design:
    """Returns pools of twenty different sizes, with one build for each."""
    pools = [{"id": f"pool_{number}", "size": 30 + number % 20} for number in range(count)]
    builds = [
        {"id": f"build_{number}", "pool": f"pool_{number}", "useful": 9 + number % 5}
        for number in range(count)
    ]
    return {"offer": 3, "picks": 4, "minHitPercent": 20, "pools": pools, "builds": builds}


GENERATORS: dict[str, Callable[[int], Design]] = {
    "ui-graph": ui_graph,
    "core-loop": core_loop,
    "rule-table": rule_table,
    "release-train": release_train,
    "node-map": node_map,
    "system-map": system_map,
    "reward-pool": reward_pool,
}
