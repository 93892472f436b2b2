"""What a baseline accepts, and how a finding is matched with it."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from gdlint.core.finding import Id


class Entry(NamedTuple):
    """A finding, named by what stays the same when its file is reformatted or reordered."""

    file: str
    rule: str
    id: Id | None = None
    field: str | None = None
    about: Id | None = None
    is_loose: bool = False
    """It comes from format 1, which had no `field`, and for most rules no `about`."""


class Acceptance(NamedTuple):
    """A finding that the baseline accepts."""

    found: Entry
    stored: Entry | None
    """The entry that it matched. There is none for what an update is about to add."""


class Accepted:
    """The entries of a baseline. While it is being updated, it accepts every other finding too."""

    def __init__(self, entries: Iterable[Entry] = (), updating: bool = False) -> None:
        self.counts = Counter(entries)
        self.updating = updating
        self.loose: dict[tuple[str, str, Id | None], list[Entry]] = {}
        """The loose entries by file, rule and record. Those that name a cause come first."""
        loose = [entry for entry in self.counts if entry.is_loose]
        for entry in sorted(loose, key=lambda entry: entry.about is None):
            self.loose.setdefault((entry.file, entry.rule, entry.id), []).append(entry)

    def __bool__(self) -> bool:
        return self.updating or bool(self.counts)


NOTHING = Accepted()


class Ledger:
    """Hands out each entry of a baseline once, so that a second finding of the same name is new."""

    def __init__(self, accepted: Accepted) -> None:
        self._accepted = accepted
        self._taken: Counter[Entry] = Counter()

    def take(self, found: Entry, record: Id | None) -> Acceptance | None:
        """Returns None for a new finding. `record` is the one that the finding is shown on."""
        loose = self._accepted.loose.get((found.file, found.rule, record), ())
        for stored in (found, *(entry for entry in loose if _may_mean(entry, found))):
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
