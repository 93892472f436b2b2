"""Works out a table's assertions on its records, in exact arithmetic. Nothing is ever given to `eval`."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from gdlint.analysis.conditions import ConditionError, Node, parse
from gdlint.core.finding import BadSetting, Finding
from gdlint.core.model import exact
from gdlint.core.suggestions import unknown_choice
from gdlint.documents.paths import Path, value_at
from gdlint.language.message import Message

_Compiled = Callable[[dict[str, Any]], Any]

_NUMBERS = (int, Fraction)
_LARGEST_BITS = 100_000
_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
    "//": operator.floordiv,
    "%": operator.mod,
    "**": lambda base, exponent: Fraction(base) ** exponent,
}
_FUNCTIONS: dict[str, Callable[[list[Any]], Any]] = {"min": min, "max": max, "sum": sum}


class _Absent(Exception):
    """The record lacks a field, so the assertion passes over it."""


class _Unworkable(Exception):
    """Its argument is the message that says why."""


class Assertion:
    def __init__(self, written: str, setting: Path) -> None:
        self.written = written
        self.setting = setting
        try:
            tree = parse(written)
        except ConditionError as error:
            raise self._bad(error.message, error.help) from None
        nodes = tree.walk()
        called = {node.children[0].span for node in nodes if node.kind == "call"}
        names = sorted(
            (node for node in nodes if node.kind == "name" and node.span not in called),
            key=lambda node: node.span,
        )
        self.fields: list[str] = list(dict.fromkeys(node.value for node in names))
        if not self.fields or not any(node.kind == "compare" for node in nodes):
            raise self._bad(
                Message("it compares no field"), Message("write {right}", right="minPower <= maxPower")
            )
        self._holds = self._compile(tree)

    def failure(self, path: Path, record: dict[str, Any]) -> Finding | None:
        try:
            values = {name: record[name] if name in record else _nested(record, name) for name in self.fields}
            if None in values.values() or _truth(self._holds(values)):
                return None
            message = Message("{assertion!r} does not hold", assertion=self.written)
        except _Absent:
            return None
        except _Unworkable as error:
            message = Message(
                "{assertion!r} cannot be worked out, as {reason}",
                assertion=self.written,
                reason=error.args[0],
            )
        shown = [Message("{field} is {value!r}", field=name, value=value) for name, value in values.items()]
        return Finding(
            (*path, *field_path(record, self.fields[0])),
            Message("{problem}: {values}", problem=message, values=shown),
            Message("correct the record, or the assertion in the settings"),
            subject=self.written,
        )

    def _compile(self, node: Node) -> _Compiled:
        kind, value = node.kind, node.value
        if kind == "literal":
            return lambda fields: value
        if kind == "name":
            return lambda fields: exact(found) if type(found := fields[value]) is float else found
        if kind == "call":
            return self._call(node)
        first, *rest = parts = [self._compile(child) for child in node.children]
        if kind in ("and", "or"):
            combine = all if kind == "and" else any
            return lambda fields: combine(_truth(part(fields)) for part in parts)
        if kind == "not":
            return lambda fields: not _truth(first(fields))
        if kind == "negate":
            return lambda fields: -_number(first(fields))
        if kind == "field":
            return lambda fields: _read(_nested(first(fields), value))
        if kind == "index":
            return lambda fields: _read(_item(first(fields), rest[0](fields)))
        steps, chain = list(zip(value, rest, strict=True)), _compare if kind == "compare" else _calculate
        return lambda fields: chain(first(fields), steps, fields)

    def _call(self, node: Node) -> _Compiled:
        name, arguments = str(node.children[0].value), [self._compile(child) for child in node.children[1:]]
        if name not in (*_FUNCTIONS, "abs", "len"):
            message = Message("there is no function {name!r}", name=name)
            raise self._bad(message, unknown_choice(name, sorted([*_FUNCTIONS, "abs", "len"])))
        if not arguments or (arguments[1:] and name not in _FUNCTIONS):
            raise self._bad(
                Message("{name!r} is given {count:value|values}", name=name, count=len(arguments)), None
            )
        if name == "len":
            return lambda fields: _length(arguments[0](fields))
        if name == "abs":
            return lambda fields: abs(_number(arguments[0](fields)))
        return lambda fields: _aggregate(name, [argument(fields) for argument in arguments])

    def _bad(self, reason: Message, help: Message | None) -> BadSetting:
        message = Message(
            "{assertion!r} is no valid assertion: {reason}", assertion=self.written, reason=reason
        )
        return BadSetting(self.setting, message, help)


def field_path(record: dict[str, Any], name: str) -> Path:
    return (name,) if name in record else tuple(name.split("."))


def has_field(record: Any, name: str) -> bool:
    try:
        value_at(record, field_path(record, name))
    except (LookupError, TypeError):
        return False
    return True


def _nested(value: Any, name: str) -> Any:
    for key in name.split("."):
        if type(value) is not dict or key not in value:
            raise _Absent
        value = value[key]
    return value


def _item(holder: Any, key: Any) -> Any:
    if type(holder) is dict and type(key) in (str, int):
        return holder.get(str(key))
    if type(holder) is not list or type(key) not in _NUMBERS or key % 1:
        raise _Unworkable(Message("{holder!r} has no item {key!r}", holder=holder, key=key))
    return holder[int(key)] if -len(holder) <= key < len(holder) else None


def _read(value: Any) -> Any:
    if value is None:
        raise _Absent
    return exact(value) if type(value) is float else value


def _truth(value: Any) -> bool:
    if type(value) is not bool:
        raise _Unworkable(Message("{value!r} is neither true nor false", value=value))
    return value


def _number(value: Any) -> Any:
    if type(value) not in _NUMBERS:
        raise _Unworkable(Message("{value!r} is not a number", value=value))
    return value


def _length(value: Any) -> int:
    if type(value) not in (str, list, dict):
        raise _Unworkable(Message("{value!r} has no length", value=value))
    return len(value)


def _aggregate(name: str, arguments: list[Any]) -> Any:
    numbers = [
        _number(_read(item)) for value in arguments for item in (value if type(value) is list else [value])
    ]
    if not numbers and name != "sum":
        raise _Absent
    return _FUNCTIONS[name](numbers)


def _compare(left: Any, steps: list[tuple[str, _Compiled]], fields: dict[str, Any]) -> bool:
    for sign, operand in steps:
        right = operand(fields)
        if type(left) not in _NUMBERS or type(right) not in _NUMBERS:
            is_ordered = type(left) is str or sign in ("==", "!=")
            if type(left) is not type(right) or not is_ordered:
                raise _Unworkable(
                    Message("{left!r} cannot be compared with {right!r}", left=left, right=right)
                )
        if not _COMPARISONS[sign](left, right):
            return False
        left = right
    return True


def _calculate(left: Any, steps: list[tuple[str, _Compiled]], fields: dict[str, Any]) -> Any:
    for sign, operand in steps:
        right, bits = (
            _number(operand(fields)),
            _number(left).numerator.bit_length() + left.denominator.bit_length(),
        )
        if sign == "**" and (right % 1 or abs(right) * bits > _LARGEST_BITS):
            raise _Unworkable(Message("the exponent {value!r} is too large, or not whole", value=right))
        try:
            left = _ARITHMETIC[sign](left, right)
        except ZeroDivisionError:
            raise _Unworkable(Message("it divides by zero")) from None
    return left
