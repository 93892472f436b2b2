"""The proofs, against trying every sequence of types."""

from fractions import Fraction
from itertools import groupby, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gdlint.kinds.node_map import proofs, search
from tests.support import brief, lint, model_of

TYPES = ["fight", "event", "elite", "shop"]


@pytest.fixture(autouse=True)
def _forget_proofs():
    yield
    proofs.prove.cache_clear()
    proofs.possible_types.cache_clear()


@st.composite
def pacings(draw):
    layers = draw(st.integers(1, 6))
    types = TYPES[: draw(st.integers(2, 3 if layers > 4 else 4))]
    one_type = st.sampled_from(types)
    some_types = st.lists(one_type, min_size=1, max_size=2, unique=True)
    fixed = st.fixed_dictionaries({"layer": st.integers(-layers, layers - 1), "types": some_types})
    ban = st.fixed_dictionaries({"type": one_type, "before": st.integers(0, layers)})
    rules = {
        "fixed": st.lists(fixed, max_size=2),
        "banned": st.lists(ban, max_size=2),
        "maxSameType": st.integers(1, 3),
        "maxCombat": st.sampled_from([1, 2, 3, 0]),
        "maxNonCombat": st.integers(1, 3),
        "combatPercent": st.tuples(st.integers(0, 60), st.integers(40, 100)).map(sorted),
        "quota": st.dictionaries(one_type, st.integers(0, 3)),
    }
    chosen = {key: draw(rule) for key, rule in rules.items() if draw(st.booleans())}
    return {"layers": layers, "types": types, "combat": types[: draw(st.integers(1, 3))], **chosen}


def fixed_layers(pacing):
    return {fixed["layer"] % pacing["layers"] for fixed in pacing.get("fixed", [])}


def broken_rules(pacing, route):
    def longest(label):
        return max((len(list(run)) for key, run in groupby(route, label) if key), default=0)

    combat, exempt = pacing["combat"], fixed_layers(pacing)
    for place, fixed in enumerate(pacing.get("fixed", [])):
        if route[fixed["layer"]] not in fixed["types"]:
            yield "fixed", place
    for place, ban in enumerate(pacing.get("banned", [])):
        if ban["type"] in route[: ban["before"]]:
            yield "banned", place
    for name, most in pacing.get("quota", {}).items():
        if sum(other == name and layer not in exempt for layer, other in enumerate(route)) > most:
            yield "quota", name
    streaks = {"maxSameType": str, "maxCombat": combat.count, "maxNonCombat": lambda name: name not in combat}
    yield from ((key,) for key, label in streaks.items() if longest(label) > pacing.get(key, len(route)))
    least, most = pacing.get("combatPercent", (0, 100))
    if not least <= Fraction(100 * sum(name in combat for name in route), len(route)) <= most:
        yield ("combatPercent",)


def assert_minimal(diagnostic, faults):
    """`faults` has the rules that each route breaks, for the routes that are said not to exist."""
    blamed = {location.path[1:] for location, _ in diagnostic.related}
    assert all(blamed & broken for broken in faults)
    for dropped in blamed:
        assert any(blamed & broken == {dropped} for broken in faults)


def assert_agrees_with_listing(pacing):
    routes = product(pacing["types"], repeat=pacing["layers"])
    faults = {route: set(broken_rules(pacing, route)) for route in routes}
    good = [route for route, broken in faults.items() if not broken]
    possible = [{route[layer] for route in good} for layer in range(pacing["layers"])]
    read = model_of({"pacing": pacing}).pacing
    assert [set(read.names(types)) for types in proofs.possible_types(read.problem)] == possible
    found = lint({"pacing": pacing})
    if not good:
        assert brief(found) == ["unsatisfiable-pacing /pacing"]
        assert_minimal(found[0], faults.values())
        return
    locked = [n for n, types in enumerate(possible) if len(types) == 1 and n not in fixed_layers(pacing)]
    assert [(each.rule, each.subject[0]) for each in found] == [("locked-layer", layer) for layer in locked]
    for diagnostic, layer in zip(found, locked, strict=True):
        [only] = possible[layer]
        assert f'layer {layer} can only be "{only}"' in str(diagnostic.message)
        assert_minimal(diagnostic, [broken for route, broken in faults.items() if route[layer] != only])


