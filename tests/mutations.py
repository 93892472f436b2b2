"""The example game's files, and small changes to them."""

import json

from gdlint.syntax.paths import CopyOnWrite
from tests.support import ROOT

CONFIG = ROOT / "config"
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
