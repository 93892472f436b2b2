"""What every command does with its arguments."""

import re

import pytest

from tests.designs import ORPHAN
from tests.project.games import commit
from tests.support import gdlint, write


@pytest.mark.parametrize(
    ("command", "output", "start"),
    [
        ("report", "review.HTML", "<!DOCTYPE html>"),
        ("report --format json", "review.html", "{"),
        ("report", "review.txt", "ui.json"),
        ("check", "found.xml", "<?xml"),
        ("graph ui.json", "ui.mmd", "flowchart"),
    ],
)
def test_the_suffix_of_the_output_gives_the_default_format(tmp_path, command, output, start):
    gdlint(write(tmp_path, {"ui.json": ORPHAN}), *command.split(), "-o", output)
    assert (tmp_path / output).read_text("utf-8").startswith(start)


def test_text_never_goes_into_a_picture_s_file(tmp_path):
    done = gdlint(write(tmp_path, {"ui.json": ORPHAN, "ui.png": b"art"}), "graph", "ui.json", "-o", "ui.png")
    assert (done.returncode, (tmp_path / "ui.png").read_bytes()) == (2, b"art")


def test_a_dash_is_standard_output(tmp_path):
    assert gdlint(write(tmp_path, {"ui.json": ORPHAN}), "graph", "ui.json", "-o", "-").stdout[:4] == "<svg"


def test_with_no_command_they_are_listed(tmp_path):
    done = gdlint(tmp_path)
    assert done.returncode == 2
    assert "lint files and folders" in done.stderr


@pytest.mark.parametrize("words", ["--help", "why", "check --format x", "check --config", "check gone.json"])
def test_usage_and_the_system_s_errors_are_in_chinese_too(tmp_path, words):
    done = gdlint(tmp_path, "--lang", "zh", *words.split())
    assert not re.search("usage|options|argument|error:|show|choose|No such", done.stdout + done.stderr)


def test_diff_says_that_it_takes_no_file(tmp_path):
    done = gdlint(commit(tmp_path, {"ui.json": ORPHAN}), "diff", "ui.json")
    assert (done.returncode, "takes only revisions" in done.stderr) == (2, True)
