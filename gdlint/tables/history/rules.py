"""Rules that hold the stable tables to what was released."""

from collections.abc import Iterator

from gdlint.analysis.spelling import Speller
from gdlint.core.finding import SETTINGS, Finding, Related
from gdlint.core.rule import Severity, rule
from gdlint.core.suggestions import change_to, did_you_mean
from gdlint.documents.paths import Place, value_at
from gdlint.language.message import Message
from gdlint.tables.checks.unmatched.unmatched import Unmatched
from gdlint.tables.declare.table import Table
from gdlint.tables.editor_facts import title_of
from gdlint.tables.history.altered import Alteration, alterations
from gdlint.tables.history.release import Release
from gdlint.tables.history.removed import Removal, removals
from gdlint.tables.history.scopes import Scope, scopes_of
from gdlint.tables.link.linked_file import LinkedFile, Record
from gdlint.tables.model import Tables
from gdlint.tables.select.fields import Field

_BOAT = 'released = "v*"\n\n[tables.boat]\nfiles = "design.json"\nid = "id"\n'


@rule(
    Severity.ERROR,
    released='[{"id": "raft"}, {"id": "yawl", "crew": 4}]',
    bad='[{"id": "raft"}, {"id": "ketch", "crew": 4}]',
    mend=('"ketch"', '"ketch", "was": "yawl"'),
    settings=f'{_BOAT}aliases = "was"\nstable = true',
)
def removed_id(tables: Tables) -> Iterator[Finding]:
    """An id that was released is gone, so a player's save that holds it now refers to nothing."""
    if tables.release:
        for removal in removals(tables):
            yield _removed(tables, removal, tables.release)


@rule(
    Severity.ERROR,
    released='[{"id": 1, "type": "raft"}]',
    bad='[{"id": 1, "type": "yawl"}]',
    mend=('"type": "yawl"}', '"type": "raft"}, {"id": 2, "type": "yawl"}'),
    settings=f'{_BOAT}stable = ["type"]',
)
def changed_field(tables: Tables) -> Iterator[Finding]:
    """A stable field differs from the release, so the id in a player's save now means something else."""
    for scope in tables.derived(scopes_of):
        for field in scope.table.stability.fields:
            by_place: dict[Place, list[Alteration]] = {}
            for alteration in alterations(tables, scope, field):
                by_place.setdefault(alteration.place, []).append(alteration)
            if len(by_place) > 1 and not _has_field(scope.new, field):
                yield _vanished(scope, field, len(by_place))
            else:
                yield from (_changed(scope, field, group) for group in by_place.values())


@rule(
    Severity.ERROR,
    released='[{"id": 1}]',
    bad='[{"id": 1, "typ": "raft"}]',
    mend=('"typ"', '"type"'),
    settings=f'{_BOAT}stable = ["type"]',
)
def empty_selector(tables: Tables) -> Iterator[Finding]:
    """No record has a field that `stable` names, and none had it at the release, so it protects nothing."""
    for table, files in tables.files_of.items():
        if not any(file.rows for file in files) or any(file.is_held_back for file in files):
            continue
        for field in table.stability.fields:
            if _has_field(files, field) or _had_field(tables, table, field):
                continue
            if field.written not in (keys := _keys_of(files)):
                nearest = Speller(sorted(keys)).nearest(field.written)
                help = did_you_mean(nearest) if nearest else Message("correct the selector, or delete it")
                yield Unmatched(field.setting, field.written, help).finding(table)


def _keys_of(files: list[LinkedFile]) -> set[str]:
    """Returns the keys of the records, and the columns that are named but still blank."""
    keys = {key for file in files for row in file.rows.values if isinstance(row, dict) for key in row}
    return keys.union(*(file.table_file.column_names for file in files))


def _has_field(files: list[LinkedFile], field: Field) -> bool:
    return any(field.select(file.rows) for file in files)


