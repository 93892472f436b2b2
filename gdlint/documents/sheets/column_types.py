"""Holds a column to the type that its sheet declares, and finds the errors that formulas leave."""

import re
from collections.abc import Callable
from math import isfinite
from typing import Any, NamedTuple

from gdlint.documents.cells import text_of, values_of
from gdlint.documents.dates import seconds_since_1970
from gdlint.documents.sheets.number_marks import in_point_style
from gdlint.documents.text import PLACEHOLDER
from gdlint.language.message import Message

NO_RESULT = "=…"
"""It stands for a formula that a script wrote, and that no spreadsheet has yet worked out."""
ERROR_VALUES = frozenset(
    {NO_RESULT, "#REF!", "#N/A", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!", "#CALC!"}
    | {"#FIELD!", "#BLOCKED!", "#CONNECT!", "#BUSY!", "#UNKNOWN!", "#PYTHON!", "#GETTING_DATA", "#DATA!"}
)

_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_WHOLE_NUMBER = re.compile(r"[-+]?[0-9]{1,19}")
_GROUPED_NUMBER = re.compile(r"-?[0-9][0-9.]*[, \xa0\u202f'][0-9,. \xa0\u202f']*[0-9]")


class WrongCell(NamedTuple):
    position: int
    text: str
    message: Message
    help: Message | None


class _ColumnType(NamedTuple):
    noun: Message
    fitting: frozenset[type]
    convert: Callable[[Any], Any]
    """Returns what a value of another type stands for, or None if it is wrong."""


def _as_number(value: Any) -> float | None:
    """Where a number is declared, `1e3`, `+5` and `007` are no codes."""
    if isinstance(value, str) and _NUMBER.fullmatch(value) and isfinite(number := float(value)):
        return int(number) if number.is_integer() else number
    return None


def _as_integer(value: Any) -> int | None:
    return int(value) if isinstance(value, str) and _WHOLE_NUMBER.fullmatch(value) else None


def _as_boolean(value: Any) -> bool | None:
    return bool(value) if value in (0, 1) else None


def _as_date(value: Any) -> Any:
    return None if seconds_since_1970(str(value)) is None else value


_INTEGER = _ColumnType(Message("a whole number"), frozenset([int]), _as_integer)
_DECIMAL = _ColumnType(Message("a number"), frozenset([int, float]), _as_number)
_BOOLEAN = _ColumnType(Message("true or false"), frozenset([bool]), _as_boolean)
_TYPES = {
    "int": _INTEGER,
    "long": _INTEGER,
    "float": _DECIMAL,
    "double": _DECIMAL,
    "bool": _BOOLEAN,
    "boolean": _BOOLEAN,
    "date": _ColumnType(Message("a date"), frozenset(), _as_date),
}


def is_text_type(type_name: str) -> bool:
    return type_name.lower() in ("string", "text")


def read_column(
    cells: list[Any], name: str, type_name: str, decimal: str | None
) -> tuple[list[Any], list[WrongCell]]:
    """Returns a column's values, with None for each blank or wrong cell, and the wrong cells."""
    if is_text_type(type_name):
        values: list[Any] = [text or None for text in map(text_of, cells)]
    else:
        values = values_of(list(map(in_point_style, cells)) if decimal == "," else cells)
    wrong = []
    if not ERROR_VALUES.isdisjoint(values):
        for position, value in enumerate(values):
            if value in ERROR_VALUES:
                wrong.append(_formula_error(position, name, value))
                values[position] = None
    column_type = _TYPES.get(type_name.lower())
    if column_type and not set(map(type, values)) <= column_type.fitting | {type(None)}:
        for position, value in enumerate(values):
            if value is None or type(value) in column_type.fitting or value == PLACEHOLDER:
                continue
            values[position] = column_type.convert(value)
            if values[position] is None:
                message = Message(
                    "the column {field!r} is of type {type}, but {found!r} is not {noun}",
                    field=name,
                    type=type_name,
                    found=value,
                    noun=column_type.noun,
                )
                wrong.append(WrongCell(position, str(value), message, _help(str(value), column_type)))
    return values, wrong


def _formula_error(position: int, name: str, error: str) -> WrongCell:
    if error == NO_RESULT:
        message = Message("{field!r} holds a formula that has no stored result", field=name)
        return WrongCell(position, error, message, Message("open the workbook in a spreadsheet, and save it"))
    message = Message("{field!r} holds the formula error {error}", field=name, error=error)
    return WrongCell(position, error, message, Message("mend the formula, or type the value"))


def _help(text: str, column_type: _ColumnType) -> Message | None:
    if text != text.strip():
        return Message("delete the spaces in the cell")
    if column_type is _TYPES["date"]:
        return Message("write a day that exists, with the year first, such as 2027-01-31")
    if column_type is _DECIMAL and in_point_style(text) != text:
        return Message('write a number such as 1234.5, or give the file a [[read]] entry with decimal = ","')
    if column_type is not _BOOLEAN and _GROUPED_NUMBER.fullmatch(text):
        return Message("write a number with no grouping, and with a point for a fraction, such as 1234.5")
    return None
