"""Finds the designs at some paths, for the commands that look at a design and do not judge it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cache, cached_property

from gdlint.engine.design import Design
from gdlint.engine.diagnostic import Diagnostic
from gdlint.engine.outcome import Crash, Outcome
from gdlint.engine.unit import Unit
from gdlint.project.group import Group
from gdlint.project.projects import Project
from gdlint.project.run import Run
from gdlint.project.workspace import Workspace


class LintedDesign:
    """This is a whole design, even if only one of its files was asked for. It is linted on first use."""

    def __init__(self, design: Design, unit: Unit, lint: Callable[[], Outcome]) -> None:
        self.design = design
        self.unit = unit
        self.files = [file.file_path for file in design.files]
        self.file_path = design.file_path
        """This is the file that stands for the design. For tables, that is the settings."""
        self.crashes: list[Crash] = []
        """These bugs were hit in finding `diagnostics`."""
        self._lint = lint

    @cached_property
    def diagnostics(self) -> list[Diagnostic]:
        """They are in order. A fault in the baseline is still a fault of the design, so it is here too."""
        file_paths, outcome = {self.file_path, *self.files}, self._lint()
        self.crashes += [crash for crash in outcome.crashes if crash.file in file_paths]
        own = (found for found in outcome.diagnostics if found.location.file in file_paths)
        return sorted(own, key=Diagnostic.order)


class Designs:
    """These are the designs at some paths. What cannot be read is left in `workspace.problems`."""

    def __init__(self, workspace: Workspace, file_paths: Iterable[str]) -> None:
        self.workspace = workspace
        self._file_paths = list(file_paths)
        self._run = Run(workspace, self._file_paths, baselines=None)
        self.projects = self._run.projects

    def __iter__(self) -> Iterator[LintedDesign]:
        """Reads as it goes. In each project, the joined designs and the tables come first."""
        for project in self.projects:
            if project.linked & project.reported:
                yield from self._designs_of(project, self._run.linked_group(project))
            for file_path in project.single:
                yield from self._designs_of(project, self._run.single_group(project.settings, file_path))

    @property
    def inputs(self) -> set[str]:
        """These are the files that were named, the settings, and the files that those link."""
        linked = (file_path for project in self.projects for file_path in project.linked)
        return {*self._file_paths, *self.workspace.inputs, *linked}

    def _designs_of(self, project: Project, group: Group) -> list[LintedDesign]:
        unit = group.unit(self.workspace)
        if group.failures:
            self.workspace.problems += group.complaints
            return []
        lint = cache(unit.lint)
        designs = (LintedDesign(design, unit, lint) for design in unit.designs)
        return [design for design in designs if not project.reported.isdisjoint(design.files)]
