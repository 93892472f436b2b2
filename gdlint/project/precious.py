"""Guards the files that `--output` must never replace."""

import os
from collections.abc import Iterable

from gdlint.documents.formats import FORMATS, format_of
from gdlint.language.message import Message, UserError
from gdlint.project.file_paths import file_path_of, shown
from gdlint.project.links import would_link
from gdlint.project.own_files import BASELINE_FILE, SETTINGS_FILES
from gdlint.project.workspace import Options, Workspace
from gdlint.settings.settings import Settings


def refuse_if_precious(output: str, inputs: Iterable[str]) -> None:
    """Raises `UserError` if a file that exists is an input of this run, or would be one of another."""
    path = shown(output)
    if any(os.path.exists(file_path) and os.path.samefile(file_path, output) for file_path in inputs):
        raise UserError(Message("{path} is an input, so the output cannot go there", path=path))
    if any(map(_is_design_data, {output, file_path_of(os.path.realpath(output))})):
        message = Message(
            "{path} holds a design, settings or a baseline, so the output cannot go there", path=path
        )
        raise UserError(message, Message("choose another name, or delete the file first"))


def _is_design_data(file_path: str) -> bool:
    folder, name = os.path.split(file_path)
    if name.lower() in (*SETTINGS_FILES, BASELINE_FILE) or format_of(file_path) is FORMATS["workbook"]:
        return True
    workspace = Workspace(Options())
    for settings_file in workspace.finder.files_above(folder):
        outer = workspace.finder.load(settings_file)
        if outer and would_link(file_path, outer) and not outer.excludes(file_path):
            return True
    if file_path in workspace.inputs:
        return True
    settings = workspace.settings_in(folder) or Settings(workspace.options.selection)
    return settings.may_hold_a_kind(file_path) and workspace.source.file(file_path, settings).kind is not None
