"""What a rule yields. It names values by their paths, and the engine finds the lines."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gdlint.documents.edits import Edit
from gdlint.documents.paths import Path, Place
from gdlint.language.message import Message

MAX_RELATED = 8

Id = str | int | tuple[str | int, ...]

Address = Path | Place
"""A path in a built-in kind's one value or, for tables and others that have no one value, a `Place`."""

SETTINGS = ""
"""The file of a `Place` in the settings, whichever layer the key is written in."""


def path_in(address: Address) -> Path:
    return address.path if isinstance(address, Place) else address


class Fix(NamedTuple):
    title: Message
    edits: Sequence[Edit]
    safe: bool = False
    """It cannot change the design, so `--fix` applies it. The others are offered in the editor."""
    file: str | None = None
    """The file that the edits' paths lead into, where a path alone is no `Address`."""


class Related(NamedTuple):
    at: Address
    message: Message


class Finding(NamedTuple):
    at: Address
    message: Message
    help: Message | None = None
    """What would mend it."""
    related: Sequence[Related] = ()
    """A rule that could relate very many places stops at `MAX_RELATED`."""
    fixes: Sequence[Fix] = ()
    label: Message | None = None
    """A few words beside the caret."""
    subject: Id | None = None
    """Tells it from other findings of its rule in the same record, wherever it moves."""

    @property
    def path(self) -> Path:
        return path_in(self.at)

    def placed(self, place_of: Callable[[Path], Place]) -> "Finding":
        """Returns a finding that was made with paths alone, with the place of each."""
        fixes = []
        for fix in self.fixes:
            places = [place_of(edit.path) for edit in fix.edits]
            edits = [edit._replace(path=place.path) for edit, place in zip(fix.edits, places, strict=True)]
            fixes.append(fix._replace(edits=edits, file=places[0].file))
        related = [Related(place_of(path_in(other.at)), other.message) for other in self.related]
        return self._replace(at=place_of(self.path), related=related, fixes=fixes)


class BadSetting(Exception):
    """Says what is wrong with the value at a path in the settings."""

    def __init__(self, path: Path, message: Message, help: Message | None = None) -> None:
        super().__init__(path, message, help)
        self.path = path
        self.message = message
        self.help = help
