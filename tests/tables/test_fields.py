"""How a field finds its values."""

import pytest

from gdlint.documents.paths import pointer
from gdlint.tables.select.fields import Field, beside
from gdlint.tables.select.matches import Matches, Source
from gdlint.tables.select.selectors import Selector


def records_of(root, records="$[*]", **source):
    whole = Matches(Source(root, **source), [root], lambda index: ())
    return Selector(records, (), from_root=True).select(whole).as_records()


def found(field, root, records="$[*]", **source):
    matches = Field(field, ()).each(records_of(root, records, **source))
    return [(matches.records[n], pointer(matches.path(n)), value) for n, value in enumerate(matches.values)]


def test_a_name_applies_to_each_item_of_a_list():
    rows = [{"drops": [[{"item": 1}], {"item": 2}, 7]}, {"drops": {"item": 3}}]
    assert found("drops.item", rows) == [
        (0, "/0/drops/0/0/item", 1),
        (0, "/0/drops/1/item", 2),
        (1, "/1/drops/item", 3),
    ]
    assert found("drops~", rows) == [
        (0, "/0/drops/0/0/item", "item"),
        (0, "/0/drops/1/item", "item"),
        (1, "/1/drops/item", "item"),
    ]


def test_records_stay_strict():
    assert not records_of([{"a": {"b": 1}}], "$.a")


@pytest.mark.parametrize(
    ("field", "values"),
    [
        ("item*Id", [2, 1, 5]),
        ("item*", [2, 3, 1, 5, 6]),
        ("['item*']", [6]),
        ("more.奖励*", [7, 8]),
        ("more.start-time", [9]),
        ("*Count", [3]),
        ("more[?@ > 7.5]", [8, 9]),
    ],
)
def test_a_star_takes_every_key_that_fits_in_written_order(field, values):
    row = {"item2Id": 2, "item2Count": 3, "item1Id": 1, "itemId": 5, "item*": 6}
    more = {"奖励1": 7, "奖励2": 8, "start-time": 9}
    assert [value for _, _, value in found(field, [{**row, "more": more}])] == values


def test_a_caret_reads_the_nearest_object_around_and_never_the_record_or_its_siblings():
    quests = [{"id": "kite", "act": {"stages": [{"id": 1}, {"id": 2}]}}, {"act": {"stages": [{"id": 3}]}}]
    assert found("^id", quests, "$[*].act.stages[*]") == [(0, "/0/id", "kite"), (1, "/0/id", "kite")]


def test_a_template_takes_the_files_path_and_the_records():
    root = {"shop": {"buy": "Buy", "tips": ["a"]}}
    assert found("<ns>:@path", root, "$.shop.*", captures={"ns": "{ui}"}) == [
        (0, "/shop/buy", "{ui}:shop.buy"),
        (1, "/shop/tips", "{ui}:shop.tips"),
    ]


@pytest.mark.parametrize("field", ["..*", "..a..b", "..*.b", "a['b','b']", "a[*,0].b"])
def test_a_value_that_is_selected_twice_counts_once(field):
    texts = [
        value for _, _, value in found(field, [{"a": [{"b": ["x"], "a": {"b": "y"}}]}]) if value in ("x", "y")
    ]
    assert texts.count("x") == 1 and texts.count("y") <= 1


@pytest.mark.parametrize("field", ["..id", "gifts.id", "gifts[*].id[*]", "gifts[0]['id','other']"])
def test_what_is_beside_a_value_is_the_nearest_object_that_holds_it(field):
    gift = {"type": "item", "id": [[7]]}
    neighbours = beside(Field(field, ()).each(records_of([{"type": "mail", "gifts": [gift]}])))
    assert (neighbours.values, neighbours.path(0)) == ([gift], (0, "gifts", 0))


def test_an_element_stands_for_its_text_in_a_field_and_in_a_filter():
    rows = [{"name": [{"#text": "fire", "lang": "en"}]}, {"name": ["salt"]}]
    assert found("name", rows, text_key="#text") == [(0, "/0/name/0/#text", "fire"), (1, "/1/name/0", "salt")]
    for test in ("@.name == 'fire'", "match(@.name, 'f.*')", "@.name && !('salt' == @.name)"):
        assert records_of(rows, f"$[?{test}]", text_key="#text").values == rows[:1]
    assert not records_of(rows, "$[?@.name == 'salt']")
