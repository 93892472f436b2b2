"""Leaves out the tables from which nothing would be checked."""

from gdlint.inference.draft import Draft


def worth_declaring(tables: list[Draft]) -> list[Draft]:
    references = [found for table in tables for found in table.references]
    used = {
        target.table
        for found in references
        for target in found.targets
        if not (found.doubt and target.table.is_inner)
    }
    for table in tables:
        if table not in used and not _needs_own_ids(table):
            table.identity = None
    for table in tables:
        table.references = [one for one in table.references if all(t.table.identity for t in one.targets)]
    return [table for table in tables if table.identity or table.references]


def _needs_own_ids(table: Draft) -> bool:
    """With nothing referring to it, ids serve to find repeats and gaps, and to say where a finding is."""
    identity = table.identity
    if identity is None or not identity.is_sure:
        return False
    if table.is_inner:
        return bool(table.references) and not identity.repeats and not identity.is_by_file
    if not identity.fields:
        return bool(table.references) or len(table.files) > 1
    return bool(table.references) or (table.size > 1 and not table.inner)
