"""Reads the renamed files, as only that shows a name that splits packed text, or that means "none"."""

import posixpath

from gdlint.core.finding import Id
from gdlint.core.symbols import Column, References
from gdlint.documents.paths import Place
from gdlint.editing.rename.family import Member, is_mapped, loose_key
from gdlint.engine.design import Design
from gdlint.engine.unit import Unit
from gdlint.language.message import Message, UserError

NewNames = list[tuple[Member, str]]


def check_result(unit: Unit, trial: Unit, names: NewNames, may_break: Place | None) -> None:
    """Raises `UserError` unless every token has its new name, and every reference still has a record."""
    if trial.files.keys() != unit.files.keys() or len(trial.designs) != len(unit.designs):
        raise _misread(names)
    for before, after in zip(unit.designs, trial.designs, strict=True):
        if not before.is_readable:
            continue
        own = [(member, name) for member, name in names if member.entry.occurrence.design is before]
        if not _reads_alike(before, after, own):
            raise _misread(names)
        # These follow the settings, which the trial leaves as they are.
        mapped = {found.place for member, _ in own for found in member.occurrences if is_mapped(found)}
        for old, new in zip(before.model.references_in(), after.model.references_in(), strict=True):
            for position in _lost(old, new):
                place = before.place(old.column.address(position))
                if place not in mapped and place != may_break:
                    _refuse_broken_reference(unit, place, old.column.names[position])


def _misread(names: NewNames) -> UserError:
    _, name = names[0]
    return UserError(Message("{name!r} would not be read as this id everywhere that it is used", name=name))


def _reads_alike(before: Design, after: Design, names: NewNames) -> bool:
    if not after.is_readable:
        return False
    old_columns, new_columns = _columns(before), _columns(after)
    if [len(column.names) for column in old_columns] != [len(column.names) for column in new_columns]:
        return False
    twins = dict(zip(map(id, old_columns), new_columns, strict=True))
    return all(_has_name(member, name, twins) for member, name in names)


def _columns(design: Design) -> list[Column]:
    defining = [space.definitions for space in design.model.symbols.namespaces]
    return defining + [references.column for references in design.model.references_in()]


def _has_name(member: Member, name: str, twins: dict[int, Column]) -> bool:
    space, field = member.namespace, member.entry.field
    for token in member.tokens():
        old = token.occurrence
        found = twins[id(old.column)].names[old.position]
        wanted = (*old.name[:field], name, *old.name[field + 1 :]) if isinstance(old.name, tuple) else name
        if found is None or loose_key(space, found) != loose_key(space, wanted):
            return False
    return True


def _lost(old: References, new: References) -> list[int]:
    """Returns the indices of the names that meant a record, and would mean none."""
    is_untouched = all(
        one.index is other.index for one, other in zip(old.namespaces, new.namespaces, strict=True)
    )
    if is_untouched and old.column.names is new.column.names:
        return []
    pairs = list(zip(old.column.names, new.column.names, strict=True))
    lost = {(was, now) for was, now in set(pairs) if not _is_known(new, now) and _is_known(old, was)}
    return [position for position, pair in enumerate(pairs) if pair in lost]


def _is_known(references: References, name: Id | None) -> bool:
    if name is None:
        return False
    return references.find(name) is not None or any(
        space.is_external(name) for space in references.namespaces
    )


def _refuse_broken_reference(unit: Unit, place: Place, name: object) -> None:
    location = unit.files[place.file].document.locate(place.path)
    where = location.in_words(posixpath.basename(place.file))
    raise UserError(Message("that would break the reference to {name!r} at {where}", name=name, where=where))
