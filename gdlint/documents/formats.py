"""The registry of formats. A format's module is imported only when a file needs it."""

from functools import cache
from importlib import import_module
from typing import NamedTuple

from gdlint.documents.document import MAX_BYTES, Document, SyntaxFault
from gdlint.documents.paths import Offsets
from gdlint.documents.reading import BY_SUFFIX, Reading
from gdlint.language.message import Message


class Format(NamedTuple):
    suffixes: tuple[str, ...]
    document_class: str
    """The class's dotted name, from this package."""
    holds_kinds: bool = False
    """Whether a file may be a built-in kind, and so is looked at even if the settings do not name it."""
    parses_in_parallel: bool = False
    """Whether its parser lets other threads run."""


FORMATS = {
    "json": Format((".json", ".jsonc"), "json.document.JsonDocument", holds_kinds=True),
    "yaml": Format((".yaml", ".yml"), "yaml.document.YamlDocument", holds_kinds=True),
    "xml": Format((".xml", ".tmx"), "xml.document.XmlDocument"),
    "csv": Format((".csv", ".tsv"), "sheets.csv.CsvDocument"),
    "workbook": Format(
        (".xlsx", ".xlsm", ".xls", ".ods"), "sheets.workbook.WorkbookDocument", parses_in_parallel=True
    ),
}

DEFAULT_FORMAT = FORMATS["json"]
"""It reads every suffix that no format has, and is all that a glob with an open end takes."""

SUFFIXES = tuple(suffix for format in FORMATS.values() for suffix in format.suffixes)
KIND_SUFFIXES = tuple(suffix for one in FORMATS.values() if one.holds_kinds for suffix in one.suffixes)

_LFS_POINTER = "version https://git-lfs."


def format_of(file_path: str, reading: Reading = BY_SUFFIX) -> Format:
    if reading.format:
        return FORMATS[reading.format]
    folded = file_path.lower()
    return next((format for format in FORMATS.values() if folded.endswith(format.suffixes)), DEFAULT_FORMAT)


def open_document(
    file_path: str, data: bytes | str, reading: Reading = BY_SUFFIX, *, is_too_large: bool = False
) -> Document:
    """Returns the file's document, not yet parsed. Of a file past the limit, `data` is just the start."""
    document = _document_class(format_of(file_path, reading).document_class)(file_path, data, reading)
    if is_too_large:
        message = Message("the file is larger than the limit of {limit} MiB", limit=MAX_BYTES // 2**20)
        document.fault = SyntaxFault(Offsets(0, 1), message, Message("split it into several files"))
    elif data.startswith(_LFS_POINTER) if isinstance(data, str) else data.startswith(_LFS_POINTER.encode()):
        message = Message("the file is only a Git LFS pointer, and its content was not fetched")
        document.fault = SyntaxFault(Offsets(0, 1), message, Message("run `git lfs pull`"))
    return document


@cache
def _document_class(dotted_name: str) -> type[Document]:
    module, _, class_name = dotted_name.rpartition(".")
    document_class: type[Document] = getattr(import_module(f"{__package__}.{module}"), class_name)
    return document_class
