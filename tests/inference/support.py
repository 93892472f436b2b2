"""Proposes settings for files in memory."""

import tomllib

from gdlint.documents.json.document import JsonDocument
from gdlint.inference import propose
from tests.support import as_bytes, brief, lint_files


def text_for(files, others=()):
    documents = {name: JsonDocument(f"/game/{name}", as_bytes(content)) for name, content in files.items()}
    for document in documents.values():
        document.parse()
    proposal = propose(documents, others)
    return proposal and proposal.text


def settings_for(files, others=()):
    return tomllib.loads(text_for(files, others))


def tables_for(files, others=()):
    return settings_for(files, others)["tables"]


def refs_for(files):
    """Every reference that is not commented out, as "table.field"."""
    tables = tables_for(files).items()
    return {f"{name}.{field}": to for name, table in tables for field, to in table.get("refs", {}).items()}


def findings_for(files):
    """What `check` finds with the proposed settings."""
    return brief(lint_files(files, text_for(files)))


def named(*names):
    return [{"id": name} for name in names]


def rows(fields, *values):
    return [dict(zip(fields.split(), row, strict=True)) for row in values]
