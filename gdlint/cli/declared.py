"""Finds the declared tables, for the commands that ask about one record."""

import os
from typing import NamedTuple

from gdlint.documents.document import Location
from gdlint.documents.paths import Place
from gdlint.language.message import Message, UserError
from gdlint.project.designs import Designs, LintedDesign
from gdlint.project.file_paths import file_path_of
from gdlint.project.workspace import Workspace
from gdlint.tables.link.linked_tables import LinkedTables


class DeclaredTables(NamedTuple):
    linted: LintedDesign
    tables: LinkedTables
    inputs: list[str]

    def locate(self, place: Place) -> Location:
        return self.linted.unit.files[place.file].document.locate(place.path)


def declared_tables(workspace: Workspace, written_path: str) -> DeclaredTables | None:
    """Returns the tables that are declared for a file or folder, or None if `workspace` has problems."""
    path = file_path_of(written_path)
    settings = workspace.settings_in(path if os.path.isdir(path) else os.path.dirname(path))
    if settings is not None and settings.tables:
        designs = Designs(workspace, [settings.root, path])
        own = (
            one for one in designs if one.design is one.unit.tables and one.file_path == settings.file_path
        )
        if (linted := next(own, None)) and not workspace.problems:
            assert isinstance(linted.design.model, LinkedTables)
            return DeclaredTables(linted, linted.design.model, [*designs.inputs, *linted.files])
    if workspace.problems:
        return None
    help = Message("run it in the folder of a gdlint.toml that does, or name one with --config")
    raise UserError(Message("the settings declare no tables"), help)
