"""Small designs that many tests start from."""

HOME = {"id": "home", "level": 0}
CLEAN = {"screens": [HOME], "edges": []}


def with_orphans(*names):
    return {"screens": [HOME, *({"id": name, "level": 1} for name in names)], "edges": []}


ORPHAN = with_orphans("arena")
