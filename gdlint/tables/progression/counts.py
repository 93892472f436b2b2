"""How many a reference gives, spends or requires, and how often a record can be used."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from gdlint.core.finding import Finding
from gdlint.core.shape_messages import wrong_value
from gdlint.documents.paths import Path, Span, steps_of, value_at
from gdlint.language.message import Message
from gdlint.tables.expressions.compiler import Dialect
from gdlint.tables.expressions.expression import as_number
from gdlint.tables.expressions.values import Number, Unworkable, exact_float, number_in
from gdlint.tables.extract.mentions import starred_part
from gdlint.tables.link.linked_file import LinkedFile, Use
from gdlint.tables.progression.declaration import VALUE, Count
from gdlint.tables.select.fields import Field
from gdlint.tables.select.matches import Matches, unwrap

Amount = Number | None
"""None stands for an amount that is faulty, and so could be anything."""


def amount_of(value: object) -> Amount:
    """Returns a value as a number, if it is one or spells one."""
    if isinstance(value, str):
        return number_in(value)
    number = as_number(exact_float(value) if isinstance(value, float) else value)
    return None if isinstance(number, Unworkable) else number


def wrong_count(path: Path, value: object) -> Finding:
    if amount_of(value) is None:
        return wrong_value(path, value, "type", {"type": "number"})
    return wrong_value(path, value, "minimum", {"minimum": 0})


class Limits:
    """How often each record of a file can be used, if not without end."""

    def __init__(self, file: LinkedFile) -> None:
        self.by_record: dict[int, Amount] = {}
        self.faults: list[Finding] = []
        limit = file.table.progression.limit
        if not isinstance(limit, Field):
            self.by_record = dict.fromkeys(range(len(file.rows)), limit) if limit else {}
            return
        found = limit.one(file.rows)
        for index, (record, value) in enumerate(zip(found.records, found.values, strict=True)):
            times = int(value) if type(value) is bool else amount_of(value)
            if times is None:
                self.faults.append(wrong_count(found.path(index), value))
            if times is None or times > 0:
                self.by_record[record] = times


class Counts:
    """The count of each name of one declared reference in one file."""

    def __init__(self, use: Use) -> None:
        self._use = use
        self._declared = use.reference.holder
        self._mentions = use.written.mentions
        self._sources: dict[str, list[Matches]] = {}
        self.faults: list[Finding] = []
        self.found: set[str] = set()
        """These are the fields of `count` and `grid` that some record has."""
        self.listed_under: dict[int, str] = {}
        """This gives the grid's letter for each name that is in a list there, and so is one alternative."""
        progression = use.file.table.progression
        count = progression.counts.get(self._declared, 1)
        self.amounts: list[Amount] = (
            self._worked_out(count) if isinstance(count, Count) else [count] * len(self._mentions)
        )
        if grid := progression.grids.get(self._declared):
            pairs = zip(self.amounts, self._cells_in(grid), strict=True)
            self.amounts = [amount and amount * cells for amount, cells in pairs]

    def _worked_out(self, count: Count) -> list[Amount]:
        columns = [self._column(name, count) for name in count.names]
        results = columns[0] if columns else []
        if count.expression:
            columns = [list(map(_as_spelled, column)) for column in columns]
            rows = zip(*columns, strict=True) if columns else [()] * len(self._mentions)
            dialect = Dialect(text_key=self._mentions.matches.source.text_key)
            results = list(count.expression.results(rows, dialect))
        if set(map(type, results)) == {int} and min(results) >= 0:
            return results
        return [self._amount(count, index, result) for index, result in enumerate(results)]

    def _amount(self, count: Count, index: int, result: Any) -> Amount:
        if result is None:
            return 1
        amount = amount_of(result)
        if amount is not None and amount >= 0:
            return amount
        path = self._path_of_count(count, index)
        if isinstance(result, Unworkable):
            message = Message("the count cannot be worked out, as {reason}", reason=result.reason)
        elif count.expression:
            message = Message("the count comes to {value}, and must be a number of 0 or more", value=result)
        else:
            self.faults.append(wrong_count(path, result))
            return None
        self.faults.append(Finding(path, message, Message('correct the record, or "count" in the settings')))
        return None

    def _path_of_count(self, count: Count, index: int) -> Path:
        for name in count.names:
            for found in self._sources[name]:
                if index in found.index_of_record:
                    return found.path(found.index_of_record[index])
        return self._mentions.matches.path(index)

    def _column(self, name: str, count: Count) -> list[Any]:
        """Returns a field's value for each name, or None where it is absent."""
        sources = self._sources[name] = self._select(name, count)
        values: list[Any] = [None] * len(self._mentions)
        for found in sources:
            if len(sources) == 1 and found.records == range(len(values)):
                values = found.values
            elif len(found.index_of_record) == len(found):
                for index, value in zip(found.records, found.values, strict=True):
                    values[index] = value
            else:
                for index, value in zip(found.records, found.values, strict=True):
                    values[index] = [*(values[index] or ()), value]
        if any(sources):
            self.found.add(name)
        if {list, str}.isdisjoint(map(type, values)):
            return values
        is_summed = count.expression is not None and any(
            node.kind == "index" or (node.kind == "call" and node.children[0].value in ("sum", "len"))
            for node in count.expression.tree.walk()
        )
        return values if is_summed else [self._own_share(index, value) for index, value in enumerate(values)]

    def _select(self, name: str, count: Count) -> list[Matches]:
        """Returns what a field names. Its records are the indices of the names."""
        mentions, packing = self._mentions, self._declared.packing
        if packing and name in packing.groups:
            return [mentions.read(Field(name, count.setting), packing.groups)]
        holders = mentions.neighbours
        if name.startswith(VALUE):
            holders, name = self._values_of_keys, name.replace(VALUE, "$")
        elif re.match(r"\[-?\d", name) and not self._use.reference.key:
            holders = self._pairs
        if not (count.star and "*" in re.sub(r"\[.*?\]", "", name)):
            return [Field(name, count.setting).select(holders).unwrapped()]
        sharing: dict[str, list[int]] = {}
        for index, steps in enumerate(self._steps):
            sharing.setdefault(starred_part(count.star, steps) or "", []).append(index)
        return [
            Field(_filled_in(name, part), count.setting).select(holders.subset(indices)).unwrapped()
            for part, indices in sharing.items()
        ]

    @cached_property
    def _paths(self) -> list[Path]:
        return list(map(self._mentions.matches.path, range(len(self._mentions))))

    @cached_property
    def _steps(self) -> list[Sequence[Any]]:
        """These are the steps that lead to each name from its record."""
        rows, records = self._use.file.rows, self._use.records
        depths = {record: len(rows.path(record)) for record in set(records)}
        return [steps_of(path[depths[record] :]) for path, record in zip(self._paths, records, strict=True)]

    def _value_above(self, index: int, levels: int) -> Any:
        steps = self._steps[index]
        try:
            return value_at(
                self._use.file.rows.values[self._use.records[index]], (*steps[: len(steps) - levels],)
            )
        except (LookupError, TypeError):  # With `^`, the name lies outside its record.
            return None

    @cached_property
    def _values_of_keys(self) -> Matches:
        mentions = self._mentions
        if self._declared.packing:
            values = [self._value_above(index, 0) for index in range(len(mentions))]
        else:
            values = list(map(dict.get, mentions.matches.holders, mentions.matches.values))
        return Matches(mentions.matches.source, values, lambda index: (*steps_of(self._paths[index]),))

    @cached_property
    def _pairs(self) -> Matches:
        values = [self._value_above(index, 1) for index in range(len(self._mentions))]
        source = self._mentions.matches.source
        return Matches(source, values, lambda index: (*steps_of(self._paths[index])[:-1],))

    def _own_share(self, index: int, value: Any) -> Any:
        """Of a list of counts, or of text that packs some, returns the one at the position of the name."""
        packing = self._declared.packing
        if type(value) is str and packing and packing.separators and packing.separator.search(value):
            value = packing.separator.split(value)
        if type(value) is not list:
            return None if value == "" else value
        last = self._paths[index][-1:]
        if packing and packing.separators and last and isinstance(last[0], Span):
            position = len(packing.separator.findall(str(self._value_above(index, 0)), 0, last[0].start))
        else:
            position = next((step for step in reversed(self._steps[index]) if type(step) is int), 0)
        share = value[position] if position < len(value) and value[position] != "" else None
        text_key = self._mentions.matches.source.text_key
        return unwrap(share, text_key)[0] if text_key else share

    def _cells_in(self, grid: Field) -> list[int]:
        """Returns how often each name's letter is in its record's grid, or 1 where there is no grid."""
        found, rows = grid.each(self._use.file.rows), dict[int, list[str]]()
        for record, row in zip(found.records, found.values, strict=True):
            rows.setdefault(record, []).append(str(row))
        if rows:
            self.found.add(grid.written)
        selector = self._declared.field.selector
        fixed = {*(selector.keys if selector else ()), found.source.text_key}
        cells = []
        for index, (record, steps) in enumerate(zip(self._use.records, self._steps, strict=True)):
            keys = [step for step in steps if type(step) is str]
            letter = next((key for key in reversed(keys) if key not in fixed), keys[-2:][0] if keys else "")
            if not (record in rows and letter):
                cells.append(1)
                continue
            cells.append(sum(row.count(letter) for row in rows[record]))
            if not found.source.text_key and int in map(type, steps[steps.index(letter) :]):
                self.listed_under[index] = letter
        return cells


def _as_spelled(value: Any) -> Any:
    number = number_in(value) if type(value) is str else None
    return value if number is None else number


def _filled_in(name: str, part: str) -> str:
    key = name.removeprefix("^").replace("*", part).replace("\\", "\\\\").replace("'", "\\'")
    return f"^['{key}']" if name.startswith("^") else f"['{key}']"


def counts_of(use: Use) -> Counts:
    return use.written.memo.get("counts", (), lambda: Counts(use))


def limits_of(file: LinkedFile) -> Limits:
    return file.table_file.memo.get("limits", [file.rows], lambda: Limits(file))
