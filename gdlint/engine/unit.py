"""Runs the rules on files that are judged together."""

from collections.abc import Container, Iterable
from typing import TYPE_CHECKING

from gdlint.core.common_rules import invalid_shape
from gdlint.core.syntax_rules import syntax_error
from gdlint.documents.paths import Place
from gdlint.engine.accepted import NOTHING, Accepted
from gdlint.engine.design import Design, FileDesign, JoinedDesign, TablesDesign
from gdlint.engine.file import File
from gdlint.engine.gate import Gate
from gdlint.engine.outcome import Crash, Outcome
from gdlint.engine.reporter import Reporter
from gdlint.language.message import UserError
from gdlint.settings.registry import COMMON_RULES, SYNTAX_RULES
from gdlint.settings.settings import Settings

if TYPE_CHECKING:
    from gdlint.tables.history.release import Release


class Unit:
    """This is one design file, or all the files that the settings link by tables or `[joined]`."""

    def __init__(
        self,
        files: Iterable[File],
        settings: Settings,
        accepted: Accepted = NOTHING,
        release: "Release | None" = None,
    ) -> None:
        self.settings = settings
        self.accepted = accepted
        in_order = sorted(files, key=lambda file: file.file_path)
        self.files = {file.file_path: file for file in in_order if file.is_design}
        self.designs: list[Design] = []
        self.tables: TablesDesign | None = None
        """This is the one design of all the tables, which is among `designs` too."""
        self._gate = Gate(self.files, settings, accepted)
        joined: dict[str, Design] = {}
        for file in self.files.values():
            if file.kind and file.is_joined and not self._has_silenced_syntax_error(file):
                design = JoinedDesign(file.kind, [], settings, self._gate)
                joined.setdefault(file.kind.name, design).files.append(file)
            elif file.kind:
                self.designs.append(FileDesign(file.kind, [file], settings, self._gate))
        self.designs += joined.values()
        if in_tables := [file for file in self.files.values() if file.tables]:
            self.tables = TablesDesign(in_tables, settings, self._gate, release)
            self.designs.append(self.tables)

    def lint(self, reported: Container[str] | None = None) -> Outcome:
        """Reports on the files in `reported`, where the settings' own file counts too, or on all."""
        own = [file_path for file_path, file in self.files.items() if file.is_linted]
        asked = {file_path for file_path in own if reported is None or file_path in reported}
        if reported is None or self.settings.file_path in reported:
            asked.update(self.settings.documents)
        reporter = Reporter(self.files, self.settings, self._gate, asked)
        outcome = reporter.outcome
        outcome.linted = asked & self.files.keys()
        for file_path in outcome.linted:
            _lint_text(self.files[file_path], reporter)
        for design in self.designs:
            _lint_design(design, reporter)
        for file_path in outcome.linted - outcome.unjudged:
            if ignores := self.files[file_path].ignores:
                reporter.report_unused(file_path, ignores.values(), outcome)
        return outcome

    def _has_silenced_syntax_error(self, file: File) -> bool:
        """Such a file is left out of its joined design, which it would otherwise hold back in silence."""
        return any(
            not self._gate.is_shown(syntax_error.name, finding, Place(file.file_path, finding.path), None)
            for finding in syntax_error.check(file.document)
        )


def lint_settings(settings: Settings, whole: Outcome, accepted: Accepted = NOTHING) -> Outcome:
    """Reports the project's own ignores that went unused in a run over the whole project."""
    reporter = Reporter({}, settings, Gate({}, settings, accepted), {settings.file_path})
    judged = (ignore for ignore in settings.ignores if not any(map(ignore.covers_file, whole.unjudged)))
    reporter.report_unused(settings.file_path, judged, whole)
    return reporter.outcome


def _lint_text(file: File, reporter: Reporter) -> None:
    if file.is_asset:
        return
    if file.document.fault:
        reporter.outcome.unjudged.add(file.file_path)
        reporter.run(syntax_error, file.document, file.file_path)
        return
    for rule in SYNTAX_RULES:
        reporter.run(rule, file.document, file.file_path)
    if file.faults:
        reporter.run(invalid_shape._replace(check=iter), file.faults, file.file_path)


def _lint_design(design: Design, reporter: Reporter) -> None:
    file_paths = [file.file_path for file in design.files]
    try:
        model = design.model if design.is_readable else None
    except (MemoryError, UserError):
        raise
    except Exception as error:
        reporter.outcome.crashes.append(Crash.of(file_paths[0], error))
        model = None
    if model is None or not model.complete:
        reporter.outcome.unjudged.update(file_paths)
    if model is not None:
        for rule in (*COMMON_RULES, *design.kind.rules):
            reporter.run(rule, model, design)
