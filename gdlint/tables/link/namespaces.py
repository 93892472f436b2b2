"""The ids of one table, or of one file of it, as one column."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain

from gdlint.core.finding import Address, Id
from gdlint.core.id_index import IdIndex
from gdlint.core.symbols import Column
from gdlint.tables.declare.table import Table
from gdlint.tables.extract.table_file import TableFile


def joined_column(names: Sequence[Id | None], columns: Sequence[Column]) -> Column:
    """Returns one column for several. `names` are all of theirs, in order."""
    starts = list(accumulate((len(column.names) for column in columns), initial=0))

    def find(index: int) -> tuple[Column, int]:
        number = bisect_right(starts, index) - 1
        return columns[number], index - starts[number]

    def address(index: int) -> Address:
        column, own_index = find(index)
        return column.address(own_index)

    def field_addresses(index: int) -> Sequence[Address | None]:
        column, own_index = find(index)
        return column.field_addresses(own_index) if column.field_addresses else [column.address(own_index)]

    has_fields = any(column.field_addresses for column in columns)
    return Column(names, address, field_addresses=field_addresses if has_fields else None)


def index_of(table: Table, files: Sequence[TableFile]) -> IdIndex:
    """Returns the index of the ids of some files, which is kept while none of them changes."""

    def build() -> IdIndex:
        names = list(chain.from_iterable(file.ids.names for file in files))
        by_spelling = table.matching.by_spelling or any(map(_blurs_types, files))
        return IdIndex(names, table.matching._replace(by_spelling=by_spelling), _aliases(table, files))

    return files[0].memo.get("index", files, build) if files else build()


def _blurs_types(file: TableFile) -> bool:
    """Keys and paths are always text, so an integer matches them by its decimal spelling."""
    fields = file.table.id_fields
    return file.by_spelling or (len(fields) > 1 and any(field.is_template for field in fields))


def _aliases(table: Table, files: Sequence[TableFile]) -> Iterator[tuple[Id, int]]:
    start = 0
    for file in files:
        ids = file.ids
        for alias, record in zip(file.aliases.names, file.aliases.records, strict=True):
            if record in ids.matches.index_of_record:
                yield alias, start + ids.matches.index_of_record[record]
        if table.translation:
            # Code asks for `egg`, and the game picks `egg_one` or `egg_other`.
            texts = ((name, index) for index, name in enumerate(ids.names, start) if isinstance(name, str))
            yield from ((table.translation.stem(name), index) for name, index in texts)
        start += len(ids.names)
