"""Whatever one table's findings rest on in another, the cache sees it change."""

import json
import os
import random
import sys

import pytest

from tests.project.test_cache import result, run
from tests.support import git, write
from tests.workbooks import xlsx


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("GDLINT_CACHE_DIR", str(tmp_path / "cache"))
    return tmp_path / "game"


def table(name, *lines):
    return "\n".join([f"[tables.{name}]", f'files = "{name}.json"', 'id = "id"', *lines, ""])


def findings_after(folder, edits):
    """Returns what a warm run finds after some edits, once it is shown to be what a cold run finds."""
    run(folder, uses_cache=True)
    write(folder, {name: content for name, content in edits.items() if content is not None})
    for name in (name for name, content in edits.items() if content is None):
        (folder / name).unlink()
    warm = run(folder, uses_cache=True)
    assert result(warm) == result(run(folder))
    return [f"{found.rule}: {found.message}" for found in warm.diagnostics]


def test_an_assertion_that_goes_through_two_references(folder):
    settings = (
        table("quest", 'refs.hero = "hero"', 'assert = "level <= hero.job.cap"')
        + table("hero", 'refs.job = "job"')
        + table("job")
    )
    files = {
        "quest.json": [{"id": "q", "level": 5, "hero": "h"}],
        "hero.json": [{"id": "h", "job": "j"}],
        "job.json": [{"id": "j", "cap": 9}],
    }
    write(folder, {"gdlint.toml": settings, **files})
    [found] = findings_after(folder, {"job.json": [{"id": "j", "cap": 1}]})
    assert found.startswith("failed-assertion")


def test_a_namespace_that_stops_being_another_s(folder):
    settings = table("item", 'external = "<other>"') + table("drop", 'refs.item = "item"')
    files = {"item.json": [{"id": "my:axe"}], "drop.json": [{"id": "d", "item": "mod:ore"}]}
    write(folder, {"gdlint.toml": settings, **files})
    edits = {"item.json": [{"id": "my:axe"}, {"id": "mod:pickaxe"}]}
    assert findings_after(folder, edits) == ['unknown-reference: there is no item "mod:ore"']


def test_a_number_that_names_a_file_in_a_namespace(folder):
    settings = '[tables.icon]\nassets = "<ns>/<n>.png"\nid = "<ns>:<n>"\nnamespace = "ui"\n'
    files = {"ui/1.png": b"", "ui/2.png": b"", "item.json": [{"id": "a", "icon": 1}]}
    write(folder, {"gdlint.toml": settings + table("item", 'refs.icon = "icon"'), **files})
    assert findings_after(folder, {"ui/1.png": None}) == ['unknown-reference: there is no icon "1"']


def test_a_limit_is_judged_whatever_the_other_tables_declare(folder):
    settings = table("chest", 'limit = "uses"') + table("map", 'roots = ["m"]')
    write(
        folder, {"gdlint.toml": settings, "chest.json": [{"id": "c", "uses": 1}], "map.json": [{"id": "m"}]}
    )
    [found] = findings_after(folder, {"chest.json": [{"id": "c", "uses": "often"}]})
    assert found.startswith("invalid-shape")


@pytest.mark.parametrize(
    "home",
    [
        "[tables.flag]\n" + table("talk", 'refs.sets = { to = "flag", as = "gives" }'),
        '[tables.talk]\nfiles = "talk*.json"\nid = "sets"\nscope = "file"\n',
    ],
)
def test_an_unknown_name_that_another_table_has(folder, home):
    talk = [{"id": "t", "sets": "met"}]
    files = {"talk.json": talk, "talk2.json": talk, "item.json": [{"id": "a", "next": "a"}]}
    write(folder, {"gdlint.toml": home + table("item", 'refs.next = "item"'), **files})
    [found] = findings_after(folder, {"item.json": [{"id": "a", "next": "met"}]})
    assert found.endswith('"met" exists')


