"""The keys of a table, and of its references, that say how its records are played."""

import re
from collections.abc import Mapping

from gdlint.core.finding import BadSetting
from gdlint.core.model import exact
from gdlint.core.shape import Json, listed
from gdlint.core.suggestions import unknown_choice
from gdlint.documents.paths import KEY, Path
from gdlint.language.message import Message
from gdlint.tables.declare.reference import ReferenceField
from gdlint.tables.expressions.expression import Expression
from gdlint.tables.expressions.values import Number
from gdlint.tables.select.fields import Field

NEEDING = ("requires", "requires-any", "spends")
ROLES = (*NEEDING, "gives", "leads-to", "enters")
VALUE = "@value"
_COUNT_GROUP = "count"
"""A pattern's group of this name is the count, unless the reference says otherwise."""

_ROLES_OF_KEY = {
    "count": ("gives", "spends", "requires"),
    "grid": ("gives", "spends", "requires"),
    "logic": ("requires", "uses"),
}
_BRACKETS = r"\[[^\]]*\]"
_ONE_FIELD = re.compile(rf"(?:{_BRACKETS}|[^\s\[\]+*/%(),<>=!-])+")
_BRACKETED_FIELD = rf"(?<![\w\])])\^?{_BRACKETS}"
_STARRED_FIELD = r"(?:\w+\*(?!\d)\w*|\*[^\W\d]\w*)"


class Count:
    """A reference's `count`: one field, or an expression over some."""

    def __init__(self, written: str, setting: Path, field: Field) -> None:
        self.setting = setting
        self.star = next(iter(field.selector.starred_names[::-1]), None) if field.selector else None
        """The name in the reference's field whose stars those of the count pair with."""
        self.expression: Expression | None = None
        self.names = [written]
        """These are the fields that it reads."""
        odd_fields = re.compile(self._odd_field_pattern(field))
        if written[0].isdigit() or not (_ONE_FIELD.fullmatch(written) or odd_fields.fullmatch(written)):
            self._parse(written, odd_fields)
        for name in self.names:
            self._check(name, field)

    def _odd_field_pattern(self, field: Field) -> str:
        """Returns what finds the fields that an expression cannot name. Any other star multiplies."""
        if not (self.star and field.selector):
            return _BRACKETED_FIELD
        is_beside = field.selector.keys[-1] is None
        return rf"{_BRACKETED_FIELD}|\^{'?' if is_beside else ''}{_STARRED_FIELD}"

    def _parse(self, written: str, odd_fields: re.Pattern[str]) -> None:
        if re.search(r"\w\*$", written) and not self.star:
            message = Message('"count" has a star, and the field of the reference has none to pair it with')
            right = 'refs."cost*" = { to = "item", as = "spends", count = "amount*" }'
            raise BadSetting(self.setting, message, Message("write {right}", right=right))
        stand_ins = {name: f"_{n}" for n, name in enumerate(odd_fields.findall(written))}
        self.expression = Expression(odd_fields.sub(lambda found: stand_ins[found[0]], written), self.setting)
        meant = {stand_in: name for name, stand_in in stand_ins.items()}
        self.names = [meant.get(name, name) for name in self.expression.names]

    def _check(self, name: str, field: Field) -> None:
        Field(name.replace(VALUE, "$"), self.setting)
        if name.startswith(VALUE) and not field.takes_keys:
            message = Message('"@value" is the value of a key, and this reference takes no keys')
            raise BadSetting(
                self.setting, message, Message("write {right}", right=f'refs."{field.written}~"')
            )


class DeclaredProgression:
    def __init__(self, raw: Json, setting: Path, reference_fields: list[ReferenceField]) -> None:
        self.setting = setting
        self.rank = Field(raw["rank"], (*setting, "rank")) if "rank" in raw else None
        self.inside: str | None = raw.get("inside")
        self.free: list[str | int] = listed(raw.get("free"))
        self.exchange = {
            key: Field(field, (*setting, "exchange", key)) for key, field in raw.get("exchange", {}).items()
        }
        self.limit: Field | Number | None = self.exchange.get("limit")
        if isinstance(limit := raw.get("limit"), str):
            self.limit = Field(limit, (*setting, "limit"))
        elif limit is not None:
            self.limit = exact(limit)
        self.counts: dict[ReferenceField, Count | Number] = {}
        self.grids: dict[ReferenceField, Field] = {}
        for declared in reference_fields:
            self._read_reference(declared)
        named = (self.rank, self.limit, *self.exchange.values())
        self.fields = list(dict.fromkeys(field for field in named if isinstance(field, Field)))
        """Each of these should match something."""
        roles = (reference.role for declared in reference_fields for reference in declared.references)
        self.is_declared = any(role in ROLES for role in roles) or any(
            key in raw for key in ("roots", "exits", "sequence", "inside", "exchange")
        )
        self._is_readable = "files" in raw
        self._check_keys(raw)

    def _read_reference(self, declared: ReferenceField) -> None:
        raw = declared.raw
        for key, roles in _ROLES_OF_KEY.items():
            has_role = any(reference.role in roles for reference in declared.references)
            if raw.get(key) not in (None, False) and not has_role:
                message = Message('{key!r} needs "as" to be one of {roles!r}', key=key, roles=list(roles))
                help = Message("write {right}", right=f'as = "{roles[0]}"')
                raise BadSetting((*declared.setting, key, KEY), message, help)
        has_group = declared.packing and _COUNT_GROUP in declared.packing.groups
        count = raw.get("count", _COUNT_GROUP if has_group else None)
        if isinstance(count, str):
            self.counts[declared] = Count(count, (*declared.setting, "count"), declared.field)
        elif count is not None:
            self.counts[declared] = exact(count)
        if "grid" in raw:
            self.grids[declared] = Field(raw["grid"], (*declared.setting, "grid"))

    def _check_keys(self, raw: Json) -> None:
        for key in ("inside", "limit", "exchange"):
            if key in raw and not self._is_readable:
                message = Message('{key!r} needs the table to have "files"', key=key)
                raise BadSetting((*self.setting, key, KEY), message, Message("add {keys!r}", keys="files"))
        if self.free and self._is_readable and "id" not in raw:
            message = Message('{key!r} needs the table to have an "id"', key="free")
            help = Message("put it in the table of the goods, not in that of what spends them")
            raise BadSetting((*self.setting, "free", KEY), message, help)
        if "limit" in raw and "limit" in self.exchange:
            message = Message("{one!r} cannot go with {other!r}", one="limit", other="exchange.limit")
            raise BadSetting((*self.setting, "limit", KEY), message, Message("delete one of the two"))

    def check_inside(self, tables: Mapping[str, "DeclaredProgression"]) -> None:
        """Raises `BadSetting` unless `inside` names a table whose records can hold others."""
        at = (*self.setting, "inside")
        if self.inside is None:
            return
        if self.inside not in tables:
            message = Message("there is no table {name!r}", name=self.inside)
            raise BadSetting(at, message, unknown_choice(self.inside, list(tables)))
        if not tables[self.inside]._is_readable:
            message = Message('table {name!r} has no "files", so nothing can lie inside it', name=self.inside)
            raise BadSetting(at, message)
