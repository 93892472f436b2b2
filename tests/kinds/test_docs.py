"""The examples in `docs/kinds/` are clean designs of the kind that their page is about."""

import re

import pytest

from gdlint.kinds import KINDS
from tests.support import ROOT, lint, unit

PAGES = ROOT / "docs" / "kinds"
EXAMPLES = [
    pytest.param(page.stem, example, id=page.stem)
    for page in sorted(PAGES.glob("*.md"))
    for example in re.findall(r"^```json\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)
]


def test_every_kind_has_a_page():
    assert {page.stem for page in PAGES.glob("*.md")} >= KINDS.keys()
    assert EXAMPLES


@pytest.mark.parametrize(("kind", "example"), EXAMPLES)
def test_an_example_passes(kind, example):
    assert [design.kind.name for design in unit({"design.json": example}).designs] == [kind]
    assert lint(example) == []
