"""A field says where a record has a value: in itself, around it, or in its own path."""

import re
from collections.abc import Iterable, Sequence
from itertools import repeat

from gdlint.core.globs import CAPTURE_NAME
from gdlint.documents.paths import KEY, Path, steps_of
from gdlint.tables.select.matches import Matches, concatenated, holder_path
from gdlint.tables.select.selectors import Selector

OWN_KEY = "@key"
"""The field that stands for a record's key, or its index, in its parent."""
OWN_PATH = "@path"
"""The field that stands for the keys from the file's root down to the record."""
CAPTURE = re.compile(f"<({CAPTURE_NAME})>")
_TEMPLATE_SLOT = re.compile(rf"(<{CAPTURE_NAME}>|{OWN_KEY}\b|{OWN_PATH}\b)")


class Field:
    def __init__(self, written: str, setting: Path) -> None:
        self.written = written
        self.setting = setting
        self.is_template = "[" not in written and _TEMPLATE_SLOT.search(written) is not None
        """Its value is made from the record's key or path, or from parts of the file's path."""
        self.looks_around = written.startswith("^")
        self.takes_keys = written.endswith("~") and not self.is_template
        self.selector: Selector | None = None
        if not self.is_template:
            self.selector = Selector(written.removeprefix("^").removesuffix("~"), setting)

    @property
    def captures(self) -> list[str]:
        return CAPTURE.findall(self.written) if self.is_template else []

    @property
    def is_own(self) -> bool:
        """Whether its values are written in the record itself."""
        return not (self.is_template or self.looks_around)

    @property
    def first_key(self) -> str | None:
        """The one key of the record that it reads, if there is just one."""
        if not self.selector or self.looks_around or self.selector.is_deep:
            return None
        return next(iter(self.selector.keys), None)

    def select(self, records: Matches) -> Matches:
        """Returns what it names in each record, with lists and objects left whole."""
        if self not in records.selected:
            if self.selector is None:
                records.selected[self] = _fill(self.written, records)
            else:
                records.selected[self] = (
                    self.around(records) if self.looks_around else self.selector.select(records)
                )
        return records.selected[self]

    def each(self, records: Matches) -> Matches:
        """Returns all its values: the items of lists, nested or not, or with `~` the keys of objects."""
        matches = self.select(records)
        if not (self.selector and self.selector.takes_every_item):
            matches = matches.flattened()
        elif list in matches.types:
            matches = matches.where(type(value) is not list for value in matches.values)
        matches = matches.keys() if self.takes_keys else matches.unwrapped()
        return matches.distinct() if self.selector and self.selector.may_repeat else matches

    def one(self, records: Matches) -> Matches:
        """Returns the first value of each record that has any but `null` and `""`."""
        return _first_filled(self.each(records) if self.takes_keys else self.select(records).unwrapped())

    def around(self, records: Matches) -> Matches:
        """Returns what it names in the nearest object around each record that has it."""
        assert self.selector
        found, waiting = [records.subset([])], records
        while waiting:
            waiting = _holders_of(waiting)
            matches = filled(self.selector.select(waiting.as_records()))
            found.append(_Borrowed(matches, waiting.records))
            have_it = set(matches.records)
            waiting = waiting.where(index not in have_it for index in range(len(waiting)))
        return concatenated(found)


def _fill(template: str, records: Matches) -> Matches:
    """Returns a template's value for each record. A file's root has no key, and so none."""
    captures = records.source.captures
    if OWN_KEY not in template and OWN_PATH not in template:
        return records.derive([CAPTURE.sub(lambda slot: captures[slot[1]], template)] * len(records))
    all_steps = [steps_of(records.path(index)) for index in range(len(records))]
    keyed, keyed_steps = records.where(all_steps), list(filter(None, all_steps))
    if template == OWN_KEY:
        return keyed.derive([steps[-1] for steps in keyed_steps], steps=lambda index: (KEY,))
    columns: list[Iterable[str]] = []
    for piece in filter(None, _TEMPLATE_SLOT.split(template)):
        if piece == OWN_KEY:
            columns.append([str(steps[-1]) for steps in keyed_steps])
        elif piece == OWN_PATH:
            columns.append([".".join(map(str, steps)) for steps in keyed_steps])
        else:
            columns.append(repeat(captures[piece[1:-1]] if CAPTURE.fullmatch(piece) else piece))
    return keyed.derive(list(map("".join, zip(*columns, strict=False))), steps=lambda index: (KEY,))


def filled(matches: Matches) -> Matches:
    """Returns the values that are neither `null` nor `""`."""
    if None in matches.values or "" in matches.values:
        return matches.where(value is not None and value != "" for value in matches.values)
    return matches


def _first_filled(matches: Matches) -> Matches:
    matches = filled(matches)
    if isinstance(matches.records, range):
        return matches
    return matches.subset(sorted(matches.index_of_record.values()))


def beside(matches: Matches) -> Matches:
    """Returns the nearest object around each value, or None, as records with the values' indices."""
    return Matches(matches.source, matches.holders, lambda index: holder_path(matches.path(index)) or ())


def _holders_of(matches: Matches) -> Matches:
    """Returns the nearest object around each value that has one. It belongs to the value's record."""
    holders = beside(matches).of_types(frozenset([dict]))
    return _Borrowed(holders, matches.records)


class _Borrowed(Matches):
    """Values that were found in stand-ins for records, given back to the records."""

    def __init__(self, matches: Matches, records: Sequence[int]) -> None:
        super().__init__(matches.source, matches.values, matches.path)
        is_one_to_one = matches.records == range(len(records))
        self.records = records if is_one_to_one else [records[index] for index in matches.records]
