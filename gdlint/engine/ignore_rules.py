"""Ignores, in a file or in the settings, and the rule about them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gdlint.core.finding import Finding, Id
from gdlint.core.globs import Glob
from gdlint.core.rule import Severity, rule
from gdlint.language.message import Message
from gdlint.syntax.paths import Path

IGNORE_KEY = "gdlint-ignore"


class Ignore(NamedTuple):
    rule: str
    path: Path
    """Where it is written."""
    files: Sequence[Glob] = ()
    ids: Sequence[str | int] = ()

    def covers_file(self, name: str) -> bool:
        return not self.files or any(glob.covers(name) for glob in self.files)

    def covers_record(self, record: Id | None) -> bool:
        """A list is one id of several fields, or else several ids."""
        ids = list(map(str, self.ids))
        if isinstance(record, tuple) and ids:
            return list(map(str, record[: len(ids)])) == ids
        return not ids or (record is not None and str(record) in ids)


@rule(
    Severity.WARNING,
    bad='{"screens": [{"id": "home", "level": 0, "gdlint-ignore": ["orphan-screen"]}], "edges": []}',
    mend=(', "gdlint-ignore": ["orphan-screen"]', ""),
)
def unused_ignore(unused: list[Ignore]) -> Iterator[Finding]:
    """An ignore silences nothing. Left in place, it would hide the next real finding."""
    from gdlint.engine.registry import unknown_rule  # It imports this module.

    for ignore in unused:
        message = Message("this ignore of {rule!r} silences nothing", rule=ignore.rule)
        yield Finding(
            ignore.path, *(unknown_rule(ignore.rule) or (message, Message("delete it"))), subject=ignore.rule
        )
