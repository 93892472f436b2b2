"""What a record needs and what uses it, for the editor."""

import posixpath

from gdlint.language.message import Message
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.unlocking import Unlocking


def about_record(tables: LinkedTables, number: int) -> list[Message]:
    def targets(*roles: str) -> list[Message]:
        links = (link for use in tables.uses_as(*roles) for link in use.links())
        return [
            tables.display_name(node)
            for node in dict.fromkeys(to for source, to, _ in links if source == number and to is not None)
        ]

    users = dict.fromkeys(
        tables.record_id(use.place(place)) or posixpath.basename(use.file.file_path)
        for use in tables.uses
        if number in use.resolved.targets
        for place, target in enumerate(use.resolved.targets)
        if target == number
    )
    previous = [
        tables.display_name(before) for node, before in tables.derived(Unlocking).steps if node == number
    ]
    lines = [
        Message("Requires: {records}", records=previous + targets("requires")),
        Message("Requires one of: {records}", records=targets("requires-any")),
        Message("Leads to: {records}", records=targets("leads-to")),
        Message("Used by: {records!r}", records=list(users)),
    ]
    return [line for line in lines if line.values["records"]] + (
        [] if users else [Message("Nothing refers to it.")]
    )
