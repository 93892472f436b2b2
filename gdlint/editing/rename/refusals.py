"""Each check here raises `UserError` if an id cannot be renamed, or cannot have some name."""

import posixpath

from gdlint.analysis.conditions import tokens as condition_tokens
from gdlint.editing.cells import refuse_cells
from gdlint.editing.occurrences import fields_of
from gdlint.editing.rename.family import Member, loose_key
from gdlint.editing.rename.spelling import spells_its_name
from gdlint.engine.unit import Unit
from gdlint.language.message import Message, UserError


def check_readable(unit: Unit, file_path: str) -> None:
    for design in unit.designs:
        if unit.files[file_path] not in design.files:
            continue
        for file in design.files:
            if file.document.fault and not file.is_asset:
                message = Message(
                    "{file} has a syntax error, which may hide a use of this id",
                    file=posixpath.basename(file.file_path),
                )
                raise UserError(message, Message("mend that first"))


def check_editable(unit: Unit, family: list[Member]) -> None:
    for member in family:
        _check_spelled_out(unit, member)
    tokens = [token for member in family for token in member.tokens()]
    for token in tokens:
        file_path, occurrence = token.place.file, token.occurrence
        file = posixpath.basename(file_path)
        if unit.settings.is_generated(file_path):
            message = Message("{name!r} is written in {file}, which is generated", name=token.name, file=file)
            source = occurrence.design.model.source_of(occurrence.column.address(occurrence.position))
            raise UserError(message, source)
        if unit.files[file_path].is_base:
            raise UserError(
                Message("{name!r} is written in the base file {file}", name=token.name, file=file)
            )
    refuse_cells(unit, [token.place for token in tokens])


def _check_spelled_out(unit: Unit, member: Member) -> None:
    name = member.entry.name
    nowhere = [found.place for found in member.occurrences if not found.field_places[member.entry.field]]
    unspelled = [
        token.place
        for token in member.tokens()
        if not spells_its_name(unit.files[token.place.file].document, token)
    ]
    for place in [*nowhere, *unspelled]:
        message = Message(
            "{name!r} comes from the path or the order of its record in {file}",
            name=name,
            file=posixpath.basename(place.file),
        )
        raise UserError(message, Message("move the file or the record, then correct the references"))


def check_name(member: Member, name: str) -> None:
    """Checks that the name is free, also among the ids that one reference could mean as well."""
    space, entry = member.namespace, member.entry
    columns = [one for one in entry.occurrence.design.model.references_in() if space in one.namespaces]
    is_in_condition = any(found.column.is_in_condition for found in member.occurrences)
    if is_in_condition and [token.kind for token in condition_tokens(name)] != ["name"]:
        help = Message("use letters, digits and _, and start with a letter")
        raise UserError(Message("a condition could not read {name!r}", name=name), help)
    old_start = fields_of(entry.occurrence.name)[: entry.field + 1]
    new_start = (*old_start[:-1], name)
    is_composite = isinstance(entry.occurrence.name, tuple)
    for rival in dict.fromkeys([space, *(other for one in columns for other in one.namespaces)]):
        old, new = (loose_key(rival, start if is_composite else start[0]) for start in (old_start, new_start))
        if rival is space and old == new:
            continue
        for taken in rival.index.positions:
            if taken is not None and loose_key(rival, taken)[: len(new)] == new:
                shown = fields_of(taken)[: len(new)] if entry.field else fields_of(taken)[0]
                raise UserError(Message("{noun} {name!r} already exists", noun=rival.noun, name=shown))
    if not entry.field and space.is_external(name) and not space.is_external(entry.name):
        raise UserError(Message("the engine already defines {name!r}", name=name))
