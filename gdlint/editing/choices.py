"""Describes what completion offers."""

import json
from collections.abc import Callable, Iterable
from enum import Enum
from typing import NamedTuple

from gdlint.core.shape import Json, listed
from gdlint.documents.edits import TextEdit
from gdlint.language.message import Message


class Sort(Enum):
    ID = "id"
    KEY = "key"
    VALUE = "value"


class Choice(NamedTuple):
    label: str
    sort: Sort
    edit: TextEdit
    detail: Message | None = None

    @classmethod
    def of(
        cls, value: object, sort: Sort, write: Callable[[object], TextEdit], detail: Message | None = None
    ) -> "Choice":
        return cls(value if isinstance(value, str) else json.dumps(value), sort, write(value), detail)


def distinct(choices: Iterable[Choice]) -> list[Choice]:
    """Returns the first of each set of choices that write the same."""
    by_text: dict[str, Choice] = {}
    for choice in choices:
        by_text.setdefault(choice.edit.text, choice)
    return list(by_text.values())


def description(schema: Json) -> Message | None:
    return Message(schema["description"]) if "description" in schema else None


def fixed_values(schema: Json) -> list[object]:
    """Returns the values that a schema lists."""
    truths = [True, False] if "boolean" in listed(schema.get("type")) else []
    # An example of a pattern, such as a date, shows a form and is no choice.
    examples = [] if "pattern" in schema else schema.get("examples", [])
    return [*schema.get("enum", []), *examples, *truths]
