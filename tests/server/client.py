"""A small editor that talks to the real server over stdio. The benchmarks use it too."""

import json
import re
import subprocess
import sys
import threading
from itertools import count
from pathlib import Path
from queue import SimpleQueue

SERVER = [sys.executable, "-c", "from gdlint.server.main import run; run()", "--stdio"]
CODECS = {"utf-8": ("utf-8", 1), "utf-16": ("utf-16-le", 2), "utf-32": ("utf-32-le", 4)}
PATIENCE = 60


def server_with(prelude):
    """The command of a server that runs some code of ours first."""
    return [sys.executable, "-c", f"{prelude}\n{SERVER[2]}"]


class RefusedError(Exception):
    pass


class Connection:
    """JSON-RPC with any language server. Its requests to us are answered with nothing."""

    def __init__(self, command=SERVER, **options):
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, **options)
        self.received = []
        """Every message that is no answer and that `receive` has passed over or returned."""
        self._inbox = SimpleQueue()
        self._numbers = count(1)
        threading.Thread(target=self._read, daemon=True).start()

    def notify(self, method, params=None):
        self._send({"method": method, "params": params})

    def ask(self, method, params=None):
        """Sends a request, and gives its id."""
        self._send({"id": (number := next(self._numbers)), "method": method, "params": params})
        return number

    def request(self, method, params=None):
        number = self.ask(method, params)
        answer = self.receive(lambda message: message.get("id") == number and "method" not in message)
        if "error" in answer:
            raise RefusedError(answer["error"]["message"])
        return answer["result"]

    def receive(self, is_wanted):
        while True:
            message = self._inbox.get(timeout=PATIENCE)
            assert message is not None, "the server has gone"
            if "method" in message:
                self.note(message)
            if is_wanted(message):
                return message

    def note(self, message):
        self.received.append(message)
        if "id" in message:
            self._send({"id": message["id"], "result": None})

    def stop(self):
        """Gives the exit code."""
        try:
            if self.process.poll() is None:
                self.request("shutdown")
                self.notify("exit")
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.process.stdin.close()

    def _send(self, message):
        if message.get("params", ...) is None:
            del message["params"]
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def _read(self):
        length = 0
        with self.process.stdout as output:
            for line in output:
                if line.lower().startswith(b"content-length:"):
                    length = int(line.partition(b":")[2])
                elif not line.strip():
                    self._inbox.put(json.loads(output.read(length)))
        self._inbox.put(None)


