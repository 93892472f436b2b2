import pytest

from gdlint.settings.errors import SettingsError
from tests.support import brief, lint, lint_files

ROW = {
    "a": 0.1,
    "b": 0.2,
    "n": 6,
    "zero": 0,
    "name": "axe",
    "on": True,
    "list": [1, 2],
    "stats": {"hp": 5},
    "nil": None,
    "blank": "",
    "base price": {"x-y": {"z": 1}},
    "low": "20",
    "high": "100",
    "start": "2027/9/25",
    "end": "2027-10-08 8:00",
    "drops": [{"weight": 60}, {"weight": 40}, {}],
}


def messages(assertion):
    settings = f"[tables.row]\nfiles = 'design.json'\nassert = ['''{assertion}''']"
    return [str(found.message) for found in lint([ROW], settings)]


@pytest.mark.parametrize(
    "assertion",
    [
        "a + b == 0.3",
        "0 < n <= 6 and not n % 4 == 0",
        "n / 4 == 1.5 && n // 4 == 1 && 2 ** n == 64",
        'name != "" or n < 0',
        "on == true",
        "len(list) == 2 and sum(list) == 3 and max(list) == list[-1] and min(n, 2) == abs(-2)",
        "stats.hp > 0",
        "nil > 0",
        "list[5] > 0",
        "zero == 0 or n / zero > 1",
        "low < high",
        "start < end and date(end) - date(start) == 13 * 86400 + 8 * 3600",
        "sum(drops.weight) == 100 and len(drops) == 3",
        'n in [5, 6] and a in [0.1] and name not in ["bow", 6] and 2 in list and "hp" in stats',
        "list in [1, 2, 3] and list not in [3, -1] and list == [1, 2]",
        "has(n) and not has(nil) and not has(blank) and not has(price)",
        "default(price, n) == 6 and default(n, price) == 6",
        r"matches(name, '^\w+$') and matches(n, '^\\d$') and not matches(name, '\.')",
        "steps(list) == [1] and ratios(list) == [2] and min(steps([n])) > 99",
        "@key == 0",
        "$['base price']['x-y'].z == 1 and stats['hp'] == 5",
    ],
)
def test_it_holds_or_is_passed_over(assertion):
    assert messages(assertion) == []


@pytest.mark.parametrize(
    ("assertion", "message"),
    [
        ("n < stats.hp", '"n < stats.hp" does not hold: n is 6, stats.hp is 5'),
        ("1 <= n <= 5", "does not hold"),
        ("high <= low", "does not hold"),
        ("end < start", "does not hold"),
        ("list in [1, 3]", "does not hold: list is [1, 2]"),
        ("has(price) and price > 0", "does not hold: price is absent"),
        ("sum(drops.weight) == 90", "sum(drops.weight) is 100, drops.weight is [60, 40]"),
        ("date(name) > 0", 'as "axe" is no date'),
        ('start < "2027-02-30"', 'as "2027-02-30" is no date'),
        ("low > 3", 'as "20" cannot be compared with 3'),
        ("n in n", "as 6 is not a list"),
        ("max(ratios([zero, n])) < 3", "as it divides by zero"),
        ("drops.wieght != []", '"drops.wieght" matches nothing'),
        ("default(nmae, 1) == 1", '"nmae" matches nothing'),
        ("n / zero > 1", "as it divides by zero"),
        ("name > 3", 'as "axe" cannot be compared with 3'),
        ("on + 1 > 0", "as true is not a number"),
        ("n ** 99999999 > 0", "is too large"),
        ("typo > 0", '"typo" matches nothing in table "row"'),
    ],
)
def test_a_row_gets_a_finding_and_no_crash(assertion, message):
    [found] = messages(assertion)
    assert message in found


@pytest.mark.parametrize(
    "assertion",
    [
        "n = 1",
        "n +",
        "n",
        "1 < 2",
        '__import__("os") > n',
        "len() > n",
        "n in (1, 2)",
        "matches(name, name)",
        "default(n) > 1",
        "n in list == true",
    ],
)
def test_a_bad_assertion_is_a_settings_error(assertion):
    with pytest.raises(SettingsError, match="no valid expression"):
        messages(assertion)


def test_a_chain_compares_each_value_with_the_next():
    rows = [{"a": 1, "b": 9, "c": 5}, {"a": 1, "b": 3, "c": 5}]
    assert brief(lint(rows, table('"a <= b <= c"'))) == ["failed-assertion /0/a"]


def table(assertions, files="design.json"):
    return f'[tables.row]\nfiles = "{files}"\nassert = [{assertions}]\n'


def words(found):
    return [str(one.message) for one in found]


def test_a_pattern_that_is_wrong_is_a_settings_error():
    with pytest.raises(SettingsError, match="not a valid regular expression"):
        messages("matches(name, '(')")


HEROES = '[tables.hero]\nfiles = ["heroes.json"]\nid = "id"\n'


def test_a_path_goes_on_through_references():
    files = {
        "heroes.json": [{"id": "monk", "cap": 30, "rival": "bard"}, {"id": "bard", "cap": 5}],
        "design.json": [
            {"level": 5, "hero": "monk", "party": [{"who": "monk"}, {"who": "bard"}]},
            {"level": 6, "hero": "monk", "party": [{"who": "bard"}]},
            {"level": 99, "hero": "mod:x", "party": [{"who": "bard"}, {"who": "mod:x"}]},
        ],
    }
    rows = table('"level <= hero.rival.cap", "sum(party.who.cap) == 35"')
    references = 'refs.hero = "hero"\nrefs."party[*].who" = "hero"\n'
    found = lint_files(files, rows + references + HEROES + 'external = "mod:*"\nrefs.rival = "hero"')
    assert brief(found) == ["failed-assertion /1/level", "failed-assertion /1/party"]