def test_a_column_of_texts_that_is_only_inherited(folder):
    settings = (
        table(
            "line",
            'translate = { from = "en", to = ["de"] }',
            'refs.like = { to = "stock", as = "inherits" }',
        )
        + table("stock")
        + table("sign", 'refs.text = "line"')
    )
    files = {
        "line.json": [{"id": "hi", "en": "Hi", "like": "s"}],
        "stock.json": [{"id": "s", "de": "Hallo"}],
        "sign.json": [{"id": "a", "text": "hi"}],
    }
    write(folder, {"gdlint.toml": settings, **files})
    findings_after(folder, {"sign.json": [{"id": "b", "text": "hi"}]})


def test_a_stable_table_of_a_preset_that_loses_its_last_file(folder):
    settings = 'extends = "unciv"\nreleased = "v1"\n\n[tables.tech]\nstable = true\n' + table("item")
    techs = [{"techs": [{"name": "Wheel"}]}]
    write(folder, {"gdlint.toml": settings, "Techs.json": techs, "item.json": [{"id": 1}]})
    for command in (["init"], ["add", "."], ["commit", "-m", "Release"], ["tag", "v1"]):
        git(folder, *command)
    [found] = findings_after(folder, {"Techs.json": None})
    assert found.startswith("removed-id")


SETTINGS = "".join(
    [
        'released = "v1"\n[joined]\nui-graph = "ui*.json"\n[tables.flag]\n',
        table("item", 'stable = ["n"]', 'roots = ["a"]', 'unsure = ["x"]'),
        table("retired", 'refs.to = { to = "item", as = "retires" }'),
        table("recipe", 'refs.to = { to = "item", as = "gives", count = "n" }'),
        'refs.from = { to = "item", as = "spends" }\n',
        table("shop", 'exchange = { pay = "from", pay-count = "n", get = "to", get-count = "n" }'),
        table("stock", 'refs.to = "text"'),
        table("unit", 'refs.from = { to = "stock", as = "inherits" }', 'refs.to = "room"'),
        table("squad", 'refs.to = "unit"', 'refs.from = "spell"', 'assert = "n <= to.to.n"'),
        table("talk", 'refs.to = { to = "flag", as = "gives" }', 'refs.from = "spell"'),
        table("text", 'translate = { from = "from", to = ["to"] }'),
        table("spell", 'refs.to = ["text", "room"]', 'external = "<other>"', "stable = true"),
        table("room", 'records = "$.rooms[*]"', 'roots = ["a", "b"]'),
        '[tables.door]\nfiles = "room.json"\nrecords = "$.rooms[*].doors[*]"\ninside = "room"\n',
        'refs.to = { to = "room", as = "leads-to" }\n',
    ]
)
TABLES = ["item", "retired", "recipe", "shop", "stock", "unit", "squad", "talk", "text", "spell", "room"]
WORDS = ["a", "b", "c", "x", "A", "mod:a", "mod:b", 1, None]


def rows():
    return [{"id": name, "from": "a", "to": name, "n": 1, "doors": [{"to": "b"}]} for name in "ab"]


def content(name, own):
    return {"rooms": own} if name == "room" else own


def game():
    screens = {"screens": [{"id": "home", "level": 0}], "edges": []}
    return {"gdlint.toml": SETTINGS, "ui.json": screens} | {
        f"{name}.json": content(name, rows()) for name in TABLES
    }


@pytest.mark.parametrize("seed", range(3))
def test_no_result_changes_in_a_game_that_uses_every_role(folder, seed):
    lot = random.Random(seed)
    write(folder, game())
    for command in (["init"], ["add", "."], ["commit", "-m", "Release"], ["tag", "v1"]):
        git(folder, *command)
    assert not run(folder, uses_cache=True).diagnostics
    for _ in range(20):
        name, own = lot.choice(TABLES), rows()
        field = lot.choice(["id", "from", "to", "n"])
        lot.choice(own)[field] = lot.choice([0, 2, "x"] if field == "n" else WORDS)
        if lot.random() < 0.3:
            own.append(rows()[0] | {"id": lot.choice(WORDS)})
        write(folder, {f"{name}.json": content(name, own)})
        if lot.random() < 0.1:
            run(folder, updates_baselines=True).update_baselines()
        assert result(run(folder, uses_cache=True)) == result(run(folder)), json.dumps({name: own})
        if lot.random() < 0.7:
            write(folder, game())
            run(folder, uses_cache=True)


