"""Works out a team's load over time, only on the days when it changes."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from gdlint.core.finding import MAX_RELATED

Load = Fraction | int


class Booking(NamedTuple):
    """A version loads a team from `start` up to, not including, `end`."""

    start: int
    version: int
    end: int
    load: Load
    key: str
    """This is the team as the version spells it."""


class Stretch(NamedTuple):
    """These are days of one load, up to but not including `end`."""

    start: int
    end: int
    load: Load
    bookings: list[Booking]
    """These are the latest few of those that are running, the latest first."""


class Conflict(NamedTuple):
    first_day: int
    last_day: int
    peak: Load
    bookings: list[Booking]
    """The first is the one that tipped the team over."""


def stretches(bookings: list[Booking]) -> Iterator[Stretch]:
    changes: dict[int, list[Booking]] = {}
    for booking in sorted(bookings):
        changes.setdefault(booking.start, []).append(booking)
        changes.setdefault(booking.end, []).append(booking)
    running: dict[Booking, None] = {}
    load: Load = 0
    for day, next_day in pairwise(sorted(changes)):
        for booking in changes[day]:
            if booking.start == day:
                running[booking] = None
                load += booking.load
            else:
                del running[booking]
                load -= booking.load
        yield Stretch(day, next_day, load, list(islice(reversed(running), MAX_RELATED + 1)))


def conflicts(bookings: list[Booking], capacity: Load) -> Iterator[Conflict]:
    """Yields each unbroken run of days on which the load is over the capacity."""
    for is_over, group in groupby(stretches(bookings), key=lambda stretch: stretch.load > capacity):
        if is_over:
            run = list(group)
            involved = dict.fromkeys(booking for stretch in run for booking in stretch.bookings)
            yield Conflict(
                run[0].start, run[-1].end - 1, max(stretch.load for stretch in run), list(involved)
            )
