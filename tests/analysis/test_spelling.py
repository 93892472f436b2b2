import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdlint.analysis import spelling
from gdlint.analysis.spelling import Speller, is_near_miss

ALPHABET = "abB12 血."
NAMES = st.text(ALPHABET, max_size=6)


def slips(name):
    """Each one-character slip, with the characters that it touches."""
    for n in range(len(name) + 1):
        head, tail = name[:n], name[n:]
        yield head + tail[1:], tail[:1]
        yield head + tail[1::-1] + tail[2:], tail[:2]
        for typed in ALPHABET:
            yield head + typed + tail, typed
            yield head + typed + tail[1:], typed + tail[:1]


def by_definition(written, name):
    if written == name or written.strip().lower() == name.strip().lower():
        return written != name
    return len(name) >= 4 and any(slip == written and not touched.isdigit() for slip, touched in slips(name))


@given(NAMES, NAMES)
def test_a_near_miss_is_what_its_definition_says(name, other):
    for written in {other, name.upper(), *(slip for slip, _ in slips(name))}:
        assert is_near_miss(written, name) == by_definition(written, name)


@pytest.mark.parametrize("scans", [1, 0], ids=["scanned", "indexed"])
@given(written=NAMES, others=st.sets(NAMES, max_size=5))
def test_the_speller_finds_every_near_miss(scans, written, others):
    names = {*others, f" {written.upper()}", *(slip for slip, _ in slips(written))}
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(spelling, "_SCANS", scans)
        found = Speller(names).slips(written)
    assert found == sorted(name for name in names if is_near_miss(written, name))


@pytest.mark.parametrize(
    ("written", "names", "meant"),
    [
        ("Shop", ["chop", "shop"], "shop"),
        ("HP ", ["hp", "mp"], "hp"),
        ("xp", ["hp", "mp"], None),
        ("leve1l", ["level1"], "level1"),
        ("ｈｏｌｄ", ["hold", "hull"], "hold"),
        ("level7", ["level1"], None),
        ("level12", ["level21", "level"], None),
        ("hero_detial_page", ["hero_detail", "mail"], "hero_detail"),
        ("arena", ["hero_detail", "mail"], None),
        ("mod:straw", ["mod:onion", "mod:stone"], None),
        ("a_long_mod:straw", ["a_long_mod:onion", "core:bread"], None),
        ("a_long_mod:strwaa", ["a_long_mod:onion", "a_long_mod:straw"], "a_long_mod:straw"),
        ("1.2x", ["1.1", "1.2", "1.3"], "1.2"),
        ("mod:cat", ["mod:bat"], None),
        ("mod:bga", ["mod:bag"], "mod:bag"),
        ("straw", ["a_long_mod:onion", "a_long_mod:straw"], "a_long_mod:straw"),
        ("art/icons/straw.prefab", ["art/icons/onion.prefab", "art/icon/bread.prefab"], None),
        ("art/icons/straw.png", ["art/icons/onion.png", "old/straw.png"], "old/straw.png"),
        ("ingredient_straw", ["ingredient_onion", "ingredient_salt", "ingredient_egg", "tool_pan"], None),
        ("IngredientStraw", ["IngredientOnion", "IngredientSalt"], None),
        ("great_sword_old", ["great_sword", "bow", "axe"], "great_sword"),
    ],
)
def test_the_nearest_name(written, names, meant):
    assert Speller(names).nearest(written) == meant
