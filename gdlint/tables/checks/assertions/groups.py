"""Sorts a table's records into the groups of an assertion's `per` and `order`."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, chain
from typing import Any

from gdlint.tables.checks.assertions.assertion import Assertion
from gdlint.tables.checks.records import as_keys, base_first, records_in_play, records_refusing
from gdlint.tables.expressions.compiler import Dialect
from gdlint.tables.expressions.values import date_in, number_in
from gdlint.tables.link.linked_file import LinkedFile, Record
from gdlint.tables.select.fields import Field

_MOST_DIGITS = 30


class Grouping:
    """The records of all a table's files are counted through, and a group is a list of those indices."""

    def __init__(self, assertion: Assertion, files: list[LinkedFile], dialect: Dialect) -> None:
        self.files = base_first(files)
        self.dialect = dialect
        self._starts = list(accumulate((len(file.rows) for file in self.files), initial=0))
        self.per = {field.written: self._values_of(field, as_id=True) for field in assertion.per}
        self.order = self._values_of(assertion.order, as_id=False) if assertion.order else None
        self.groups = self._group(self._indices(records_in_play))
        keys = [
            *(name.partition(".")[0] for name in assertion.fields),
            *(one.first_key for one in assertion.grouping_fields),
        ]
        if refused := set(self._indices(lambda file: records_refusing(file, keys))):
            self.groups = list(filter(refused.isdisjoint, self.groups))
        if self.order is not None:
            self._sort(self.order)

    def joined(self, values_in: Callable[[LinkedFile], list[Any]]) -> list[Any]:
        return list(chain.from_iterable(map(values_in, self.files)))

    def record(self, index: int) -> Record:
        position = bisect_right(self._starts, index) - 1
        return Record(self.files[position], index - self._starts[position])

    def _values_of(self, field: Field, as_id: bool) -> list[Any]:
        """As an id, a sheet's `1.10` is not `1.1`."""
        spelled_types = [float] if as_id else []
        return self.joined(lambda file: field.one(file.rows).spelled(spelled_types).by_record(len(file.rows)))

    def _indices(self, records_of: Callable[[LinkedFile], Iterable[int]]) -> list[int]:
        files = zip(self.files, self._starts, strict=False)
        return [start + record for file, start in files for record in records_of(file)]

    def _group(self, indices: list[int]) -> list[list[int]]:
        if not self.per:
            return [indices] if indices else []
        columns = (as_keys(values, self.dialect.by_spelling) for values in self.per.values())
        keys = list(zip(*columns, strict=True))
        groups: dict[tuple[Any, ...], list[int]] = {}
        for index in indices:
            groups.setdefault(keys[index], []).append(index)
        return [group for key, group in groups.items() if None not in key]

    def _sort(self, values: list[Any]) -> None:
        types = set(map(type, values))
        if type(None) in types:
            self.groups = [[index for index in group if values[index] is not None] for group in self.groups]
        keys: Sequence[Any] = values if types <= {int, float, type(None)} else list(map(_sort_key, values))
        for group in self.groups:
            group.sort(key=keys.__getitem__)


def _sort_key(value: Any) -> tuple[int, Any]:
    """Numbers come first, then dates, then other text, in which `Lv2` is before `Lv10`."""
    if type(value) in (int, float):
        return 0, value
    text = str(value)
    if (number := number_in(text)) is not None:
        return 0, number
    if (seconds := date_in(text)) is not None:
        return 1, seconds
    return 2, re.sub("[0-9]+", lambda digits: digits[0].zfill(_MOST_DIGITS), text)
