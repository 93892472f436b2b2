"""A record's rank: a number of its own, or the rank of the record that it names."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from gdlint.syntax.paths import Path

if TYPE_CHECKING:
    from gdlint.kinds.tables.model import Part, Tables, Use


class Rank(NamedTuple):
    number: float
    path: Path
    """The field that gives the record its rank."""


class Inversion(NamedTuple):
    use: "Use"
    place: int
    target: int
    own: Rank
    needed: Rank


class Ranks:
    def __init__(self, tables: "Tables") -> None:
        self._tables = tables
        self._by_part: dict[Part, dict[int, Rank]] = {}

    def of_node(self, node: int) -> Rank | None:
        part, record = self._tables.record_of(node)
        return self._of_part(part).get(record)

    def inversions(self) -> Iterator[Inversion]:
        """References within a cycle are left to the rule about cycles."""
        for use in self._tables.uses_as("requires"):
            ranks, cycle_of = self._of_part(use.part), self._tables.unlocking.deadlock_of
            for place, target in enumerate(use.resolved.targets if ranks else ()):
                own, nodes = ranks.get(use.records[place]), use.part.nodes.get(use.records[place], [])
                if target is None or own is None or (needed := self.of_node(target)) is None:
                    continue
                if (use.part.table.has_id and not nodes) or any(
                    cycle_of.get(node, -1) == cycle_of.get(target) for node in nodes
                ):
                    continue
                if needed.number > own.number or (use.reference.strict and needed.number == own.number):
                    yield Inversion(use, place, target, own, needed)

    def _of_part(self, part: "Part") -> dict[int, Rank]:
        if part not in self._by_part:
            self._by_part[part] = {}  # Ranks that name each other in a ring find nothing.
            if part.table.rank_reference:
                self._by_part[part] = dict(sorted(self._named_ranks(part)))
            else:
                self._by_part[part] = {
                    n: Rank(value, path) for n, (_, path, value) in part.facts.ranks.items()
                }
        return self._by_part[part]

    def _named_ranks(self, part: "Part") -> Iterator[tuple[int, Rank]]:
        """Where a record names several, the latest counts."""
        reference = part.table.rank_reference
        assert reference
        named = [
            pair
            for use in self._tables.uses
            if use.part is part and use.reference is reference
            for pair in zip(use.records, use.resolved.targets, strict=True)
        ]
        own = {record for record, _ in named}
        spaces = [self._tables.namespace(name, part.facts.name) for name in reference.targets]
        for record, (_, _, name) in part.facts.ranks.items():
            if record not in own and isinstance(name, str | int):
                named += [(record, space.numbers.get(name)) for space in spaces]
        for record, target in named:
            if (
                target is not None
                and record in part.facts.ranks
                and self._tables.part_of(target).table is not part.table
                and (rank := self.of_node(target))
            ):
                yield record, Rank(rank.number, part.facts.ranks[record][1])
