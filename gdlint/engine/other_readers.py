"""Looks at what else refers through a value before a fix respells it, as that reference would break."""

from functools import cache

from gdlint.core.finding import Id
from gdlint.core.symbols import References
from gdlint.documents.paths import Place
from gdlint.engine.design import Design


class OtherReaders:
    def __init__(self) -> None:
        self._references_in = cache(_references_in)
        self._places_of = cache(_places_of)

    def accept(self, design: Design, place: Place, name: Id | None) -> bool:
        """Returns whether some reference reads a name at a place, and finds its record."""
        return any(
            references.find(name) is not None and place in self._places_of(design, references)
            for references in self._references_in(design, place.file)
        )


def _references_in(design: Design, file_path: str) -> list[References]:
    return design.model.references_in(file_path)


def _places_of(design: Design, references: References) -> set[Place]:
    column = references.column
    return {design.place(column.address(index)) for index in range(len(column.names))}
