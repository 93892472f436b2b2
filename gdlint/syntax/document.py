"""One file's text, its value, and the way from a path back to the text."""

import json
from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any

from gdlint.language.message import Message
from gdlint.syntax import culprits
from gdlint.syntax.culprits import SyntaxFault
from gdlint.syntax.lines import Lines
from gdlint.syntax.locator import Locator
from gdlint.syntax.paths import CopyOnWrite, Offsets, Path
from gdlint.syntax.reader import Leniency, Reader

MAX_BYTES = 256 * 2**20


def decode(data: bytes, errors: str = "strict") -> str:
    return data.decode(json.detect_encoding(data), errors)


def encode_like(original: bytes, text: str) -> bytes:
    """Text in the encoding of the original, with its byte order mark if it had one."""
    for codec in ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "utf-8"):
        if original.startswith("\ufeff".encode(codec)):
            return f"\ufeff{text}".encode(codec)
    return text.encode(json.detect_encoding(original))


class Text(ABC):
    """A file that diagnostics can point into. Its name is its absolute path, with `/`."""

    def __init__(self, name: str, data: bytes) -> None:
        self.name = name
        self.fault: SyntaxFault | None = None
        try:
            self.text = decode(data)
        except UnicodeDecodeError:
            self.text = decode(data, "replace")
            at = max(self.text.find("\ufffd"), 0)
            message = Message("the file is not UTF-8 or UTF-16 text: it may be GBK, Shift JIS or binary")
            self.fault = SyntaxFault(Offsets(at, at + 1), message, Message("save the file as UTF-8"))

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text)

    def fault_in_words(self, path: str) -> Message | None:
        """For a file that gets no diagnostics. `path` is its name as the user sees it."""
        if not self.fault:
            return None
        line = self.lines.position(self.fault.at.start).line
        return Message("{path}, line {line}: {problem}", path=path, line=line, problem=self.fault.message)

    @abstractmethod
    def locate(self, path: Path) -> Offsets:
        """The token that a path stands for."""


class Document(Text):
    """A JSON file. It holds only its text until `parse` is called."""

    def __init__(self, name: str, data: bytes, *, too_large: bool = False) -> None:
        """Of a file past the limit, `data` is just the beginning."""
        super().__init__(name, data)
        self.value: Any = None
        self.reader = Reader(self.text)
        self._written: Any = None
        """The value with the keys that were taken."""
        if too_large:
            message = Message("the file is larger than the limit of {limit} MiB", limit=MAX_BYTES // 2**20)
            self.fault = SyntaxFault(Offsets(0, 1), message, Message("split it into several files"))

    def parse(self) -> None:
        if self.fault:
            return
        try:
            self.value = self._written = self.reader.read()
        except SyntaxFault as fault:
            self.fault = fault.with_traceback(None)
        # The reader goes on past full-width punctuation, so that one fix can mend all of it.
        if full_width := self.reader.lapses.get(Leniency.FULL_WIDTH):
            self.fault = culprits.unexpected(self.text, full_width[0].at.start, Message("a value"))

    def take_key(self, key: str) -> list[tuple[Path, Any]]:
        """Removes a key from every object. Gives each object's path with what the key held."""
        most = self.text.count(key) if isinstance(self.value, dict | list) else 0
        copy = CopyOnWrite(self.value)
        taken: list[tuple[Path, Any]] = []
        pending: list[tuple[Path, Any]] = [((), self.value)]
        for path, value in pending:
            if len(taken) == most:
                break
            if isinstance(value, dict) and key in value:
                value = copy.own(path)
                taken.append((path, value.pop(key)))
            for step, child in value.items() if isinstance(value, dict) else enumerate(value):
                if isinstance(child, (dict, list)):
                    pending.append(((*path, step), child))
        self.value = copy.root
        return taken

    @cached_property
    def locator(self) -> Locator:
        """Sees the file as it is written, with the keys that were taken."""
        return Locator(self.reader, self._written)

    def locate(self, path: Path) -> Offsets:
        return path[-1] if path and isinstance(path[-1], Offsets) else self.locator.token(path)
