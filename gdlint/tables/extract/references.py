"""Reads the references of one declared field in some records."""

import json
import posixpath
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from gdlint.core.finding import Finding, Id
from gdlint.core.suggestions import unknown_choice
from gdlint.documents.paths import Path
from gdlint.language.message import Message
from gdlint.tables.declare.reference import OTHERS, Packing, Reference, ReferenceField
from gdlint.tables.extract import packed
from gdlint.tables.extract.logic import Condition, ConditionReader
from gdlint.tables.extract.mentions import Mentions
from gdlint.tables.extract.names import ID_TYPES, Composition, Names
from gdlint.tables.memo import Memo
from gdlint.tables.select.fields import Field
from gdlint.tables.select.matches import Deferred, Matches

_MANY = 5
"""If so many values all lack their `by` field, the cause is one column, and not each of them."""

FoldersOf = Callable[[Matches], Sequence[str]]
"""Gives the folder, from the settings, of the file in which each of some values is written."""


class WrittenReferences:
    """The names that one declared reference has in one file."""

    def __init__(self, reference: Reference, names: Names, mentions: Mentions) -> None:
        self.reference = reference
        self.names = names
        self.mentions = mentions
        """There is one for each name."""
        self.conditions: list[tuple[int, Condition]] = []
        """With `logic`, these are the conditions, each with the index of its record."""
        self.memo = Memo()


