import errno
import json
import os

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdlint.cli.main import main
from gdlint.project.check import Check
from gdlint.project.file_paths import file_path_of
from gdlint.project.fixing import fix
from gdlint.project.workspace import Options, Workspace
from tests.designs import ORPHAN
from tests.support import gdlint, git, write

SLOPPY = '{"screens": [{id: "home", "level": 0},], "edges": []}\n'
TIDY = '{"screens": [{"id": "home", "level": 0}], "edges": []}\n'

# Each piece as it should be, and the ways in which people type it.
PIECES = [
    ["{"],
    ['"state_vars"', "state_vars"],
    [":", "："],
    ['["血量", "mana"'],
    ["]", ",]"],
    [",", "，", ""],
    ['"rules": [{'],
    ['"id"', "id"],
    [': "R1"'],
    [",", ""],
    ['"trigger": "a，b", "effect": "// no comment",'],
    ['"condition": "血量 <= 0 and mana > (1)"', '"condition": "血量 ＜＝ 0 and Mana > （1）"'],
    [",", "，"],
    ['"state_delta": ["血量", "mana"]', '"state_delta": ["血量", "MANA"]'],
    ["}]"],
    ["}", ",}"],
]


@settings(max_examples=100)
@given(
    st.data(),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from(["utf-8", "utf-16-le", "utf-16-be"]),
    st.sampled_from(["", "\ufeff"]),
)
def test_a_fix_changes_only_what_was_wrong_and_then_nothing(tmp_path_factory, data, newline, encoding, mark):
    gaps = st.sampled_from([" ", newline, f"// 注释, x{newline}", "/* ,] */"])
    right = typed = mark
    for piece in PIECES:
        gap = data.draw(gaps)
        right, typed = right + piece[0] + gap, typed + data.draw(st.sampled_from(piece)) + gap
    name = file_path_of(str(tmp_path_factory.getbasetemp() / "rules.json"))

    def fixed(content):
        return fix(Check(Workspace(Options(), {name: content}), [name]))[0].workspace.bytes_of(name)

    once = fixed(typed.encode(encoding))
    # A missing comma goes before the comment that followed it, so commas may change places with gaps.
    assert once.decode(encoding).replace(",", "") == right.replace(",", "")
    assert {found.subject for found in Check(Workspace(Options(), {name: once}), [name]).diagnostics} <= {
        "comment"
    }
    assert fixed(once) == once


def test_fixes_that_guess_are_not_applied(tmp_path):
    design = {**ORPHAN, "edges": [{"from": "home", "to": "arnea"}]}
    assert gdlint(write(tmp_path, {"ui.json": design}), "check", "--fix").returncode == 1
    assert json.loads((tmp_path / "ui.json").read_bytes()) == design


def test_a_diff_changes_nothing_and_git_can_apply_it(tmp_path):
    git(write(tmp_path, {"ui.json": f"\ufeff{SLOPPY}".replace("\n", "\r\n")}), "init")
    done = gdlint(tmp_path, "check", "--diff")
    assert done.returncode == 1 and "id:" in (tmp_path / "ui.json").read_text("utf-8")
    git(write(tmp_path, {"fix.patch": done.stdout}), "-c", "core.autocrlf=false", "apply", "fix.patch")
    assert (tmp_path / "ui.json").read_bytes() == f"\ufeff{TIDY}".replace("\n", "\r\n").encode()


def test_a_diff_of_many_hunks_gives_what_a_fix_does(tmp_path):
    screens = ",\n".join(f'{{"id": {n}, "level": 0{"," * (n % 9 < 2)}}}' for n in range(40))
    files = dict.fromkeys(["patched.json", "fixed.json"], f'{{edges: [], "screens": [{screens},]}}')
    git(write(tmp_path, files), "init")
    patch = gdlint(tmp_path, "check", "--diff", "patched.json").stdout
    git(write(tmp_path, {"fix.patch": patch}), "-c", "core.autocrlf=false", "apply", "fix.patch")
    gdlint(tmp_path, "check", "--fix", "fixed.json")
    assert patch.count("@@ -") == 5
    assert (tmp_path / "patched.json").read_bytes() == (tmp_path / "fixed.json").read_bytes()


def test_fixing_standard_input_prints_and_writes_nothing(tmp_path):
    done = gdlint(tmp_path, "check", "--fix", "--stdin-filename", "ui.json", input=SLOPPY.encode())
    assert (done.stdout, done.returncode, os.listdir(tmp_path)) == (TIDY, 0, [])


@pytest.mark.skipif(os.name != "posix", reason="needs links and modes")
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_links_and_modes_are_kept(tmp_path, link):
    real = write(tmp_path, {"store/real.txt": SLOPPY}) / "store" / "real.txt"
    real.chmod(0o640)
    link(real, tmp_path / "ui.json")
    assert gdlint(tmp_path, "check", "--fix").returncode == 0
    assert real.samefile(tmp_path / "ui.json")
    assert (real.read_text(), real.stat().st_mode & 0o777) == (TIDY, 0o640)


@pytest.mark.parametrize("option", ["--fix", "--update-baseline"])
@pytest.mark.parametrize(
    ("error", "code", "complaint"),
    [(OSError(errno.ENOSPC, "No space left"), 2, "No space left"), (KeyboardInterrupt(), 130, "interrupted")],
)
def test_a_write_that_fails_leaves_every_file_whole(
    tmp_path, monkeypatch, capfd, option, error, code, complaint
):
    def fail(descriptor):
        raise error

    files = {"ui.json": SLOPPY, "gdlint-baseline.json": '{"version": 1, "findings": []}'}
    monkeypatch.chdir(write(tmp_path, files))
    monkeypatch.setattr(os, "fsync", fail)
    assert main(["check", option]) == code
    assert complaint in capfd.readouterr().err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == files


SWORDS = '[tables.item]\nfiles = "item.{json,yaml,csv}"\nid = "id"\nrefs.next = "item"\n'


def test_a_diff_of_a_fix_that_joins_two_lines_applies(tmp_path):
    write(tmp_path, {"gdlint.toml": SWORDS, "item.yaml": "- id: big sword\n  next: Big\n    Sword\n"})
    gdlint(tmp_path, "check", "--diff", "--output", "fix.patch")
    git(tmp_path, "-c", "core.autocrlf=false", "apply", "fix.patch")
    assert (tmp_path / "item.yaml").read_bytes() == b"- id: big sword\n  next: big sword\n"


def test_a_printed_diff_gives_no_command_to_a_terminal_or_a_runner(tmp_path):
    rows = "id,next\n::error::x,\n##[error]y,\na\x9b2J\bb,\nsword,Sword\n"
    write(tmp_path, {"gdlint.toml": SWORDS, "item.csv": rows})
    patch = gdlint(tmp_path, "check", "--diff").stdout
    assert "+sword,sword\n" in patch
    assert not any(command in patch for command in (" ::", "##[", "\x9b", "\b"))


def test_a_value_that_another_reference_accepts_is_left_alone(tmp_path):
    settings = SWORDS + '[tables.art]\nfiles = "art.json"\nid = "id"\n'
    settings += '[tables.shown]\nfiles = "item.json"\nrefs.next = "art"\n'
    items = [{"id": "sword", "next": "Sword"}]
    write(tmp_path, {"gdlint.toml": settings, "item.json": items, "art.json": [{"id": "Sword"}]})
    done = gdlint(tmp_path, "check", "--fix")
    assert (done.returncode, done.stderr) == (1, "")
    assert json.loads((tmp_path / "item.json").read_bytes()) == items
