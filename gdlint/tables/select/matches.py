"""A column of values that were found in a file. Where each came from is worked out only when asked."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, chain, compress
from operator import itemgetter
from typing import Any, NamedTuple

from gdlint.documents.cells import value_of_text
from gdlint.documents.paths import KEY, Path, Span, Step, value_at

_CONTAINERS = frozenset((dict, list))


class Source(NamedTuple):
    """What a field may need to know about the file that it is read in."""

    root: Any
    captures: Mapping[str, str] = {}
    """The parts of the file's path that its table's glob names."""
    text_key: str | None = None
    """In a format that has elements, this is the key of an element's own text."""
    may_contain: Callable[[str], bool] = lambda key: True
    spelling_at: Callable[[Path], str] | None = None
    """In a format that matches by spelling, this gives how the value at a path is written."""


class Matches:
    """Values, each with its path and the index of the record that it was found in."""

    def __init__(self, source: Source, values: list[Any], path: Callable[[int], Path]) -> None:
        """Values that are made in this way are records themselves, each with its own index."""
        self.source = source
        self.values = values
        self._path = path
        self.selected: dict[object, Matches] = {}
        """What each field has found in these records, so that no one need look twice."""

    def __len__(self) -> int:
        return len(self.values)

    def path(self, index: int) -> Path:
        return self._path(index)

    @cached_property
    def records(self) -> Sequence[int]:
        return range(len(self))

    @cached_property
    def holders(self) -> list[Any]:
        """The nearest object around each value, or None."""
        paths = (holder_path(self.path(index)) for index in range(len(self)))
        return [None if path is None else value_at(self.source.root, path) for path in paths]

    @cached_property
    def types(self) -> set[type]:
        return set(map(type, self.values))

    @cached_property
    def index_of_record(self) -> dict[int, int]:
        """The index of each record's first value."""
        return dict(zip(reversed(self.records), reversed(range(len(self))), strict=True))

    def by_record(self, count: int) -> list[Any]:
        """Returns the first value of each of some records, or None where a record has none."""
        if self.records == range(count):
            return list(self.values)
        firsts = dict(zip(reversed(self.records), reversed(self.values), strict=True))
        return list(map(firsts.get, range(count)))

    def derive(
        self,
        values: list[Any],
        parents: Callable[[], Sequence[int]] | None = None,
        steps: Callable[[int], Path] | None = None,
    ) -> "Matches":
        """Returns values that come from these.

        `parents` gives the index that each comes from, by default its own, and `steps` the path from there.
        """
        return _Derived(self, values, parents or (lambda: range(len(values))), steps)

    def subset(self, indices: Sequence[int]) -> "Matches":
        """Returns the values at some indices, which must be in order."""
        if len(indices) == len(self):
            return self
        return self.derive(list(map(self.values.__getitem__, indices)), lambda: indices)

    def where(self, flags: Iterable[object]) -> "Matches":
        return self.subset(list(compress(range(len(self)), flags)))

    def of_types(self, types: frozenset[type]) -> "Matches":
        return self if self.types <= types else self.where(map(types.__contains__, map(type, self.values)))

    def as_records(self) -> "Matches":
        """Returns the same values as records of their own, so that fields can be read in them."""
        return _Renumbered(self, self.values, lambda: range(len(self)), None)

    def moved(self, path: Callable[[int], Path]) -> "Matches":
        """Returns the same values, of the same records, at other paths."""
        return _Moved(self, path)

    def member(self, key: str) -> "Matches":
        def steps(index: int) -> Path:
            return (key,)

        try:
            return self.derive(list(map(itemgetter(key), self.values)), steps=steps)
        except (KeyError, TypeError):
            having = [n for n, value in enumerate(self.values) if type(value) is dict and key in value]
            return self.derive([self.values[n][key] for n in having], lambda: having, steps)

    def children(self) -> "Matches":
        """Returns the members of the objects, and the items of the lists."""
        groups = [
            value.values() if type(value) is dict else value if type(value) is list else ()
            for value in self.values
        ]
        return self.spread(groups, self._child_steps())

    def keys(self) -> "Matches":
        child_steps = self._child_steps()
        groups = [value if type(value) is dict else () for value in self.values]
        return self.spread(groups, lambda parent, offset: (*child_steps(parent, offset), KEY))

    def flattened(self) -> "Matches":
        """Returns the items of lists, nested or not, in place of the lists."""
        if list not in self.types:
            return self
        groups = [value if type(value) is list else (value,) for value in self.values]
        items = self.spread(groups, lambda parent, offset: (offset,) if type(groups[parent]) is list else ())
        return items.flattened()

    def unwrapped(self) -> "Matches":
        """Where the format has elements, returns an element's text, and the item of a list of one."""
        text_key = self.source.text_key
        if text_key is None or self.types.isdisjoint(_CONTAINERS):
            return self
        pairs = [unwrap(value, text_key) for value in self.values]
        return self.derive([value for value, _ in pairs], steps=lambda index: pairs[index][1])

    def spelled(self, types: Collection[type] = (float, bool)) -> "Matches":
        """Where the format matches by spelling, returns an id such as `1.10` or `TRUE` as its text."""
        spelling_at = self.source.spelling_at
        if spelling_at is None or self.types.isdisjoint(types):
            return self
        values = list(self.values)
        for index, value in enumerate(values):
            if type(value) in types:
                text = spelling_at(self.path(index))
                values[index] = text if value_of_text(text) == value else str(value)
        return self.derive(values)

    def containers(self) -> "Matches":
        """Returns every object and list in or below the values, shallowest first."""
        tops = self.of_types(_CONTAINERS)
        found, parents = list(tops.values), list(range(len(tops)))
        steps: list[Step | None] = [None] * len(tops)
        for index, value in enumerate(found):
            for step, child in value.items() if type(value) is dict else enumerate(value):
                if type(child) is dict or type(child) is list:
                    found.append(child)
                    parents.append(index)
                    steps.append(step)
        return _Descendants(tops, found, parents, steps)

    def distinct(self) -> "Matches":
        """Returns a value that one record has twice, at one path, only once."""
        firsts: dict[tuple[int, Path], int] = {}
        for index, record in enumerate(self.records):
            firsts.setdefault((record, self.path(index)), index)
        return self.subset(list(firsts.values()))

    def spread(self, groups: Sequence[Collection[Any]], steps: Callable[[int, int], Path]) -> "Matches":
        """Returns a group of values for each of these. `steps` takes a parent and an offset."""

        def parents() -> list[int]:
            return [parent for parent, group in enumerate(groups) for _ in group]

        def own_steps(index: int) -> Path:
            parent = spread.parents[index]
            return steps(parent, index - bisect_left(spread.parents, parent))

        spread = _Derived(self, list(chain.from_iterable(groups)), parents, own_steps)
        return spread

    def _child_steps(self) -> Callable[[int, int], Path]:
        key_lists: dict[int, list[str]] = {}

        def steps(parent: int, offset: int) -> Path:
            if type(self.values[parent]) is list:
                return (offset,)
            if parent not in key_lists:
                key_lists[parent] = list(self.values[parent])
            return (key_lists[parent][offset],)

        return steps


