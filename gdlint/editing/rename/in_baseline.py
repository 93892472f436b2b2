"""Makes the baseline's entries follow a rename, as their findings would otherwise come back as new."""

import re
from collections import Counter
from collections.abc import Iterator

from gdlint.documents.edits import Replace, TextEdit
from gdlint.documents.paths import Path
from gdlint.engine.accepted import Acceptance, Accepted, Entry
from gdlint.engine.unit import Unit
from gdlint.project.baseline import Baseline

_WORD = re.compile(r"[^\W_]+|\S")
_NAMING_KEYS = ("id", "field", "about")


def edits_in_baseline(baseline: Baseline, before: Unit, after: Unit, old: str, new: str) -> list[TextEdit]:
    """Returns the edits to the baseline's file. `old` and `new` are the texts of the renamed token."""
    document, old_words = baseline.document, _words(old)
    if document is None or not any(old_words <= _words_of(entry) for entry in baseline.entries):
        return []
    indices: dict[Entry | None, list[int]] = {}
    for index, entry in enumerate(baseline.entries):
        indices.setdefault(entry, []).append(index)
    edits: list[Replace] = []
    for (was, stored), now in _renamed(baseline, before, after, old_words | _words(new)):
        path = ("findings", indices[stored].pop())
        for key in _NAMING_KEYS:
            # An entry of format 1 lacks some of the keys.
            if getattr(stored, key) == getattr(was, key):
                edits += _replacements((*path, key), getattr(was, key), getattr(now, key))
    return sorted(filter(None, map(document.text_edit, edits)))


def _replacements(path: Path, old: object, new: object) -> Iterator[Replace]:
    """Only a scalar can be replaced, so a list is changed item by item."""
    if isinstance(old, tuple) and isinstance(new, tuple):
        for index, (was, now) in enumerate(zip(old, new, strict=False)):
            yield from _replacements((*path, index), was, now)
    elif old != new and isinstance(old, str | int):
        yield Replace(path, new)


def _renamed(
    baseline: Baseline, before: Unit, after: Unit, names: frozenset[str]
) -> Iterator[tuple[Acceptance, Entry]]:
    """Pairs each accepted finding that goes with one that comes, and differs only in the words of the names.

    The findings are compared, as an entry does not say which table an id in it belongs to.
    """

    def likeness(entry: Entry) -> object:
        return entry.file, entry.rule, _words_of(entry) - names

    old_findings = _all_findings(before, baseline)
    old = Counter(one.found for one in old_findings)
    new = Counter(one.found for one in _all_findings(after, baseline))
    gone, come = old - new, dict[object, list[Entry]]()
    for found in (new - old).elements():
        come.setdefault(likeness(found), []).append(found)
    for one in reversed(old_findings):
        if gone[one.found] and (alike := come.get(likeness(one.found))):
            gone[one.found] -= 1
            now = alike.pop()
            if one.stored:
                yield one, now


def _all_findings(unit: Unit, baseline: Baseline) -> list[Acceptance]:
    """Returns what an update would record, each with the entry that has it already, if any."""
    everything = Accepted(baseline.entries, updating=True)
    return Unit(unit.files.values(), unit.settings, everything).lint().accepted


def _words_of(entry: Entry) -> frozenset[str]:
    return _words(f"{entry.id} {entry.field} {entry.about}")


def _words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.casefold()))
