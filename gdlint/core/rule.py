"""A rule is a function. Its name, docstring and examples are also its documentation and its test."""

from collections.abc import Callable, Iterable
from enum import StrEnum
from types import ModuleType
from typing import Any, NamedTuple

from gdlint.core.finding import Finding
from gdlint.language.message import Message


class Severity(StrEnum):
    OFF = "off"
    INFO = "info"
    WARNING = "warning"
    ERROR = "error"


GRAVEST_FIRST = (Severity.ERROR, Severity.WARNING, Severity.INFO)

Check = Callable[[Any], Iterable[Finding]]


class Rule(NamedTuple):
    name: str
    severity: Severity
    check: Check
    bad: str
    mend: tuple[str, str]
    settings: str
    released: str

    @property
    def reason(self) -> Message:
        """This is the docstring's first paragraph."""
        return Message(" ".join((self.check.__doc__ or "").split("\n\n")[0].split()))

    @property
    def good(self) -> str:
        return self.bad.replace(*self.mend, 1)


def rule(
    severity: Severity, *, bad: str, mend: tuple[str, str], settings: str = "", released: str = ""
) -> Callable[[Check], Rule]:
    """`bad` is a file that breaks the rule, and replacing the first text of `mend` with the second mends it.

    `settings` is the `gdlint.toml` that the example needs, if any. It calls the file `design.json`.
    `released` is that file at the last release, for a rule that compares with it.
    """
    return lambda check: Rule(
        check.__name__.replace("_", "-"), severity, check, bad, mend, settings, released
    )


def rules_in(module: ModuleType) -> list[Rule]:
    return [value for value in vars(module).values() if isinstance(value, Rule)]
