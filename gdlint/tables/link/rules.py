"""Rules about what linking found, beyond those that every kind shares."""

from collections.abc import Iterator

from gdlint.core.finding import MAX_RELATED, Finding, Related
from gdlint.core.rule import Severity, rule
from gdlint.language.message import Message
from gdlint.tables.link.linked_file import Record
from gdlint.tables.link.linked_tables import LinkedTables

_BOAT = '[tables.boat]\nfiles = "design.json"\nid = "id"\n'
_BOATS = '[{"id": "raft", "like": "yawl"}, {"id": "yawl", "like": "raft"}]'


@rule(
    Severity.ERROR,
    bad='[{"id": "raft"}, {"id": "yawl", "costs": {"type": "BOT", "id": "raft"}}]',
    mend=("BOT", "BOAT"),
    settings=f'{_BOAT}refs."costs.id" = {{ by = "type", to = {{ BOAT = "boat", GOLD = [] }} }}',
)
def unknown_reference(tables: LinkedTables) -> Iterator[Finding]:
    """The field that says what a reference refers to has a value that the settings do not list."""
    findings = (
        file.placed(finding)
        for file in tables.files
        for reading in file.readings
        for finding in reading.unknown_cases
    )
    yield from {finding.at: finding for finding in findings}.values()


@rule(
    Severity.ERROR,
    bad='[{"id": "raft"}, {"id": "yawl", "was": "raft"}]',
    mend=('"was": "raft"', '"was": "ketch"'),
    settings=f'{_BOAT}aliases = "was"',
)
def duplicate_id(tables: LinkedTables) -> Iterator[Finding]:
    """An alias is another record's id or alias, so a reference to it could mean either."""
    for file in tables.files:
        if not file.table.aliases or file.table.merges:
            continue
        aliases = file.table_file.aliases
        for index, (alias, record) in enumerate(zip(aliases.names, aliases.records, strict=True)):
            number, own = file.namespace.find(alias), file.numbers.get(record)
            other = None if number is None else tables.record_of(number)
            if number is None or not own or number in own or (other and other.file.is_base):
                continue
            yield Finding(
                file.place(aliases.matches.path(index)),
                Message("{noun} {name!r} is defined twice", noun=file.table.name, name=alias),
                Message("delete one of the two, or rename it"),
                [Related(tables.place(number), Message("this record has that name too"))],
                subject=alias,
            )


@rule(
    Severity.ERROR,
    bad=_BOATS,
    mend=(', "like": "yawl"', ""),
    settings=f'{_BOAT}refs.like = {{ to = "boat", as = "inherits" }}',
)
def dependency_cycle(tables: LinkedTables) -> Iterator[Finding]:
    """Records inherit from each other, so the game cannot work out the fields of any of them."""

    def name_of(record: Record) -> object:
        return tables.record_id(record.place)

    for place, records in tables.inheritance.rings():
        if len(records) == 2:
            message = Message("{name!r} inherits from itself", name=name_of(records[0]))
            help = Message('delete this, or give the table a "base" that defines the record it overrides')
        else:
            message = Message(
                "records inherit from each other: {ring!r:chain}", ring=list(map(name_of, records))
            )
            help = Message("delete one of these references, or point it at a record outside the ring")
        related = [
            Related(record.place, Message("this is in the ring too"))
            for record in records[1:-1][:MAX_RELATED]
        ]
        yield Finding(place, message, help, related, leaves_unjudged=True)
