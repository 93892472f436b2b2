"""An expression from the settings, such as `amount * default(chance, 1)` or `minPower <= maxPower`."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from gdlint.analysis.conditions import ConditionError, Node, parse
from gdlint.core.finding import BadSetting
from gdlint.core.suggestions import unknown_choice
from gdlint.documents.paths import Path
from gdlint.language.message import Message
from gdlint.tables.expressions.compiler import Compiled, Compiler, Dialect, Row
from gdlint.tables.expressions.functions import FUNCTIONS
from gdlint.tables.expressions.reading import column
from gdlint.tables.expressions.values import Absent, Number, Unworkable, number
from gdlint.tables.select.matches import Matches
from gdlint.tables.select.patterns import Pattern

_EXAMPLES = {"has": "has(price)", "default": "default(chance, 1)", "matches": "matches(name, '^[a-z_]+$')"}


class Expression:
    def __init__(self, written: str, setting: Path) -> None:
        """Raises `BadSetting` if it is not well formed."""
        self.written = written
        self.setting = setting
        try:
            self.tree = parse(written, of_fields=True)
        except ConditionError as error:
            raise self.refusal(error.message, error.help) from None
        self._patterns: dict[Node, Pattern] = {}
        calls = [node for node in self.tree.walk() if node.kind == "call"]
        for call in calls:
            self._check_call(call)
        self.names = names_in(self.tree)
        """The fields that it reads, with their dots, in written order."""
        forgiving = (call for call in calls if call.children[0].value in ("has", "default"))
        self.optional = {name for call in forgiving for name in names_in(call)}
        """The names that may be absent."""
        self._compiled: dict[Dialect, Compiled] = {}

    def refusal(self, reason: Message, help: Message | None) -> BadSetting:
        message = Message("{text!r} is no valid expression: {reason}", text=self.written, reason=reason)
        return BadSetting(self.setting, message, help)

    def results(self, rows: Iterable[Row], dialect: Dialect) -> Iterator[Any]:
        """Yields its value on each row, or None where a field is absent, or else an `Unworkable`."""
        if dialect not in self._compiled:
            self._compiled[dialect] = Compiler(self.names, self._patterns, dialect).single(self.tree)
        compiled = self._compiled[dialect]
        needed = [position for position, name in enumerate(self.names) if name not in self.optional]
        for row in rows:
            try:
                if needed and None in row and any(row[position] is None for position in needed):
                    yield None
                else:
                    yield compiled(row)
            except Absent:
                yield None
            except Unworkable as error:
                yield error.with_traceback(None)

    def numbers(self, objects: Matches) -> list[Number | Unworkable | None]:
        """Returns its number in each object, or None where a field is absent, or else why it has none."""
        columns = [column(name, objects) for name in self.names]
        rows = zip(*columns, strict=True) if columns else [()] * len(objects)
        return list(map(as_number, self.results(rows, Dialect(text_key=objects.source.text_key))))

    def _check_call(self, call: Node) -> None:
        callee, *arguments = call.children
        name = self.written[slice(*callee.span)]
        if name not in FUNCTIONS and name not in _EXAMPLES:
            message = Message("there is no function {name!r}", name=name)
            raise self.refusal(message, unknown_choice(name, sorted([*FUNCTIONS, *_EXAMPLES])))
        help = Message("write {right}", right=_EXAMPLES.get(name, f"{name}(x)"))
        takes_many = name in FUNCTIONS and FUNCTIONS[name].takes_many
        if len(arguments) != (2 if name in ("default", "matches") else 1) and not (arguments and takes_many):
            message = Message("{name!r} is given {count:value|values}", name=name, count=len(arguments))
            raise self.refusal(message, help)
        if name == "matches":
            if arguments[1].kind != "literal" or type(arguments[1].value) is not str:
                raise self.refusal(Message("the pattern must be text in quotes"), help)
            # Other text loses each backslash, but a pattern needs that of `\d`.
            source = re.sub(r"""\\([\\"'])""", r"\1", self.written[slice(*arguments[1].span)][1:-1])
            self._patterns[call] = Pattern(source, self.setting, _EXAMPLES[name])


def names_in(tree: Node) -> list[str]:
    """Returns the fields that a part of an expression reads, in written order."""
    nodes = tree.walk()
    called = {node.children[0].span for node in nodes if node.kind == "call"}
    names = sorted(
        (node.span, node.value) for node in nodes if node.kind == "name" and node.span not in called
    )
    return list(dict.fromkeys(name for _, name in names))


def as_number(result: Any) -> Number | Unworkable | None:
    """Returns one of an expression's `results` if it can be a number, and else an `Unworkable`."""
    try:
        return result if result is None or isinstance(result, Unworkable) else number(result)
    except Unworkable as error:
        return error.with_traceback(None)
