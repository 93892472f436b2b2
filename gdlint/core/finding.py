"""Holds what a rule yields. It names values by their paths, and the engine finds the lines."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from gdlint.documents.edits import Edit
from gdlint.documents.paths import Path, Place
from gdlint.language.message import Message, quote

MAX_RELATED = 8

Id = str | int | tuple[str | int, ...]

Address = Path | Place
"""An address is a path in a built-in kind's one value or, where there is no one value, a `Place`."""

SETTINGS = ""
"""This is the file of a `Place` in the settings, whichever layer the key is written in."""


def path_in(address: Address) -> Path:
    return address.path if isinstance(address, Place) else address


def field_of(path: Path) -> str:
    """Returns the keys of a path, such as `costs.item`. They survive reordering, as indices do not."""
    return ".".join([step for step in path if isinstance(step, str)])


def group_subject(members: Iterable[Id | None]) -> Id:
    """Returns a subject that names some records, in whatever order they are written."""
    in_order = sorted({member for member in members if member is not None}, key=repr)
    return tuple(quote(member) if isinstance(member, tuple) else member for member in in_order)


def value_subject(value: object) -> str:
    """Returns a subject that names a wrong value. Of a list or an object, only the type is named."""
    if isinstance(value, list | dict):
        return "[]" if isinstance(value, list) else "{}"
    return quote(value)


class Fix(NamedTuple):
    title: Message
    edits: Sequence[Edit]
    safe: bool = False
    """It cannot change the design, so `--fix` applies it. The others are offered in the editor."""
    file: str | None = None
    """This is the file that the edits' paths lead into, where a path alone is no `Address`."""


class Related(NamedTuple):
    at: Address
    message: Message


class Finding(NamedTuple):
    at: Address
    message: Message
    help: Message | None = None
    """This is what would mend it."""
    related: Sequence[Related] = ()
    """A rule that could relate very many places stops at `MAX_RELATED`."""
    fixes: Sequence[Fix] = ()
    label: Message | None = None
    """These are a few words beside the caret."""
    subject: Id | None = None
    """It names the cause, such as the unknown value, and survives reformatting and reordering.

    The baseline knows a finding by its file, its rule, its record, its field and this.
    """
    is_of_group: bool = False
    """Which record it is shown on depends on their order, so the baseline goes by the subject alone."""
    excess: int | None = None
    """This is how far a count is past its limit. The baseline accepts the finding until that grows."""
    leaves_unjudged: bool = False
    """Other checks cannot run until it is mended, so the baseline never accepts it."""
    absent_record: Id | None = None
    """This is the record that it is about, if that is not at its place.

    Ignores and the baseline go by this id.
    """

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
