"""Holds small clean designs, from which the rules make their examples."""

FORK = """{"nodes": [{"id": "quay", "layer": 0, "column": 0, "type": "event"},
           {"id": "reef", "layer": 1, "column": 0, "type": "fight"},
           {"id": "cove", "layer": 1, "column": 1, "type": "shop"},
           {"id": "deep", "layer": 2, "column": 0, "type": "fight"}],
 "edges": [{"from": "quay", "to": "reef"}, {"from": "quay", "to": "cove"},
           {"from": "reef", "to": "deep"}, {"from": "cove", "to": "deep"}]}"""

_PACING = '{"pacing": {"layers": 3, "types": ["fight", "event", "shop"], "combat": ["fight"],\n            '


def pacing(rules: str) -> str:
    return _PACING + rules + "}}"


def paced_fork(rules: str) -> str:
    return _PACING + rules + "},\n " + FORK[1:]
