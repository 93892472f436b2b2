"""`gdlint diff`, with real git."""

import html
import json
import re

import pytest

from tests.designs import CLEAN
from tests.history.games import workbook
from tests.project.games import commit
from tests.support import gdlint, git, write

ITEM = '[tables.item]\nfiles = "item*.{json,csv,xlsx,yaml}"\nid = "id"\n'
SWORD = {"id": 1003, "name": "木剑", "price": 100}
SHIELD = {"id": 1004, "name": "木盾", "price": 80}
DEARER = "item 1003 (木剑): price 100 → 1000"


def change(folder, old, new, settings=ITEM):
    """Commits the old files, and leaves the new ones in their place. A list stands for `items.json`."""
    old, new = ({"items.json": files} if isinstance(files, list) else files for files in (old, new))
    commit(folder, {"gdlint.toml": settings} | old)
    for name in old:
        (folder / name).unlink()
    return write(folder, new)


def diff(folder, *arguments):
    done = gdlint(folder, "diff", *arguments)
    assert done.returncode == 0, done.stderr
    return done


def lines(folder, *arguments):
    return diff(folder, *arguments).stdout.splitlines()


def test_a_workbook_in_each_format(tmp_path):
    old, new = [SWORD, {"id": 7, "name": "草帽", "price": 5}], [SHIELD, SWORD | {"price": 1000}]
    change(tmp_path, {"items.xlsx": workbook(old)}, {"items.xlsx": workbook(new)})
    assert lines(tmp_path) == [
        'item 1004 (木盾): added, with name "木盾", price 80',
        DEARER,
        "item 7 (草帽): removed",
    ]
    assert diff(tmp_path).stderr == "Records: 1 changed, 1 added, 1 removed.\n"
    assert json.loads(diff(tmp_path, "--format", "json").stdout) == {
        "changes": [
            {"table": "item", "id": 1004, "change": "added"},
            {"table": "item", "id": 1003, "change": "changed", "field": "price", "old": 100, "new": 1000},
            {"table": "item", "id": 7, "change": "removed"},
        ]
    }
    assert "| `1003 (木剑)` | `price` | `100` | `1000` |" in lines(tmp_path, "--format", "markdown")
    assert "item 7 (草帽): 删除" in lines(tmp_path, "--lang", "zh")


@pytest.mark.parametrize(
    "new",
    [
        {
            "items.json": '[{"price": 80.0, "name": "木盾", "id": 1004}, // both\n'
            '{"id": 1003, "name": "木剑", "price": 1e2}]'
        },
        {"items.csv": "price,id,name,note\n80,1004,木盾,\n100,1003,木剑,\n"},
        {"items_a.xlsx": workbook([SHIELD | {"id": "1004"}]), "items_b.json": [SWORD]},
        {"items.yaml": "- {id: 1003, name: 木剑, price: 100}\n- {id: 1004, name: 木盾, price: 80}"},
    ],
    ids=["reformatted", "csv", "split", "yaml"],
)
def test_reordering_reformatting_and_moving_are_no_change(tmp_path, new):
    done = diff(change(tmp_path, [SWORD, SHIELD], new))
    assert (done.stdout, done.stderr) == ("", "No record changed.\n")


def test_the_revisions_may_be_none_one_two_or_a_range(tmp_path):
    commit(change(tmp_path, [SWORD], [SWORD | {"price": 1000}]))
    git(tmp_path, "switch", "-c", "other", "HEAD~")
    commit(tmp_path, {"items.json": [SWORD, {"id": 1}]})
    git(tmp_path, "switch", "main")
    write(tmp_path, {"items.json": [SWORD | {"price": 5}]})
    assert lines(tmp_path) == ["item 1003 (木剑): price 1000 → 5"]
    assert lines(tmp_path, "HEAD~") == ["item 1003 (木剑): price 100 → 5"]
    assert (
        lines(tmp_path, "HEAD~", "HEAD")
        == lines(tmp_path, "HEAD~..")
        == lines(tmp_path, "other...main")
        == [DEARER]
    )
    assert lines(tmp_path, "other", "main") == [DEARER, "item 1: removed"]


@pytest.mark.parametrize("arguments", [["v9"], ["v*"], ["HEAD", "HEAD~5"], ["--output", "items.json"]])
def test_what_cannot_be_done_is_refused(tmp_path, arguments):
    done = gdlint(change(tmp_path, [SWORD], [SHIELD]), "diff", *arguments)
    assert (done.returncode, done.stdout) == (2, "") and done.stderr.startswith("error:")


