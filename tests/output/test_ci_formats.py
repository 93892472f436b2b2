import json
import re
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdlint.core.rule import Severity
from gdlint.language import catalog
from gdlint.output.formats import Results, render
from gdlint.output.formats.fingerprints import fingerprints
from tests.support import lint_files
from tests.workbooks import xlsx

FORMATS = ("github", "gitlab", "sarif", "junit")


def ui(*orphans):
    return {"screens": [{"id": "home", "level": 0}, *({"id": o, "level": 1} for o in orphans)], "edges": []}


def results(files, settings=""):
    names = {f"/game/{name}" for name in files}
    return Results(lint_files(files, settings), names, lambda name: name.removeprefix("/game/"))


def sarif_run(files, settings=""):
    [run] = json.loads(render("sarif", results(files, settings)))["runs"]
    return run


def test_github_gives_an_annotation_and_a_plain_line():
    design = '{"screens": [{"id": "home", "level": 0},\n {"id": "100%", "level": 1}], "edges": []}'
    annotation, plain = render("github", results({"a,b:c.json": design})).splitlines()
    properties, message = annotation.removeprefix("::error ").split("::")
    assert properties == "file=a%2Cb%3Ac.json,line=2,endLine=2,col=9,endColumn=15,title=orphan-screen"
    assert '"100%25"' in message
    assert "%0Ahelp: " in message
    assert plain.startswith("a,b:c.json:2:9: error orphan-screen ")


def test_github_drops_the_columns_of_a_range_of_several_lines():
    one = results({"ui.json": ui("lost")})
    [found] = one.diagnostics
    end = found.location.end._replace(line=99)
    longer = one._replace(diagnostics=[found._replace(location=found.location._replace(end=end))])
    assert "endLine=99,title=" in render("github", longer)


@pytest.mark.parametrize(
    ("severity", "command", "gitlab", "sarif"),
    [
        ("error", "error", "major", "error"),
        ("warning", "warning", "minor", "warning"),
        ("info", "notice", "info", "note"),
    ],
)
def test_each_service_has_its_own_severities(severity, command, gitlab, sarif):
    files, toml = {"ui.json": ui("lost")}, f'[rules]\norphan-screen = "{severity}"'
    assert render("github", results(files, toml)).startswith(f"::{command} ")
    assert json.loads(render("gitlab", results(files, toml)))[0]["severity"] == gitlab
    assert sarif_run(files, toml)["results"][0]["level"] == sarif


def test_gitlab_has_the_fields_of_a_code_quality_report():
    [issue] = json.loads(render("gitlab", results({"界面/ui.json": ui("商店")})))
    assert issue["check_name"] == "orphan-screen"
    assert "商店" in issue["description"]
    assert issue["location"] == {"path": "界面/ui.json", "lines": {"begin": 8, "end": 8}}
    assert re.fullmatch("[0-9a-f]{32}", issue["fingerprint"])


