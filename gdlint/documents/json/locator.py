"""Finds where a path is in the text, reading only the containers on the way."""

import re
from bisect import bisect_right
from itertools import islice
from typing import Any, NamedTuple

import orjson

from gdlint.documents.json.deviations import Leniency
from gdlint.documents.json.reader import Reader
from gdlint.documents.paths import KEY, Offsets, Path, Span, Step

_STRIDE = 32
_MOST_KEYS_SEARCHED = 100
_CONTAINERS = (dict, list)
_CHARACTER = re.compile(r"\\u[dD][89abAB]..\\u....|\\u....|\\.|.", re.DOTALL)
_CLOSERS: dict[type, re.Pattern[str]] = {dict: re.compile("}"), list: re.compile("]")}


class Member(NamedTuple):
    key: Offsets | None
    start: int
    value: Any

    @property
    def first(self) -> int:
        return self.key.start if self.key else self.start


class Locator:
    def __init__(self, read: Reader, root: Any) -> None:
        """`read` is the reader that gave `root`."""
        self.text = text = read.aligned_text
        # A reader of our own, so that no deviation is noted twice.
        self._reader = Reader(text)
        self._reader.ends = read.ends
        self._root = Member(None, self._reader.skip_space(0), root)
        self._lost_keys = {earlier.start for _, earlier, _ in read.duplicate_keys}
        escapes_brackets = "\\" in text and re.search(r"\\u00[57][dD]", text)
        has_comments = text is read.text and Leniency.COMMENT in read.deviations
        self._brackets_match = not (read.ends or escapes_brackets or has_comments)
        self._objects: dict[int, dict[str, Member]] = {}
        self._ends: dict[int, int] = {}
        self._strides: dict[int, list[int]] = {}
        self._items: dict[int, list[int]] = {}

    def member(self, path: Path) -> Member:
        """Returns the value at a path or, where the path leads nowhere, the last one on the way."""
        member = self._root
        for step in path:
            if isinstance(step, str) and isinstance(member.value, dict) and step in member.value:
                member = self._members(member, step)[step]
            elif isinstance(step, int) and isinstance(member.value, list) and step < len(member.value):
                member = self._item(member, step)
            else:
                break
        return member

    def end(self, member: Member) -> int:
        if not isinstance(member.value, _CONTAINERS):
            return self._reader.skip_value(member.start)
        if member.start not in self._ends:
            self._ends[member.start] = self._end(member.start, [member.value])
        return self._ends[member.start]

    def token(self, path: Path) -> Offsets:
        """Returns what a designer would edit: a scalar, else a container's key, else its bracket."""
        part, member = path[-1] if path else None, self.member(path)
        is_container = isinstance(member.value, _CONTAINERS)
        if member.key and isinstance(part, Span) and path[-2] is KEY:
            return self._inside(member.key, str(path[-3]), part)
        if member.key and (part is KEY or is_container):
            return member.key
        if is_container:
            return Offsets(member.start, member.start + 1)
        whole = Offsets(member.start, self._reader.skip_value(member.start))
        return self._inside(whole, member.value, part) if isinstance(part, Span) else whole

    def path_at(self, offset: int) -> Path:
        """Returns the innermost value at an offset. The path ends in `KEY` if the offset is on its key."""
        path: Path = ()
        member = self._root
        while found := self._child_at(member, offset):
            step, member = found
            path = (*path, step)
            if member.key and offset <= member.key.end:
                return (*path, KEY)
        return path

    def container_at(self, offset: int, longest: int) -> tuple[Path, Offsets] | None:
        """Returns the outermost short container that an offset is inside, if it is quick to find."""
        path: Path = ()
        member = self._root
        while _is_quick_to_search(member.value) and (found := self._child_at(member, offset)):
            step, member = found
            path, start, end = (*path, step), member.start, self.end(member)
            if isinstance(member.value, _CONTAINERS) and start < offset < end <= start + longest:
                return path, Offsets(start, end)
        return None

    def learn_from(self, earlier: "Locator", start: int, end: int, new_end: int) -> None:
        """Takes the offsets that were found in an earlier text, which differs only in one container."""

        def moved(offset: int) -> int:
            return offset if offset <= start else offset + new_end - end

        for first, last in earlier._ends.items():
            if not start <= first < end:
                self._ends[moved(first)] = moved(last)
        for first, strides in earlier._strides.items():
            if not start <= first < end:
                self._strides[moved(first)] = list(map(moved, strides))

    def _child_at(self, parent: Member, offset: int) -> tuple[Step, Member] | None:
        before: list[tuple[Step, Member]] = []
        if isinstance(parent.value, dict):
            children = ((key, self._members(parent, key)[key]) for key in parent.value)
            before = [(key, child) for key, child in children if child.first <= offset]
        elif isinstance(parent.value, list):
            count = bisect_right(range(len(parent.value)), offset, key=lambda n: self._item(parent, n).start)
            before = [(count - 1, self._item(parent, count - 1))] if count else []
        nearest = max(before, key=lambda pair: pair[1].start, default=None)
        return nearest if nearest and offset <= self.end(nearest[1]) else None

    def _inside(self, string: Offsets, value: str, span: Span) -> Offsets:
        quote = self.text.startswith('"', string.start)  # A key may have none.
        first = string.start + quote
        if string.end - quote - first == len(value):
            return Offsets(first + span.start, first + span.end)
        characters = islice(_CHARACTER.finditer(self.text, first, string.end), span.end + 1)
        starts = [character.start() for character in characters]
        return Offsets(starts[span.start], starts[span.end])

    def _members(self, parent: Member, wanted: str) -> dict[str, Member]:
        """Returns an object's members, read no further than the one that is wanted."""
        members = self._objects.setdefault(parent.start, {})
        if wanted in members:
            return members
        reader, last = self._reader, next(reversed(members.values()), None)
        at = reader.next_member(self.end(last), "}") if last else reader.skip_space(parent.start + 1)
        while True:
            key, key_end, start = reader.key(at)
            last = Member(Offsets(at, key_end), start, parent.value[key])
            if at not in self._lost_keys:
                members[key] = last
                if key == wanted:
                    return members
            at = reader.next_member(self.end(last), "}")

    def _item(self, parent: Member, index: int) -> Member:
        """Leaps a stride at a time, then steps to the item."""
        items, (stride, rest) = parent.value, divmod(index, _STRIDE)
        if not (strides := self._strides.get(parent.start)):
            strides = self._strides[parent.start] = [self._reader.skip_space(parent.start + 1)]
        for done in range(len(strides) - 1, stride):
            strides.append(self._after(strides[-1], items[done * _STRIDE : (done + 1) * _STRIDE]))
        starts = self._items.setdefault(strides[stride], [strides[stride]])
        while len(starts) <= rest:
            starts.append(self._reader.next_member(self._reader.skip_value(starts[-1]), "]"))
        return Member(None, starts[rest], items[index])

    def _after(self, start: int, items: list[Any]) -> int:
        return self._reader.next_member(self._end(start, items), "]")

    def _end(self, start: int, values: list[Any]) -> int:
        """Returns where a run of values ends. Counting closing brackets is far cheaper than parsing."""
        if self._brackets_match and (closer := _CLOSERS.get(type(values[-1]))):
            count = orjson.dumps(values).count(closer.pattern.encode(), 0, -1)
            return next(islice(closer.finditer(self.text, start), count - 1, None)).end()
        for _ in values[1:]:
            start = self._reader.next_member(self._reader.skip_value(start), "]")
        return self._reader.skip_value(start)


def _is_quick_to_search(value: Any) -> bool:
    """Keys and scalars are stepped over one by one, which takes longer than parsing them all."""
    if isinstance(value, list):
        return bool(value) and isinstance(value[-1], _CONTAINERS)
    return isinstance(value, dict) and len(value) <= _MOST_KEYS_SEARCHED
