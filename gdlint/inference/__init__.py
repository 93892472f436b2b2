"""Proposes settings for a studio's own JSON, from the data alone."""

from collections.abc import Iterable
from typing import NamedTuple

from gdlint.documents.json.document import JsonDocument
from gdlint.inference.files import Listing
from gdlint.inference.leniency import rule_settings
from gdlint.inference.pruning import worth_declaring
from gdlint.inference.references import link
from gdlint.inference.roles import assign_roles
from gdlint.inference.tables import find_tables, find_word_lists
from gdlint.inference.writing import Writer


class Proposal(NamedTuple):
    text: str
    files: int
    tables: int
    references: int
    doubts: int


def propose(documents: dict[str, JsonDocument], others: Iterable[str] = ()) -> Proposal | None:
    """None if no table is found. Paths start at the settings' folder, and the documents are parsed.

    `others` are the JSON files that no glob may take in.
    """
    roots = {path: document.value for path, document in documents.items() if not document.fault}
    lists = {path for path, root in roots.items() if isinstance(root, list)}
    # A glob may well take in an empty file or a broken one: `check` has then something to say about it.
    listing = Listing([*(path for path, root in roots.items() if root), *others], lists)
    tables = find_tables(roots, listing)
    tables = worth_declaring(link(tables, find_word_lists(roots, tables)))
    tables.sort(key=lambda table: table.files[0])
    active = [table for table in tables if table.is_active]
    if not active:
        return None
    assign_roles(tables)
    files = sorted({file for table in active for file in table.files})
    lines = Writer(tables, listing).lines(rule_settings([documents[file] for file in files]))
    references = [found for table in tables for found in table.references]
    doubts = sum(bool(found.doubt) for found in references)
    text = "".join(f"{line}\n" for line in lines)
    return Proposal(text, len(files), len(active), len(references) - doubts, doubts)
