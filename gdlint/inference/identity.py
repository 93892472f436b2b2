"""Which field, key or path names a table's records."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from typing import Any

from gdlint.analysis.spelling import Speller
from gdlint.core.shape import Json
from gdlint.inference.columns import spelled
from gdlint.inference.numbers import numbers_in
from gdlint.inference.parts import Part
from gdlint.inference.quoting import as_field, is_writable, member
from gdlint.inference.shapes import objects_in, sample, shape_of
from gdlint.inference.words import COUNT, ID, NAME, QUANTITY, STEP, TAG, TEXT, subject
from gdlint.tables.select.fields import CAPTURE, OWN_KEY

_LONGEST_ID = 80


@dataclass(eq=False)
class Identity:
    written: str | list[str]
    """As the settings have it."""
    names: list[Any]
    """For each record: its id, a list of them, or None. An id of several fields is a tuple."""
    fields: tuple[str, ...] = ()
    is_sure: bool = True
    """Whether a repeated id is a fault, even if nothing refers to the table."""
    sequence: str = ""
    in_files: frozenset[tuple[str, Any]] = frozenset()
    """If each file has its own ids, each file with each of them."""
    merges: bool = False
    glob: str = ""
    """For ids from paths, the glob that captures them."""

    @property
    def is_by_file(self) -> bool:
        return bool(self.in_files)

    @cached_property
    def numbers(self) -> dict[Any, int]:
        """The record of each id. Integers are in their decimal spelling."""
        return {name: number for number, own in enumerate(self.names) for name in ids_in(own)}

    @cached_property
    def repeats(self) -> int:
        return sum(len(ids_in(own)) for own in self.names) - len(self.numbers)

    @cached_property
    def integers(self) -> list[int]:
        return numbers_in(self.numbers)

    @cached_property
    def speller(self) -> Speller:
        return Speller([name for name in self.numbers if isinstance(name, str)])

    @cached_property
    def namespaces(self) -> set[str]:
        """What stands before the colon in ids such as `base:sword`."""
        return {name.partition(":")[0] for name in self.numbers if isinstance(name, str) and ":" in name}

    @cached_property
    def is_integer(self) -> bool:
        return int in map(type, sample(self.names))


def ids_in(value: Any) -> list[Any]:
    if type(value) is list:
        return [name for name in value if type(name) is str]
    return [spelled(value)] if _is_id(value) or type(value) is tuple else []


def _is_id(value: Any) -> bool:
    if type(value) is str:
        return 0 < len(value) <= _LONGEST_ID
    return type(value) is int


def id_values(part: Part) -> set[Any]:
    """A quick guess at a part's ids, before it is known which table it is in."""
    if part.keys:
        return set(part.keys)
    fields = usual_fields(part.records)
    named = [*filter(ID.is_all_of, fields), *filter(NAME.is_all_of, fields), *filter(ID.ends, fields[:1])]
    return {name for field in named[:1] for record in part.records for name in ids_in(record.get(field))}


def repeats_between(sets: Collection[set[Any]]) -> int:
    return sum(map(len, sets)) - len(set(chain.from_iterable(sets)))


def identities(parts: list[Part], records: list[Any], title: str, is_nested: bool) -> list[Identity]:
    """The likeliest first. A later one may still win, if it is the one that others refer to."""
    files = [part.file for part in parts for _ in part.records]
    candidates = _keys(parts, records) if parts[0].keys else _candidates(records, title, is_nested)
    found = []
    for identity in candidates:
        if _settle_repeats(identity, files, parts[0].selector):
            found.append(identity)
    return found


def _keys(parts: list[Part], records: list[Any]) -> Iterator[Identity]:
    keys = [key for part in parts for key in part.keys or ()]
    yield Identity(OWN_KEY, keys)
    if len(objects_in(records)) == len(records):
        yield from (
            _field(records, field, is_sure=False) for field in usual_fields(records) if ID.ends(field)
        )


