"""The edit that silences one finding."""

import json
import posixpath

from gdlint.core.globs import escape_glob
from gdlint.core.ignores import IGNORE_KEY
from gdlint.core.shape import listed
from gdlint.documents.edits import Add, TextEdit
from gdlint.documents.paths import steps_of
from gdlint.documents.text import TextDocument
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.unit import Unit
from gdlint.language.message import Message
from gdlint.settings.settings import Settings

_NOT_TO_IGNORE = ("syntax-error", "unused-ignore")


def ignore_here(unit: Unit, found: Diagnostic) -> tuple[Message, dict[str, list[TextEdit]]] | None:
    """A title and edits. It goes into the settings if the file is generated, or has no object for it."""
    name, settings = found.location.file, unit.settings
    if found.rule in _NOT_TO_IGNORE or IGNORE_KEY in found.location.path or name not in unit.files:
        return None
    if not settings.is_generated(name) and (edit := _in_file(unit.files[name].text_document, found)):
        return Message("Ignore {rule} here", rule=found.rule), {name: [edit]}
    if edit := _in_settings(settings, found):
        title = Message(
            "Ignore this {rule} in {file}", rule=found.rule, file=posixpath.basename(settings.file_path)
        )
        return title, {settings.file_path: [edit]}
    return None


def _in_file(document: TextDocument, found: Diagnostic) -> TextEdit | None:
    """In the innermost object round the finding."""
    steps = tuple(steps_of(found.location.path))
    for length in range(len(steps), -1, -1):
        scope, holder = steps[:length], document.written_at(steps[:length])
        if not isinstance(holder, dict):
            continue
        if isinstance(written := holder.get(IGNORE_KEY), list):
            return document.text_edit(Add((*scope, IGNORE_KEY), found.rule))
        return document.text_edit(Add(scope, [*listed(written), found.rule], IGNORE_KEY))
    return None


def _in_settings(settings: Settings, found: Diagnostic) -> TextEdit | None:
    if not (settings.document and settings.layers):
        return None
    text = settings.document.text
    glob = escape_glob(posixpath.relpath(found.location.file, settings.root))
    entry = {"rule": found.rule, "files": glob, "id": found.record, "reason": ""}
    lines = [
        *[""] * (1 if text.endswith(("\n", "\r")) else 2),
        f"[[{'.'.join(map(str, (*settings.layers.layers[-1].prefix, 'ignore')))}]]",
        *(
            f"{key} = {json.dumps(value, ensure_ascii=False)}"
            for key, value in entry.items()
            if value is not None
        ),
        "",
    ]
    new = ("\r\n" if "\r\n" in text else "\n").join(lines)
    # A list of ignores that is written inline cannot be added to like this.
    trial = settings.document.with_text(text + new)
    trial.parse()
    if trial.fault:
        return None
    return TextEdit(len(text), len(text), new)
