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
