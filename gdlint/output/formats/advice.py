"""Joins all that a finding says, for formats that have only one field for it."""

import posixpath

from gdlint.documents.document import Location
from gdlint.engine.diagnostic import Diagnostic
from gdlint.language.message import Message


def with_cell(message: Message, location: Location) -> str:
    """Returns a message that starts with its workbook's cell, for formats that know only lines."""
    if not location.cell:
        return str(message)
    return f"{location.in_words(posixpath.basename(location.file))}: {message}"


def help_lines(found: Diagnostic) -> list[str]:
    return [f"{Message('help:')} {found.help}"] if found.help else []


def message_and_help(found: Diagnostic) -> str:
    return "\n".join([with_cell(found.message, found.location), *help_lines(found)])
