"""The fields of a table that the settings name."""

from gdlint.tables.declare.table import Table
from gdlint.tables.declare.translation import LANGUAGE
from gdlint.tables.select.fields import Field


def fields_that_must_match(table: Table) -> list[Field]:
    """Returns the fields with which nothing would be checked if no record had them."""
    references = (declared.field for declared in table.reference_fields)
    return [
        *table.id_fields,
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
    fields = [*fields_that_must_match(table), *table.checks.required, *table.aliases, table.abstract]
    paths = {plain_keys(field) for field in fields if field}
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
