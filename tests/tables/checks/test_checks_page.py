"""The settings in `docs/checks.md` give just the messages that the page shows, and the example is clean."""

import re
import shutil

import pytest

from tests.support import ROOT, gdlint, lint_files

PAGE = (ROOT / "docs/checks.md").read_text("utf-8")
EXAMPLES = re.findall(r"```toml\n(.*?)```\s+```text\n(.*?)```", PAGE, re.DOTALL)
MONSTER = {"minHp": 1, "maxHp": 2, "star": 3, "gift": True, "code": "bog_rat"}
SALT = {"soluble": True, "price": 5}
FILES = {
    "items.json": [
        {"id": 1, "name": "Axe", "row": 1, "seat": 2},
        {"id": 2, "name": "Bow", "icon": "bow", "row": 1, "seat": 2},
    ],
    "monsters.json": [MONSTER | {"drops": [{"weight": 60}, {"weight": 30}]}],
    "heroes.json": [{"id": "monk", "maxLevel": 30}],
    "squads.json": [{"hero": "monk", "level": 31}],
    "drops/a.json": [{"list": 1, "group": 1, "rate": 1000}, {"list": 1, "group": 2, "rate": 600}],
    "drops/b.json": [{"list": 1, "group": 2, "rate": 600}],
    "buildings.json": [
        {"building": "wall", "level": level, "cost": cost, "exp": [10, 20]}
        for level, cost in enumerate([200, 300, 4000], 1)
    ],
    "events.json": [{"start": "2027/10/5", "end": "2027/10/20"}, {"start": "2027/9/25", "end": "2027/10/8"}],
    "currencies.json": [{"id": "gold"}, {"id": "medal"}],
    "quests.json": [{"reward": ["gold", "medal"]}, {"fee": "gold"}],
    "locales/en/ui.json": {"wait": "Back in {{weeks}} weeks", "shop": {"sell": "Sell"}},
    "locales/de/ui.json": {"wait": "In {{week}} Wochen", "old": "Alt"},
    "文本.csv": "key,zh,en,ja\nhi,你好{name},Hi {name},やあ\n",
    "skills.json": [{"cooldown": 0}],
    "schemas/skills.schema.json": {"items": {"properties": {"cooldown": {"exclusiveMinimum": 0}}}},
    "salts.json": [*[SALT] * 40, {"solubel": True, "price": 5}, SALT | {"price": "25"}],
}


@pytest.mark.parametrize(("settings", "messages"), EXAMPLES, ids=range(len(EXAMPLES)))
def test_each_example_says_what_the_page_shows(settings, messages):
    assert [str(found.message) for found in lint_files(FILES, settings)] == messages.splitlines()


def test_every_example_shows_its_messages():
    assert len(EXAMPLES) == PAGE.count("```toml") > 0


def test_the_example_folder_is_clean_until_a_rate_or_a_placeholder_changes(tmp_path):
    folder = shutil.copytree(ROOT / "config/checks", tmp_path / "checks")
    assert gdlint(folder, "check", "--fail-on", "warning").returncode == 0
    for name, old, new in [("catches.csv", "450", "45"), ("locales/zh/ui.json", "{fish}", "{鱼}")]:
        (folder / name).write_text((folder / name).read_text("utf-8").replace(old, new), "utf-8")
    output = gdlint(folder, "check").stdout
    assert "failed-assertion" in output
    assert "wrong-placeholder" in output
