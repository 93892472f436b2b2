"""Reads text such as "1001:5;1002:3" as columns of its pieces."""

import re
from collections import Counter
from collections.abc import Iterator

from gdlint.inference.columns import Column, Form, Place
from gdlint.inference.numbers import are_much_larger, is_number
from gdlint.inference.shapes import sample

BLANKS = ("0", "-1")

_PARTING = ";；|,，、&+"
_MARKS = re.compile(rf"[{_PARTING}:：*#=]|(?<=\d)[_x×-](?=\d)")
_BINDING = ":：*#=_x×"
"""These join an id to its count. The others usually part one piece from the next."""
_NUMBERS = (r"\d+", r"-?\d+(?:\.\d+)?")
_WIDEST = 4


def unpacked(column: Column) -> Iterator[Column]:
    """One column for each position in a piece."""
    texts = [text for text in sample(list(column.counts)) if text not in BLANKS]
    if column.place.form is Form.KEYS or not texts or not (layout := _layout(texts)):
        return
    split, joint = layout
    rows = [piece.split(joint) if joint else [piece] for text in texts for piece in _pieces(text, split)]
    width, usual = Counter(map(len, rows)).most_common(1)[0] if rows else (0, 0)
    if not 0 < width <= _WIDEST or usual < 0.8 * len(rows):
        return
    slots = [_slot([row[position] for row in rows if len(row) == width], joint) for position in range(width)]
    separators = _separators(split, texts) if split else ()
    for position in range(width):
        marked = [f"(?P<id>{slot})" if other == position else slot for other, slot in enumerate(slots)]
        pattern = _escaped(joint).join(marked) if joint else ""
        form = Form.LISTED if width == 1 else Form.LATER if position else Form.FIRST
        if not position or _may_be_ids([row[position] for row in rows if len(row) == width]):
            yield Column(_ids(column.place, separators, pattern)._replace(form=form), separators, pattern)


def _separators(mark: str, texts: list[str]) -> tuple[str, ...]:
    is_spaced = sum(f"{mark} " in text for text in texts) > sum(mark in text for text in texts) / 4
    return (f"{mark} ", mark) if is_spaced else (mark,)


def _may_be_ids(cells: list[str]) -> bool:
    """Small numbers after the first cell are counts, and not worth unpacking."""
    return not all(is_number(cell) and len(cell) < 3 for cell in cells)


def _ids(place: Place, separators: tuple[str, ...], pattern: str) -> Place:
    """As `check` will read them. A piece that does not match stands whole."""
    separator = "|".join(map(re.escape, sorted(separators, key=len, reverse=True)))
    values, owners = [], []
    for text, owner in zip(map(str, place.values), place.owners, strict=True):
        for piece in filter(None, re.split(separator, text) if separator else [text]):
            found = re.fullmatch(pattern, piece) if pattern else None
            values.append((found["id"] or "") if found else piece)
            owners.append(owner)
    return place._replace(values=values, owners=owners)


def _pieces(text: str, split: str) -> list[str]:
    return [piece.strip() for piece in (text.split(split) if split else [text]) if piece.strip()]


def _layout(texts: list[str]) -> tuple[str, str] | None:
    """What parts the pieces, and what joins the cells of one. A rare mark is a slip of the hand."""
    counts = Counter(mark for text in texts for mark in sorted(set(_MARKS.findall(text.strip(_PARTING)))))
    marks = [mark for mark, count in counts.most_common(2) if count >= len(texts) / 20]
    if not marks:
        return None
    for joint in sorted(marks, key=lambda mark: mark not in _BINDING):
        split = "".join(mark for mark in marks if mark != joint)
        if _joins(joint, [piece for text in texts for piece in _pieces(text, split)], bool(split)):
            return split, joint
    return next(((mark, "") for mark in marks if mark not in _BINDING), None)


def _joins(joint: str, pieces: list[str], is_split: bool) -> bool:
    widths = Counter(piece.count(joint) for piece in pieces)
    joints, usual = widths.most_common(1)[0] if pieces else (0, 0)
    if not joints or usual < 0.8 * len(pieces):
        return False
    rows = [piece.split(joint) for piece in pieces]
    firsts, lasts = ([int(row[end]) for row in rows if is_number(row[end])] for end in (0, -1))
    if is_split or joint in _BINDING:
        return bool(lasts or firsts)
    return bool(lasts) and (not firsts or are_much_larger(firsts, lasts))


def _slot(cells: list[str], joint: str) -> str:
    if all(re.fullmatch(_NUMBERS[1], cell) for cell in cells) and sum(not is_number(cell) for cell in cells):
        return _NUMBERS[1]
    return _NUMBERS[0] if sum(map(is_number, cells)) >= 0.9 * len(cells) else f"[^{joint}]+"


def _escaped(joint: str) -> str:
    return f"\\{joint}" if joint in "*+|" else joint
