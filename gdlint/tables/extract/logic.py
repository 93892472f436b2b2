"""References inside conditions: nested objects and lists, or text such as `lamp and (rope or wings)`."""

from collections.abc import Callable
from typing import Any, NamedTuple

from gdlint.analysis import conditions
from gdlint.core.finding import Finding
from gdlint.documents.paths import Path, Span
from gdlint.language.message import Message
from gdlint.tables.declare.reference import Logic
from gdlint.tables.extract.names import ID_TYPES
from gdlint.tables.select.matches import Matches


class Nested(NamedTuple):
    """A condition that is met when all its parts are or, if it `is_choice`, when one is."""

    is_choice: bool
    parts: list["Condition"]


Condition = int | Nested
"""An integer is the index of a name, and is met when that can be had."""

MET = Nested(False, [])


class ConditionReader:
    def __init__(self, logic: Logic, selected: Matches, is_none: Callable[[Any], bool]) -> None:
        self._logic, self._is_none = logic, is_none
        self._names: list[Any] = []
        self._parents: list[int] = []
        self._steps: list[Path] = []
        self._selected = selected
        self.faults: list[Finding] = []
        self.words: set[str] = set()
        """The keys of the objects that were read, and the words that started a list."""
        self.conditions: list[tuple[int, Condition]] = []
        """Each condition comes with the index of its record."""
        self._parent = 0
        """The index of the selected value that is being read."""
        for record, value in zip(selected.records, selected.values, strict=True):
            self.conditions.append((record, self._read(value, ())))
            self._parent += 1
        self.names = selected.derive(self._names, lambda: self._parents, self._steps.__getitem__)

    def _read(self, value: Any, steps: Path) -> Condition:
        if type(value) is list:
            return self._read_list(value, steps)
        if type(value) is dict:
            self.words.update(value)
            words = [key for key in value if self._is_word(key) or key == self._selected.source.text_key]
            return Nested(False, [self._read_under(word, value[word], (*steps, word)) for word in words])
        if type(value) is str and self._logic.is_text and not self._is_none(value.strip()):
            return self._read_text(value, steps)
        return self._name(value, steps) if type(value) in ID_TYPES and not self._logic.is_text else MET

    def _is_word(self, value: object) -> bool:
        return any(value in words for words in self._logic)

    def _read_list(self, items: list[Any], steps: Path) -> Condition:
        word, first = None, 0
        if items and self._is_word(items[0]):
            word, first = items[0], 1
            self.words.add(word)
        return self._joined(word, [self._read(items[n], (*steps, n)) for n in range(first, len(items))])

    def _read_under(self, word: str, value: Any, steps: Path) -> Condition:
        is_plain_list = type(value) is list and not (value and self._is_word(value[0]))
        if not is_plain_list:
            return self._joined(word, [self._read(value, steps)])
        return self._joined(word, [self._read(item, (*steps, n)) for n, item in enumerate(value)])

    def _joined(self, word: str | None, parts: list[Condition]) -> Condition:
        if word in self._logic.negation or not parts:
            return MET
        return Nested(word in self._logic.any, parts)

    def _name(self, name: str | int, steps: Path) -> Condition:
        if self._is_none(name):
            return MET
        self._names.append(name)
        self._parents.append(self._parent)
        self._steps.append(steps)
        return len(self._names) - 1

    def _read_text(self, text: str, steps: Path) -> Condition:
        try:
            return self._read_node(conditions.parse(text), steps)
        except conditions.ConditionError as error:
            path = (*self._selected.path(self._parent), *steps, Span(*error.span))
            message = Message("this condition cannot be read: {reason}", reason=error.message)
            self.faults.append(Finding(path, message, error.help, subject=text))
            return MET

    def _read_node(self, node: conditions.Node, steps: Path) -> Condition:
        if node.kind == "name":
            return self._name(node.value, (*steps, node.span))
        operands = node.children[1:] if node.kind == "call" else node.children
        parts = [self._read_node(operand, steps) for operand in operands]
        if node.kind in ("and", "or"):
            return Nested(node.kind == "or", parts)
        return parts[0] if _needs_its_first_name(node) else MET


def _needs_its_first_name(node: conditions.Node) -> bool:
    """Returns whether a comparison, such as `keys > 0`, surely fails for a player who has none."""
    if node.kind != "compare" or [child.kind for child in node.children] != ["name", "literal"]:
        return False
    [sign], bound = node.value, node.children[1].value
    if isinstance(bound, bool | str):
        return sign == "==" and bound is True
    return bool((sign == ">" and bound >= 0) or (sign == ">=" and bound > 0))
