"""A table and a reference, as they will be proposed."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from gdlint.inference.columns import Column, Place
from gdlint.inference.identity import Identity
from gdlint.inference.parts import Part
from gdlint.language.message import Message


@dataclass(eq=False)
class Draft:
    title: str
    """What its records are called, in plain words."""
    parts: list[Part]
    identity: Identity | None
    spares: list[Identity] = field(default_factory=list)
    """Other ways to name its records."""
    depth: int = 0
    """How many tables, or wrappers of tables, are around it."""
    is_inner: bool = False
    """Its records lie inside another table's."""
    inner: list["Draft"] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    objects: list[Place] = field(default_factory=list)
    references: list["Reference"] = field(default_factory=list)

    @cached_property
    def files(self) -> list[str]:
        return sorted({part.file for part in self.parts})

    @cached_property
    def selectors(self) -> list[str]:
        return list(dict.fromkeys(part.selector for part in self.parts))

    @cached_property
    def record_files(self) -> list[str]:
        return [part.file for part in self.parts for _ in part.records]

    @property
    def is_active(self) -> bool:
        """False where all that it would declare is doubtful."""
        return bool(self.identity) or any(not found.doubt for found in self.references)

    @property
    def size(self) -> int:
        return len(self.record_files)


class Target(NamedTuple):
    table: Draft
    identity: Identity


@dataclass(eq=False)
class Reference:
    column: Column
    targets: list[Target]
    found: int
    """How many different values are ids."""
    unknown: list[Any]
    blanks: list[str]
    """Values that mean "none"."""
    external: list[str]
    """Ids, or patterns, that seem to be the engine's."""
    doubt: Message | None = None
    is_patchy: bool = False
    """Too many of its values are unknown."""
    role: str = ""
    remark: Message | None = None
