"""Roots, exits, and the ways between them."""

from hypothesis import given
from hypothesis import strategies as st

from tests.support import brief, lint

TALK = """[tables.line]
files = "design.json"
id = "id"
roots = [0]
exits = [1]
refs.next = { to = "line", as = "leads-to" }
"""


@given(st.lists(st.sets(st.integers(0, 5), max_size=2), min_size=6, max_size=6))
def test_reach_and_dead_ends_agree_with_the_transitive_closure(nexts):
    reach = [{n} for n in range(6)]
    for _ in range(6):
        reach = [here.union(*(nexts[n] for n in here)) for here in reach]
    closed = {min(reach[n]) for n in reach[0] if 1 not in reach[n] and all(n in reach[m] for m in reach[n])}
    expected = [f"unreachable-record /{n}/id" for n in range(6) if n not in reach[0]]
    expected += [f"dead-end-record /{n}/id" for n in closed]
    rows = [{"id": n, "next": sorted(targets)} for n, targets in enumerate(nexts)]
    assert sorted(brief(lint(rows, TALK))) == sorted(expected)


def test_an_external_id_is_a_way_out():
    rows = [{"id": 0, "next": [1, 2]}, {"id": 1}, {"id": 2, "next": ["credits"]}]
    assert lint(rows, TALK + 'external = ["credits"]') == []


def test_an_unknown_id_is_a_way_out_only_while_it_is_reported():
    rows = [{"id": 0, "next": [1, 2]}, {"id": 1}, {"id": 2, "next": ["credits"]}]
    assert brief(lint(rows, TALK)) == ["unknown-reference /2/next/0"]
    rows[2]["gdlint-ignore"] = ["unknown-reference"]
    assert brief(lint(rows, TALK)) == ["dead-end-record /2/id"]


REPLIES = (
    TALK.replace('refs.next = { to = "line", as = "leads-to" }', "")
    + """[tables.reply]
files = "design.json"
records = "$[*].replies[*]"
inside = "line"
refs.next = { to = "line", as = "leads-to" }
"""
)


@given(st.lists(st.sets(st.integers(0, 5), max_size=2), min_size=6, max_size=6).filter(any))
def test_replies_inside_lines_are_judged_as_if_the_lines_led_on_themselves(nexts):
    plain = [{"id": n, "next": sorted(targets)} for n, targets in enumerate(nexts)]
    nested = [
        {"id": n, "replies": [{}, *({"next": to} for to in targets)]} for n, targets in enumerate(nexts)
    ]
    assert brief(lint(nested, REPLIES)) == brief(lint(plain, TALK))


def test_to_be_given_is_a_way_in():
    rows = [{"id": 0, "next": [1], "opens": 2}, {"id": 1}, {"id": 2, "next": [1]}, {"id": 3, "next": [1]}]
    assert brief(lint(rows, TALK + 'refs.opens = { to = "line", as = "gives" }')) == [
        "unreachable-record /3/id"
    ]


def test_a_misspelled_root_is_the_one_finding():
    [found] = lint([{"id": "hello", "next": [1]}, {"id": 1}], TALK.replace("[0]", '["helo"]'))
    assert (found.location.path[-2:], str(found.help)) == (("roots", 0), 'did you mean "hello"?')


def test_a_root_or_an_exit_may_be_named_by_an_alias():
    rows = [{"id": "hello", "was": 0, "next": ["bye"]}, {"id": "bye", "was": 1}]
    assert lint(rows, TALK + 'aliases = "was"') == []


HEIRS = 'abstract = "isTemplate"\nrefs.like = { to = "line", as = "inherits" }\n'


def test_nothing_has_to_lead_to_a_template():
    rows = [{"id": "stock", "isTemplate": True, "next": [1]}, {"id": 0, "like": "stock"}, {"id": 1}]
    assert lint(rows, TALK + HEIRS) == []


def test_what_a_template_needs_is_judged_in_its_heirs_alone():
    settings = TALK + HEIRS + 'rank = "tier"\nrefs.needs = { to = "line", as = "requires" }'
    stock = {"id": "stock", "isTemplate": True, "tier": 0, "needs": 0}
    rows = [stock, {"id": 0, "tier": 1, "next": 1}, {"id": 1, "like": "stock", "tier": 2}]
    assert lint(rows, settings) == []
    del rows[2]["tier"]
    assert brief(lint(rows, settings)) == ["dependency-inversion /0/needs"]
