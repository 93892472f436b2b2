"""Counts in each form that games write them, and what is said of settings that cannot work."""

import pytest

from gdlint.language.message import UserError
from gdlint.tables.progression.counts import counts_of
from tests.support import brief, lint, unit

TABLES = '[tables.item]\nexternal = ["*"]\n[tables.recipe]\nfiles = "design.json"\n'


def spending(field, keys):
    return f'{TABLES}refs."{field}" = {{ to = "item", as = "spends", {keys} }}'


@pytest.mark.parametrize(
    ("field", "keys", "record", "amounts"),
    [
        ("in", 'count = "n"', {"in": "a", "n": "3"}, [3]),
        ("in.id", 'count = "n * 2"', {"in": [{"id": "a", "n": 2}, {"id": "b"}]}, [4, 1]),
        ("in", 'count = "n"', {"in": ["", "a", "b"], "n": [9, 2, 3]}, [2, 3]),
        ("in", 'count = "n", split = "|"', {"in": "a|b", "n": "2|3"}, [2, 3]),
        ("in", 'count = "sum(n)"', {"in": "a", "n": [2, 3]}, [5]),
        ("in", "count = \"['how many']\"", {"in": "a", "how many": 2}, [2]),
        ("in[*][0]", 'count = "[1] * [2]"', {"in": [["a", 4, 0.5]]}, [2]),
        ("in~", 'count = "@value.n"', {"in": {"a": {"n": 2}}}, [2]),
        ("in~", r"""count = "@value", find = '^(?P<id>\w+)'""", {"in": {"a.max": 2}}, [2]),
        ("in*Id", 'count = "in*Num * 2"', {"in2Id": "b", "in1Num": 1, "in1Id": "a", "in2Num": 3}, [6, 2]),
        ("in*.id", 'count = "n*batch"', {"in1": {"id": "a", "n": 2, "batch": 3}}, [6]),
        ("in*.id", 'count = "^n*"', {"in1": {"id": "a"}, "n1": 2}, [2]),
        ("in", r"""split = ";", pattern = '(?P<id>\w)(:(?P<count>\d))?'""", {"in": "a:2;b"}, [2, 1]),
        ("in", r"""count = "n * p", pattern = '(?P<id>\w):(?P<n>\d)'""", {"in": "a:4", "p": 0.5}, [2]),
        (
            "key.*.id",
            'grid = "rows"',
            {"rows": ["AB", "A "], "key": {"A": {"id": "a"}, "B": {"id": "b"}}},
            [2, 1],
        ),
        ("key.*", 'grid = "rows"', {"rows": ["##", "##"], "key": {"#": "a"}}, [4]),
    ],
)
def test_counts(field, keys, record, amounts):
    [use] = unit({"design.json": [record]}, spending(field, keys)).tables.model.uses
    assert counts_of(use).amounts == amounts


@pytest.mark.parametrize(("count", "n"), [("n", -1), ("n", "lots"), ("n", True), ("1 / n", 0), ("n - 2", 1)])
def test_a_count_that_is_no_amount_is_marked(count, n):
    assert brief(lint([{"in": "a", "n": n}], spending("in", f'count = "{count}"'))) == ["invalid-shape /0/n"]


def test_a_renamed_count_does_not_silently_become_one():
    [found] = lint([{"in": "a", "amount": 2}], spending("in", 'count = "n"'))
    assert (found.rule, str(found.message)) == ("empty-selector", '"n" matches nothing in table "recipe"')


def test_records_that_lie_inside_nothing_are_reported():
    settings = (
        f'{TABLES}records = "$.a[*]"\ninside = "b"\n[tables.b]\nfiles = "design.json"\nrecords = "$.b[*]"'
    )
    [found] = lint({"a": [{}], "b": [{}]}, settings)
    assert str(found.message) == 'no recipe lies inside a record of table "b"'


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ('refs.a = { to = "item", count = 2 }', '"count" needs "as" to be one of "gives"'),
        ('refs.a = { to = "item", as = "gives", logic = true }', '"logic" needs "as"'),
        ('refs.a = { to = "item", as = "leads-to", grid = "g" }', '"grid" needs "as"'),
        ('refs.a = { to = "item", as = "gives", count = "n*" }', "has a star"),
        ('refs.a = { to = "item", as = "gives", count = "@value" }', "takes no keys"),
        ('refs.a = { to = "item", as = "gives", count = "n + + " }', "no valid expression"),
        ('inside = "rom"', 'there is no table "rom"'),
        ('inside = "item"', "nothing can lie inside it"),
        ('free = ["water"]', '"free" needs the table to have an "id"'),
        (
            'limit = 1\nexchange = { pay = "a", pay-count = "b", get = "c", get-count = "d", limit = "e" }',
            "cannot go with",
        ),
    ],
)
def test_settings_that_cannot_work_are_refused(keys, words):
    with pytest.raises(UserError) as refusal:
        lint([], TABLES + keys)
    assert words in str(refusal.value.message)


@pytest.mark.parametrize(("field", "helps"), [("chnce", ['did you mean "chance"?']), ("bonus", [])])
def test_a_field_with_a_default_may_be_absent_but_not_misspelled(field, helps):
    found = lint([{"in": "a", "chance": 0.5}], spending("in", f'count = "default({field}, 1)"'))
    assert [str(one.help) for one in found] == helps
