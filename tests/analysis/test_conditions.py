import ast

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdlint.analysis.conditions import ConditionError, parse
from tests.analysis.condition_oracle import check_condition

PIECES = ["a", "b.c", "hul", "1", ".5", "not", "and", "||", "<=", "**", "'x'", *'()[],.-+*<=!&"\\＞“”；']
OPERATORS = ["and", "or", "==", ">=", "//", *"<+-*%"]
EXPRESSIONS = st.recursive(
    st.sampled_from(["a", "b.c", "7", "'x'", "True"]),
    lambda inner: (
        st.builds("{} {} {}".format, inner, st.sampled_from(OPERATORS), inner)
        | st.builds(str.format, st.sampled_from(["({})", "-{}", "(not {})", "f({}, 1)", "a[{}].d"]), inner)
    ),
    max_leaves=8,
)


def bracketed(node):
    """As Python, with every grouping written out."""
    first, *rest = parts = [bracketed(child) for child in node.children] or [""]
    match node.kind:
        case "name":
            return node.value
        case "literal":
            return repr(node.value)
        case "not" | "negate":
            return f"({'not ' if node.kind == 'not' else '-'}{first})"
        case "field":
            return f"{first}.{node.value}"
        case "index":
            return f"{first}[{rest[0]}]"
        case "call":
            return f"{first}({', '.join(rest)})"
    return f"({parts[0]}{''.join(f' {sign} {part}' for sign, part in zip(node.value, rest, strict=True))})"


def error_of(condition):
    with pytest.raises(ConditionError) as caught:
        parse(condition)
    return caught.value


@given(EXPRESSIONS)
def test_operators_group_as_in_python(condition):
    assert ast.dump(ast.parse(bracketed(parse(condition)))) == ast.dump(ast.parse(condition))


@given(st.lists(st.sampled_from([*PIECES, " "]), max_size=8).map("".join))
def test_any_text_parses_or_is_refused_with_a_place(condition):
    check_condition(condition)


@pytest.mark.parametrize(
    ("condition", "grouped"),
    [
        ("a && b || !c", "((a and b) or (not c))"),
        ("!a == b", "((not a) == b)"),
        ("not a == b", "(not (a == b))"),
        ("-a ** 2 < 2 ** -b", "((-(a ** 2)) < (2 ** (-b)))"),
        ("def < class\u3000+ 血量", "(def < (class + 血量))"),
        ("ＨＰ > पूँजी", "(ＨＰ > पूँजी)"),
        ("a == '＞，\\''", '(a == "＞，\'")'),
        ("android != notes", "(android != notes)"),
    ],
)
def test_other_spellings_and_scripts(condition, grouped):
    assert bracketed(parse(condition)) == grouped


@pytest.mark.parametrize(
    ("condition", "culprit", "mend", "words"),
    [
        ("hp = 0", "=", "==", "lone ="),
        ("hp => 0", "=>", ">=", "not understood"),
        ("hp <> 0", "<>", "!=", "not understood"),
        ("hp === 0", "===", "==", "not understood"),
        ("a > 0 & b > 0", "&", "&&", "not understood"),
        ("a > 0 AND b > 0", "AND", "and", "not understood"),
        ("hp ＜＝ 0", "＜＝", "<=", "full-width"),
        ("hp >＝ 0", ">＝", ">=", "full-width"),
        ("hp ≥ 0", "≥", ">=", "typeset"),
        ("hp > １０", "１０", "10", "full-width"),
        ("name == “是，否”", "“是，否”", '"是，否"', "typeset"),
        ("name == 'abc", "'abc", "", "never closed"),
        ("(hp > 0", "0", "", "ends too soon"),
        ("hp > 3d6", "d6", "", "not understood"),
        ("hp > 1e9999", "1e9999", "", "too large"),
    ],
)
def test_an_error_names_its_culprit(condition, culprit, mend, words):
    error = error_of(condition)
    assert (condition[slice(*error.span)], error.mend) == (culprit, mend)
    assert words in str(error.message)


@pytest.mark.parametrize("repeated", ["(", "not ", "-", "f(", "a[", "a.", "a(1)."])
def test_nesting_has_a_limit(repeated):
    assert "limit of 40" in str(error_of(repeated * 5000 + "a").message)


def test_a_long_flat_condition_has_none():
    assert len(parse(" and ".join(["a + 1 > 0"] * 2000)).children) == 2000
