"""Says whether two values mean the same, however each was written."""

from collections.abc import Container, Hashable, Iterable
from typing import Any, NamedTuple

from gdlint.documents.document import Document


class Sameness(NamedTuple):
    """What the formats of two values cannot tell apart."""

    by_spelling: bool = False
    """A sheet cannot tell `1001` from `"1001"`, a blank from `null`, or a list of one from its item."""
    text_key: str | None = None
    """An element that has only this key stands for its text."""

    @classmethod
    def among(cls, documents: Iterable[Document]) -> "Sameness":
        sameness = cls()
        for document in documents:
            by_spelling = sameness.by_spelling or document.matches_by_spelling
            sameness = cls(by_spelling, sameness.text_key or document.text_key)
        return sameness

    def holds(self, one: Any, other: Any) -> bool:
        # Python takes `True` for 1, so `==` alone would not do.
        return repr(one) == repr(other) or self.key(one) == self.key(other)

    def key(self, value: Any) -> Hashable:
        """Returns what all the ways to write a value have in common. A key that holds `null` is no key."""
        if isinstance(value, dict):
            members = {name: key for name, member in value.items() if (key := self.key(member)) is not None}
            if self.text_key and members.keys() == {self.text_key}:
                return members[self.text_key]
            return None if self.by_spelling and not members else frozenset(members.items())
        if isinstance(value, list):
            return self._key_of_items(list(map(self.key, value)))
        return self._key_of_scalar(value)

    def plain(self, value: Any) -> Any:
        """Returns a value for a reader: where the format has elements, without its lists of one."""
        if self.text_key and isinstance(value, dict):
            return {name: self.plain(member) for name, member in value.items()}
        if self.text_key and isinstance(value, list):
            return self.plain(value[0]) if len(value) == 1 else list(map(self.plain, value))
        return value

    def _key_of_items(self, keys: list[Hashable]) -> Hashable:
        if not self.by_spelling:
            return tuple(keys)
        while keys and keys[-1] is None:
            keys.pop()
        if len(keys) > 1:
            return tuple(keys)
        return keys[0] if keys else None

    def _key_of_scalar(self, value: Any) -> Hashable:
        if value is None or (self.by_spelling and value == ""):
            return None
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        elif isinstance(value, str):  # Git may change the line ends inside a text that has several lines.
            value = value.replace("\r\n", "\n")
        if not self.by_spelling:
            return repr(value)
        # A spreadsheet keeps fifteen digits, and the rest of a formula's result may differ with each save.
        spelling = f"{value:.15g}" if isinstance(value, float) else str(value)
        return spelling.lower() if spelling.lower() in ("true", "false") else spelling


def traits_of(value: Any, id_keys: Container[str | None] = ()) -> set[Hashable]:
    """Returns each innermost value of a record with its key. They tell it under another id, or with none."""
    if isinstance(value, dict):
        value = {name: member for name, member in value.items() if name not in id_keys}
    traits: set[Hashable] = set()
    pending = [("", value)]
    for name, member in pending:
        if isinstance(member, dict):
            pending += member.items()
        elif isinstance(member, list):
            pending += [(name, item) for item in member]
        elif (key := _LOOSEST.key(member)) is not None:
            traits.add((name, key))
    return traits


_LOOSEST = Sameness(by_spelling=True)
