"""Finds the lists of records in each file."""

import posixpath
from collections.abc import Iterator
from operator import itemgetter
from typing import Any

from gdlint.documents.document import Document
from gdlint.inference import words
from gdlint.inference.draft import Part, stem_of, suffix_of
from gdlint.inference.grouping import grouped
from gdlint.inference.identity import likely_ids
from gdlint.inference.quoting import having, is_writable, member
from gdlint.inference.shapes import (
    Profile,
    are_records,
    flattened,
    is_record,
    likeness,
    mean_likeness,
    profile_of,
)

_DEEPEST_WRAPPER = 3
_FEWEST_ALIKE_FILES = 4
_FEWEST_TEXTS = 8
_MOST_NAMED_LISTS = 12
"""More like lists than this in one file are filed under data, such as the drops of each monster."""


def parts_of(documents: dict[str, Document]) -> list[Part]:
    parts: list[Part] = []
    roots: list[Part] = []
    for file_path, document in documents.items():
        value = document.value
        if sheets := [str(root[0]) for root in document.roots(lambda name: True) if root]:
            filled = [sheet for sheet in sheets if value[sheet]]
            # A workbook of one sheet goes by its own name.
            for sheet in filled:
                name = sheet if len(filled) > 1 else ""
                parts.append(Part(file_path, "$[*]", value[sheet], name, sheet=sheet, is_grid=True))
        elif document.text_key:
            [(name, element)] = value.items()
            if type(element) is dict:
                filed_under = name if words.subject(name) else ""
                roots.append(Part(file_path, f"${member(name)}", [element], filed_under))
        elif type(value) is dict and value and (is_record(value) or not _is_map(value)):
            roots.append(Part(file_path, "$", [value]))
        else:
            parts += _parts_in(Part(file_path, "$", [], is_grid=bool(document.grids())), value, 0)
    for family in _families(roots):
        parts += _parts_of_family(family)
    return _split_by_type(parts)


def _families(roots: list[Part]) -> list[list[Part]]:
    """Groups files by their plan. One that only starts with another key joins the like files beside it."""
    families = sorted(grouped(roots, _outline), key=len, reverse=True)
    homes: dict[tuple[str, str], tuple[list[Part], Profile]] = {}
    for family in families:
        if len(family) >= _FEWEST_ALIKE_FILES:
            profile = profile_of([root.records[0] for root in family])
            for root in family:
                homes.setdefault((posixpath.dirname(root.file_path), root.selector), (family, profile))
            continue
        for root in list(family):
            home = homes.get((posixpath.dirname(root.file_path), root.selector))
            if home and likeness(home[1], profile_of(root.records)) > 0.6:
                family.remove(root)
                home[0].append(root)
    return list(filter(None, families))


def _outline(root: Part) -> tuple[object, ...]:
    """Returns what files that are written to one plan have in common."""
    keys = (key for key in root.records[0] if not (words.VERSION.ends(key) or words.is_of_markup(key)))
    first_key = next(keys, None) if root.selector == "$" else root.selector
    return tuple(root.file_path.split("/")[:-1][:1]), suffix_of(root.file_path), first_key


def _parts_of_family(roots: list[Part]) -> list[Part]:
    """Files of one plan are each a record, or each a wrapper of records that have ids of their own."""
    if sum(is_record(root.records[0]) for root in roots) > len(roots) / 2:
        return roots
    if len(roots) < _FEWEST_ALIKE_FILES:
        return [part for root in roots for part in _parts_in(root, root.records[0], 0)]
    inner = [part for root in roots for part in _unwrapped(root, root.records[0], _DEEPEST_WRAPPER)]
    ids = [likely_ids(part) for part in inner if part.selector.endswith(("[*]", ".*"))]
    total = sum(map(len, ids))
    has_own_fields = sum(len(root.records[0]) for root in roots) > 3 * sum(map(bool, ids))
    is_wrapper = total >= len(roots) / 2 and len(set().union(*ids)) >= 0.8 * total and not has_own_fields
    return inner if is_wrapper else roots


def _is_map(value: dict[str, Any]) -> bool:
    """Returns whether an object's keys are the ids of its records, or of its texts."""
    members = list(value.values())
    are_texts = len(members) >= _FEWEST_TEXTS and set(map(type, members)) == {str}
    return are_texts or are_records(members) or _is_lone_entry(members)


