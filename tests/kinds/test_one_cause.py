"""One slip in a clean file is one diagnostic, at the slip."""

import pytest

from gdlint.documents.paths import pointer
from tests.documents.oracle import walk
from tests.mutations import SAMPLES, changed, sample, without
from tests.support import brief, lint, unit

KINDS = {name: design.kind for name, data in SAMPLES.items() for design in unit({name: data}).designs}


def stated(name):
    return {"gdlint-kind": KINDS[name].name, **sample(name)}


@pytest.mark.parametrize("name", KINDS)
def test_a_value_of_the_wrong_type(name):
    root = stated(name)
    for path, _ in walk(root)[1:]:
        if KINDS[name].schema.at(path):
            assert brief(lint(changed(root, path, None))) == [f"invalid-shape {pointer(path)}"]


@pytest.mark.parametrize("name", KINDS)
def test_a_missing_key(name):
    root = stated(name)
    for path, _ in walk(root)[1:]:
        if path[-1] in KINDS[name].schema.at(path[:-1]).get("required", ()):
            assert brief(lint(without(root, path))) == [f"invalid-shape {pointer(path[:-1])}".strip()]


@pytest.mark.parametrize("name", KINDS)
def test_a_reference_in_the_wrong_case(name):
    root = stated(name)
    for references in unit({name: root}).designs[0].model.symbols.references:
        for place, id in enumerate(references.column.names):
            path = references.column.path(place)
            if isinstance(path[-1], str | int) and isinstance(id, str) and id != id.upper():
                [found] = lint(changed(root, path, id.upper()))
                assert found.location.path == path and found.fixes[0].safe
