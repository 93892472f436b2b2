"""Holds what a run found, and what it could not judge."""

from typing import NamedTuple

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
        self.used_ignores: set[Place] = set()
        """This holds where each ignore that silenced something is written."""
        self.crashes: list[Crash] = []

    def add(self, other: "Outcome") -> None:
        self.diagnostics += other.diagnostics
        self.accepted += other.accepted
        self.linted |= other.linted
        self.unjudged |= other.unjudged
        self.used_ignores |= other.used_ignores
        self.crashes += other.crashes
