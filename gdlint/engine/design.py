"""A design is what rules run on: one file, several joined files, or all the tables of a project."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property
from typing import Any

from gdlint.core.finding import Finding, Id, Related
from gdlint.core.kind import Kind
from gdlint.core.model import Context, Model
from gdlint.engine.file import File
from gdlint.engine.settings import Settings
from gdlint.kinds import TABLES
from gdlint.kinds.tables import SETTINGS
from gdlint.language.message import Message
from gdlint.syntax.paths import Path

IsReported = Callable[[str, str, Path, Id | None], bool]
"""By rule, file, path in that file, and record."""


class Design:
    """One file of a built-in kind."""

    def __init__(self, kind: Kind, files: list[File], settings: Settings, is_reported: IsReported) -> None:
        self.kind = kind
        self.files = files
        self.settings = settings
        self._is_reported = is_reported

    @property
    def is_readable(self) -> bool:
        """Whether there is a model."""
        return not any(file.document.fault for file in self.files)

    @cached_property
    def model(self) -> Model:
        def is_reported(rule: str, path: Path, record: Id | None) -> bool:
            return self._is_reported(rule, *self.place(path), record)

        return self._build(Context(self.settings.limits, is_reported))

    def place(self, path: Path) -> tuple[str, Path]:
        """The file that a model's path is in, and the path within that file."""
        return self.files[0].name, path

    def _build(self, context: Context) -> Model:
        return self.kind.build(self.files[0].document.value, context)


class JoinedDesign(Design):
    """Lists are concatenated and objects merged. Of two other values under one key, the first counts."""

    def _build(self, context: Context) -> Model:
        self._homes: dict[Path, str] = {}
        self._parts: dict[Path, list[tuple[int, str]]] = {}
        self._clashes: list[Finding] = []
        merged: dict[str, Any] = {}
        for file in self.files:
            if isinstance(file.document.value, dict):
                self._merge(merged, file.document.value, (), file.name)
            else:
                message = Message("a joined file must hold an object")
                self._clashes.append(Finding((_InFile(file.name),), message))
        model = self.kind.build(merged, context)
        model.shape_faults += self._clashes
        return model

    def _merge(self, merged: dict[str, Any], part: dict[str, Any], path: Path, name: str) -> None:
        for key, value in part.items():
            here = (*path, key)
            self._homes.setdefault(here, name)
            held = merged.setdefault(key, type(value)() if isinstance(value, dict | list) else value)
            if isinstance(held, list) and isinstance(value, list):
                self._parts.setdefault(here, []).append((len(held), name))
                held += value
            elif isinstance(held, dict) and isinstance(value, dict):
                self._merge(held, value, here, name)
            elif held != value and self.kind.schema.at(here):
                message = Message("{key!r} is different in another of the joined files", key=key)
                related = [Related(here, Message("first written here"))]
                self._clashes.append(
                    Finding((_InFile(name), *here), message, Message("keep only one of them"), related)
                )

    def place(self, path: Path) -> tuple[str, Path]:
        if path and isinstance(path[0], _InFile):
            return str(path[0]), path[1:]
        name = self.files[0].name
        for length, step in enumerate(path):
            if isinstance(step, int) and (parts := self._parts.get(path[:length])):
                start, name = parts[bisect_right(parts, step, key=lambda part: part[0]) - 1]
                return name, (*path[:length], step - start, *path[length + 1 :])
            name = self._homes.get(path[: length + 1], name)
        return name, path


class _InFile(str):
    """A first step that names a file, for a value that the merged design does not hold."""


class TablesDesign(Design):
    """The first step of a path is the file, or `SETTINGS`."""

    def __init__(self, files: list[File], settings: Settings, is_reported: IsReported) -> None:
        super().__init__(TABLES, files, settings, is_reported)

    @property
    def is_readable(self) -> bool:
        return True

    def _build(self, context: Context) -> Model:
        from gdlint.kinds.tables.model import Tables

        return Tables(self.settings.tables, [facts for file in self.files for facts in file.facts], context)

    def place(self, path: Path) -> tuple[str, Path]:
        if path[0] == SETTINGS:
            return self.settings.name, (*self.settings.prefix, *path[1:])
        return str(path[0]), path[1:]
