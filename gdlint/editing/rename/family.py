"""Finds everything that must change together when one id is renamed."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from gdlint.core.finding import Id
from gdlint.core.symbols import Namespace
from gdlint.documents.paths import Place
from gdlint.editing.occurrences import (
    Occurrence,
    candidates_in,
    definitions,
    fields_of,
    readable_designs,
    uses,
)
from gdlint.editing.tokens import Token, tokens_of, written_value
from gdlint.engine.unit import Unit


class Identity(NamedTuple):
    """This is what is renamed. Of an id of several fields it is one, in all the ids that start alike."""

    namespace: Namespace
    key: tuple[str | int, ...]
    """These are the fields up to that one, with all their spellings made one."""


class Member(NamedTuple):
    """A member is one id of a family."""

    entry: Token
    """It joined by this token, which is under the cursor or spells an earlier member too."""
    occurrences: list[Occurrence]

    @property
    def namespace(self) -> Namespace:
        return self.entry.occurrence.namespaces[0]

    @property
    def definitions(self) -> list[Occurrence]:
        return [found for found in self.occurrences if _defines(found)]

    def tokens(self) -> Iterator[Token]:
        """Yields those that spell the id, and not those that stand for it through `map`."""
        for found in self.occurrences:
            place = found.field_places[self.entry.field]
            if place and not is_mapped(found):
                yield Token(found, self.entry.field, place)


def is_mapped(occurrence: Occurrence) -> bool:
    """Returns whether it is the settings that say which id a name stands for."""
    written_form = occurrence.column.written_form
    return written_form is not None and written_form(occurrence.position, occurrence.name) is None


def loose_key(namespace: Namespace, name: Id) -> tuple[str, ...]:
    """Returns what an id has in common with all that may match it."""
    return tuple(map(str, _key(namespace, name)))


def _key(namespace: Namespace, name: Id) -> tuple[str | int, ...]:
    return fields_of(namespace.index.matching.key(namespace.stem(name) if isinstance(name, str) else name))


def identity_of(occurrence: Occurrence, field: int) -> Identity | None:
    """Returns None for a name that is no id, and so keeps its spelling."""
    name, symbol, space = occurrence.name, occurrence.symbol, occurrence.namespaces[0]
    if symbol and not occurrence.is_typo:
        if loose_key(space, name) != loose_key(space, symbol.name):
            return Identity(space, loose_key(space, name))  # It is an alias.
        name = symbol.name
    elif field + 1 == len(fields_of(name)) and space.stem(str(name)) == str(name):
        return None
    # A missing level is still its building's, and a form that only another language has is still its text's.
    return Identity(space, _key(space, name)[: field + 1])


def family_of(unit: Unit, start: Token) -> list[Member]:
    """A token that spells two ids, such as an id that is also a reference, renames both."""
    members: dict[Identity, Member] = {}
    entries = [start]
    while entries:
        joined: list[Token] = []
        for entry in entries:
            identity = identity_of(entry.occurrence, entry.field)
            if identity and identity not in members:
                members[identity] = Member(entry, _occurrences_of(entry, identity))
                joined += members[identity].tokens()
        entries = list(_tokens_in_the_places_of(unit, joined))
    return list(members.values())


def _defines(occurrence: Occurrence) -> bool:
    return occurrence.references is None or occurrence.references.is_alias


def _occurrences_of(entry: Token, identity: Identity) -> list[Occurrence]:
    design, space = entry.occurrence.design, identity.namespace
    wanted = tuple(map(str, identity.key))

    def may_match(name: Id) -> bool:
        return loose_key(space, name)[: len(wanted)] == wanted

    defined = list(definitions(design, space, may_match))
    columns = [
        references
        for references in design.model.references_in()
        # An alias that clashes with an id is another record's.
        if space in references.namespaces and not (references.is_alias and defined)
    ]
    found = chain(defined, *(uses(design, references, may_match) for references in columns))
    return [occurrence for occurrence in found if identity_of(occurrence, entry.field) == identity]


def _tokens_in_the_places_of(unit: Unit, tokens: list[Token]) -> Iterator[Token]:
    by_file: dict[str, set[Place]] = {}
    for token in tokens:
        by_file.setdefault(token.place.file, set()).add(token.place)
    for file_path, places in by_file.items():
        yield from _tokens_at_places(unit, file_path, places)


def _tokens_at_places(unit: Unit, file_path: str, places: set[Place]) -> Iterator[Token]:
    document = unit.files[file_path].document
    texts = {str(written_value(document, place.path)) for place in places}

    def may_match(name: Id) -> bool:
        return any(text in str(field) for text in texts for field in fields_of(name))

    for design in readable_designs(unit, file_path):
        for found in candidates_in(design, file_path, may_match):
            yield from (token for token in tokens_of(found) if token.place in places and not is_mapped(found))
