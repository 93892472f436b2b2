"""Holds what a baseline accepts, and how a finding is matched with it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gdlint.core.finding import Id


class Entry(NamedTuple):
    """This is a finding, named by what stays the same when its file is reformatted or reordered."""

    file: str
    rule: str
    id: Id | None = None
    field: str | None = None
    about: Id | None = None
    excess: int | None = None
    is_loose: bool = False
    """It comes from format 1, which had no `field`, and for most rules no `about`."""


class Acceptance(NamedTuple):
    """This is a finding that the baseline accepts."""

    found: Entry
    stored: Entry | None
    """This is the entry that it matched. There is none for what an update is about to add."""


class Accepted:
    """These are the entries of a baseline. While it is being updated, it accepts every other finding too."""

    def __init__(self, entries: Iterable[Entry] = (), updating: bool = False) -> None:
        self.counts = Counter(entries)
        self.updating = updating
        self._by_record: dict[tuple[str, str, Id | None], list[Entry]] = {}
        self._by_cause: dict[Entry, list[Entry]] = {}
        loose = [entry for entry in self.counts if entry.is_loose]
        for entry in sorted(loose, key=lambda entry: entry.about is None):
            self._by_record.setdefault((entry.file, entry.rule, entry.id), []).append(entry)
        for entry in self.counts:
            if entry.excess is not None:
                self._by_cause.setdefault(entry._replace(excess=None), []).append(entry)

    def candidates(self, found: Entry, record: Id | None) -> Iterator[Entry]:
        """Yields the entries that would accept a finding, the most exact first."""
        yield found
        if found.excess is not None:
            same_cause = self._by_cause.get(found._replace(excess=None), ())
            yield from (entry for entry in same_cause if found.excess <= (entry.excess or 0))
        loose = self._by_record.get((found.file, found.rule, record), ())
        yield from (entry for entry in loose if _may_mean(entry, found))

    def __bool__(self) -> bool:
        return self.updating or bool(self.counts)


NOTHING = Accepted()


class Ledger:
    """It hands out each entry of a baseline once, so that a second finding of the same name is new."""

    def __init__(self, accepted: Accepted) -> None:
        self._accepted = accepted
        self._taken: Counter[Entry] = Counter()

    def take(self, found: Entry, record: Id | None) -> Acceptance | None:
        """Returns None for a new finding. `record` is the one that the finding is shown on."""
        for stored in self._accepted.candidates(found, record):
            if self._taken.get(stored, 0) < self._accepted.counts.get(stored, 0):
                self._taken[stored] += 1
                return Acceptance(found, stored)
        return Acceptance(found, None) if self._accepted.updating else None


def _may_mean(loose: Entry, found: Entry) -> bool:
    """Returns whether all that a loose entry says of its cause is true of a finding."""
    if loose.about is None or loose.about == found.about:
        return True
    said, cause = _parts(loose.about), _parts(found.about)
    # A group's members are sorted now, but the fields of an id have an order.
    says_less = len(said) < len(cause) or found.field is None
    return says_less and set(said) <= set(cause)


def _parts(about: object) -> list[object]:
    if isinstance(about, tuple):
        return [part for item in about for part in _parts(item)]
    return [about]
