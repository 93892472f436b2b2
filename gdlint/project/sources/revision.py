"""Reads the files of one commit from git, without touching the work tree."""

from gdlint.project.git import repository_at
from gdlint.project.history.revisions import commit_named
from gdlint.project.sources.tracked import Tracked
from gdlint.project.sources.tree import tree_of_commit


class Revision(Tracked):
    def __init__(self, folder: str, revision: str, *, prefers_disk: bool = False) -> None:
        """`folder` is any folder of the repository. Raises `UserError` if that lacks the revision."""
        self.repository = repository_at(folder)
        commit = commit_named(self.repository, revision)
        super().__init__(tree_of_commit(self.repository, commit, prefers_disk=prefers_disk))
