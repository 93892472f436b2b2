"""Finds the innermost values in which two revisions of a record differ."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any, NamedTuple

from gdlint.documents.paths import Step
from gdlint.tables.history.likeness import pair_alike
from gdlint.tables.history.values import Sameness, traits_of


class FieldChange(NamedTuple):
    steps: tuple[Step, ...]
    """They lead from the record to the value. A record that is a single value has none."""
    old: Any
    new: Any
    """None stands for no value."""
    is_reordering: bool = False

    @property
    def field(self) -> str:
        """The steps as a selector would write them, such as `drops[2].count`."""
        return "".join(
            f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.steps
        ).removeprefix(".")


class Leftovers(NamedTuple):
    """The indices of the items of two lists that have no equal in the other."""

    old: list[int]
    new: list[int]


def field_changes(
    old: Any, new: Any, sameness: Sameness, steps: tuple[Step, ...] = ()
) -> Iterator[FieldChange]:
    if sameness.holds(old, new):
        return
    if sameness.text_key and not (_has_several(old) or _has_several(new)):
        old, new = _only_item(old), _only_item(new)
    if isinstance(old, dict) and isinstance(new, dict):
        for key in new | old:
            yield from field_changes(old.get(key), new.get(key), sameness, (*steps, key))
    elif isinstance(old, list) and isinstance(new, list):
        yield from _item_changes(old, new, sameness, steps)
    else:
        yield FieldChange(steps, sameness.plain(old), sameness.plain(new))


def leftovers(old: Sequence[Any], new: Sequence[Any], sameness: Sameness) -> Leftovers:
    unmatched: dict[Hashable, list[int]] = {}
    for index in reversed(range(len(old))):
        unmatched.setdefault(sameness.key(old[index]), []).append(index)
    added = []
    for index, item in enumerate(new):
        if equals := unmatched.get(sameness.key(item)):
            equals.pop()
        else:
            added.append(index)
    return Leftovers(sorted(index for indices in unmatched.values() for index in indices), added)


def edited_pairs(old: Sequence[Any], new: Sequence[Any], left: Leftovers) -> dict[int, int]:
    """Returns the old index of each new item that is an edit of an old one."""
    pairs = pair_alike(
        {index: traits_of(old[index]) for index in left.old},
        {index: traits_of(new[index]) for index in left.new},
    )
    return {new_index: old_index for old_index, new_index in pairs.items()}


def _item_changes(
    old: list[Any], new: list[Any], sameness: Sameness, steps: tuple[Step, ...]
) -> Iterator[FieldChange]:
    """An item that is put into a list of objects is one change, and not one to each item after it."""
    left = leftovers(old, new, sameness)
    is_reordering = not (left.old or left.new)
    if is_reordering or not any(isinstance(item, dict | list) for item in (*old, *new)):
        yield FieldChange(steps, sameness.plain(old), sameness.plain(new), is_reordering)
        return
    edited = edited_pairs(old, new, left)
    removed = set(left.old).difference(edited.values())
    for index in left.new:
        if index not in edited and index in removed and len(old) == len(new):
            edited[index] = index
            removed.remove(index)
    for index in sorted(removed):
        yield FieldChange((*steps, index), sameness.plain(old[index]), None)
    for index in left.new:
        before = old[edited[index]] if index in edited else None
        yield from field_changes(before, new[index], sameness, (*steps, index))


def _has_several(value: Any) -> bool:
    return isinstance(value, list) and len(value) > 1


def _only_item(value: Any) -> Any:
    """An element's children of one name are always a list, though most often of one."""
    return value[0] if isinstance(value, list) and value else value
