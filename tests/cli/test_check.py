import json
import os
import subprocess
import sys
import tomllib

import jsonschema
import pytest

from gdlint.cli.main import main
from gdlint.kinds.ui_graph.model import UiGraph
from gdlint.project import cores
from tests.designs import CLEAN, HOME, ORPHAN, with_orphans
from tests.support import ROOT, gdlint, git, write

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, terminals or odd file names")


def paths(done):
    return [found["path"] for found in json.loads(done.stdout)["diagnostics"]]


def test_the_example_game_passes_and_its_broken_copy_shows_the_headline_faults():
    assert gdlint(ROOT, "check", "config", "--fail-on", "warning").returncode == 0
    done = gdlint(ROOT, "check", "config/broken", "--format", "json")
    rules = [found["rule"] for found in json.loads(done.stdout)["diagnostics"]]
    assert rules[:2] == ["dependency-cycle", "profitable-cycle"]
    assert rules[2:] == ["dangling-sink", "dependency-inversion", "undeclared-state-var", "orphan-screen"]
    assert done.returncode == 1


def test_the_caret_lines_up_under_wide_characters(tmp_path):
    text = '{"edges": [], "screens": [{"id": "home", "level": 0},\r\n'
    text += '\t{"name": "竞技场🏟️🎮", "id": "竞技", "level": 1}]}'
    done = gdlint(write(tmp_path, {"ui.json": text}), "check")
    assert done.stdout.splitlines()[1:5] == [
        " --> ui.json:2:27",
        "  |",
        '2 |   {"name": "竞技场🏟️🎮", "id": "竞技", "level": 1}]}',
        "  |                               ^^^^^^",
    ]
    assert done.stdout.endswith("Checked 1 file: 1 error.\n")


def test_a_long_line_is_shown_as_a_window(tmp_path):
    text = json.dumps({"note": "x" * 5000, **ORPHAN, "more": "y" * 5000})
    source, caret = gdlint(write(tmp_path, {"ui.json": text}), "check").stdout.splitlines()[3:5]
    assert len(source) < 120
    assert source[caret.index("^") :].startswith('"arena"')


@pytest.mark.parametrize("format", ["full", "concise", "json"])
def test_a_designers_text_cannot_drive_the_terminal_or_a_ci_runner(tmp_path, format):
    done = gdlint(
        write(tmp_path, {"ui.json": with_orphans("\x1b[2J\n::error::x ##[group]\x9b")}),
        "check",
        "--format",
        format,
    )
    assert done.returncode == 1
    assert "\x1b" not in done.stdout and "\x9b" not in done.stdout and "##[" not in done.stdout
    assert not any(line.lstrip().startswith("::") for line in done.stdout.splitlines())


def test_chinese_prints_on_a_legacy_code_page(tmp_path):
    done = gdlint(
        write(tmp_path, {"界面.json": with_orphans("竞技场")}),
        "check",
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
    )
    assert "竞技场" in done.stdout and "界面.json" in done.stdout


