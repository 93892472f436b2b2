"""In the editor.

Each time runs from sending an edit or a request until the answer is read, and each answer is checked.
"""

import json
import re
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from benchmarks import inputs
from benchmarks.harness import Row, gdlint, side_by_side, tool
from tests.server.client import Connection

_PULL = {"textDocument": {"diagnostic": {}}}


def measure(scratch: Path) -> Iterator[Row]:
    small, large = (inputs.write(scratch / str(n), inputs.clean("ui-graph")(n)) for n in (2000, 20_000))
    with ExitStack() as servers:
        yield from _beside_the_json_server(small, servers)
    with ExitStack() as servers:
        yield _among_many_files(inputs.write(scratch / "dialogues", inputs.dialogues(5000)), servers)
    with ExitStack() as servers:
        yield _memory(small, servers)
    with ExitStack() as servers:
        yield from _growth(small, large, servers)


class Token:
    """The last match of a pattern in a file, open in a server of its own, for us to type over."""

    def __init__(self, server: Connection, file: Path, pattern: str, pulls: bool = False) -> None:
        text = file.read_text("utf-8")
        *_, found = re.finditer(pattern, text)
        before = text[: found.start()].split("\n")
        self.server, self.pulls = server, pulls
        self.original = self.text = found[0]
        self.line, self.column = len(before) - 1, len(before[-1].encode("utf-16-le")) // 2
        self.document = {"uri": file.as_uri(), "version": 1}
        opened = self.document | {"languageId": "json", "text": text}
        server.notify("textDocument/didOpen", {"textDocument": opened})
        self.diagnostics()

    def position(self, offset: int) -> dict:
        return {"line": self.line, "character": self.column + offset}

    def type(self, text: str) -> None:
        change = {"range": {"start": self.position(0), "end": self.position(len(self.text))}, "text": text}
        self.text = text
        self.document["version"] += 1
        self.server.notify(
            "textDocument/didChange", {"textDocument": self.document, "contentChanges": [change]}
        )

    def diagnostics(self) -> list[dict]:
        if self.pulls:
            return self.server.request("textDocument/diagnostic", {"textDocument": self.document})["items"]

        def is_current(message: dict) -> bool:
            # The JSON server gives no version, but it publishes once for each edit.
            return message.get("method") == "textDocument/publishDiagnostics" and all(
                message["params"].get(key, value) == value for key, value in self.document.items()
            )

        return self.server.receive(is_current)["params"]["diagnostics"]

    def toggle(self, fault: str) -> None:
        """Plants the fault or mends it, and sees that the server reports just that."""
        self.type(fault if self.text == self.original else self.original)
        is_marked = any(found["range"]["start"] == self.position(0) for found in self.diagnostics())
        assert is_marked == (self.text == fault), f"{self.server.process.args} is wrong about {self.text}"

    def ask(self, method: str, **params: object) -> dict:
        place = {"textDocument": {"uri": self.document["uri"]}, "position": self.position(len(self.text) - 1)}
        return self.server.request(f"textDocument/{method}", place | params)


def _start(name: str, folder: Path, capabilities: dict, servers: ExitStack) -> Connection:
    server = Connection([tool(name), "--stdio"])
    servers.callback(server.stop)
    server.request(
        "initialize", {"processId": None, "rootUri": folder.as_uri(), "capabilities": capabilities}
    )
    server.notify("initialized", {})
    return server


def open_token(file: Path, pattern: str, servers: ExitStack, folder: Path | None = None) -> Token:
    as_vscode = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
    return Token(_start("gdlint-server", folder or file.parent, as_vscode, servers), file, pattern)


def medians(*actions: Callable[[], None], runs: int = 20, pause: float = 0) -> list[float]:
    """Returns each action's time in milliseconds. They take turns, and the first rounds only warm up."""

    def timed(action: Callable[[], None]) -> float:
        sleep(pause)
        started = perf_counter()
        action()
        return (perf_counter() - started) * 1000

    rounds = [[timed(action) for action in actions] for _ in range(runs + 4)][4:]
    return [median(times) for times in zip(*rounds, strict=True)]


_COST = r'(?<="cost": )1'
_TARGET = r'(?<="to": )"screen_\d+"'


def _beside_the_json_server(folder: Path, servers: ExitStack) -> Iterator[Row]:
    file = folder / "design.json"
    schema = subprocess.run([tool("gdlint"), "schema", "ui-graph"], capture_output=True, check=True).stdout
    settings = {"validate": {"enable": True}, "schemas": [{"fileMatch": ["*"], "schema": json.loads(schema)}]}
    tokens = [open_token(file, _COST, servers)]
    for pulls in (False, True):
        server = _start("vscode-json-language-server", folder, _PULL if pulls else {}, servers)
        server.notify("workspace/didChangeConfiguration", {"settings": {"json": settings}})
        tokens.append(Token(server, file, _COST, pulls))
    ours, pushed, pulled = medians(*(lambda token=token: token.toggle('"one"') for token in tokens))
    work = "Edit to diagnostics, 2,000 screens"
    yield Row(work, ours, "VS Code's JSON server, with its 500 ms delay", pushed, ">= 5 faster")
    yield Row(work, ours, "the same, asked at once (pull diagnostics)", pulled, "faster")


def _among_many_files(folder: Path, servers: ExitStack) -> Row:
    token = open_token(min(folder.rglob("*.json")), r'(?<="next": )"goodbye"', servers, folder)
    [edit] = medians(lambda: token.toggle('"talk_of_the_town"'))
    [cold] = side_by_side(gdlint(folder, "check"))
    return Row("Edit to diagnostics in one of 100 dialogue files", edit, "a cold `check`", cold.ms, "<= 0.25")


def _memory(folder: Path, servers: ExitStack) -> Row:
    """Each fault is a new name, so that whatever is kept by name would pile up."""
    token = open_token(folder / "design.json", _TARGET, servers)

    def megabytes_after(edits: range) -> float:
        for edit in edits:
            token.toggle(f'"nowhere_{edit}"')
        status = Path(f"/proc/{token.server.process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s*(\d+)", status)[1]) / 1024

    early, late = megabytes_after(range(100)), megabytes_after(range(100, 2000))
    return Row("Memory after 2,000 edits, 2,000 screens", late, "after 100", early, "<= 1.1", "MB")


def _growth(small: Path, large: Path, servers: ExitStack) -> Iterator[Row]:
    tokens = [open_token(folder / "design.json", _TARGET, servers) for folder in (small, large)]
    for work, action in [
        ("Edit to diagnostics", lambda token: token.toggle('"nowhere"')),
        ("Edit to completions", _complete),
        ("Rename", _rename),
    ]:
        # A server tidies up after it answers. Without a typist's pause, only the large one would be charged.
        few, many = medians(*(partial(action, token) for token in tokens), runs=10, pause=0.1)
        yield Row(f"{work}, 20,000 screens", many, "2,000 screens", few, "<= 13")
        for token in tokens:
            token.type(token.original)
            token.diagnostics()


def _complete(token: Token) -> None:
    token.type('"screen_19"' if token.text == '"screen_1"' else '"screen_1"')
    assert any("screen_19" in item["label"] for item in token.ask("completion")["items"])


def _rename(token: Token) -> None:
    [edits] = token.ask("rename", newName="renamed")["changes"].values()
    assert len(edits) > 2
