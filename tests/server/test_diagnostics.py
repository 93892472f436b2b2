import json
import shutil

import pytest

from gdlint.server.diagnostics import MOST_IN_A_FILE
from tests.editing.samples import FILES, SETTINGS
from tests.server.client import server_with
from tests.support import ROOT, gdlint, git, write

TYPO = FILES["ui.json"].replace('"to": "shop"', '"to": "shpo"')
PROJECT = FILES | {"gdlint.toml": SETTINGS}


def rules(diagnostics):
    return [found.get("code") for found in diagnostics]


def expect(editor, name, *names):
    return editor.wait_for(name, lambda found: rules(found) == list(names))


@pytest.mark.parametrize("encoding", ["utf-16", "utf-8", "utf-32"])
def test_the_findings_are_those_of_the_command(start, tmp_path, encoding):
    files = {path.name: path.read_bytes() for path in (ROOT / "config/broken").glob("*.json")}
    files |= {
        "中文.json": TYPO.replace("\n", "\r\n"),
        "mark.json": b"\xef\xbb\xbf" + TYPO.replace("\n", "").encode(),
    }
    editor = start(files, encoding=encoding)
    expected = json.loads(gdlint(tmp_path, "check", "--format", "json").stdout)["diagnostics"]
    assert len(expected) >= len(files)
    for name in files:
        own = [found for found in expected if found["path"] == name]
        for mine, theirs in zip(expect(editor, name, *(found["rule"] for found in own)), own, strict=True):
            line = editor.text(name).splitlines()[theirs["start"]["line"] - 1]
            token = line[theirs["start"]["column"] - 1 : theirs["end"]["column"] - 1]
            assert (editor.marked(name, mine["range"]), mine["range"]["start"]["line"] + 1) == (
                token,
                theirs["start"]["line"],
            )
            assert mine["message"].partition("\n")[0] == theirs["message"]


def test_an_edit_is_marked_with_its_help_and_related_place(editor):
    editor.replace("ui.json", '"to": "shop"', '"to": "shpo"')
    [found] = editor.diagnostics("ui.json")
    assert (found["code"], found["severity"], found["source"]) == ("unknown-reference", 1, "gdlint")
    assert found["message"] == 'there is no screen "shpo"\nhelp: did you mean "shop"?'
    assert editor.marked("ui.json", found["range"]) == '"shpo"'
    assert editor.marked("ui.json", found["relatedInformation"][0]["location"]["range"]) == '"shop"'
    editor.close("ui.json")
    expect(editor, "ui.json")


def test_an_unsaved_edit_reaches_unopened_files(editor):
    editor.replace("items.json", "1002", "7")
    [_, _] = found = expect(editor, "buildings.json", "unknown-reference", "unknown-reference")
    assert [editor.marked("buildings.json", each["range"]) for each in found] == ["1002:3", "1002"]
    editor.replace("items.json", "7}]", "")
    assert rules(editor.diagnostics("items.json")) == ["syntax-error"]
    expect(editor, "buildings.json")
    expect(editor, "boats.json")


def test_a_fault_in_unsaved_settings_is_shown_on_them(editor):
    editor.replace("gdlint.toml", "sequence", "sequense")
    [found] = editor.diagnostics("gdlint.toml")
    assert editor.marked("gdlint.toml", found["range"]) == "sequense"
    editor.replace("gdlint.toml", "sequense", "sequence")
    editor.replace("gdlint.toml", "empty = [0]", 'ignore = [{rule = "orphan-screen"}]')
    expect(editor, "gdlint.toml", "unused-ignore")


@pytest.mark.parametrize("odd", ["\ud83d", "\u2028", "\x85"])
def test_odd_characters_shift_nothing(editor, odd):
    editor.open("ui.json", editor.text("ui.json").replace("去", odd))
    editor.replace("ui.json", '"to": "shop"', '"to": "shpo"')
    [found] = editor.diagnostics("ui.json")
    assert editor.marked("ui.json", found["range"]) == '"shpo"'


