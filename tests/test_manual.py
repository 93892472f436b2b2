"""The manual's links lead somewhere, and its table of keys is whole and true."""

import re
import shutil

import pytest

from gdlint.settings.schema import SETTINGS_SCHEMA
from tests.support import ROOT, gdlint, write

PAGES = [*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")]
TABLES = (ROOT / "docs/tables.md").read_text("utf-8")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_somewhere(page):
    prose = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text("utf-8"))
    for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / file if file else page
        assert target.exists(), file
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_every_key_of_a_table_and_of_a_reference_is_listed():
    listed = set(re.findall(r"`([\w-]+)`", "".join(re.findall(r"(?m)^\| ([^|]*)", TABLES))))
    reference = SETTINGS_SCHEMA.at(("tables", "any", "refs", "any"))["properties"]
    keys = {*SETTINGS_SCHEMA.at(("tables", "any"))["properties"], *reference, *reference["as"]["enum"]}
    assert keys - listed == set()


def test_the_first_example_of_tables_gives_its_finding(tmp_path):
    settings, output = re.findall(r"(?s)```\w+\n(.*?)```", TABLES)
    techs, boats = re.findall(r"(?m)^files.*# (.*)", settings)
    write(tmp_path, {"gdlint.toml": settings, "techs.json": techs, "boats.csv": boats.replace(" / ", "\n")})
    assert gdlint(tmp_path, "check", "--format", "concise").stdout == output


@pytest.mark.parametrize(("readme", "language"), [("README.md", "en"), ("README.zh-CN.md", "zh")])
def test_the_first_steps_print_what_the_readme_shows(tmp_path, readme, language):
    folder = shutil.copytree(ROOT / "docs/first-steps", tmp_path / "game")
    [session] = re.findall(r"(?s)```console\n(.*?)```", (ROOT / readme).read_text("utf-8"))
    steps = re.findall(r"(?ms)^\$ gdlint ([^\n]*)\n(.*?)(?=^\$ |\Z)", session)
    runs = [gdlint(folder, *command.split(), "--lang", language) for command, _ in steps]
    assert [done.returncode for done in runs] == [0, 1, 0]
    assert [(done.stderr + done.stdout).strip() for done in runs] == [shown.strip() for _, shown in steps]
