"""What every format gives: a value, and the way from a path back to where that value is written."""

import sys
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from gdlint.documents.edits import Edit
from gdlint.documents.lines import Position
from gdlint.documents.paths import CopyOnWrite, Offsets, Path, steps_of
from gdlint.documents.reading import BY_SUFFIX, Layout, Reading
from gdlint.language.message import Message

MAX_BYTES = 256 * 2**20
MAX_DEPTH = 200


class SyntaxFault(Exception):
    """Says why a file has no value."""

    def __init__(self, at: Offsets, message: Message, help: Message | None = None) -> None:
        super().__init__(at, message, help)
        self.at = at
        self.message = message
        self.help = help
        self.repairs: Sequence[Edit] = ()
        """Edits that mend it, and that have one reading only."""


def too_deep(at: Offsets) -> SyntaxFault:
    return SyntaxFault(
        at, Message("the file is nested deeper than the limit of {limit} levels", limit=MAX_DEPTH)
    )


class Flaw(NamedTuple):
    """Something that is wrong with how a file is written, but does not stop it from being read."""

    path: Path
    message: Message
    help: Message | None = None
    label: Message | None = None
    subject: str | None = None
    repairs: Sequence[Edit] = ()
    """Edits that mend it, and that have one reading only."""
    misread: Sequence[Path] = ()
    """These values may not be what was meant. While the flaw is shown, nothing else is said of them."""


class DuplicateKey(NamedTuple):
    path: Path
    earlier: Offsets
    later: Offsets


class RowExcerpt(NamedTuple):
    """A few columns of a sheet's row of names and of one other row. Each row has its number as a label."""

    names_label: str
    names: tuple[str, ...]
    label: str
    texts: tuple[str, ...]
    marked: int


class Cell(NamedTuple):
    sheet: str
    name: str
    """The name that a spreadsheet shows, such as `C17`."""
    excerpt: RowExcerpt | None = None

    def __str__(self) -> str:
        return f"[{self.sheet}]{self.name}"


class Location(NamedTuple):
    """Where a path is written. It is plain data, and holds on to no document."""

    file: str
    path: Path
    offsets: Offsets
    start: Position
    end: Position
    excerpt: str = ""
    """The text round the start, for output that quotes the line."""
    cell: Cell | None = None

    @classmethod
    def of_file(cls, file_path: str) -> "Location":
        return cls(file_path, (), Offsets(0, 0), Position(1, 1), Position(1, 1))

    def in_words(self, shown_path: str) -> str:
        """Returns `items.json:3:14`, or `items.xlsx[Weapons]C17`."""
        if self.cell:
            return f"{shown_path}{self.cell}"
        return f"{shown_path}:{self.start.line}:{self.start.column}"


class ReadSheet(Protocol):
    """This is what checks may know of a sheet, without importing its reader."""

    layout: Layout
    records: list[dict[str, Any]]

    @property
    def written_grid(self) -> list[list[Any]]: ...

    @property
    def height(self) -> int: ...

    @property
    def skips_filled_rows(self) -> bool: ...

    def typed_keys(self, objects: list[Any]) -> Counter[tuple[str, type]] | None: ...


