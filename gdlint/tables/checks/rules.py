"""The rules about the values of records. Each is written in a module of its own."""

from gdlint.tables.checks.assertions.rules import failed_assertion
from gdlint.tables.checks.invalid_shape import invalid_shape
from gdlint.tables.checks.misspelled_key import misspelled_key
from gdlint.tables.checks.odd_value import odd_value
from gdlint.tables.checks.translations.rules import (
    missing_translation,
    stale_translation,
    uneven_placeholders,
    wrong_placeholder,
)
from gdlint.tables.checks.unique import duplicate_id
from gdlint.tables.checks.unmatched.rules import empty_selector
from gdlint.tables.checks.unused_record import unused_record

__all__ = [
    "duplicate_id",
    "empty_selector",
    "failed_assertion",
    "invalid_shape",
    "missing_translation",
    "misspelled_key",
    "odd_value",
    "stale_translation",
    "uneven_placeholders",
    "unused_record",
    "wrong_placeholder",
]
