"""Where a file keeps records. A table is made of one or more such parts."""

import posixpath
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gdlint.analysis.spelling import common_start
from gdlint.inference.columns import Place
from gdlint.inference.quoting import anywhere, is_writable
from gdlint.inference.shapes import Shape, is_map, likeness, objects_in, sample, shape_of, telling
from gdlint.inference.words import ID, subject

Home = tuple[str, str, str]
"""The file, selector and label of a record's part."""


@dataclass(eq=False)
class Part:
    file: str
    selector: str
    records: list[Any]
    keys: list[str] | None = None
    """Each record's key, if they are the values of a map."""
    label: str = ""
    """The key or the type that they are found under."""

    @cached_property
    def shape(self) -> Shape:
        """Without fields such as `id` and `name`, which tell nothing apart."""
        return telling(shape_of(self.records))

    @property
    def folder(self) -> str:
        return posixpath.dirname(self.file)

    @property
    def stem(self) -> str:
        return posixpath.splitext(posixpath.basename(self.file))[0]


def common_folder(files: list[str]) -> str:
    return posixpath.dirname(common_start(*files))


def shared_title(parts: list[Part]) -> str:
    """What their files' names agree on, or else what their folder is about."""
    stems = [subject(part.stem).split() for part in parts]
    shared = " ".join(word for word in stems[0] if all(word in words for words in stems))
    return shared or subject(posixpath.basename(common_folder([part.file for part in parts])))


def parts_of_files(roots: dict[str, Any]) -> list[Part]:
    parts = [part for file, root in sorted(roots.items()) if (part := _part_of_file(file, root))]
    maps = {part.folder: part for part in parts if part.keys}
    return [
        _like(maps[part.folder], part) if part.selector == "$" and part.folder in maps else part
        for part in parts
    ]


def _like(neighbour: Part, part: Part) -> Part:
    """A map of one record cannot be told from a record, but for the maps beside it."""
    [root] = part.records
    as_map = Part(part.file, "$.*", objects_in(root.values()), list(root))
    is_alike = likeness(shape_of(as_map.records), shape_of(neighbour.records)) >= 0.5
    return as_map if len(as_map.records) == len(root) > 0 and is_alike else part


def _part_of_file(file: str, root: Any) -> Part | None:
    if isinstance(root, list):
        return Part(file, "$[*]", records) if (records := objects_in(root)) else None
    if not isinstance(root, dict):
        return None
    return Part(file, "$.*", list(root.values()), list(root)) if is_map([root]) else Part(file, "$", [root])


def parts_at(place: Place, homes: list[Home]) -> list[Part]:
    """The records nested in others, given the home of each outer record."""
    numbers = defaultdict(list)
    for number, owner in enumerate(place.owners):
        numbers[homes[owner]].append(number)
    return [
        Part(
            file,
            selector + place.steps,
            [place.values[number] for number in own],
            place.keys and [place.keys[number] for number in own],
            label,
        )
        for (file, selector, label), own in numbers.items()
    ]


def with_descendants(parts: list[Part]) -> list[Part]:
    """Where records hold more of their own sort, as in a tree, adds a part for those at any depth."""
    outer = objects_in(sample([record for part in parts for record in part.records]))
    shape = shape_of(outer)
    for key in dict.fromkeys(key for record in outer for key in record if type(record[key]) is list):
        children = _children(outer, key)
        inner = shape_of(children)
        is_alike = inner and likeness(shape - {key}, inner - {key}) >= 0.6
        if is_alike and not parts[0].keys and is_writable(key) and not _repeat(children, parts):
            below = (_descendants(part, key) for part in parts)
            return parts + [part for part in below if part.records]
    return parts


def _repeat(children: list[Any], parts: list[Part]) -> bool:
    """Whether they name the outer records, as `"needs": [{"id": "farm"}]` does."""
    fields = [field for child in children[:3] for field in child]
    field = next(filter(ID.is_all_of, fields), fields[0] if fields else "")
    known = {repr(record.get(field)) for part in parts for record in objects_in(part.records)}
    return sum(repr(child.get(field)) in known for child in children) >= len(children) / 2


def _children(records: list[Any], key: str) -> list[Any]:
    lists = (record[key] for record in objects_in(records) if type(record.get(key)) is list)
    return objects_in(child for children in lists for child in children)


def _descendants(part: Part, key: str) -> Part:
    found, generation = [], part.records
    while generation := _children(generation, key):
        found += generation
    return Part(part.file, f"{part.selector}{anywhere(key)}[*]", found)
