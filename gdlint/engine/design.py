"""A design is what rules run on: one file, several joined files, or all the tables of a project."""

from abc import ABC, abstractmethod
from bisect import bisect_right
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gdlint.core.finding import SETTINGS, Address, BadSetting, Finding, Id, Related
from gdlint.core.kind import BuiltInKind, Kind
from gdlint.core.model import Context, Model
from gdlint.documents.paths import Path, Place
from gdlint.engine.file import File
from gdlint.engine.gate import Gate
from gdlint.language.message import Message
from gdlint.settings.settings import Settings
from gdlint.tables import TABLES

if TYPE_CHECKING:
    from gdlint.tables.history.release import Release
    from gdlint.tables.model import Tables


class Design(ABC):
    def __init__(self, kind: Kind, files: list[File], settings: Settings, gate: Gate) -> None:
        self.kind = kind
        self.files = files
        self.settings = settings
        self._gate = gate

    @property
    def file_path(self) -> str:
        """This is the file that stands for the design."""
        return self.files[0].file_path

    @property
    def is_readable(self) -> bool:
        """Only a readable design has a model."""
        return not any(file.document.fault for file in self.files)

    @cached_property
    def model(self) -> Model:
        def is_shown(rule_name: str, finding: Finding, model: Model) -> bool:
            return self._gate.is_shown(rule_name, finding, self.place(finding.at), model)

        def is_ignored(rule_name: str, at: Address, record: Id | None) -> bool:
            return self._gate.is_ignored(rule_name, self.place(at), record)

        context = Context(
            self.settings.limits,
            is_shown,
            self.settings.lowers,
            is_ignored,
            self._gate.may_be_ignored,
            self._gate.misread,
        )
        try:
            return self._build(context)
        except BadSetting as bad:
            raise self.settings.error(bad) from None

    def place(self, at: Address) -> Place:
        """Returns the file that an address of the model is in, and the path within that file."""
        if not isinstance(at, Place):
            return self._place_of_path(at)
        return self.settings.place(at.path) if at.file == SETTINGS else at

    def _place_of_path(self, path: Path) -> Place:
        return Place(self.file_path, path)

    @abstractmethod
    def _build(self, context: Context) -> Model: ...


class FileDesign(Design):
    """This is one file of a built-in kind."""

    kind: BuiltInKind

    def _build(self, context: Context) -> Model:
        return self.kind.build(self.files[0].document.value, context)


class JoinedDesign(Design):
    """Lists are concatenated and objects merged. Of two other values under one key, the first counts."""

    kind: BuiltInKind

    def _build(self, context: Context) -> Model:
        self._homes: dict[Path, str] = {}
        """This holds the file in which each key is first written."""
        self._list_starts: dict[Path, list[tuple[int, str]]] = {}
        """This gives, for each list, the index at which each file's items start."""
        self._clashes: list[Finding] = []
        merged: dict[str, Any] = {}
        for file in self.files:
            if isinstance(file.document.value, dict):
                self._merge(merged, file.document.value, (), file.file_path)
            else:
                message = Message("a joined file must hold an object")
                self._clashes.append(Finding(Place(file.file_path, ()), message, leaves_unjudged=True))
        model = self.kind.build(merged, context)
        model.shape_faults += self._clashes
        return model

    def _merge(self, merged: dict[str, Any], added: dict[str, Any], path: Path, file_path: str) -> None:
        for key, value in added.items():
            here = (*path, key)
            self._homes.setdefault(here, file_path)
            held = merged.setdefault(key, type(value)() if isinstance(value, dict | list) else value)
            if isinstance(held, list) and isinstance(value, list):
                self._list_starts.setdefault(here, []).append((len(held), file_path))
                held += value
            elif isinstance(held, dict) and isinstance(value, dict):
                self._merge(held, value, here, file_path)
            elif held != value and self.kind.schema.at(here):
                message = Message("{key!r} is different in another of the joined files", key=key)
                related = [Related(here, Message("first written here"))]
                help = Message("keep only one of them")
                self._clashes.append(Finding(Place(file_path, here), message, help, related, subject=key))

    def _place_of_path(self, path: Path) -> Place:
        file_path = self.file_path
        for length, step in enumerate(path):
            if isinstance(step, int) and (starts := self._list_starts.get(path[:length])):
                start, file_path = starts[bisect_right(starts, step, key=lambda pair: pair[0]) - 1]
                return Place(file_path, (*path[:length], step - start, *path[length + 1 :]))
            file_path = self._homes.get(path[: length + 1], file_path)
        return Place(file_path, path)


class TablesDesign(Design):
    """These are all the tables of a project. A broken file holds back only what it could answer."""

    model: "Tables"

    def __init__(self, files: list[File], settings: Settings, gate: Gate, release: "Release | None") -> None:
        super().__init__(TABLES, files, settings, gate)
        self._release = release

    @property
    def file_path(self) -> str:
        return self.settings.file_path

    @property
    def is_readable(self) -> bool:
        return True

    def _build(self, context: Context) -> Model:
        from gdlint.tables.model import Tables

        tables = Tables(self.settings.tables, [one for file in self.files for one in file.tables], context)
        tables.release = self._release
        return tables
