"""Whether a column's name points at a table."""

from enum import IntEnum

from gdlint.engine.proposal.columns import Column, Form
from gdlint.engine.proposal.draft import Draft
from gdlint.engine.proposal.words import (
    BOUND,
    ID,
    LINK,
    NAME,
    ONWARD,
    QUANTITY,
    REQUIREMENT,
    STEP,
    TAG,
    TEXT,
    endings,
    is_plural,
    subject,
)


class Naming(IntEnum):
    NONE = 0
    LOOSE = 1
    """`promotions` for unit promotions, or `next` for the column's own table."""
    EXACT = 2


def naming(column: Column, source: Draft, table: Draft) -> Naming:
    about = about_of(column)
    if table.title in endings(about):
        return Naming.EXACT
    if table is source and about and not LINK.without(ONWARD.without(REQUIREMENT.without(about))):
        return Naming.LOOSE
    last = about.rpartition(" ")[2]
    return Naming.LOOSE if last in endings(table.title) and not TAG.is_all_of(last) else Naming.NONE


def about_of(column: Column) -> str:
    about = subject(column.name)
    return NAME.without(about) or about


def is_quantity(column: Column) -> bool:
    """Whether its integers count or measure something. `enemies: 5` does, and `enemies: [5]` does not."""
    name, form = column.name, column.place.form
    if ID.ends(column.place.names[-1] if column.place.names else "") or column.key:
        return False
    if form is Form.SINGLE and (is_plural(name) or (STEP.ends(name) and not STEP.is_all_of(name))):
        return True
    return QUANTITY.ends(name) or BOUND.is_in(name)


def is_caption(column: Column) -> bool:
    """A record's own name or icon is often spelled like some id. Inside a list, `name` may well refer."""
    names = column.place.names
    return (
        bool(names) and TEXT.is_all_of(names[-1]) and not (NAME.ends(names[-1]) and "[" in column.place.steps)
    )
