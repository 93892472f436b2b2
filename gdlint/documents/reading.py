"""How the settings ask for one file to be read."""

from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from gdlint.documents.paths import Path


class Layout(NamedTuple):
    """Where a sheet has its names and its data. Rows count from 1."""

    names_row: int | None = None
    types_row: int | None = None
    first_row: int | None = None
    comment: tuple[str, ...] = ()
    continues: bool = False
    transposed: bool = False
    decimal: str | None = None
    """The mark that starts a fraction, if the settings say."""


class LayoutSetting(NamedTuple):
    """One field of a `Layout`, for the sheets that match some patterns."""

    sheets: tuple[str, ...]
    field: str
    value: Any
    entry: Path = ()
    """Where its entry is in the settings, if that is the project's own and so has to fit something."""


class Reading(NamedTuple):
    format: str | None = None
    """The format's name, where the suffix does not say."""
    encoding: str | None = None
    separator: str | None = None
    layout_settings: tuple[LayoutSetting, ...] = ()
    """A later one wins."""
    sheets: tuple[str, ...] = ("*",)
    """Other sheets are left unread, and have no rows."""

    def layout_of(self, sheet_name: str) -> Layout:
        settings = (setting for setting in self.layout_settings if is_among(sheet_name, setting.sheets))
        return Layout(**{setting.field: setting.value for setting in settings})

    def takes_sheet(self, sheet_name: str) -> bool:
        return is_among(sheet_name, self.sheets)


def is_among(sheet_name: str, patterns: Iterable[str]) -> bool:
    # No sheet's name can hold `?` or `[`, so only `*` is special.
    return any(fnmatchcase(sheet_name, pattern) for pattern in patterns)


BY_SUFFIX = Reading()
