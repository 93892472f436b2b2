"""Proposes settings for some files, and checks them with those."""

import tempfile
import tomllib
from pathlib import Path

from gdlint.inference.proposal import propose, propose_update
from gdlint.project.file_paths import file_path_of
from gdlint.project.workspace import Options, Workspace
from tests.support import brief, lint_files, write


def _quiet(message):
    pass


def text_for(files, existing=None):
    with tempfile.TemporaryDirectory() as folder:
        top = file_path_of(str(write(Path(folder), files)))
        where = Workspace(Options()), top, f"{top}/gdlint.toml"
        proposal = propose(*where, _quiet) if existing is None else propose_update(*where, existing, _quiet)
        return proposal.text if proposal.drafts else None


def settings_for(files):
    return tomllib.loads(text_for(files))


def tables_for(files):
    return settings_for(files)["tables"]


def refs_for(files):
    """Every reference that is not commented out, as "table.field"."""
    tables = tomllib.loads(text_for(files) or "").get("tables", {}).items()
    return {f"{name}.{field}": to for name, table in tables for field, to in table.get("refs", {}).items()}


def findings_for(files):
    """What `check` finds with the proposed settings."""
    return brief(lint_files(files, text_for(files)))


def named(*names):
    return [{"id": name} for name in names]


def rows(fields, *values):
    return [dict(zip(fields.split(), row, strict=True)) for row in values]
