"""JSONPath, applied to all of a file's records at once.

The library parses. Names and wildcards, which are most of the work, then take one pass each; filters,
slices and indices go to the library.
"""

import json
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from jsonpath_rfc9535 import JSONPathEnvironment, JSONPathError, JSONPathNode
from jsonpath_rfc9535.segments import JSONPathRecursiveDescentSegment, JSONPathSegment
from jsonpath_rfc9535.selectors import FilterSelector, JSONPathSelector, NameSelector, WildcardSelector

from gdlint.core.finding import BadSetting
from gdlint.core.globs import id_matcher
from gdlint.documents.document import MAX_DEPTH
from gdlint.documents.paths import Path
from gdlint.language.message import Message
from gdlint.tables.select.filters import FilterTest, TimedTest
from gdlint.tables.select.matches import Matches, concatenated

_STARRED = "\uf8ff"
"""Marks a name whose star is a wildcard, on its way through the library's parser."""
_PLAIN_KEY = re.compile(r"""[^.\[\]$@?'"~]+""")
_TEXT_OR_NAME = re.compile(
    r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|\d\.\d[\d.eE+-]*(?=[\s\])&|<>=!,])|(\.?)\.((?:[\w*#:-]|[^\x00-\x7f])+)"""
)


class _Environment(JSONPathEnvironment):
    max_recursion_depth = MAX_DEPTH + 1


_ENVIRONMENT = _Environment()
_ENVIRONMENT.function_extensions |= {"match": TimedTest(is_search=False), "search": TimedTest(is_search=True)}


class Selector:
    def __init__(self, written: str, setting: Path, *, from_root: bool = False) -> None:
        """It starts at a record or, `from_root`, is strict JSONPath. It is written at `setting`."""
        self.written = written
        self.setting = setting
        self._is_strict = from_root
        self._segments = self._parse()
        selectors = [selector for segment in self._segments for selector in segment.selectors]
        self._filters = {id(one): FilterTest(one) for one in selectors if isinstance(one, FilterSelector)}
        self._starred: dict[str, Callable[[object], bool]] = {
            name: id_matcher([name.removeprefix(_STARRED)])
            for name in map(_name_of, selectors)
            if name and name.startswith(_STARRED)
        }
        self._deep_segments = list(filter(_is_deep, self._segments))

    @property
    def starred_names(self) -> list[str]:
        """The names with a star, such as `item*Id`."""
        return [name.removeprefix(_STARRED) for name in self._starred]

    @property
    def keys(self) -> list[str | None]:
        """The one key that each segment names, or None for a segment that takes anything else."""
        names = (_name_of(one.selectors[0]) if len(one.selectors) == 1 else None for one in self._segments)
        return [None if name in self._starred else name for name in names]

    @property
    def alternatives(self) -> list[str]:
        """The names that share a segment with others, as in `['cost','buy']`."""
        shared = (
            one for segment in self._segments if len(segment.selectors) > 1 for one in segment.selectors
        )
        return list(filter(None, map(_name_of, shared)))

    @property
    def is_deep(self) -> bool:
        return bool(self._deep_segments)

    @property
    def names_one_field(self) -> bool:
        """Whether it ends in one key, so that whatever it finds was meant."""
        keys = list(zip(self._segments, self.keys, strict=True))
        while keys and isinstance(keys[-1][0].selectors[0], WildcardSelector):
            keys.pop()
        return bool(keys) and keys[-1][1] is not None and not self.is_deep

    @property
    def takes_every_item(self) -> bool:
        """Whether it ends in `..*`, and so selects the items of each list that it selects."""
        last = self._segments[-1:]
        return bool(last) and _is_deep(last[0]) and isinstance(last[0].selectors[0], WildcardSelector)

    @property
    def may_repeat(self) -> bool:
        """Whether it may reach one value by two ways."""
        deep = self._deep_segments[:-1] if self.takes_every_item else self._deep_segments
        has_open_descent = any(None in map(_name_of, segment.selectors) for segment in deep)
        return len(self._deep_segments) > 1 or has_open_descent

    def select(self, records: Matches) -> Matches:
        if not all(map(records.source.may_contain, self._deep_keys())):
            return records.subset([])
        matches = records
        for segment in self._segments:
            if not matches:
                break
            if _is_deep(segment):
                matches = matches.containers()
            through_lists = not (self._is_strict or _is_deep(segment))
            chosen = [
                self._choose(selector, matches, records, through_lists) for selector in segment.selectors
            ]
            matches = concatenated(chosen)
            if _may_overlap(segment):
                matches = matches.distinct()
        return matches

    def _deep_keys(self) -> list[str]:
        """Returns the keys that it searches for at every depth. A file without one need not be searched."""
        if not self._deep_segments:
            return []
        pairs = zip(self._segments, self.keys, strict=True)
        return [key for segment, key in pairs if key is not None and _is_deep(segment)]

    def _choose(
        self, selector: JSONPathSelector, matches: Matches, records: Matches, through_lists: bool
    ) -> Matches:
        if isinstance(selector, NameSelector):
            objects = matches.flattened() if through_lists else matches
            if selector.name not in self._starred:
                return objects.member(selector.name)
            objects = objects.of_types(frozenset([dict]))
            keys = objects.keys().values
            fitting = set(filter(self._starred[selector.name], set(keys)))
            return objects.children().where(map(fitting.__contains__, keys))
        if isinstance(selector, WildcardSelector):
            return matches.children()
        if isinstance(selector, FilterSelector):
            children = matches.children()
            try:
                return children.where(self._filters[id(selector)].passes(children, records))
            except BadSetting as bad:
                raise BadSetting(self.setting, bad.message, bad.help) from None
        nodes = [list(selector.resolve(_node(value))) for value in matches.values]
        groups = [[node.value for node in group] for group in nodes]
        return matches.spread(groups, lambda parent, offset: nodes[parent][offset].location)

    def _parse(self) -> tuple[JSONPathSegment, ...]:
        try:
            query = self.written if self._is_strict else _field_query(self.written)
            return _segments_of(_TEXT_OR_NAME.sub(self._bracketed, query))
        except (JSONPathError, ValueError, ArithmeticError, LookupError, RecursionError) as error:
            reason = str(error).partition(", line")[0]
            message = Message(
                "{selector!r} is not valid JSONPath: {reason}", selector=self.written, reason=reason
            )
            if self._is_strict:
                help = Message("start at the file's root, as in $[*] or $.units[*]")
            else:
                help = Message("start at the record, as in name, army[*].unit, ..goto or ['odd key']")
            raise BadSetting(self.setting, message, help) from None

    def _bracketed(self, found: re.Match[str]) -> str:
        """The library refuses a name such as `.名称`, which the RFC allows, but takes `['名称']`."""
        dots, name = (found[1] or "") * 2, found[2]
        if not name or name == "*" or (name.isascii() and (self._is_strict or name.isidentifier())):
            return found[0]
        return f"{dots}['{_STARRED if '*' in name and not self._is_strict else ''}{name}']"


@lru_cache(maxsize=1024)
def _segments_of(query: str) -> tuple[JSONPathSegment, ...]:
    """Many tables have the same fields, and the library's parser is slow."""
    return tuple(_ENVIRONMENT.compile(query).segments)


def _field_query(field: str) -> str:
    if _PLAIN_KEY.fullmatch(field) and field != "*":
        return f"$[{json.dumps(_STARRED + field if '*' in field else field, ensure_ascii=False)}]"
    if field.startswith("$"):
        return field
    return f"${field}" if field.startswith(("[", "..")) or not field else f"$.{field}"


def _name_of(selector: JSONPathSelector) -> str | None:
    return selector.name if isinstance(selector, NameSelector) else None


def _is_deep(segment: JSONPathSegment) -> bool:
    return isinstance(segment, JSONPathRecursiveDescentSegment)


def _may_overlap(segment: JSONPathSegment) -> bool:
    names = set(map(_name_of, segment.selectors))
    return len(segment.selectors) > 1 and (None in names or len(names) < len(segment.selectors))


def _node(value: Any) -> JSONPathNode:
    return JSONPathNode(value=value, location=(), parent=None, root=value)
