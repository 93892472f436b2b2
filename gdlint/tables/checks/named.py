"""The fields of a table that the settings name."""

from typing import Any

from gdlint.core.globs import id_matcher
from gdlint.tables.declare.reference import ReferenceField
from gdlint.tables.declare.table import Table
from gdlint.tables.declare.translation import LANGUAGE
from gdlint.tables.select.fields import Field


def fields_that_must_match(table: Table) -> list[Field]:
    """Returns the fields with which nothing would be checked if no record had them."""
    references = (declared.field for declared in table.reference_fields)
    return [
        *table.id_fields,
        *table.expected_aliases,
        *([table.abstract] if table.abstract else ()),
        *table.progression.fields,
        *references,
        *table.checks.comparing_fields,
        *_texts(table),
    ]


def has_file_for_each_language(table: Table) -> bool:
    return any(LANGUAGE in entry.glob.captures for entry in table.globs)


def _texts(table: Table) -> list[Field]:
    translation = table.translation
    if translation and not has_file_for_each_language(table):
        return list(translation.columns.values())
    return [translation.text] if translation and translation.text else []


def named_paths(table: Table) -> set[tuple[str, ...]]:
    """Returns the keys that lead from a record to each field that is named, as far as they are plain keys."""
    fields = [*fields_that_must_match(table), *table.checks.required, *table.aliases]
    paths = {plain_keys(field) for field in fields}
    for declared in table.reference_fields:
        holder = plain_keys(declared.field)
        if declared.by and holder:
            paths.add(holder[:-1] + plain_keys(declared.by))
    for assertion in table.checks.assertions:
        paths.update(tuple(name.split(".")) for name in assertion.fields if not name.startswith("^"))
    return {path[:length] for path in paths for length in range(1, len(path) + 1)}


def plain_keys(field: Field) -> tuple[str, ...]:
    """Returns `("drops", "item")` for `drops[*].item`."""
    if not field.is_own or not field.selector or field.selector.is_deep or not field.first_key:
        return ()
    return tuple(filter(None, field.selector.keys))


def is_read_inside(declared: ReferenceField, table: Table) -> bool:
    """A field may hold an id or an object, if another declaration says what is in the object."""
    others = (other for other in table.reference_fields if other is not declared)
    return any(_reads_inside(other, plain_keys(declared.field)) for other in others)


def _reads_inside(declared: ReferenceField, keys: tuple[str, ...]) -> bool:
    """Returns whether a declaration reads in the objects that some keys lead to."""
    selector = declared.field.selector
    if selector is None:
        return False
    if selector.is_deep:
        return True
    own_keys = list(selector.keys)
    if keys and own_keys[:1] == [None] and id_matcher(selector.starred_names or ["*"])(keys[0]):
        own_keys[0] = keys[0]
    reads_objects = declared.field.takes_keys or declared.logic or any(one.key for one in declared.references)
    passes_through = tuple(filter(None, own_keys))[: len(keys)] == keys
    return passes_through and bool(reads_objects or len(own_keys) > len(keys))


def field_within(field: Field, found: dict[str, Any]) -> str:
    """Returns the field that most likely has the id, where a field has found an object."""
    return f"{field.written}.{'id' if 'id' in found else next(iter(found))}"
