"""The examples in `docs/formats.md` are true."""

import json
import re

from tests.documents.format_oracle import laid_out, opened
from tests.support import ROOT, gdlint, lint_files, write
from tests.workbooks import xlsx

PAGE = (ROOT / "docs/formats.md").read_text("utf-8")
BLOCKS = re.findall(r"```(\w+)\n(.*?)```", PAGE, re.DOTALL)


def blocks_in(language):
    return [text for own, text in BLOCKS if own == language]


def test_each_file_has_the_value_shown_below_it():
    pairs = [(BLOCKS[index - 1], text) for index, (language, text) in enumerate(BLOCKS) if language == "json"]
    assert len(pairs) == 4
    for (suffix, text), value in pairs:
        document = opened(f"t.{suffix}", text, laid_out(continues=text.startswith("deck")))
        assert document.value == json.loads(value)


def test_the_workbook_gives_the_finding_that_is_shown(tmp_path):
    rows = opened("a.xlsx", (ROOT / "config/workbook/harbour.xlsx").read_bytes()).grids()["道具"]
    rows[3][3] = 1020
    write(tmp_path, {"harbour.xlsx": xlsx({"道具": rows}), "gdlint.toml": blocks_in("toml")[0]})
    assert gdlint(tmp_path, "check").stdout.startswith(blocks_in("text")[0])


def test_the_xml_settings_find_the_references():
    found = lint_files({"Defs/a.xml": blocks_in("xml")[0]}, blocks_in("toml")[1])
    assert [one.subject for one in found] == ["Salt", "Fire"]
