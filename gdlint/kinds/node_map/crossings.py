"""Which edges between two layers cross?"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

Line = tuple[int, int, int]
"""The column that an edge leaves, the column that it enters, and its place in `edges`."""


def crossings(lines: Sequence[Line]) -> dict[int, int]:
    """The place of each line that crosses an earlier one, with the place of such a one."""
    targets = [target for _, target, _ in sorted(lines)]
    if targets == sorted(targets):
        return {}
    mirrored = [(-source, -target, place) for source, target, place in lines]
    return dict(_crossed_from_left(mirrored)) | dict(_crossed_from_left(lines))


def _crossed_from_left(lines: Sequence[Line]) -> Iterator[tuple[int, int]]:
    """A Fenwick tree gives the furthest target of the lines so far that start left of a column."""
    columns = sorted({source for source, _, _ in lines})
    nothing = (min(target for _, target, _ in lines), -1)
    tree = [nothing] * (len(columns) + 1)
    for source, target, place in lines:
        rank = bisect_left(columns, source)
        furthest, index = nothing, rank
        while index:
            furthest = max(furthest, tree[index])
            index &= index - 1
        if furthest[0] > target:
            yield place, furthest[1]
        index = rank + 1
        while index < len(tree) and tree[index][0] < target:
            tree[index] = target, place
            index += index & -index
