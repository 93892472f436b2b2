"""What a record needs, what uses it and how it is got, for the editor."""

import posixpath

from gdlint.core.finding import Id
from gdlint.core.symbols import positions_meaning
from gdlint.language.message import LONGEST_LIST, Message
from gdlint.tables.link.linked_file import Use
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression import wording
from gdlint.tables.progression.declaration import ROLES
from gdlint.tables.progression.explanation import Explanations
from gdlint.tables.progression.needs import LEVEL, NeedGraph

_MOST_USERS = 100
"""Past this many, uses are only counted, as naming a user reads the ids of its whole file."""


def about_record(tables: LinkedTables, number: int) -> list[Message]:
    table, lines = tables.table_of(number), []
    references = (reference for other in tables.tables.values() for reference in other.references)
    if table.progression.is_declared or any(
        one.role in ROLES and table.name in one.targets for one in references
    ):
        lines = [line for line in _ties(tables, number) if line.values["records"]]
        lines += _way(tables, number)
    return [*lines, _used_by(tables, number)]


def _ties(tables: LinkedTables, number: int) -> list[Message]:
    graph = tables.derived(NeedGraph)
    nodes, needs = graph.nodes, [need for need in graph.needs if need.owner == number]

    def targets(role: str) -> list[Message]:
        own = {tie.target: tie for tie in graph.ties[role] if tie.source == number}
        return [wording.counted(tie.amount, nodes.name(to)) for to, tie in own.items() if to is not None]

    firm = {
        need.options[0]: need
        for need in needs
        if need.kind == LEVEL or (need.kind == "requires" and graph.is_firm(need))
    }
    choices = (need.options for need in needs if need.kind == "requires" and not graph.is_firm(need))
    givers = dict.fromkeys(tie.source for tie in graph.ways.get(number, ()) if tie.role == "gives")
    return [
        Message(
            "Requires: {records}", records=[wording.wanted(nodes, need, to) for to, need in firm.items()]
        ),
        *(
            Message("Requires one of: {records}", records=list(map(nodes.name, options)))
            for options in choices
            if nodes.owners.keys().isdisjoint(options)
        ),
        Message("Requires one of: {records}", records=targets("requires-any")),
        Message("Spends: {records}", records=targets("spends")),
        Message("Gives: {records}", records=targets("gives")),
        Message("Leads to: {records}", records=targets("leads-to")),
        Message("Given by: {records}", records=list(map(nodes.name, givers))),
    ]


def _way(tables: LinkedTables, number: int) -> list[Message]:
    explanations = tables.derived(Explanations)
    if obstacles := explanations.obstacles(number):
        waits, _, cause = obstacles[0]
        return [Message("Blocked: {steps:steps}", steps=[*(wait.message for wait in waits), cause.message])]
    line = explanations.main_line(number)
    return [Message("Shortest way: {records:chain}", records=line)] if len(line) > 1 else []


def _used_by(tables: LinkedTables, number: int) -> Message:
    """Only the columns that can name the record are read, and no path is worked out."""
    found = positions_meaning((use.resolved for use in tables.uses), tables.namespace_of(number), number)
    mentions = [(use, position) for use, own in zip(tables.uses, found, strict=True) for position in own]
    if not mentions:
        return Message("Nothing refers to it.")
    is_popular = len(mentions) > _MOST_USERS
    named = mentions[:LONGEST_LIST] if is_popular else mentions
    users = list(dict.fromkeys(_user(tables, use, position) for use, position in named))
    if is_popular:
        return Message("Used {count} times, first by: {records!r}", count=len(mentions), records=users)
    return Message("Used by: {records!r}", records=users)


def _user(tables: LinkedTables, use: Use, position: int) -> Id:
    ids = use.file.table_file.ids.matches
    if (index := ids.index_of_record.get(use.records[position])) is not None:
        name: Id = ids.values[index]
        return name
    has_neighbours = len(tables.table_files_in(use.file.file_path)) > 1
    around = tables.record_id(use.place(position)) if has_neighbours else None
    return posixpath.basename(use.file.file_path) if around is None else around
