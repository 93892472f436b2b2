from tests.support import lint_files

QUESTS = """[tables.quest]
    files = "quests.json"
    refs.reward = { to = "item", as = "gives" }
    refs.cost = { to = "item", as = "spends" }
    """


def unused(items, quests, keys, select=("unused-record",), **others):
    files = {"items.json": items, "quests.json": quests} | {
        f"{name}.json": rows for name, rows in others.items()
    }
    settings = f'{QUESTS}[tables.item]\nfiles = "items.json"\nid = "id"\n{keys}'
    return [
        str(found.message) for found in lint_files(files, settings, select) if found.rule == "unused-record"
    ]


ITEMS = [{"id": "gold"}, {"id": "medal"}, {"id": "dust"}]
TRADES = [{"reward": ["gold", "medal"], "cost": "gold"}]


def test_each_demand_and_one_finding_a_record():
    assert unused(ITEMS, TRADES, 'must-be = "given"') == ['nothing gives item "dust"']
    assert unused(ITEMS, TRADES, 'must-be = ["spent", "used"]') == [
        'nothing spends item "medal"',
        'nothing refers to item "dust"',
    ]


def test_roots_are_used_and_given_but_not_spent():
    assert unused(ITEMS, TRADES, 'must-be = ["used", "given"]\nroots = "d*"') == []
    assert len(unused(ITEMS, TRADES, 'must-be = "spent"\nroots = "d*"')) == 2


def test_a_record_does_not_use_itself():
    items = [*ITEMS[:2], {"id": "dust", "next": "dust"}]
    assert unused(items, TRADES, 'must-be = "used"\nrefs.next = "item"') == ['nothing refers to item "dust"']


def test_an_alias_counts_and_the_base_is_not_judged():
    items = [ITEMS[0], {"id": "badge", "was": "medal"}]
    assert (
        unused(items, TRADES, 'must-be = "used"\naliases = "was"\nbase = "base.json"', base=ITEMS[2:]) == []
    )


def test_another_fault_that_hides_the_references_is_the_only_finding():
    every_rule, keys = (), 'must-be = "given"'
    assert unused(ITEMS, "[{", keys, every_rule) == []
    assert unused(ITEMS, [{"rewards": "gold", "cost": "gold"}], keys, every_rule) == []
    assert unused(ITEMS[:2], [{"reward": ["gold", "medla"], "cost": "gold"}], keys, every_rule) == []


def test_one_form_of_a_text_stands_for_all():
    settings = """[tables.text]
        files = "lang/<lang>.json"
        records = "$.*"
        id = "@key"
        translate = { from = "en" }
        must-be = "used"
        [tables.menu]
        files = "menu.json"
        refs.label = "text\""""
    files = {"lang/en.json": {"egg_one": "x", "egg_other": "x", "old": "x"}, "menu.json": [{"label": "egg"}]}
    assert [str(found.message) for found in lint_files(files, settings)] == ['nothing refers to text "old"']