def _parts_in(at: Part, value: Any, depth: int) -> Iterator[Part]:
    """Yields what a list or an object holds. `at` says where it is."""
    if type(value) is list:
        items = [item for item in value if item is not None]
        if len(items) == 1 and 0 < depth < _DEEPEST_WRAPPER and _is_wrapper(items[0]):
            yield from _parts_in(at._replace(selector=f"{at.selector}[*]"), items[0], depth)
        elif items and set(map(type, items)) in ({dict}, {str}):
            yield at._replace(selector=f"{at.selector}[*]", records=items)
        elif objects := [item for item in items if type(item) is dict]:
            yield at._replace(selector=f"{at.selector}[?@.*]", records=objects)
    elif type(value) is dict and value:
        members = list(value.values())
        if is_record(value):
            yield at._replace(records=[value])
        elif _is_map(value) and (len(value) > 1 or not depth):
            yield at._replace(selector=f"{at.selector}.*", records=members, keys=list(value))
        elif (depth or len(members) > _MOST_NAMED_LISTS) and _are_alike_lists(members):
            yield at._replace(selector=f"{at.selector}.*[*]", records=flattened(members))
        elif depth < _DEEPEST_WRAPPER and _is_wrapper(value, is_root=not depth):
            yield from _unwrapped(at, value, depth)
        else:
            yield at._replace(records=[value])


def _are_alike_lists(members: list[Any]) -> bool:
    are_lists = all(type(one) is list and {dict}.issuperset(map(type, one)) for one in members)
    return are_lists and len(members) > 2 and mean_likeness(list(map(profile_of, members))) > 0.85


def _is_lone_entry(members: list[Any]) -> bool:
    """Returns whether an object's one member is a record, and not the wrapper of some."""
    if len(members) != 1 or type(members[0]) is not dict:
        return False
    return not are_records(list(members[0].values())) and (len(members[0]) > 2 or not _is_wrapper(members[0]))


def _is_wrapper(value: Any, is_root: bool = False) -> bool:
    """Returns whether an object is there only to hold lists of records."""
    if type(value) is not dict or is_record(value):
        return False
    holders = sum(map(_holds_records, value.values()))
    return (is_root and len(value) == 1) or (holders > 0 and len(value) - holders <= (8 if is_root else 1))


def _holds_records(value: Any) -> bool:
    if type(value) is dict:
        return are_records(list(value.values())) or any(type(one) is list for one in value.values())
    return type(value) is list and dict in map(type, value[:2])


def _unwrapped(at: Part, wrapper: dict[str, Any], depth: int) -> Iterator[Part]:
    """Yields what each member of a wrapper holds, and its loose texts as one record."""
    rest = {}
    for key, value in wrapper.items():
        if not is_writable(key):
            continue
        name = key if words.subject(key) else at.name
        yield from _parts_in(at._replace(selector=at.selector + member(key), name=name), value, depth + 1)
        if type(value) is str or (type(value) is list and dict not in map(type, value)):
            rest[key] = value
    if rest:
        yield at._replace(records=[rest])


def _split_by_type(parts: list[Part]) -> list[Part]:
    """Where files may hold records of any sort, it is a field that says what each is, and not its file."""
    typed = [part for part in parts if part.selector == "$[*]" and part.sheet is None and _is_typed(part)]
    types = [set(map(itemgetter("type"), part.records)) for part in typed]
    mixed_files = sum(len(own) > 1 for own in types)
    # A type that only files of one name have is a sort of what those hold.
    homes = {(name, stem_of(part.file_path)) for part, own in zip(typed, types, strict=True) for name in own}
    if mixed_files < 2 or len(homes) == len(set().union(*types)):
        return parts
    by_type = grouped((record for part in typed for record in part.records), itemgetter("type"))
    if mean_likeness(list(map(profile_of, by_type))) > 0.6:
        return parts
    replaced = set(map(id, typed))
    return [piece for part in parts for piece in (_by_type(part) if id(part) in replaced else [part])]


def _is_typed(part: Part) -> bool:
    return all(type(record) is dict and type(record.get("type")) is str for record in part.records)


def _by_type(part: Part) -> list[Part]:
    groups = {records[0]["type"]: records for records in grouped(part.records, itemgetter("type"))}
    names = filter(is_writable, groups)
    return [Part(part.file_path, "$" + having("type", name), groups[name], name) for name in names]
