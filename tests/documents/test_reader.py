import json
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gdlint.documents.formats import open_document
from gdlint.documents.json.reader import Leniency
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
    document = parsed("[" * 20 + text + "/**/" + "]" * 20)
    assert 20 in document.reader.ends or not text.startswith(("{", "["))
    assert repr(document.value) == "[" * 20 + repr(parsed(text).value) + "]" * 20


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
        ('["a\n"]', '"', "not closed on its line"),
        ('["a\tb"]', "\t", "write \\t"),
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
