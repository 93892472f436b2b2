"""The example game's files, and small changes to them."""

import json
import os

from gdlint.documents.paths import CopyOnWrite
from tests.documents.oracle import walk
from tests.support import ROOT

CONFIG = ROOT / "config"
REPLACEMENTS = [None, True, 0, -1, 0.5, 10**18, 1.7e308, "", "血<&\n", "\ud800", [], [[None]], {}, {"": {}}]
SHARE = 1 if os.environ.get("GDLINT_TEST_ALL") else 0.01
"""Of the damaged files, the share that also goes through the slow checks."""
SAMPLES = {
    path.relative_to(CONFIG).as_posix(): path.read_bytes()
    for path in sorted(CONFIG.rglob("*.json"))
    if "broken" not in path.relative_to(CONFIG).parts
}
"""The files that pass, by their names in `config/`."""


def sample(name):
    return json.loads(SAMPLES[name])


def changed(root, path, value):
    copy = CopyOnWrite(root)
    copy.put(path, value)
    return copy.root


def without(root, path):
    copy = CopyOnWrite(root)
    del copy.own(path[:-1])[path[-1]]
    return copy.root


def with_values_replaced(data):
    """Each damaged file's bytes, with words that say what was done to it."""
    root = json.loads(data)
    for path, _ in walk(root):
        for value in REPLACEMENTS:
            yield f"{path} is {value!a}", json.dumps(changed(root, path, value)).encode()
        if path:
            yield f"{path} is deleted", json.dumps(without(root, path)).encode()


def cut_short(data):
    return ((f"cut to {length} bytes", data[:length]) for length in range(len(data)))
