import json

import jsonpath_rfc9535
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdlint.kinds.tables.selectors import Selector

values = st.recursive(
    st.integers(0, 2) | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "b", "名"]), inner),
    max_leaves=15,
)
segments = st.sampled_from(
    [".a", ".名", ".*", "[*]", "..a", "..名", "..*", "[0]", "[-1]", "[1:]", "['a','b']", "[?@.a == 1]"]
)


@given(values, st.lists(segments, max_size=3).map("".join))
def test_it_selects_what_the_library_does(value, query):
    selector = Selector(f"${query}", (), from_root=True)
    hits = selector.select([(0, (), value)])
    expected = {node.location: node.value for node in jsonpath_rfc9535.find(f"${query}", value)}
    assert {path: found for _, path, found in hits} == expected
    assert selector.may_match(json.dumps(value)) or not hits


@pytest.mark.parametrize("field", ["前置[*].名称", "..名称", "前置[?@.名称 == '甲.乙丙'].名称"])
def test_chinese_names_need_no_quoting(field):
    [(_, path, _)] = Selector(field, ()).select([(0, (), {"前置": [{"名称": "甲.乙丙"}]})])
    assert path == ("前置", 0, "名称")


def test_a_plain_field_needs_no_quoting():
    assert Selector("unit cost-2", ()).select([(0, (), {"unit cost-2": 5})]) == [(0, ("unit cost-2",), 5)]
