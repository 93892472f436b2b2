"""There is one module for each format of `gdlint report`.

Each has `section(report)`, for one design, and `document(sections, options) -> str`, for all of them. So a
bug that is hit on one design costs only its section.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gdlint.core.report import CsvTable, Measure
from gdlint.language.message import Message
from gdlint.project.designs import LintedDesign
from gdlint.project.file_paths import shown


class ReportOptions(NamedTuple):
    is_of_one: bool
    """One path was asked for, and it holds one design. A failure among several does not change the layout."""
    language: str


class Report(NamedTuple):
    linted: LintedDesign
    what_ifs: Sequence[str] = ()
    """These are the options that changed the design's model, as the user gave them."""
    colour: bool = False

    @property
    def path(self) -> str:
        return shown(self.linted.file_path)

    @property
    def kind(self) -> str:
        return self.linted.design.kind.name

    @property
    def files(self) -> list[str]:
        """These are the paths of the design's files, where `path` does not say it all."""
        if self.linted.files == [self.linted.file_path]:
            return []
        return list(map(shown, self.linted.files))

    @property
    def faults(self) -> list[Message]:
        """These say why some of its files could not be read."""
        files = self.linted.design.files
        return [fault for file in files if (fault := file.document.fault_in_words(shown(file.file_path)))]

    @property
    def notes(self) -> Iterator[Message]:
        """These are what a reader must know before trusting the figures."""
        design = self.linted.design
        if self.what_ifs:
            yield Message("What if: {options}", options=" ".join(self.what_ifs))
        yield from (Message("Not measured: {fault}", fault=fault) for fault in self.faults)
        if design.is_readable and design.model.has_faulty_values:
            yield Message("Some values are faulty, and the figures may be off. `gdlint check` shows which.")

    def measures(self) -> list[Measure]:
        design = self.linted.design
        return list(design.kind.module("measures").measures(design.model)) if design.is_readable else []

    def sheet(self) -> CsvTable | None:
        design = self.linted.design
        return design.kind.module("measures").sheet(design.model) if design.is_readable else None
