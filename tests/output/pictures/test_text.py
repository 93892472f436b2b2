from hypothesis import given
from hypothesis import strategies as st

from gdlint.output.pictures.text import measure, plain, wrap


def test_chinese_and_emoji_get_at_least_a_full_em():
    assert measure("主城", 10) >= 20
    assert measure("🎣", 10) >= 12.5
    assert measure("e\u0301", 10) == measure("e", 10)


def test_lines_break_where_a_reader_would():
    assert wrap("open the shop", 10, 50, 3) == ["open the", "shop"]
    assert wrap("main_city_map", 10, 60, 3) == ["main_city_", "map"]
    assert wrap("确认出航，好", 10, 45, 3) == ["确认出", "航，好"]
    assert wrap("港口👨‍👩‍👧", 10, 45, 3) == ["港口", "👨‍👩‍👧"]


def test_a_label_that_is_too_long_says_so():
    assert wrap("港" * 20, 10, 45, 2) == ["港港港港", "港港港…"]


@given(st.text(st.sampled_from("aW i_/，港🎣\u200d\u0301\n\x1b") | st.characters()))
def test_every_line_fits_and_nothing_is_lost(text):
    lines = wrap(plain(text), 13, 100, 10_000)
    assert all(measure(line, 13) <= 100.001 for line in lines)
    assert "".join("".join(lines).split()) == "".join(plain(text).split())
