import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdlint.documents.edits import apply
from gdlint.documents.formats import open_document
from gdlint.documents.json.deviations import Leniency
from gdlint.documents.text import decode, encode_like
from tests.documents.oracle import check_reading, parsed
from tests.documents.texts import VALUES, lenient_texts, strict_texts
from tests.support import lint

HOME = '{"screens": [{"id": "home", "level": 0}], "edges": [], "x": %s}'


def marked(document):
    return document.text[slice(*document.fault.at)]


@given(strict_texts())
def test_valid_json_reads_as_json_reads_it(text):
    assert parsed(text).value == json.loads(text)
    check_reading(text)


@given(strict_texts())
def test_reading_member_by_member_gives_the_same(text):
    document = parsed("[" * 20 + text + "]" * 19 + '"x"]')
    assert 0 in document.reader.ends
    assert repr(document.value) == "[" * 20 + repr(parsed(text).value) + "]" * 19 + ", 'x']"


@given(VALUES, st.data())
def test_lenient_text_keeps_its_value_and_its_ranges(value, data):
    text = data.draw(lenient_texts(value))
    document = parsed(text)
    assert not document.fault and document.value == value
    check_reading(text)


@given(strict_texts(), st.data())
def test_damaged_text_is_read_or_refused_with_a_place(text, data):
    at = data.draw(st.integers(0, len(text)))
    slip = data.draw(st.sampled_from(["", *'"\\,:[]{}/*0-e\n，：“\0', "//", "/*", "\\u"]))
    check_reading(text[:at] + slip + text[at + data.draw(st.integers(0, 1)) :])


@pytest.mark.parametrize("deviation", ["", "/**/"])
@pytest.mark.parametrize(("opener", "closer"), [("[", "]"), ('{"a":', "}")])
@pytest.mark.parametrize(("core", "levels"), [("1", 0), ("[]", 1), ("{}", 1), ("[1]", 1), ('{"a":[]}', 2)])
def test_the_limit_is_200_levels(deviation, opener, closer, core, levels):
    def nested(depth):
        return parsed(opener + deviation + opener * (depth - levels - 1) + core + closer * (depth - levels))

    assert not nested(200).fault
    assert "200 levels" in str(nested(201).fault.message)
    assert "200 levels" in str(nested(100_000).fault.message)


@pytest.mark.parametrize(
    ("written", "value"),
    [("1.0", 1), ("-0.0", 0), ("2E2", 200), ("0.5", 0.5), (str(2**70), 2**70), ("1e-999", 0)],
)
def test_a_whole_float_is_an_integer(written, value):
    for text in (f"[{written}]", f"[{written},]"):
        assert repr(parsed(text).value) == repr([value])


def test_the_largest_double_is_a_number():
    assert parsed(f"[{sys.float_info.max!r}]").value == [sys.float_info.max]