def _candidates(records: list[Json], title: str, is_nested: bool) -> Iterator[Identity]:
    fields = usual_fields(records)
    if is_nested and len(shape := shape_of(records)) <= 3 and any(map(COUNT.ends, shape)):
        return  # In `{"id": "wood", "count": 3}` the id is another record's.
    own = [field for field in fields if ID.is_all_of(field)]
    own.sort(key=lambda field: field.lower().strip("_") != "id")
    own += [field for field in fields if field not in own and ID.ends(field) and subject(field) == title]
    yield from (_field(records, field) for field in own)
    yield from _pairs(records, [*own, *fields[:3]], fields)
    names = [field for field in fields if NAME.is_all_of(field)]
    first = [] if is_nested else [field for field in fields[:1] if field not in own + names]
    for field in [*filter(ID.ends, first), *names]:
        yield _field(records, field, is_sure=not own)
    for field in first:
        is_plain = not (ID.ends(field) or QUANTITY.ends(field) or TAG.is_all_of(field))
        if (is_plain and (NAME.ends(field) or not TEXT.ends(field))) or STEP.is_all_of(field):
            yield _field(records, field, is_sure=False)
    if not is_nested and len(fields) > 1 and all(map(ID.ends, fields[:2])):
        yield _pair(records, fields[0], fields[1], is_sure=False)


def usual_fields(records: list[Any]) -> list[str]:
    """Those that nearly every record has and that could hold an id, in the order they are written."""
    objects = objects_in(sample(records))
    lacking = (len(objects) > 3) + len(objects) // 50
    return [
        field
        for field in dict.fromkeys(chain.from_iterable(objects[:3]))
        if is_writable(field) and not CAPTURE.search(field)
        if sum(not ids_in(holder.get(field)) for holder in objects) <= lacking
    ]


def _field(records: list[Json], field: str, is_sure: bool = True) -> Identity:
    return Identity(as_field(member(field)), [record.get(field) for record in records], (field,), is_sure)


def _pair(records: list[Json], first: str, second: str, is_sure: bool = True) -> Identity:
    written = [as_field(member(field)) for field in (first, second)]
    names = [pair_in(record, first, second) for record in records]
    return Identity(written, names, (first, second), is_sure)


def pair_in(holder: Json, first: str, second: str) -> tuple[str, str] | None:
    one, other = holder.get(first), holder.get(second)
    return (spelled(one), spelled(other)) if _is_id(one) and _is_id(other) else None


def _pairs(records: list[Json], leading: list[str], fields: list[str]) -> Iterator[Identity]:
    """A thing and its level: one row a level."""
    second = [field for field in fields[1:2] if not (ID.ends(field) or QUANTITY.ends(field))]
    for step in [field for field in fields if STEP.ends(field) or field in second][:3]:
        if any(type(record.get(step, 0)) is not int for record in records):
            continue
        for thing in dict.fromkeys(leading):
            if thing == step or QUANTITY.ends(thing) or not _counts_up(records, thing, step):
                continue
            identity = _pair(records, thing, step)
            identity.sequence = identity.written[1]
            yield identity
            break


def _counts_up(records: list[Json], thing: str, step: str) -> bool:
    runs = defaultdict(list)
    for record in records:
        if _is_id(name := record.get(thing)) and step in record:
            runs[name].append(record[step])
    rises = Counter(b - a for run in runs.values() for a, b in pairwise(sorted(run)))
    from_start = sum(min(run) in (0, 1) for run in runs.values())
    is_regular = rises[1] >= 0.7 * rises.total() and from_start >= 0.7 * len(runs)
    return len(runs) > 1 and rises[1] >= max(2, len(runs) / 2) and is_regular


def _settle_repeats(identity: Identity, files: list[str], selector: str) -> bool:
    """A few repeats are the bugs. False if there are too many for these to be ids."""
    if not identity.repeats:
        return bool(identity.numbers)
    size = len(identity.names)
    in_files = {(file, name) for file, own in zip(files, identity.names, strict=True) for name in ids_in(own)}
    across = len(in_files) - len(identity.numbers)
    is_inside_record = identity.written == OWN_KEY and selector != "$.*"
    if selector != "$" and across > (0 if is_inside_record else 1 + size // 4):
        identity.in_files = frozenset(in_files)
        return identity.repeats - across <= size // 10
    identity.merges = identity.repeats > max(5, size // 50)
    if identity.is_sure and identity.merges:
        return identity.repeats <= size // 4
    return identity.repeats <= max(size // 10, identity.is_sure and size > 2)
