"""One entry of a table's `refs`."""

import re
from typing import Any, NamedTuple

from gdlint.core.finding import BadSetting
from gdlint.core.shape import Json, listed, located
from gdlint.documents.paths import KEY, Path
from gdlint.language.message import Message
from gdlint.tables.select.fields import OWN_KEY, Field
from gdlint.tables.select.patterns import patterns_at

OTHERS = "*"
"""In `map`, and in the `to` of a reference with `by`, it stands for every other value."""

_EXCLUSIVE = (("find", "pattern"), *(("logic", other) for other in ("key", "split", "pattern", "find", "by")))


class Logic(NamedTuple):
    """The words that nest conditions. With none, the value is a condition written as text."""

    all: tuple[str, ...] = ()
    any: tuple[str, ...] = ()
    negation: tuple[str, ...] = ()

    @property
    def is_text(self) -> bool:
        return self == Logic()


class Packing:
    """Says how ids are packed into text, such as "1001:5;1002:3"."""

    def __init__(self, raw: Json, setting: Path) -> None:
        self.separators: list[str] = sorted(listed(raw.get("split")), key=len, reverse=True)
        self.separator = re.compile("|".join(map(re.escape, self.separators)))
        self.is_search = "find" in raw
        """With `find`, text around the matches is passed over. A `pattern` must match in full."""
        if self.is_search:
            self.patterns = patterns_at(raw["find"], (*setting, "find"), r"find = '\[item:(?P<id>\w+)\]'")
        else:
            self.patterns = patterns_at(
                raw.get("pattern"), (*setting, "pattern"), r"pattern = '(?P<id>\d+):\d+'"
            )
        self.groups = {group for pattern in self.patterns for group in pattern.groups}


class Reference:
    """What some values refer to, and how. A field with `by` has one for each case."""

    def __init__(self, holder: "ReferenceField", raw: Json, setting: Path) -> None:
        self.holder = holder
        self.field = holder.field
        self.setting = setting
        """Where `to` is written."""
        self.targets: list[str] = listed(raw["to"])
        self.written_targets = located(raw["to"], setting)
        self.role: str = raw.get("as", "uses")
        self.strict: bool = raw.get("strict", False)
        self.key = [
            Field(written, at) for written, at in located(raw.get("key"), holder.setting_of("key", setting))
        ]


class ReferenceField:
    def __init__(self, written: str, raw: Any, field_setting: Path, setting: Path, empty: list[Any]) -> None:
        """`setting` is where this entry is written, which is in a list if the field has several."""
        to_setting = (*setting, "to") if isinstance(raw, dict) else setting
        self.raw: Json = raw if isinstance(raw, dict) else {"to": raw}
        self.setting = setting
        self.field = Field(written, (*field_setting, KEY))
        self._refuse_clashing_keys()
        raw = self.raw
        self.packing = Packing(raw, setting) if raw.keys() & {"split", "pattern", "find"} else None
        self.logic = _logic(raw.get("logic"))
        self.is_relative: bool = raw.get("relative", False)
        self.map: dict[str, str | int] = raw.get("map", {})
        self.by = Field(raw["by"], (*setting, "by")) if "by" in raw else None
        self.cases = self._read_cases(to_setting)
        """What each value of the `by` field refers to, by its spelling. None stands for "no id"."""
        self.references = [reference for reference in self.cases.values() if reference]
        is_text = self.packing is not None or (self.logic is not None and self.logic.is_text)
        self.as_text = is_text or self.field.takes_keys or written == OWN_KEY
        """Whether its names are text that matches an integer by its decimal spelling."""
        self.none = frozenset([*empty, *listed(raw.get("ignore")), ""])
        """The values that refer to nothing."""
        self._check_key()

    def setting_of(self, key: str, to_setting: Path) -> Path:
        """Returns where a case's key is written: beside its own `to`, or else for all the cases."""
        case = self.raw["to"].get(to_setting[-2]) if isinstance(self.raw["to"], dict) else None
        return (*to_setting[:-1], key) if isinstance(case, dict) and key in case else (*self.setting, key)

    def _read_cases(self, setting: Path) -> dict[str, Reference | None]:
        raw, to = self.raw, self.raw["to"]
        if isinstance(to, dict) != bool(self.by):
            right = 'by = "type", to = { ITEM = "item", HERO = "hero" }'
            message = Message('"by" and a "to" that maps its values go together')
            raise BadSetting(setting, message, Message("write {right}", right=right))
        if not isinstance(to, dict):
            return {OTHERS: Reference(self, raw, setting)}
        cases: dict[str, Reference | None] = {}
        for value, case in to.items():
            if isinstance(case, dict):
                cases[value] = Reference(self, raw | case, (*setting, value, "to"))
            else:
                cases[value] = Reference(self, raw | {"to": case}, (*setting, value)) if case else None
        return cases

    def _refuse_clashing_keys(self) -> None:
        for one, other in _EXCLUSIVE:
            if self.raw.get(one) and self.raw.get(other):
                message = Message("{one!r} cannot go with {other!r}", one=one, other=other)
                help = Message("delete one, or declare the field twice, as a list of inline tables")
                raise BadSetting((*self.setting, other, KEY), message, help)

    def _check_key(self) -> None:
        patterns = self.packing.patterns if self.packing else []
        for reference in self.references:
            if reference.key and self.as_text and not patterns and self.field.written != OWN_KEY:
                message = Message('"key" selects objects, so it cannot go with ~ or with "split" alone')
                raise BadSetting(reference.key[0].setting, message)
            for pattern in patterns:
                if not any(field.written in pattern.groups for field in reference.key):
                    pattern.require_group("id")


def _logic(written: Any) -> Logic | None:
    if not written:
        return None
    if written == "text":
        return Logic()
    words = {"all": "and", "any": "or", "not": "not"} if written is True else written
    return Logic(*(tuple(listed(words.get(key))) for key in ("all", "any", "not")))


def declare_fields(refs: Json, setting: Path, empty: list[Any]) -> list[ReferenceField]:
    """A field's list holds either the names of tables, or several declarations."""
    fields = []
    for written, raw in refs.items():
        at = (*setting, written)
        if isinstance(raw, list) and any(isinstance(entry, dict) for entry in raw):
            fields += [ReferenceField(written, entry, at, (*at, n), empty) for n, entry in enumerate(raw)]
        else:
            fields.append(ReferenceField(written, raw, at, at, empty))
    return fields
