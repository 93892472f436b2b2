"""A setting that matches nothing."""

from typing import NamedTuple

from gdlint.core.finding import SETTINGS, Finding
from gdlint.documents.paths import Path, Place
from gdlint.language.message import Message
from gdlint.tables.declare.table import Table


class Unmatched(NamedTuple):
    setting: Path
    written: str
    """The field, pattern or word as the settings have it."""
    help: Message | None = None
    """Without this, the rule looks for a key of the data that may be meant."""
    problem: Message | None = None
    """Without this, the rule says that it matches nothing."""

    def finding(self, table: Table) -> Finding:
        message = self.problem or Message(
            "{selector!r} matches nothing in table {table!r}", selector=self.written, table=table.name
        )
        at, subject = Place(SETTINGS, self.setting), (table.name, self.written)
        return Finding(at, message, self.help, subject=subject, leaves_unjudged=True)


def unmatched_pattern(setting: Path, written: str) -> Unmatched:
    message = Message("the pattern {pattern} is found nowhere, so nothing is checked by it", pattern=written)
    return Unmatched(setting, written, Message("correct the pattern, or delete it"), message)