class _Derived(Matches):
    """Values that each come from one value of another column."""

    def __init__(
        self,
        parent: Matches,
        values: list[Any],
        parents: Callable[[], Sequence[int]],
        steps: Callable[[int], Path] | None,
    ) -> None:
        self.source, self.values, self.selected = parent.source, values, {}
        self._parent, self._find_parents, self._steps = parent, parents, steps

    @cached_property
    def parents(self) -> Sequence[int]:
        return self._find_parents()

    def path(self, index: int) -> Path:
        path = self._parent.path(self.parents[index])
        return extended(path, self._steps(index)) if self._steps else path

    @cached_property
    def records(self) -> Sequence[int]:
        records = self._parent.records
        if self.parents == range(len(records)):
            return records
        return list(map(records.__getitem__, self.parents))

    @cached_property
    def holders(self) -> list[Any]:
        outer = self._parent
        if self._steps and outer.types == {dict} and dict not in self.types:
            return list(map(outer.values.__getitem__, self.parents))
        return [
            outer.values[parent] if self._is_member_of(parent, value) else outer.holders[parent]
            for parent, value in zip(self.parents, self.values, strict=True)
        ]

    def _is_member_of(self, parent: int, value: object) -> bool:
        outer = self._parent.values[parent]
        return self._steps is not None and type(outer) is dict and outer is not value


