"""What must be true of any text in CSV, YAML or XML. The property tests and the fuzzer share it."""

from gdlint.documents.edits import Replace, apply
from gdlint.documents.formats import open_document
from gdlint.documents.paths import KEY, Span, value_at
from gdlint.documents.reading import BY_SUFFIX, LayoutSetting, Reading
from tests.documents.oracle import walk

_MOST_VALUES = 30


def opened(name, content, reading=BY_SUFFIX):
    document = open_document(f"/game/{name}", content, reading)
    document.parse()
    return document


def laid_out(**layout):
    return Reading(layout_settings=tuple(LayoutSetting(("*",), *setting) for setting in layout.items()))


def edited(document, edit):
    return apply(document.text, [document.text_edit(edit)])


def check_document(name, content, reading=BY_SUFFIX):
    """It is refused with a place, or each of its values has one. A cursor may be anywhere."""
    document = opened(name, content, reading)
    size = len(document.text)
    for offset in range(0, size + 1, size // 4 + 1):
        document.path_at(offset)
        if probe := document.probe(offset):
            assert (
                0 <= probe.token.start <= probe.content.start <= probe.content.end <= probe.token.end <= size
            )
            document.completion(probe, "a b")
    if fault := document.fault:
        assert 0 <= fault.at.start <= fault.at.end <= size + 1
        assert f"{fault.message}{fault.help}".encode()
        return
    paths = [flaw.path for flaw in document.wrong_values]
    for path, value in walk(document.value)[:_MOST_VALUES]:
        paths += [path, (*path, "absent")]
        if path and isinstance(path[-1], str):
            paths.append((*path, KEY))
        if isinstance(value, str) and value:
            paths.append((*path, Span(len(value) // 2, len(value))))
    for path in paths:
        for start, end in (document.locate(path).offsets, document.extent(path)):
            assert 0 <= start <= end <= size


def check_replacing(document, path, new):
    """The edit changes that value to the new one, and nothing else."""
    text_path = path[:-1] if isinstance(path[-1], Span) else path
    old = value_at(document.value, text_path)
    expected = old[: path[-1].start] + new + old[path[-1].end :] if text_path != path else new
    changed = document.with_text(edited(document, Replace(path, new)))
    changed.parse()
    scalars = {at: value for at, value in walk(document.value) if not isinstance(value, dict | list)}
    now = {at: value for at, value in walk(changed.value) if not isinstance(value, dict | list)}
    assert now == scalars | {text_path: expected}
