"""Which parts, of which files, are one table."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from gdlint.inference.identity import id_values, repeats_between
from gdlint.inference.parts import Part, common_folder, shared_title
from gdlint.inference.quoting import having, is_writable
from gdlint.inference.shapes import Shape, likeness, sample, shape_of
from gdlint.inference.words import TAG, family

T = TypeVar("T")

_MOST_COMPARED = 40
_MOST_TYPES = 200


def grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


def group_parts(parts: list[Part]) -> Iterator[list[Part]]:
    for same_place in grouped(parts, lambda part: part.selector):
        untyped = set(same_place)
        for tag, pool in _pools(same_place):
            if by_type := _split_by_type(tag, pool):
                untyped.difference_update(pool)
                yield from by_type
        groups = list(_by_shape([part for part in same_place if part in untyped]))
        yield from _with_strays(groups) if same_place[0].selector == "$" else groups


def _pools(parts: list[Part]) -> Iterator[tuple[str, list[Part]]]:
    """The lists whose records have a field such as `type`, together where they share a value of it."""
    tags = {part: tag for part in parts if part.selector.endswith("[*]") and (tag := _tag_of(part))}
    for same_tag in grouped(tags, tags.get):
        tag = tags[same_tag[0]]
        types = {part: {record[tag] for record in part.records} for part in same_tag}
        holders = defaultdict(list)
        for part in same_tag:
            for value in types[part]:
                holders[value].append(part)
        seen: set[Part] = set()
        for pool in ([part] for part in same_tag if part not in seen):
            seen.update(pool)
            for part in pool:
                joining = {other for value in types[part] for other in holders.pop(value, ())} - seen
                seen |= joining
                pool += joining
            yield tag, sorted(pool, key=lambda part: part.file)


def _tag_of(part: Part) -> str | None:
    for field in filter(TAG.is_all_of, filter(is_writable, part.records[0])):
        if all(type(record.get(field)) is str for record in part.records):
            return str(field)
    return None


def _split_by_type(tag: str, pool: list[Part]) -> list[list[Part]]:
    """Nothing, if the types are merely sorts of one thing."""
    typed = [
        Part(part.file, part.selector.removesuffix("[*]") + having(tag, value), records, label=value)
        for part in pool
        for records in grouped(part.records, lambda record: record[tag])
        if is_writable(value := records[0][tag])
    ]
    groups = sorted(grouped(typed, lambda part: part.label), key=lambda group: -_size(group))
    if not 1 < len(groups) <= _MOST_TYPES or _size(groups[0]) < 2:
        return []
    wholes = [Part("", "", [record for part in group for record in part.records]) for group in groups]
    shapes = [whole.shape for whole in wholes[:3]]
    differ = all(shapes[:2]) and not any(shapes[0] & shape for shape in shapes[1:])
    ids = [id_values(whole) for whole in wholes]
    # Ids that repeat within a type too are copies, not a sign that each type has its own.
    within = sum(len(whole.records) - len(own) for whole, own in zip(wholes, ids, strict=True) if own)
    return groups if differ or (any(ids) and not all(ids)) or repeats_between(ids) > 1 + within else []


def _size(parts: list[Part]) -> int:
    return sum(len(part.records) for part in parts)


def _by_shape(parts: list[Part]) -> Iterator[list[Part]]:
    in_folder = Counter(part.folder for part in parts)
    for alike in _clusters(parts):
        if _is_one_table(alike, in_folder):
            yield alike
            continue
        for neighbours in grouped(alike, lambda part: part.folder):
            if _is_one_table(neighbours, in_folder):
                yield neighbours
            else:
                yield from grouped(neighbours, lambda part: family(part.stem))


def _with_strays(groups: list[list[Part]]) -> list[list[Part]]:
    """A folder of one-record files takes in the few of another shape: their paths are ids too."""
    kept = []
    by_folder: dict[str, tuple[list[Part], int]] = {}
    for group in sorted(groups, key=len, reverse=True):
        top = folder = common_folder([part.file for part in group])
        while folder and folder not in by_folder:
            folder = posixpath.dirname(folder)
        host, most = by_folder.get(folder, ([], 0))
        if len(host) + len(group) <= most and (len(group) == 1 or folder != top):
            host += group
            continue
        if top and len({family(part.stem) for part in group}) > 1:
            by_folder.setdefault(top, (group, len(group) * 3 // 2))
        kept.append(group)
    return kept


def _clusters(parts: list[Part]) -> list[list[Part]]:
    """Each joins the latest cluster that it is like."""
    clusters: list[tuple[Shape, list[Part]]] = []
    for shape, unit in _units(parts):
        latest = reversed(clusters[-_MOST_COMPARED:])
        if cluster := next((members for other, members in latest if likeness(shape, other) >= 0.5), None):
            cluster += unit
        else:
            clusters.append((shape, unit))
    return [members for _, members in clusters]


def _units(parts: list[Part]) -> Iterator[tuple[Shape, list[Part]]]:
    """One record says little about its sort, so a folder of one-record files goes together."""
    for neighbours in grouped(parts, lambda part: part.folder):
        shape = _shared_shape(neighbours)
        if usual := [part for part in neighbours if shape and not shape.isdisjoint(part.records[0])]:
            yield shape, usual
        odd = [part for part in neighbours if not shape or shape.isdisjoint(part.records[0])]
        yield from ((same[0].shape, same) for same in grouped(odd, lambda part: part.shape))


def _shared_shape(neighbours: list[Part]) -> Shape:
    if neighbours[0].selector != "$" or len(neighbours) < 2:
        return frozenset()
    return shape_of([part.records[0] for part in sample(neighbours)], 0.7)


def _is_one_table(parts: list[Part], in_folder: Counter[str]) -> bool:
    if len({family(part.stem) for part in parts}) == 1:
        return True
    folders = {part.folder for part in parts}
    fills_folders = sum(in_folder[folder] for folder in folders) == len(parts)
    if parts[0].selector == "$":
        return len(folders) == 1 or (fills_folders and posixpath.commonpath(list(folders)) in folders)
    ids = list(map(id_values, parts))
    if repeats_between(ids) > 1 + _size(parts) // 10:
        # A few sheets that each count from 1 are separate tables. Otherwise each file has its own ids.
        is_serial = all(name.isdecimal() for name in ids[0])
        return fills_folders and (not is_serial or (len(parts) > 3 and bool(parts[0].shape)))
    is_set_apart = fills_folders and (len(parts) > 3 or bool(shared_title(parts)))
    return len(parts[0].shape) >= (1 if is_set_apart else 3)
