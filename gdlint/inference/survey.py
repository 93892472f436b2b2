"""Finds the data files below a folder, in any format, and reads them."""

import os
import posixpath
import re
from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property

from gdlint.core.ignores import IGNORE_KEY
from gdlint.core.shape import Json
from gdlint.documents.document import Document
from gdlint.documents.formats import SUFFIXES
from gdlint.documents.reading import Reading
from gdlint.engine.file import File
from gdlint.engine.recognise import KIND_KEY
from gdlint.inference import sniffing, words
from gdlint.inference.draft import stem_of, suffix_of
from gdlint.inference.file_globs import FileGlobs
from gdlint.inference.grouping import grouped
from gdlint.inference.headings import layouts_of
from gdlint.inference.quoting import is_writable
from gdlint.language.message import Message, UserError
from gdlint.project.file_paths import joined
from gdlint.project.own_files import BASELINE_FILE, SETTINGS_FILES
from gdlint.project.walk import walk
from gdlint.project.workspace import Workspace
from gdlint.settings.reading import ReadEntries
from gdlint.settings.settings import Selection, Settings

Progress = Callable[[Message], None]

_MOST_CODE_BYTES = 50 * 2**20
_COPY_MARK = re.compile(r"(?i)[ _-]+(?:copy|副本)[ (\d)]*(?=\.\w+$)")
_MOD_FILE = re.compile(
    r"(?i)[_.]?(?:(?:mod|addon|module|plugin)[ _.-]?(?:info|meta|config)?|metadata|manifest|about|.*\.mod)"
)


class Reason(Enum):
    """Why a file is in no table."""

    UNREADABLE = auto()
    BUILT_IN = auto()
    TOOL = auto()
    COPY = auto()
    CODE = auto()
    OTHER_FORMAT = auto()
    NOTHING_FOUND = auto()


