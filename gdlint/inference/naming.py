"""Whether a column's name points at a table."""

from enum import IntEnum

from gdlint.inference.columns import Column, Form
from gdlint.inference.draft import Draft
from gdlint.inference.words import (
    BOUND,
    ID,
    LINK,
    NAME,
    NEIGHBOUR,
    ONWARD,
    QUANTITY,
    REQUIREMENT,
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
    """Whether its name says that its integers count or measure something."""
    return not _says_id(column) and (QUANTITY.ends(column.name) or BOUND.is_in(column.name))


def may_be_count(column: Column) -> bool:
    """`enemies: 5` may, and `enemies: [5]` may not. So may any number that follows an id."""
    form = column.place.form
    return form is Form.LATER or (form is Form.SINGLE and is_plural(column.name) and not _says_id(column))


def _says_id(column: Column) -> bool:
    return bool(column.key) or any(map(ID.ends, column.place.names[-1:]))


def is_vague_link(column: Column, source: Draft) -> bool:
    """Whether only a word with other meanings points at its own table: `need: 3` may be a count."""
    if column.place.form is not Form.SINGLE or _says_id(column):
        return False
    return naming(column, source, source) is Naming.LOOSE and not NEIGHBOUR.is_in(column.name)


def is_caption(column: Column) -> bool:
    """A record's own name or icon is often spelled like some id. Inside a list, `name` may well refer."""
    names = column.place.names
    return bool(names) and TEXT.ends(names[-1]) and not (NAME.ends(names[-1]) and "[" in column.place.steps)
