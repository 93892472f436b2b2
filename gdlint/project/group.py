"""A group's files are judged together. Every command, and the server, reads and lints through one."""

from typing import TYPE_CHECKING, NamedTuple

from gdlint.engine.accepted import Accepted
from gdlint.engine.file import File
from gdlint.engine.outcome import Crash, Outcome
from gdlint.engine.unit import Unit
from gdlint.language.message import Message, UserError
from gdlint.project.file_paths import shown
from gdlint.project.workspace import Workspace
from gdlint.settings.settings import Settings

if TYPE_CHECKING:
    from gdlint.project.history.released import LastRelease


class Verdict(NamedTuple):
    """This is what linting a group gave. It is plain data, so it can come back from a worker process."""

    outcome: Outcome
    problems: dict[str, UserError]
    """This says, by the file at fault, why the group could not be judged."""


class Group:
    """It is one file, or all that the settings link by tables and `[joined]`."""

    def __init__(
        self, settings: Settings, file_paths: set[str], reported: set[str], accepted: Accepted
    ) -> None:
        self.settings = settings
        self.file_paths = file_paths
        self.reported = reported
        self.accepted = accepted
        self.unread = set(file_paths)
        self.files: dict[str, File] = {}
        """A file that is no design is not kept."""
        self.failures: dict[str, UserError | Crash] = {}
        """This says, by file, why it could not be read."""
        self.verdict: Verdict | None = None
        """It is None until the files, as they now are, have been linted."""
        self.last_release: LastRelease | None = None
        """It is set once the files are read, if they are held to a release."""
        self._unit: Unit | None = None

    @property
    def complaints(self) -> list[UserError]:
        """This says why each file that could not be read could not."""
        return [
            failure.complaint(shown(file_path)) if isinstance(failure, Crash) else failure
            for file_path, failure in sorted(self.failures.items())
        ]

    def read(self, file_path: str, workspace: Workspace) -> None:
        self.unread.discard(file_path)
        earlier = self.files.get(file_path)
        self.forget(file_path)
        try:
            file = workspace.read(file_path, self.settings, earlier)
        except Exception as error:
            self.failures[file_path] = _failure(file_path, error)
        else:
            if not file.is_design:
                return
            self.files[file_path] = file
        self._unit = self.verdict = None

    def forget(self, file_path: str) -> None:
        if self.files.pop(file_path, None) or self.failures.pop(file_path, None):
            self._unit = self.verdict = None

    def unit(self, workspace: Workspace) -> Unit:
        """Returns the unit of the files that can be read."""
        unread = sorted(self.unread)
        with workspace.read_ahead.of(unread, self.settings):
            for file_path in unread:
                self.read(file_path, workspace)
        if self._unit is None:
            has_tables = any(file.tables for file in self.files.values())
            if self.last_release is None and has_tables and self.is_held_to_a_release():
                from gdlint.project.history.released import LastRelease

                self.last_release = LastRelease(self.settings, self.files, workspace)
            release = self.last_release.release if self.last_release else None
            self._unit = Unit(self.files.values(), self.settings, self.accepted, release)
        return self._unit

    def lint(self, workspace: Workspace) -> Verdict:
        unit = self.unit(workspace)
        if self.verdict is None:
            self.verdict = self._judge(unit)
            if self.last_release:
                self.verdict.outcome.unjudged |= self.last_release.unjudged
        return self.verdict

    def is_held_to_a_release(self) -> bool:
        settings = self.settings
        return any(table.stability.keeps_ids for table in settings.tables) and not (
            settings.turns_off("removed-id") and settings.turns_off("changed-field")
        )

    def _judge(self, unit: Unit) -> Verdict:
        # Without one of the files, its ids would all be called unknown.
        if self.failures:
            return self._unjudged(self.failures)
        try:
            return Verdict(unit.lint(self.reported), {})
        except Exception as error:
            file_path = min(self.file_paths, default=self.settings.file_path)
            return self._unjudged({file_path: _failure(file_path, error)})

    def _unjudged(self, failures: dict[str, UserError | Crash]) -> Verdict:
        verdict = Verdict(Outcome(), {})
        verdict.outcome.unjudged.update(self.file_paths, self.reported)
        for file_path, failure in sorted(failures.items()):
            if isinstance(failure, Crash):
                verdict.outcome.crashes.append(failure)
            else:
                verdict.problems[file_path] = failure
        return verdict


def _failure(file_path: str, error: Exception) -> UserError | Crash:
    if isinstance(error, MemoryError):
        return UserError(Message("there is not enough memory to lint {path}", path=shown(file_path)))
    return error if isinstance(error, UserError) else Crash.of(file_path, error)
