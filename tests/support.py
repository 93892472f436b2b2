"""Ways for tests to run gdlint: in memory, or as a user would."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from gdlint.documents.formats import open_document
from gdlint.documents.paths import pointer
from gdlint.documents.toml import TomlDocument
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.file import File
from gdlint.engine.unit import Unit
from gdlint.settings.parsing import parse_settings
from gdlint.settings.settings import Selection, Settings
from gdlint.tables.history.release import Release

ROOT = Path(__file__).parent.parent


def as_bytes(content):
    """Bytes as they are, text as UTF-8, and anything else as JSON."""
    if isinstance(content, bytes):
        return content
    return (
        content if isinstance(content, str) else json.dumps(content, ensure_ascii=False, indent=1)
    ).encode()


def unit(files, settings="", select=(), released=None):
    """Files, by their names in the folder `/game`, ready to be linted in memory. So are those `released`."""
    sources = {f"/game/{name}": as_bytes(content) for name, content in files.items()}
    parsed = Settings(Selection(select))
    if settings:
        document = TomlDocument("/game/gdlint.toml", settings.encode())
        parsed = parse_settings(document, Selection(select), sources.__getitem__)

    def read(contents):
        paths = {f"/game/{name}": as_bytes(content) for name, content in contents.items()}
        return [
            File(open_document(path, data, parsed.reading_of(path)), parsed) for path, data in paths.items()
        ]

    release = released and Release("v1", [one for file in read(released) for one in file.tables])
    return Unit(read(files), parsed, release=release)


def lint_files(files, settings="", select=(), released=None):
    outcome = unit(files, settings, select, released).lint()
    assert not outcome.crashes
    return sorted(outcome.diagnostics, key=Diagnostic.order)


def lint(design, settings="", select=()):
    """The diagnostics of one file, `design.json`."""
    return lint_files({"design.json": design}, settings, select)


def brief(diagnostics):
    """Each as "rule pointer"."""
    return [f"{found.rule} {pointer(found.location.path)}".strip() for found in diagnostics]


def model_of(design, settings=""):
    return unit({"design.json": design}, settings).designs[0].model


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def gdlint(folder, *arguments, **options):
    """Runs the real command. Its output is decoded, with line ends as they were."""
    command = [sys.executable, "-m", "gdlint", *map(str, arguments)]
    done = subprocess.run(command, cwd=folder, capture_output=True, timeout=120, check=False, **options)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr
    return done


def git(folder, *arguments, check=True):
    """Runs git, or skips the test where there is none."""
    if not shutil.which("git"):
        pytest.skip("needs git")
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    command = ["git", *identity, *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=check)
