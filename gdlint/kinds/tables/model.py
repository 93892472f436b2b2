"""All the tables of a project, linked. A record is known by the number of its id in the symbol table."""

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from gdlint.core.finding import Finding, Id
from gdlint.core.model import Context, Model
from gdlint.core.symbols import UNKNOWN_REFERENCE, Column, Namespace, References
from gdlint.kinds.tables import wording
from gdlint.kinds.tables.declaration import Reference, Table
from gdlint.kinds.tables.facts import Facts
from gdlint.kinds.tables.reach import Reach
from gdlint.kinds.tables.unlocking import Unlocking
from gdlint.language.message import Message
from gdlint.syntax.paths import Path, Span, steps_of


class Part:
    """One file's share of a table."""

    def __init__(self, facts: Facts, namespace: Namespace, start: int) -> None:
        self.facts = facts
        self.table = facts.table
        self.namespace = namespace
        self.start = start

    @cached_property
    def nodes(self) -> dict[int, list[int]]:
        """The numbers of each record's ids. Of two with one id the first counts, unless they merge."""
        nodes: dict[int, list[int]] = {}
        ids, numbers, merges = self.facts.ids, self.namespace.numbers, self.table.merges
        for number, (record, name) in enumerate(zip(ids.records, ids.names, strict=True), self.start):
            if merges or numbers[name] == number:
                nodes.setdefault(record, []).append(numbers[name])
        return nodes


class Use(NamedTuple):
    """One declared reference in one file."""

    part: Part
    reference: Reference
    records: list[int]
    resolved: References

    def links(self) -> Iterator[tuple[int, int | None, int]]:
        """Source, target and place of each reference in a record that counts."""
        nodes = self.part.nodes
        for place, (record, target) in enumerate(zip(self.records, self.resolved.targets, strict=True)):
            for source in nodes.get(record, ()):
                yield source, target, place

    def path(self, place: int) -> Path:
        return self.resolved.column.mark(place)


