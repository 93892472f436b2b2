"""Renames an id wherever it is written. Of an id of several fields it renames the first, in every row."""

import posixpath
import re

from gdlint.analysis.conditions import tokens
from gdlint.core.finding import Id
from gdlint.core.symbols import Namespace
from gdlint.documents.edits import Edit, Replace, TextEdit, apply
from gdlint.documents.paths import KEY, Offsets, steps_of
from gdlint.editing.occurrences import (
    Occurrence,
    occurrences,
    occurrences_at,
    offsets_of,
    parts,
    readable_designs,
)
from gdlint.editing.rename_in_settings import edits_in_settings
from gdlint.editing.trial import with_texts
from gdlint.engine.diagnostic import PlacedFix
from gdlint.engine.fixes import text_edits
from gdlint.engine.unit import Unit
from gdlint.language.message import Message, UserError

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")


class Renaming:
    def __init__(self, unit: Unit, name: str, offset: int) -> None:
        """Raises `UserError` if what is at the offset cannot be renamed."""
        self._unit = unit
        self._check_readable(name)
        here = next((found for found in occurrences_at(unit, name, offset) if _is_exact(found)), None)
        if not here or not here.symbol:
            raise UserError(Message("there is no id here that the project defines"))
        self.old = _first(here.symbol.name)
        self._occurrences = self._linked_to(here)
        for occurrence in self._occurrences:
            self._check_editable(occurrence)
        self.offsets = self._name_offsets(here, offset)
        """Of the name under the cursor, without quotes."""

    def edits(self, typed: str) -> dict[str, list[TextEdit]]:
        """Raises `UserError` if the id cannot have that name."""
        if typed == str(self.old):
            return {}
        self._check_name(typed)
        new = int(typed) if isinstance(self.old, int) else typed
        self._check_free(new)
        replacements: dict[str, list[Edit]] = {}
        for found in self._occurrences:
            edit = Replace(found.where.path, int(typed) if self._is_number(found) else typed)
            replacements.setdefault(found.where.file, []).append(edit)
        fix = PlacedFix(Message("Change to {name!r}", name=new), replacements)
        edits = text_edits([fix], lambda file: self._unit.files[file].document)
        self._check_result(typed, edits)
        defined = [found for found in self._occurrences if not found.references]
        return edits | edits_in_settings(self._unit.settings, defined, self.old, new)

    def _linked_to(self, here: Occurrence) -> list[Occurrence]:
        """A token that stands for two ids, such as an id that is also a reference, renames both."""
        by_id: dict[object, list[Occurrence]] = {}
        by_token: dict[object, list[Occurrence]] = {}
        for found in _written_as(self._unit, str(self.old)):
            # A missing level of a building is still that building's.
            if _is_exact(found) or (not found.symbol and isinstance(found.written, tuple)):
                by_id.setdefault(_identity(found), []).append(found)
                by_token.setdefault(found.where, []).append(found)
        linked = by_id.pop(_identity(here))
        for found in linked:
            for other in by_token.pop(found.where, ()):
                linked += by_id.pop(_identity(other), ())
        return linked

    def _check_readable(self, name: str) -> None:
        for design in self._unit.designs:
            if self._unit.files[name] in design.files:
                for broken in (file for file in design.files if file.document.fault):
                    message = Message(
                        "{file} has a syntax error, which may hide a use of this id",
                        file=_base(broken.file_path),
                    )
                    raise UserError(message, Message("mend that first"))

    def _check_editable(self, occurrence: Occurrence) -> None:
        file, path = occurrence.where.file, occurrence.where.path
        value = self._unit.files[file].document.written_at(path)
        held = steps_of(path)[-1] if path[-1:] == (KEY,) else value
        is_index = path[-1:] == (KEY,) and isinstance(held, int)
        if not occurrence.references and (is_index or held != _first(occurrence.written)):
            raise UserError(
                Message(
                    "{name!r} comes from the path or the order of its record in {file}",
                    name=self.old,
                    file=_base(file),
                ),
                Message("move the file or the record, then correct the references"),
            )
        if self._unit.settings.is_generated(file):
            message = Message(
                "{name!r} is written in {file}, which is generated", name=self.old, file=_base(file)
            )
            raise UserError(
                message, occurrence.design.model.source_of(occurrence.column.address(occurrence.place))
            )
        if self._unit.files[file].is_base:
            raise UserError(
                Message("{name!r} is written in the base file {file}", name=self.old, file=_base(file))
            )

    def _name_offsets(self, here: Occurrence, offset: int) -> Offsets:
        file, (start, end) = offsets_of(self._unit, here)
        if isinstance(here.written, tuple) and not start <= offset <= end:
            raise UserError(Message("of an id of several fields, only the first can be renamed"))
        is_quoted = self._unit.files[file].text_document.text.startswith('"', start)
        return Offsets(start + is_quoted, end - is_quoted)

    def _is_number(self, occurrence: Occurrence) -> bool:
        file, path = occurrence.where.file, occurrence.where.path
        return path[-1] is not KEY and isinstance(self._unit.files[file].document.written_at(path), int)

    def _check_name(self, typed: str) -> None:
        if typed in ("", "*") or typed != typed.strip() or not typed.replace(" ", "").isprintable():
            raise UserError(Message("{name!r} cannot be an id", name=typed))
        if any(map(self._is_number, self._occurrences)) and not _INTEGER.fullmatch(typed):
            raise UserError(
                Message("{old!r} is written as an integer, so its new name must be one", old=self.old)
            )
        is_name = [token.kind for token in tokens(typed)] == ["name"]
        if not is_name and self._is_read_by_conditions():
            help = Message("use letters, digits and _, and start with a letter")
            raise UserError(Message("a condition could not read {name!r}", name=typed), help)

    def _is_read_by_conditions(self) -> bool:
        spaces = self._namespaces()
        return any(
            references.column.is_in_condition
            for design in {found.design for found in self._occurrences}
            for references in design.model.symbols.references
            if references.targets and spaces.intersection(references.namespaces)
        )

    def _check_free(self, new: str | int) -> None:
        """Also among the ids that one reference could mean as well, as a constant is to a variable."""
        own = self._namespaces()
        rivals = own.union(
            *(
                references.namespaces
                for design in {found.design for found in self._occurrences}
                for references in design.model.symbols.references
                if own.intersection(references.namespaces)
            )
        )
        for found in _written_as(self._unit, str(new)):
            if not found.references and found.namespaces[0] in rivals:
                raise UserError(
                    Message("{noun} {name!r} already exists", noun=found.namespaces[0].noun, name=new)
                )
        if any(space.is_external(new) and not space.is_external(self.old) for space in own):
            raise UserError(Message("the engine already defines {name!r}", name=new))

    def _check_result(self, typed: str, edits: dict[str, list[TextEdit]]) -> None:
        """Reads the result, as only that shows a name that splits packed text, or that means "none"."""
        texts = {file: apply(self._unit.files[file].text_document.text, some) for file, some in edits.items()}
        before = len(_written_as(self._unit, typed))
        after = len(_written_as(with_texts(self._unit, texts), typed))
        if after - before < len(self._occurrences):
            raise UserError(
                Message("{name!r} would not be read as this id everywhere that it is used", name=typed)
            )

    def _namespaces(self) -> set[Namespace]:
        return {found.namespaces[0] for found in self._occurrences}


def _first(name: Id) -> str | int:
    return parts(name)[0]


def _base(file: str) -> str:
    return posixpath.basename(file)


def _is_exact(occurrence: Occurrence) -> bool:
    """A typo counts as the id that it nearly is, but is not renamed with it."""
    return occurrence.symbol is not None and str(occurrence.written) == str(occurrence.symbol.name)


def _identity(occurrence: Occurrence) -> tuple[Namespace, str | int]:
    return occurrence.namespaces[0], _first(
        occurrence.symbol.name if occurrence.symbol else occurrence.written
    )


def _written_as(unit: Unit, text: str) -> list[Occurrence]:
    return [
        found
        for design in readable_designs(unit)
        for found in occurrences(design, lambda name: str(_first(name)) == text)
    ]
