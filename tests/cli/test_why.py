"""`gdlint why`, `graph --around`, and the report's sources and sinks."""

import json

from tests.support import ROOT, gdlint, write

CRAFTING, BROKEN = ROOT / "config/crafting", ROOT / "config/broken/crafting"


def answer(folder, *arguments):
    [record] = json.loads(gdlint(folder, "why", *arguments, "--format", "json").stdout)["records"]
    return record


def test_a_way_is_given_step_by_step_with_places():
    record = answer(CRAFTING, "item", "窑")
    assert (record["id"], record["canBeHad"], record["blockedBy"]) == ("kiln", True, [])
    assert [(step["id"], step["path"]) for step in record["steps"][-2:]] == [
        ("dry-brick", "recipes.json"),
        ("build-kiln", "recipes.json"),
    ]


def test_a_block_is_followed_to_its_cause():
    record = answer(BROKEN, "lens")
    [cause] = record["blockedBy"]
    assert (record["canBeHad"], cause["rule"], cause["pointer"]) == (
        False,
        "dependency-cycle",
        "/0/doors/1/when",
    )
    assert [step["message"] for step in cause["through"]] == ['"lens" is given by "lighthouse"']


def test_a_flag_that_is_never_set_blocks_the_way_even_from_a_subfolder(tmp_path):
    settings = '[tables.flag]\nexternal = ["go"]\n[tables.quest]\nfiles = "q.json"\nid = "id"\n'
    settings += 'refs.when = { to = "flag", as = "requires" }'
    write(
        tmp_path, {"gdlint.toml": settings, "q.json": [{"id": 1, "when": ["go", "won"]}], "art/notes.txt": ""}
    )
    assert [cause["rule"] for cause in answer(tmp_path / "art", "1")["blockedBy"]] == ["unknown-reference"]
    assert [answer(tmp_path, flag)["canBeHad"] for flag in ("go", "won")] == [True, False]


def test_a_wrong_question_gets_a_hint(tmp_path):
    done = gdlint(CRAFTING, "why", "kilm")
    assert done.returncode == 2 and 'did you mean "kiln"' in done.stderr
    done = gdlint(tmp_path, "why", "kiln")
    assert done.returncode == 2 and "declare no tables" in done.stderr


def test_around_draws_two_steps_each_way_with_names_counts_and_faults():
    drawn = gdlint(BROKEN, "graph", "--around", "bell", "--format", "dot").stdout
    assert [
        word for word in ("船钟", "黄铜", "×8", "scrap-bell", "profitable-cycle") if word not in drawn
    ] == []
    assert "黏土" not in drawn


def test_a_shop_is_drawn_with_its_goods_by_name():
    drawn = gdlint(ROOT, "graph", "config/exports/shop.json", "--format", "dot").stdout
    assert [word for word in ("铜币", "珍珠", "×120", "limited") if word not in drawn] == []


def test_the_report_lists_sources_and_sinks():
    goods = json.loads(gdlint(CRAFTING, "report", "--format", "json").stdout)["goods"]
    [brick] = [good for good in goods if good["id"] == "brick"]
    assert [(one["id"], one["limited"]) for one in brick["sources"]] == [
        ("dry-brick", True),
        ("fire-brick", False),
    ]
    assert [(one["id"], one["count"]) for one in brick["sinks"]] == [("build-kiln", 4)]
    assert goods[0]["sinks"] == []
