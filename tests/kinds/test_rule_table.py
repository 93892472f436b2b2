import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdlint.documents.edits import apply
from gdlint.engine.fixes import text_edits
from tests.documents.oracle import parsed
from tests.support import brief, lint

VARIABLES = ["hull", "fuel", "crew.size"]


def table(condition, delta=VARIABLES, **more):
    rule = {"id": "R1", "trigger": "use <slot>", "condition": condition, "effect": "-", "state_delta": delta}
    return json.dumps({"state_vars": VARIABLES, "rules": [rule], **more}, ensure_ascii=False)


def marks(text):
    return [(found.rule, text[slice(*found.location.offsets)]) for found in lint(text)]


@st.composite
def conditions(draw):
    """In the part of our language that is also Python."""
    random = draw(st.randoms(use_true_random=True))

    def sign():
        return random.choice(["<", "<=", ">", ">=", "==", "!="])

    def build(depth):
        if depth:
            parts = [build(random.randrange(depth)) for _ in range(random.randint(2, 3))]
            return (
                f"{random.choice(['', '', 'not '])}({random.choice([' and ', ' and ', ' or ']).join(parts)})"
            )
        name, low, high = (
            random.choice(["hull", "hull", "fuel"]),
            random.randint(-1, 2),
            random.randint(-1, 2),
        )
        chain = f"{low} {sign()} {name}"
        return random.choice([f"{name} {sign()} {high}", chain, f"{chain} {sign()} {high}"])

    return build(random.randint(0, 2))


@settings(max_examples=600)
@given(conditions())
def test_a_condition_is_impossible_exactly_when_no_numbers_meet_it(condition):
    code = compile(condition, "condition", "eval")
    can_hold = any(eval(code, {"hull": hull, "fuel": fuel}) for hull in range(-2, 4) for fuel in range(-2, 4))
    assert brief(lint(table(condition))) == ([] if can_hold else ["impossible-condition /rules/0/condition"])


@pytest.mark.parametrize(
    "condition",
    [
        "slot < len(hull) and hull[slot].cost <= crew.size.max",
        "hull.count(slot.kind) > Math.max(1, full.size())",
        "hull == 'random() > 0.5'",
        "operand(hull) > brand(fuel) and random_events_seen() < 3",
        "hull > 3 and hull + fuel < 4",
        "next(hull) > 3 and next(hull) < 4",
        "hull[0] > 3 and hull[1] < 4",
        "hull > fuel and fuel > 3 and !hull < 2",
        " and ".join(f"(hull != {n} or fuel != {n})" for n in range(300)),
    ],
    ids=lambda condition: condition[:30],
)
def test_no_false_alarm(condition):
    assert lint(table(condition, constants=[])) == []


@pytest.mark.parametrize(
    ("condition", "rule", "mark"),
    [
        ("hull > reserve", "undeclared-constant", "reserve"),
        ("Hull > 0", "undeclared-state-var", "Hull"),
        ("hlul.max > 0", "undeclared-state-var", "hlul"),
        ("crew.sise > 0", "undeclared-state-var", "crew.sise"),
        ("hull[slto] > 0", "undeclared-state-var", "slto"),
        ("hlul > 0.5", "undecidable-condition", "0.5"),
        ("hull", "undecidable-condition", "hull"),
        ("hull = 0", "undecidable-condition", "="),
        *(
            (f"{source}(6) > nobody", "undecidable-condition", source)
            for source in ("random", "os.urandom", "seed", "Math.random", "Random.Range", "randi_range")
        ),
    ],
)
def test_the_place_is_the_culprit_in_the_condition(condition, rule, mark):
    assert marks(table(condition)) == [(rule, mark)]


def test_with_constants_every_unknown_name_is_an_error():
    assert marks(table("hull > reserve + limit", constants=["limit"])) == [
        ("undeclared-state-var", "reserve")
    ]


def test_a_typo_counts_as_its_name_in_the_other_rules():
    assert marks(table("hull > 0", ["hlul", "fuel", "crew.size"])) == [("undeclared-state-var", '"hlul"')]
    impossible, typo = lint(table("hull > 3 and hlul < 4"))
    assert 'no whole number for "hull"' in str(impossible.message)
    assert str(typo.help) == 'did you mean "hull"?'


def test_a_variable_needs_a_writer_and_a_constant_must_have_none():
    found = lint(table("hull > 0", ["hull", "limit", "crew.size"], constants=["limit"]))
    assert brief(found) == [
        "unwritten-state-var /state_vars/1",
        "undeclared-state-var /rules/0/state_delta/1",
    ]
    assert "is a constant" in str(found[1].message)


def test_a_name_is_declared_once():
    assert brief(lint(table("hull > 0", constants=["fuel"]))) == ["duplicate-id /constants/0"]


@pytest.mark.parametrize(
    ("condition", "mended", "is_safe"),
    [
        ("（hull ＜＝ ０） ＆＆ fuel ≠ '是，否'", "(hull <= 0) && fuel != '是，否'", True),
        ("hull == “是，否”", 'hull == "是，否"', True),
        ("HULL > 0", "hull > 0", True),
        ("hull = 0", "hull == 0", False),
        ("hlul > 0", "hull > 0", False),
    ],
)
def test_a_fix(condition, mended, is_safe):
    text = table(condition)
    fix = lint(text)[0].fixes[0]
    [edits] = text_edits([fix], lambda name: parsed(text)).values()
    assert (apply(text, edits), fix.safe) == (table(mended), is_safe)


def test_punctuation_in_prose_is_no_operator_to_mend():
    [found] = lint(table("如果船坏了，就回港"))
    assert not any(fix.safe for fix in found.fixes)


@pytest.mark.parametrize(
    ("changes", "help"),
    [
        ({"state_delta": ["gold += 5"]}, 'write only "gold": how it changes belongs in "effect"'),
        ({"state_delta": ["gold -1"]}, 'write only "gold": how it changes belongs in "effect"'),
        ({"state_delta": "gold"}, 'write ["gold"]'),
        ({"condition": "gold > 0 且 gold < 9"}, "write and"),
    ],
)
def test_a_beginners_mistake_is_one_finding_that_leads_to_the_mend(changes, help):
    rule = {"id": "R1", "trigger": "sell", "condition": "gold > 0", "effect": "earn", "state_delta": ["gold"]}
    [found] = lint({"state_vars": ["gold"], "rules": [rule | changes]})
    assert str(found.help) == help