class Document(ABC):
    """One file, in any format. It has no value until `parse` is called."""

    matches_by_spelling = False
    """True where the format blurs `1001` and `"1001"`, as a spreadsheet does."""
    text_key: str | None = None
    """Where one value is wanted, an object stands for what this key holds, and a list of one for its item."""

    def __init__(self, file_path: str, data: bytes | str, reading: Reading = BY_SUFFIX) -> None:
        """`data` is text if it comes from an editor, which has decoded it."""
        self.file_path = file_path
        self.reading = reading
        self.value: Any = None
        self.is_parsed = False
        self.fault: SyntaxFault | None = None
        self.duplicate_keys: list[DuplicateKey] = []
        self.wrong_values: list[Flaw] = []
        """Values that break what the file itself declares, such as text in a column of numbers."""
        self.repeats_values = False
        """True where several paths lead to one written value, as through an alias or a merged cell."""
        self.sheets: Mapping[str, ReadSheet] = {}
        """A workbook has them by name. A CSV file has one, whose name is `""`."""
        self._written: Any = None
        """The value with the keys that `take_key` took."""

    @abstractmethod
    def _read(self) -> Any:
        """Returns the value, or raises `SyntaxFault`."""

    @abstractmethod
    def locate(self, path: Path) -> Location:
        """Returns what a designer would edit: a scalar, else a container's key, else its start."""

    def follow(self, earlier: "Document") -> None:  # noqa: B027
        """Offers the file's last version, from which `parse` may take what has not changed."""

    def parse(self) -> None:
        if self.fault or self.is_parsed:
            return
        try:
            self.value = self._written = self._read()
            self.is_parsed = True
        except SyntaxFault as fault:
            self.fault = fault.with_traceback(None)

    def deviations(self) -> list[Flaw]:
        """Returns the first departure of each sort from the format's standard."""
        return []

    def roots(self, is_wanted_sheet: Callable[[str], bool]) -> list[Path]:
        """Returns the paths from which a table's `records` start."""
        return [()]

    def column_names(self, root: Path) -> Collection[str]:
        """Returns the fields that the file declares below a root, even those that no record fills."""
        return ()

    def spelling_at(self, path: Path) -> str:
        """Returns how a number or a boolean is written, in a format that `matches_by_spelling`."""
        return ""

    def grids(self) -> dict[str, list[list[Any]]]:
        """Returns the rows of cells of each sheet, as the file stores them."""
        return {name: sheet.written_grid for name, sheet in self.sheets.items()}

    def row_at(self, path: Path) -> list[tuple[str, str]]:
        """Returns the name and the text of each filled cell in a path's row, for a file that has no text."""
        return []

    def is_shared(self, path: Path) -> bool:
        """Returns whether a value is written once for several fields, so that an edit changes them all."""
        return False

    def may_contain(self, key: str) -> bool:
        """Returns False only if the key is surely nowhere in the file."""
        return self._most_mentions(key) > 0

    def written_at(self, path: Path) -> Any:
        """Returns the value at a path, with gdlint's own keys, or else the last value on the way there."""
        value = self._written
        for step in steps_of(path):
            has_key = isinstance(value, dict) and step in value
            has_item = isinstance(value, list) and isinstance(step, int) and step < len(value)
            if not (has_key or has_item):
                break
            value = value[step]
        return value

    def take_key(self, key: str) -> list[tuple[Path, Any]]:
        """Removes a key from every object, and returns each object's path with what the key held."""
        most = self._most_mentions(key) if isinstance(self.value, dict | list) else 0
        copy = CopyOnWrite(self.value)
        taken: list[tuple[Path, Any]] = []
        pending: list[tuple[Path, Any]] = [((), self.value)]
        for path, value in pending:
            if len(taken) == most:
                break
            if isinstance(value, dict) and key in value:
                value = copy.own(path)
                taken.append((path, value.pop(key)))
            children = value.items() if isinstance(value, dict) else enumerate(value)
            pending += [((*path, step), child) for step, child in children if isinstance(child, (dict, list))]
        self.value = copy.root
        return taken

    def fault_in_words(self, shown_path: str) -> Message | None:
        """Returns the syntax error as one line, for a file that gets no diagnostics."""
        if not self.fault:
            return None
        line = self.locate((self.fault.at,)).start.line
        problem = self.fault.message
        return Message("{path}, line {line}: {problem}", path=shown_path, line=line, problem=problem)

    def _most_mentions(self, key: str) -> int:
        """Returns a cheap upper bound on how many objects have a key."""
        return sys.maxsize


class UnopenedDocument(Document):
    """A file that counts only by its path, such as a picture."""

    def __init__(self, file_path: str) -> None:
        super().__init__(file_path, b"")

    def _read(self) -> None:
        return None

    def locate(self, path: Path) -> Location:
        return Location.of_file(self.file_path)
