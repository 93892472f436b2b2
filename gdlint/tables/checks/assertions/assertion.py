"""One entry of a table's `assert`."""

from collections.abc import Iterator
from functools import cached_property

from gdlint.analysis.conditions import Node
from gdlint.core.shape import Json, located
from gdlint.documents.paths import Path
from gdlint.language.message import Message
from gdlint.tables.expressions.expression import Expression
from gdlint.tables.select.fields import Field

PREVIOUS = "previous."
_SUMMARIES = ("sum", "min", "max", "len")


class Assertion:
    def __init__(self, written: str | Json, setting: Path) -> None:
        raw = written if isinstance(written, dict) else {"that": written}
        self.condition = Expression(raw["that"], (*setting, "that") if isinstance(written, dict) else setting)
        self.say: str | None = raw.get("say")
        self.per = [Field(field, at) for field, at in located(raw.get("per"), (*setting, "per"))]
        self.order = Field(raw["order"], (*setting, "order")) if "order" in raw else None
        self.is_across_records = "per" in raw or "order" in raw
        self.grouping_fields = [*self.per, self.order] if self.order else self.per
        if not self.condition.names or not any(map(_is_comparison, self.condition.tree.walk())):
            help = Message("write {right}", right="minPower <= maxPower")
            raise self.condition.refusal(Message("it compares no field"), help)
        if (
            "per" in raw
            and not self.order
            and any(name.startswith(PREVIOUS) for name in self.condition.names)
        ):
            reason = Message('"previous" needs an "order" to say which record comes before')
            raise self.condition.refusal(reason, Message("add {keys!r}", keys="order"))

    def is_of_previous(self, name: str) -> bool:
        return self.order is not None and name.startswith(PREVIOUS)

    def field_of(self, name: str) -> str:
        """Returns the field that a name reads, be it in the record or in the one before."""
        return name.removeprefix(PREVIOUS) if self.order else name

    @cached_property
    def fields(self) -> list[str]:
        """The field of each of the condition's names."""
        return list(map(self.field_of, self.condition.names))

    @cached_property
    def counted(self) -> set[str]:
        """The fields that `len` is given."""
        calls = (call for call in self.condition.tree.walk() if call.kind == "call")
        given = (call.children[1] for call in calls if call.children[0].value == "len")
        return {self.field_of(node.value) for node in given if node.kind == "name"}

    @cached_property
    def wanted_names(self) -> set[str]:
        """The names that stand where a wanted value would: after `==` or `!=`, or in a written list."""
        values: list[Node] = []
        for node in self.condition.tree.walk():
            if node.kind == "list":
                values += node.children
            elif node.kind == "compare" and node.value[-1] in ("==", "!="):
                values.append(node.children[-1])
        return {node.value for node in values if node.kind == "name"}

    @cached_property
    def summaries(self) -> list[Expression]:
        """Parts such as `sum(rate)`, whose values a designer would otherwise have to work out by hand."""
        condition = self.condition
        texts = dict.fromkeys(condition.written[slice(*call.span)] for call in _summaries_in(condition.tree))
        return [Expression(text, condition.setting) for text in texts]


def _is_comparison(node: Node) -> bool:
    is_test = node.kind == "call" and node.children[0].value in ("has", "matches")
    return is_test or node.kind in ("compare", "member")


def _summaries_in(node: Node) -> Iterator[Node]:
    if node.kind == "call" and node.children[0].value in _SUMMARIES:
        yield node
    else:
        for child in node.children:
            yield from _summaries_in(child)
