"""From paths to their designs, for the commands that look at a design and do not judge it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property

from gdlint.engine.design import Design
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.outcome import Crash, Outcome
from gdlint.engine.unit import Unit
from gdlint.language.message import UserError
from gdlint.project.workspace import Project, Workspace


class LintedDesign:
    """A whole design, even if only one of its files was asked for. It is linted on first use."""

    def __init__(self, design: Design, unit: Unit, lint: Callable[[], Outcome]) -> None:
        self.design = design
        self.unit = unit
        self.files = [file.file_path for file in design.files]
        self.file_path = design.file_path
        """The file that stands for the design. For tables, that is the settings."""
        self.crashes: list[Crash] = []
        """The bugs that were hit in finding `diagnostics`."""
        self._lint = lint

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """In order. A fault in the baseline is still a fault of the design, so it is here too."""
        names, outcome = {self.file_path, *self.files}, self._lint()
        self.crashes += [crash for crash in outcome.crashes if crash.file in names]
        return sorted(
            (found for found in outcome.diagnostics if found.location.file in names), key=Diagnostic.order
        )


class Designs:
    """The designs of some files and folders. What cannot be read is left in `workspace.problems`."""

    def __init__(self, workspace: Workspace, names: Iterable[str]) -> None:
        self.workspace = workspace
        self._names = list(names)
        self.projects = workspace.projects(self._names)

    def __iter__(self) -> Iterator[LintedDesign]:
        """Reads as it goes. In each project, the joined designs and the tables come first."""
        for project in self.projects:
            if project.linked & project.reported:
                yield from self._studies(project, project.linked)
            for name in project.single:
                yield from self._studies(project, [name])

    @property
    def inputs(self) -> set[str]:
        """The files that were named, the settings, and the files that those link."""
        linked = (name for project in self.projects for name in project.linked)
        return {*self._names, *self.workspace.inputs, *linked}

    def _studies(self, project: Project, names: Iterable[str]) -> list[LintedDesign]:
        try:
            unit = self.workspace.unit(names, project.settings)
        except UserError as error:
            self.workspace.problems.append(error)
            return []
        lint = cache(unit.lint)
        studies = (LintedDesign(design, unit, lint) for design in unit.designs)
        return [study for study in studies if not project.reported.isdisjoint(study.files)]
