"""A file that is read after its earlier version gives just what a first reading gives."""

import json
import random

import pytest

from gdlint.documents.json import edited, locator
from gdlint.documents.json.document import JsonDocument
from gdlint.engine.accepted import NOTHING
from gdlint.project.file_paths import file_path_of
from gdlint.project.group import Group
from gdlint.project.workspace import Options, Workspace
from tests.documents.oracle import check_ranges, parsed

SLIPS = [*'"\\,:[]{}7-e. \n血', "", "", "1.0", "/**/", "\\u005d", '"id": 2,', "{},", "[[]],", "}, {", "], ["]


def following(earlier, text):
    document = JsonDocument(earlier.file_path, text)
    document.follow(earlier)
    document.parse()
    return document


def outcome(document):
    fault = document.fault and (document.fault.at, str(document.fault.message))
    flaws = [] if fault else [flaw.path for flaw in document.deviations()]
    return repr(document.value), fault, document.duplicate_keys, flaws


@pytest.mark.parametrize("indent", [None, 0])
def test_any_run_of_edits(indent, monkeypatch):
    monkeypatch.setattr(edited, "_LONGEST_CONTAINER", 100)
    monkeypatch.setattr(edited, "_BLOCK", 16)
    monkeypatch.setattr(locator, "_STRIDE", 2)
    lot = random.Random(0)
    rows = [{"id": 100 + n, "name": "a]}b", "cost": [[n, 2.5], []]} for n in range(5)]
    value = {"items": rows, "grid": [rows[:2], rows], "x": {}}
    reused = 0
    for number in range(500):
        if number % 50 == 0:
            document = parsed(json.dumps(value, indent=indent))
        text, at = document.text, lot.randrange(len(document.text))
        text = text[:at] + lot.choice(SLIPS) + text[at + lot.choice([0, 0, 1, 2, 12]) :]
        later = following(document, text)
        assert outcome(later) == outcome(parsed(text))
        assert outcome(document) == outcome(parsed(document.text))
        if not (later.fault or later.duplicate_keys or later.deviations()):
            reused += "locator" in vars(later)
            check_ranges(later)
            document = later
    assert reused > 50


def test_two_edits_far_apart_are_both_read():
    text = json.dumps([{"id": n, "price": 5} for n in range(2000)])
    text_after = text.replace('"id": 3,', '"id": 4,').replace('"id": 1900,', '"id": 1901,')
    assert following(parsed(text), text_after).value == json.loads(text_after)


def test_a_group_parses_only_the_edited_record_of_a_large_file(tmp_path):
    screens = [{"id": f"s{n}", "level": min(n, 1)} for n in range(1000)]
    file_path = file_path_of(str(tmp_path / "ui.json"))
    unsaved = {file_path: json.dumps({"screens": screens, "edges": []})}
    workspace = Workspace(Options(), unsaved)
    group = Group(workspace.settings_in(file_path_of(str(tmp_path))), {file_path}, {file_path}, NOTHING)
    group.read(file_path, workspace)
    before = group.files[file_path].document.value["screens"]
    unsaved[file_path] = unsaved[file_path].replace('"s700"', '"shop"')
    group.read(file_path, workspace)
    after = group.files[file_path].document.value["screens"]
    assert [new["id"] for old, new in zip(before, after, strict=True) if old is not new] == ["shop"]
