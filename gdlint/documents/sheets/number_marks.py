"""Numbers as much of Europe writes them: `1.200,5`, with a decimal comma and points between thousands."""

import re
from collections.abc import Iterator
from typing import Any

_GROUPED = r"[1-9][0-9]{0,2}(?:[. \xa0\u202f][0-9]{3})+"
_is_comma_style = re.compile(rf"-?(?:{_GROUPED}(?:,[0-9]+)?|(?:0|[1-9][0-9]*),[0-9]+)").fullmatch
_is_either_style = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}").fullmatch
_is_decimal = re.compile(r"-?[0-9]*\.[0-9]+").fullmatch
_THREE_DIGITS_AFTER_A_POINT = re.compile(r"\.[0-9]{3}(?![\w.])")
_TO_POINT_STYLE = str.maketrans(",", ".", ". \xa0\u202f")


def in_point_style(cell: Any) -> Any:
    """Returns `1.200,5` as `1200.5`, and a cell that is no such number as it is."""
    return cell.translate(_TO_POINT_STYLE) if isinstance(cell, str) and _is_comma_style(cell) else cell


def may_be_ambiguous(text: str, separator: str) -> bool:
    """Returns False for most files, cheaply. Where commas part the cells, they are no decimal marks."""
    return separator != "," and _THREE_DIGITS_AFTER_A_POINT.search(text) is not None


def ambiguous_cells(columns: dict[int, list[str]], separator: str) -> Iterator[tuple[int, list[int]]]:
    """Yields each column in which a cell such as `1.200` may be a thousand, with the indices of those cells.

    That is so beside a cell such as `2,5`. It is also so between semicolons, which a spreadsheet writes where
    the comma is the decimal mark, unless a cell such as `0.5` shows that this file has decimal points.
    """
    texts = {column: set(cells) for column, cells in columns.items()}
    is_point_likely = separator != ";" or any(
        _is_decimal(text) and not _is_either_style(text) for own in texts.values() for text in own
    )
    for column, own in texts.items():
        ambiguous = set(filter(_is_either_style, own))
        if ambiguous and (not is_point_likely or any(map(_is_comma_style, own - ambiguous))):
            yield column, [index for index, text in enumerate(columns[column]) if text in ambiguous]
