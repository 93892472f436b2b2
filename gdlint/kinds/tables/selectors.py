"""JSONPath, applied to all of a file's records at once.

The library parses. Names and wildcards, which are most of the work, then take one list comprehension
each; filters, slices and indices go to the library.
"""

import json
import re
from functools import cached_property
from typing import Any

from jsonpath_rfc9535 import JSONPathEnvironment, JSONPathError, JSONPathNode
from jsonpath_rfc9535.segments import JSONPathRecursiveDescentSegment
from jsonpath_rfc9535.selectors import JSONPathSelector, NameSelector, WildcardSelector

from gdlint.core.finding import BadSetting
from gdlint.language.message import Message
from gdlint.syntax.paths import KEY, Path
from gdlint.syntax.reader import MAX_DEPTH

Hit = tuple[int, Path, Any]
"""The number of the record that it was found in, its path, and its value."""

OWN_KEY = "@key"
"""The field that stands for a record's key, or its index, in its parent."""

_PLAIN_KEY = re.compile(r"""[^.\[\]*$@?'"~]+""")


_TEXT_OR_NAME = re.compile(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|(\.?)\.((?:\w|[^\x00-\x7f])+)""")


class _Environment(JSONPathEnvironment):
    max_recursion_depth = MAX_DEPTH + 1


_ENVIRONMENT = _Environment()


class Selector:
    def __init__(self, written: str, setting: Path, *, from_root: bool = False) -> None:
        """A field of a record or, `from_root`, a whole JSONPath. `setting` is where it is written."""
        self.written = written
        self.setting = setting
        self.takes_keys = written.endswith("~") and not from_root
        try:
            query = written if from_root else _field_query(written.removesuffix("~"))
            self._segments = _ENVIRONMENT.compile(_TEXT_OR_NAME.sub(_bracketed, query)).segments
        except (JSONPathError, ValueError, ArithmeticError, LookupError, RecursionError) as error:
            message = Message(
                "{selector!r} is not valid JSONPath: {reason}",
                selector=written,
                reason=str(error).partition(", line")[0],
            )
            if from_root:
                raise BadSetting(
                    setting, message, Message("start at the file's root, as in $[*] or $.units[*]")
                ) from None
            help = Message("start at the record, as in name, army[*].unit, ..goto or ['odd key']")
            raise BadSetting(setting, message, help) from None

    def may_match(self, text: str) -> bool:
        """False if a key that it searches for at every depth is nowhere in a file's text."""
        return all(key in text or "\\u" in text for key in self._deep_keys)

    @cached_property
    def _deep_keys(self) -> list[str]:
        deep = (segment for segment in self._segments if isinstance(segment, JSONPathRecursiveDescentSegment))
        only = (segment.selectors[0] for segment in deep if len(segment.selectors) == 1)
        return [one.name for one in only if isinstance(one, NameSelector) and one.name.isidentifier()]

    def select(self, records: list[Hit]) -> list[Hit]:
        """What it names in each record. A record's number must be its place in `records`."""
        if self.written == OWN_KEY:
            return [(n, (*path, KEY), path[-1]) for n, path, _ in records if path[1:]]
        hits = records

        for segment in self._segments:
            if isinstance(segment, JSONPathRecursiveDescentSegment):
                hits = _containers(hits)
            chosen = [_children(selector, hits, records) for selector in segment.selectors]
            hits = chosen[0] if len(chosen) == 1 else distinct([hit for some in chosen for hit in some])
        return hits

    def unwrap(self, hits: list[Hit]) -> list[Hit]:
        """The values in some hits: the items of lists, nested or not, or with `~` the keys of objects."""
        while list in {type(value) for _, _, value in hits}:
            hits = [
                item
                for record, path, value in hits
                for item in (
                    [(record, (*path, n), child) for n, child in enumerate(value)]
                    if type(value) is list
                    else [(record, path, value)]
                )
            ]
        if self.takes_keys:
            return [
                (n, (*path, key, KEY), key) for n, path, value in hits if type(value) is dict for key in value
            ]
        return hits


def as_records(hits: list[Hit]) -> list[Hit]:
    """Numbered by their places, so that fields can be selected in them."""
    return [(number, path, value) for number, (_, path, value) in enumerate(hits)]


def distinct(hits: list[Hit]) -> list[Hit]:
    return list({hit[:2]: hit for hit in hits}.values())


def _bracketed(found: re.Match[str]) -> str:
    """The library refuses a name such as `.名称`, which the RFC allows, but takes `['名称']`."""
    dot, name = found[1], found[2]
    return f"{dot * 2}['{name}']" if name and not name.isascii() else found[0]


def _field_query(field: str) -> str:
    if _PLAIN_KEY.fullmatch(field):
        return f"$[{json.dumps(field, ensure_ascii=False)}]"
    if field == OWN_KEY:
        return "$"
    if field.startswith("$"):
        return field
    return f"${field}" if field.startswith(("[", "..")) or not field else f"$.{field}"


def _children(selector: JSONPathSelector, hits: list[Hit], records: list[Hit]) -> list[Hit]:
    if isinstance(selector, NameSelector):
        name, step = selector.name, (selector.name,)
        return [
            (n, path + step, value[name]) for n, path, value in hits if type(value) is dict and name in value
        ]
    if isinstance(selector, WildcardSelector):
        return [
            (n, (*path, step), child)
            for n, path, value in hits
            for step, child in (
                value.items() if type(value) is dict else enumerate(value) if type(value) is list else ()
            )
        ]
    return [
        (n, path + node.location, node.value)
        for n, path, value in hits
        for node in selector.resolve(JSONPathNode(value=value, location=(), parent=None, root=records[n][2]))
    ]


def _containers(hits: list[Hit]) -> list[Hit]:
    """Every object and list in or below the hits, shallowest first."""
    found = [hit for hit in hits if type(hit[2]) in (dict, list)]
    for record, path, value in found:
        for step, child in value.items() if type(value) is dict else enumerate(value):
            if type(child) is dict or type(child) is list:
                found.append((record, (*path, step), child))
    return found