@given(pacings())
@settings(max_examples=300)
def test_verdicts_are_exact_and_their_reasons_minimal(pacing):
    assert_agrees_with_listing(pacing)


@given(pacings(), st.lists(st.integers(1, 3), min_size=4, max_size=4))
def test_quotas_that_are_tracked_only_once_broken_give_the_same_verdicts(pacing, quotas):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "_BITS_A_STEP", 2)
        assert_agrees_with_listing({**pacing, "quota": dict(zip(pacing["types"], quotas, strict=False))})


OPENING = {
    "layers": 8,
    "types": ["fight", "event", "shop", "rest"],
    "combat": ["fight"],
    "fixed": [{"layer": 0, "types": ["fight"]}, {"layer": 1, "types": ["fight"]}],
    "banned": [{"type": "shop", "before": 3}, {"type": "rest", "before": 3}],
    "maxCombat": 2,
    "maxNonCombat": 4,
    "quota": {"shop": 2},
}


def test_a_lock_is_explained_in_plain_words():
    [found] = lint({"pacing": OPENING})
    assert str(found.message) == (
        'layer 2 can only be "event": layers 0 and 1 must be "fight"; '
        '"shop" and "rest" are banned before layer 3; at most 2 combats may come in a row'
    )


def test_a_share_that_no_count_meets_says_so():
    [found] = lint({"pacing": {"layers": 3, "types": TYPES, "combat": ["fight"], "combatPercent": [40, 60]}})
    assert "40% to 60% of 3 layers is no whole number of combats" in str(found.message)


def test_a_single_type_is_no_lock():
    assert lint({"pacing": {"layers": 3, "types": ["fight"], "maxSameType": 3}}) == []


def test_maps_that_share_their_pacing_share_the_proof():
    proofs.prove.cache_clear()
    for seed in range(5):
        assert brief(lint({"seed": seed, "pacing": OPENING})) == ["locked-layer /pacing"]
    assert proofs.prove.cache_info().misses == 1


def test_a_shared_proof_speaks_of_each_map_s_own_types():
    renamed = {**OPENING, "types": ["fight", "奇遇", "shop", "rest"]}
    assert '"event"' in str(lint({"pacing": OPENING})[0].message)
    assert '"奇遇"' in str(lint({"pacing": renamed})[0].message)


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({}, []),
        ({"combatPercent": [78, 90]}, ["unsatisfiable-pacing /pacing"]),
        ({"quota": {f"t{n}": 4 for n in range(12)}}, ["unsatisfiable-pacing /pacing"]),
        ({"quota": {f"t{n}": 5 for n in range(12)}}, []),
    ],
)
def test_fifty_layers_of_twelve_types_are_decided(changes, expected):
    types = [f"t{n}" for n in range(12)]
    pacing = {
        "layers": 50,
        "types": types,
        "combat": types[:5],
        "fixed": [{"layer": "60%", "types": ["t1"]}],
        "banned": [{"type": "t6", "before": 3}],
        "maxSameType": 2,
        "maxCombat": 3,
        "maxNonCombat": 2,
        "combatPercent": [40, 70],
        "quota": {"t1": 3, "t6": 3, "t7": 3},
    }
    found = lint({"pacing": pacing | changes})
    assert brief(found) == expected
    assert all(each.related for each in found)


def test_a_proof_that_runs_out_of_steps_is_never_wrong(monkeypatch):
    outcomes = set()
    for steps in range(0, 1500, 10):
        monkeypatch.setattr(search, "STEPS", steps)
        proofs.prove.cache_clear()
        found = lint({"pacing": OPENING})
        assert found
        assert all(each.subject[0] == 2 for each in found if each.rule == "locked-layer")
        outcomes |= {(each.rule, len(each.related)) for each in found}
    assert outcomes == {("pacing-undecided", 0), ("locked-layer", 0), ("locked-layer", 5)}


def test_absurd_numbers_get_a_diagnostic():
    assert brief(lint({"pacing": {**OPENING, "layers": 10**9}})) == ["invalid-shape /pacing/layers"]
    wide = {**OPENING, "layers": 10**6, "combatPercent": [1, 99]}
    assert brief(lint({"pacing": wide})) == ["pacing-undecided /pacing"]
    loose = {**OPENING, "maxSameType": 10**30, "maxCombat": 10**30, "quota": {"shop": 10**30}}
    assert lint({"pacing": loose}) == []