def test_sarif_has_what_code_scanning_needs():
    run = sarif_run({"界面 1/ui#.json": ui("lost", "lost")})
    rules = run["tool"]["driver"]["rules"]
    assert run["columnKind"] == "unicodeCodePoints"
    assert all(rule[key]["text"] for rule in rules for key in ("shortDescription", "fullDescription", "help"))
    assert [rules[result["ruleIndex"]]["id"] for result in run["results"]] == [
        "orphan-screen",
        "duplicate-id",
    ]
    duplicate = run["results"][1]
    place = duplicate["locations"][0]["physicalLocation"]
    assert re.fullmatch(r"[\w%/.]+", place["artifactLocation"]["uri"], re.ASCII)
    assert unquote(place["artifactLocation"]["uri"]) == "界面 1/ui#.json"
    assert place["region"] == {"startLine": 12, "startColumn": 10, "endLine": 12, "endColumn": 16}
    assert duplicate["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 8
    assert list(duplicate["partialFingerprints"]) == ["gdlint/v1"]


def test_an_id_is_no_link_or_placeholder_in_sarif():
    text = sarif_run({"ui.json": ui("[win](1) {0}")})["results"][0]["message"]["text"]
    assert r'"\[win\](1) {{0}}"' in text


def test_junit_has_a_case_for_each_finding_and_each_clean_file():
    suites = ElementTree.fromstring(render("junit", results({"bad.json": ui("a", "b"), "good.json": ui()})))
    assert (suites.get("tests"), suites.get("failures")) == ("3", "2")
    assert [(suite.get("name"), suite.get("failures"), len(suite)) for suite in suites] == [
        ("bad.json", "2", 2),
        ("good.json", "0", 1),
    ]
    assert len({case.get("name") for case in suites[0]}) == 2
    assert suites.find(".//failure").text.startswith("bad.json:8:10: ")


def test_a_clean_run_is_still_a_valid_report():
    clean = results({"ui.json": ui()})
    assert render("github", clean) == ""
    assert json.loads(render("gitlab", clean)) == []
    assert sarif_run({"ui.json": ui()})["results"] == []


def test_a_fingerprint_survives_moved_lines_other_findings_and_another_language(monkeypatch):
    [before] = fingerprints(results({"ui.json": ui("lost")}))
    moved = results({"ui.json": "\n\n" + json.dumps(ui("new", "lost"))})
    monkeypatch.setitem(catalog._translations, moved.diagnostics[1].message.template, "别的话")
    assert str(moved.diagnostics[1].message) == "别的话"
    assert fingerprints(moved)[1] == before


def test_fingerprints_are_never_equal():
    twice = {**ui(1, "1"), "edges": [{"from": "home", "to": "nowhere", "cost": cost} for cost in (1, 2)]}
    names = fingerprints(results({"a.json": twice, "b.json": twice}))
    assert len(set(names)) == len(names) == 8


PIECES = [
    "\n",
    "\r",
    "::error::",
    "##[",
    "error]",
    "%0A",
    "\x1b[2J",
    "\0",
    "<a>",
    "]]>",
    "&",
    '"',
    "\uffff",
    " ",
    "店",
]
HOSTILE = st.lists(st.sampled_from(PIECES), max_size=5).map("".join)


@settings(max_examples=60)
@given(HOSTILE, HOSTILE)
def test_no_id_or_file_name_becomes_a_command_or_markup(name, path):
    found = results({f"{path}.json": ui(f"x{name}")})
    texts = {format: render(format, found) for format in FORMATS}
    for format, text in texts.items():
        assert "##[" not in text
        assert not re.search("[\0-\t\v-\x1f]", text)
        assert sum(line.lstrip().startswith("::") for line in text.split("\n")) == (format == "github")
    assert len(json.loads(texts["gitlab"])) == len(json.loads(texts["sarif"])["runs"][0]["results"]) == 1
    tags = [element.tag for element in ElementTree.fromstring(texts["junit"]).iter()]
    assert tags == ["testsuites", "testsuite", "testcase", "failure"]


WEAPONS = [["id", "名称", "a", "b", "c", "next"], [1, "木剑", None, None, "x" * 30, 9], [1]]
WORKBOOK = (
    {"道具.xlsx": xlsx({"武器": WEAPONS})},
    '[tables.item]\nfiles = "*.xlsx"\nid = "id"\nrefs.next = "item"',
)


@pytest.mark.parametrize("format", [*FORMATS, "concise", "full"])
def test_each_format_names_a_workbooks_sheet_and_cell(format):
    assert "道具.xlsx[武器]F2" in render(format, results(*WORKBOOK))


def test_json_gives_the_sheet_and_the_cell():
    unknown, duplicate = json.loads(render("json", results(*WORKBOOK)))["diagnostics"]
    assert (unknown["sheet"], unknown["cell"], unknown["start"]) == ("武器", "F2", {"line": 2, "column": 6})
    assert duplicate["related"][0]["cell"] == "A2"


def test_full_shows_the_row_of_names_and_the_faulty_row():
    assert render("full", results(*WORKBOOK)).splitlines()[3:6] == [
        "1 | id  b  c                      next",
        "2 | 1      xxxxxxxxxxxxxxxxxxxx…  9",
        "  |                               ^",
    ]


def test_sarif_keeps_the_most_severe_results_that_github_takes(monkeypatch):
    monkeypatch.setattr("gdlint.output.formats.sarif.MAX_RESULTS", 2)
    found = results({"ui.json": ui("a", "b", "c")})
    found.diagnostics[0] = found.diagnostics[0]._replace(severity=Severity.INFO)
    [run] = json.loads(render("sarif", found))["runs"]
    assert [result["level"] for result in run["results"]] == ["error", "error"]
    assert "2 most severe of 3" in run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"]
