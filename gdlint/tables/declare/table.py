"""One `[tables.NAME]` section."""

import re
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from gdlint.core.finding import BadSetting, Id
from gdlint.core.globs import Glob, id_matcher
from gdlint.core.id_index import Matching
from gdlint.core.shape import Json, listed, located
from gdlint.core.suggestions import unknown_choice
from gdlint.documents.paths import KEY, Path
from gdlint.language.message import Message
from gdlint.tables.checks.declaration import DeclaredChecks
from gdlint.tables.declare.reference import declare_fields
from gdlint.tables.declare.translation import Translation
from gdlint.tables.history.declaration import DeclaredStability
from gdlint.tables.progression.declaration import DeclaredProgression
from gdlint.tables.select.fields import Field
from gdlint.tables.select.patterns import patterns_at
from gdlint.tables.select.selectors import Selector

_NOT_WITH = {
    "assets": ("files", "find", "records", "sheet", "schema", "translate"),
    "find": ("records", "sheet", "schema"),
}
_NEEDS_AN_ID = ("roots", "exits", "sequence", "aliases", "must-be", "unsure", "stable", "translate")
_NEEDS_FILES = (
    *("base", "find", "sheet", "records", "id", "aliases", "refs", "abstract"),
    *("assert", "required", "unique", "schema", "translate", "rank"),
)

_KEYS_OF_IDS = (
    *("files", "assets", "base", "find", "sheet", "records", "translate"),
    *("id", "sequence", "aliases", "loose", "namespace", "external", "duplicates"),
)


class OuterSettings(NamedTuple):
    """What every table takes from the settings around it."""

    root: str
    empty: list[Any]
    read: Callable[[str], bytes]
    """Gives the bytes of a file that the settings name, or raises `UserError`."""
    is_from_preset: Callable[[Path], bool]


class TableGlob(NamedTuple):
    glob: Glob
    setting: Path
    is_base: bool
    is_optional: bool
    """A preset's glob may match nothing."""


