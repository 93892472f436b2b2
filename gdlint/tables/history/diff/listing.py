"""Lists the records of one revision of a file, whether it holds tables or a built-in kind."""

from collections.abc import Callable, Container, Iterator
from typing import Any, NamedTuple

from gdlint.core.finding import Id
from gdlint.core.id_index import EXACT, Matching
from gdlint.documents.document import Document, Location
from gdlint.documents.paths import Path
from gdlint.tables.declare.translation import LANGUAGE
from gdlint.tables.extract.table_file import TableFile

_CONTAINERS = (dict, list)


class Owner(NamedTuple):
    """Says among which records an id means one thing. A record may move freely among one owner's files."""

    name: str
    """The name of a table or of a built-in kind."""
    is_kind: bool = False
    file_path: str | None = None
    """It is set where each file has ids of its own."""
    language: str | None = None
    """It is set for a translation."""


class Listing(NamedTuple):
    """The records that one file has for one table, as columns."""

    owner: Owner
    table: str
    """For a built-in kind this is the key of a list, such as `screens`, or the kind's name for the rest."""
    document: Document
    ids: list[Id | None]
    values: list[Any]
    path: Callable[[int], Path]
    matching: Matching = EXACT
    id_keys: Container[str | None] = ()
    inner_records: Container[int] = ()
    """The identities of the values that are listed as records of their own."""


class Listed(NamedTuple):
    """One revision of one record."""

    listing: Listing
    position: int

    @property
    def id(self) -> Id | None:
        return self.listing.ids[self.position]

    @property
    def value(self) -> Any:
        """What is written in the record, without the records inside it, whose changes are their own."""
        return without(self.listing.values[self.position], self.listing.inner_records)

    @property
    def contents(self) -> Any:
        """Its value without its id. Of a name that is its own id, nothing is left."""
        value = self.value
        if self.id is None:
            return value
        if isinstance(value, dict):
            return {key: member for key, member in value.items() if key not in self.listing.id_keys}
        return {} if self.listing.owner.is_kind else value

    @property
    def location(self) -> Location:
        return self.listing.document.locate(self.listing.path(self.position))


def list_tables(table_files: list[TableFile]) -> list[Listing]:
    """Takes the tables of one file. A record with no id is left to another table that holds it."""
    listings: list[Listing] = []
    identities: set[int] = set()
    earlier: list[TableFile] = []
    for table_file in sorted(table_files, key=lambda one: not one.table.has_id):
        table, records = table_file.table, table_file.records
        if table.find and not table.has_id:  # These are references in code, which git shows better.
            continue
        if not table.has_id and earlier:
            paths = map(records.path, range(len(records)))
            records = records.where(
                all(one.record_holding(path) is None for one in earlier) for path in paths
            )
        if table.reads_values and records:
            identities.update(id(value) for value in records.values if isinstance(value, _CONTAINERS))
            earlier.append(table_file)
        owner = Owner(
            table.name,
            file_path=table_file.file_path if table.is_file_scoped else None,
            language=table_file.captures[LANGUAGE] if table_file.is_translation else None,
        )
        ids = table_file.ids.matches.by_record(len(records))
        matching = table.matching._replace(by_spelling=table.matching.by_spelling or table_file.by_spelling)
        listings.append(
            Listing(
                owner,
                table.name,
                table_file.document,
                ids,
                records.values,
                records.path,
                matching,
                {field.first_key for field in table.id_fields},
                identities,
            )
        )
    return listings


def list_design(kind_name: str, document: Document, is_joined: bool) -> Iterator[Listing]:
    """Each top-level list is a table. All the other keys together are one record with no id."""
    owner = Owner(kind_name, is_kind=True, file_path=None if is_joined else document.file_path)
    design = document.value if isinstance(document.value, dict) else {}
    for key, items in design.items():
        if isinstance(items, list):
            ids = list(map(_id_in_design, items))
            id_keys = ("id",) if _have_ids(items) else ("from", "to")
            yield Listing(owner, key, document, ids, items, _path_in(key), id_keys=id_keys)
    if rest := {key: value for key, value in design.items() if not isinstance(value, list)}:
        yield Listing(owner, kind_name, document, [None], [rest], lambda index: ())


def outside_records(table_files: list[TableFile]) -> Any:
    """Returns what a file holds beside its records, or None where that cannot be told."""
    values = [value for one in table_files if one.table.reads_values for value in one.records.values]
    root = table_files[0].document.value
    if not all(isinstance(value, _CONTAINERS) for value in values):
        return None
    records = set(map(id, values))
    return None if id(root) in records else without(root, records)


def without(value: Any, records: Container[int]) -> Any:
    """Returns a value without the records inside it, and without a list or an object that held only those."""
    if not (records and isinstance(value, _CONTAINERS)):
        return value
    kept = {}
    for step, member in value.items() if isinstance(value, dict) else enumerate(value):
        if id(member) not in records:
            rest = without(member, records)
            if rest or not member:
                kept[step] = rest
    return kept if isinstance(value, dict) else list(kept.values())


def _have_ids(items: list[Any]) -> bool:
    return any(isinstance(item, dict) and "id" in item for item in items)


def _path_in(key: str) -> Callable[[int], Path]:
    return lambda index: (key, index)


def _id_in_design(item: Any) -> Id | None:
    """A name in a list of names is its own id, and an edge is known by its ends."""
    name = item.get("id") if isinstance(item, dict) else item
    if isinstance(name, str | int):
        return name
    ends = (item.get("from"), item.get("to")) if isinstance(item, dict) else (None, None)
    first, second = ends
    return (first, second) if isinstance(first, str | int) and isinstance(second, str | int) else None
