"""Goes between an id and the text of a token, which may be only a part of it or another form of it."""

import posixpath
import re

from gdlint.core.symbols import Namespace
from gdlint.documents.document import Document
from gdlint.documents.paths import KEY
from gdlint.editing.tokens import Token, written_value
from gdlint.language.message import Message, UserError

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,17}")


def spells_its_name(document: Document, token: Token) -> bool:
    """Returns False for an id that its record has from a file's path or from its own position."""
    value = written_value(document, token.place.path)
    if not isinstance(value, str | int) or (KEY in token.place.path and isinstance(value, int)):
        return False
    if token.occurrence.column.written_form:
        return True
    return str(value) in str(token.name) if KEY in token.place.path else str(value) == str(token.name)


def name_from(document: Document, token: Token, text: str) -> str:
    """Returns the name that a token would have with other text."""
    before, after = _surroundings(document, token)
    name = before + text + after
    if isinstance(token.occurrence.name, tuple):
        return name
    return str(token.occurrence.namespaces[0].index.matching.qualified(name))


def text_for(document: Document, token: Token, name: str, entry: Token) -> str:
    """Returns what a token must say, once the `entry` by which its id is renamed has some name."""
    occurrence = token.occurrence
    name = in_the_form_of(token.name, name, entry)
    if occurrence.column.written_form:
        return str(occurrence.column.written_form(occurrence.position, name))
    before, after = _surroundings(document, token)
    text = name.removeprefix(before).removesuffix(after)
    if not text or before + text + after != name:
        message = Message(
            "only the part {part!r} of {name!r} is a key in {file}, so the rest must stay",
            part=written_value(document, token.place.path),
            name=token.name,
            file=posixpath.basename(token.place.file),
        )
        raise UserError(message)
    return text


def in_the_form_of(old: object, name: str, entry: Token) -> str:
    """Returns the entry's new name with the ending of an old name, and no default prefix if that had none."""
    space = entry.occurrence.namespaces[0]
    own_ending, entry_ending = _ending(space, str(old)), _ending(space, str(entry.name))
    if own_ending != entry_ending:
        if _ending(space, name) != entry_ending:
            message = Message(
                "{name!r} has other forms, such as {other!r}, so its ending must stay",
                name=entry.name,
                other=old,
            )
            raise UserError(message)
        name = space.stem(name) + own_ending
    implied = space.index.matching.namespace
    return name.removeprefix(f"{implied}:") if implied and ":" not in str(old) else name


def _ending(space: Namespace, name: str) -> str:
    return name.removeprefix(space.stem(name))


def as_value(old: object, text: str, may_change_type: bool) -> str | int:
    """Returns the value that takes the place of an old one, which stays a number if it was one."""
    if not isinstance(old, int):
        return text
    if _INTEGER.fullmatch(text):
        return int(text)
    if may_change_type:
        return text
    raise UserError(Message("{old!r} is written as an integer, so its new name must be one", old=old))


def _surroundings(document: Document, token: Token) -> tuple[str, str]:
    """Returns what a template puts before and after a key."""
    if KEY not in token.place.path or token.occurrence.column.written_form:
        return "", ""
    before, _, after = str(token.name).rpartition(str(written_value(document, token.place.path)))
    return before, after