class _Renumbered(_Derived):
    @cached_property
    def records(self) -> Sequence[int]:
        return range(len(self))


class _Descendants(Matches):
    def __init__(
        self, tops: Matches, values: list[Any], parents: list[int], steps: list[Step | None]
    ) -> None:
        """The `tops` come first in `values`. Each later value is one step below an earlier one."""
        self.source, self.values, self.selected = tops.source, values, {}
        self._tops, self._parents, self._steps = tops, parents, steps

    def path(self, index: int) -> Path:
        steps = []
        while (step := self._steps[index]) is not None:
            steps.append(step)
            index = self._parents[index]
        return (*self._tops.path(index), *reversed(steps))

    @cached_property
    def records(self) -> Sequence[int]:
        records = list(self._tops.records)
        for parent in self._parents[len(records) :]:
            records.append(records[parent])
        return records

    @cached_property
    def holders(self) -> list[Any]:
        holders = list(self._tops.holders)
        for parent in self._parents[len(holders) :]:
            holders.append(self.values[parent] if type(self.values[parent]) is dict else holders[parent])
        return holders


class _Moved(Matches):
    def __init__(self, original: Matches, path: Callable[[int], Path]) -> None:
        super().__init__(original.source, original.values, path)
        self._original = original

    @cached_property
    def records(self) -> Sequence[int]:
        return self._original.records


class Deferred(Matches):
    """Values that a quick way has found. The slow way, which knows their paths, is taken only if asked."""

    def __init__(self, source: Source, values: list[Any], in_full: Callable[[], Matches]) -> None:
        super().__init__(source, values, lambda index: in_full().path(index))
        self._in_full = in_full

    @cached_property
    def records(self) -> Sequence[int]:
        return self._in_full().records

    @cached_property
    def holders(self) -> list[Any]:
        return self._in_full().holders


class _Concatenated(Matches):
    def __init__(self, columns: Sequence[Matches]) -> None:
        values = list(chain.from_iterable(column.values for column in columns))
        self.source, self.values, self.selected = columns[0].source, values, {}
        self._columns = columns
        self._ends = list(accumulate(map(len, columns)))

    def path(self, index: int) -> Path:
        number = bisect_left(self._ends, index + 1)
        column = self._columns[number]
        return column.path(index - self._ends[number] + len(column))

    @cached_property
    def records(self) -> Sequence[int]:
        return list(chain.from_iterable(column.records for column in self._columns))

    @cached_property
    def holders(self) -> list[Any]:
        return list(chain.from_iterable(column.holders for column in self._columns))


def concatenated(columns: Sequence[Matches]) -> Matches:
    """Returns some columns as one. There must be one at least."""
    filled = [column for column in columns if column] or columns[:1]
    return filled[0] if len(filled) == 1 else _Concatenated(filled)


def extended(path: Path, steps: Path) -> Path:
    """Returns a path with more steps. A span within a span is counted from the start of the string."""
    if path and steps and isinstance(outer := path[-1], Span) and isinstance(inner := steps[0], Span):
        return (*path[:-1], Span(outer.start + inner.start, outer.start + inner.end))
    return path + steps


def holder_path(path: Path) -> Path | None:
    """Returns the path of the nearest object around a value."""
    for length in reversed(range(len(path))):
        if isinstance(path[length], str):
            return path[:length]
    return None


def lone_item(value: Any) -> Any:
    """Returns the item of a list of one, and any other value as it is."""
    return value[0] if type(value) is list and len(value) == 1 else value


def unwrap(value: Any, text_key: str) -> tuple[Any, Path]:
    """Returns the one value that an element or a list of one stands for, and the steps to it."""
    steps: Path = ()
    if type(value) is list and len(value) == 1:
        value, steps = value[0], (0,)
    if type(value) is dict and text_key in value:
        return value[text_key], (*steps, text_key)
    return value, steps
