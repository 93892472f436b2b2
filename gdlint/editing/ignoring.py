"""Makes the edit that silences one finding."""

import json
import posixpath
import re

from gdlint.core.globs import escape_glob
from gdlint.core.ignores import IGNORE_KEY
from gdlint.core.shape import listed
from gdlint.documents.edits import Add, TextEdit
from gdlint.documents.paths import Path, Place, is_in_plain_text, steps_of
from gdlint.documents.text import TextDocument
from gdlint.editing.actions import Action
from gdlint.editing.trial import parses
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.file import File
from gdlint.engine.unit import Unit
from gdlint.language.message import Message
from gdlint.settings.registry import find_rule
from gdlint.settings.settings import Settings

_NOT_TO_IGNORE = ("syntax-error", "unused-ignore")
_TAKES_EVERY_KEY = re.compile(r"\$?(~$|\.*\*(?!\w)|\[\*\])")
"""Such a field as `~` or `*.next` reads a record as a map."""


def ignore_here(unit: Unit, found: Diagnostic) -> Action | None:
    """The ignore goes into the settings if the file is generated, or has no record that can hold it."""
    file_path, settings = found.location.file, unit.settings
    if file_path not in unit.files or not _can_be_ignored(found):
        return None
    may_be_in_file = not settings.is_generated(file_path) and _is_on_its_record(unit, found)
    if may_be_in_file and (edit := _in_file(unit.files[file_path], found)):
        return Action(Message("Ignore {rule} here", rule=found.rule), {file_path: [edit]})
    edit = _in_settings(settings, found)
    if edit is None:
        return None
    settings_name = posixpath.basename(settings.file_path)
    if found.record is None:
        title = Message("Ignore {rule} for this whole file, in {file}", rule=found.rule, file=settings_name)
    else:
        title = Message("Ignore this {rule} in {file}", rule=found.rule, file=settings_name)
    return Action(title, {settings.file_path: [edit]})


def _can_be_ignored(found: Diagnostic) -> bool:
    is_a_rule = find_rule(found.rule) is not None
    return is_a_rule and found.rule not in _NOT_TO_IGNORE and IGNORE_KEY not in found.location.path


def _is_on_its_record(unit: Unit, found: Diagnostic) -> bool:
    """A finding about a record that is gone is shown on a neighbour, which must not get the ignore."""
    at = found.location
    if not (unit.tables and unit.files[at.file].tables and found.record is not None):
        return True
    return unit.tables.model.record_id(Place(at.file, at.path)) in (found.record, None)


def _in_file(file: File, found: Diagnostic) -> TextEdit | None:
    """Returns the edit that puts the ignore on the innermost record round the finding."""
    document = file.document
    if not isinstance(document, TextDocument) or is_in_plain_text(found.location.path):
        return None
    steps = tuple(steps_of(found.location.path))
    for length in range(len(steps), -1, -1):
        scope = steps[:length]
        holder = document.written_at(scope)
        if not (isinstance(holder, dict) and _is_record(file, scope, holder)):
            continue
        written = holder.get(IGNORE_KEY)
        if isinstance(written, list):
            return document.text_edit(Add((*scope, IGNORE_KEY), found.rule))
        return document.text_edit(Add(scope, [*listed(written), found.rule], IGNORE_KEY))
    return None


def _is_record(file: File, scope: Path, holder: dict[str, object]) -> bool:
    """Returns whether an object's keys are fields. The game would take a new key of a map for its data."""
    if not file.tables:
        return file.kind is not None and "properties" in file.kind.schema.at(scope)
    owners = [one.table for one in file.tables if one.table.reads_values and scope in one.record_at]
    holds_records = any((*scope, key) in one.record_at for one in file.tables for key in holder)
    if not owners or holds_records:
        return False
    fields = [field for table in owners for field in table.id_fields]
    fields += [declared.field for table in owners for declared in table.reference_fields]
    if any(_TAKES_EVERY_KEY.match(field.written) for field in fields):
        return False
    is_in_a_list = bool(scope) and isinstance(scope[-1], int)
    return is_in_a_list or any(field.first_key in holder for field in fields)


def _in_settings(settings: Settings, found: Diagnostic) -> TextEdit | None:
    document = settings.document
    if not (document and settings.layers):
        return None
    section = ".".join([*map(str, settings.layers.layers[-1].prefix), "ignore"])
    glob = escape_glob(posixpath.relpath(found.location.file, settings.root))
    entry = {"rule": found.rule, "files": glob, "id": found.record, "reason": ""}
    lines = [""] if document.text.endswith(("\n", "\r")) else ["", ""]
    lines.append(f"[[{section}]]")
    for key, value in entry.items():
        if value is not None:
            lines.append(f"{key} = {json.dumps(value, ensure_ascii=False)}")
    added = document.line_end.join([*lines, ""])
    # A list of ignores that is written inline cannot be added to like this.
    if not parses(document, document.text + added):
        return None
    return TextEdit(len(document.text), len(document.text), added)