@pytest.mark.parametrize(
    ("text", "token", "words"),
    [
        ("", "", "empty"),
        ('{"a": [1', "1", "ends too soon"),
        ('{"a": 1，"b": 2}', "，", "full-width"),
        ('{"a"：1}', "：", "full-width"),
        ('{"a": 【1】}', "【", "full-width"),
        ('{"a": １２}', "１２", "full-width"),
        ('{"a": “b”}', "“", "quotation mark"),
        ("{'a': 1}", "'", "quotation mark"),
        ('{"a": "the "best" sword"}', '"', 'inside text as \\"'),
        ('{"a": "他说"好"吧"}', '"', 'inside text as \\"'),
        ('{"a":\u00a01}', "\u00a0", "U+00A0"),
        ('{"a":\u30001}', "\u3000", "U+3000"),
        ('{\n<<<<<<< HEAD\n"a": 1}', "<<<<<<<", "merge conflict"),
        ("```json\n[]\n```", "```", "Markdown"),
        ("[1 # one\n]", "#", "no comment"),
        ("[NaN]", "NaN", "not a JSON number"),
        ("[-Infinity]", "-Infinity", "not a JSON number"),
        ("[1e999]", "1e999", "too large"),
        ("[" + "9" * 5000 + "]", "9" * 5000, "too large"),
        ("[True]", "True", "write true"),
        ("[None]", "None", "write null"),
        ("[007]", "007", "numbers are written like"),
        ("[1,,2]", ",", "expected a value"),
        ('{"a" 1}', "1", 'colon after the key "a"'),
        ("[1] [2]", "[", "end of the file"),
        ("[1 /* 2]", "/", "never closed"),
        ('["a\n]', '"', "not closed on its line"),
        ('{"a": "b,\n"c": "d"}', '"', "not closed on its line"),
        ('["a\x01b"]', "\x01", "write \\u0001"),
        ('["C:\\games"]', "\\g", "backslash"),
        ('["\\u12"]', "\\u", "backslash"),
        ('["\\ud83c"]', '"\\ud83c"', "lone surrogate"),
        ('{"\\udc00": 1}', '"\\udc00"', "lone surrogate"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_a_syntax_error_names_its_culprit(text, token, words):
    document = parsed(text)
    assert marked(document) == token
    assert words in f"{document.fault.message} {document.fault.help}"


def test_a_key_written_twice_is_seen_through_escapes_and_colons():
    document = parsed('[{"a": "\\u003a", "b": {"c:": 1, "\\u0063:": 2}}]')
    assert document.value == [{"a": ":", "b": {"c:": 2}}]
    assert [path for path, _, _ in document.reader.duplicate_keys] == [(0, "b", "c:")]


def test_what_only_looks_like_a_lapse_inside_text_is_none():
    assert parsed('["// a", "/* b", ",]", "c，d"]').reader.deviations == {}


def fixed(text):
    document = parsed(text)
    edits = {document.text_edit(edit) for flaw in document.deviations() for edit in flaw.repairs}
    return apply(text, sorted(edits))


def test_a_raw_line_break_or_tab_is_read_reported_and_mended():
    text = HOME % '{"k\tey": ["one\r\ntwo\tthree", 1]}'
    assert parsed(text).value["x"] == {"k\tey": ["one\r\ntwo\tthree", 1]}
    assert [(found.rule, str(found.label)) for found in lint(text)] == [
        ("nonstandard-json", "the first of 3")
    ]
    assert json.loads(fixed(text)) == parsed(text).value
    check_reading(text)


@pytest.mark.parametrize("text", ['["he said ""no"" twice"]', "[12 500]", '["a" "b"]', '["the "1" ring"]'])
def test_what_may_be_one_value_gets_no_comma(text):
    [flaw] = parsed(text).deviations()
    assert not flaw.repairs and "two values" in str(flaw.help)


def test_a_sure_comma_is_added_beside_an_unsure_one():
    assert fixed('[12 500\n3 {"a": 1 "b": []} []]') == '[12 500,\n3, {"a": 1, "b": []}, []]'


def test_very_many_deviations_are_mended_by_one_edit():
    text = "[" + "{id: 1, tags: [2,],}\n" * 300 + "]"
    assert {len(flaw.repairs) for flaw in parsed(text).deviations()} == {1}
    assert json.loads(fixed(text)) == [{"id": 1, "tags": [2]}] * 300


@pytest.mark.parametrize("written", ["1.0", "1e2", "1.5e300", str(2**64), str(-(2**63) - 1), "-0"])
def test_a_whole_number_is_an_integer_far_down_a_file(written):
    assert type(parsed(f"[{'0.5, ' * 2000}{written}]").value[-1]) is int


@pytest.mark.parametrize("text", ["[1.5.0]", "[1e5.0]", "[1 .0]", "[true.0]", "[01.0]", "[1.0 0]x"])
def test_a_zero_fraction_in_the_wrong_place_is_refused(text):
    assert parsed(text).fault


def test_a_zero_fraction_in_text_stays():
    assert parsed('["up 2.0, or [3.00]", 4.00]').value == ["up 2.0, or [3.00]", 4]


def test_each_leniency_is_reported_once_at_its_first_place():
    text = HOME % "{a: [1, 2,] /* one */ b: [3 4,]} // two\n"
    found = [(one.subject, text[slice(*one.location.offsets)]) for one in lint(text)]
    assert found == [
        (Leniency.UNQUOTED_KEY, "a"),
        (Leniency.TRAILING_COMMA, ","),
        (Leniency.COMMENT, "/* one */"),
        (Leniency.MISSING_COMMA, "b"),
    ]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be"])
def test_an_encoding_is_read_and_written_back(mark, codec):
    text = '{"名": "🏟"}\r\n'
    data = (mark + text).encode(codec)
    assert decode(data) == text
    assert encode_like(data, text) == data


def test_gbk_is_refused_at_its_first_character():
    [found] = lint((HOME % '"主城"').encode("gbk"))
    assert (found.rule, found.location.start.column) == ("syntax-error", HOME.index("%s") + 2)
    assert "UTF-8" in str(found.help)


def test_a_file_past_the_size_limit_is_not_parsed():
    document = open_document("/game/big.json", b"[1]", is_too_large=True)
    document.parse()
    assert document.value is None and "256 MiB" in str(document.fault.message)
