import re

from hypothesis import given
from hypothesis import strategies as st
from lsprotocol import types as lsp

from gdlint.server.positions import Positions, changed
from tests.server.client import CODECS

texts = st.lists(st.sampled_from([*"a中🐟\n\r\u2028\x0c\x85", "\r\n", "é🐟" * 700]), max_size=12).map("".join)
encodings = st.sampled_from(sorted(CODECS))


def position(text, offset, encoding):
    lines, (codec, unit) = re.split("\r\n|\r|\n", text[:offset]), CODECS[encoding]
    return lsp.Position(len(lines) - 1, len(lines[-1].encode(codec)) // unit)


def offsets_in(text):
    return st.integers(0, len(text)).filter(lambda at: text[at - 1 : at + 1] != "\r\n")


@given(texts, encodings, st.data())
def test_there_and_back(text, encoding, data):
    at, positions = data.draw(offsets_in(text)), Positions(text, encoding)
    assert positions.range(at, at).start == position(text, at, encoding)
    assert positions.offset(position(text, at, encoding)) == at


@given(texts, encodings, st.data())
def test_changes_apply_one_after_another(text, encoding, data):
    expected, changes = text, []
    for new in data.draw(st.lists(texts, max_size=4)):
        start, end = sorted(data.draw(offsets_in(expected)) for _ in "ab")
        range = lsp.Range(position(expected, start, encoding), position(expected, end, encoding))
        changes.append(lsp.TextDocumentContentChangePartial(range, new))
        expected = expected[:start] + new + expected[end:]
    assert changed(text, changes, encoding) == expected


def test_a_position_past_the_end_means_the_end():
    positions = Positions("ab\r\ncd", "utf-16")
    assert [positions.offset(lsp.Position(*at)) for at in [(0, 9), (1, 9), (7, 0)]] == [2, 6, 6]


def test_a_byte_order_mark_is_the_clients_to_count():
    positions = Positions("\ufeffab", "utf-8")
    assert positions.range(0, 1) == lsp.Range(lsp.Position(0, 3), lsp.Position(0, 4))
    assert positions.offset(lsp.Position(0, 4)) == 1
