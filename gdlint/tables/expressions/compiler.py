"""Turns a parsed expression into a function of its names' values. Nothing is ever given to `eval`."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from gdlint.analysis.conditions import Node
from gdlint.language.message import Message
from gdlint.tables.expressions.functions import FUNCTIONS, item
from gdlint.tables.expressions.reading import follow
from gdlint.tables.expressions.values import (
    COMPARISONS,
    NUMBERS,
    Absent,
    Unworkable,
    calculate,
    comparable,
    exact_float,
    number,
    present,
    shown,
    spelling,
    truth,
)
from gdlint.tables.select.matches import unwrap
from gdlint.tables.select.patterns import Pattern

Row = Sequence[Any]
"""The value of each of an expression's names, or None for one that is absent."""
Compiled = Callable[[Row], Any]


class Dialect(NamedTuple):
    """What a file's format leaves open about its values."""

    by_spelling: bool = False
    """Whether `1001` and `"1001"` are one value."""
    text_key: str | None = None
    """If it is set, an element stands for its text, and a list of one for its item."""


class Compiler:
    def __init__(self, names: list[str], patterns: Mapping[Node, Pattern], dialect: Dialect) -> None:
        self._names = names
        self._patterns = patterns
        self._dialect = dialect
        self._by_kind: dict[str, Callable[[Node], Compiled]] = {
            "literal": self._literal,
            "name": self._name,
            "list": self._list,
            "field": self._field,
            "index": self._index,
            "not": self._not,
            "negate": self._negate,
            "and": partial(self._first_that_is, False),
            "or": partial(self._first_that_is, True),
            "arithmetic": self._arithmetic,
            "compare": self._compare,
            "member": self._member,
            "call": self._call,
        }

    def single(self, node: Node) -> Compiled:
        """Compiles a node of which one value is wanted."""
        compiled, text_key = self._compile(node), self._dialect.text_key
        if text_key is None:
            return compiled
        return lambda row: present(unwrap(compiled(row), text_key)[0])

    def _several(self, node: Node) -> Compiled:
        """Compiles a node that may give a list."""
        compiled, text_key = self._compile(node), self._dialect.text_key
        if text_key is None:
            return compiled

        def texts(row: Row) -> Any:
            found = compiled(row)
            return [unwrap(one, text_key)[0] for one in found] if type(found) is list else found

        return texts

    def _compile(self, node: Node) -> Compiled:
        return self._by_kind[node.kind](node)

    def _literal(self, node: Node) -> Compiled:
        value = node.value
        return lambda row: value

    def _name(self, node: Node) -> Compiled:
        position = self._names.index(node.value)

        def read(row: Row) -> Any:
            value = row[position]
            if value is None:
                raise Absent
            return exact_float(value) if type(value) is float else value

        return read

    def _list(self, node: Node) -> Compiled:
        items = list(map(self.single, node.children))
        return lambda row: [one(row) for one in items]

    def _field(self, node: Node) -> Compiled:
        holder, keys = self._compile(node.children[0]), node.value.split(".")
        return lambda row: present(follow(holder(row), keys))

    def _index(self, node: Node) -> Compiled:
        holder, key = self._compile(node.children[0]), self.single(node.children[1])
        return lambda row: present(item(holder(row), key(row)))

    def _not(self, node: Node) -> Compiled:
        operand = self.single(node.children[0])
        return lambda row: not truth(operand(row))

    def _negate(self, node: Node) -> Compiled:
        operand = self.single(node.children[0])
        return lambda row: -number(operand(row))

    def _first_that_is(self, decisive: bool, node: Node) -> Compiled:
        """Compiles `and`, which the first false part decides, or `or`, which the first true one does."""
        parts = list(map(self.single, node.children))

        def decide(row: Row) -> bool:
            for part in parts:
                if truth(part(row)) is decisive:
                    return decisive
            return not decisive

        return decide

    def _arithmetic(self, node: Node) -> Compiled:
        first, *rest = map(self.single, node.children)
        steps = list(zip(node.value, rest, strict=True))

        def work_out(row: Row) -> Any:
            result = first(row)
            for sign, operand in steps:
                result = calculate(result, sign, operand(row))
            return result

        return work_out

    def _compare(self, node: Node) -> Compiled:
        first, *rest = map(self.single, node.children)
        steps = [
            (COMPARISONS[sign], sign not in ("==", "!="), operand)
            for sign, operand in zip(node.value, rest, strict=True)
        ]
        by_spelling = self._dialect.by_spelling

        def holds(row: Row) -> bool:
            left = first(row)
            for test, is_ordering, operand in steps:
                right = operand(row)
                if type(left) in NUMBERS and type(right) in NUMBERS:
                    if not test(left, right):
                        return False
                elif not test(*comparable(left, right, is_ordering, by_spelling)):
                    return False
                left = right
            return True

        return holds

    def _member(self, node: Node) -> Compiled:
        sought, among = self.single(node.children[0]), self._several(node.children[1])
        is_wanted: bool = node.value == ("in",)
        choices = node.children[1]
        written = [one.value for one in choices.children if one.kind == "literal" and choices.kind == "list"]
        # Most values are one of the literals, and need no comparing with each choice.
        surely_in = {(type(value), value) for value in written}

        def holds(row: Row) -> bool:
            value = sought(row)
            if type(value) in (int, str) and (type(value), value) in surely_in:
                return is_wanted
            values = value if type(value) is list else [value]
            return all(self._is_among(present(one), among(row)) is is_wanted for one in values)

        return holds

    def _is_among(self, value: Any, choices: Any) -> bool:
        if type(choices) not in (list, dict):
            raise Unworkable(Message("{value!r} is not a list", value=choices))
        by_spelling = self._dialect.by_spelling or type(choices) is dict
        for choice in choices:
            try:
                left, right = comparable(value, present(choice), False, by_spelling)
            except (Absent, Unworkable):
                continue
            if left == right:
                return True
        return False

    def _call(self, node: Node) -> Compiled:
        name, operands = node.children[0].value, node.children[1:]
        if name == "has":
            optional = self._optional(operands[0])
            return lambda row: optional(row) is not None
        if name == "default":
            optional, fallback = self._optional(operands[0]), self._compile(operands[1])
            return lambda row: fallback(row) if (value := optional(row)) is None else value
        if name == "matches":
            return self._matches(self._several(operands[0]), self._patterns[node])
        function = FUNCTIONS[name]
        apply = function.apply
        arguments = list(map(self._several if function.takes_lists else self.single, operands))
        if function.takes_many:
            return lambda row: apply(*[argument(row) for argument in arguments])
        [argument] = arguments
        if name == "len" and self._dialect.by_spelling:
            return lambda row: apply(spelling(argument(row)))
        return lambda row: apply(argument(row))

    def _optional(self, node: Node) -> Compiled:
        """Compiles a node to give None where it is absent or, as exports write a blank cell, `""`."""
        compiled = self._compile(node)
        position = self._names.index(node.value) if node.kind == "name" else None

        def value_or_none(row: Row) -> Any:
            # Raising for each absent field would double the time.
            if position is not None and row[position] is None:
                return None
            try:
                value = compiled(row)
            except Absent:
                return None
            return None if value == "" else value

        return value_or_none

    def _matches(self, operand: Compiled, pattern: Pattern) -> Compiled:
        def is_found(value: Any) -> bool:
            if type(value) is list:
                return all(is_found(present(one)) for one in value)
            text = value if type(value) is str else spelling(value)
            if type(text) is not str:
                raise Unworkable(Message("{value!r} is not text", value=shown(value)))
            return pattern.search(text) is not None

        return lambda row: is_found(operand(row))
