"""Finds what may be a table's id."""

import re
from collections import Counter
from collections.abc import Container
from dataclasses import replace
from typing import Any

from gdlint.inference import words
from gdlint.inference.draft import Draft, Key, Part, Rank, Value, count_fields, stem_of
from gdlint.inference.quoting import as_field, is_writable, member
from gdlint.inference.shapes import flattened, sample
from gdlint.tables.select.fields import OWN_KEY

_ID_TYPES = {str, int}
_MOST_FIELDS = 60
_LONGEST_ID = 80


def likely_ids(part: Part) -> set[object]:
    """Returns a quick guess at a part's ids, by which to tell whether two parts share theirs."""
    if part.keys is not None:
        return set(part.keys)
    fields = count_fields(part.records[:5])
    name = next(filter(words.is_id, fields), None) or next(filter(words.NAME.ends, fields), None)
    return {value for value in values_of(part.records, name or "") if type(value) in _ID_TYPES}


def values_of(records: list[Any], name: str) -> list[Any]:
    """Returns a field's values, without those that are left blank."""
    values = flattened([record[name] for record in records if type(record) is dict and name in record])
    return [value for value in values if value is not None and value != ""]


def find_keys(draft: Draft, subjects: Container[str] = ()) -> list[Key]:
    """Returns what may be a table's ids, the surest first. `subjects` are those of all the tables."""
    if not draft.records:
        return []
    are_words = type(draft.records[0]) is str
    keys = []
    if draft.parts[0].keys is not None:
        by_part: list[list[Value]] = [list(part.keys or ()) for part in draft.parts]
        keys.append(_key(draft, OWN_KEY, by_part, Rank.WORD if are_words else Rank.ID))
    elif are_words:
        keys.append(_key(draft, "$", [part.records for part in draft.parts], Rank.WORD))
    for position, name in enumerate(list(draft.field_counts)[:_MOST_FIELDS]):
        if (rank := _rank(draft, name, position, subjects)) is not None:
            by_part = [values_of(part.records, name) for part in draft.parts]
            key = _key(draft, as_field(member(name)), by_part, rank)
            is_loose = not key or len(key.spellings) < 0.9 * len(key.values)
            keys.append((is_loose and _stepped_key(draft, name, rank)) or key)
    found = sorted(filter(None, keys), key=lambda key: key.rank)
    # Files of one name are versions of a table, for a language or a campaign. Other files name any of them.
    if not draft.outer and len(set(map(stem_of, draft.file_paths))) == 1:
        found += [replace(key, is_file_scoped=False) for key in found[:1] if key.is_file_scoped]
    return found


def _rank(draft: Draft, name: str, position: int, subjects: Container[str]) -> Rank | None:
    share = draft.field_counts[name] / len(draft.records)
    some = [record.get(name) for record in sample(draft.records, 30) if type(record) is dict]
    if not is_writable(name) or words.QUANTITY.ends(name) or name.startswith("#"):
        return None
    if any(type(value) is str and len(value) > _LONGEST_ID for value in some):
        return None
    if words.NEIGHBOUR.is_in(name) or _is_one_of_a_series(draft, name):
        return None
    is_own = _is_own(draft, words.subject(name), subjects)
    if words.is_id(name) and is_own:
        return Rank.ID
    if words.NAME.ends(name) and is_own:
        return Rank.NAME if name.lower() == "name" or share < 0.5 or position else Rank.ID
    if share < 0.9 or (list in map(type, some) and len(flattened(some)) > len(some)):
        return None
    if position == 0 and draft.outer is None:
        return Rank.FIRST_FIELD
    is_label = words.CAPTION.ends(name) or words.MEDIA.is_in(name)
    return Rank.UNIQUE if str in map(type, some) and not is_label else None


def _is_own(draft: Draft, subject: str, subjects: Container[str]) -> bool:
    """The `buffId` of `SkillBuff` is its own id, unless there is a table of buffs."""
    affinity = words.affinity(subject, draft.subject)
    return not subject or affinity == 3 or (affinity == 2 and subject not in subjects)


def _is_one_of_a_series(draft: Draft, name: str) -> bool:
    namesakes = (other for other in draft.field_counts if words.plain(other) == words.plain(name))
    return words.is_numbered(name) and any(other != name for other in namesakes)


def _key(draft: Draft, written: str, by_part: list[list[Value]], rank: Rank) -> Key | None:
    values = [value for own in by_part for value in own]
    if not values or not _ID_TYPES.issuperset(map(type, values)):
        return None
    repeats = len(values) - len(set(values))
    if repeats <= (0 if rank is Rank.UNIQUE else max(len(values) // 10, len(values) > 3)):
        return Key(draft, written, values, rank)
    repeats_in_files = len(values) - sum(len(set(own)) for own in by_part)
    has_lists = len(values) > len(by_part)
    if rank <= Rank.NAME and has_lists and repeats_in_files <= len(values) // 30:
        # Files that restate a few of each other's records still share their ids.
        is_file_scoped = repeats > len(values) / 4 or bool(draft.outer)
        return Key(draft, written, values, rank, is_file_scoped)
    return Key(draft, written, values, rank) if rank is Rank.ID and repeats < len(values) / 3 else None


def _stepped_key(draft: Draft, name: str, rank: Rank) -> Key | None:
    """Returns a field that repeats, if a level beside it tells its records apart."""
    rows = [
        record for record in draft.records if type(record) is dict and type(record.get(name)) in _ID_TYPES
    ]
    if rank not in (Rank.ID, Rank.FIRST_FIELD) or draft.outer or len(rows) < len(draft.records):
        return None
    for step in filter(words.STEP.ends, draft.field_counts):
        pairs = Counter((row[name], row[step]) for row in rows if type(row.get(step)) is int)
        if re.fullmatch(r"\w+", step) and pairs.total() == len(rows) and len(pairs) >= 0.98 * len(rows):
            return Key(draft, as_field(member(name)), [row[name] for row in rows], rank, step=step)
    return None
