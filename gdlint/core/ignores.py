"""Holds ignores, in a file or in the settings, and the rule about them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gdlint.core.finding import Finding, Id
from gdlint.core.globs import Glob
from gdlint.core.rule import Severity, rule
from gdlint.documents.paths import Place
from gdlint.language.message import Message

IGNORE_KEY = "gdlint-ignore"


class Ignore(NamedTuple):
    rule: str
    place: Place
    """This is where its rule is written."""
    files: Sequence[Glob] = ()
    ids: Sequence[str | int] = ()

    def covers_file(self, file_path: str) -> bool:
        return not self.files or any(glob.covers(file_path) for glob in self.files)

    def covers_record(self, record: Id | None) -> bool:
        """Returns whether it covers a record. A list is one id of several fields, or else several ids."""
        ids = list(map(str, self.ids))
        if isinstance(record, tuple) and ids:
            return list(map(str, record[: len(ids)])) == ids
        return not ids or (record is not None and str(record) in ids)


class UnusedIgnore(NamedTuple):
    ignore: Ignore
    complaint: tuple[Message, Message] | None
    """These are the message and the help, if it names no rule at all."""


@rule(
    Severity.WARNING,
    bad='{"screens": [{"id": "home", "level": 0, "gdlint-ignore": ["orphan-screen"]}], "edges": []}',
    mend=(', "gdlint-ignore": ["orphan-screen"]', ""),
)
def unused_ignore(unused: list[UnusedIgnore]) -> Iterator[Finding]:
    """An ignore silences nothing. Left in place, it would hide the next real finding."""
    for ignore, complaint in unused:
        silences_nothing = Message("this ignore of {rule!r} silences nothing", rule=ignore.rule)
        message, help = complaint or (silences_nothing, Message("delete it"))
        yield Finding(ignore.place, message, help, subject=ignore.rule)