def test_changes_inside_a_record(tmp_path):
    drops = [{"item": "wood", "count": 1, "odds": 5}, {"item": "iron", "count": 2, "odds": 1}]
    old = {"id": "axe", "stats": {"hit": 1, "old": 2}, "tags": ["a", "b"], "on": 1, "drops": drops}
    new = {"id": "axe", "stats": {"hit": 3}, "tags": ["b", "a"], "on": True}
    new["drops"] = [{"item": "gem"}, drops[0], drops[1] | {"count": 9}]
    assert lines(change(tmp_path, [old], [new])) == [
        "item axe: stats.hit 1 → 3",
        "item axe: stats.old 2 → (none)",
        'item axe: tags ["a", "b"] → ["b", "a"] (only the order)',
        "item axe: on 1 → true",
        'item axe: drops[0] (none) → {"item": "gem"}',
        "item axe: drops[2].count 2 → 9",
    ]


def test_the_change_to_a_long_value_is_never_what_is_cut(tmp_path):
    def record(word, number):
        return [{"id": 1, "text": f"{'a' * 500} {word} {'z' * 500}", "pool": [*range(300), number]}]

    text, pool = lines(change(tmp_path, record("sword", 777), record("spear", 888)))
    assert "sword" in text and "spear" in text and len(text) < 150
    assert pool == "item 1: pool […, 777] → […, 888]"


def test_a_likely_rename_is_named(tmp_path):
    old = SWORD | {"weight": 3, "hands": 1}
    assert lines(change(tmp_path, [old], [old | {"id": 2003, "hands": 2}])) == [
        "item 2003 (木剑): added, or renamed from 1003",
        "item 2003 (木剑): hands 1 → 2",
        "item 1003 (木剑): removed, or renamed to 2003",
    ]
    assert json.loads(diff(tmp_path, "--format", "json").stdout)["changes"] == [
        {"table": "item", "id": 2003, "change": "added"},
        {"table": "item", "id": 1003, "change": "removed", "renamedTo": 2003},
    ]


def test_line_ends_and_the_last_digits_of_a_formula_are_no_change(tmp_path):
    old = {"items.csv": 'id,text,odds\n1,"a\nb",0.30000000000000004\n'}
    new = {"items.csv": 'id,text,odds\r\n1,"a\r\nb",0.3\r\n'}
    assert lines(change(tmp_path, old, new)) == []


def test_records_without_an_id_are_matched_by_what_they_hold(tmp_path):
    old = "foe,item,odds\nrat,tail,5\nbat,wing,9\nelk,horn,1\n"
    new = "foe,item,odds\nelk,horn,1\nbat,wing,3\nowl,claw,2\n"
    change(tmp_path, {"drops.csv": old}, {"drops.csv": new}, '[tables.drop]\nfiles = "drops.csv"')
    assert lines(tmp_path) == [
        "drop drops.csv:3: odds 9 → 3",
        'drop drops.csv:4: added, with foe "owl", item "claw", odds 2',
        'drop drops.csv:2: removed, with foe "rat", item "tail", odds 5',
    ]


def test_a_record_without_an_id_is_known_by_what_lies_deep_in_it(tmp_path):
    def patches(hour):
        return [{"note": "other"}, {"edits": [{"who": "Mira", "day": "Monday", "hour": hour}]}]

    change(tmp_path, patches(9), patches(10), '[tables.patch]\nfiles = "items.json"')
    assert lines(tmp_path) == ["patch items.json:5: edits[0].hour 9 → 10"]


def test_a_change_is_shown_once_where_tables_overlap(tmp_path):
    def quests(gold):
        return [{"id": "q", "stages": [{"step": 1, "gold": gold}, {"step": 2}]}]

    settings = f'[tables.any]\nfiles = "items.json"\n{ITEM}'
    settings += '[tables.stage]\nfiles = "items.json"\nrecords = "$[*].stages[*]"\nid = ["^id", "step"]'
    assert lines(change(tmp_path, quests(1), quests(2), settings)) == ["stage (q, 1): gold 1 → 2"]


def test_a_file_with_ids_of_its_own_is_named_and_may_be_renamed(tmp_path):
    old = {"items_a.json": [SWORD, SHIELD], "items_b.json": [SWORD]}
    new = {"items_c.json": [SWORD | {"price": 1000}, SHIELD], "items_b.json": [SWORD]}
    assert lines(change(tmp_path, old, new, f'{ITEM}scope = "file"')) == [f"items_c.json {DEARER}"]


def test_each_language_of_a_translation_is_compared_by_itself(tmp_path):
    settings = '[tables.text]\nfiles = "text/<lang>.json"\nid = "@key"\ntranslate = { from = "en" }'
    old = {"text/en.json": {"hi": "Hello"}, "text/zh.json": {"hi": "你好"}}
    assert lines(change(tmp_path, old, old | {"text/zh.json": {"hi": "您好"}}, settings)) == [
        'text[zh] hi: "你好" → "您好"'
    ]


def test_xml_is_shown_without_its_lists_of_one(tmp_path):
    def defs(hit):
        return {
            "items.xml": f'<defs><item id="axe"><name>Axe</name><stats><hit>{hit}</hit></stats></item></defs>'
        }

    settings = '[tables.item]\nfiles = "items.xml"\nrecords = "$.defs.item[*]"\nid = "id"'
    assert lines(change(tmp_path, defs(1), defs(2), settings)) == ["item axe (Axe): stats.hit 1 → 2"]