class Survey:
    def __init__(self, workspace: Workspace, top: str, given: Settings, progress: Progress) -> None:
        """Reads what `check` would search below `top`. File paths start at the `given` settings."""
        self.source = workspace.source
        self.root = given.root
        self.documents: dict[str, Document] = {}
        """These are the data files, parsed."""
        self.broken: dict[str, Document] = {}
        self.left_out: dict[str, Reason] = {}
        self.read_entries: dict[str, list[Json]] = {}
        """The `[[read]]` entries that a file needs, without their `files`."""
        self._top, self._given, self._defaults = top, given, Settings(Selection())
        self.file_paths = sorted(map(self.relative, self._search(workspace)))
        formats = self._formats_by_suffix()
        for done, file_path in enumerate(self.file_paths):
            progress(Message("reading: {done} of {total} files", done=done, total=len(self.file_paths)))
            try:
                self._read(file_path, formats)
            except UserError as error:
                self.source.problems.append(error)

    def absolute(self, file_path: str) -> str:
        if file_path.startswith("../"):
            return posixpath.normpath(joined(self.root, file_path))
        return joined(self.root, file_path)

    def relative(self, file_path: str) -> str:
        if file_path.startswith(inside := joined(self.root, "")):
            return file_path.removeprefix(inside)
        try:
            return os.path.relpath(file_path, self.root).replace(os.sep, "/")
        except ValueError:
            raise UserError(Message("the settings must be on the same drive as the data")) from None

    @cached_property
    def reachable(self) -> list[str]:
        """All that a glob could take in, which includes what git ignores."""
        return sorted(map(self.relative, walk(self._top, lambda folder: True, [])))

    @cached_property
    def globs(self) -> FileGlobs:
        return FileGlobs(self.reachable)

    @cached_property
    def has_manifest(self) -> bool:
        """A mod has a file that describes it near its top. Much of what it refers to is the game's."""
        return any(_MOD_FILE.fullmatch(stem_of(one)) for one in self.reachable if one.count("/") < 2)

    def is_in_unread_text(self, value: str) -> bool:
        """Returns whether code, or a file that could not be read, has a word, and so may define it."""
        word = value.encode(errors="replace")
        pattern = rb"""["'`]%s["'`]|^\W*%s\b""" % (re.escape(word), re.escape(word))
        return any(word in text and re.search(pattern, text, re.MULTILINE) for text in self._unread_texts)

    @cached_property
    def _unread_texts(self) -> list[bytes]:
        texts, size = [], 0
        for file_path, reason in self.left_out.items():
            if reason in (Reason.CODE, Reason.UNREADABLE) and size < _MOST_CODE_BYTES:
                texts.append(sniffing.start_of(self.absolute(file_path), 2**21))
                size += len(texts[-1])
        return texts

    def _search(self, workspace: Workspace) -> list[str]:
        def enters(folder: str) -> bool:
            nearest = next(workspace.finder.files_above(folder), "")
            return not (self._given.excludes(folder) or posixpath.dirname(nearest) == folder)

        def takes(file_path: str) -> bool:
            name = posixpath.basename(file_path)
            is_own = name in (*SETTINGS_FILES, BASELINE_FILE)
            return not (is_own or name.startswith(".") or self._given.excludes(file_path))

        return list(self.source.search(self._top, enters, takes))

    def _formats_by_suffix(self) -> dict[str, str | None]:
        """Returns the format of the suffixes that do not say theirs, by a look at a few files of each."""
        others = (one for one in self.file_paths if not one.lower().endswith(SUFFIXES))
        return {
            suffix_of(alike[0]): sniffing.format_of(list(map(self.absolute, alike)))
            for alike in grouped(others, suffix_of)
        }

    def _read(self, file_path: str, formats: dict[str, str | None]) -> None:
        absolute, suffix = self.absolute(file_path), suffix_of(file_path)
        tables = self._given.tables_of(absolute)
        if any(table.reads_values for table in tables):
            self._keep(file_path, self.source.document(absolute, self._given.reading_of(absolute)))
        elif any(table.is_from_preset(table.setting) for table in tables):
            self.left_out[file_path] = Reason.NOTHING_FOUND
        elif sniffing.CODE_SUFFIX.fullmatch(suffix):
            self.left_out[file_path] = Reason.CODE
        elif (suffix in formats and not formats[suffix]) or not is_writable(file_path):
            self.left_out[file_path] = Reason.OTHER_FORMAT
        elif self._is_copy(file_path):
            self.left_out[file_path] = Reason.COPY
        else:
            document = self._open(file_path, formats.get(suffix))
            is_built_in = type(document.value) is not list and File(document, self._defaults).is_design
            if is_built_in or self._given.kinds_of(absolute):
                self.left_out[file_path] = Reason.BUILT_IN
            elif sniffing.is_of_a_tool(file_path, document.value):
                self.left_out[file_path] = Reason.TOOL
            else:
                self._keep(file_path, document)

    def _is_copy(self, file_path: str) -> bool:
        """A "copy" may also be a dungeon, as 副本 mostly is, so the original must lie beside it."""
        if words.BACKUP.ends(stem_of(file_path)) or any(
            map(words.BACKUP.is_all_of, file_path.split("/")[:-1])
        ):
            return True
        original, count = _COPY_MARK.subn("", file_path)
        return count > 0 and original in self.file_paths

    def _open(self, file_path: str, format: str | None) -> Document:
        """Returns a file's document, read in the way that suits it unless the settings say how."""
        absolute = self.absolute(file_path)
        content = self.source.content(absolute)

        def read(entries: list[Json]) -> Document:
            reading = self._given.reading_of(absolute)
            if entries:
                reading = ReadEntries([entry | {"files": "*"} for entry in entries], "/").reading_of("/x")
            document = content.document(absolute, reading)
            document.parse()
            return document

        if self._given.reading_of(absolute) != Reading():
            return read([])
        whole: Json = {"format": format} if format not in (None, "json") else {}
        document = read([whole] if whole else [])
        data = content.data if document.fault else None
        if isinstance(data, bytes) and (encoding := sniffing.encoding_of(data)):
            whole["encoding"] = encoding
            document = read([whole])
        if sniffing.stops_at_hash(document):
            whole["comment"] = "#"
            document = read([whole])
        entries = [whole] if whole else []
        if not document.fault and (layouts := layouts_of(document.grids())):
            document = read(entries := [*entries, *layouts])
        self.read_entries[file_path] = entries
        return document

    def _keep(self, file_path: str, document: Document) -> None:
        document.parse()
        if document.fault:
            self.broken[file_path] = document
            self.left_out[file_path] = Reason.UNREADABLE
        else:
            document.take_key(KIND_KEY)
            document.take_key(IGNORE_KEY)
            self.documents[file_path] = document