def test_a_name_that_a_faulty_id_excused_until_it_got_a_near_miss(folder):
    settings = '[tables.level]\nfiles = "level.json"\nid = ["id", "n"]\n' + table(
        "quest", 'refs."$" = { to = "level", key = ["place", "n"] }'
    )
    levels = [{"id": 1.5, "n": 2}]
    quests = [{"id": "q", "place": "harbor", "n": 2}]
    write(folder, {"gdlint.toml": settings, "level.json": levels, "quest.json": quests})
    found = findings_after(folder, {"level.json": [*levels, {"id": "harbour", "n": 2}]})
    assert 'unknown-reference: there is no level ("harbor", 2)' in found


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have only Unicode names")
def test_a_file_whose_name_is_not_unicode(folder):
    name = os.fsdecode("道具.json".encode("gbk"))
    write(folder, {"gdlint.toml": '[tables.item]\nfiles = "*.json"\nid = "id"', name: [{"id": 1}]})
    [found] = findings_after(folder, {name: [{"id": 1}, {"id": 1}]})
    assert found.startswith("duplicate-id")


def test_a_count_of_blocked_records_beside_another_table_s_accepted_cycles(folder, monkeypatch):
    monkeypatch.setattr("gdlint.tables.progression.locks._STEPS_FOR_COUNTING", 100)
    needs = 'refs.needs = {{ to = "{}", as = "requires" }}'.format
    chain = [{"id": n, "needs": n - 1 if n else None} for n in range(30)]
    files = {"tech.json": chain, "skill.json": [{"id": n, "needs": n} for n in range(20)]}
    write(folder, {"gdlint.toml": table("tech", needs("tech")) + table("skill", needs("skill")), **files})
    run(folder, updates_baselines=True).update_baselines()
    [found] = findings_after(folder, {"tech.json": [{"id": 0, "needs": 1}, *chain[1:]]})
    assert "so 30 records" in found


SHEETS = {
    "item": [["id", "next"], [1, None], [2, 1]],
    "quest": [["id", "next"], ["a", 1], ["b", 2]],
    "hero": [["id", "next"], ["h", "a"]],
    "shop": [["id", "next"], ["s", "h"]],
}
BOOKS = {"base.xlsx": ["item", "quest"], "more.xlsx": ["hero", "shop"]}
SHARED_BOOKS = "".join(
    f'[tables.{name}]\nfiles = "{book}"\nsheet = "{name}"\nid = "id"\nrefs.next = "{target}"\n'
    for name, book, target in [
        ("item", "base.xlsx", "item"),
        ("quest", "base.xlsx", "item"),
        ("hero", "more.xlsx", "quest"),
        ("shop", "more.xlsx", "hero"),
    ]
) + table("drop", 'refs.item = "item"', 'refs.shop = "shop"')


@pytest.mark.parametrize("seed", range(3))
def test_no_result_changes_where_tables_share_workbooks(folder, seed):
    lot = random.Random(seed)
    drops = [{"id": "d", "item": 2, "shop": "s"}]
    clean = {book: xlsx({name: SHEETS[name] for name in names}) for book, names in BOOKS.items()}
    write(folder, {"gdlint.toml": SHARED_BOOKS, "drop.json": drops, **clean})
    assert not run(folder, uses_cache=True).diagnostics
    words = [1, 2, 3, "1", "a", "A", "b", "h", "s", "id", "next", "#REF!", None]
    for _ in range(25):
        book = lot.choice(list(BOOKS))
        sheets = {name: [list(row) for row in SHEETS[name]] for name in BOOKS[book]}
        name = lot.choice(BOOKS[book])
        match lot.randrange(6):
            case 0:
                sheets[f"old {name}"] = sheets.pop(name)
            case 1:
                write(folder, {"drop.json": [drops[0] | {lot.choice(["item", "shop"]): lot.choice(words)}]})
            case _:
                lot.choice(sheets[name])[lot.randrange(2)] = lot.choice(words)
        write(folder, {book: xlsx(sheets)})
        if lot.random() < 0.1:
            run(folder, updates_baselines=True).update_baselines()
        assert result(run(folder, uses_cache=True)) == result(run(folder)), sheets
        if lot.random() < 0.6:
            write(folder, {"drop.json": drops, **clean})
            run(folder, uses_cache=True)
