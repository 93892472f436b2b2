"""The server links all tables again after each edit. This lets it skip the work on what did not change."""

from collections.abc import Callable, Hashable, Sequence
from operator import is_
from typing import Any, TypeVar

_Result = TypeVar("_Result")


class Memo:
    def __init__(self) -> None:
        self._entries: dict[Hashable, tuple[Sequence[object], Any]] = {}

    def get(self, key: Hashable, inputs: Sequence[object], compute: Callable[[], _Result]) -> _Result:
        """Returns the last result for a key, if it was worked out from the very same inputs."""
        entry = self._entries.get(key)
        if entry is None or len(entry[0]) != len(inputs) or not all(map(is_, entry[0], inputs)):
            entry = self._entries[key] = inputs, compute()
        result: _Result = entry[1]
        return result