@pytest.mark.parametrize("name", ["untitled:Untitled-1", "not yet saved.json"])
def test_a_buffer_that_is_on_no_disk(editor, name):
    editor.open(name, TYPO)
    assert rules(editor.diagnostics(name)) == ["unknown-reference"]


def test_a_flood_is_cut_and_says_so(editor):
    screens = [{"id": n, "level": min(n, 1)} for n in range(MOST_IN_A_FILE + 11)]
    editor.open("ui.json", json.dumps({"screens": screens, "edges": []}))
    notice, *shown = editor.diagnostics("ui.json")
    assert len(shown) == MOST_IN_A_FILE
    assert f"{MOST_IN_A_FILE + 10} findings" in notice["message"]


def test_each_result_is_of_its_own_version(editor):
    editor.open("ui.json")
    first, seen = editor.versions["ui.json"], len(editor.received)
    for number in range(1, 201):
        editor.set_text("ui.json", FILES["ui.json"].replace('"to": "shop"', f'"to": "n{number}"'))
    editor.diagnostics("ui.json")
    published = [m["params"] for m in editor.received[seen:] if m.get("params", {}).get("version", 0) > first]
    assert published
    for params in published:
        assert any(f'"n{params["version"] - first}"' in found["message"] for found in params["diagnostics"])


def test_files_come_go_and_move(start, tmp_path):
    editor = start(PROJECT | {"hud/ui.json": TYPO})
    expect(editor, "hud/ui.json", "unknown-reference")
    shutil.move(tmp_path / "hud", tmp_path / "menus")
    editor.saw_on_disk("hud", "menus")
    expect(editor, "hud/ui.json")
    expect(editor, "menus/ui.json", "unknown-reference")
    shutil.rmtree(tmp_path / "menus")
    editor.saw_on_disk("menus")
    expect(editor, "menus/ui.json")
    (tmp_path / "quests/first.json").unlink()
    editor.saw_on_disk("quests/first.json")
    expect(editor, "quests/second.json", "unknown-reference")
    write(tmp_path, {"quests/first.json": "{}"})
    editor.saw_on_disk("quests/first.json")
    expect(editor, "quests/second.json")


def test_settings_and_the_baseline_take_effect(start, tmp_path):
    editor = start({"ui.json": TYPO, "gdlint.toml": ""})
    expect(editor, "ui.json", "unknown-reference")
    # A typo that is only a warning does not excuse the screens that it cuts off.
    rules = '[rules]\nunknown-reference = "warning"\norphan-screen = "off"\nunreachable-screen = "off"'
    write(tmp_path, {"gdlint.toml": rules})
    editor.saw_on_disk("gdlint.toml")
    editor.wait_for("ui.json", lambda found: [each["severity"] for each in found] == [2])
    gdlint(tmp_path, "check", "--update-baseline")
    editor.saw_on_disk("gdlint-baseline.json")
    expect(editor, "ui.json")
    write(tmp_path, {"gdlint-baseline.json": "<<<<<<<"})
    editor.saw_on_disk("gdlint-baseline.json")
    expect(editor, "gdlint-baseline.json", "baseline")
    expect(editor, "ui.json", "unknown-reference")


def test_without_watchers_a_change_of_branch_is_noticed(start, tmp_path):
    git(write(tmp_path, {"ui.json": TYPO}), "init", "-b", "old")
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "-m", "old")
    git(write(tmp_path, {"ui.json": FILES["ui.json"]}), "checkout", "-b", "new")
    git(tmp_path, "commit", "-am", "new")
    editor = start(watches=False)
    editor.receive(lambda message: message.get("method") == "gdlint/linted")
    git(tmp_path, "checkout", "old")
    expect(editor, "ui.json", "unknown-reference")


def test_saving_looks_at_the_disk_again(start, tmp_path):
    editor = start(PROJECT)
    editor.open("boats.json")
    assert editor.diagnostics("boats.json") == []
    write(tmp_path, {"items.json": '[{"id": 1001}]'})
    editor.save("boats.json")
    expect(editor, "boats.json", "unknown-reference")


