"""Reads objects such as `{"building": "farm", "level": 2}` as columns of ids of two fields."""

from collections.abc import Collection, Iterator

from gdlint.inference.columns import Column, Form, Place
from gdlint.inference.identity import pair_in, usual_fields
from gdlint.inference.words import QUANTITY, STEP, plain


def paired(objects: Place, ids: Collection[tuple[str, ...]]) -> Iterator[Column]:
    """`ids` holds the fields of each id that has two. A count beside a thing is not taken for its level."""
    fields = usual_fields(objects.values)
    seconds = {second for _, second in ids}
    for second in [field for field in fields if field in seconds or STEP.ends(field)][:3]:
        for first in fields:
            if first == second or QUANTITY.ends(first):
                continue
            # Among a record's own fields, only their names show that two belong together.
            if not objects.steps and (first, second) not in ids and not _start_alike(first, second):
                continue
            pairs = [pair_in(holder, first, second) for holder in objects.values]
            place = Place(objects.steps, (*objects.names, first), pairs, objects.owners, Form.FIRST)
            yield Column(place.only(tuple), key=(first, second))


def _start_alike(one: str, other: str) -> bool:
    length = 3 if one.isascii() else 2
    return plain(one)[:length] == plain(other)[:length]
