"""Which edges between two layers cross?"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

Line = tuple[int, int, int]
"""A line is the column that an edge leaves, the column that it enters, and its index in `edges`."""


def crossings(lines: Sequence[Line]) -> dict[int, int]:
    """Returns the index of each line that crosses an earlier one, with the index of such a one."""
    targets = [target for _, target, _ in sorted(lines)]
    if targets == sorted(targets):
        return {}
    mirrored = [(-source, -target, index) for source, target, index in lines]
    return dict(_crossed_from_left(mirrored)) | dict(_crossed_from_left(lines))


def _crossed_from_left(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    """A Fenwick tree gives the furthest target of the lines so far that start left of a column."""
    columns = sorted({source for source, _, _ in lines})
    nothing = (min(target for _, target, _ in lines), -1)
    tree = [nothing] * (len(columns) + 1)
    for source, target, index in lines:
        rank = bisect_left(columns, source)
        furthest, slot = nothing, rank
        while slot:
            furthest = max(furthest, tree[slot])
            slot &= slot - 1
        if furthest[0] > target:
            yield index, furthest[1]
        slot = rank + 1
        while slot < len(tree) and tree[slot][0] < target:
            tree[slot] = target, index
            slot += slot & -slot
