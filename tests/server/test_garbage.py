import json

from tests.server.client import server_with

COUNT_MODELS = """
import gc
from gdlint.core.model import Model
from gdlint.server import navigation
def count(*_):
    gc.unfreeze()
    return [sum(isinstance(thing, Model) for thing in gc.get_objects())]
navigation.workspace_symbols = count"""


def test_old_models_do_not_pile_up(start):
    screens = [{"id": f"s{n}", "level": min(n, 1), "kind": "dialog"} for n in range(2000)]
    edges = [{"from": "s0", "to": screen["id"]} for screen in screens[1:]]
    text = json.dumps({"screens": screens, "edges": edges})
    editor = start({"ui.json": text}, command=server_with(COUNT_MODELS))
    editor.open("ui.json")
    for number in range(40):
        editor.set_text("ui.json", text.replace('"to": "s7"', f'"to": "typo{number}"'))
        editor.diagnostics("ui.json")
    assert editor.request("workspace/symbol", {"query": ""})[0] in range(1, 5)
