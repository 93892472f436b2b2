"""For formats that have only one field for all that a finding says."""

from gdlint.engine.diagnostic import Diagnostic
from gdlint.language.message import Message


def message_and_help(found: Diagnostic) -> list[str]:
    return [str(found.message), *([f"{Message('help:')} {found.help}"] if found.help else [])]
