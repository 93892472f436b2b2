"""The ids that a table lists as `unsure`. Each is mentioned once, until someone decides what it is."""

from collections import defaultdict
from collections.abc import Iterator

from gdlint.core.finding import MAX_RELATED, SETTINGS, Address, Finding, Id, Related
from gdlint.core.rule import Severity, rule
from gdlint.core.symbols import indices_of_none
from gdlint.documents.paths import Path, Place
from gdlint.language.message import Message
from gdlint.tables.declare.table import Table
from gdlint.tables.link.linked_tables import LinkedTables

_Mentions = dict[Path, dict[Address, Id]]
"""By where `unsure` lists an id, the places at which it is written."""


@rule(
    Severity.INFO,
    bad='[{"id": "raft", "tows": "X"}, {"id": "yawl", "tows": "raft"}]',
    mend=('"X"', '"yawl"'),
    settings='[tables.boat]\nfiles = "design.json"\nid = "id"\nrefs.tows = "boat"\nunsure = ["X"]',
)
def unsure_reference(tables: LinkedTables) -> Iterator[Finding]:
    """A value names no record, or several, and `gdlint init` could not tell whether that is a fault.

    The first related place is the value's entry in `unsure`.
    """
    for table in tables.tables.values():
        if not table.unsure:
            continue
        for setting, uses in _unknown_uses(tables, table).items():
            message = Message(
                "there is no {noun} {name!r}, which is used {count:time|times}",
                noun=table.name,
                name=next(iter(uses.values())),
                count=len(uses),
            )
            help = Message(
                'if the game knows it, move it from "unsure" to "external"; '
                'if it is a fault, take it out of "unsure"'
            )
            yield _finding(setting, uses, message, help)
        for setting, repeats in _repeats(tables, table).items():
            message = Message(
                "{noun} {name!r} is defined {count:time|times}",
                noun=table.name,
                name=next(iter(repeats.values())),
                count=len(repeats) + 1,
            )
            help = Message(
                'if the game allows that, set duplicates = "merge"; if it is a fault, take it out of "unsure"'
            )
            yield _finding(setting, repeats, message, help)


def _finding(setting: Path, places: dict[Address, Id], message: Message, help: Message) -> Finding:
    first, *others = places
    related = [Related(Place(SETTINGS, setting), Message('"unsure" lists it here'))]
    related += [Related(other, Message("it is here too")) for other in others[: MAX_RELATED - 1]]
    return Finding(first, message, help, related, subject=places[first])


def _unknown_uses(tables: LinkedTables, table: Table) -> _Mentions:
    found: _Mentions = defaultdict(dict)
    for use in tables.uses:
        reference, resolved = use.reference, use.resolved
        if table.name not in reference.targets or use.file.is_base or reference.role == "retires":
            continue
        if not all(space.complete for space in resolved.namespaces):
            continue
        targets = [tables.tables[name] for name in reference.targets]
        for position in indices_of_none(resolved.targets):
            name = resolved.column.names[position]
            if name is None or any(target.is_external(name) for target in targets):
                continue
            if setting := table.unsure_setting(name):
                found[setting][use.place(position)] = name
    return found


def _repeats(tables: LinkedTables, table: Table) -> _Mentions:
    found: _Mentions = defaultdict(dict)
    for file in tables.files_of[table]:
        if table.merges or file.is_base or file.table_file.is_translation:
            continue
        space = file.namespace
        for number, name in enumerate(file.table_file.ids.names, file.start):
            if space.numbers[name] != number and (setting := table.unsure_setting(name)):
                found[setting][space.address(number)] = name
    return found
