"""What is asked about a field's values, and what the names alone say of the answer."""

from collections import Counter
from typing import NamedTuple

from gdlint.analysis.spelling import common_start
from gdlint.inference import words
from gdlint.inference.draft import Draft, Key, Rank, Value
from gdlint.tables.select.fields import OWN_KEY

BLANKS = ("0", "-1", "")


class Match(NamedTuple):
    targets: list[Key]
    matched: int
    """How many different values are ids."""
    total: int
    is_named: bool
    prefix: str = ""
    """If any, the values that do not start so are another game's, and were not counted."""

    @property
    def share(self) -> float:
        return self.matched / self.total


class Question(NamedTuple):
    """Some values, and what is known of the field that has them."""

    table: Draft
    name: str
    values: Counter[Value]
    not_in: Draft | None = None
    """The table whose ids they may be themselves."""


def may_name(question: Question, key: Key) -> bool:
    if key.table is question.not_in or (key.table.is_for_tests and not question.table.is_for_tests):
        return False
    if key.written == "$" and key.table.file_paths == question.table.file_paths:
        return Counter(key.values) != question.values  # A list of words is not a reference to itself.
    if key.rank is Rank.UNIQUE:
        repeats = question.values.total() >= 1.5 * len(question.values)
        return repeats and key.written == question.name and key.table is not question.table
    is_in_reach = (
        question.table in (key.table, key.table.outer) or question.table.file_paths == key.table.file_paths
    )
    return is_in_reach or not key.is_file_scoped


def naming_of(question: Question, key: Key) -> int:
    """Returns how plainly the field is named after the key or its table, on the scale of `affinity`."""
    if key.table is question.table and words.NEIGHBOUR.is_all_of(words.subject(question.name)):
        return 3
    subject = words.subject(question.name)
    if subject and subject == words.subject(key.written) and key.rank in (Rank.ID, Rank.UNIQUE):
        return 3
    if key.rank is Rank.FIRST_FIELD and words.is_id(key.written):
        return 0  # The `floorId` of a wave names a floor.
    return words.affinity(subject, key.table.subject, question.table.subject)


def standing_of(question: Question, key: Key) -> tuple[object, ...]:
    """Of tables that fit equally, the best defines the ids itself, and is near and small."""
    nearness = common_start(f"{question.table.folder}/", f"{key.table.folder}/").count("/")
    is_own = question.table in (key.table, key.table.outer)
    defines = key.rank < Rank.WORD, not (key.is_borrowed or key.is_spare)
    return *defines, is_own, nearness, -key.rank, key.written == OWN_KEY, -len(key.spellings)
