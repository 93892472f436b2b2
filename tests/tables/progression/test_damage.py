"""No damage to the boatyard crashes a rule, an explanation, a picture or the report."""

import pytest

from gdlint.tables.drawing.around import Surroundings
from gdlint.tables.measures import measures
from gdlint.tables.picture import pictures
from gdlint.tables.progression.explanation import Explanations
from tests.mutations import CONFIG, SHARE, with_values_replaced
from tests.support import unit

FOLDER = CONFIG / "broken" / "crafting"
FILES = {path.name: path.read_bytes() for path in sorted(FOLDER.glob("*.json"))}


@pytest.mark.parametrize("file_name", FILES)
def test_any_value_may_be_replaced(file_name):
    settings = (FOLDER / "gdlint.toml").read_text("utf-8")
    for damage, data in list(with_values_replaced(FILES[file_name]))[:: 1 if SHARE == 1 else 23]:
        linted = unit(FILES | {file_name: data}, settings)
        assert not linted.lint().crashes, damage
        tables = linted.tables.model
        assert list(measures(tables)) and list(pictures(tables)), damage
        for number in range(len(tables.ids)):
            explanations = tables.derived(Explanations)
            assert explanations.stages(number) or explanations.obstacles(number), damage
            assert all(map(str, tables.describe(tables.namespace_of(number), number))), damage
            assert Surroundings(tables, [number]).picture().nodes, damage
