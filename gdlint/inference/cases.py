"""Parts a column's values by a field beside them, such as a `type`, that may say what they name."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, islice

from gdlint.inference import words
from gdlint.inference.columns import Column
from gdlint.inference.draft import Value
from gdlint.inference.quoting import is_writable
from gdlint.inference.shapes import sample, scalars_in

_MOST_CASES = 60


def cases_of(column: Column) -> Iterator[tuple[str, dict[str, Counter[Value]]]]:
    """Yields each such field, the tag, with the column's values for each of its own."""
    if not column.holders or words.QUANTITY.ends(key := column.names[-1]):
        return
    some = sample(list(islice((holder for holder in column.holders if key in holder), 200)), 50)
    for tag, count in Counter(chain.from_iterable(some)).items():
        if tag == key or count <= len(some) / 2 or not (is_writable(tag) and _may_govern(tag, key)):
            continue
        holders = [holder for holder in column.holders if key in holder]
        cases: dict[str, Counter[Value]] = defaultdict(Counter)
        for holder in holders:
            if type(holder.get(tag)) in (str, int):
                cases[str(holder[tag])].update(scalars_in([holder[key]]))
        are_few = 2 <= len(cases) <= min(_MOST_CASES, len(holders) / 2)
        if are_few and "*" not in cases and all(map(is_writable, cases)):
            yield tag, cases


def is_named_by_case(column: Column, tag: str) -> bool:
    """Returns False for a field such as `speed` in a row whose plain `type` happens to be a table's name."""
    key = column.names[-1]
    return (
        len(column.names) > 1
        or words.is_id(key)
        or _is_argument(key)
        or bool(_topic(tag) or re.search(r"\d", tag))
    )


def _may_govern(tag: str, key: str) -> bool:
    """A plain `type` may say what any field names. `reward2Type` speaks only of `reward2Id` and its like."""
    if not words.TAG.ends(tag):
        return words.FILLER.is_all_of(key) and not words.subject(tag)
    numbers = [re.findall(r"\d+", name) for name in (tag, key)]
    if all(numbers) and numbers[0] != numbers[1]:
        return False
    return not _topic(tag) or _is_argument(key) or words.affinity(words.subject(key), _topic(tag)) > 0


def _topic(tag: str) -> str:
    return words.subject(words.TAG.without(tag))


def _is_argument(key: str) -> bool:
    """Returns whether a name, such as `value` or `param1`, says nothing of what the field holds."""
    return not words.ARGUMENT.without(words.subject(key))