class Editor(Connection):
    """Files are named from `root`. A place in one is given as its text, with `|` for the cursor."""

    def __init__(self, root, encoding="utf-16", folders=("",), watches=True, command=SERVER, **initialize):
        super().__init__(command)
        self.root = Path(root)
        self.encoding = encoding
        self.buffers = {}
        self.versions = {}
        self.published = {}
        """The last diagnostics of each URI, with their version."""
        capabilities = {
            "general": {"positionEncodings": [encoding]},
            "workspace": {
                "didChangeWatchedFiles": {"dynamicRegistration": watches, "relativePatternSupport": watches},
                "workspaceEdit": {"documentChanges": watches},
            },
            "textDocument": {
                "documentSymbol": {"hierarchicalDocumentSymbolSupport": watches},
                "codeAction": {"disabledSupport": watches},
                "hover": {"contentFormat": ["markdown"]},
                "rename": {"prepareSupport": True},
            },
        }
        params = {"processId": None, "capabilities": capabilities, "initializationOptions": {"preview": True}}
        params["workspaceFolders"] = [{"uri": self.uri(name), "name": name} for name in folders]
        self.capabilities = self.request("initialize", params | initialize)["capabilities"]
        self.notify("initialized", {})

    def note(self, message):
        super().note(message)
        if message["method"] == "textDocument/publishDiagnostics":
            self.published[message["params"]["uri"]] = message["params"]

    def uri(self, name):
        return name if ":" in name else (self.root / name).as_uri()

    def name(self, uri):
        known = (*self.buffers, *(path.relative_to(self.root).as_posix() for path in self.root.rglob("*")))
        return next(name for name in known if self.uri(name) == uri)

    def text(self, name):
        if name in self.buffers:
            return self.buffers[name]
        return (self.root / name).read_bytes().decode("utf-8-sig")

    def open(self, name, text=None):
        self.buffers[name] = self.text(name) if text is None else text
        self.versions[name] = self.versions.get(name, 0) + 1
        document = {"languageId": "json", "text": self.buffers[name], **self._versioned(name)}
        self.notify("textDocument/didOpen", {"textDocument": document})

    def set_text(self, name, text):
        self._change(name, text, [{"text": text}])

    def replace(self, name, old, new):
        start = self.text(name).index(old)
        self.edit(name, [{"range": self.range(name, start, start + len(old)), "newText": new}])

    def edit(self, name, edits):
        if name not in self.buffers:
            self.open(name)
        text, changes = self.buffers[name], []
        for edit in sorted(edits, key=lambda edit: self.offsets(name, edit["range"]))[::-1]:
            start, end = self.offsets(name, edit["range"])
            text = text[:start] + edit["newText"] + text[end:]
            changes.append({"range": edit["range"], "text": edit["newText"]})
        self._change(name, text, changes)

    def apply(self, workspace_edit):
        for uri, edits in workspace_edit.get("changes", {}).items():
            self.edit(self.name(uri), edits)
        for change in workspace_edit.get("documentChanges", ()):
            name = self.name(change["textDocument"]["uri"])
            assert change["textDocument"]["version"] == (
                self.versions[name] if name in self.buffers else None
            )
            self.edit(name, change["edits"])

    def save(self, name):
        (self.root / name).write_bytes(self.buffers[name].encode())
        self.notify("textDocument/didSave", {"textDocument": {"uri": self.uri(name)}})

    def close(self, name):
        del self.buffers[name]
        self.notify("textDocument/didClose", {"textDocument": {"uri": self.uri(name)}})

    def saw_on_disk(self, *names):
        changes = [{"uri": self.uri(name), "type": 2 if (self.root / name).exists() else 3} for name in names]
        self.notify("workspace/didChangeWatchedFiles", {"changes": changes})

    def diagnostics(self, name):
        """Of an open file's present version."""
        return self.wait_for(name, lambda found: True)

    def wait_for(self, name, holds):
        """The diagnostics of a file, open or not, once something holds of them."""

        def is_there(_):
            last = self.published.get(self.uri(name), {"diagnostics": []})
            is_current = name not in self.buffers or last.get("version") == self.versions[name]
            return is_current and holds(last["diagnostics"])

        if not is_there(None):
            self.receive(is_there)
        return self.published.get(self.uri(name), {"diagnostics": []})["diagnostics"]

    def at(self, method, name, place, **params):
        """A request at the cursor in the first `place` of a file."""
        offset = self.text(name).index(place.replace("|", "", 1)) + place.index("|")
        document, position = {"uri": self.uri(name)}, self.position(name, offset)
        return self.request(
            f"textDocument/{method}", {"textDocument": document, "position": position, **params}
        )

    def actions(self, name, range, **context):
        params = {"textDocument": {"uri": self.uri(name)}, "range": range}
        return self.request("textDocument/codeAction", params | {"context": {"diagnostics": [], **context}})

    def position(self, name, offset):
        codec, unit = CODECS[self.encoding]
        lines = re.split("\r\n|\r|\n", self.text(name)[:offset])
        return {"line": len(lines) - 1, "character": len(lines[-1].encode(codec, "surrogatepass")) // unit}

    def range(self, name, start, end):
        return {"start": self.position(name, start), "end": self.position(name, end)}

    def offsets(self, name, range):
        text, (codec, unit) = self.text(name), CODECS[self.encoding]
        starts = [0, *(found.end() for found in re.finditer("\r\n|\r|\n", text))]

        def offset(line, character):
            units = text[starts[line] : starts[line] + character].encode(codec, "surrogatepass")
            return starts[line] + len(units[: character * unit].decode(codec, "surrogatepass"))

        return offset(**range["start"]), offset(**range["end"])

    def marked(self, name, range):
        """The text in a range."""
        return self.text(name)[slice(*self.offsets(name, range))]

    def _versioned(self, name):
        return {"uri": self.uri(name), "version": self.versions[name]}

    def _change(self, name, text, changes):
        self.buffers[name] = text
        self.versions[name] += 1
        self.notify(
            "textDocument/didChange", {"textDocument": self._versioned(name), "contentChanges": changes}
        )
