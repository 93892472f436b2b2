import json

import jsonpath_rfc9535
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdlint.documents.json.document import JsonDocument
from gdlint.tables.select.matches import Matches, Source
from gdlint.tables.select.selectors import Selector

values = st.recursive(
    st.integers(0, 2) | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["a", "b", "名"]), inner),
    max_leaves=15,
)
segments = st.sampled_from(
    [".a", ".名", ".*", "[*]", "..a", "..名", "..*", "[0]", "[-1]", "[1:]", "['a','b']", "[?@.a == 1]"]
)


def select(selector, value):
    source = Source(value, may_contain=JsonDocument("/a.json", json.dumps(value)).may_contain)
    matches = selector.select(Matches(source, [value], lambda index: ()))
    return {matches.path(index): found for index, found in enumerate(matches.values)}


@given(values, st.lists(segments, max_size=3).map("".join))
def test_it_selects_what_the_library_does(value, query):
    selector = Selector(f"${query}", (), from_root=True)
    hits = select(selector, value)
    expected = {node.location: node.value for node in jsonpath_rfc9535.find(f"${query}", value)}
    assert hits == expected


@pytest.mark.parametrize("field", ["前置[*].名称", "..名称", "前置[?@.名称 == '甲.乙丙'].名称"])
def test_chinese_names_need_no_quoting(field):
    [path] = select(Selector(field, ()), {"前置": [{"名称": "甲.乙丙"}]})
    assert path == ("前置", 0, "名称")


def test_a_plain_field_needs_no_quoting():
    assert select(Selector("unit cost-2", ()), {"unit cost-2": 5}) == {("unit cost-2",): 5}
