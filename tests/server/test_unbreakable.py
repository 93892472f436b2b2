"""No damage to an example file may crash the real server. GDLINT_TEST_ALL=1 tries all, not a share."""

import random
from contextlib import suppress
from itertools import chain

import pytest

from tests.mutations import CONFIG, SAMPLES, SHARE, cut_short, with_values_replaced
from tests.server.client import RefusedError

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
