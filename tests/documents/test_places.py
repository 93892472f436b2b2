import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdlint.documents.lines import Lines
from gdlint.documents.paths import KEY, CopyOnWrite, Span, pointer
from gdlint.documents.toml import TomlDocument
from tests.documents.oracle import check_ranges, parsed, walk
from tests.documents.texts import VALUES

TEXT = '{"a": [{"b": "x\\n\\ud83c\\udfdfy"}, 12], "c": {}}'


def token(document, *path):
    return document.text[slice(*document.offsets(path))]


def test_the_range_is_the_token_to_edit():
    document = parsed(TEXT)
    assert token(document) == token(document, "a", 0) == "{"
    assert token(document, "a") == '"a"'
    assert token(document, "a", 1) == "12"
    assert token(document, "a", 0, "b", KEY) == '"b"'
    assert token(document, "a", 0, "b", Span(2, 4)) == "\\ud83c\\udfdfy"


@pytest.mark.parametrize("member", ['"ore_5": 1.5', '"\\u006fre_5": "other text"', "ore_5: []"])
def test_a_part_of_a_key_is_located(member):
    assert token(parsed(f"{{{member}}}"), "ore_5", KEY, Span(4, 5)) == "5"


def test_a_path_that_leads_nowhere_gives_the_last_value_on_the_way():
    document = parsed(TEXT)
    assert token(document, "c", "absent", 3) == '"c"'
    assert token(document, "a", 9) == '"a"'


def test_an_offset_leads_back_to_its_path():
    locator = parsed(TEXT).locator
    assert locator.path_at(TEXT.index("12")) == ("a", 1)
    assert locator.path_at(TEXT.index("b")) == ("a", 0, "b", KEY)
    assert locator.path_at(TEXT.index(" 12")) == ("a",)


def test_of_a_key_written_twice_the_later_is_located():
    document = parsed('{"a": {"n": 1}, "b": 2, "a": {"n": 3}}')
    assert (token(document, "b"), token(document, "a", "n")) == ("2", "3")


@pytest.mark.parametrize("deviation", ["", "/* ]} */"])
@given(items=st.lists(VALUES, min_size=1, max_size=3), index=st.integers(0, 98))
def test_leaping_through_a_long_list_lands_on_the_item(deviation, items, index):
    written = [json.dumps(item) for item in items * 99][:99]
    document = parsed(f"[{deviation}{','.join(written)}]")
    before = "".join(f"{item}," for item in written[:index])
    assert document.locator.member((index,)).start == 1 + len(deviation) + len(before)


@pytest.mark.parametrize("escape", ["\\u005d", "\\u007D"])
def test_an_escaped_bracket_does_not_mislead(escape):
    check_ranges(parsed("[" + f'["{escape}"], {{"{escape}": 1}},' * 40 + "0]"))


def test_a_taken_key_is_no_data_but_can_still_be_located():
    document = parsed('{"k": 1, "a": [{"b": "k"}, {"k": {"k": 2}, "b": 3}]}')
    assert document.take_key("k") == [((), 1), (("a", 1), {"k": 2})]
    assert document.value == {"a": [{"b": "k"}, {"b": 3}]}
    assert (token(document, "k"), token(document, "a", 1, "b")) == ("1", "3")
    assert parsed('"k"').take_key("k") == []


@given(VALUES, st.data())
def test_a_copy_changes_and_its_original_does_not(value, data):
    before, copy = json.dumps(value), CopyOnWrite(value)
    path, _ = data.draw(st.sampled_from(walk(value)))
    copy.put(path, "new")
    assert json.dumps(value) == before
    assert dict(walk(copy.root))[path] == "new"


@given(st.lists(st.sampled_from(["a", "🏟", "\u2028", "\f", "\n", "\r", "\r\n", "x" * 1023])), st.data())
def test_lines_end_at_lf_crlf_and_cr_only(pieces, data):
    text = "".join(pieces)
    lines = Lines(text)
    for offset in data.draw(st.lists(st.integers(0, len(text)), min_size=1, max_size=4)):
        starts = [0, *(end.end() for end in re.finditer("\r\n|\r|\n", text) if end.end() <= offset)]
        assert lines.position(offset) == (len(starts), offset - starts[-1] + 1)


def test_a_pointer_escapes_its_steps_and_leaves_out_parts():
    assert pointer(("a/b", 0, "~", KEY)) == "/a~1b/0/~0"


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_toml_keys_and_values_are_located(line_end):
    lines = [
        "top = [1]",
        "[[ignore]]",
        "id = 1",
        "[[ignore]]",
        " id = 2",
        "[t.'a.b']",
        'refs."c~" = {to = 1}',
    ]
    document = TomlDocument("/game/gdlint.toml", line_end.join(lines).encode())
    document.parse()
    for path, line, text in [
        (("top",), 1, "top"),
        (("top", 0), 1, "1"),
        (("ignore", 1, "id", KEY), 5, "id"),
        (("ignore", 1, "id"), 5, "2"),
        (("t", "a.b"), 6, "'a.b'"),
        (("t", "a.b", "refs", "c~", "to"), 7, "1"),
        (("t", "a.b", "refs", "c~", "absent"), 7, '"c~"'),
    ]:
        assert token(document, *path) == text
        assert document.lines.position(document.offsets(path).start).line == line


def test_broken_toml_is_placed_and_explained():
    document = TomlDocument("/game/gdlint.toml", "a = 1\r\nb = “x”".encode())
    document.parse()
    assert document.lines.position(document.fault.at.start) == (2, 5)
    assert "input method" in str(document.fault.help)
