from fractions import Fraction
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdlint.kinds.reward_pool.measures import measures, sheet
from gdlint.kinds.reward_pool.model import Odds
from tests.support import ROOT, brief, lint, model_of


def rewards(size, useful, **more):
    return {
        "offer": 3,
        "picks": 4,
        "pools": [{"id": "charms", "size": size}],
        "builds": [{"id": "storm", "pool": "charms", "useful": useful}],
        **more,
    }


@st.composite
def odds(draw):
    offer, picks = draw(st.integers(1, 4)), draw(st.integers(1, 4))
    size = offer + picks - 1 + draw(st.integers(0, 6))
    return Odds(size, draw(st.integers(0, size)), offer, picks)


def test_the_example_is_clean():
    assert lint((ROOT / "config/rewards.json").read_bytes()) == []


@given(odds())
def test_the_chance_is_that_of_listing_every_offer(odds):
    for pick, percent in enumerate(odds.curve()):
        offers = list(combinations(range(pick, odds.size), odds.offer))
        assert percent == Fraction(100 * sum(min(offer) < odds.useful for offer in offers), len(offers))


@given(odds(), st.integers(0, 100))
def test_the_advice_is_the_fewest_useful_items_that_mend_it(odds, least):
    def findings(useful):
        return lint(rewards(odds.size, useful, offer=odds.offer, picks=odds.picks, minHitPercent=least))

    starved = [pick for pick, percent in enumerate(odds.curve()) if percent < least]
    assert brief(findings(odds.useful)) == ["starved-build /builds/0/useful"] * bool(starved)
    if starved:
        [found] = findings(odds.useful)
        needed = found.help.values["needed"]
        assert (f"after {starved[0]} pick" if starved[0] else "from the start") in str(found.message)
        assert findings(needed - 1)
        assert not findings(needed)


def test_a_chance_just_under_the_limit_is_not_shown_as_the_limit():
    [found] = lint(rewards(10_000, 2496, offer=1, picks=1, minHitPercent=25))
    assert str(found.message).endswith("and 24.96% at the last pick")


@pytest.mark.parametrize(
    ("design", "expected"),
    [
        (rewards(6, 6), []),
        (rewards(5, 5), ["invalid-shape /pools/0/size"]),
        (rewards(20, 5, offer=21), ["invalid-shape /pools/0/size"]),
        (rewards(20, 21), ["invalid-shape /builds/0/useful"]),
        (rewards(20, 1, picks=10**9), ["invalid-shape /picks"]),
        (rewards("many", 1), ["invalid-shape /pools/0/size"]),
        (rewards(20, 1, pools=[]), ["unknown-reference /builds/0/pool"]),
        (rewards(10**9, 9), ["starved-build /builds/0/useful"]),
    ],
)
def test_figures_that_cannot_be_get_one_diagnostic(design, expected):
    assert brief(lint(design | {"minHitPercent": 50})) == expected


def test_the_report_the_sheet_and_hover_give_the_curve():
    model = model_of(rewards(10, 2, offer=2))
    assert {each.key: each.value for each in measures(model)}["hitPercent"] == {"storm": [37.8, 22.2, 0, 0]}
    assert list(sheet(model).rows)[1] == ("storm", "charms", 1, 22.2)
    assert str(*model.describe(model.builds, 0)).endswith("37.8% → 22.2% → 0.0% → 0.0%")
    assert str(*model.describe(model.pools, 0)) == 'Drawn on by: "storm"'
