"""What must be true of reading any bytes. The property tests and the fuzzer share it."""

import json
import sys

from gdlint.documents.document import MAX_DEPTH
from gdlint.documents.edits import apply
from gdlint.documents.json.deviations import Leniency, mend, mending_edits
from gdlint.documents.json.document import JsonDocument
from gdlint.documents.json.reader import Reader
from gdlint.documents.paths import KEY, Span


def parsed(content):
    document = JsonDocument("/game/design.json", content if isinstance(content, bytes) else content.encode())
    document.parse()
    return document


def walk(root):
    """Each value with its path, outermost first."""
    found = [((), root)]
    for path, value in found:
        if isinstance(value, dict | list):
            children = value.items() if isinstance(value, dict) else enumerate(value)
            found += [((*path, step), child) for step, child in children]
    return found


def strictly(text):
    """The value and how many keys it lost, by `json` within our limits. Else raises `ValueError`."""
    lost = 0

    def members(pairs):
        nonlocal lost
        lost += len(pairs) - len(dict(pairs))
        for pair in pairs:
            within_limits(list(pair))
        return dict(pairs)

    def within_limits(root):
        json.dumps(root, ensure_ascii=False, allow_nan=False).encode()
        if any(isinstance(value, int | float) and abs(value) > sys.float_info.max for _, value in walk(root)):
            raise ValueError("too large")

    def whole_if_it_can_be(word):
        return int(float(word)) if float(word).is_integer() else float(word)

    root = json.loads(text, object_pairs_hook=members, parse_float=whole_if_it_can_be)
    within_limits(root)
    return root, lost


def check_reading(data):
    document = parsed(data)
    text, fault, reader = document.text, document.fault, document.reader
    if fault:
        assert 0 <= fault.at.start <= fault.at.end <= len(text)
        assert f"{fault.message}{fault.help}".encode()
        document.lines.position(fault.at.end)
    if "\ufffd" in text or text.count("[") + text.count("{") > MAX_DEPTH:
        return
    try:
        expected = strictly(text)
    except ValueError:
        assert fault or reader.deviations
    else:
        assert not fault and not reader.deviations
        assert repr((document.value, len(reader.duplicate_keys))) == repr(expected)
    if not fault:
        check_stepping(document)
        check_ranges(document)
        check_mending(document)


def check_ranges(document):
    def read(start, end):
        return Reader(document.text[start:end]).read()

    for path, value in walk(document.value):
        member = document.locator.member(path)
        assert read(member.start, document.locator.end(member)) == value
        start, end = document.offsets(path)
        assert document.text[start:end] == document.text[start:end].strip()
        if not isinstance(value, dict | list):
            assert read(start, end) == value
            assert document.locator.path_at(end - 1) in (path, (*path, KEY))
        if path and isinstance(path[-1], str):
            start, end = document.offsets((*path, KEY))
            assert (
                json.loads(
                    document.text[start:end].removeprefix('"').removesuffix('"').join('""'), strict=False
                )
                == path[-1]
            )
        for n, character in enumerate(value[:20] if isinstance(value, str) else ""):
            start, end = document.offsets((*path, Span(n, n + 1)))
            assert json.loads(f'"{document.text[start:end]}"', strict=False) == character


def check_stepping(document):
    """The fast ways to read give what stepping through the members gives."""
    reader = Reader(document.text)
    value, end = reader._value(reader.skip_space(0), ())
    assert reader.skip_space(end) == len(document.text)
    assert repr((value, reader.duplicate_keys)) == repr((document.value, document.duplicate_keys))
    assert reader.deviations == document.reader.deviations


def check_mending(document):
    """Mending the punctuation keeps the value, and leaves nothing that could be mended."""
    mended = parsed(apply(document.text, mending_edits(document.text, document.reader.deviations)))
    assert not mended.fault and mended.value == document.value
    left = mended.reader.deviations
    assert left.keys() <= {Leniency.COMMENT, Leniency.MISSING_COMMA}
    assert not any(mend(mended.text, leniency, *span) for leniency in left for span in left[leniency])
