"""`gdlint diff` shows what changed between two revisions."""

import os
from argparse import ArgumentParser, Namespace
from importlib import import_module

from gdlint.cli.console import Exit, complain, emit, say
from gdlint.cli.inputs import options_of
from gdlint.cli.options import add_config, add_format, add_option
from gdlint.language.message import Message, UserError
from gdlint.output.diffs.words import summary
from gdlint.project.file_paths import file_path_of
from gdlint.project.git import Repository, repository_at
from gdlint.project.history.diff import Diff
from gdlint.project.history.revisions import Commit, find_commit, merge_base
from gdlint.project.workspace import Workspace


def add_options(command: ArgumentParser) -> None:
    add_option(command, "old", Message("the older revision; default: HEAD"), nargs="?", metavar="REV")
    add_option(
        command, "new", Message("the newer revision; default: the work tree"), nargs="?", metavar="REV"
    )
    add_format(command, ("text", "markdown", "json"))
    add_config(command)


def run(arguments: Namespace) -> Exit:
    folder = file_path_of(".")
    old, new = _commits(repository_at(folder), arguments.old or "HEAD", arguments.new)
    workspace = Workspace(options_of(arguments))
    diff = Diff(workspace, folder, old, new)
    for problem in workspace.problems:
        complain(problem)
    if workspace.problems:
        return Exit.USAGE
    render = import_module(f"gdlint.output.diffs.{arguments.format}").render
    emit(render(diff), arguments.output, diff.inputs)
    for note in diff.notes:
        say(note)
    say(summary(diff.changes))
    if not (diff.changes or diff.has_tables):
        say(Message("No table is declared, so only the built-in kinds were compared: see `gdlint init`."))
    return Exit.PASSED


def _commits(repository: Repository, old: str, new: str | None) -> tuple[Commit, Commit | None]:
    """As in git, `a..b` is `a b`, and `a...b` starts where the two parted."""
    if new is None and ".." in old:
        from_parting = "..." in old
        old, new = (side or "HEAD" for side in old.split("..." if from_parting else "..", 1))
        if from_parting:
            return merge_base(repository, old, new), _commit(repository, new)
    return _commit(repository, old), _commit(repository, new) if new else None


def _commit(repository: Repository, written: str) -> Commit:
    if os.path.isfile(written) and not repository.commit_of(written):
        message = Message("{path} is a file, but `gdlint diff` takes only revisions", path=written)
        raise UserError(message, Message("leave it out to see every change since the last commit"))
    if commit := find_commit(repository, written):
        return commit
    raise UserError(
        Message("no tag fits {pattern!r} yet, so there is no release to compare with", pattern=written)
    )
