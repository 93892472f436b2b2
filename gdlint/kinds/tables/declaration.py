"""A `[tables.NAME]` section of the settings, checked and compiled."""

import posixpath
import re
from collections.abc import Callable, Iterator
from typing import Any

from gdlint.core.finding import BadSetting
from gdlint.core.globs import Glob, id_matcher
from gdlint.core.shape import Json, listed
from gdlint.core.suggestions import unknown_choice
from gdlint.kinds.tables.assertions import Assertion
from gdlint.kinds.tables.own_schema import OwnSchema
from gdlint.kinds.tables.packed import Packing
from gdlint.kinds.tables.selectors import OWN_KEY, Selector
from gdlint.language.message import Message
from gdlint.syntax.paths import Path

CAPTURE = re.compile(r"<([A-Za-z_]\w*)>")


class Reference:
    def __init__(self, field: str, raw: Any, setting: Path, empty: list[Any]) -> None:
        raw = raw if isinstance(raw, dict) else {"to": raw}
        self.field = Selector(field, setting)
        self.targets: list[str] = listed(raw["to"])
        self.role: str = raw.get("as", "uses")
        self.strict: bool = raw.get("strict", False)
        self.key = [Selector(written, (*setting, "key")) for written in listed(raw.get("key"))]
        separators, patterns = listed(raw.get("split")), listed(raw.get("pattern"))
        self.packing = Packing(separators, patterns, setting) if separators or patterns else None
        self.as_text = self.field.takes_keys or field == OWN_KEY or self.packing is not None
        """Whether its names are text that matches an integer by its decimal spelling."""
        none = [*empty, *listed(raw.get("ignore")), ""]
        self.none = frozenset([*none, *map(str, none)] if self.as_text else none)
        """The values that refer to nothing."""
        if self.key and self.as_text:
            raise BadSetting(
                setting, Message('"key" selects objects, so it cannot go with ~, "split" or "pattern"')
            )


class Table:
    def __init__(
        self, name: str, raw: Json, root: str, empty: list[Any], read: Callable[[str], bytes]
    ) -> None:
        self.name = name
        self.setting: Path = ("tables", name)
        self.empty = frozenset([*empty, ""])
        self.files = [Glob(root, written) for written in listed(raw["files"])]
        self.base = [Glob(root, written) for written in listed(raw.get("base"))]
        self.source: list[str] = listed(raw.get("source"))
        self.records = [
            Selector(written, (*self.setting, "records"), from_root=True)
            for written in listed(raw.get("records", "$[*]"))
        ]
        self._read_id(listed(raw.get("id")), raw.get("sequence"))
        self.rank = Selector(raw["rank"], (*self.setting, "rank")) if "rank" in raw else None
        self.merges = raw.get("duplicates") == "merge"
        self.is_file_scoped = raw.get("scope") == "file"
        self.is_external = id_matcher(listed(raw.get("external")))
        self.roots: list[str | int] = listed(raw.get("roots"))
        self.exits: list[str | int] = listed(raw.get("exits"))
        self.references = [
            Reference(field, target, (*self.setting, "refs", field), empty)
            for field, target in raw.get("refs", {}).items()
        ]
        named = (reference for reference in self.references if reference.field.written == raw.get("rank"))
        self.rank_reference = next(named, None)
        """The reference whose target's rank a record takes."""
        self.exchange = {
            key: Selector(field, (*self.setting, "exchange", key))
            for key, field in raw.get("exchange", {}).items()
        }
        self.assertions = [
            Assertion(text, (*self.setting, "assert", n)) for n, text in enumerate(listed(raw.get("assert")))
        ]
        self.schemas = [
            OwnSchema(
                posixpath.normpath(posixpath.join(root, file.replace("\\", "/"))),
                (*self.setting, "schema"),
                read,
            )
            for file in listed(raw.get("schema"))
        ]
        for key in ("roots", "exits", "sequence"):
            if key in raw and not self.has_id:
                raise BadSetting(
                    (*self.setting, key), Message('{key!r} needs the table to have an "id"', key=key)
                )

    @property
    def has_id(self) -> bool:
        return bool(self.id_fields or self.id_template)

    def globs(self) -> Iterator[tuple[str, Glob]]:
        """Each with the key that it is written under."""
        yield from (("files", glob) for glob in self.files)
        yield from (("base", glob) for glob in self.base)

    def match(self, name: str) -> re.Match[str] | None:
        return next(filter(None, (glob.match(name) for glob in self.base + self.files)), None)

    def is_base(self, name: str) -> bool:
        return any(glob.match(name) for glob in self.base)

    def selectors(self) -> Iterator[Selector]:
        """Those for fields, which should each match something."""
        yield from [*self.id_fields, *filter(None, [self.rank]), *self.exchange.values()]
        yield from (reference.field for reference in self.references)

    def _read_id(self, written: list[str], sequence: str | None) -> None:
        setting = (*self.setting, "id")
        is_template = len(written) == 1 and (written[0] == OWN_KEY or CAPTURE.search(written[0]))
        self.id_template = written[0] if is_template else None
        """`@key`, or text with parts of the file's path."""
        self.id_fields = [] if is_template else [Selector(field, setting) for field in written]
        for name in CAPTURE.findall(self.id_template or ""):
            for _, glob in self.globs():
                if name not in glob.captures:
                    raise BadSetting(
                        setting, Message("<{name}> is not in the glob {glob!r}", name=name, glob=glob.written)
                    )
        self.sequence = None
        """Which of the id's fields is the sequence."""
        if sequence is not None and written:
            if sequence not in written or is_template:
                message = Message("{field!r} is not a field of the id", field=sequence)
                raise BadSetting((*self.setting, "sequence"), message, unknown_choice(sequence, written))
            self.sequence = written.index(sequence)


def declare_tables(raw: Json, root: str, read: Callable[[str], bytes]) -> list[Table]:
    empty = listed(raw.get("empty"))
    tables = {name: Table(name, section, root, empty, read) for name, section in raw["tables"].items()}
    for table in tables.values():
        for reference in table.references:
            for name in reference.targets:
                _check_target(reference, name, tables)
    return list(tables.values())


def _check_target(reference: Reference, name: str, tables: dict[str, Table]) -> None:
    setting = reference.field.setting
    if name not in tables:
        raise BadSetting(
            setting, Message("there is no table {name!r}", name=name), unknown_choice(name, list(tables))
        )
    target = tables[name]
    if not target.has_id:
        raise BadSetting(
            setting,
            Message('table {name!r} has no "id" to refer to', name=name),
            Message("add {keys!r}", keys="id"),
        )
    if max(len(target.id_fields), 1) != max(len(reference.key), 1):
        fields = [field.written for field in target.id_fields] or [str(target.id_template)]
        message = Message("the id of table {name!r} is made of {fields!r}", name=name, fields=fields)
        raise BadSetting(setting, message, Message('give "key" one field for each, in the same order'))
