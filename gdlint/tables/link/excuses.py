"""The names that a table lacks, but that are no errors."""

from collections.abc import Callable
from functools import cache, partial

from gdlint.core.finding import Id
from gdlint.core.id_index import IdIndex
from gdlint.core.shape import listed
from gdlint.tables.declare.table import Table

OTHER_NAMESPACES = "<other>"
"""In `external`, it stands for every namespace of which the table has no id."""


def excuses_of(table: Table, index: IdIndex) -> Callable[[Id], bool]:
    """Returns a test for the names that are `external` or `unsure`."""
    excuses_others = excuses_other_namespaces(table)
    if not (excuses_others or table.unsure):
        return table.is_external

    own = cache(partial(own_namespaces, table, index))

    def is_excused(name: Id) -> bool:
        is_foreign = excuses_others and _namespace_of(table, name) not in own()
        return is_foreign or table.is_external(name) or bool(table.unsure_setting(name))

    return is_excused


def excuses_other_namespaces(table: Table) -> bool:
    return OTHER_NAMESPACES in listed(table.raw.get("external"))


def own_namespaces(table: Table, index: IdIndex) -> set[str]:
    return {_namespace_of(table, name) for name in index.positions if name is not None}


def _namespace_of(table: Table, name: Id) -> str:
    """Ids with no `:` are one namespace."""
    namespace, colon, _ = str(table.matching.key(name)).partition(":")
    return namespace if colon else ""
