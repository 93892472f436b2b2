"""Holds what a run found, and what it could not judge."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from gdlint.documents.paths import Place
from gdlint.engine.accepted import Acceptance
from gdlint.engine.diagnostic import Diagnostic
from gdlint.language.message import Message, UserError


class Crash(NamedTuple):
    """This is a bug in gdlint."""

    file: str
    reason: str

    @classmethod
    def of(cls, file: str, error: Exception) -> "Crash":
        import traceback

        frame = traceback.extract_tb(error.__traceback__)[-1]
        return cls(file, f"{error!r:.200} in {frame.name}, line {frame.lineno}")

    def complaint(self, path: str) -> UserError:
        """Returns what the user is told. `path` is the file as the user sees it."""
        message = Message("a bug in gdlint was hit on {path}: {reason}", path=path, reason=self.reason)
        return UserError(message, Message("please report it, with that file"))


class Outcome:
    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.accepted: list[Acceptance] = []
        """These are the findings that the baseline accepts. They are not among the diagnostics."""
        self.linted: set[str] = set()
        self.unjudged: set[str] = set()
        """These are files on which some rules could not run, so that a missing finding proves nothing."""
        self.used_ignores: dict[Place, set[str]] = {}
        """Each is named by where it is written, and has the files in which it silenced something."""
        self.crashes: list[Crash] = []

    def add(self, other: "Outcome") -> None:
        self.diagnostics += other.diagnostics
        self.accepted += other.accepted
        self.linted |= other.linted
        self.unjudged |= other.unjudged
        for place, file_paths in other.used_ignores.items():
            self.used_ignores.setdefault(place, set()).update(file_paths)
        self.crashes += other.crashes

    def shares(self, part_of: Callable[[str], Hashable]) -> "dict[Any, Outcome]":
        """Returns what was found in each part of the files. `part_of` names a file's part."""
        shares: defaultdict[Hashable, Outcome] = defaultdict(Outcome)
        for diagnostic in self.diagnostics:
            shares[part_of(diagnostic.location.file)].diagnostics.append(diagnostic)
        for acceptance in self.accepted:
            shares[part_of(acceptance.found.file)].accepted.append(acceptance)
        for file_path in self.linted:
            shares[part_of(file_path)].linted.add(file_path)
        for place, file_paths in self.used_ignores.items():
            for file_path in file_paths:
                shares[part_of(file_path)].used_ignores.setdefault(place, set()).add(file_path)
        return shares
