"""A client that breaks the protocol gets the protocol's error, and the server goes on."""

import pytest

from tests.server.client import Connection

START = {"processId": None, "capabilities": {}}
SEARCH = ("workspace/symbol", {"query": "a"})


def code_of(connection, method, params=None):
    number = connection.ask(method, params)
    return connection.receive(lambda message: message.get("id") == number)["error"]["code"]


def test_requests_out_of_turn():
    connection = Connection()
    connection.notify("textDocument/didClose", {"textDocument": {"uri": "file:///a.json"}})
    assert code_of(connection, *SEARCH) == code_of(connection, "shutdown") == -32002
    assert code_of(connection, "initialize", {}) == -32602
    connection.request("initialize", START)
    assert code_of(connection, "initialize", START) == -32600
    assert connection.request(*SEARCH) == []
    connection.request("shutdown")
    assert code_of(connection, *SEARCH) == -32600
    connection.notify("exit")
    assert connection.process.wait(60) == connection.stop() == 0
    assert connection.received == []


@pytest.mark.parametrize(
    ("method", "params", "code"),
    [
        ("textDocument/hover", None, -32602),
        ("textDocument/hover", [], -32602),
        ("textDocument/hover", {"textDocument": {"uri": "file:///a.json"}}, -32602),
        (
            "textDocument/hover",
            {"textDocument": {"uri": "a"}, "position": {"line": -1, "character": 0}},
            -32602,
        ),
        ("gdlint/graph", None, -32602),
        ("gdlint/graph", {"uri": 1}, -32602),
        ("gdlint/nothing", {}, -32601),
    ],
)
def test_bad_requests(editor, method, params, code):
    assert code_of(editor, method, params) == code


@pytest.mark.parametrize(("body", "code"), [(b"{]", -32700), (b"[1]", -32600), (b'{"method": "a"}', -32600)])
def test_what_is_no_message(editor, body, code):
    editor.notify("textDocument/didOpen", {})
    editor.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
    editor.process.stdin.flush()
    assert editor.receive(lambda message: "error" in message)["error"]["code"] == code
    assert editor.request(*SEARCH)