class FieldReading:
    """All that one entry of `refs` finds in one file. Its findings have paths, and no file yet."""

    def __init__(
        self, declared: ReferenceField, records: Matches, folders_of: FoldersOf, by_spelling: bool
    ) -> None:
        """`by_spelling` says that the file's format blurs 1 and "1"."""
        self.declared = declared
        self.as_text = declared.as_text or by_spelling
        self.written: list[WrittenReferences] = []
        self.faults: list[Finding] = []
        self.unknown_cases: list[Finding] = []
        """Values of the `by` field that `to` does not list."""
        self.odd_values: list[Matches] = []
        """Values that can be no id, such as fractions and objects, where one was looked for."""
        self.keyed: dict[Reference, Mentions] = {}
        """The mentions beside which each reference with a `key` has looked for it."""
        self.keyless: set[Reference] = set()
        """The references whose `key` met only plain values, which have no fields."""
        self.has_values = False
        """Whether the field holds anything but what refers to nothing."""
        self.mentions: Mentions | None = None
        self.case_words: set[str] = set()
        """The values that the `by` field has beside the mentions."""
        self.map_words: set[str] = set()
        """The values that were looked up in `map`."""
        self.logic_words: set[str] = set()
        """The words that stand where those of `logic` would."""
        self.absences: dict[Field, list[Finding]] = {}
        """The `faults` that are about a field of `by` or `key` which is beside no mention in this file."""
        self.found_beside: set[Field] = set()
        """The fields of `by` and `key` that are beside some mention."""
        self._texts = records.subset([])
        self._folders_of = folders_of
        self._groups = declared.packing.groups if declared.packing else set()
        self._none = _with_spellings(declared.none) if self.as_text else declared.none
        if not declared.field.select(records):
            return
        if declared.logic:
            self._read_conditions(records)
            return
        self.mentions = self._mentions(records)
        if declared.field.selector and declared.field.selector.starred_names:
            self.mentions.star = declared.field.selector.starred_names[-1]
        for reference, mentions in self._by_case(self.mentions):
            if reference.key:
                self._read_keyed(reference, mentions)
            else:
                self._read_plain(reference, mentions)

    def searched_texts(self) -> list[Any]:
        """Returns the texts, or their pieces, in which `find` has looked."""
        assert self.declared.packing
        return packed.split(self.declared.packing, self._texts).values

    def _is_none(self, value: object) -> bool:
        return value is None or (type(value) in ID_TYPES and value in self._none)

    def _not_none(self, matches: Matches) -> Sequence[int]:
        if matches.types <= ID_TYPES and self._none.isdisjoint(matches.values):
            return range(len(matches))
        return [index for index, value in enumerate(matches.values) if not self._is_none(value)]

    def _mentions(self, records: Matches) -> Mentions:
        declared, packing = self.declared, self.declared.packing
        keys = [reference.key[0] for reference in declared.references if reference.key]
        reads_pairs = any(_is_index(key) for key in keys) and not packing
        matches = declared.field.select(records) if reads_pairs else declared.field.each(records)
        selector = declared.field.selector
        # A search through whatever is there meets very many numbers, and is not meant for them.
        if not (packing and packing.is_search) or (selector and selector.names_one_field):
            matches = matches.spelled()
        matches = matches.subset(self._not_none(matches))
        self.has_values = bool(matches)
        if not packing:
            return Mentions(matches, stand_alone=bool(keys))
        if not packing.is_search:
            self._note_odd_values(matches)
        self._texts = matches.of_types(ID_TYPES)
        mentions = self._unpacked(packing, self._texts)
        return mentions.subset(self._not_none(mentions.matches))

    def _unpacked(self, packing: Packing, texts: Matches) -> Mentions:
        def split() -> Matches:
            pieces = packed.split(packing, texts)
            return pieces.subset(self._not_none(pieces))

        @cache
        def pieces() -> packed.Pieces:
            if packing.is_search:
                return packed.search(packing, split())
            return packed.match_in_full(packing, split(), self.faults)

        @cache
        def ids() -> Matches:
            return pieces().group("id") if "id" in packing.groups else pieces().texts

        if not packing.patterns:
            names = split()
            return Mentions(names.derive(list(map(str, names.values))) if int in names.types else names)
        if (quick_ids := packed.ids_at_once(packing, texts, self._none)) is not None:
            return Mentions(Deferred(texts.source, quick_ids, ids), pieces)
        return Mentions(ids(), pieces)

    def _by_case(self, mentions: Mentions) -> list[tuple[Reference, Mentions]]:
        by, cases = self.declared.by, self.declared.cases
        if by is None:
            return [(self.declared.references[0], mentions)]
        found = mentions.read(by, self._groups)
        if found:
            self.found_beside.add(by)
        elif OTHERS not in cases:
            self._note_absent_by(by, mentions)
            return []
        values = found.by_record(len(mentions))
        as_written = found.spelled().by_record(len(mentions))
        spellings = [
            written if type(written) is str and (written is value or written in cases) else _spelled(value)
            for value, written in zip(values, as_written, strict=True)
        ]
        self.case_words = set(filter(None, spellings))
        indices: dict[str, list[int]] = {}
        for index, (value, spelling) in enumerate(zip(values, spellings, strict=True)):
            case = spelling if spelling in cases else OTHERS
            if case in cases:
                indices.setdefault(case, []).append(index)
            elif value is None:
                if type(mentions.matches.values[index]) in ID_TYPES:
                    self.faults.append(_no_case(by, mentions.matches.path(index)))
            elif not self._is_none(value):
                self._note_unknown_case(by, found, index, spelling)
        chosen = ((cases[case], own) for case, own in indices.items())
        return [(reference, mentions.subset(own)) for reference, own in chosen if reference]

    def _note_absent_by(self, by: Field, mentions: Mentions) -> None:
        ids = mentions.matches.of_types(ID_TYPES)
        if len(ids) < _MANY:
            faults = [_no_case(by, ids.path(index)) for index in range(len(ids))]
        else:
            message = Message(
                "none of the {count} values of {field!r} in this file has {by!r} beside it",
                count=len(ids),
                field=self.declared.field.written,
                by=by.written,
            )
            help = Message("add the column, or correct its name here or in the settings")
            faults = [Finding(ids.path(0), message, help, is_of_group=True)]
        self.faults += faults
        self.absences[by] = faults

    def _note_unknown_case(self, by: Field, found: Matches, index: int, spelling: str) -> None:
        at = found.index_of_record[index]
        message = Message(
            "{field!r} is {found!r}, and the settings do not say what that refers to",
            field=by.written,
            found=found.values[at],
        )
        help = unknown_choice(spelling, list(self.declared.cases))
        self.unknown_cases.append(Finding(found.path(at), message, help, subject=spelling))

    def _note_odd_values(self, matches: Matches) -> None:
        if not matches.types <= ID_TYPES:
            self.odd_values.append(matches.where(type(value) not in ID_TYPES for value in matches.values))

    def _read_plain(self, reference: Reference, mentions: Mentions) -> None:
        self._note_odd_values(mentions.matches)
        if not mentions.matches.types <= ID_TYPES:
            values = mentions.matches.values
            mentions = mentions.subset([n for n, value in enumerate(values) if type(value) in ID_TYPES])
        if self.declared.map:
            values = mentions.matches.values
            self.map_words.update(map(str, values))
            mentions = mentions.subset([n for n, value in enumerate(values) if self._mapped(value) != ""])
        names = self._names(mentions.matches)
        if (pieces := mentions.pieces) and self.declared.packing and not self.declared.packing.is_search:
            names.piece_path = lambda index: pieces().texts.path(index)
        self.written.append(WrittenReferences(reference, names, mentions))

    def _read_keyed(self, reference: Reference, mentions: Mentions) -> None:
        values = mentions.matches.values
        own_name = self.declared.field.written.rpartition(".")[2]
        is_part_of_key = any(field.written == own_name for field in reference.key)
        is_plain = mentions.matches.types.isdisjoint((dict, list))
        if not (self.declared.by or self.declared.as_text or (is_part_of_key and is_plain)):
            if is_plain and any(values):
                self.keyless.add(reference)
            mentions = mentions.subset(
                [n for n, value in enumerate(values) if value and type(value) in (dict, list)]
            )
        self.keyed[reference] = mentions
        own_fields = [field for field in reference.key if field.is_own] or reference.key
        first, *others = (mentions.read(field, self._groups).by_record(len(mentions)) for field in own_fields)

        def means_something(index: int) -> bool:
            """A key refers to nothing if its first field says so, or if every field is absent or says so."""
            if first[index] is not None:
                return not self._is_none(first[index])
            return not all(self._is_none(column[index]) for column in others)

        mentions = mentions.subset(list(filter(means_something, range(len(mentions)))))
        found = [mentions.read(field, self._groups).spelled() for field in reference.key]
        composition = Composition(reference.key, found, mentions.matches)
        self.faults += composition.faults.values()
        for field, matches in zip(reference.key, found, strict=True):
            if matches:
                self.found_beside.add(field)
            else:
                faults = composition.faults.values()
                self.absences[field] = [fault for fault in faults if fault.subject == field.written]
        self.written.append(
            WrittenReferences(reference, composition.names(), mentions.subset(composition.whole))
        )

    def _read_conditions(self, records: Matches) -> None:
        declared = self.declared
        assert declared.logic
        selected = declared.field.select(records)
        if declared.field.takes_keys:
            selected = declared.field.each(records)
        reader = ConditionReader(
            declared.logic, selected, lambda name: self._is_none(name) or self._mapped(name) == ""
        )
        self.faults += reader.faults
        self.logic_words = reader.words
        matches = reader.names
        written = WrittenReferences(declared.references[0], self._names(matches), Mentions(matches))
        written.names.is_in_condition = declared.logic.is_text
        written.conditions = reader.conditions
        self.written.append(written)

    def _names(self, written: Matches) -> Names:
        """Returns the ids that some values stand for, by `map` and `relative`."""
        if not (self.declared.map or self.declared.is_relative):
            return Names(written)
        ids = list(map(self._mapped, written.values))
        folders = self._folders_of(written) if self.declared.is_relative else [""] * len(written)
        if self.declared.is_relative:
            ids = [_from_settings(folder, str(path)) for folder, path in zip(folders, ids, strict=True)]
        names = Names(written.derive(ids))
        names.written_form = lambda index, meant: self._written_form(
            written.values[index], meant, folders[index]
        )
        return names

    def _mapped(self, value: Any) -> Any:
        words = self.declared.map
        return words.get(str(value), words.get(OTHERS, value))

    def _written_form(self, old: object, meant: Id, folder: str) -> Id | None:
        if str(old) in self.declared.map or OTHERS in self.declared.map:
            return None
        if not self.declared.is_relative:
            return meant
        if str(old).startswith("/"):
            return f"/{meant}"
        # Both start far enough down that a path above the settings stays one.
        depth = "/_" * (f"{folder}/{meant}".count("..") + 1)
        return posixpath.relpath(f"{depth}/{meant}", f"{depth}/{folder}")


def _no_case(by: Field, path: Path) -> Finding:
    message = Message("this has no {field!r} beside it, to say what it refers to", field=by.written)
    return Finding(path, message, Message("fill it in"))


def _from_settings(folder: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(folder, path.replace("\\", "/"))).removeprefix("/")


def _is_index(field: Field) -> bool:
    """Returns whether a key, such as `[0]`, reads a pair, which must then not be flattened."""
    return field.written.startswith("[") and not field.written.startswith(("['", '["'))


def _spelled(value: object) -> str:
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def _with_spellings(values: frozenset[Any]) -> frozenset[Any]:
    texts = set(map(str, values))
    numbers = (int(text) for text in texts if text.isascii() and text.removeprefix("-").isdigit())
    return values.union(texts, (number for number in numbers if str(number) in texts))
