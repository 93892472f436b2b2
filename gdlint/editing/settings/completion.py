"""Works out what may be typed at a place in the settings, and what the word there means."""

from collections.abc import Callable
from functools import partial

from gdlint.core.shape import Json
from gdlint.documents.toml_spans import Steps
from gdlint.documents.toml_typing import cursor_at
from gdlint.editing.choices import Choice, Sort, fixed_values
from gdlint.editing.settings import data
from gdlint.editing.settings.data import Words
from gdlint.editing.settings.descriptions import ROLES, description_of, outline_of
from gdlint.editing.settings.draft import Draft
from gdlint.kinds import KINDS
from gdlint.language.message import Message
from gdlint.project.sources.source import FileSource
from gdlint.settings.presets import preset_names
from gdlint.settings.registry import rules_by_name
from gdlint.settings.schema import SETTINGS_SCHEMA
from gdlint.settings.settings import NO_KIND

_FIELD_KEYS = (
    "id",
    "aliases",
    "abstract",
    "required",
    "unique",
    "rank",
    "sequence",
    "inside",
    "limit",
    "stable",
)
_FROM_THE_DATA: dict[tuple[str, ...], Callable[[Draft, str], Words]] = {
    **{(key,): data.field_words for key in _FIELD_KEYS},
    **{("exchange", key): data.field_words for key in ("pay", "pay-count", "get", "get-count", "limit")},
    ("assert", "per"): data.field_words,
    ("assert", "order"): data.field_words,
    ("translate", "text"): data.field_words,
    ("refs", "*", "grid"): data.field_words,
    ("records",): data.records_words,
    ("sheet",): data.sheet_words,
    ("roots",): data.id_words,
    ("exits",): data.id_words,
    ("free",): data.id_words,
}
"""This says what gives a setting's values, by the setting's outline below its table."""
_NAMES_A_TABLE = {("refs", "*", *rest) for rest in ((), ("to",), ("to", "*"), ("to", "*", "to"))}
_NAMES_A_NEIGHBOUR = {("refs", "*", *rest) for rest in (("key",), ("by",), ("count",), ("to", "*", "key"))}


def complete_settings(file_path: str, text: str, offset: int, source: FileSource) -> list[Choice]:
    cursor = cursor_at(text, offset)
    if cursor is None:
        return []
    draft = Draft(file_path, text, cursor, source)
    steps = draft.steps
    if steps is None:
        return []
    if not cursor.is_key:
        write = partial(cursor.completion, text)
        return [Choice.of(value, Sort.VALUE, write, about) for value, about in _values(draft, steps).items()]
    choices = []
    for key, about in _keys(draft, steps).items():
        schema = SETTINGS_SCHEMA.at((*steps, key))
        is_section = _is_section(schema)
        is_taken = key in draft.written_at(steps) and key != cursor.word(text) and not is_section
        if _can_be_header(schema) if cursor.is_in_header else not is_taken:
            write = partial(cursor.completion, text, joint="." if is_section else " = ")
            choices.append(Choice.of(key, Sort.KEY, write, about))
    return choices


def describe_setting(file_path: str, text: str, offset: int, source: FileSource) -> list[Message]:
    """Returns the word at an offset and what it means, or nothing."""
    cursor = cursor_at(text, offset)
    if cursor is None or cursor.token.start == cursor.token.end:
        return []
    draft = Draft(file_path, text, cursor, source)
    if draft.steps is None:
        return []
    word = cursor.word(text)
    about = (_keys if cursor.is_key else _values)(draft, draft.steps).get(word)
    return [Message("{name!r}", name=word), about] if about else []


def _is_section(schema: Json) -> bool:
    """Returns whether a key is a map, which is mostly written with a dot after it."""
    return schema.get("type") == "object" and bool(schema.get("additionalProperties"))


def _can_be_header(schema: Json) -> bool:
    return schema.get("type") == "object" or "properties" in schema or "properties" in schema.get("items", {})


def _keys(draft: Draft, steps: Steps) -> Words:
    outline = outline_of(steps)
    if outline == ("rules",):
        return _rules()
    if outline in (("kinds",), ("joined",)):
        return dict.fromkeys([*KINDS, NO_KIND] if outline == ("kinds",) else KINDS)
    if outline == ("tables",):
        return _tables(draft)
    if outline == ("tables", "*", "refs"):
        return data.field_words(draft, str(steps[1]))
    return {key: description_of(steps, key) for key in SETTINGS_SCHEMA.at(steps).get("properties", {})}


def _values(draft: Draft, steps: Steps) -> Words:
    outline = outline_of(steps)
    if outline == ("ignore", "rule"):
        return _rules()
    if outline == ("extends",):
        return dict.fromkeys(preset_names())
    fixed = fixed_values(SETTINGS_SCHEMA.at(steps))
    words: Words = {value: ROLES.get(str(value)) if outline[-1:] == ("as",) else None for value in fixed}
    if outline[:2] != ("tables", "*"):
        return words
    table_name, in_table = str(steps[1]), outline[2:]
    if in_table == ("refs", "*", "logic"):
        words["text"] = None
    elif in_table in _NAMES_A_TABLE:
        words |= _tables(draft)
    elif in_table in _NAMES_A_NEIGHBOUR:
        words |= data.words_beside(draft, table_name, str(steps[3]))
    elif in_table in _FROM_THE_DATA:
        words |= _FROM_THE_DATA[in_table](draft, table_name)
    return words


def _rules() -> Words:
    return {name: rule.reason for name, [(_, rule), *_] in rules_by_name().items()}


def _tables(draft: Draft) -> Words:
    globs = {name: table.get("files") or table.get("assets") for name, table in draft.tables.items()}
    return {name: Message("{files}", files=files) if files else None for name, files in globs.items()}
