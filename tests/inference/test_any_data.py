"""Whatever the data, and whatever its names, the proposal is good settings that select something."""

import re

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.inference.support import refs_for, text_for
from tests.support import lint_files, unit

ODD = st.text(" '\"\\.*?[]{},<>~@$#=\n\x00\x7f\u2028é道具😀ab1", max_size=4) | st.text(max_size=3)
KEYS = (
    st.sampled_from(["id", "name", "type", "level", "requires", "item", "items", "next", "1", "@key"]) | ODD
)
STEMS = ODD.map(lambda text: "x" + re.sub(r"[^\w\[\]{},~@$#=\' ]", "", text) + "x")
SCALARS = st.sampled_from(
    ["axe", "log", "pick", "axe:2;log:1", "axe|log", "", 0, -1, 1, 2, 1001, 1.5, None, True]
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=12,
)


def as_file_name(name):
    """Windows allows neither sign in a name."""
    return str(name).replace('"', "").replace("\\", "")


@st.composite
def games(draw):
    """A few files in the usual layouts, whose records share some fields."""
    files = {}
    for _ in range(draw(st.integers(1, 3))):
        shared, key = draw(st.dictionaries(KEYS, VALUES, max_size=3)), draw(KEYS)
        ids = draw(st.sampled_from([["axe", "log", "pick"], [1, 2, 1001], ["log", "axe", "axe", "a'\"\\"]]))
        field = draw(st.sampled_from(["id", "name", key]))
        records = [{field: name} | shared | draw(st.dictionaries(KEYS, VALUES, max_size=2)) for name in ids]
        stem = draw(st.just("items") | STEMS)
        layouts = [
            {f"{stem}.json": records},
            {f"{stem}.json": {key: records}},
            {f"{stem}.json": dict(zip(map(str, ids), records, strict=True))},
            {f"{stem}.json": [{"name": stem, key: records}, {"name": "b", key: [{"id": "c", "hp": 1}]}]},
            {f"{stem}/{as_file_name(name)}.json": record for name, record in zip(ids, records, strict=True)},
            {f"{stem}{number}.json": [record] for number, record in enumerate(records)},
            {f"{stem}.json": draw(VALUES)},
        ]
        files |= draw(st.sampled_from(layouts))
    return {name: '""' if isinstance(content, str) else content for name, content in files.items()}


def assert_sound(files, text):
    assert not [found for found in lint_files(files, text) if found.rule == "empty-selector"], text
    for table in unit(files, text).settings.tables:
        assert all(any(one.glob.match(f"/game/{name}") for name in files) for one in table.globs)


@settings(max_examples=60)
@given(games())
def test_the_proposal_loads_and_no_selector_is_empty(files):
    if text := text_for(files):
        assert_sound(files, text)
        assert_sound(files, text.replace("\n# refs.", "\nrefs."))


@settings(max_examples=40)
@given(STEMS, STEMS, ODD, ODD)
def test_a_reference_is_found_under_any_names(folder, stem, outer, inner):
    files = {
        f"{folder}/{stem}.json": [{"id": name} for name in ("axe", "log", "pick")],
        "shop.json": [
            {"id": "s1", outer: [{inner: "axe", "n": 1}, {inner: "log", "n": 1}]},
            {"id": "s2", outer: [{inner: "pick", "n": 1}, {inner: "ghost", "n": 1}]},
        ],
    }
    if "id" not in (outer, inner) and inner != "n":
        assert len(refs_for(files)) == 1
        [found] = lint_files(files, text_for(files))
        assert (found.rule, found.location.path[-3:]) == ("unsure-reference", (outer, 1, inner))
