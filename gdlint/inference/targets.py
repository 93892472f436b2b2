"""Finds the tables that a column may refer to, without trying each column on each table."""

from collections import Counter, defaultdict
from typing import Any

from gdlint.inference.columns import Column
from gdlint.inference.draft import Draft, Reference, Target
from gdlint.inference.evidence import is_numeric, weigh
from gdlint.inference.naming import Naming, about_of, naming
from gdlint.inference.numbers import beats_chance, numbers_in
from gdlint.inference.shapes import sample
from gdlint.inference.words import endings
from gdlint.language.message import Message

_MOST_TRIED = 6
_MOST_TARGETS = 4


class Targets:
    def __init__(self, targets: list[Target]) -> None:
        self._by_id: dict[Any, list[Target]] = defaultdict(list)
        self._by_title: dict[str, list[Target]] = defaultdict(list)
        self._by_ending: dict[str, list[Target]] = defaultdict(list)
        self._by_table: dict[Draft, list[Target]] = defaultdict(list)
        for target in targets:
            self._by_table[target.table].append(target)
            self._by_title[target.table.title].append(target)
            for ending in endings(target.table.title):
                self._by_ending[ending].append(target)
            for name in target.identity.numbers:
                # An id that many tables have points at none of them.
                if len(holders := self._by_id[name]) < _MOST_TRIED:
                    holders.append(target)

    def best(self, column: Column, source: Draft) -> Reference | None:
        candidates = self._candidates(column, source)
        weighed = [found for target in candidates if (found := weigh(column, source, [target]))]
        weighed.sort(key=lambda found: _merit(found, source), reverse=True)
        best = weighed[0] if weighed else None
        is_tie = best and weighed[1:] and _merit(best, source)[:-1] == _merit(weighed[1], source)[:-1]
        if best and is_tie and is_numeric(list(column.counts)):
            best.doubt = Message("another table fits as well")
        if best is None or best.unknown or best.external:
            several = _cover(column, best.targets if best else [], candidates)
            together = weigh(column, source, several) if several[1:] else None
            if together and (not together.doubt or not best or best.doubt):
                return together
        return best

    def _candidates(self, column: Column, source: Draft) -> list[Target]:
        values = sample(list(column.counts))
        shared = Counter(target for value in values for target in self._by_id.get(value, ()))
        about = about_of(column)
        named = [target for ending in endings(about) for target in self._by_title.get(ending, ())]
        named += self._by_ending.get(about.rpartition(" ")[2], [])[:_MOST_TRIED]
        own = self._by_table.get(source, [])
        likely = [target for target, _ in shared.most_common(_MOST_TRIED)]
        return list(dict.fromkeys([*own, *named[:_MOST_TRIED], *likely])) if shared else []


def _merit(reference: Reference, source: Draft) -> tuple[int, ...]:
    """Last comes the size: of two tables that fit, the larger raises fewer false alarms."""
    table, identity = reference.targets[0]
    named = naming(reference.column, source, table)
    length = len(table.title) if named is Naming.EXACT else 0
    return not reference.doubt, named, length, reference.found, identity.is_sure, table is source, table.size


def _cover(column: Column, chosen: list[Target], candidates: list[Target]) -> list[Target]:
    """Adds the tables that hold much of the rest. A lone value in another table is more likely a fault."""
    chosen = list(chosen)
    rest = [value for value in column.counts if not any(value in one.identity.numbers for one in chosen)]
    while len(chosen) < _MOST_TARGETS:
        tables = {table for table, _ in chosen}
        holds = {
            target: [value for value in rest if value in target.identity.numbers]
            for target in candidates
            if target.table not in tables and not target.identity.is_by_file
        }
        holds = {target: held for target, held in holds.items() if len(held) > 1 and _tell(held, target)}
        if not holds:
            break
        chosen.append(max(holds, key=lambda target: len(holds[target])))
        rest = [value for value in rest if value not in chosen[-1].identity.numbers]
    return chosen


def _tell(held: list[Any], target: Target) -> bool:
    return not is_numeric(held) or beats_chance(numbers_in(held), target.identity.integers)
