"""The files of one commit, read from git without touching the work tree."""

from gdlint.language.message import Message, UserError
from gdlint.project.git import repository_at
from gdlint.project.sources.tracked import Tracked
from gdlint.project.sources.tree import tree_of_commit


class Revision(Tracked):
    def __init__(self, folder: str, revision: str, *, prefers_disk: bool = False) -> None:
        """`folder` is any folder of the repository. Raises `UserError` if that lacks the revision."""
        self.repository = repository_at(folder)
        commit = self.repository.commit_of(revision)
        if commit is None:
            message = Message("the repository has no revision {revision!r}", revision=revision)
            raise UserError(message, Message("in a shallow clone, run `git fetch --unshallow --tags`"))
        self.commit = commit
        super().__init__(tree_of_commit(self.repository, commit, prefers_disk=prefers_disk))
