"""Says why a file that was named was not linted."""

import os

from gdlint.cli.console import say
from gdlint.documents.formats import KIND_SUFFIXES, SUFFIXES
from gdlint.language.message import Message
from gdlint.project.check import Check
from gdlint.project.file_paths import shown
from gdlint.project.links import would_link
from gdlint.project.own_files import BASELINE_FILE, SETTINGS_FILES
from gdlint.project.walk import is_skipped_file


def say_what_was_skipped(check: Check) -> None:
    workspace, outcome = check.workspace, check.outcome
    for file_path in check.file_paths:
        is_judged = file_path in outcome.linted or file_path in outcome.unjudged
        if is_judged or file_path in workspace.inputs or workspace.source.is_folder(file_path):
            continue
        if reason := _reason(check, file_path):
            say(Message("skipped {path}: {reason}", path=shown(file_path), reason=reason))


def _reason(check: Check, file_path: str) -> Message | None:
    """Returns None for the many files of a commit that nobody would take for a design."""
    workspace = check.workspace
    folder, name = os.path.split(file_path)
    is_for_commit = workspace.options.is_for_commit
    if is_for_commit and (name == BASELINE_FILE or not name.lower().endswith(SUFFIXES)):
        return None
    if is_skipped_file(file_path):
        return Message("it is another program's lock file or companion file")
    if any(file_path in project.linked for project in check.projects):
        return Message("it is a base file, or it opts out")
    if (settings := workspace.settings_in(folder)) and settings.excludes(file_path):
        return Message("the settings exclude it")
    if name in (*SETTINGS_FILES, BASELINE_FILE):
        return Message("it holds settings")
    if not workspace.source.is_file(file_path):
        return Message("git does not track it") if os.path.lexists(file_path) else None
    if settings and would_link(file_path, settings):
        return Message(
            "globs pass over its folder, which is hidden, a tool's, or a link to one that they read"
        )
    if not name.lower().endswith(KIND_SUFFIXES) and name.lower().endswith(SUFFIXES):
        return Message("no table in the settings names it")
    return Message('it has the keys of no kind, no setting names it, or its "gdlint-kind" is "none"')
