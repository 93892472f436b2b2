"""The examples in `docs/progression.md` do what the page says."""

import json
import re

import pytest

from gdlint.tables.progression.counts import counts_of
from tests.support import ROOT, gdlint, lint_files, unit

PAGE = (ROOT / "docs/progression.md").read_text("utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```(.*?)```text\n(.*?)```", PAGE, re.DOTALL)
COUNTS = re.findall(r"^\| `(\{.*\})` \| `(.*)` \| `(.*)` \|$", PAGE, re.MULTILINE)


def test_the_examples_are_found():
    assert (len(EXAMPLES), len(COUNTS)) == (3, 8)


@pytest.mark.parametrize(("settings", "data", "output"), EXAMPLES, ids=["crafting", "doors", "quests"])
def test_each_example_gives_its_findings(settings, data, output):
    files = dict(re.findall(r"```json (\S+)\n(.*?)```", data, re.DOTALL))
    found = [f"{one.severity}[{one.rule}]: {one.message}" for one in lint_files(files, settings)]
    assert found == output.splitlines()


@pytest.mark.parametrize(("record", "field", "count"), COUNTS)
def test_each_count_comes_to_two_ore(record, field, count):
    settings = '[tables.item]\nexternal = ["*"]\n[tables.recipe]\nfiles = "design.json"\n'
    settings += f'refs."{field}" = {{ to = "item", as = "spends", count = {count} }}'
    [use] = unit({"design.json": [json.loads(record)]}, settings).tables.model.uses
    assert counts_of(use).amounts[use.written.names.names.index("ore")] == 2


def test_why_prints_what_is_shown():
    [(folder, command, output)] = re.findall(
        r"```console\n\$ cd (.*?)\n\$ gdlint (.*?)\n(.*?)```", PAGE, re.DOTALL
    )
    assert gdlint(ROOT / folder, *command.split()).stdout == output
