"""An XML text with elements in it, such as `Got <b>{0}</b>`, is written in several pieces."""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import accumulate
from typing import Any

from gdlint.documents.paths import Path, Span


class Markup:
    def __init__(self, element: dict[str, Any], text_key: str) -> None:
        # The element's own attributes, such as its key, are no part of the text.
        content = {key: value for key, value in element.items() if key == text_key or type(value) is list}
        pieces = list(_pieces(content, ()))
        self.text = "\n".join(text for _, text in pieces)
        """All the pieces, and the attributes of the elements within, though not in their written order."""
        self.is_list = text_key not in element and any(len(namesakes) > 1 for namesakes in content.values())
        """It only holds several elements of one name, which may well be texts each, such as plural forms."""
        self._paths = [path for path, _ in pieces]
        self._starts = list(accumulate((len(text) + 1 for _, text in pieces), initial=0))

    def steps_to(self, span: Span) -> Path:
        """Returns the path from the element to a span of `text`."""
        index = bisect_right(self._starts, span.start) - 1
        start, end = self._starts[index], min(span.end, self._starts[index + 1] - 1)
        return (*self._paths[index], Span(span.start - start, end - start))


def _pieces(value: Any, path: Path) -> Iterator[tuple[Path, str]]:
    if type(value) is str:
        yield path, value
    elif type(value) in (dict, list):
        for step, child in value.items() if type(value) is dict else enumerate(value):
            yield from _pieces(child, (*path, step))
