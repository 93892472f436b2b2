import pytest

from tests.editing.samples import FILES, SETTINGS
from tests.server.client import Editor
from tests.support import write


@pytest.fixture
def start(tmp_path):
    """Writes some files, and starts an editor on them."""
    editors = []

    def start(files=(), **options):
        editors.append(Editor(write(tmp_path, dict(files)), **options))
        return editors[-1]

    yield start
    for editor in editors:
        assert editor.stop() == 0


@pytest.fixture(scope="session", params=["utf-16", "utf-8"])
def running(request, tmp_path_factory):
    files = {name: text.replace("\n", "\r\n") for name, text in (FILES | {"gdlint.toml": SETTINGS}).items()}
    # The second is also the plainer client, with no watchers, versioned edits or outline.
    editor = Editor(
        write(tmp_path_factory.mktemp("游戏 #1"), files), request.param, watches=request.param == "utf-16"
    )
    assert editor.capabilities["positionEncoding"] == request.param
    yield editor
    assert editor.stop() == 0


@pytest.fixture
def editor(running):
    """One server for many tests, on the sample project with CRLF. Tests change only its buffers."""
    yield running
    for name in list(running.buffers):
        running.close(name)
    assert not [message for message in running.received if message["method"] == "window/showMessage"]