class Tables(Model):
    def __init__(self, tables: list[Table], facts: list[Facts], context: Context) -> None:
        super().__init__(context)
        self.tables = {table.name: table for table in tables}
        self.facts = facts
        self._by_file: dict[object, list[Facts]] = {}
        for some in facts:
            self._by_file.setdefault(some.name, []).append(some)
        self._key_orders: dict[int, dict[str, int]] = {}
        self.parts: list[Part] = []
        self.ids: list[Id] = []
        self._spaces: dict[tuple[str, str], Namespace] = {}
        self._lost_fields: dict[Table, set[Id | None]] = {}
        """Fields of the id that no record has: one slip in the settings, not one in every record."""
        for table in tables:
            # Base files come last, so that the project's own records override theirs.
            own = sorted((some for some in facts if some.table is table), key=lambda some: some.is_base)
            matched = set().union(*(some.matched for some in own))
            lost = (
                field.written for field in table.id_fields if (field.setting, field.written) not in matched
            )
            self._lost_fields[table] = set(lost) if any(some.records for some in own) else set()
            for scope in [[some] for some in own] if table.is_file_scoped else [own]:
                self._define(table, scope)
        self.uses = [use for part in self.parts for use in self._refer(part)]
        self.shape_faults = list(self._faults())
        self.complete = not any(some.is_broken for some in facts)
        self.unlocking = Unlocking(self)
        self.reach = Reach(self)

    def _define(self, table: Table, scope: list[Facts]) -> Namespace:
        names = [name for facts in scope for name in facts.ids.names]
        paths = [path for facts in scope for path in facts.ids.paths]
        start = len(self.ids)
        space = self.symbols.define(
            Message("{table}", table=table.name), Column(names, paths.__getitem__), start
        )
        space.is_external = table.is_external
        space.partial = set().union(*(facts.partial_ids for facts in scope))
        space.complete = not (self._lost_fields[table] or any(facts.is_broken for facts in scope))
        first_of_base = start + sum(len(facts.ids.names) for facts in scope if not facts.is_base)
        space.may_repeat = lambda number: table.merges or number >= first_of_base
        for facts in scope:
            self.parts.append(Part(facts, space, len(self.ids)))
            self.ids += facts.ids.names
        self._spaces[table.name, scope[0].name if scope and table.is_file_scoped else ""] = space
        return space

    def _faults(self) -> Iterator[Finding]:
        told = set()
        for facts in self.facts:
            for fault in facts.faults:
                if (cause := (facts.table, fault.subject)) not in told:
                    yield fault
                if fault.subject in self._lost_fields[facts.table]:
                    told.add(cause)

    def namespace(self, table: str, file: str) -> Namespace:
        """Where a file's references into a table are looked up."""
        return (
            self._spaces.get((table, file))
            or self._spaces.get((table, ""))
            or self._define(self.tables[table], [])
        )

    def _refer(self, part: Part) -> Iterator[Use]:
        for reference, names in zip(part.table.references, part.facts.uses, strict=True):
            if not names.names:
                continue
            spaces = [self.namespace(name, part.facts.name) for name in reference.targets]
            column, as_text = names.column(), reference.as_text
            if int in map(type, names.names) and all(
                self._has_text_ids(name, space) for name, space in zip(reference.targets, spaces, strict=True)
            ):
                column, as_text = column._replace(names=list(map(str, names.names))), True
            rule = None if part.facts.is_base else UNKNOWN_REFERENCE
            yield Use(
                part,
                reference,
                names.records,
                self.symbols.refer(column, *spaces, rule=rule, as_text=as_text),
            )

    def _has_text_ids(self, table: str, space: Namespace) -> bool:
        """Keys and paths are always text, so an integer matches them by its decimal spelling."""
        return self.tables[table].id_template is not None and not isinstance(
            next(iter(space.numbers), ""), int
        )

    def uses_as(self, *roles: str) -> list[Use]:
        return [use for use in self.uses if use.reference.role in roles]

    def part_of(self, node: int) -> Part:
        return self.parts[bisect_right(self.parts, node, key=lambda part: part.start) - 1]

    def record_of(self, node: int) -> tuple[Part, int]:
        part = self.part_of(node)
        return part, part.facts.ids.records[node - part.start]

    def path(self, node: int) -> Path:
        return self.part_of(node).namespace.path(node)

    def spoken(self, node: int) -> Message:
        """A record as a designer names it: `"wall" level 2`."""
        name, table = self.ids[node], self.part_of(node).table
        if table.sequence is None or not isinstance(name, tuple):
            return Message("{name!r}", name=name)
        rest = [part for place, part in enumerate(name) if place != table.sequence]
        field = table.id_fields[table.sequence].written
        return Message("{name!r} {field} {number}", name=rest, field=field, number=name[table.sequence])

    def written_order(self, path: Path) -> tuple[object, ...]:
        """Sorts paths as their values are written."""
        value, order = self._by_file[path[0]][0].root, []
        for step in steps_of(path[1:]):
            order.append(step if isinstance(step, int) else self._key_order(value)[step])
            value = value[step]
        return path[0], order, path[-1] if isinstance(path[-1], Span) else ()

    def _key_order(self, holder: dict[str, object]) -> dict[str, int]:
        if id(holder) not in self._key_orders:
            self._key_orders[id(holder)] = {key: place for place, key in enumerate(holder)}
        return self._key_orders[id(holder)]

    def record_id(self, path: Path) -> Id | None:
        for length in range(len(path), 0, -1):
            for facts in self._by_file.get(path[0], ()):
                if (name := facts.id_at.get(path[:length])) is not None:
                    return name
        return None

    def source_of(self, path: Path) -> Message | None:
        facts = next((facts for facts in self._by_file.get(path[0], ()) if facts.table.source), None)
        return wording.place_in_source(facts, path, self.record_id(path)) if facts else None

    def describe(self, namespace: Namespace, number: int) -> list[Message]:
        return wording.about_record(self, number)
