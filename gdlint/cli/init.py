"""`gdlint init` proposes settings for the data in the working folder, or adds to those that are there."""

import os
from argparse import ArgumentParser, Namespace

from gdlint.cli.console import Exit, ProgressLine, emit, say
from gdlint.cli.options import add_flag
from gdlint.documents.text import encode_like
from gdlint.inference import summary
from gdlint.inference.proposal import Proposal, propose, propose_update
from gdlint.inference.survey import Reason
from gdlint.language.message import Message, UserError
from gdlint.project.disk import write_atomically
from gdlint.project.file_paths import file_path_of, shown
from gdlint.project.own_files import SETTINGS_FILES
from gdlint.project.workspace import Options, Workspace


def add_options(command: ArgumentParser) -> None:
    add_flag(command, "--stdout", Message("print it, and write nothing"))
    add_flag(command, "--update", Message("add what is new to the settings, and keep every line of them"))


def run(arguments: Namespace) -> Exit:
    if arguments.stdout and arguments.output:
        raise UserError(Message("--stdout cannot go with --output"))
    workspace = Workspace(Options())
    top, target, existing = file_path_of("."), file_path_of(arguments.output or SETTINGS_FILES[0]), None
    if arguments.update:
        target, existing = _existing_settings(workspace, target if arguments.output else None)
        top = top if arguments.output else os.path.dirname(target)
    elif not arguments.stdout:
        _keep_settings_safe(workspace, target)
    progress = ProgressLine()
    try:
        if existing is None:
            proposal = propose(workspace, top, target, progress.show)
        else:
            proposal = propose_update(workspace, top, target, existing, progress.show)
    finally:
        progress.clear()
    for problem in workspace.problems:
        say(Message("skipped: {problem}", problem=problem.message))
    for line in (*summary.omissions(proposal), *summary.findings(proposal)):
        say(line)
    if existing is None and not proposal.drafts:
        raise _nothing_to_propose(proposal)
    if arguments.stdout:
        emit(proposal.text)
    elif existing is None:
        emit(proposal.text, target)
    elif proposal.new_tables or proposal.guesses:
        write_atomically(target, encode_like(workspace.bytes_of(target), proposal.text))
    say(_next_step(proposal, None if arguments.stdout else shown(target), arguments.update))
    return Exit.PASSED


def _existing_settings(workspace: Workspace, named: str | None) -> tuple[str, str]:
    """Returns the path and the text of the settings that are to be updated."""
    file_path = named or next(workspace.finder.files_above(file_path_of(".")), None)
    if file_path is None:
        raise UserError(Message("there are no settings to update"), Message("run `gdlint init` first"))
    settings = workspace.finder.load(file_path)
    if not (settings and settings.document):
        raise workspace.finder.errors[file_path]
    return file_path, settings.document.text


def _keep_settings_safe(workspace: Workspace, target: str) -> None:
    folder = os.path.dirname(target)
    existing = target if os.path.lexists(target) else None
    if not existing and os.path.basename(target) == SETTINGS_FILES[0]:
        nearest = next(workspace.finder.files_above(folder), None)
        if nearest and os.path.dirname(nearest) != folder:
            say(Message("below this folder, the new settings take the place of {path}", path=shown(nearest)))
        else:
            existing = nearest
    if existing:
        help = Message("`gdlint init --update` adds what is new, and `--stdout` prints a fresh proposal")
        raise UserError(Message("{path} is already there", path=shown(existing)), help)


def _nothing_to_propose(proposal: Proposal) -> UserError:
    if Reason.BUILT_IN in proposal.left_out.values():
        help = Message("built-in kinds need no settings: run `gdlint check`")
    elif proposal.survey.documents:
        help = Message(
            "a table is a list of objects with ids, an object keyed by id, or a folder of like files"
        )
    else:
        help = Message("run it in the folder that holds the data; what git ignores is not searched")
    return UserError(Message("no table was found, so there is nothing to propose"), help)


def _next_step(proposal: Proposal, written: str | None, is_update: bool) -> Message:
    if is_update and not (proposal.new_tables or proposal.guesses):
        return Message("Nothing is new, so the settings stay as they are.")
    if written is None:
        return Message("Save this as gdlint.toml, then run `gdlint check`.")
    if os.path.basename(written) in SETTINGS_FILES and (is_update or written in SETTINGS_FILES):
        return Message("Wrote {path}. Read it over, then run `gdlint check`.", path=written)
    return Message("Wrote {path}. Read it over, then run `gdlint check --config {path}`.", path=written)
