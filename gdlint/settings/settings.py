"""The settings of one project, ready to use."""

import os
from collections.abc import Collection
from copy import copy
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from gdlint.core.finding import BadSetting, Id
from gdlint.core.globs import Glob
from gdlint.core.ignores import Ignore
from gdlint.core.rule import Rule, Severity
from gdlint.documents.formats import KIND_SUFFIXES
from gdlint.documents.paths import Path, Place
from gdlint.documents.reading import Reading
from gdlint.settings.errors import SettingsError
from gdlint.settings.limits import DEFAULT_LIMITS
from gdlint.settings.reading import ReadEntries
from gdlint.settings.registry import find_rule

if TYPE_CHECKING:  # Most runs have no settings or no tables, and these are slow to import.
    from gdlint.documents.toml import TomlDocument
    from gdlint.settings.layers import Layers
    from gdlint.tables.declare.table import Table

NO_KIND = "none"


class Selection(NamedTuple):
    """What one run asks for, over what the settings say."""

    select: Collection[str] = ()
    ignore: Collection[str] = ()
    since: str | None = None
    """The revision that takes the place of `released`."""


class Settings:
    """With no layers, these are the defaults."""

    def __init__(self, selection: Selection, layers: "Layers | None" = None) -> None:
        self.selection = selection
        self.layers = layers
        self.documents: dict[str, TomlDocument] = {}
        """The file of each layer."""
        self.document: TomlDocument | None = None
        """The project's own file."""
        if layers:
            self.documents = {layer.document.file_path: layer.document for layer in layers.layers}
            self.document = layers.layers[-1].document
        self.file_path = self.document.file_path if self.document else ""
        self.root = os.path.dirname(self.file_path)
        self.exclude: list[Glob] = []
        self.kinds: list[tuple[str, Glob]] = []
        self.joined: list[tuple[str, Glob]] = []
        self.severities: dict[str, Severity] = {}
        self.limits = DEFAULT_LIMITS
        self.ignores: list[Ignore] = []
        self.read_entries = ReadEntries([], self.root)
        self.released: str | None = None
        self.tables: list[Table] = []
        self.named_files: dict[str, bytes] = {}
        """What was read of the files that the tables name, such as schemas."""
        self._tables_by_file: dict[str, list[Table]] = {}

    def severity(self, rule: Rule) -> Severity:
        select, ignore = self.selection.select, self.selection.ignore
        severity = self.severities.get(rule.name, rule.severity)
        if rule.name in ignore:
            return Severity.OFF
        if rule.name in select and severity is Severity.OFF:
            return Severity.WARNING if rule.severity is Severity.OFF else rule.severity
        # A file that cannot be read must not pass the rules that were selected.
        return severity if not select or rule.name in select or rule.name == "syntax-error" else Severity.OFF

    def turns_off(self, rule_name: str) -> bool:
        rule = find_rule(rule_name)
        return rule is not None and self.severity(rule) is Severity.OFF

    def lowers(self, rule_name: str) -> bool:
        """Returns whether a rule that is an error by default is shown as something less."""
        if self.severities.get(rule_name) not in (Severity.WARNING, Severity.INFO):
            return False
        rule = find_rule(rule_name)
        return rule is not None and rule.severity is Severity.ERROR

    def ignores_of(self, rule_name: str, record: Id | None) -> list[Ignore]:
        """Returns the ignores that cover a record, in whatever file."""
        ignores = self._ignores_by_id.get((rule_name, None), [])
        if record is not None:
            first_field = record[0] if isinstance(record, tuple) else record
            ignores = ignores + self._ignores_by_id.get((rule_name, str(first_field)), [])
        return [ignore for ignore in ignores if ignore.covers_record(record)]

    @cached_property
    def _ignores_by_id(self) -> dict[tuple[str, str | None], list[Ignore]]:
        index: dict[tuple[str, str | None], list[Ignore]] = {}
        for ignore in self.ignores:
            names: list[str | None] = list(map(str, ignore.ids))
            for name in names or [None]:
                index.setdefault((ignore.rule, name), []).append(ignore)
        return index

    def excludes(self, file_path: str) -> bool:
        return any(glob.covers(file_path) for glob in self.exclude)

    def tables_of(self, file_path: str) -> "list[Table]":
        if file_path not in self._tables_by_file:
            folded = file_path.casefold()
            starts = (folded[:length] for length in self._prefix_lengths)
            positions = {position for start in starts for position in self._tables_by_prefix.get(start, ())}
            tables = map(self.tables.__getitem__, sorted(positions))
            self._tables_by_file[file_path] = [table for table in tables if table.match(file_path)]
        return self._tables_by_file[file_path]

    @cached_property
    def _tables_by_prefix(self) -> dict[str, list[int]]:
        """The tables' positions, by how their files' paths start, so that no file is put to every glob."""
        index: dict[str, list[int]] = {}
        for position, table in enumerate(self.tables):
            for entry in table.globs:
                index.setdefault(entry.glob.prefix.casefold(), []).append(position)
        return index

    @cached_property
    def _prefix_lengths(self) -> set[int]:
        return set(map(len, self._tables_by_prefix))

    def with_tables(self, tables: "list[Table]") -> "Settings":
        """Returns a copy of these settings that has only some tables."""
        narrowed = copy(self)
        narrowed.tables, narrowed._tables_by_file = tables, {}
        for name in ("_tables_by_prefix", "_prefix_lengths"):
            vars(narrowed).pop(name, None)
        return narrowed

    def kinds_of(self, file_path: str) -> list[str]:
        """Returns the names of the kinds that `[joined]` and `[kinds]` give a file."""
        return [kind for kind, glob in self.joined + self.kinds if glob.match(file_path)]

    def may_hold_a_kind(self, file_path: str) -> bool:
        return file_path.lower().endswith(KIND_SUFFIXES) or bool(self.kinds_of(file_path))

    def reading_of(self, file_path: str) -> Reading:
        reading, tables = self.read_entries.reading_of(file_path), self.tables_of(file_path)
        if tables and all(table.sheets for table in tables):
            return reading._replace(sheets=tuple(sheet for table in tables for sheet in table.sheets))
        return reading

    def opens(self, file_path: str) -> bool:
        """Returns False for a file that counts only by its path, as an asset."""
        tables = self.tables_of(file_path)
        if not tables or not all(table.is_assets for table in tables):
            return True
        return self.may_hold_a_kind(file_path)

    def is_generated(self, file_path: str) -> bool:
        """No fix or rename edits such a file."""
        return any(table.source for table in self.tables_of(file_path))

    def place(self, path: Path) -> Place:
        """Returns where a setting is written."""
        assert self.layers
        return self.layers.place(path)

    def error(self, bad: BadSetting) -> SettingsError:
        assert self.layers
        return self.layers.error(bad)
