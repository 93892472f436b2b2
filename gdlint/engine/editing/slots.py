"""Which ids may be written where the placeholder is."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gdlint.core.symbols import Namespace
from gdlint.engine.design import Design, TablesDesign
from gdlint.engine.editing.half_typed import PLACEHOLDER, word_at
from gdlint.engine.editing.occurrences import occurrences, readable_designs
from gdlint.engine.editing.trial import with_files
from gdlint.engine.file import File
from gdlint.engine.unit import Unit
from gdlint.kinds.tables.declaration import Reference
from gdlint.kinds.tables.facts import Facts
from gdlint.kinds.tables.model import Tables
from gdlint.kinds.tables.packed import Packing
from gdlint.kinds.tables.selectors import as_records
from gdlint.syntax.paths import Offsets, Span

_NAME = re.compile(r"[\w.]*")
_WORD = re.compile(r"\w*")


class Slot(NamedTuple):
    unit: Unit
    design: Design
    namespaces: Sequence[Namespace]
    piece: Offsets | None = None
    """In a condition or packed text, the part of the string that is the name."""
    before: tuple[object, ...] = ()
    """In an id of several fields, the values of the earlier ones. None stands for one that is missing."""


def slots(unit: Unit, probed: File, typed: str, cursor: int) -> Iterator[Slot]:
    """`typed` is the string that the placeholder stands for, and `cursor` counts from its start."""
    trial = with_files(unit, [probed])
    for design in readable_designs(trial, probed.name):
        if isinstance(design, TablesDesign):
            # The tables are linked again only if this file's own ids are missing from them.
            yield from _in_tables(
                trial if unit.files[probed.name].document.fault else unit, probed, typed, cursor
            )
            continue
        for found in occurrences(design, {PLACEHOLDER}.__contains__):
            if found.references:
                piece = word_at(typed, cursor, _NAME) if isinstance(found.where[1][-1], Span) else None
                yield Slot(trial, design, found.references.namespaces, piece)


def _in_tables(unit: Unit, probed: File, typed: str, cursor: int) -> Iterator[Slot]:
    """Asks the declarations, as half a piece or half a key is no reference yet, and so is in no column."""
    design = next(design for design in unit.designs if isinstance(design, TablesDesign))
    for facts in probed.facts:
        for reference in facts.table.references:
            if (before := _fields_before(reference, facts)) is None:
                continue
            piece = _id_in_piece(reference.packing, typed, cursor) if reference.packing else None
            if piece or not reference.packing:
                assert isinstance(design.model, Tables)
                spaces = [design.model.namespace(table, probed.name) for table in reference.targets]
                yield Slot(unit, design, spaces, piece, before)


def _fields_before(reference: Reference, facts: Facts) -> tuple[object, ...] | None:
    """None if the placeholder is not in this reference."""
    hits = reference.field.select(facts.records)
    values = reference.field.unwrap(hits)
    if not reference.key:
        return () if any(value == PLACEHOLDER for _, _, value in values) else None
    holders = as_records([*hits, *values])
    columns = [{n: value for n, _, value in field.select(holders)} for field in reference.key]
    for place, column in enumerate(columns):
        for holder in (n for n, value in column.items() if value == PLACEHOLDER):
            return tuple(earlier.get(holder) for earlier in columns[:place])
    return None


def _id_in_piece(packing: Packing, typed: str, cursor: int) -> Offsets | None:
    """None in another part of a piece, such as its count."""
    for next_key in "1a":
        for name, start, first, last in packing.pieces(typed[:cursor] + next_key + typed[cursor:]):
            if name is not None and first <= cursor < last:
                return Offsets(start, start + len(name) - 1) if start <= cursor < start + len(name) else None
    return word_at(typed, cursor, _WORD)
