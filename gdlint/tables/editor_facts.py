"""What only an editor asks of the linked tables. A run of the rules never pays for it."""

from collections.abc import Iterator

from gdlint.core.shape import located
from gdlint.core.symbols import Namespace, References
from gdlint.documents.paths import Path
from gdlint.language.message import Message
from gdlint.tables.link.linked_file import LinkedFile, Record
from gdlint.tables.link.linked_tables import LinkedTables

_LISTS_OF_IDS = ("roots", "exits", "free", "unsure")
TITLE_KEYS = ("name", "Name", "title", "名称", "名字")
_MOST_ANCESTORS = 8


def references_by_file(tables: LinkedTables) -> dict[LinkedFile, list[References]]:
    """Returns each file's references. Its aliases and the keys of its translations count as such."""
    found: dict[LinkedFile, list[References]] = {file: [] for file in tables.files}
    for use in tables.uses:
        found[use.file].append(use.resolved)
    for file, own in found.items():
        table_file = file.table_file
        if table_file.is_translation:
            own.append(References(table_file.ids.column(file.place), [file.namespace], as_text=False))
        elif file.table.aliases:
            own.append(References(table_file.aliases.column(file.place), [file.namespace], as_text=False))
            own[-1].is_alias = True
    return found


def heirs_of(tables: LinkedTables, file_path: str) -> Iterator[LinkedFile]:
    """Yields the files whose records may inherit, at any remove, what is written in a file."""
    children: dict[Namespace, list[LinkedFile]] = {}
    for use in tables.uses_as("inherits"):
        for space in use.resolved.namespaces:
            children.setdefault(space, []).append(use.file)
    pending = [file.namespace for file in tables.files if file.file_path == file_path]
    while pending:
        for heir in children.pop(pending.pop(), ()):
            pending.append(heir.namespace)
            yield heir


def ids_in_settings(tables: LinkedTables, namespace: Namespace) -> Iterator[Path]:
    """Yields the path of each value in the settings that may be one of a namespace's ids."""
    table = next(table for table in tables.tables.values() if namespace in tables.namespaces_of(table))
    for key in _LISTS_OF_IDS:
        yield from (path for _, path in located(table.raw.get(key), (*table.setting, key)))
    for other in tables.tables.values():
        for declared in other.reference_fields:
            if any(table.name in reference.targets for reference in declared.references):
                yield from ((*declared.setting, "map", word) for word in declared.map)


def title_of(record: Record) -> object:
    """Returns the name that a record has or inherits."""
    row = record.file.rows.values[record.position]
    if not isinstance(row, dict):
        return None
    key = next((key for key in TITLE_KEYS if key in row), None)
    if key is None:
        return None
    return record.file.rows.subset([record.position]).member(key).unwrapped().values[0]


def inherited_fields(tables: LinkedTables, record: Record) -> list[Message]:
    """Returns a line for each ancestor, with the fields that the record takes from it."""
    row = record.file.rows.values[record.position]
    if not (record.file.origin and isinstance(row, dict)):
        return []
    by_origin: dict[Record, list[Message]] = {}
    for key, value in row.items():
        origin = record.file.origin(record.position, key)
        if origin != record:
            by_origin.setdefault(origin, []).append(Message("{key} = {value!r}", key=key, value=value))
    return [
        Message(
            "Inherits from {noun} {name!r}: {fields}",
            noun=origin.file.table.name,
            name=tables.record_id(origin.place),
            fields=fields,
        )
        for origin, fields in list(by_origin.items())[:_MOST_ANCESTORS]
    ]