def _had_field(tables: Tables, table: Table, field: Field) -> bool:
    return any(_has_field(scope.old, field) for scope in tables.derived(scopes_of) if scope.table is table)


def _removed(tables: Tables, removal: Removal, release: Release) -> Finding:
    table, name, record = removal.table, removal.name, removal.record
    subject = _described(table.name, name, record)
    message = Message("{record} was released in {release}, and is gone", record=subject, release=release.name)
    if record and (table.is_file_scoped or not removal.stood_at):
        message = Message(
            "{record} was released in {release}, in {path}, and is gone",
            record=subject,
            release=release.name,
            path=record.file.table_file.path_from_settings,
        )
    related = []
    if record and record.file.file_path in release.left_out:
        help = Message(
            'that file is still there, but "exclude" or "files" now leaves it out: '
            "take it in again, or retire the id"
        )
    elif removal.renamed_to is None:
        help = Message('saves may hold this id: put it back, or list it in a field with as = "retires"')
    else:
        new_name = tables.ids[removal.renamed_to]
        related = [Related(tables.place(removal.renamed_to), Message("{name!r} is new", name=new_name))]
        help = Message(
            "was it renamed to {name!r}? Saves hold the old id: {mend}",
            name=new_name,
            mend=Message("change it back, or add it to {field!r}", field=table.aliases[0].written)
            if table.aliases
            else Message('change it back, or keep it in a field that "aliases" names'),
        )
    label = Message("{name!r} stood here", name=name) if removal.stood_at else None
    at = removal.stood_at or Place(SETTINGS, table.setting)
    return Finding(at, message, help, related, label=label, subject=table.name, absent_record=name)


def _changed(scope: Scope, field: Field, group: list[Alteration]) -> Finding:
    """The records of a group all take the value from one place, as by inheriting it."""
    name, old, new, record, place = group[0]
    subject = _described(scope.table.name, name, record)
    if len(group) > 1:
        subject = Message("{items} and {count} more", items=subject, count=len(group) - 1)
    values = {
        "field": field.written,
        "record": subject,
        "release": scope.release.name,
        "old": old,
        "new": new,
    }
    if old is None:
        message = Message("{field!r} of {record} had no value in {release}, and is now {new!r}", **values)
    elif new is None:
        message = Message("{field!r} of {record} was {old!r} in {release}, and now has no value", **values)
    else:
        message = Message("{field!r} of {record} was {old!r} in {release}, and is now {new!r}", **values)
    help = Message("saves rely on this field: change it back, and give anything new an id of its own")
    if record.file.is_base:
        return Finding(
            Place(SETTINGS, field.setting), message, help, subject=field.written, absent_record=name
        )
    is_in_record = place.file == record.file.file_path and place.path != record.path
    is_one_value = is_in_record and value_at(record.file.table_file.document.value, place.path) is new
    can_put_back = is_one_value and field.is_own and isinstance(old, str | int | float)
    fixes = [change_to(place, old)] if can_put_back and isinstance(new, str | int | float) else []
    return Finding(place, message, help, fixes=fixes, subject=field.written)


def _vanished(scope: Scope, field: Field, count: int) -> Finding:
    """A column that was renamed or deleted is one cause, however many records had it."""
    message = Message(
        "{count:record|records} of table {table!r} had {field!r} in {release}, and none has it now",
        count=count,
        table=scope.table.name,
        field=field.written,
        release=scope.release.name,
    )
    help = Message('put the field back or, if it was renamed, write its new name in "stable"')
    return Finding(Place(SETTINGS, field.setting), message, help, subject=(scope.table.name, field.written))


def _described(table_name: str, name: object, record: Record | None) -> Message:
    title = title_of(record) if record else None
    if isinstance(title, str) and title and title != name:
        return Message("{noun} {name!r} ({title!r})", noun=table_name, name=name, title=title)
    return Message("{noun} {name!r}", noun=table_name, name=name)
