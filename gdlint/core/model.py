"""A model is a design as its rules, reports and the editor see it."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, Self

from gdlint.core.finding import Address, Finding, Id, path_in
from gdlint.core.shape import Json, Schema
from gdlint.core.symbols import Column, Namespace, References, Symbols
from gdlint.documents.paths import Path, value_at
from gdlint.language.message import Message

Limit = int | tuple[int, int]
"""A most, or a least and a most."""


class Context(NamedTuple):
    limits: Mapping[str, Any]
    """Each `Limit` of the settings, by its name."""
    is_reported: Callable[[str, Address, Id | None], bool]
    """Whether a rule's finding, at an address and in a record, would reach the user."""


class EdgeList(NamedTuple):
    records: list[Json]
    sources: Sequence[Id | None]
    targets: Sequence[Id | None]


class Model:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.limits = context.limits
        self.symbols = Symbols(lambda rule, at: context.is_reported(rule, at, self.record_id(at)))
        self.shape_faults: list[Finding] = []
        self.misspellings: list[Finding] = []
        self.edge_lists: dict[str, EdgeList] = {}
        self.complete = True
        """False where rules stay silent for want of what they rest on. No ignore is then called unused."""

    def record_id(self, at: Address) -> Id | None:
        """Returns the id of the record that holds an address."""
        return None

    def describe(self, namespace: Namespace, number: int) -> list[Message]:
        """What a designer wants to know about a definition, for the editor's hover."""
        return []

    def title(self, namespace: Namespace, number: int) -> object:
        """Returns what a designer calls a record whose id is a number or a code, if it says."""
        return None

    def record_address(self, namespace: Namespace, number: int) -> Address:
        """Returns where the whole record of a definition is."""
        return namespace.address(number)

    def definitions_in(self, file_path: str) -> list[tuple[Namespace, range]]:
        """Returns the indices, in each namespace's column, of all the ids that a file may define."""
        return [(space, range(len(space.definitions.names))) for space in self.symbols.namespaces]

    def references_in(self, file_path: str | None = None) -> list[References]:
        """Returns all the references that an editor knows, or those that may be written in one file."""
        return self.symbols.references

    def ids_in_settings(self, namespace: Namespace) -> list[Path]:
        """Returns the path of each value in the settings that may be one of a namespace's ids."""
        return []

    def source_of(self, at: Address) -> Message | None:
        """Where a generated value must really be edited."""
        return None


class SchemaModel(Model):
    """A built-in kind: an object with lists of records, held to a schema."""

    def __init__(self, value: Any, schema: Schema, context: Context) -> None:
        super().__init__(context)
        self.schema = schema
        self.data, self.shape_faults, self.misspellings = schema.check(value)
        self.read()

    def read(self) -> None:
        """Fills the symbol table from `data`."""
        raise NotImplementedError

    def what_if(self, value: Json) -> Self:
        return type(self)(value, self.schema, self.context)

    def record_id(self, at: Address) -> Id | None:
        path = path_in(at)
        records = self.data.get(str(path[0])) if path else None
        if not (isinstance(records, list) and len(path) > 1 and isinstance(path[1], int)):
            return None
        record = records[path[1]]
        name = record.get("id") if isinstance(record, dict) else record
        return name if isinstance(name, str | int) else None

    def title(self, namespace: Namespace, number: int) -> object:
        record = value_at(self.data, path_in(self.record_address(namespace, number)))
        return record.get("name") if isinstance(record, dict) else None

    def record_address(self, namespace: Namespace, number: int) -> Address:
        path = namespace.path(number)
        return path[:-1] if isinstance(path[-1], str) else path

    def has(self, key: str) -> bool:
        """Whether a top-level key is there, in good shape."""
        return self.data.get(key) is not None

    def records(self, key: str) -> list[Json]:
        return self.data.get(key) or []

    def values(self, key: str, field: str, default: object = None) -> list[Any]:
        """One field of every record in a list. None stands for a value of the wrong shape."""
        return [record.get(field, default) for record in self.records(key)]

    def words(self, key: str, field: str) -> list[str | None]:
        """Like `values`, for free text in which some words have a meaning, however they are typed."""
        values = self.values(key, field, "")
        folded = {word: word and word.strip().casefold() for word in set(values)}
        return list(map(folded.__getitem__, values))

    def column(self, key: str, field: str) -> Column:
        return Column(self.values(key, field), lambda place: (key, place, field))

    def define(self, noun: Message, key: str, field: str | None = "id") -> Namespace:
        """Defines a list's records or, with no field, a list of names."""
        column = self.column(key, field) if field else Column(self.data.get(key) or [], lambda n: (key, n))
        namespace = self.symbols.define(noun, column)
        namespace.complete = self.has(key)
        return namespace

    def edges(self, key: str, nodes: Namespace, anywhere: str | None = None) -> tuple[References, References]:
        """Resolves both ends of a list of edges. `anywhere` is a `from` that means every node."""
        sources, targets = self.column(key, "from"), self.column(key, "to")
        self.edge_lists[key] = EdgeList(self.records(key), sources.names, targets.names)
        return self.symbols.refer(sources, nodes, wildcard=anywhere), self.symbols.refer(targets, nodes)


def exact(number: float) -> Fraction | int:
    """A number as the designer wrote it, so that 0.1 + 0.2 is 0.3."""
    return number if isinstance(number, int) else Fraction(repr(number))
