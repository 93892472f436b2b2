"""There is one module for each format of `gdlint check`. Each has `render(results) -> str`."""

from collections.abc import Callable, Collection
from importlib import import_module
from typing import NamedTuple

from gdlint.documents.document import Location
from gdlint.engine.diagnostic import Diagnostic


class Results(NamedTuple):
    diagnostics: list[Diagnostic]
    """They are in the order in which they are shown."""
    files: Collection[str]
    """These are the design files that were linted."""
    shown: Callable[[str], str]
    """It gives a file's path as the user sees it."""
    colour: bool = False

    def in_words(self, location: Location) -> str:
        return location.in_words(self.shown(location.file))


def render(format: str, results: Results) -> str:
    return str(import_module(f"{__name__}.{format}").render(results))