class Table:
    def __init__(self, name: str, raw: Json, outer: OuterSettings) -> None:
        self.name = name
        self.raw = raw
        self.setting: Path = ("tables", name)
        self._outer = outer
        self.root = outer.root
        self.is_from_preset = outer.is_from_preset
        self.empty = frozenset([*outer.empty, ""])
        self.is_assets = "assets" in raw
        self.has_files = "files" in raw or self.is_assets
        """Without files, its ids are whatever references give."""
        self.find = patterns_at(
            raw.get("find"), self._at("find"), r"find = 'class (?P<id>\w+)'", re.MULTILINE
        )
        self.globs = list(self._read_globs())
        self.sheets: list[str] = listed(raw.get("sheet"))
        self.source: list[str] = listed(raw.get("source"))
        self.records = [Selector(text, at, from_root=True) for text, at in self._each("records", "$[*]")]
        self.id_fields = self.fields("id")
        self.has_id = bool(self.id_fields) or self.is_assets or not self.has_files
        self.aliases = self.fields("aliases")
        self.sequence = self._read_sequence()
        """The position, among the id's fields, of the one that counts levels."""
        loose = self._choices("loose", ["case", "type"])
        self.matching = Matching("case" in loose, "type" in loose, raw.get("namespace"))
        self.must_be = self._choices("must-be", ["used", "given", "spent"])
        self.merges = raw.get("duplicates") == "merge"
        self.is_file_scoped = raw.get("scope") == "file"
        # With no files to define it, a root is an id that the game sets at the start.
        undefined_roots = [] if self.has_files else listed(raw.get("roots"))
        self.is_external = self._external_test([*listed(raw.get("external")), *undefined_roots])
        self.unsure = {_spelling(self.matching, name): at for name, at in self._each("unsure")}
        """Where each unsure id is listed, by its spelling."""
        self.roots: list[str | int] = listed(raw.get("roots"))
        self.exits: list[str | int] = listed(raw.get("exits"))
        self.abstract = next(iter(self.fields("abstract")), None)
        self.reference_fields = declare_fields(raw.get("refs", {}), self._at("refs"), outer.empty)
        self.references = [reference for field in self.reference_fields for reference in field.references]
        self.translation = (
            Translation(raw["translate"], self._at("translate")) if "translate" in raw else None
        )
        self.checks = DeclaredChecks(raw, self.setting, outer.root, outer.read)
        self.progression = DeclaredProgression(raw, self.setting, self.reference_fields)
        self.stability = DeclaredStability(raw, self.setting)
        self.expected_aliases = [] if self.stability.keeps_ids else self.aliases
        """Those that must match. A stable table has its `aliases` ready for the first rename."""
        self._check_keys()
        self._check_captures()

    @property
    def reads_values(self) -> bool:
        """Whether its files are parsed. Assets are never opened, and `find` reads plain text."""
        return not (self.is_assets or self.find)

    @property
    def has_template_id(self) -> bool:
        """Whether its ids come from keys or from paths, and not from a field."""
        return self.is_assets or (len(self.id_fields) == 1 and self.id_fields[0].is_template)

    @property
    def id_keys(self) -> set[str]:
        """The keys of a record that hold its id or its aliases."""
        return {field.first_key for field in (*self.id_fields, *self.aliases) if field.first_key}

    def match(self, file_path: str) -> re.Match[str] | None:
        for entry in self.globs:
            if found := entry.glob.match(file_path):
                return found
        return None

    def is_base(self, file_path: str) -> bool:
        return any(entry.is_base and entry.glob.match(file_path) for entry in self.globs)

    def id_test(self, patterns: list[str | int]) -> Callable[[Id], bool]:
        """Returns a test for some ids, or patterns with `*`, that is as loose as the table is."""
        if not (self.matching.ignores_case or self.matching.namespace):
            return id_matcher(patterns)
        key = self.matching.key
        matches = id_matcher("*" if pattern == "*" else key(pattern) for pattern in patterns)
        return lambda name: matches(key(name))

    def unsure_setting(self, name: Id | None) -> Path | None:
        """Returns where `unsure` lists an id, if it does. An id of several fields is listed by its first."""
        if not self.unsure or name is None:
            return None
        return self.unsure.get(_spelling(self.matching, name[0] if isinstance(name, tuple) else name))

    def only_ids(self) -> "Table":
        """Returns the table as it is to those that merely look ids up in it."""
        table = Table(self.name, {key: self.raw[key] for key in self.raw if key in _KEYS_OF_IDS}, self._outer)
        table.expected_aliases = []
        return table

    def fields(self, key: str) -> list[Field]:
        """Returns the fields that one of the table's keys names."""
        return [Field(written, at) for written, at in self._each(key)]

    def _external_test(self, patterns: list[str | int]) -> Callable[[Id], bool]:
        """An id of several fields is listed by its first."""
        is_listed = self.id_test(patterns)
        if len(self.id_fields) < 2:
            return is_listed
        return lambda name: is_listed(name[0] if isinstance(name, tuple) else name)

    def _at(self, key: str) -> Path:
        return (*self.setting, key)

    def _each(self, key: str, default: object = None) -> list[tuple[Any, Path]]:
        return located(self.raw.get(key, default), self._at(key))

    def _read_globs(self) -> Iterator[TableGlob]:
        """Yields those of `base` first, as a file that both match is a base file."""
        takes_any_file = self.is_assets or bool(self.find)
        for key in ("base", "files", "assets"):
            for written, at in self._each(key):
                glob = Glob(self.root, written, takes_any_file=takes_any_file)
                yield TableGlob(glob, at, key == "base", self.is_from_preset(at))

    def _choices(self, key: str, words: list[str]) -> list[str]:
        for word, at in self._each(key):
            if word not in words:
                message = Message(
                    "{field} cannot be {found!r}", field=Message("{key!r}", key=key), found=word
                )
                raise BadSetting(at, message, unknown_choice(word, words))
        return listed(self.raw.get(key))

    def _read_sequence(self) -> int | None:
        sequence, written = self.raw.get("sequence"), [field.written for field in self.id_fields]
        if sequence is None or not written:
            return None
        if sequence not in written or self.id_fields[written.index(sequence)].is_template:
            message = Message("{field!r} is not a field of the id", field=sequence)
            raise BadSetting(self._at("sequence"), message, unknown_choice(sequence, written))
        return written.index(sequence)

    def _check_keys(self) -> None:
        for key in self.raw:
            at = (*self._at(key), KEY)
            if clash := next((other for other in self.raw if key in _NOT_WITH.get(other, ())), None):
                message = Message("{one!r} cannot go with {other!r}", one=key, other=clash)
                raise BadSetting(at, message, Message("delete one of the two"))
            if key in _NEEDS_FILES and not self.has_files:
                message = Message('{key!r} needs the table to have "files"', key=key)
                raise BadSetting(at, message, Message("add {keys!r}", keys="files"))
            if key in _NEEDS_AN_ID and not self.has_id:
                raise BadSetting(at, Message('{key!r} needs the table to have an "id"', key=key))
        if self.aliases and len(self.id_fields) > 1:
            message = Message('"aliases" needs an id of one field, and this one has several')
            raise BadSetting((*self._at("aliases"), KEY), message, Message("delete it"))
        if self.is_assets and (own := [field for field in self.id_fields if not field.captures]):
            message = Message("an asset is never opened, so its id can only come from its path")
            right = 'assets = "icons/<name>.png", id = "<name>"'
            raise BadSetting(own[0].setting, message, Message("write {right}", right=right))

    def _check_captures(self) -> None:
        fields = [
            *self.id_fields,
            *self.aliases,
            self.abstract,
            *(field for declared in self.reference_fields for field in (declared.field, declared.by)),
            *(field for reference in self.references for field in reference.key),
            self.translation.text if self.translation else None,
            *self.checks.fields,
            *self.progression.fields,
            *self.progression.grids.values(),
            *self.stability.fields,
        ]
        for field in filter(None, fields):
            for name in field.captures:
                for entry in self.globs:
                    if name not in entry.glob.captures:
                        message = Message(
                            "<{name}> is not in the glob {glob!r}", name=name, glob=entry.glob.written
                        )
                        raise BadSetting(field.setting, message)


def _spelling(matching: Matching, name: str | int) -> str:
    return str(matching.key(name))