def test_a_path_may_lead_into_another_format():
    files = {
        "heroes.xml": "<all><hero><id>monk</id><cap>30</cap></hero></all>",
        "design.json": [{"level": 30, "hero": "monk"}, {"level": 31, "hero": "monk"}],
    }
    settings = (
        table('"level <= hero.cap"')
        + 'refs.hero = "hero"\n'
        + HEROES.replace("json", "xml")
        + 'records = "$.all.hero[*]"'
    )
    assert words(lint_files(files, settings)) == [
        '"level <= hero.cap" does not hold: level is 31, hero.cap is 30'
    ]


def test_an_element_stands_for_its_text_and_one_child_is_still_a_list():
    text = """<all><box><max unit="kg">5</max><li><w>2</w></li><li><w>3</w></li></box>
        <box><max>5</max><li><w>6</w></li></box></all>"""
    settings = table('"sum(li.w) <= max and len(li) > 0"', "a.xml") + 'records = "$.all.box[*]"'
    assert [found.location.start.line for found in lint_files({"a.xml": text}, settings)] == [2]


def test_a_cell_that_looks_like_a_number_is_also_text():
    settings = table("""'name != "none" and len(name) <= 4', 'code in ["7", "8"]'""", "a.csv")
    assert brief(lint_files({"a.csv": "name,code\n2048,7\naxe,9\n"}, settings)) == [
        "failed-assertion /1/code"
    ]


RATES = '{ per = "list", that = "sum(rate) == 100", say = "rates must add up" }'


def test_a_group_spans_files_and_names_its_sum():
    files = {
        "a.json": [{"list": 2, "rate": 100}, {"list": 1, "rate": 60}, {"rate": 5}],
        "b.json": [{"list": 1, "rate": 40.5}, {"list": 1}],
    }
    [found] = lint_files(files, table(RATES, "*.json"))
    assert brief([found]) == ["failed-assertion /1/rate"]
    assert str(found.message) == "rates must add up (for list 1): sum(rate) is 100.5, rate is [60, 40.5]"
    assert [location.file for location, _ in found.related] == ["/game/b.json"] * 2


def test_a_group_is_not_judged_while_a_part_of_it_cannot_be_read():
    files = {"a.json": [{"list": 1, "rate": 60}], "b.json": "[{"}
    assert brief(lint_files(files, table(RATES, "*.json"))) == ["syntax-error"]


def test_a_cell_that_its_column_refuses_is_not_blamed_again():
    read = '[[read]]\nfiles = "a.csv"\ntypes-row = 2\n'
    files = {"a.csv": "list,rate\nint,int\n1,60\n1,forty\n"}
    settings = read + table(f'{RATES}, "has(rate) and rate > 0"', "a.csv") + 'required = "rate"'
    assert [found.rule for found in lint_files(files, settings)] == ["invalid-shape"]


def test_a_group_has_the_record_that_overrides_and_not_the_one_overridden():
    base = [{"id": 1, "list": 1, "rate": 60}, {"id": 2, "list": 1, "rate": 40}]
    settings = table(RATES, "mod.json") + 'id = "id"\nbase = "base.json"'
    assert lint_files({"base.json": base, "mod.json": base[1:]}, settings) == []
    [found] = lint_files({"base.json": base, "mod.json": [base[1] | {"id": 3}]}, settings)
    assert found.location.file == "/game/mod.json"


def test_a_group_may_be_a_file_and_may_count_truths():
    files = {"a.json": [{"main": True}, {"main": False}], "b.json": [{"main": True}, {"main": True}]}
    [found] = lint_files(files, table('{ per = "<name>", that = "sum(main) == 1" }', "<name>.json"))
    assert '(for <name> "b"): sum(main) is 2' in str(found.message)


@pytest.mark.parametrize("levels", [(10, 9, 8), ("10", "9", "8"), ("2027/10/1", "2027/9/30", "2027年9月3日")])
def test_order_sorts_as_values_compare(levels):
    rows = [{"level": level, "cost": cost} for level, cost in zip(levels, (4000, 300, 200), strict=True)]
    [found] = lint(rows, table('{ order = "level", that = "previous.cost <= cost <= 3 * previous.cost" }'))
    assert brief([found]) == ["failed-assertion /0/cost"]
    assert str(found.message).endswith("previous.cost is 300, cost is 4000")
    assert [location.path for location, _ in found.related] == [(1, "cost")]


def test_a_renamed_group_field_is_an_error():
    assert words(lint([{"lists": 1, "rate": 1}], table(RATES))) == ['"list" matches nothing in table "row"']


def test_previous_needs_an_order():
    with pytest.raises(SettingsError, match='needs an "order"'):
        lint([], table('{ per = "a", that = "b > previous.b" }'))


def test_an_heir_is_blamed_for_its_own_field_and_an_ancestor_once():
    rows = [
        {"id": "good", "least": 1, "most": 5},
        {"id": "a", "from": "good", "most": 0},
        {"id": "bad", "least": 9, "most": 5},
        {"id": "b", "from": "bad"},
    ]
    settings = table('"least <= most"') + 'id = "id"\nrefs.from = { to = "row", as = "inherits" }'
    assert brief(lint(rows, settings)) == ["failed-assertion /1/most", "failed-assertion /2/least"]
