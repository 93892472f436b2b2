import os
import subprocess

import pytest

from tests.designs import ORPHAN
from tests.server.client import server_with

LATE_IMPORT = """
import gdlint.server.analysis as module
search = module.Analysis._search
def import_and_search(self):
    import time
    time.sleep(0.5)  # By now the connection waits for input that does not come.
    import {library}
    search(self)
module.Analysis._search = import_and_search
"""


@pytest.mark.parametrize("library", ["highspy", "rapidfuzz"])
def test_a_library_loads_while_the_connection_waits_for_input(start, library):
    """On Windows, a native library that looks at standard input as it loads would wait for that read."""
    editor = start({"ui.json": ORPHAN}, command=server_with(LATE_IMPORT.format(library=library)))
    assert editor.wait_for("ui.json", bool)[0]["code"] == "orphan-screen"


TWO_WRITERS = """
from threading import Thread
from gdlint.server.connection import Connection

def serve(self, messages, output):
    threads = [Thread(target=output.write, args=[letter * 8_000_000]) for letter in (b"a", b"b")]
    for step in (Thread.start, Thread.join):
        for thread in threads:
            step(thread)
    output.flush()

Connection.serve = serve
"""


def test_long_messages_from_two_threads_stay_whole_when_python_is_unbuffered():
    environment = os.environ | {"PYTHONUNBUFFERED": "1"}
    command = server_with(TWO_WRITERS)
    written = subprocess.run(command, input=b"", capture_output=True, env=environment, timeout=120).stdout
    assert len(written) == 16_000_000
    assert written.count(b"ab") + written.count(b"ba") == 1
