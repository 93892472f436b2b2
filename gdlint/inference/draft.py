"""What a proposal is made of while it is worked out. File paths start at the settings' folder."""

import posixpath
import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from gdlint.analysis.spelling import common_start
from gdlint.core.shape import Json
from gdlint.inference.words import TESTS, subject
from gdlint.language.message import Message

Value = str | int
Steps = tuple[str, ...]
"""Pieces of JSONPath, such as `.drops`, `[*]` and `.*`."""


class Part(NamedTuple):
    """The records that one selector finds in one file."""

    file_path: str
    selector: str
    records: list[Any]
    name: str = ""
    """This is the key, the sheet or the type that they are filed under."""
    keys: list[str] | None = None
    """These are the records' keys, where an object holds them."""
    sheet: str | None = None
    is_grid: bool = False
    """The records are the rows of a sheet or of a CSV file."""


class Rank(IntEnum):
    """How surely some values are ids. The lower, the surer."""

    ID = 0
    NAME = 1
    FIRST_FIELD = 2
    WORD = 3
    """An item in a list of words, or the key of a text."""
    UNIQUE = 4
    """A field that just happens not to repeat."""


@dataclass(eq=False)
class Key:
    """Something that may be a table's id."""

    table: "Draft" = field(repr=False)
    written: str
    """This is its field, as the settings write it."""
    values: list[Value] = field(repr=False)
    rank: Rank
    is_file_scoped: bool = False
    is_borrowed: bool = False
    """Its values are another table's ids, so they are defined there."""
    step: str | None = None
    """A field, such as a level, that tells apart the records which share a value."""

    @property
    def is_spare(self) -> bool:
        """Whether its table has a likelier id of its sort, so that a reference to this must be plain."""
        likelier = (key for key in self.table.keys if key.rank < self.rank < Rank.UNIQUE)
        return any(type(key.values[0]) is type(self.values[0]) for key in likelier)

    @cached_property
    def repeats(self) -> int:
        return len(self.values) - len(set(self.values))

    @cached_property
    def spellings(self) -> set[str]:
        return set(map(str.casefold, map(str, self.values)))

    @cached_property
    def of_rows(self) -> "Key":
        """The id that it makes together with its `step`."""
        return Key(self.table, self.written, self.values, self.rank)

    @cached_property
    def prefix(self) -> str:
        """The first word of all its values, by which a mod keeps its ids apart from the game's."""
        texts = sorted(set(map(str, self.values)))
        margin = len(texts) // 10
        start = common_start(texts[margin], texts[-1 - margin]) if len(texts) > 1 else ""
        word = re.match(r"[\w.-]+:|[A-Za-z]+[_.]|[a-z]{2,4}(?=[A-Z]|$)|[A-Z]{2,4}(?=[A-Z][a-z])", start)
        return word[0] if word else ""


@dataclass(eq=False)
class Guess:
    """A reference that is proposed."""

    steps: Steps
    targets: list[Key]
    settings: Json = field(default_factory=dict)
    """These are its settings, apart from `to`."""
    name: str = ""
    """The key that says what the field is."""
    is_named: bool = False
    """It is named after its target."""
    is_declared: bool = False
    """The data itself says what its target is."""
    is_after_lead: bool = False
    """Its ids are words that follow a command or a marker in longer text."""
    matched: int = 0
    """So many different values were ids when it was guessed."""
    share: float = 0
    """This is the share of its different values that were ids."""
    values: Collection[Value] = field(default=(), repr=False)
    """These are its field's values, as they are written."""
    case: str | None = None
    """With `by`, it holds for this value."""
    doubt: Message | None = None
    """This says why it is written only as a comment."""


@dataclass(eq=False)
class Draft:
    """A table that is proposed, or that the settings have already."""

    name: str
    parts: list[Part] = field(default_factory=list, repr=False)
    keys: list[Key] = field(default_factory=list, repr=False)
    guesses: list[Guess] = field(default_factory=list, repr=False)
    settings: Json = field(default_factory=dict)
    """These are its settings, apart from `refs`. One that is set early wins over a later one."""
    outer: "Draft | None" = field(default=None, repr=False)
    """Its records lie within those of this table."""
    steps: list[Steps] = field(default_factory=list)
    """These are the ways from a record of `outer` to its own."""
    notes: dict[str, Message] = field(default_factory=dict)
    """These are comments, by the key of the setting that they follow."""
    strays: list[str] = field(default_factory=list)
    """These few of its files lack the id. They are excluded, so that one glob can take in the rest."""
    is_view: bool = False
    """It only gives another table's records a second set of ids."""
    is_of_files: bool = False
    """Its records are files that are never opened."""
    is_given: bool = False
    """It is in the settings already, so `settings` has only what is added to it."""

    @cached_property
    def subject(self) -> str:
        return subject(self.name) or self.name

    @cached_property
    def records(self) -> list[Any]:
        return [record for part in self.parts for record in part.records]

    @cached_property
    def file_paths(self) -> list[str]:
        return list(dict.fromkeys(part.file_path for part in self.parts))

    @cached_property
    def folder(self) -> str:
        return common_folder(self.file_paths)

    @cached_property
    def is_for_tests(self) -> bool:
        """Whether its files only serve a program's tests, so that the game cannot refer to them."""
        return not self.is_given and any(map(TESTS.is_all_of, self.folder.split("/")))

    @cached_property
    def field_counts(self) -> Counter[str]:
        return count_fields(self.records)


def folded(value: object) -> str:
    return str(value).casefold()


def count_fields(records: list[Any]) -> Counter[str]:
    """Returns how many of some records have each field, in the order in which the fields first come."""
    counts: Counter[str] = Counter()
    for fields, count in Counter(tuple(record) for record in records if type(record) is dict).items():
        for name in fields:
            counts[name] += count
    return counts


def common_folder(file_paths: list[str]) -> str:
    return posixpath.dirname(common_start(*file_paths)) if file_paths else ""


def shared_folder_names(file_paths: list[str]) -> list[str]:
    """Returns the names that every file has among its folders, the innermost first."""
    folders = [folder.split("/") for folder in dict.fromkeys(map(posixpath.dirname, file_paths))]
    return [name for name in reversed(folders[0]) if all(name in other for other in folders)]


@lru_cache(maxsize=65536)
def stem_of(file_path: str) -> str:
    return posixpath.splitext(posixpath.basename(file_path))[0]


def suffix_of(file_path: str) -> str:
    return posixpath.splitext(file_path)[1]
