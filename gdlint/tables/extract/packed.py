"""References packed into text, such as "1001:5;1002:3" or "Bring me [item:rope]"."""

import re
import sys
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

from gdlint.core.finding import Finding
from gdlint.documents.paths import Path, Span
from gdlint.language.message import Message
from gdlint.tables.declare.reference import Packing
from gdlint.tables.select.matches import Matches
from gdlint.tables.select.patterns import Match

_PLAIN_SEPARATORS = re.compile(r"[^\n\d-]*")
"""These cut no number in two, and no line from the next."""


class Pieces(NamedTuple):
    """Texts, each with one match of a pattern. Under `find`, a text is here once for each of its matches."""

    texts: Matches
    match: Callable[[int], Match]
    ids: list[str]
    """The group `id` of each match."""

    def subset(self, indices: Sequence[int]) -> "Pieces":
        if len(indices) == len(self.ids):
            return self
        ids = [self.ids[index] for index in indices]
        return Pieces(self.texts.subset(indices), lambda index: self.match(indices[index]), ids)

    def group(self, name: str) -> Matches:
        """Returns a group of each match, which is `""` where it took no part."""
        values = self.ids if name == "id" else [_group(self.match(n), name) for n in range(len(self.ids))]
        return self.texts.derive(values, steps=lambda index: self._span(index, name) if values[index] else ())

    def _span(self, index: int, name: str) -> Path:
        # A spreadsheet exports a cell that holds a single id as a number, which has no pieces to mark.
        return (Span(*self.match(index).span(name)),) if type(self.texts.values[index]) is str else ()


def split(packing: Packing, texts: Matches) -> Matches:
    """Returns the pieces between the separators. A number is one piece."""
    if not packing.separators:
        return texts

    @cache
    def spans(parent: int) -> list[Span]:
        text = texts.values[parent]
        edges = [0, *(edge for found in packing.separator.finditer(text) for edge in found.span()), len(text)]
        return list(map(Span, edges[::2], edges[1::2]))

    def steps(parent: int, offset: int) -> Path:
        return (spans(parent)[offset],) if type(texts.values[parent]) is str else ()

    if len(packing.separators) == 1 and texts.types == {str}:
        [separator] = packing.separators
        return texts.spread([text.split(separator) for text in texts.values], steps)
    groups = [packing.separator.split(text) if type(text) is str else [text] for text in texts.values]
    return texts.spread(groups, steps)


def search(packing: Packing, texts: Matches) -> Pieces:
    """Returns every match of `find`."""
    by_text = {
        text: [found for pattern in packing.patterns for found in pattern.find_all(str(text))]
        for text in set(texts.values)
    }
    groups = list(map(by_text.__getitem__, texts.values))
    found = [match for group in groups for match in group]
    repeated = texts.spread(
        [[text] * len(group) for text, group in zip(texts.values, groups, strict=True)], _no_steps
    )
    return Pieces(repeated, found.__getitem__, [_group(match, "id") for match in found])


def match_in_full(packing: Packing, texts: Matches, faults: list[Finding]) -> Pieces:
    """Returns the texts that match a `pattern`. The others are added to `faults`."""

    def first_match(text: object) -> Match | None:
        for pattern in packing.patterns:
            if found := pattern.fullmatch(str(text)):
                return found
        return None

    def match(index: int) -> Match:
        found = first_match(matching.values[index])
        assert found
        return found

    ids = {text: _group(found, "id") for text in set(texts.values) if (found := first_match(text))}
    matching = texts
    if not all(map(ids.__contains__, texts.values)):
        wrong = (index for index, text in enumerate(texts.values) if text not in ids)
        faults += [_mismatch(packing, texts.path(index), str(texts.values[index])) for index in wrong]
        matching = texts.where(map(ids.__contains__, texts.values))
    return Pieces(matching, match, list(map(ids.__getitem__, matching.values)))


def ids_at_once(packing: Packing, texts: Matches, none: frozenset[Any]) -> list[str] | None:
    """Returns the ids that the functions above would find, without their places. None means: ask them."""
    if len(packing.patterns) != 1 or "id" not in packing.groups or not texts:
        return None
    if packing.is_search:
        return None if packing.separators else packing.patterns[0].group_of_all(map(str, texts.values), "id")
    lines = "\n".join(texts.values if texts.types == {str} else map(str, texts.values))
    if lines.count("\n") >= len(texts) or not _PLAIN_SEPARATORS.fullmatch("".join(packing.separators)):
        return None
    if len(packing.separators) == 1:
        lines = lines.replace(packing.separators[0], "\n")
    elif packing.separators:
        lines = packing.separator.sub("\n", lines)
    lines = f"\n{lines}\n"
    while "\n\n" in lines:
        lines = lines.replace("\n\n", "\n")
    if any(f"\n{value}\n" in lines for value in none - {""}) or lines == "\n":
        return None
    ids = packing.patterns[0].group_of_each(lines[1:-1], "id")
    # Few ids are referred to many times each, and sharing them saves more time than it costs.
    return ids and list(map(sys.intern, ids))


def _group(found: Match, name: str) -> str:
    try:
        return found[name] or ""
    except IndexError:  # Of several patterns, another has the group.
        return ""


def _no_steps(parent: int, offset: int) -> Path:
    return ()


def _mismatch(packing: Packing, path: Path, found: str) -> Finding:
    pattern = packing.patterns[0].written
    message = Message(
        "the piece {found!r} does not match the pattern {pattern}", found=found, pattern=pattern
    )
    if unicodedata.normalize("NFKC", found) != found:
        help = Message("switch the input method to English, and type it again")
    else:
        help = Message("look for a stray space, or a missing separator")
    return Finding(path, message, help, subject=found)
