"""Finds the tables in some files, and those inside their records."""

from collections import deque
from functools import partial
from typing import Any

from gdlint.inference.columns import Place, Survey
from gdlint.inference.draft import Draft
from gdlint.inference.files import Listing
from gdlint.inference.grouping import group_parts
from gdlint.inference.identity import Identity, identities, ids_in
from gdlint.inference.parts import Home, Part, parts_at, parts_of_files, shared_title, with_descendants
from gdlint.inference.quoting import as_field, having, is_writable, member
from gdlint.inference.shapes import likeness, objects_in, shape_of, telling
from gdlint.inference.words import ID, plain, subject

_DEEPEST = 3
_MOST_SHEETS = 300


def find_tables(roots: dict[str, Any], listing: Listing) -> list[Draft]:
    """`roots` holds each file's value, by its path."""
    finder = _Finder(listing)
    for group in group_parts(parts_of_files(roots)):
        finder.add(finder.draft(group))
    while finder.pending:
        finder.survey(finder.pending.popleft())
    return finder.tables


def find_word_lists(roots: dict[str, Any], tables: list[Draft]) -> list[Draft]:
    """Lists such as `"resources": ["wood", "stone"]`, which are tables only if something refers to them."""
    lists = [(file, "", root) for file, root in sorted(roots.items())]
    for table in tables:
        if table.selectors == ["$"] and table.size == 1:
            [part] = table.parts
            lists += [(part.file, key, value) for key, value in part.records[0].items() if key]
    drafts = []
    for file, key, words in lists:
        is_words = isinstance(words, list) and set(map(type, words)) == {str} and is_writable(key)
        if is_words and all(map(ids_in, words)) and len(set(words)) == len(words) > 1:
            parts = [Part(file, f"${member(key) if key else ''}[*]", words)]
            drafts.append(Draft(_title(parts, key), parts, Identity("$", words)))
    return drafts


class _Finder:
    def __init__(self, listing: Listing) -> None:
        self.tables: list[Draft] = []
        self.pending: deque[Draft] = deque()
        self._listing = listing
        self._ids: set[Any] = set()

    def draft(self, parts: list[Part], key: str = "") -> Draft:
        """`key` is the one that the records are nested under."""
        parts, title = with_descendants(parts), _title(parts, key)
        records = [record for part in parts for record in part.records]
        is_whole_files = all(part.selector == "$" for part in parts)
        found = [] if is_whole_files and not parts[1:] else identities(parts, records, title, bool(key))
        if is_whole_files and parts[1:]:
            paths = list(self._listing.path_identities([part.file for part in parts]))
            has_own_id = found and ID.ends(found[0].fields[0])
            found = found + paths if has_own_id else paths + found
        return Draft(title, parts, found[0] if found else None, found[1:])

    def add(self, table: Draft) -> None:
        self.tables.append(table)
        # Whole files first: the lists that they wrap are as much the main tables as a file's own list.
        (self.pending.appendleft if table.selectors == ["$"] else self.pending.append)(table)
        if table.identity and not table.is_inner:
            self._ids.update(table.identity.numbers)

    def survey(self, table: Draft) -> None:
        records = [record for part in table.parts for record in part.records]
        names = () if table.identity else (table.title,)
        survey = Survey(records, names, partial(self._claims, table, _homes(table)))
        table.columns, table.objects = survey.columns, survey.objects

    def _claims(self, outer: Draft, homes: list[Home], place: Place) -> bool:
        if any(selector.endswith(f"..{as_field(place.steps)}") for selector in outer.selectors[1:]):
            return True  # These are records of the outer table itself.
        is_near = len(place.names) <= 3 and place.steps.count("*") == 1 and outer.depth < _DEEPEST
        if not is_near or len(objects_in(place.values)) < len(place.values):
            return False
        key = place.names[-1] if place.names else outer.title
        inner = self._unwrapped(outer, place, homes, key) or self._nested(place, homes, key)
        for table in inner:
            table.depth = outer.depth + 1
            self.add(table)
        outer.inner += inner
        if any(table.title == outer.title for table in inner):
            outer.title += " group"
        return bool(inner)

    def _unwrapped(self, outer: Draft, place: Place, homes: list[Home], key: str) -> list[Draft]:
        """The tables of files or sheets that only wrap them."""
        if outer.selectors == ["$"]:
            parts = parts_at(place, homes)
            has_own_id = outer.identity and outer.identity.fields
            if not _differ(parts) and (len(parts) > 3 or has_own_id):
                return []
            # Engines that cannot read a bare list have any records wrapped in `Items`.
            is_any_list = subject(key) == "item" and len(outer.parts[0].records[0]) == 1
            tables = [self.draft(group, "list" if is_any_list else key) for group in group_parts(parts)]
            return tables if any(table.identity for table in tables) else []
        parts = parts_at(place, sheets) if len(place.names) <= 1 and (sheets := _sheets(outer)) else []
        if not _differ(parts) or len(place.values) < 2 * outer.size:
            return []
        tables = [self.draft([part], key) for part in parts]
        return tables if sum(bool(table.identity) for table in tables) >= len(tables) / 2 else []

    def _nested(self, place: Place, homes: list[Home], key: str) -> list[Draft]:
        table = self.draft(parts_at(place, homes), key)
        table.is_inner = True
        if not table.identity or table.size < 2:
            return []
        if table.identity.is_integer and table.identity.repeats > table.size // 20:
            return []
        # Serial numbers are shared by chance. Other ids that are shared are references.
        shared = [name for name in table.identity.numbers if name in self._ids]
        borrowed = sum(not (isinstance(name, str) and name.isdecimal() and len(name) < 4) for name in shared)
        return [table] if borrowed < len(table.identity.numbers) / 2 else []


def _homes(table: Draft) -> list[Home]:
    return [home for part in table.parts for home in [(part.file, part.selector, "")] * len(part.records)]


def _sheets(table: Draft) -> list[Home]:
    """A home of its own for each record, if a selector can single it out."""
    identity, part = table.identity, table.parts[0]
    if not identity or table.parts[1:] or table.size > _MOST_SHEETS or identity.repeats:
        return []
    if not all(type(name) is str and is_writable(name) for name in identity.names):
        return []
    if part.keys:
        steps = [part.selector.removesuffix(".*") + member(name) for name in part.keys]
    elif part.selector.endswith("[*]"):
        steps = [part.selector[:-3] + having(identity.fields[0], name) for name in identity.names]
    else:
        return []
    return [(part.file, selector, name) for selector, name in zip(steps, identity.names, strict=True)]


def _differ(parts: list[Part]) -> bool:
    """Whether the parts hold records of different sorts."""
    common = telling(shape_of([dict.fromkeys(part.shape) for part in parts], 0.6))
    usual = sum(likeness(common, part.shape) for part in parts)
    return len({part.shape for part in parts}) > 1 and (not common or usual < 0.4 * len(parts))


def _title(parts: list[Part], key: str) -> str:
    label = parts[0].label
    about = subject(label) or plain(label) or subject(key) or shared_title(parts)
    return about or plain(key) or ("" if parts[1:] else plain(parts[0].stem)) or "record"
