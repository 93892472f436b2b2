"""No damage to an example file may crash the real server. GDLINT_TEST_ALL=1 tries all, not a share."""

import random
from contextlib import suppress
from itertools import chain

import pytest

from tests.mutations import CONFIG, SAMPLES, SHARE, cut_short, with_values_replaced
from tests.server.client import RefusedError, server_with

AT_A_POSITION = ("hover", "completion", "definition", "documentHighlight")


@pytest.mark.parametrize("name", SAMPLES)
def test_every_request_is_answered_on_a_damaged_file(start, name):
    editor = start(SAMPLES | {"gdlint.toml": (CONFIG / "gdlint.toml").read_bytes()})
    editor.open(name)
    lot, document = random.Random(name), {"textDocument": {"uri": editor.uri(name)}}
    for what, data in chain(with_values_replaced(SAMPLES[name]), cut_short(SAMPLES[name])):
        if lot.random() >= SHARE:
            continue
        editor.set_text(name, text := data.decode(errors="replace"))
        for found in editor.diagnostics(name)[:1]:
            editor.actions(name, found["range"])
        at = {**document, "position": editor.position(name, lot.randint(0, len(text)))}
        for method in AT_A_POSITION:
            editor.request(f"textDocument/{method}", at)
        editor.request("textDocument/documentSymbol", document)
        editor.request("gdlint/graph", document["textDocument"])
        with suppress(RefusedError):
            editor.request("textDocument/rename", {**at, "newName": "renamed"})
        assert not [said for said in editor.received if said["method"] == "window/showMessage"], what
        editor.received.clear()


COUNTS_HOVERS = """
import gc
from lsprotocol.types import Hover
from gdlint.server.connection import _REQUESTS
def count(session, params):
    gc.collect()
    return sum(type(one) is Hover for one in gc.get_objects())
_REQUESTS["test/hovers"] = count
"""


def test_answers_are_not_kept(start):
    editor = start({"ui.json": SAMPLES["ui.json"]}, command=server_with(COUNTS_HOVERS))
    editor.open("ui.json")
    at = {"textDocument": {"uri": editor.uri("ui.json")}, "position": {"line": 5, "character": 14}}
    for _ in range(50):
        assert editor.request("textDocument/hover", at)
    assert editor.request("test/hovers", {}) < 5
