"""A diagnostic is a finding with its rule, severity and location. It holds on to no file."""

from collections.abc import Sequence
from typing import NamedTuple

from gdlint.core.finding import Id
from gdlint.core.rule import Severity
from gdlint.documents.document import Location
from gdlint.documents.edits import Edit
from gdlint.documents.paths import Offsets
from gdlint.language.message import Message


class PlacedFix(NamedTuple):
    title: Message
    edits: dict[str, list[Edit]]
    """The edits are listed by file."""
    safe: bool = False


class Diagnostic(NamedTuple):
    rule: str
    severity: Severity
    message: Message
    location: Location
    help: Message | None = None
    label: Message | None = None
    related: Sequence[tuple[Location, Message]] = ()
    fixes: Sequence[PlacedFix] = ()
    record: Id | None = None
    subject: Id | None = None

    def order(self) -> tuple[str, Offsets, str]:
        return self.location.file, self.location.offsets, self.rule