def test_several_folders(start):
    editor = start({f"{folder}/ui.json": TYPO for folder in "abc"}, folders="ab")
    expect(editor, "a/ui.json", "unknown-reference")
    expect(editor, "b/ui.json", "unknown-reference")
    assert editor.uri("c/ui.json") not in editor.published
    added, removed = ([{"uri": editor.uri(name), "name": name}] for name in "ca")
    editor.notify("workspace/didChangeWorkspaceFolders", {"event": {"added": added, "removed": removed}})
    expect(editor, "a/ui.json")
    expect(editor, "c/ui.json", "unknown-reference")


def test_no_folder_and_the_clients_own_spelling(start):
    editor = start(PROJECT, folders=(), initializationOptions=None)
    uri = editor.uri("boats.json").replace("boats", "%62oats")
    editor.open(uri, FILES["boats.json"].replace('"rope"', '"nothing"'))
    assert rules(editor.diagnostics(uri)) == ["unknown-reference"]
    editor.request("workspace/symbol", {"query": ""})
    assert "gdlint/linted" not in [message["method"] for message in editor.received]


@pytest.mark.parametrize(
    ("option", "flags", "locale", "language"),
    [
        ("zh", [], "en", "zh"),
        (None, ["--lang", "en"], "zh-cn", "en"),
        (None, [], "zh-cn", "zh"),
        (None, [], None, "en"),
    ],
)
def test_the_language(start, option, flags, locale, language):
    prelude = """
from gdlint.language import catalog
catalog.use_language = lambda name: catalog._translations.update({"there is no {noun} {name!r}": name})"""
    command, options = server_with(prelude) + flags, {"language": option}
    editor = start({"ui.json": TYPO}, command=command, locale=locale, initializationOptions=options)
    [found] = expect(editor, "ui.json", "unknown-reference")
    assert found["message"].startswith(f"{language}\n")


def test_a_failing_rule_is_reported_once_and_the_others_run(start):
    prelude = "from gdlint.kinds import KINDS; rules = KINDS['ui-graph'].rules\n"
    prelude += "rules[0] = rules[0]._replace(check=lambda model: 1 / 0)"
    editor = start({"ui.json": FILES["ui.json"]}, command=server_with(prelude))
    for text in (TYPO, f" {TYPO}"):
        editor.open("ui.json", text)
        assert rules(editor.diagnostics("ui.json")) == ["unknown-reference"]
    [shown] = [message for message in editor.received if message["method"] == "window/showMessage"]
    assert "ZeroDivisionError" in shown["params"]["message"]


def test_a_lint_that_never_ends_does_not_block_the_connection(start):
    prelude = r"""
import os, time
from gdlint.engine.unit import Unit
def lint(*_):
    os.write(1, b'Content-Length: 18\r\n\r\n{"method":"stuck"}')
    time.sleep(999)
Unit.lint = lint"""
    editor = start({"ui.json": TYPO}, command=server_with(prelude))
    editor.receive(lambda message: message.get("method") == "stuck")
    number = editor.ask("workspace/symbol", {"query": ""})
    editor.notify("$/cancelRequest", {"id": number})
    assert editor.receive(lambda message: message.get("id") == number)["error"]["code"] == -32800


def test_only_the_edited_file_is_parsed_again(start, tmp_path):
    log = tmp_path / "parsed.txt"
    prelude = f"""
from gdlint.documents.json.document import JsonDocument
def parse(self, parse=JsonDocument.parse):
    with open({str(log)!r}, "a") as log:
        print(self.file_path, file=log)
    parse(self)
JsonDocument.parse = parse"""
    editor = start(PROJECT, command=server_with(prelude))
    editor.receive(lambda message: message.get("method") == "gdlint/linted")
    log.write_text("")
    editor.replace("items.json", "1002", "7")
    editor.diagnostics("items.json")
    editor.save("items.json")
    editor.close("items.json")
    editor.request("workspace/symbol", {"query": ""})
    assert [line.rpartition("/")[2] for line in log.read_text().splitlines()] == ["items.json"]
