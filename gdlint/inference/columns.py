"""Gathers the values that a table's records have at each path, a whole column at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple

from gdlint.inference import words
from gdlint.inference.draft import Draft, Steps, Value
from gdlint.inference.grouping import grouped
from gdlint.inference.quoting import anywhere, is_writable, member
from gdlint.inference.shapes import are_one_series, are_records, flattened, sample, scalars_in
from gdlint.tables.select.fields import OWN_KEY

EACH, ANY_KEY, KEYS = "[*]", ".*", "~"
_TEXT_KEY = "#text"
_DEEPEST = 40
_MOST_FIELDS = 300
_MANY_KEYS = 40

_Pending = tuple[Steps, tuple[str, ...], list[Any], list[Any]]
"""Values that are still to be read, with their steps, their names and their holders."""


@dataclass(eq=False)
class Column:
    table: Draft = field(repr=False)
    steps: Steps
    names: tuple[str, ...]
    """The keys on the way to it."""
    values: Counter[Value] = field(repr=False)
    holders: list[Any] = field(default_factory=list, repr=False)
    """The objects in which its last key may be, if it ends in one."""

    @cached_property
    def name(self) -> str:
        """The nearest key that says what the values are: `drops` in `drops.id`."""
        return next((name for name in reversed(self.names) if words.subject(name)), "".join(self.names[-1:]))


class Nest(NamedTuple):
    """Objects that lie in lists within the records, or under keys that are data."""

    steps: Steps
    names: tuple[str, ...]
    objects: list[Any]


class Outline:
    """All that is in one table's records."""

    def __init__(self, table: Draft) -> None:
        self.table = table
        self.columns: list[Column] = []
        self.nests: list[Nest] = []
        self._pending: list[_Pending] = [((), (), table.records, [])]
        while self._pending:
            self._read(*self._pending.pop())
        self.columns.reverse()
        if keys := [key for part in table.parts for key in part.keys or ()]:
            self.columns.append(Column(table, (OWN_KEY,), (), Counter(keys)))

    def _read(self, steps: Steps, names: tuple[str, ...], values: list[Any], holders: list[Any]) -> None:
        types, inner_steps = set(map(type, values)), steps
        while list in types and len(inner_steps) < _DEEPEST:
            lists = [value for value in values if type(value) is list]
            if _are_tuples(lists, is_nested=inner_steps != steps) and len(lists) > len(values) / 2:
                for index in range(2):
                    items = [one[index] for one in lists if len(one) > index]
                    self._pending.append(((*inner_steps, f"[{index}]"), () if index else names, items, []))
                return
            values = [*(value for value in values if type(value) is not list), *chain.from_iterable(lists)]
            types, inner_steps = set(map(type, values)), (*inner_steps, EACH)
        objects = [value for value in values if type(value) is dict] if dict in types else []
        texts = [one[_TEXT_KEY] for one in objects if _TEXT_KEY in one]
        if (steps or dict not in types) and (texts or str in types or int in types):
            scalars = values if types <= {str, int} else scalars_in(values + texts)
            if float not in types or str in types:
                self.columns.append(Column(self.table, steps, names, Counter(scalars), holders))
        if objects and len(inner_steps) < _DEEPEST:
            if inner_steps[-1:] in ((EACH,), (ANY_KEY,)) and names:
                self.nests.append(Nest(inner_steps, names, objects))
            self._read_objects(inner_steps, names, objects)

    def _read_objects(self, steps: Steps, names: tuple[str, ...], objects: list[Any]) -> None:
        members: dict[str, list[Any]] = defaultdict(list)
        for one in objects:
            for key, value in one.items():
                members[key].append(value)
        members.pop(_TEXT_KEY, None)
        counts: Counter[Value] = Counter({key: len(values) for key, values in members.items()})
        firsts = flattened([values[0] for values in members.values()])
        has_fixed_field = len(objects) > 4 and max(counts.values(), default=0) > 0.9 * len(objects)
        is_uniform = len({type(value) for value in firsts} - {float}) == 1
        is_map = is_uniform and len(members) > _MANY_KEYS and not has_fixed_field
        is_map |= bool(steps) and all(key.isdecimal() for key in members)
        is_map |= bool(steps) and len(members) > 2 and are_records([values[0] for values in members.values()])
        if is_map or {int, float}.issuperset(map(type, firsts)) or (steps and not has_fixed_field):
            self.columns.append(Column(self.table, (*steps, KEYS), names, counts))
        if is_map:
            self._pending.append(((*steps, ANY_KEY), names, list(chain.from_iterable(members.values())), []))
            return
        for key, values in list(members.items())[:_MOST_FIELDS]:
            if is_writable(key) and not words.is_of_markup(key):
                self._pending.append(((*steps, member(key)), (*names, key), values, objects))


def is_index(step: str) -> bool:
    return step.startswith("[") and step[1:-1].isdecimal()


def _are_tuples(lists: list[list[Any]], is_nested: bool) -> bool:
    """Returns whether some lists are such as `[id, count]`, in which each position has its own meaning."""
    some = [one for one in sample(lists) if one]
    if not some or not all(2 <= len(one) <= 4 and type(one[0]) in (str, int) for one in some):
        return False
    if any(type(one[0]) is str for one in some):
        return all(type(one[0]) is str and type(one[1]) in (int, float) for one in some)
    if are_one_series([str(item) for one in some for item in one]):
        return False
    return len(set(map(len, some))) == 1 and (is_nested or len(some) > 1)


def pools(columns: list[Column]) -> Iterator[tuple[Column, list[Column]]]:
    """Yields one column for each field that is found at several depths, with those that it is made of."""
    by_ending: dict[Steps, list[Column]] = defaultdict(list)
    for column in columns:
        if column.names and words.subject(column.name):
            step = member(column.name)
            start = len(column.steps) - column.steps[::-1].index(step)
            by_ending[anywhere(column.name), *column.steps[start:]].append(column)
    for ending, members in by_ending.items():
        if len(members) > 2:
            holders = [holder for column in members for holder in column.holders]
            yield Column(members[0].table, ending, members[0].names, _all_values(members), holders), members


def series(columns: list[Column]) -> Iterator[tuple[Column, list[Column]]]:
    """Yields one column for each set of numbered fields, such as `item1` and `item2`, with those fields."""
    numbered = (column for column in columns if column.holders and words.is_numbered(column.names[-1]))
    for members in grouped(numbered, lambda column: (column.steps[:-1], words.plain(column.names[-1]))):
        if len(members) > 1:
            yield replace(members[0], values=_all_values(members), holders=[]), members


def _all_values(columns: list[Column]) -> Counter[Value]:
    values: Counter[Value] = Counter()
    for column in columns:
        values.update(column.values)
    return values
