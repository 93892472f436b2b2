"""What a rule yields. It names places by path; the engine finds the lines."""

from collections.abc import Sequence
from typing import NamedTuple

from gdlint.language.message import Message
from gdlint.syntax.paths import Path

MAX_RELATED = 8

Id = str | int | tuple[str | int, ...]


class Replace(NamedTuple):
    """Another scalar, key or piece of a string. At `Offsets`, the value is the file's new text."""

    path: Path
    value: object


class Add(NamedTuple):
    """A last item for a list or, with `key`, a last member for an object."""

    path: Path
    value: object
    key: str | None = None


Edit = Replace | Add


class Fix(NamedTuple):
    title: Message
    edits: Sequence[Edit]
    safe: bool = False
    """It cannot change the design, so `--fix` applies it. The others are offered in the editor."""


class Related(NamedTuple):
    path: Path
    message: Message


class Finding(NamedTuple):
    path: Path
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


class BadSetting(Exception):
    """Its finding's path leads to a key of the settings."""

    def __init__(self, path: Path, message: Message, help: Message | None = None) -> None:
        super().__init__(path, message, help)
        self.finding = Finding(path, message, help)
