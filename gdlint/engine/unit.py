"""Runs the rules on files that are judged together."""

from collections.abc import Container, Iterable

from gdlint.core.common_rules import invalid_shape
from gdlint.core.syntax_rules import syntax_error
from gdlint.engine.design import Design, JoinedDesign, TablesDesign
from gdlint.engine.file import File
from gdlint.engine.outcome import Crash, Outcome
from gdlint.engine.registry import COMMON_RULES, SYNTAX_RULES
from gdlint.engine.reporter import Reporter
from gdlint.engine.settings import Settings


class Unit:
    """One design file, or all the files that the settings link by tables or `[joined]`."""

    def __init__(self, files: Iterable[File], settings: Settings) -> None:
        self.settings = settings
        self.files = {file.name: file for file in sorted(files, key=lambda file: file.name) if file.is_design}
        self.designs: list[Design] = []
        is_reported = Reporter(self.files, settings, ()).is_reported
        joined: dict[str, Design] = {}
        for file in self.files.values():
            if file.kind and file.is_joined:
                design = JoinedDesign(file.kind, [], settings, is_reported)
                joined.setdefault(file.kind.name, design).files.append(file)
            elif file.kind:
                self.designs.append(Design(file.kind, [file], settings, is_reported))
        self.designs += joined.values()
        if in_tables := [file for file in self.files.values() if file.facts]:
            self.designs.append(TablesDesign(in_tables, settings, is_reported))

    def lint(self, reported: Container[str] | None = None) -> Outcome:
        """Reports on the files in `reported`, where the settings' own file counts too, or on all."""
        # A base file is not linted. But while it cannot be read, references into its table go unchecked.
        names = [name for name, file in self.files.items() if not file.is_base or file.document.fault]
        asked = {name for name in (*names, self.settings.name) if reported is None or name in reported}
        reporter = Reporter(self.files, self.settings, asked)
        outcome = reporter.outcome
        outcome.linted = asked & self.files.keys()
        for name in outcome.linted:
            _lint_text(self.files[name], reporter)
        for design in self.designs:
            _lint_design(design, reporter)
        for name in outcome.linted - outcome.unjudged:
            reporter.report_unused(name, self.files[name].ignores.values(), outcome)
        return outcome


def lint_settings(settings: Settings, whole: Outcome) -> Outcome:
    """The ignores in the settings that went unused in a run over the whole project."""
    reporter = Reporter({}, settings, {settings.name})
    judged = (ignore for ignore in settings.ignores if not any(map(ignore.covers_file, whole.unjudged)))
    reporter.report_unused(settings.name, judged, whole)
    return reporter.outcome


def _lint_text(file: File, reporter: Reporter) -> None:
    if file.document.fault:
        reporter.outcome.unjudged.add(file.name)
        reporter.run(syntax_error, file.document, file.name)
        return
    for rule in SYNTAX_RULES:
        reporter.run(rule, file.document, file.name)
    if file.faults:
        reporter.run(invalid_shape._replace(check=iter), file.faults, file.name)


def _lint_design(design: Design, reporter: Reporter) -> None:
    names = [file.name for file in design.files]
    try:
        model = design.model if design.is_readable else None
    except MemoryError:
        raise
    except Exception as error:
        reporter.outcome.crashes.append(Crash.of(names[0], error))
        model = None
    if model is None or not model.complete:
        reporter.outcome.unjudged.update(names)
    for rule in (*COMMON_RULES, *design.kind.rules) if model else ():
        reporter.run(rule, model, design)
