"""Finds the keys of a reference by which none of its field's values is checked, or not those meant."""

from collections.abc import Collection, Container, Iterator, Mapping
from functools import partial

from gdlint.analysis.spelling import is_near_miss
from gdlint.core.suggestions import did_you_mean, unknown_choice
from gdlint.documents.paths import KEY, Path
from gdlint.language.message import Message
from gdlint.tables.checks.named import field_within, is_read_inside
from gdlint.tables.checks.unmatched.fields import is_unfilled
from gdlint.tables.checks.unmatched.unmatched import Unmatched, unmatched_pattern
from gdlint.tables.declare.reference import OTHERS, ReferenceField
from gdlint.tables.declare.table import Table
from gdlint.tables.extract.mentions import Mentions
from gdlint.tables.extract.references import FieldReading
from gdlint.tables.link.linked_file import LinkedFile
from gdlint.tables.select.fields import Field
from gdlint.tables.select.patterns import Pattern


def in_references(table: Table, files: list[LinkedFile], lost: Container[Field]) -> Iterator[Unmatched]:
    """The `lost` fields are those that linking has missed beside every reference."""
    for position, declared in enumerate(table.reference_fields):
        if declared.by and declared.by in lost and not is_unfilled(files, declared.by):
            yield Unmatched(declared.by.setting, declared.by.written)
        elif not table.is_from_preset(declared.setting):
            yield from _Declaration(declared, files, [file.readings[position] for file in files]).unmatched()


class _Declaration:
    """One entry of `refs`, with what it has found in each of the table's files."""

    def __init__(
        self, declared: ReferenceField, files: list[LinkedFile], readings: list[FieldReading]
    ) -> None:
        self._declared, self._files, self._readings = declared, files, readings
        self._table = files[0].table
        self._checks_nothing = not any(
            reading.faults or reading.unknown_cases or any(one.names.names for one in reading.written)
            for reading in readings
        )

    def unmatched(self) -> list[Unmatched]:
        """Each step reads what the one before has found, so only the first that fails is a cause."""
        steps = (
            self._keys_of_objects,
            self._find,
            self._by,
            self._key,
            self._map,
            self._logic,
            self._objects,
        )
        return next(filter(None, (list(step()) for step in steps)), [])

    def _keys_of_objects(self) -> Iterator[Unmatched]:
        field = self._declared.field
        if not (field.takes_keys and self._checks_nothing) or self._is_declared_twice():
            return
        found = [field.select(file.rows).flattened() for file in self._files]
        values = (value for matches in found for value in matches.values)
        if all(dict not in matches.types for matches in found) and any(
            value and value not in self._declared.none for value in values
        ):
            help = Message("~ takes the keys of an object, and there is none here: delete the ~")
            yield Unmatched(field.setting, field.written, help)

    def _find(self) -> Iterator[Unmatched]:
        packing = self._declared.packing
        if not (packing and packing.is_search) or (len(packing.patterns) == 1 and not self._checks_nothing):
            return
        pairs = zip(self._files, self._readings, strict=True)
        searched = [(file.table_file.memo, reading) for file, reading in pairs if reading.has_values]
        for pattern in packing.patterns if searched else ():
            if not any(memo.get(pattern, [one], partial(_is_found, pattern, one)) for memo, one in searched):
                yield unmatched_pattern(pattern.setting, pattern.written)

    def _by(self) -> Iterator[Unmatched]:
        """Without `"*"`, each value that lacks a case is reported itself."""
        declared = self._declared
        if declared.by is None or OTHERS not in declared.cases:
            return
        if met := set().union(*(reading.case_words for reading in self._readings)):
            words = {
                word: (*declared.setting, "to", word, KEY) for word, case in declared.cases.items() if case
            }
            yield from self._words(words, declared.cases, met, declared.cases[OTHERS] is None)
        else:
            yield from self._beside(declared.by, [one.mentions for one in self._readings if one.mentions])

    def _key(self) -> Iterator[Unmatched]:
        for reference in self._declared.references:
            keyed = [one.keyed[reference] for one in self._readings if one.keyed.get(reference)]
            is_keyless = any(reference in reading.keyless for reading in self._readings)
            if is_keyless and not keyed and not self._is_declared_twice():
                yield Unmatched(reference.key[0].setting, reference.key[0].written)
            for field in reference.key:
                yield from self._beside(field, keyed)

    def _map(self) -> Iterator[Unmatched]:
        """Without `"*"`, a word that is not listed is taken for an id, and is reported as unknown."""
        declared = self._declared
        if OTHERS in declared.map:
            met = set().union(*(reading.map_words for reading in self._readings))
            words = {word: (*declared.setting, "map", word, KEY) for word in declared.map}
            yield from self._words(words, declared.map, met, declared.map[OTHERS] == "")

    def _logic(self) -> Iterator[Unmatched]:
        logic, setting = self._declared.logic, (*self._declared.setting, "logic")
        met = set().union(*(reading.logic_words for reading in self._readings))
        if logic is None or not met:
            return
        if logic.is_text and self._checks_nothing:
            help = Message(
                "these conditions are objects and not text: write logic = true, or name their words"
            )
            yield Unmatched(setting, "text", help)
        words = {word: setting for own in logic for word in own}
        yield from self._words(words, words, met, passes_others=True)

    def _objects(self) -> Iterator[Unmatched]:
        """Where one field of a format without elements holds objects, `odd-value` says so."""
        declared, field = self._declared, self._declared.field
        odd = [
            matches for reading in self._readings for matches in reading.odd_values if dict in matches.types
        ]
        if not (odd and self._checks_nothing and field.selector) or is_read_inside(declared, self._table):
            return
        is_odd_value = field.selector.names_one_field and not odd[0].source.text_key
        first = next((value for value in odd[0].values if value and type(value) is dict), None)
        if first and not is_odd_value:
            problem = Message("{field!r} holds only objects, so no id is checked", field=field.written)
            inner = field_within(field, first)
            help = Message("name the field that has the id, as in {field!r}", field=inner)
            yield Unmatched(field.setting, field.written, help, problem)

    def _words(
        self, words: Mapping[str, Path], listed: Collection[str], met: set[str], passes_others: bool
    ) -> Iterator[Unmatched]:
        """A word that the data does not use yet is no slip, unless it has nearly that word, or uses none."""
        unused = [word for word in words if word not in met and word != OTHERS]
        others = sorted(met.difference(listed)) if unused else []
        slips = {word: other for word in unused for other in others if is_near_miss(word, other)}
        yield from (Unmatched(words[word], word, did_you_mean(other)) for word, other in slips.items())
        if others and passes_others and self._checks_nothing and met.isdisjoint(words) and not slips:
            yield Unmatched(words[unused[0]], unused[0], unknown_choice(unused[0], others))

    def _beside(self, field: Field, columns: list[Mentions]) -> Iterator[Unmatched]:
        packing = self._declared.packing
        if not columns or (packing and field.written in packing.groups):
            return
        is_found = any(field.select(mentions.neighbours_for(field)) for mentions in columns)
        if not (is_found or is_unfilled(self._files, field)):
            yield Unmatched(field.setting, field.written)

    def _is_declared_twice(self) -> bool:
        """The values that one declaration of a field cannot read are then the other's."""
        fields = [one.field.written.removesuffix("~") for one in self._table.reference_fields]
        return fields.count(self._declared.field.written.removesuffix("~")) > 1


def _is_found(pattern: Pattern, reading: FieldReading) -> bool:
    return any(pattern.search(str(text)) for text in reading.searched_texts())
