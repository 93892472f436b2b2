import signal
import subprocess
import sys
import threading
import time
from queue import SimpleQueue

import pytest

from tests.designs import ORPHAN
from tests.project.games import (
    BAD_QUESTS,
    GAME,
    ITEMS,
    LOCK_FILE,
    QUESTS,
    SETTINGS,
    posix_only,
    save_as_excel_does,
    workbook,
)
from tests.support import gdlint, write

PATIENCE = 60


class Watching:
    def __init__(self, folder, *arguments):
        command = [sys.executable, "-m", "gdlint", "check", "--watch", "--format", "concise", *arguments]
        self.process = subprocess.Popen(
            command,
            cwd=folder,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            preexec_fn=_obey_interrupts if sys.platform != "win32" else None,
        )
        self._lines = SimpleQueue()
        threading.Thread(target=self._read, daemon=True).start()

    def next_check(self):
        """Returns all that the next check prints."""
        printed = ""
        while "waiting for the next save" not in (line := self._lines.get(timeout=PATIENCE)):
            printed += line
        return printed

    def _read(self):
        with self.process.stdout as output:
            for line in output:
                self._lines.put(line)


def _obey_interrupts():
    """A shell's background job ignores them, and its children would too."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)


@pytest.fixture
def watch():
    started = []
    yield lambda *given: started.append(Watching(*given)) or started[-1]
    for watching in started:
        watching.process.kill()
        watching.process.wait()


def test_each_save_is_checked_and_other_files_are_no_news(tmp_path, watch):
    watching = watch(write(tmp_path, GAME))
    assert watching.next_check() == "Checked 2 files: no findings.\n"
    write(tmp_path, {"art/hero.png": b"\0", "data/~$items.xlsx": b"\0"})
    time.sleep(0.5)
    write(tmp_path, {"quests/main.json": BAD_QUESTS})
    assert "unknown-reference" in watching.next_check()
    write(tmp_path, {"new/folder/ui.json": ORPHAN})
    assert "orphan-screen" in watching.next_check()


def test_a_save_in_excel_is_one_check(tmp_path, watch):
    watching = watch(write(tmp_path, workbook(gives=1) | LOCK_FILE))
    assert watching.next_check() == "Checked 1 file: no findings.\n"
    for gives, expected in [(9, "道具.xlsx[武器]B3"), (2, "no findings")]:
        save_as_excel_does(tmp_path / "道具.xlsx", workbook(gives)["道具.xlsx"], lambda: time.sleep(0.3))
        assert expected in watching.next_check()


def test_bad_settings_and_lost_files_are_waited_out(tmp_path, watch):
    watching = watch(write(tmp_path, GAME | {"gdlint.toml": "[tables"}))
    assert "gdlint.toml:1:" in watching.next_check()
    write(tmp_path, {"gdlint.toml": SETTINGS.replace("data/", "later/")})
    assert "matches no file" in watching.next_check()
    write(tmp_path, {"later/items.json": ITEMS})
    assert "no findings" in watching.next_check()


def test_a_linked_file_outside_the_folder_is_watched_and_the_output_is_not(tmp_path, watch):
    watching = watch(write(tmp_path, GAME), "quests", "--output", "quests/out.txt")
    watching.next_check()
    write(tmp_path, {"data/items.json": ITEMS[1:]})
    assert watching.next_check() == "Checked 1 file: 1 error.\n"
    write(tmp_path, {"quests/main.json": [QUESTS[0] | {"reward": "wood"}]})
    assert watching.next_check() == "Checked 1 file: no findings.\n"


@posix_only
def test_an_interrupt_ends_it(tmp_path, watch):
    watching = watch(write(tmp_path, GAME))
    watching.next_check()
    time.sleep(0.3)
    watching.process.send_signal(signal.SIGINT)
    assert watching.process.wait(PATIENCE) == 130


def test_it_writes_to_no_design(tmp_path):
    done = gdlint(write(tmp_path, GAME), "check", "--watch", "--fix")
    assert (done.returncode, done.stderr) == (2, "error: --watch cannot go with --fix\n")
