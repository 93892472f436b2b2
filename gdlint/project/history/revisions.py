"""Finds the commit of what a user calls a revision, which may be a pattern for tags."""

import os
from typing import NamedTuple

from gdlint.language.message import Message, UserError
from gdlint.project.git import Repository

_UNSHALLOW = Message("run `git fetch --unshallow --tags`; in CI, check out the whole history")


class Commit(NamedTuple):
    name: str
    """It is the tag that a pattern found, or else what the user wrote."""
    object_id: str


def find_commit(repository: Repository, written: str, head: str = "HEAD") -> Commit | None:
    """Returns None for a pattern that no tag fits yet. Raises `UserError` if the clone cannot tell."""
    if not any(wildcard in written for wildcard in "*?["):
        return Commit(written, commit_named(repository, written))
    tag = _newest_tag(repository, written, head)
    if _is_shallow(repository) and (tag is None or _is_cut_short(repository, tag, head)):
        message = Message(
            "this clone is shallow, so it cannot tell which tag {pattern!r} means", pattern=written
        )
        raise UserError(message, _UNSHALLOW)
    if tag is None and _fetches_no_tags(repository):
        message = Message(
            "this clone fetches no tags, so it cannot tell which {pattern!r} means", pattern=written
        )
        raise UserError(message, Message("run `git fetch --tags`"))
    return None if tag is None else Commit(tag, commit_named(repository, f"refs/tags/{tag}"))


def commit_named(repository: Repository, revision: str) -> str:
    if commit := repository.commit_of(revision):
        return commit
    if _is_shallow(repository):
        raise UserError(
            Message("this clone is shallow, and lacks {revision!r}", revision=revision), _UNSHALLOW
        )
    if repository.commit_of("HEAD") is None:
        raise UserError(Message("the repository has no commit yet, so there is nothing to compare with"))
    message = Message("the repository has no revision {revision!r}", revision=revision)
    raise UserError(message, Message("check its spelling, or fetch it with `git fetch --tags`"))


def merge_base(repository: Repository, one: str, other: str) -> Commit:
    """Returns the commit at which two lines of work parted."""
    commits = (commit_named(repository, revision) for revision in (one, other))
    if base := repository.run("merge-base", *commits, may_exit_with=[1]).decode().strip():
        return Commit(base[:10], base)
    message = Message("{one!r} and {other!r} have no commit in common", one=one, other=other)
    raise UserError(message, _UNSHALLOW if _is_shallow(repository) else None)


def _newest_tag(repository: Repository, pattern: str, head: str) -> str | None:
    """Tags are ordered by what they contain, as dates and numbers can mislead. Numbers only break a tie."""
    if (commit := repository.commit_of(head)) is None:
        return None
    described = repository.run("describe", "--tags", "--abbrev=0", "--always", f"--match={pattern}", commit)
    tag = os.fsdecode(described).strip()
    if tag == commit:
        return None
    # A hotfix that was merged back is often nearer than the release that came after the one it mends.
    rivals = _tags_by_version(repository, f"--merged={commit}", f"--no-merged=refs/tags/{tag}", "--", pattern)
    return _tags_by_version(repository, "--", tag, rivals[0])[0] if rivals else tag


def _tags_by_version(repository: Repository, *arguments: str) -> list[str]:
    """Returns the highest first."""
    listing = ("tag", "--list", "--no-column", "--sort=-version:refname")
    return [os.fsdecode(line) for line in repository.run(*listing, *arguments).splitlines()]


def _is_shallow(repository: Repository) -> bool:
    return repository.run("rev-parse", "--is-shallow-repository").strip() == b"true"


def _is_cut_short(repository: Repository, tag: str, head: str) -> bool:
    """Returns whether a branch that was merged since a tag ends early, and so could hide a newer one."""
    since_tag = (f"^refs/tags/{tag}", commit_named(repository, head))
    return bool(repository.run("rev-list", "--max-parents=0", *since_tag, "--"))


def _fetches_no_tags(repository: Repository) -> bool:
    """Once any tag has been fetched, the user is taken to fetch them by hand."""
    options = repository.run("config", "--get-regexp", r"^remote\..*\.tagopt$", may_exit_with=[1])
    return b"--no-tags" in options and not repository.run("for-each-ref", "--count=1", "refs/tags")
