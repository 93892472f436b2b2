"""Finds a fraction, `true` or an object where a reference is declared. Nothing else would look at it."""

from collections.abc import Iterator
from typing import Any

from gdlint.core.finding import MAX_RELATED, Finding, Related, value_subject
from gdlint.documents.paths import Place
from gdlint.language.message import Message
from gdlint.tables.checks.census import FEW
from gdlint.tables.checks.invalid_shape import is_misshapen
from gdlint.tables.checks.named import field_within, is_read_inside
from gdlint.tables.declare.reference import ReferenceField
from gdlint.tables.declare.table import Table
from gdlint.tables.link.linked_file import LinkedFile


def odd_references(table: Table, files: list[LinkedFile]) -> Iterator[Finding]:
    judged = [file for file in files if not (file.is_base or file.rows.source.text_key)]
    for position, declared in enumerate(table.reference_fields):
        selector = declared.field.selector
        columns = [(file, odd) for file in judged for odd in file.readings[position].odd_values]
        if not (columns and selector and selector.names_one_field):
            continue
        types = (float, bool) if is_read_inside(declared, table) else (float, bool, dict)
        # `false` is a common way to say "none".
        values = {
            file.place(odd.path(index)): value
            for file, odd in columns
            for index, value in enumerate(odd.values)
            if value and type(value) in types and not is_misshapen(file.table_file, odd.path(index))
        }
        if len(values) > FEW:
            yield _of_all(declared, values)
        else:
            yield from (_of_one(declared, at, value) for at, value in values.items())


def _of_one(declared: ReferenceField, at: Place, value: Any) -> Finding:
    message = Message(
        "{field!r} holds {found!r}, which can be no id, so it is not checked",
        field=declared.field.written,
        found=_shown(value),
    )
    return Finding(at, message, _help(declared, value), subject=value_subject(value))


def _of_all(declared: ReferenceField, values: dict[Place, Any]) -> Finding:
    """So many have one cause: the data has a form that the settings do not know."""
    first, *others = values
    message = Message(
        "{count} values of {field!r} can be no id, so they are not checked: this one is {found!r}",
        count=len(values),
        field=declared.field.written,
        found=_shown(values[first]),
    )
    related = [Related(other, Message("this is one of them")) for other in others[:MAX_RELATED]]
    help, subject = _help(declared, values[first]), declared.field.written
    return Finding(first, message, help, related, subject=subject, is_of_group=True, excess=len(values))


def _shown(value: Any) -> Any:
    return Message("an object") if type(value) is dict else value


def _help(declared: ReferenceField, value: Any) -> Message:
    if type(value) is not dict:
        return Message("write an id, which is text or a whole number")
    inner = field_within(declared.field, value)
    return Message("write the id alone, or name its field in the settings, as in {field!r}", field=inner)
