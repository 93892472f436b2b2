"""A model is a design as its rules, reports and the editor see it."""

from collections.abc import Callable, Collection, Mapping, Sequence
from fractions import Fraction
from typing import Any, NamedTuple, Self, TypeVar

from gdlint.core.finding import Address, Finding, Id, field_of, path_in
from gdlint.core.shape import Json, Schema
from gdlint.core.symbols import Column, Namespace, References, Symbols, indices_of_none
from gdlint.documents.paths import CopyOnWrite, Path, Place, value_at
from gdlint.language.message import Message

INVALID_SHAPE = "invalid-shape"

_Analysis = TypeVar("_Analysis")

Limit = int | tuple[int, int]
"""A limit is a maximum, or a minimum and a maximum."""


class Context(NamedTuple):
    limits: Mapping[str, Any]
    """This holds each `Limit` of the settings, by its name."""
    is_shown: Callable[[str, Finding, "Model"], bool]
    """Says whether a rule's finding reaches the user."""
    is_lowered: Callable[[str], bool]
    """Says whether the settings make less than an error of a rule that is one by default."""
    is_ignored: Callable[[str, Address, Id | None], bool]
    """Says whether an ignore covers a rule at an address and in a record."""
    may_be_ignored: Callable[[str, str], bool]
    """Says cheaply whether any ignore of a rule touches a file."""
    misread: Callable[[str], Collection[Path]]
    """Gives the values of a file that may not be what was meant, through a flaw that the user is shown."""


class EdgeList(NamedTuple):
    records: list[Json]
    sources: Sequence[Id | None]
    targets: Sequence[Id | None]


class Model:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.limits = context.limits
        self.symbols = Symbols(self.is_shown, context.is_lowered, self.is_in_doubt)
        self.shape_faults: list[Finding] = []
        self.misspellings: list[Finding] = []
        self.edge_lists: dict[str, EdgeList] = {}
        self._analyses: dict[object, Any] = {}
        self.complete = True
        """It is false where rules stay silent for want of what they rest on.

        No ignore is then called unused.
        """

    @property
    def has_faulty_values(self) -> bool:
        return bool(self.shape_faults or self.symbols.unknown)

    def derived(self, analyse: Callable[[Any], _Analysis]) -> _Analysis:
        """Returns an analysis of this model, which rules, reports and pictures then share."""
        if analyse not in self._analyses:
            self._analyses[analyse] = analyse(self)
        analysis: _Analysis = self._analyses[analyse]
        return analysis

    def is_shown(self, rule_name: str, finding: Finding) -> bool:
        """Returns whether a finding reaches the user. Only such a finding may stand for others of its rule.

        One that is baselined, ignored or turned off stands for nothing. Its message plays no part here.
        """
        return self.context.is_shown(rule_name, finding, self)

    def excuses(self, rule_name: str, finding: Finding) -> bool:
        """Returns whether a finding may keep other rules silent. A run would pass on one that is lowered."""
        return not self.context.is_lowered(rule_name) and self.is_shown(rule_name, finding)

    def is_in_doubt(self, at: Address) -> bool:
        """Returns whether a value was lost to a fault that the user is shown, and so could be anything."""
        return True

    def record_id(self, at: Address) -> Id | None:
        """Returns the id of the record that holds an address."""
        return self.record_and_field(at)[0]

    def record_and_field(self, at: Address) -> tuple[Id | None, str]:
        """Returns the id of the record that holds an address, and a name for the field in that record."""
        return None, field_of(path_in(at))

    def is_in_twin_id(self, place: Place, new_value: object) -> bool:
        """Returns whether changing the case of a value could give its record the id of another."""
        return False

    def is_stable(self, place: Place) -> bool:
        """Returns whether players' saves may rely on a value as it is written."""
        return False

    def describe(self, namespace: Namespace, number: int) -> list[Message]:
        """Returns what a designer wants to know about a definition, for the editor's hover."""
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
        """Returns where a generated value must really be edited."""
        return None


