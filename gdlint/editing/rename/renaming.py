"""Carries out one rename, from the token under the cursor to the edits."""

from gdlint.documents.document import Document
from gdlint.documents.edits import Edit, Replace, TextEdit, apply
from gdlint.documents.paths import KEY, Place
from gdlint.editing.occurrences import definitions_of
from gdlint.editing.rename import refusals
from gdlint.editing.rename.family import Member, family_of, is_mapped, loose_key
from gdlint.editing.rename.in_baseline import edits_in_baseline
from gdlint.editing.rename.in_settings import edits_in_settings
from gdlint.editing.rename.proof import NewNames, check_result
from gdlint.editing.rename.spelling import as_value, name_from, text_for
from gdlint.editing.tokens import Token, name_offsets, tokens_at, written_value
from gdlint.editing.trial import with_texts
from gdlint.engine.diagnostic import PlacedFix
from gdlint.engine.fixes import text_edits
from gdlint.engine.unit import Unit
from gdlint.language.message import Message, UserError
from gdlint.project.baseline import Baseline


class Renaming:
    def __init__(self, unit: Unit, file_path: str, offset: int) -> None:
        """Raises `UserError` if what is at the offset cannot be renamed."""
        self._unit = unit
        refusals.check_readable(unit, file_path)
        tokens = [token for token in tokens_at(unit, file_path, offset) if _names_a_record(token)]
        if not tokens:
            raise UserError(Message("there is no id here that the project defines"))
        duplicates = list(filter(self._is_duplicate, tokens))
        self._is_alone = bool(duplicates)
        """One of two records with one id is renamed alone, and the references stay with the other."""
        self._start = start = (duplicates or tokens)[0]
        self._family = [Member(start, [start.occurrence])] if duplicates else family_of(unit, start)
        document = unit.files[file_path].text_document
        self.old = str(written_value(document, start.place.path))
        """This is the text under the cursor."""
        refusals.check_editable(unit, self._family)
        self._check_start()
        self.offsets = name_offsets(document, start.place.path)
        self.trial = unit
        """These are the files as they will be, once `edits` has been called."""

    @property
    def family(self) -> list[Member]:
        """These are the ids whose old names should be gone afterwards."""
        return [] if self._is_alone else self._family

    def edits(self, typed: str, baseline: Baseline | None = None) -> dict[str, list[TextEdit]]:
        """Raises `UserError` if the id cannot have that name."""
        if typed == self.old:
            return {}
        if typed in ("", "*") or typed != typed.strip() or not typed.replace(" ", "").isprintable():
            raise UserError(Message("{name!r} cannot be an id", name=typed))
        names, texts = self._spell(typed)
        edits = self._text_edits(typed, texts)
        for member, name in names:
            refusals.check_name(member, name)
        self.trial = with_texts(self._unit, {path: self._edited(path, own) for path, own in edits.items()})
        check_result(self._unit, self.trial, names, self._start.place if self._is_alone else None)
        if baseline and (own := edits_in_baseline(baseline, self._unit, self.trial, self.old, typed)):
            edits[baseline.file_path] = own
        if self._is_alone:
            return edits
        settings = self._unit.settings
        in_settings = {edit for member, name in names for edit in edits_in_settings(settings, member, name)}
        if in_settings:
            edits[settings.file_path] = sorted(in_settings)
        return edits

    def _document(self, place: Place) -> Document:
        return self._unit.files[place.file].document

    def _is_duplicate(self, token: Token) -> bool:
        occurrence, place = token.occurrence, token.place
        if occurrence.references:
            assert occurrence.symbol
            space = occurrence.symbol.namespace
            is_an_id_too = loose_key(space, occurrence.name) == loose_key(space, occurrence.symbol.name)
            return occurrence.references.is_alias and is_an_id_too
        repeated_keys = [(*key.path, KEY) for key in self._document(place).duplicate_keys]
        return place.path in repeated_keys or (not token.is_borrowed and _is_defined_twice(token))

    def _check_start(self) -> None:
        start, occurrence = self._start, self._start.occurrence
        if is_mapped(occurrence) or (occurrence.column.written_form and self.old != str(start.name)):
            message = Message("{written!r} only stands for {name!r}", written=self.old, name=start.name)
            raise UserError(message, Message("go to the definition, and rename it there"))
        is_whole_id = not isinstance(occurrence.name, tuple)
        if occurrence.references and is_whole_id and not self._is_alone and _is_defined_twice(start):
            noun = occurrence.namespaces[0].noun
            message = Message("{noun} {name!r} is defined twice", noun=noun, name=start.name)
            raise UserError(message, Message("rename one of the two records first"))

    def _spell(self, typed: str) -> tuple[NewNames, dict[Place, str]]:
        """Returns each id's new name, and each token's new text."""
        names, texts = [], {self._start.place: typed}
        for member in self._family:
            entry = member.entry
            name = name_from(self._document(entry.place), entry, texts[entry.place])
            names.append((member, name))
            for token in member.tokens():
                texts.setdefault(token.place, text_for(self._document(token.place), token, name, entry))
        return names, texts

    def _text_edits(self, typed: str, texts: dict[Place, str]) -> dict[str, list[TextEdit]]:
        replacements: dict[str, list[Edit]] = {}
        for place, text in texts.items():
            document = self._document(place)
            value = as_value(written_value(document, place.path), text, document.matches_by_spelling)
            replacements.setdefault(place.file, []).append(Replace(place.path, value))
        fix = PlacedFix(Message("Change to {name!r}", name=typed), replacements)
        return text_edits([fix], lambda file_path: self._unit.files[file_path].document)

    def _edited(self, file_path: str, edits: list[TextEdit]) -> str:
        document = self._unit.files[file_path].text_document
        text = apply(document.text, edits)
        document.encode(text)  # Refuses a name that the file's encoding cannot hold.
        return text


def _names_a_record(token: Token) -> bool:
    return token.occurrence.symbol is not None and not token.occurrence.is_typo


def _is_defined_twice(token: Token) -> bool:
    symbol = token.occurrence.symbol
    assert symbol
    space = symbol.namespace
    _, *later = definitions_of(token.occurrence.design, symbol)
    return any(not space.may_repeat(space.start + found.position) for found in later)
