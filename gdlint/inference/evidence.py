"""Weighs whether a column refers to some tables: by its values, and by its name."""

from itertools import filterfalse
from typing import Any

from gdlint.inference.columns import Column, Form, spelled
from gdlint.inference.draft import Draft, Reference, Target
from gdlint.inference.identity import Identity, ids_in
from gdlint.inference.naming import Naming, is_caption, is_quantity, is_vague_link, may_be_count, naming
from gdlint.inference.numbers import beats_chance, chance, first_of, is_number, numbers_in
from gdlint.inference.packed import BLANKS
from gdlint.inference.shapes import sample
from gdlint.inference.words import NOTHING
from gdlint.language.message import Message

Verdict = tuple[bool, Message | None]
"""Whether it may be a reference, and why that is doubtful."""

_OFTEN = 5
_MOST_SPELLED = 20
_BY_CHANCE = Message("its values may match by chance")


def weigh(column: Column, source: Draft, targets: list[Target]) -> Reference | None:
    """None if it is plainly no reference."""
    rest = list(column.counts)
    for _, identity in targets:
        rest = list(filterfalse(identity.numbers.__contains__, rest))
    found = list(filterfalse(set(rest).__contains__, column.counts))
    named = max(naming(column, source, table) for table, _ in targets)
    if not found or (column.place.unfiltered and not named):
        return None
    if is_numeric(found):
        is_possible, doubt = _judge_numbers(column, source, targets, found, named)
    else:
        is_possible, doubt = _judge_words(column, targets[0].identity, found, named)
    if not is_possible or _repeats_own_id(column, source, targets[0], named):
        return None
    reference = _sort_out(column, targets, found, rest)
    total = len(found) + len(reference.unknown)
    if len(found) < total * (0.25 if named else 1 if doubt else 0.5):
        return None
    reference.is_patchy = not _mostly_match(reference, bool(named))
    if reference.is_patchy:
        doubt = Message("only {found} of its {total} values match", found=len(found), total=total)
    reference.doubt = doubt
    return reference if _stays_in_file(column, source, targets[0]) else None


def is_numeric(names: list[Any]) -> bool:
    some = names[:: len(names) // 20 + 1]
    return sum(is_number(first_of(name)) for name in some) > len(some) / 2


def _judge_numbers(
    column: Column, source: Draft, targets: list[Target], found: list[Any], named: Naming
) -> Verdict:
    """Serial integers overlap by chance, so either their size or the field's name must speak for them."""
    if is_quantity(column):
        return False, None
    numbers = numbers_in(found)
    if any(beats_chance(numbers, identity.integers) for _, identity in targets):
        return True, None
    if not named and len(numbers) == 1 and chance(numbers[0], targets[0].identity.integers) < 0.01:
        return True, _BY_CHANCE
    if not named or may_be_count(column) or (targets[1:] and named < Naming.EXACT):
        return False, None
    if column.place.form is Form.VARYING:
        return True, Message("a field beside it may say which table is meant")
    return True, _BY_CHANCE if targets[0].table is source and is_vague_link(column, source) else None


def _judge_words(column: Column, identity: Identity, found: list[Any], named: Naming) -> Verdict:
    if named:
        return True, None
    if is_caption(column):
        return len(found) > 2, _BY_CHANCE
    if _are_telling(column, identity, found):
        return True, None
    return len(found) > 1 or len(column.place.names) < 3, _BY_CHANCE


def _are_telling(column: Column, identity: Identity, found: list[Any]) -> bool:
    """Letters could be anything. So could one everyday word, or among many ids, two that a switch takes."""
    names = [first_of(name) for name in found[:10]]
    if all(len(name) == 1 and name.isascii() for name in names):
        return False
    is_coined = any(len(name) > 7 and not name.isalpha() for name in names)
    is_switch = column.counts.total() > 20 and len(identity.numbers) > 100
    return is_coined or len(names) > 1 + is_switch


def _sort_out(column: Column, targets: list[Target], found: list[Any], rest: list[Any]) -> Reference:
    """Not every value that is no id is a fault."""
    reference = Reference(column, targets, len(found), [], [], [])
    namespaces = targets[0].identity.namespaces
    # A deleted record is used about as often as the others. The engine's words are used far more.
    uses = sorted(map(column.counts.__getitem__, found))
    often = min(max(_OFTEN, uses[-1] + 1), max(2 * _OFTEN, 5 * uses[len(uses) // 2]))
    for value in rest:
        text = first_of(value)
        namespace, colon, _ = text.partition(":")
        if text in BLANKS or (NOTHING.is_all_of(text) and text.isalpha()):
            reference.blanks.append(text)
        elif column.key or is_number(text):
            reference.unknown.append(value)
        elif colon and namespaces and namespace not in namespaces and not _is_slip(reference, text):
            reference.external.append(f"{namespace}:*")
        elif column.counts[value] >= often and len(found) > 2 and not _is_slip(reference, text):
            reference.external.append(text)
        else:
            reference.unknown.append(value)
    if len(reference.external) > len(found):
        reference.unknown, reference.external = reference.unknown + reference.external, []
    return reference


def _is_slip(reference: Reference, value: Any) -> bool:
    is_word = isinstance(value, str) and not is_number(value)
    return is_word and any(identity.speller.near_misses(value) for _, identity in reference.targets)


def _mostly_match(reference: Reference, is_named: bool) -> bool:
    """The few that do not are the bugs. A larger column gets more of them, but a smaller share."""
    counts, unknown = reference.column.counts, reference.unknown
    total = reference.found + len(unknown)
    share = 0.4 if is_named else 0.25
    allowed = max(1, min(share * total, 3 + is_named + total / 20))
    most_uses = max((0.5 if is_named else share) * counts.total(), reference.found > 1)

    def are_few(strangers: list[Any]) -> bool:
        uses = sum(counts[value] for value in strangers)
        return len(strangers) <= allowed and uses <= most_uses

    if are_few(unknown):
        return True
    if len(unknown) > min(reference.found, _MOST_SPELLED):
        return False
    return are_few([value for value in unknown if not _is_slip(reference, value)])


def _repeats_own_id(column: Column, source: Draft, target: Target, named: Naming) -> bool:
    """A record's own id is no reference, unless the field is named after another table."""
    identity: Identity | None = target.identity if target.table is source else source.identity
    # A first field that happens to be unique is the likelier to be a reference.
    is_guess = identity and identity.fields and not identity.is_sure and target.identity.is_sure
    if identity is None or (target.table is not source and (named or is_guess)):
        return False
    values, owners = sample(column.place.values), sample(column.place.owners)
    own = sum(spelled(value) in ids_in(identity.names[n]) for value, n in zip(values, owners, strict=True))
    return own > len(values) / 2


def _stays_in_file(column: Column, source: Draft, target: Target) -> bool:
    if not target.identity.is_by_file:
        return True
    pairs = zip(sample(column.place.owners), map(spelled, sample(column.place.values)), strict=True)
    known = [(source.record_files[owner], name) for owner, name in pairs if name in target.identity.numbers]
    return sum(pair in target.identity.in_files for pair in known) >= 0.8 * len(known)
