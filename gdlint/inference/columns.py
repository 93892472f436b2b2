"""Takes records apart into columns: all the values that one field selects."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from itertools import compress
from typing import Any, NamedTuple

from gdlint.inference.numbers import are_much_larger
from gdlint.inference.quoting import having, is_writable, member
from gdlint.inference.shapes import have_varied_keys, holds_one_type, is_map, sample, shape_of
from gdlint.inference.words import ID, TAG, is_plural, subject

_DEEPEST = 12
_MOST_TAGS = 12


class Form(Enum):
    SINGLE = auto()
    LISTED = auto()
    KEYS = auto()
    FIRST = auto()
    """The first of a pair such as `[id, count]`, in a list or in packed text."""
    LATER = auto()
    VARYING = auto()
    """Beside a field such as `type`, which may say what it means."""
    ANY = auto()
    """All the values of objects whose keys may be fields or data, as in `{"north": "yard"}`."""


class Place(NamedTuple):
    """Some JSONPath steps from a record, and all that they select."""

    steps: str
    names: tuple[str, ...]
    """The keys on the way."""
    values: list[Any]
    owners: list[int]
    """The number of each value's record."""
    form: Form = Form.SINGLE
    keys: list[str] | None = None
    """Of the values of a map."""
    unfiltered: str = ""
    """If the steps pick objects of one type, the steps that take all."""

    def only(self, *types: type) -> "Place":
        kept = [type(value) in types for value in self.values]
        return self if all(kept) else self.where(kept)

    def where(self, kept: list[bool]) -> "Place":
        values, owners = list(compress(self.values, kept)), list(compress(self.owners, kept))
        return self._replace(values=values, owners=owners, keys=self.keys and list(compress(self.keys, kept)))


@dataclass(eq=False)
class Column:
    place: Place
    split: tuple[str, ...] = ()
    pattern: str = ""
    key: tuple[str, ...] = ()
    """The fields that together name a record, if the values are tuples."""

    @cached_property
    def counts(self) -> Counter[Any]:
        """How often each value is there. Integers are in their decimal spelling."""
        counts: Counter[Any] = Counter()
        for value, count in Counter(self.place.values).items():
            counts[spelled(value)] += count
        del counts[""]
        return counts

    @property
    def name(self) -> str:
        """The nearest key that says something: for `rewards[*].id` it is `rewards`."""
        names = self.place.names
        is_bare = len(names) > 1 and ID.ends(names[-1]) and not subject(names[-1])
        return names[-1 - is_bare] if names else ""

    @property
    def is_text(self) -> bool:
        """Whether its values match an integer by its spelling."""
        return bool(self.split or self.pattern) or self.place.form is Form.KEYS


def spelled(value: Any) -> Any:
    return str(value) if type(value) is int else value


class Survey:
    """`claims` may take a list or a map of objects for a table of its own, and then it is left out here."""

    def __init__(self, records: list[Any], names: tuple[str, ...], claims: Callable[[Place], bool]) -> None:
        self.columns: list[Column] = []
        self.objects: list[Place] = []
        self._claims = claims
        self._pending = [(Place("", names, records, list(range(len(records)))), 0)]
        for place, depth in self._pending:
            if depth < _DEEPEST:
                self._pending += [(inner, depth + 1) for inner in self._read(place)]

    def _read(self, place: Place) -> Iterator[Place]:
        scalars, level = [], place
        # A selector for records must select nothing else.
        holds_lists = {list, type(None)} >= set(map(type, place.values))
        while level.values:
            types = set(map(type, level.values))
            if types & {str, int, float}:
                scalars.append(level.only(str, int, float))
            is_table = holds_lists and level is not place and types - {type(None)} == {dict}
            if dict in types and not (is_table and self._claims(level.only(dict))):
                self.objects.append(level.only(dict))
                yield from self._fields(self.objects[-1])
            if list not in types:
                break
            lists = level.only(list)
            if _are_tuples(lists):
                yield from _positions(lists)
                scalars.clear()
                break
            level = _items(lists)
        self._add_column(place, scalars)

    def _add_column(self, place: Place, levels: list[Place]) -> None:
        if not levels or not (place.steps or levels[0].steps):
            return
        values = [value for level in levels for value in level.values]
        if float in map(type, values):
            return
        owners = [owner for level in levels for owner in level.owners]
        form = place.form if levels[-1].steps == place.steps else Form.LISTED
        whole = place._replace(steps=place.steps or "[*]", values=values, owners=owners, form=form, keys=None)
        self.columns.append(Column(whole))

    def _fields(self, objects: Place) -> Iterator[Place]:
        steps = objects.steps
        if steps and is_map(objects.values):
            keys = _keys(objects)
            # Beside a key, a number is its count.
            inner = _values(objects, Form.LATER)._replace(keys=keys.values)
            if not self._claims(inner):
                self.columns.append(Column(keys))
                yield inner
            return
        if steps and holds_one_type(objects.values):
            texts = _values(objects, Form.ANY).only(str)
            if not texts.values:
                self.columns.append(Column(_keys(objects)))
            elif have_varied_keys(objects.values):
                self.columns.append(Column(texts))
        tag = _varying_tag(objects) if steps else None
        for field in _by_key(objects):
            if tag is None or not ID.ends(field.names[-1]) or subject(field.names[-1]):
                yield field
            else:
                yield field._replace(form=Form.VARYING)
                yield from _by_tag(objects, tag, field.names[-1])