def test_a_closed_pipe_is_no_error(tmp_path):
    write(tmp_path, {"ui.json": with_orphans(*(f"界面{n}" for n in range(2000)))})
    with subprocess.Popen(
        [sys.executable, "-m", "gdlint", "check"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 1)


@posix_only
@pytest.mark.parametrize(("variables", "is_coloured"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_on_a_terminal(tmp_path, variables, is_coloured):
    ours, theirs = os.openpty()
    environment = os.environ | {"TERM": "xterm"} | variables
    subprocess.run(
        [sys.executable, "-m", "gdlint", "check"],
        cwd=write(tmp_path, {"ui.json": ORPHAN}),
        stdout=theirs,
        env=environment,
    )
    assert (b"\x1b[" in os.read(ours, 4096)) == is_coloured


@posix_only
@pytest.mark.parametrize(
    ("script", "code", "complaint"),
    [
        ('"$@" >&-', 1, ""),
        ('mkdir x; cd x; rmdir ../x; "$@"', 2, "error: the working folder no longer exists\n"),
    ],
)
def test_a_closed_stream_and_a_deleted_working_folder(tmp_path, script, code, complaint):
    command = ["sh", "-c", script, "sh", sys.executable, "-m", "gdlint", "check"]
    done = subprocess.run(command, cwd=write(tmp_path, {"ui.json": ORPHAN}), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (code, complaint)


def test_exit_codes(tmp_path):
    warning = {"screens": [HOME, {"id": "a", "level": 2}], "edges": [{"from": "home", "to": "a"}]}
    write(tmp_path, {"warning/ui.json": warning, "other/package.json": {"name": "x"}})
    for arguments, code in [
        ("warning", 0),
        ("warning --fail-on warning", 1),
        ("warning --fail-on warning --ignore level-skip,no-hub", 0),
        ("warning --select level-skp", 2),
        ("other", 2),
        ("other --allow-empty", 0),
        ("missing.json warning", 2),
        ("warning --config missing.toml", 2),
    ]:
        assert gdlint(tmp_path, "check", *arguments.split()).returncode == code, arguments
    assert gdlint(tmp_path).returncode == 2


def test_a_named_file_that_is_skipped_is_explained(tmp_path):
    write(tmp_path, {"a.json": {}, "b.json": ORPHAN, "gdlint.toml": 'exclude = ["b.json"]'})
    lines = gdlint(tmp_path, "check", "a.json", "b.json", "--allow-empty").stderr.splitlines()
    assert lines[0].startswith("skipped a.json: it has the keys of no kind")
    assert lines[1] == "skipped b.json: the settings exclude it"


def test_bad_design_files_get_diagnostics_and_the_rest_are_linted(tmp_path):
    gbk = json.dumps(with_orphans("竞技场"), ensure_ascii=False).encode("gbk")
    files = {
        "binary.json": bytes(range(256)),
        "empty.json": "",
        "gbk.json": gbk,
        "list.json": [],
        "ok.json": ORPHAN,
    }
    done = gdlint(
        write(tmp_path, files | {"gdlint.toml": '[kinds]\nui-graph = "*.json"'}), "check", "--format", "json"
    )
    assert (paths(done), done.returncode) == (list(files), 1)


def test_a_file_past_the_limit_is_refused_unless_it_is_other_json(tmp_path):
    for name, content in {"design.json": ORPHAN, "atlas.json": {"frames": []}}.items():
        os.truncate(write(tmp_path, {name: content}) / name, 256 * 2**20 + 1)
    [line] = gdlint(tmp_path, "check", "--format", "concise").stdout.splitlines()
    assert line == "design.json:1:1: error syntax-error the file is larger than the limit of 256 MiB"


def test_what_a_search_skips(tmp_path):
    skipped = [
        ".cache/a.json",
        "node_modules/a.json",
        "Library/a.json",
        "build/a.json",
        "old/x/a.json",
        "sub/old/a.json",
    ]
    found = ["UI.JSON", "art/Library/a.jsonc", "sub/a.json"]
    settings = {
        "pyproject.toml": '[tool.gdlint]\nexclude = ["old"]',
        "sub/gdlint.toml": 'exclude = ["old/**"]',
    }
    others = {"ProjectSettings/x": "", ".gitignore": "build/", "old/gdlint.toml": "not even toml"}
    git(write(tmp_path, dict.fromkeys(skipped + found, ORPHAN) | settings | others), "init")
    assert paths(gdlint(tmp_path, "check", "--format", "json")) == found
    git(tmp_path, "add", ".")
    write(tmp_path, {"new.json": ORPHAN})
    assert paths(gdlint(tmp_path, "check", "--format", "json", "--tracked")) == found
    assert paths(gdlint(tmp_path / "sub", "check", "--format", "json", "--tracked")) == ["a.json"]


def test_git_is_optional(tmp_path):
    git(write(tmp_path, {"ui.json": ORPHAN}), "init")
    without_git = os.environ | {"PATH": ""}
    assert gdlint(tmp_path, "check", env=without_git).returncode == 1
    done = gdlint(tmp_path, "check", "--tracked", env=without_git)
    assert (done.returncode, "git is needed" in done.stderr) == (2, True)


TABLES = '[tables.item]\nfiles = "gen/*.json"\nid = "id"\nrefs.gives = "item"'


def test_tables_see_ignored_exports_and_one_file_reads_the_others(tmp_path):
    rows = {"gen/a.json": [{"id": 1, "gives": [2, 8]}], "gen/b.json": [{"id": 2, "gives": 9}]}
    git(write(tmp_path, rows | {"gdlint.toml": TABLES, ".gitignore": "gen/"}), "init")
    git(tmp_path, "add", ".")
    assert paths(gdlint(tmp_path, "check", "--tracked", "--format", "json")) == list(rows)
    assert paths(gdlint(tmp_path, "check", "gen/a.json", "--format", "json")) == ["gen/a.json"]
    assert paths(gdlint(tmp_path, "check", "gen/a.json", "--tracked", "--format", "json")) == list(rows)


def test_moved_data_does_not_pass_in_silence(tmp_path):
    done = gdlint(write(tmp_path, {"game/gdlint.toml": TABLES}), "check", "--allow-empty")
    assert done.returncode == 2
    assert 'game/gdlint.toml:2:9: tables.item.files: "gen/*.json" matches no file' in done.stderr


def test_an_unused_ignore_in_the_settings_needs_a_run_over_all_that_it_covers(tmp_path):
    settings = '[[ignore]]\nrule = "orphan-screen"\nfiles = "ui/*.json"\nid = "gone"'
    write(tmp_path, {"gdlint.toml": settings, "ui/a.json": CLEAN, "ui/b.json": CLEAN})
    assert gdlint(tmp_path, "check", "--format", "concise").stdout.startswith(
        "gdlint.toml:2:8: warning unused-ignore"
    )
    assert gdlint(tmp_path, "check", "ui/a.json", "--format", "concise").stdout == ""


def test_standard_input_stands_in_for_a_file(tmp_path):
    write(tmp_path, {"gdlint.toml": TABLES, "gen/a.json": [{"id": 1}]})
    done = gdlint(
        tmp_path,
        "check",
        "--stdin-filename",
        "gen/new.json",
        "--format",
        "json",
        input=b'[{"id": 2, "gives": [1, 3]}]',
    )
    assert paths(done) == ["gen/new.json"]


def test_output_never_goes_onto_an_input(tmp_path):
    write(tmp_path, {"ui.json": ORPHAN, "gdlint.toml": ""})
    for name in ("ui.json", "gdlint.toml"):
        before = (tmp_path / name).read_bytes()
        assert gdlint(tmp_path, "check", "--output", name).returncode == 2
        assert (tmp_path / name).read_bytes() == before
    assert gdlint(tmp_path, "check", "--format", "json", "--output", "out.json").returncode == 1
    assert json.loads((tmp_path / "out.json").read_bytes())["files"] == 1


@posix_only
def test_links_that_loop_and_odd_names(tmp_path):
    write(tmp_path, {"-x.json": ORPHAN, "d/new\nline [1].json": ORPHAN})
    (tmp_path / "d" / "up").symlink_to("..")
    os.mkfifo(tmp_path / "pipe.json")
    assert paths(gdlint(tmp_path, "check", "--format", "json")) == ["-x.json", "d/new\nline [1].json"]
    assert paths(gdlint(tmp_path, "check", "--format", "json", "-x.json")) == ["-x.json"]
    assert "not a regular file" in gdlint(tmp_path, "check", "pipe.json").stderr
    (tmp_path / "loop.json").symlink_to("loop.json")
    done = gdlint(tmp_path, "check", "--format", "json")
    assert (done.returncode, len(paths(done)), "cannot read loop.json" in done.stderr) == (2, 2, True)


def test_a_bug_names_its_file_and_the_others_are_still_linted(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(write(tmp_path, {"a.json": ORPHAN, "b.json": {"state_vars": ["hp"], "rules": []}}))
    monkeypatch.setattr(UiGraph, "read", lambda self: 1 / 0)
    assert main(["check"]) == 3
    out, err = capfd.readouterr()
    assert "unwritten-state-var" in out
    assert "a bug in gdlint was hit on a.json: ZeroDivisionError" in err


@pytest.mark.parametrize("method", ["spawn", None])
def test_several_cores_give_the_same_bytes(tmp_path, monkeypatch, capfd, method):
    settings = '[[ignore]]\nrule = "orphan-screen"\nid = "screen_3"'
    monkeypatch.chdir(
        write(
            tmp_path, {f"{n}.json": with_orphans(f"screen_{n}") for n in range(9)} | {"gdlint.toml": settings}
        )
    )
    assert main(["check"]) == 1
    alone = capfd.readouterr()
    # Windows can only spawn.
    script = (
        f"import multiprocessing, {cores.__name__} as cores, gdlint.cli.main as cli\n"
        f"multiprocessing.set_start_method({method!r}, force=True); cores._workers = lambda *_: 2; cli.run()"
    )
    done = subprocess.run([sys.executable, "-c", script, "check"], capture_output=True, encoding="utf-8")
    assert (done.stdout, done.stderr) == alone


def test_explain_and_schema(tmp_path):
    assert "orphan-screen" in gdlint(tmp_path, "explain").stdout
    merged = gdlint(tmp_path, "explain", "dependency-inversion").stdout
    assert all(word in merged for word in ("release-train", "tables", "Bad:", "Good:"))
    assert 'did you mean "no-hub"?' in gdlint(tmp_path, "explain", "nohub").stderr
    assert json.loads(gdlint(tmp_path, "schema", "ui-graph").stdout)["required"] == ["screens", "edges"]
    assert gdlint(tmp_path, "schema", "ui").returncode == 2


def test_a_clean_check_imports_no_heavy_library(tmp_path):
    done = gdlint(
        write(tmp_path, {"ui.json": CLEAN}), "check", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "jsonschema_rs" in imported
    assert not imported & {"networkx", "pygls", "jsonschema", "rapidfuzz", "jsonpath_rfc9535", "tomllib"}


def test_the_schema_of_the_settings_judges_settings(tmp_path):
    schema = jsonschema.Draft202012Validator(json.loads(gdlint(tmp_path, "schema", "settings").stdout))
    schema.check_schema(schema.schema)
    assert schema.is_valid(tomllib.loads((ROOT / "config" / "gdlint.toml").read_text("utf-8")))
    assert not schema.is_valid({"tables": {"item": {"fiels": "a.json"}}})
