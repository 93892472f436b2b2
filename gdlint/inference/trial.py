"""Runs the real engine on settings that are not written yet, and counts what each reference finds."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from gdlint.core.finding import Id
from gdlint.core.rule import Severity
from gdlint.documents.document import UnopenedDocument
from gdlint.documents.paths import Path
from gdlint.documents.toml import TomlDocument
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.file import File
from gdlint.engine.unit import Unit
from gdlint.inference.shapes import sample
from gdlint.inference.survey import Survey
from gdlint.project.links import Links
from gdlint.project.sources.source import FileSource
from gdlint.settings.parsing import parse_settings
from gdlint.settings.settings import Selection, Settings
from gdlint.tables.declare.reference import Reference
from gdlint.tables.link.linked_file import Use

ROLE_RULES = (
    "dependency-cycle",
    "dependency-inversion",
    "unreachable-record",
    "dead-end-record",
    "no-source",
)
_RULES = ("invalid-shape", "duplicate-key", "sequence-gap", "wrong-placeholder", *ROLE_RULES)
"""Unknown and repeated ids are counted, which is cheaper than reporting each."""


def settings_of(text: str, file_path: str, source: FileSource) -> Settings:
    """Returns settings with only the rules that a trial has use for."""
    return parse_settings(TomlDocument(file_path, text), Selection(select=_RULES), source.read)


def linked_files(settings: Settings, survey: Survey) -> set[str]:
    return set(map(survey.relative, Links(settings, survey.source).file_paths))


@dataclass
class Tally:
    """What one declared reference finds in all its files."""

    reference: Reference
    known: set[object] = field(default_factory=set)
    unknown: dict[Id, list[str]] = field(default_factory=lambda: defaultdict(list))
    """For each value, the file of each use."""
    sampled: int = 0
    own_ids: int = 0
    """How many of the `sampled` values are the id of the record that has them."""

    @property
    def copies_own_id(self) -> bool:
        return self.own_ids > self.sampled / 2

    def add(self, use: Use) -> None:
        resolved, names = use.resolved, use.resolved.column.names
        self.known.update(resolved.targets)
        if None in self.known:
            self.known.remove(None)
            missing = (name for name, target in zip(names, resolved.targets, strict=True) if target is None)
            for name in missing:
                if name is not None and not any(space.is_external(name) for space in resolved.namespaces):
                    self.unknown[name].append(use.file.file_path)
        if use.file.namespace in resolved.namespaces and self.sampled < 500:
            for position in sample(range(len(names)), 50):
                self.sampled += 1
                own_ids = use.file.numbers.get(use.records[position], ())
                self.own_ids += resolved.targets[position] in own_ids


class Trial:
    def __init__(self, settings: Settings, survey: Survey) -> None:
        """A file that cannot be read is left out, as it would hold back every finding."""
        self.settings, self.survey = settings, survey
        files = []
        for file_path in linked_files(settings, survey):
            absolute = survey.absolute(file_path)
            if document := survey.documents.get(file_path):
                files.append(File(document, settings))
            elif all(table.is_assets for table in settings.tables_of(absolute)):
                files.append(File(UnopenedDocument(absolute), settings))
            elif file_path not in survey.broken:
                files.append(survey.source.file(absolute, settings))
        self._unit = Unit(files, settings)
        self.tables = self._unit.tables.model if self._unit.tables else None

    def finds_references(self) -> bool:
        """Returns whether any value names a record, or names something with a namespace."""
        resolved = [use.resolved for use in self.tables.uses] if self.tables else []
        return any(
            target is not None or ":" in str(name)
            for references in resolved
            for name, target in zip(references.column.names, references.targets, strict=True)
        )

    def tallies(self) -> dict[Path, Tally]:
        """Returns one for each reference that has any value, by where its `to` is written."""
        found: dict[Path, Tally] = {}
        for use in self.tables.uses if self.tables else ():
            if not (use.file.is_base or use.reference.role == "retires"):
                setting = use.reference.setting
                (found.get(setting) or found.setdefault(setting, Tally(use.reference))).add(use)
        return found

    def repeats(self, table_name: str) -> tuple[Counter[Id], set[Id]]:
        """Returns how often each id of a table is defined again, and those that are so in another file."""
        assert self.tables
        counts: Counter[Id] = Counter()
        across_files = set()
        for space in self.tables.namespaces_of(self.tables.tables[table_name]):
            for later, first in space.repeats():
                name = self.tables.ids[later]
                counts[name] += 1
                if self.tables.place(later).file != self.tables.place(first).file:
                    across_files.add(name)
        return counts, across_files

    def other_errors(self) -> list[Diagnostic]:
        """Returns the errors that are not about unknown or repeated ids."""
        return [found for found in self._unit.lint().diagnostics if found.severity is Severity.ERROR]