def _keys(objects: Place) -> Place:
    keys = [key for holder in objects.values for key in holder]
    return Place(f"{objects.steps}~", objects.names, keys, _owners_of_items(objects), Form.KEYS)


def _values(objects: Place, form: Form) -> Place:
    values = [value for holder in objects.values for value in holder.values()]
    return Place(f"{objects.steps}.*", objects.names, values, _owners_of_items(objects), form)


def _by_key(objects: Place) -> Iterator[Place]:
    values, owners = defaultdict(list), defaultdict(list)
    for holder, owner in zip(objects.values, objects.owners, strict=True):
        for key, value in holder.items():
            values[key].append(value)
            owners[key].append(owner)
    for key in filter(is_writable, values):
        yield Place(objects.steps + member(key), (*objects.names, key), values[key], owners[key])


def _varying_tag(objects: Place) -> str | None:
    tags = filter(TAG.ends, filter(is_writable, sorted(shape_of(objects.values, 0.9))))
    return next(
        (tag for tag in tags if len({repr(one.get(tag)) for one in sample(objects.values)}) > 1), None
    )


def _by_tag(objects: Place, tag: str, key: str) -> Iterator[Place]:
    """In `{"type": "item", "id": 3}` it is the type that names the table."""
    tags = [holder.get(tag) if key in holder else None for holder in objects.values]
    types = list(filter(is_writable, dict.fromkeys(value for value in tags if type(value) is str)))
    if not objects.steps.endswith("[*]") or len(types) > _MOST_TAGS:
        return
    for value in types:
        own = objects.where([other == value for other in tags])
        steps = objects.steps.removesuffix("[*]") + having(tag, value) + member(key)
        ids = [holder[key] for holder in own.values]
        yield Place(steps, (value, key), ids, own.owners, unfiltered=objects.steps + member(key)).only(
            str, int
        )


def _owners_of_items(holders: Place) -> list[int]:
    return [owner for holder, owner in zip(holders.values, holders.owners, strict=True) for _ in holder]


def _items(lists: Place) -> Place:
    items = [item for holder in lists.values for item in holder]
    return Place(f"{lists.steps}[*]", lists.names, items, _owners_of_items(lists), Form.LISTED)


def _are_tuples(lists: Place) -> bool:
    """Whether each position has its own meaning, as in `[id, count]`."""
    rows = [row for row in sample(lists.values) if row]
    if not rows or not all(2 <= len(row) <= 4 and type(row[0]) in (str, int) for row in rows):
        return False
    if not all(any(type(item) in (int, float) for item in row[1:]) for row in rows):
        return False
    if any(type(item) not in (int, float) for row in rows for item in row):
        return True
    if len(set(map(len, rows))) > 1:
        return False
    if lists.steps.endswith("[*]") or not any(map(is_plural, lists.names[-1:])):
        return True
    return are_much_larger([row[0] for row in rows], [row[-1] for row in rows])


def _positions(lists: Place) -> Iterator[Place]:
    for position in range(4):
        long_enough = lists.where([len(row) > position for row in lists.values])
        values = [row[position] for row in long_enough.values]
        form = Form.LATER if position else Form.FIRST
        yield Place(f"{lists.steps}[{position}]", lists.names, values, long_enough.owners, form)
