"""The rules about the values of records. Each is written in a module of its own."""

from gdlint.tables.checks.assertions.rules import failed_assertion
from gdlint.tables.checks.empty_selector import empty_selector
from gdlint.tables.checks.invalid_shape import invalid_shape
from gdlint.tables.checks.unique import duplicate_id

__all__ = ["duplicate_id", "empty_selector", "failed_assertion", "invalid_shape"]