def test_a_built_in_kind_needs_no_settings_and_may_be_renamed(tmp_path):
    screens = [{"id": "home", "level": 0}, {"id": "shop", "name": "商店", "level": 1}]
    old = {"clickBudget": 2, "screens": screens, "edges": [{"from": "home", "to": "shop"}]}
    new = {"clickBudget": 3, "screens": [screens[1] | {"level": 2}, screens[0]]}
    new["edges"] = [
        {"from": "shop", "to": "home", "action": "back"},
        {"from": "home", "to": "shop", "cost": 2},
    ]
    commit(tmp_path, {"ui.json": old, "package.json": {"version": 1}})
    (tmp_path / "ui.json").unlink()
    assert lines(write(tmp_path, {"menus.json": new, "package.json": {"version": 2}})) == [
        "menus.json screens shop (商店): level 1 → 2",
        'menus.json edges (shop, home): added, with action "back"',
        "menus.json edges (home, shop): cost (none) → 2",
        "menus.json: clickBudget 2 → 3",
    ]


def test_a_deleted_design_loses_its_records(tmp_path):
    commit(tmp_path, {"ui.json": CLEAN})
    (tmp_path / "ui.json").unlink()
    assert "ui.json screens home: removed" in lines(tmp_path)


@pytest.mark.parametrize("sides", [("[{", [SHIELD]), ([SHIELD], "[{")])
def test_a_file_that_does_not_parse_is_unjudged_and_the_others_are_not(tmp_path, sides):
    old = {"items.json": [SWORD], "items_b.json": sides[0]}
    change(tmp_path, old, {"items.json": [SWORD | {"price": 1000}], "items_b.json": sides[1]})
    done = diff(tmp_path)
    assert done.stdout == f"{DEARER}\n" and "unjudged" in done.stderr
    assert "items_b.json" in diff(tmp_path, "--format", "markdown").stdout
    assert json.loads(diff(tmp_path, "--format", "json").stdout)["unjudged"] == ["items_b.json"]


def test_an_export_that_git_ignores_is_unjudged_and_not_added(tmp_path):
    done = diff(
        write(commit(tmp_path, {"gdlint.toml": ITEM, ".gitignore": "items.json"}), {"items.json": [SWORD]})
    )
    assert done.stdout == "" and "git ignores" in done.stderr


def test_a_change_outside_the_records_is_shown_by_its_file(tmp_path):
    old, new = ({"items.json": {"version": number, "items": [SWORD]}} for number in (1, 2))
    change(tmp_path, old, new, f'{ITEM}records = "$.items[*]"')
    assert lines(tmp_path) == ["items.json: version 1 → 2"]
    assert "|  | `version` | `1` | `2` |" in lines(tmp_path, "--format", "markdown")
    assert json.loads(diff(tmp_path, "--format", "json").stdout) == {
        "changes": [],
        "outside": [{"file": "items.json", "field": "version", "old": 1, "new": 2}],
    }


def test_a_designer_s_text_stays_text_in_markdown(tmp_path):
    texts = ["a|b\\|c", "`x` ``", "<img src=x>", "![a](https://example.invalid)", "@all #1 :x: **b** &amp;"]
    old, new = ([{"id": text, text: number} for text in texts] for number in (1, 2))
    rows = lines(change(tmp_path, old, new), "--format", "markdown")[-len(texts) :]
    for text, row in zip(texts, rows, strict=True):
        record, field, _, _ = (cell.strip() for cell in row.strip("|").split("|"))
        in_backticks = re.fullmatch(r"`([^`]+)`", field)
        in_element = re.fullmatch(r"<code>((?:[^\W_]| |&#\d+;)+)</code>", field)
        assert record == field and text == (in_backticks[1] if in_backticks else html.unescape(in_element[1]))


def test_a_designer_s_text_stays_text_in_a_terminal_and_a_log(tmp_path):
    hostile = "\x1b[2J\n::error::x ##[group]"
    change(
        tmp_path,
        [{"id": hostile, "name": hostile, hostile: 1}],
        [{"id": hostile, "name": hostile, hostile: 2}],
    )
    for output_format in ("text", "markdown", "json"):
        text = diff(tmp_path, "--format", output_format).stdout
        assert "\x1b" not in text and "\n::" not in text and "##[" not in text


def test_a_huge_page_keeps_the_removals_and_fits_a_summary(tmp_path):
    old, new = ([{"id": number, "text": letter * 300} for number in range(3000)] for letter in "旧新")
    page = diff(change(tmp_path, [*old, {"id": "last"}], new), "--format", "markdown").stdout
    assert len(page.encode()) < 2**20 and "`last`" in page and "Left out" in page
