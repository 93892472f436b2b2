"""Matches the records of two revisions, and says which were added, removed or changed."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from gdlint.core.finding import Id
from gdlint.tables.history.diff.fields import FieldChange, edited_pairs, field_changes, leftovers
from gdlint.tables.history.diff.listing import Listed, Listing, Owner
from gdlint.tables.history.likeness import likely_renames, pair_alike
from gdlint.tables.history.values import Sameness, traits_of


class RecordChange(NamedTuple):
    change: Literal["added", "removed", "changed"]
    record: Listed
    """Its newer revision, unless it was removed."""
    fields: Sequence[FieldChange] = ()
    """How it differs from its older revision, or from the record that it was probably renamed from."""
    other_id: Id | None = None
    """Where a removed record and an added one are probably a rename, each has the other's id here."""


def record_changes(old: Iterable[Listing], new: Iterable[Listing]) -> Iterator[RecordChange]:
    """Yields them table by table, in the order of the newer revision, with the removed records last."""
    old_by_owner, new_by_owner = _by_owner(old), _by_owner(new)
    _follow_renamed_files(old_by_owner, new_by_owner)
    for owner in new_by_owner | old_by_owner:
        before, after = old_by_owner.get(owner, []), new_by_owner.get(owner, [])
        for table in dict.fromkeys(listing.table for listing in (*after, *before)):
            yield from _table_changes(
                [listing for listing in before if listing.table == table],
                [listing for listing in after if listing.table == table],
            )


def _by_owner(listings: Iterable[Listing]) -> dict[Owner, list[Listing]]:
    grouped: dict[Owner, list[Listing]] = {}
    for listing in listings:
        grouped.setdefault(listing.owner, []).append(listing)
    return grouped


def _follow_renamed_files(old: dict[Owner, list[Listing]], new: dict[Owner, list[Listing]]) -> None:
    """Gives the old listings of a file with ids of its own to the new file that has much the same ids."""

    def only_in(
        side: dict[Owner, list[Listing]], other: dict[Owner, list[Listing]]
    ) -> dict[Owner, set[Hashable]]:
        return {
            owner: {(owner.name, listing.table, str(name)) for listing in listings for name in listing.ids}
            for owner, listings in side.items()
            if owner.file_path and owner not in other
        }

    for gone, come in pair_alike(only_in(old, new), only_in(new, old)).items():
        old[come] = old.pop(gone)


def _table_changes(old: list[Listing], new: list[Listing]) -> list[RecordChange]:
    listings = [*new, *old]
    matching = listings[0].matching._replace(by_spelling=any(one.matching.by_spelling for one in listings))

    def by_id(side: list[Listing]) -> dict[Id | None, list[Listed]]:
        grouped: dict[Id | None, list[Listed]] = {}
        for listing in side:
            for position, name in enumerate(listing.ids):
                key = None if name is None else matching.key(name)
                grouped.setdefault(key, []).append(Listed(listing, position))
        return grouped

    old_by_id, new_by_id = by_id(old), by_id(new)
    changes: list[RecordChange] = []
    for key in new_by_id | old_by_id:
        before, after = old_by_id.get(key, []), new_by_id.get(key, [])
        if not _is_written_alike(before, after):
            changes += _changes_of_one_id(before, after)
    return _with_renames(changes)


def _is_written_alike(old: list[Listed], new: list[Listed]) -> bool:
    """Nearly every record passes this, which is far cheaper than a comparison of meanings."""
    if len(old) != 1 or len(new) != 1:
        return False
    return repr(old[0].listing.values[old[0].position]) == repr(new[0].listing.values[new[0].position])


def _changes_of_one_id(old: list[Listed], new: list[Listed]) -> Iterator[RecordChange]:
    """Where several records have the id, or have none, they are matched by what they hold."""
    sameness = Sameness.among({record.listing.document for record in (*old, *new)})
    old_values, new_values = [record.value for record in old], [record.value for record in new]
    left = leftovers(old_values, new_values, sameness)
    if len(left.old) == len(left.new) == 1 and (new[0].id is not None or len(old) == len(new) == 1):
        edited = {left.new[0]: left.old[0]}
    else:
        edited = edited_pairs(old_values, new_values, left)
    for index in left.new:
        if index not in edited:
            yield RecordChange("added", new[index])
        elif fields := list(field_changes(old_values[edited[index]], new_values[index], sameness)):
            yield RecordChange("changed", new[index], fields)
    for index in sorted(set(left.old).difference(edited.values())):
        yield RecordChange("removed", old[index])


def _with_renames(changes: list[RecordChange]) -> list[RecordChange]:
    def indices_of(change: str) -> dict[Id, int]:
        named = ((one.record.id, index) for index, one in enumerate(changes) if one.change == change)
        return {name: index for name, index in named if name is not None}

    def traits(indices: dict[Id, int]) -> dict[Id, set[Hashable]]:
        return {name: traits_of(changes[index].record.contents) for name, index in indices.items()}

    removed, added = indices_of("removed"), indices_of("added")
    renames = likely_renames(traits(removed), traits(added)) if removed and added else {}
    for old_id, new_id in renames.items():
        old, new = changes[removed[old_id]].record, changes[added[new_id]].record
        if old_id != new_id:
            sameness = Sameness.among((old.listing.document, new.listing.document))
            fields = list(field_changes(old.contents, new.contents, sameness))
            changes[removed[old_id]] = RecordChange("removed", old, other_id=new_id)
            changes[added[new_id]] = RecordChange("added", new, fields, old_id)
    return changes
