"""Holds all that follows from one file and the settings.

The server keeps these, and redoes only the edited one.
"""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from gdlint.core.finding import Finding, value_subject
from gdlint.core.ignores import IGNORE_KEY, Ignore
from gdlint.core.kind import BuiltInKind
from gdlint.core.shape import listed
from gdlint.core.suggestions import unknown_choice
from gdlint.core.syntax_rules import as_finding
from gdlint.documents.document import Document
from gdlint.documents.formats import format_of
from gdlint.documents.paths import Path, Place
from gdlint.documents.text import TextDocument
from gdlint.engine.recognise import KIND_KEY, may_be_design, outline_of, outline_of_value, recognise
from gdlint.kinds import KINDS
from gdlint.language.message import Message
from gdlint.settings.settings import NO_KIND, Settings

if TYPE_CHECKING:
    from gdlint.tables.extract.table_file import TableFile


class File:
    def __init__(self, document: Document, settings: Settings) -> None:
        self.file_path = document.file_path
        self.document = document
        self.kind: BuiltInKind | None = None
        self.is_joined = False
        self.tables: list[TableFile] = []
        """There is one for each table that the file belongs to."""
        self.faults: list[Finding] = []
        """These are wrong uses of gdlint's own keys, and values that break what the file itself declares."""
        self.ignores: dict[tuple[str, Path], Ignore] = {}
        """They are listed by rule, and by the path of the object that holds the ignore."""
        self.data: bytes | str | None = None
        """This is what it was read from.

        It is kept only to tell whether the file has changed since a release, or since the last run.
        """
        self._read(settings)

    @property
    def is_design(self) -> bool:
        return bool(self.kind or self.tables or self.faults)

    @property
    def is_base(self) -> bool:
        """A base file only defines ids, and is not linted."""
        return not self.kind and bool(self.tables) and all(table_file.is_base for table_file in self.tables)

    @cached_property
    def is_linted(self) -> bool:
        """A base file is linted only if it cannot be read, as references into it then go unchecked."""
        return not self.is_base or self.document.fault is not None

    @property
    def is_asset(self) -> bool:
        """An asset counts only by its path, so nothing is said about what it holds."""
        return not self.kind and bool(self.tables) and all(one.table.is_assets for one in self.tables)

    @property
    def text_document(self) -> TextDocument:
        """This is the document of a file that is known to be text, such as one that an editor has open."""
        assert isinstance(self.document, TextDocument)
        return self.document

    def _read(self, settings: Settings) -> None:
        document, tables = self.document, settings.tables_of(self.file_path)
        named_kinds = settings.kinds_of(self.file_path)
        has_records = any(table.reads_values for table in tables)
        # A script that a table only searches is no JSON, whatever words it has.
        is_script = tables and not (has_records or settings.may_hold_a_kind(self.file_path))
        text = "" if is_script else self._text_that_may_show_a_kind()
        if named_kinds or has_records or may_be_design(text):
            document.parse()
            self._read_kind(named_kinds, text)
            self.is_joined = any(
                KINDS[kind] is self.kind and glob.match(self.file_path) for kind, glob in settings.joined
            )
        if self.kind or has_records:
            self._read_ignores()
            self.faults += map(as_finding, document.wrong_values)
        if tables:
            from gdlint.tables.extract.table_file import TableFile

            document.take_key(KIND_KEY)
            self.tables = [TableFile(table, document) for table in tables]

    def _text_that_may_show_a_kind(self) -> str:
        document = self.document
        if isinstance(document, TextDocument) and format_of(self.file_path, document.reading).holds_kinds:
            return document.text
        return ""

    def _read_kind(self, named_kinds: list[str], text: str) -> None:
        outline = outline_of(self.text_document) if text else outline_of_value(None)
        if KIND_KEY in outline.values:
            self.kind = self._stated_kind(outline.values[KIND_KEY])
        elif named_kinds:
            self.kind = KINDS.get(named_kinds[0])
        else:
            self.kind = recognise(outline)

    def _stated_kind(self, name: Any) -> BuiltInKind | None:
        if name not in (*KINDS, NO_KIND):
            help = unknown_choice(str(name), [*KINDS, NO_KIND])
            message = Message("there is no kind {name!r}", name=name)
            self.faults.append(Finding((KIND_KEY,), message, help, leaves_unjudged=True))
            return None
        return KINDS.get(name)

    def _read_ignores(self) -> None:
        for scope, written in self.document.take_key(IGNORE_KEY):
            for index, rule in enumerate([None] if written is None else listed(written)):
                path = (*scope, IGNORE_KEY, index) if isinstance(written, list) else (*scope, IGNORE_KEY)
                if isinstance(rule, str):
                    self.ignores[rule, scope] = Ignore(rule, Place(self.file_path, path))
                else:
                    message = Message(
                        '"gdlint-ignore" must be a list of rule names, such as ["orphan-screen"]'
                    )
                    self.faults.append(Finding(path, message, subject=value_subject(rule)))
