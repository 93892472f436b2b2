"""Models state variables, and the rules that read and write them."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from gdlint.analysis.conditions import ConditionError, Node, tokens
from gdlint.analysis.spelling import is_near_miss
from gdlint.core.model import SchemaModel
from gdlint.core.symbols import Column, Namespace, References
from gdlint.documents.paths import Path, Span
from gdlint.kinds.rule_table.decidable import decidable_nodes
from gdlint.language.message import Message

UNDECLARED_STATE_VAR = "undeclared-state-var"

_CHANGE = re.compile(r"([\w.]++)\s*+(?:[-+]\s*[0-9]|[-+*/]?=|\+\+|--)")
_BINDING = re.compile(r"[<＜]\s*(\w+)\s*[>＞]")


class Reading(NamedTuple):
    """This is a name in the condition of the rule at an index in `rules`."""

    rule: int
    name: str
    start: int

    def path(self) -> tuple[str, int, str, Span]:
        return "rules", self.rule, "condition", Span(self.start, self.start + len(self.name))


class RuleTable(SchemaModel):
    """Variables are numbered by their index in `state_vars`, and constants after them."""

    def read(self) -> None:
        self.variables = self.define(Message("state variable"), "state_vars", None)
        constants = Column(self.data.get("constants") or [], lambda index: ("constants", index))
        self.constants = self.symbols.define(
            Message("constant"), constants, len(self.variables.definitions.names)
        )
        self.constants.complete = self.data.get("constants", []) is not None
        self.rules = self.define(Message("rule"), "rules")
        self.ids = self.rules.definitions.names
        self._read_deltas()
        self._read_conditions()

    def _read_deltas(self) -> None:
        deltas = self.values("rules", "state_delta")
        self._entries = [
            (rule, index) for rule, delta in enumerate(deltas) for index in range(len(delta or ()))
        ]
        column = Column(
            [name for delta in deltas for name in delta or ()],
            self._path_of_write,
        )
        self.writes = self.symbols.refer(column, self.variables, rule=UNDECLARED_STATE_VAR)
        has_lost_writes = self.in_doubt("rules", "state_delta", deltas) or self.writes.unclear
        self.complete = self.has("rules") and not has_lost_writes

    def _path_of_write(self, index: int) -> Path:
        rule, position = self._entries[index]
        return "rules", rule, "state_delta", position

    def _read_conditions(self) -> None:
        self.conditions: dict[int, Node] = {}
        self.undecidable: dict[int, ConditionError] = {}
        self.misspelled_bindings: list[tuple[Reading, list[str]]] = []
        self.loose: list[Reading] = []
        """These unknown names may be constants, as the table declares none."""
        self._readings: list[Reading] = []
        unchecked: list[Reading] = []
        for rule, record in enumerate(self.records("rules")):
            if (condition := record.get("condition")) is None:
                continue
            try:
                nodes = decidable_nodes(condition)
            except ConditionError as error:
                self.undecidable[rule] = error.with_traceback(None)
                names = (token for token in tokens(condition) if token.kind == "name")
                unchecked += [
                    Reading(rule, self._known_part(name.text) or name.text, name.start) for name in names
                ]
                continue
            self.conditions[rule] = nodes[0]
            self._sort_names(rule, nodes, record.get("trigger"))
        self.reads = self._refer(self._readings, UNDECLARED_STATE_VAR)
        # No rule judges these through the symbol table, but the editor follows and completes them.
        self._refer(self.loose + unchecked, None)

    def _sort_names(self, rule: int, nodes: list[Node], trigger: str | None) -> None:
        bound = _BINDING.findall(trigger or "")
        called = {node.children[0].span for node in nodes if node.kind == "call"}
        for node in nodes:
            if node.kind != "name":
                continue
            name, start = node.value, node.span.start
            head, is_call = name.partition(".")[0], node.span in called
            if head in bound or (is_call and head == name):
                continue
            if known := self._known_part(name) or (not is_call and self._misspelled_part(name)):
                self._readings.append(Reading(rule, known, start))
            elif is_call or (trigger is None and self.is_in_doubt(("rules", rule, "trigger"))):
                continue
            elif meant := [other for other in dict.fromkeys(bound) if is_near_miss(head, other)]:
                self.misspelled_bindings.append((Reading(rule, head, start), meant))
            elif "constants" in self.data:
                self._readings.append(Reading(rule, name, start))
            elif self.variables.complete and not self.variables.hidden:
                self.loose.append(Reading(rule, name, start))

    def _known_part(self, name: str) -> str | None:
        while name and name not in self.variables.numbers and name not in self.constants.numbers:
            name = name.rpartition(".")[0]
        return name or None

    def _misspelled_part(self, name: str) -> str | None:
        spellers = self.variables.speller, self.constants.speller
        return next(
            (part for part in _leading_parts(name) for speller in spellers if speller.slips(part)), None
        )

    def _refer(self, readings: list[Reading], rule: str | None) -> References:
        column = Column(
            [reading.name for reading in readings], lambda index: readings[index].path(), is_in_condition=True
        )
        return self.symbols.refer(column, self.variables, self.constants, rule=rule)

    @cached_property
    def aliases(self) -> dict[str, str]:
        """This holds each reported typo in a condition, with the name that it counts as."""
        names = [*self.variables.definitions.names, *self.constants.definitions.names]
        pairs = zip(self._readings, self.reads.targets, strict=True)
        return {
            reading.name: str(names[to])
            for reading, to in pairs
            if to is not None and names[to] != reading.name
        }

    @cached_property
    def writers(self) -> dict[int, list[int]]:
        return self._by_variable([rule for rule, _ in self._entries], self.writes)

    @cached_property
    def readers(self) -> dict[int, list[int]]:
        return self._by_variable([reading.rule for reading in self._readings], self.reads)

    def _by_variable(self, rules: list[int], references: References) -> dict[int, list[int]]:
        users: dict[int, list[int]] = {variable: [] for variable in self.variables.defined}
        for rule, variable in dict.fromkeys(zip(rules, references.targets, strict=True)):
            if variable is not None and variable in users:
                users[variable].append(rule)
        return users

    def changed_in(self, entry: object) -> str | None:
        """Returns the variable in an entry of `state_delta` such as `hp -= 1`, which says more than it."""
        found = _CHANGE.match(str(entry))
        return found[1] if found and found[1] in self.variables.numbers else None

    def describe(self, namespace: Namespace, number: int) -> list[Message]:
        if namespace is self.variables and number in self.writers:
            writers, readers = (
                [self.ids[rule] for rule in users[number]] for users in (self.writers, self.readers)
            )
            return [
                Message("Written by: {rules!r}", rules=writers) if writers else Message("No rule writes it."),
                Message("Read by: {rules!r}", rules=readers)
                if readers
                else Message("No condition reads it."),
            ]
        if namespace is self.rules:
            written = [
                self.variables.name(variable) for variable, rules in self.writers.items() if number in rules
            ]
            return [Message("Writes: {variables!r}", variables=written)] if written else []
        return []


def _leading_parts(name: str) -> Iterator[str]:
    """Yields `a.b.c`, `a.b` and `a`."""
    while name:
        yield name
        name = name.rpartition(".")[0]
