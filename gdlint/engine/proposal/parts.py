"""Where a file keeps records. A table is made of one or more such parts."""

import posixpath
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gdlint.engine.proposal.columns import Place
from gdlint.engine.proposal.quoting import anywhere, is_writable
from gdlint.engine.proposal.shapes import Shape, is_map, likeness, objects_in, sample, shape_of, telling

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


def part_of_file(file: str, root: Any) -> Part | None:
    if isinstance(root, list):
        return Part(file, "$[*]", records) if (records := objects_in(root)) else None
    if not isinstance(root, dict) or not root:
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
        inner = shape_of(_children(outer, key))
        if inner and not parts[0].keys and is_writable(key) and likeness(shape - {key}, inner - {key}) >= 0.6:
            below = (_descendants(part, key) for part in parts)
            return parts + [part for part in below if part.records]
    return parts


def _children(records: list[Any], key: str) -> list[Any]:
    lists = (record[key] for record in objects_in(records) if type(record.get(key)) is list)
    return objects_in(child for children in lists for child in children)


def _descendants(part: Part, key: str) -> Part:
    found, generation = [], part.records
    while generation := _children(generation, key):
        found += generation
    return Part(part.file, f"{part.selector}{anywhere(key)}[*]", found)
