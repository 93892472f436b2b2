"""Builds a YAML file's value. Where things are written is left to `nodes`, which few runs need."""

from typing import Any

from yaml import (
    AliasEvent,
    MappingEndEvent,
    MappingStartEvent,
    ScalarEvent,
    SequenceEndEvent,
    SequenceStartEvent,
)

from gdlint.documents.document import MAX_DEPTH, SyntaxFault, too_deep
from gdlint.documents.paths import Offsets
from gdlint.documents.yaml.events import events
from gdlint.documents.yaml.scalars import plain_value
from gdlint.language.message import Message

MAX_ALIASED_VALUES = 2_000_000
_CHARACTERS_PER_VALUE = 100
"""A long text counts as several values."""

_TEXT_TAG = "tag:yaml.org,2002:str"
_IN_LIST, _NO_KEY, _MERGE = object(), object(), object()
"""What a container may wait for, other than the value of a key."""


class _PlainValues(dict[str, Any]):
    """Works out the value of each distinct unquoted scalar once."""

    def __missing__(self, text: str) -> Any:
        value = self[text] = plain_value(text)
        return value


class Reader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.has_duplicate_keys = False
        self.aliased_values = 0
        self._anchors: dict[str, Any] = {}
        self._merged: dict[int, list[dict[str, Any]]] = {}
        """What `<<` brings to each object that is still open, by the object's identity."""
        self._sizes: dict[int, tuple[int, int, object]] = {}

    def read(self) -> Any:
        """Raises `SyntaxFault` or `YAMLError`. This is one loop, as a call for each event would be slow."""
        documents: list[Any] = []
        outer: list[tuple[Any, Any, Any]] = []
        container: Any = documents
        key: Any = _IN_LIST
        plain_values, keys = _PlainValues(), dict[str, str]()
        for event in events(self.text):
            event_type = type(event)
            if event_type is ScalarEvent:
                value = event.value
                if key is _NO_KEY:
                    key = _MERGE if value == "<<" and not event.style else keys.setdefault(value, value)
                    if event.anchor:
                        self._anchors[event.anchor] = value
                    continue
                if not event.style and event.tag != _TEXT_TAG:
                    if not value and not outer:
                        continue  # An empty document, as after a last `---`.
                    value = plain_values[value]
                if event.anchor:
                    self._anchors[event.anchor] = value
            elif event_type is MappingStartEvent or event_type is SequenceStartEvent:
                if len(outer) >= MAX_DEPTH:
                    raise too_deep(_start_of(event))
                outer.append((container, key, event))
                container, key = ({}, _NO_KEY) if event_type is MappingStartEvent else ([], _IN_LIST)
                continue
            elif event_type is MappingEndEvent or event_type is SequenceEndEvent:
                value = self._with_merged(container) if self._merged else container
                container, key, event = outer.pop()
                if event.anchor:
                    self._anchors[event.anchor] = value
            elif event_type is AliasEvent:
                value = self._follow(event, len(outer))
            else:
                continue
            if key is _IN_LIST:
                container.append(value)
            elif key is _NO_KEY:
                key = _as_key(value, event)
            elif key is _MERGE:
                self._merged.setdefault(id(container), []).extend(_objects_to_merge(value, event))
                key = _NO_KEY
            else:
                if key in container:
                    self.has_duplicate_keys = True
                container[key] = value
                key = _NO_KEY
        return documents if len(documents) > 1 else next(iter(documents), None)

    def _with_merged(self, container: Any) -> Any:
        for source in self._merged.pop(id(container), ()):
            for key, value in source.items():
                container.setdefault(key, value)
        return container

    def _follow(self, alias: Any, depth: int) -> Any:
        at = Offsets(alias.start_mark.index, alias.end_mark.index)
        if alias.anchor not in self._anchors:
            message = Message("no anchor {name!r} ends above this", name=self.text[at.start + 1 : at.end])
            raise SyntaxFault(
                at, message, Message("define it with &, or put quotes round text that starts with *")
            )
        value = self._anchors[alias.anchor]
        count, height = self._size(value)
        self.aliased_values += count
        if depth + height > MAX_DEPTH:
            raise too_deep(at)
        if self.aliased_values > MAX_ALIASED_VALUES:
            limit = f"{MAX_ALIASED_VALUES:,}"
            raise SyntaxFault(at, Message("aliases bring more than the limit of {limit} values", limit=limit))
        return value

    def _size(self, value: Any) -> tuple[int, int]:
        """Returns how many values and how many levels a value has. `MAX_DEPTH` bounds the recursion."""
        if not isinstance(value, dict | list):
            return 1 + (len(value) // _CHARACTERS_PER_VALUE if isinstance(value, str) else 0), 0
        if id(value) not in self._sizes:
            count, height = 1, 0
            for child in value.values() if isinstance(value, dict) else value:
                child_count, child_height = self._size(child)
                count, height = count + child_count, max(height, child_height)
            self._sizes[id(value)] = count, height + 1, value  # Holding the value keeps its identity unique.
        return self._sizes[id(value)][:2]


def _start_of(event: Any) -> Offsets:
    return Offsets(event.start_mark.index, event.start_mark.index + 1)


def _as_key(value: Any, event: Any) -> str:
    if isinstance(value, dict | list):
        help = Message("put quotes round text that starts with a bracket")
        raise SyntaxFault(_start_of(event), Message("a list or an object cannot be a key"), help)
    return str(value)


def _objects_to_merge(value: Any, event: Any) -> list[dict[str, Any]]:
    objects = value if isinstance(value, list) else [value]
    if not all(isinstance(source, dict) for source in objects):
        raise SyntaxFault(_start_of(event), Message("<< needs an object, or a list of objects"))
    return objects
