"""Pacing that sets every key, for timing the proofs."""

from typing import Any

_COMBAT = ["fight", "elite", "boss", "ambush", "duel"]
_TYPES = [*_COMBAT[:3], "event", "shop", "rest", "chest", "forge", *_COMBAT[3:], "shrine", "ferry"]


def hard_pacing(layers: int, types: int) -> dict[str, Any]:
    """Returns a clean `pacing` object with three quotas of 3, for 6 to 12 types."""
    names = _TYPES[:types]
    return {
        "layers": layers,
        "types": names,
        "combat": [name for name in names if name in _COMBAT],
        "fixed": [
            {"layer": 0, "types": ["fight"]},
            {"layer": "60%", "types": ["elite"]},
            {"layer": -2, "types": ["rest"]},
            {"layer": -1, "types": ["boss"]},
        ],
        "banned": [
            {"type": "shop", "before": 3},
            {"type": "elite", "before": 4},
            {"type": "rest", "before": 4},
            {"type": "boss", "before": -1},
        ],
        "maxSameType": 2,
        "maxCombat": 3,
        "maxNonCombat": 2,
        "combatPercent": [40, 70],
        "mixedFrom": 3,
        "quota": {"elite": 3, "shop": 3, "rest": 3},
    }
