"""Which ids may be written where the placeholder is."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gdlint.core.symbols import Namespace
from gdlint.documents.paths import Offsets, Span
from gdlint.documents.text import PLACEHOLDER, word_at
from gdlint.editing.occurrences import occurrences, readable_designs
from gdlint.editing.trial import with_files
from gdlint.engine.design import Design
from gdlint.engine.file import File
from gdlint.engine.unit import Unit
from gdlint.tables.declare.reference import Packing, Reference
from gdlint.tables.extract import packed
from gdlint.tables.select.matches import Matches, Source, concatenated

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
    for design in readable_designs(trial, probed.file_path):
        if design is trial.tables:
            # The tables are linked again only if this file's own ids are missing from them.
            yield from _in_tables(
                trial if unit.files[probed.file_path].document.fault else unit, probed, typed, cursor
            )
            continue
        for found in occurrences(design, {PLACEHOLDER}.__contains__):
            if found.references:
                piece = word_at(typed, cursor, _NAME) if isinstance(found.where.path[-1], Span) else None
                yield Slot(trial, design, found.references.namespaces, piece)


def _in_tables(unit: Unit, probed: File, typed: str, cursor: int) -> Iterator[Slot]:
    """Asks the declarations, as half a piece or half a key is no reference yet, and so is in no column."""
    design = unit.tables
    assert design
    for table_file in probed.tables:
        for reference in table_file.table.references:
            if (before := _fields_before(reference, table_file.records)) is None:
                continue
            piece = (
                _id_in_piece(reference.holder.packing, typed, cursor) if reference.holder.packing else None
            )
            if piece or not reference.holder.packing:
                spaces = [design.model.namespace(table, probed.file_path) for table in reference.targets]
                yield Slot(unit, design, spaces, piece, before)


def _fields_before(reference: Reference, records: Matches) -> tuple[object, ...] | None:
    """None if the placeholder is not in this reference."""
    values = reference.field.each(records)
    if not reference.key:
        return () if PLACEHOLDER in values.values else None
    holders = concatenated([reference.field.select(records), values]).as_records()
    columns = [field.one(holders).by_record(len(holders)) for field in reference.key]
    for position, column in enumerate(columns):
        if PLACEHOLDER in column:
            return tuple(earlier[column.index(PLACEHOLDER)] for earlier in columns[:position])
    return None


def _id_in_piece(packing: Packing, typed: str, cursor: int) -> Offsets | None:
    """None in another part of a piece, such as its count."""
    for next_key in "1a":
        text = typed[:cursor] + next_key + typed[cursor:]
        whole = Matches(Source(text), [text], [(Span(0, len(text)),)].__getitem__)
        pieces = ids = packed.split(packing, whole)
        if packing.patterns:
            matched = packed.match_in_full(packing, pieces, [])
            pieces, ids = matched.texts, matched.group("id")
        for index in range(len(pieces)):
            piece, name = pieces.path(index)[-1], ids.path(index)[-1]
            assert isinstance(piece, Span) and isinstance(name, Span)
            if piece.start <= cursor < piece.end:
                return Offsets(name.start, name.end - 1) if name.start <= cursor < name.end else None
    return word_at(typed, cursor, _WORD)
