"""Whatever the records hold, each check gives findings that can be placed and worded, and no crash."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import lint_files

SETTINGS = """
[tables.row]
files = "?.json"
id = "id"
abstract = "b.b"
required = ["a", "b.a"]
unique = ["a", ["b", "to"], "b~", "^a"]
must-be = ["used", "given"]
schema = "rows.schema"
refs.to = "row"
refs.from = { to = "row", as = "inherits" }
translate = { from = "a", to = ["b"] }
assert = [
  "a <= to.b.a or a in b or not has(a[0])",
  "max(ratios(a)) ** b > date(a) or matches(b, '1')",
  { per = "a", that = "sum(b) == len(to.a)" },
  { per = "to", order = "a", that = "previous.b < default(b, a) and previous.to.a != a" },
]
[tables.text]
files = "lang/<lang>.json"
records = "$..*"
id = "@path"
translate = { from = "en" }
"""
BRANCHES = [{"type": "null"}, {"required": ["a"], "propertyNames": {"const": "a"}}, {"const": 1}, False]
SCHEMA = {"items": {"additionalProperties": {"oneOf": BRANCHES}}}
SCALARS = st.sampled_from(
    [None, True, 0, 1, 2, 0.5, 1e308, "", "1", "{a}", "{b} %s", "2027/1/5", "2027/2/30"]
)
KEYS = st.sampled_from(["a", "b", "to", "from", "A"])
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)
RECORDS = st.builds(
    lambda name, fields: {"id": name, **fields}, st.integers(0, 2), st.dictionaries(KEYS, VALUES)
)
ROWS = st.lists(RECORDS | VALUES, max_size=4)


@settings(max_examples=150)
@given(ROWS, ROWS, VALUES, VALUES)
def test_no_value_crashes_a_check(first, second, english, german):
    files = {"1.json": first, "2.json": second, "lang/en.json": [english], "lang/de.json": [german]}
    for found in lint_files(files | {"rows.schema": SCHEMA}, SETTINGS):
        assert f"{found.message}{found.help}"