class SchemaModel(Model):
    """The model of a built-in kind is an object with lists of records, held to a schema."""

    shared_fields: Collection[str] = ()
    """Other records cannot be judged without these fields, so a fault in one cannot be baselined."""

    def __init__(self, value: Any, schema: Schema, context: Context) -> None:
        super().__init__(context)
        self.schema = schema
        self.data, self.shape_faults, self.misspellings, blanked = schema.check(value)
        self._doubtful_paths: set[Path] = set()
        if blanked:
            self._settle(blanked)
        self.read()

    def _settle(self, blanked: dict[Path, Finding]) -> None:
        """A value whose fault is shown is in doubt. One whose fault is silenced counts as left out."""
        shared = {id(fault) for path, fault in blanked.items() if field_of(path) in self.shared_fields}
        marked = {
            id(fault): fault._replace(leaves_unjudged=True)
            for fault in self.shape_faults
            if id(fault) in shared
        }
        self.shape_faults = [marked.get(id(fault), fault) for fault in self.shape_faults]
        copy = CopyOnWrite(self.data)
        for path, fault in blanked.items():
            if self.excuses(INVALID_SHAPE, marked.get(id(fault), fault)):
                self._doubtful_paths.add(path)
            elif path and isinstance(path[-1], str):
                if path[-1] not in self.schema.at(path[:-1]).get("required", ()):
                    del copy.own(path[:-1])[path[-1]]
                elif self.schema.at(path).get("type") == "array":
                    copy.put(path, [])
        self.data = copy.root

    def reject(self, fault: Finding) -> None:
        """Records a fault that the schema cannot see. The caller passes over the value from then on."""
        self.shape_faults.append(fault)
        if self.excuses(INVALID_SHAPE, fault):
            self._doubtful_paths.add(fault.path)

    def is_in_doubt(self, at: Address) -> bool:
        path = path_in(at)
        return any(path[:length] in self._doubtful_paths for length in range(len(path) + 1))

    def in_doubt(self, key: str, field: str, values: Sequence[object]) -> list[int]:
        """Returns the indices of the records whose field is in doubt, given the values of that field."""
        return [index for index in indices_of_none(values) if self.is_in_doubt((key, index, field))]

    def read(self) -> None:
        """Fills the symbol table from `data`."""
        raise NotImplementedError

    def what_if(self, value: Json) -> Self:
        return type(self)(value, self.schema, self.context)

    def record_and_field(self, at: Address) -> tuple[Id | None, str]:
        path = path_in(at)
        records = self.data.get(str(path[0])) if path else None
        if not (isinstance(records, list) and len(path) > 1 and isinstance(path[1], int)):
            return None, field_of(path)
        record = records[path[1]]
        name = record.get("id") if isinstance(record, dict) else record
        record_id = name if isinstance(name, str | int) else None
        if "from" not in self.schema.at(path[:2]).get("properties", ()):
            return record_id, field_of(path)
        # An edge has no id, and is known by its two ends.
        ends = " > ".join("" if record.get(end) is None else str(record[end]) for end in ("from", "to"))
        return record_id, field_of((f"{path[0]}[{ends}]", *path[2:]))

    def title(self, namespace: Namespace, number: int) -> object:
        record = value_at(self.data, path_in(self.record_address(namespace, number)))
        return record.get("name") if isinstance(record, dict) else None

    def record_address(self, namespace: Namespace, number: int) -> Address:
        path = namespace.path(number)
        return path[:-1] if isinstance(path[-1], str) else path

    def has(self, key: str) -> bool:
        """Returns whether a top-level key is there, in good shape."""
        return self.data.get(key) is not None

    def records(self, key: str) -> list[Json]:
        return self.data.get(key) or []

    def values(self, key: str, field: str, default: object = None) -> list[Any]:
        """Returns one field of every record in a list. None stands for a value of the wrong shape."""
        return [record.get(field, default) for record in self.records(key)]

    def words(self, key: str, field: str) -> list[str | None]:
        """Returns a field of free text in lower case, as some words have a meaning however they are typed."""
        values = self.values(key, field, "")
        folded = {word: word and word.strip().casefold() for word in set(values)}
        return list(map(folded.__getitem__, values))

    def column(self, key: str, field: str) -> Column:
        return Column(self.values(key, field), lambda index: (key, index, field))

    def define(self, noun: Message, key: str, field: str | None = "id") -> Namespace:
        """Defines a list's records or, with no field, a list of names."""
        if field:
            column = self.column(key, field)
        else:
            column = Column(self.data.get(key) or [], lambda index: (key, index))
        namespace = self.symbols.define(noun, column)
        namespace.complete = self.has(key)
        return namespace

    def edges(self, key: str, nodes: Namespace, anywhere: str | None = None) -> tuple[References, References]:
        """Resolves both ends of a list of edges. `anywhere` is a `from` that means every node."""
        sources, targets = self.column(key, "from"), self.column(key, "to")
        self.edge_lists[key] = EdgeList(self.records(key), sources.names, targets.names)
        return self.symbols.refer(sources, nodes, wildcard=anywhere), self.symbols.refer(targets, nodes)


def exact(number: float) -> Fraction | int:
    """Returns a number as the designer wrote it, so that 0.1 + 0.2 is 0.3."""
    return number if isinstance(number, int) else Fraction(repr(number))
