"""Makes the quick fixes that edit the settings."""

import re
from difflib import SequenceMatcher

from gdlint.core.shape import listed
from gdlint.core.suggestions import did_you_mean
from gdlint.documents import toml_lists
from gdlint.documents.edits import Replace, apply
from gdlint.documents.paths import KEY, steps_of
from gdlint.documents.toml import TomlDocument
from gdlint.editing.actions import Action
from gdlint.editing.tokens import written_value
from gdlint.editing.trial import parses
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.unit import Unit
from gdlint.language.message import Message

_UNSURE_REFERENCE = "unsure-reference"
_WORD = re.compile(r"\w+")
_DOTTED_WORDS = re.compile(r"\w[\w.-]*")


def take_suggestion(document: TomlDocument, found: Diagnostic) -> Action | None:
    """Returns the edit for a finding in the settings whose help says "did you mean"."""
    meant, path = _suggestion(found.help), found.location.path
    document.parse()
    if meant is None or document.fault or not steps_of(path):
        return None
    path = (*steps_of(path), KEY) if KEY in path else tuple(steps_of(path))
    written = written_value(document, path)
    mended = _with_word(written, meant) if isinstance(written, str) else None
    edit = None if mended is None else document.text_edit(Replace(path, mended))
    if edit is None or not parses(document, apply(document.text, [edit])):
        return None
    return Action(Message("Change to {name!r}", name=meant), {document.file_path: [edit]})


def settle_unsure(unit: Unit, found: Diagnostic) -> list[Action]:
    """Returns the two ways to decide about a value that a table lists as `unsure`."""
    document = unit.settings.document
    if found.rule != _UNSURE_REFERENCE or not (document and unit.tables):
        return []
    listing, _ = found.related[0]
    if listing.file != document.file_path:
        return []
    steps = tuple(steps_of(listing.path))
    unsure = steps[:-1] if isinstance(steps[-1], int) else steps
    value, table_name = document.written_at(steps), str(unsure[-2])
    removal = toml_lists.remove_item(document, steps)
    title = Message('It is a fault: take {name!r} out of "unsure"', name=value)
    actions = [Action(title, {document.file_path: [removal]})]
    assert found.subject is not None
    if unit.tables.model.namespace(table_name, found.location.file).find(found.subject) is not None:
        return actions  # It is an id that repeats, which `external` would not explain.
    if "external" in document.written_at(unsure[:-1]):
        addition = toml_lists.add_item(document, (*unsure[:-1], "external"), value)
    else:
        # The project's own key replaces that of the settings which it extends.
        extended = listed(unit.tables.model.tables[table_name].raw.get("external"))
        addition = toml_lists.add_key(document, unsure, "external", [*extended, value])
    edits = sorted([removal, addition])
    if parses(document, apply(document.text, edits)):
        title = Message('The game knows it: move {name!r} to "external"', name=value)
        actions.insert(0, Action(title, {document.file_path: edits}))
    return actions


def _with_word(written: str, meant: object) -> object:
    """A suggestion may be for one word of a selector or a condition."""
    if _WORD.fullmatch(written) or not isinstance(meant, str):
        return meant
    words = {written, *_WORD.findall(written), *_DOTTED_WORDS.findall(written)} - {meant}
    wrong = max(
        sorted(words), key=lambda word: SequenceMatcher(None, word.casefold(), meant.casefold()).ratio()
    )
    if wrong == written:
        return meant
    return re.sub(rf"(?<!\w){re.escape(wrong)}(?!\w)", lambda found: meant, written)


def _suggestion(help: object) -> object:
    if not isinstance(help, Message):
        return None
    if help.template == did_you_mean("").template:
        return help.values["name"]
    return _suggestion(help.values.get("help"))
