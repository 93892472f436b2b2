"""Gathers the parts of many files into one table for each idea."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property
from typing import TypeVar

from gdlint.documents.formats import SUFFIXES
from gdlint.inference import words
from gdlint.inference.draft import Draft, Part, shared_folder_names, stem_of, suffix_of
from gdlint.inference.identity import likely_ids
from gdlint.inference.shapes import Profile, is_record, likeness, mean_likeness, mean_profile, profile_of

_Item = TypeVar("_Item")

_SAME = 0.85
"""So alike are records with the same fields, give or take a few that are optional."""
_RELATED = 0.45
_MOST_COMPARED = 50


def grouped(items: Iterable[_Item], key: Callable[[_Item], Hashable]) -> list[list[_Item]]:
    groups: dict[Hashable, list[_Item]] = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return list(groups.values())


class _Group:
    def __init__(self, parts: list[Part], profile: Profile, ids: set[object]) -> None:
        self.parts, self.profile, self.ids = parts, profile, ids

    @classmethod
    def of(cls, groups: list["_Group"]) -> "_Group":
        if len(groups) == 1:
            return groups[0]
        parts = [part for group in groups for part in group.parts]
        ids = set().union(*(group.ids for group in groups))
        return cls(parts, mean_profile(group.profile for group in groups), ids)

    @cached_property
    def family(self) -> str:
        """`Map001` and `Map002` are of one family, and so are `base/items` and `extra/items`."""
        return _name(self.parts)

    @cached_property
    def home(self) -> list[str]:
        """The name of the innermost folder that all its files have, if any."""
        return shared_folder_names([part.file_path for part in self.parts])[:1]


def draft_tables(parts: list[Part]) -> list[Draft]:
    drafts = []
    folders = _folders_of_records(parts)
    for bucket in grouped(parts, lambda part: _bucket(part, folders)):
        groups = [_Group([part], profile_of(part.records), likely_ids(part)) for part in bucket]
        is_named = bool(bucket[0].name) and bucket[0].sheet is None
        for group in _by_name(groups) if is_named else _by_folder(groups, ""):
            drafts.append(Draft(_name(group.parts), sorted(group.parts, key=lambda part: part.file_path)))
    return drafts


def _folders_of_records(parts: list[Part]) -> set[str]:
    """Returns the folders in which most files of one object have an id."""
    by_folder = grouped((part for part in parts if part.selector == "$"), _folder_of)
    return {
        _folder_of(roots[0])
        for roots in by_folder
        if sum(is_record(root.records[0]) for root in roots) >= len(roots) / 2
    }


def _folder_of(part: Part) -> str:
    return posixpath.dirname(part.file_path)


def _bucket(part: Part, folders_of_records: set[str]) -> tuple[str, str, bool]:
    """Parts can share a table only if one selector finds them all. A file may be a list, or one record."""
    is_plain = part.selector == "$" and _folder_of(part) in folders_of_records
    return (
        suffix_of(part.file_path).lower(),
        "$[*]" if is_plain else part.selector,
        type(part.records[0]) is str,
    )


def _by_name(groups: list[_Group]) -> list[_Group]:
    """What is filed under one name is one thing, wherever it is, unless it is quite unlike."""
    return _joined(groups, lambda one, other: likeness(one.profile, other.profile) > 0.15)


def _by_folder(groups: list[_Group], folder: str) -> list[_Group]:
    """A folder's own files and its subfolders are one table if they are alike on the whole."""
    depth = folder.count("/")
    found: list[_Group] = []
    for members in grouped(groups, lambda group: _subfolder(group, depth)):
        subfolder = _subfolder(members[0], depth)
        found += members if subfolder is None else _by_folder(members, f"{folder}{subfolder}/")
    strangers = _strangers(found)
    return [*_within_folder([group for group in found if group not in strangers], folder), *strangers]


def _strangers(groups: list[_Group]) -> list[_Group]:
    """Returns the subfolders that have other fields than the rest, and number their records anew."""
    owners: Counter[object] = Counter(name for group in groups for name in group.ids if type(name) is int)
    usual = mean_profile(group.profile for group in groups)
    return [
        group
        for group in groups
        if len(group.parts) > 1
        and sum(owners[name] > 1 for name in group.ids) > len(group.ids) / 4
        and likeness(group.profile, usual) < _RELATED
    ]


def _within_folder(found: list[_Group], folder: str) -> list[_Group]:
    if len(found) < 2:
        return found
    # A folder with a name of its own is about one thing. A sheet's columns are fixed, so they must agree.
    is_topic = bool(words.topic(posixpath.basename(folder.rstrip("/")))) and not found[0].parts[0].is_grid
    overlap = _ids_overlap(found)
    weighted = [group.profile for group in found for _ in group.parts[:3]] if is_topic else []
    alike = mean_likeness([group.profile for group in found])
    least = 0.3 if all(len(group.parts[0].records) == 1 for group in found) else _RELATED
    if is_topic and alike >= (0.7 if overlap else least) and mean_likeness(weighted) >= least:
        return [_Group.of(found)]
    if alike >= _SAME and (len(found) > 3 or not overlap):
        return [_Group.of(found)]
    families = [
        kin for family in grouped(found, lambda group: group.family) for kin in _joined(family, _are_kin)
    ]
    return _joined(families, _are_one)


def _subfolder(group: _Group, depth: int) -> str | None:
    steps = group.parts[0].file_path.split("/")
    return steps[depth] if depth < len(steps) - 1 else None


def _are_kin(one: _Group, other: _Group) -> bool:
    return likeness(one.profile, other.profile) >= 0.5


def _are_one(one: _Group, other: _Group) -> bool:
    """Like sheets of one workbook are one table.

    So are like files in folders of one name, if each is a record or their names start alike. Files of one
    record may also lie in folders whose names start alike.
    """
    firsts = one.parts[0], other.parts[0]
    if any(part.is_grid for part in firsts):
        is_one_workbook = firsts[0].file_path == firsts[1].file_path
        return is_one_workbook and _have_own_ids(one, other) and likeness(one.profile, other.profile) >= _SAME
    are_single = all(len(part.records) == 1 for part in firsts)
    if one.home != other.home:
        are_akin = are_single and list(map(_first_word, one.home)) == list(map(_first_word, other.home))
        return are_akin and _have_own_ids(one, other) and likeness(one.profile, other.profile) >= 0.6
    if are_single:
        return likeness(one.profile, other.profile) >= 0.6
    are_namesakes = _first_word(firsts[0].file_path) == _first_word(firsts[1].file_path)
    return are_namesakes and _have_own_ids(one, other) and likeness(one.profile, other.profile) >= 0.7


def _have_own_ids(one: _Group, other: _Group) -> bool:
    return bool(one.ids and other.ids) and one.ids.isdisjoint(other.ids)


def _first_word(file_path: str) -> str:
    return words.FILLER.without(stem_of(file_path)).partition(" ")[0]


def _ids_overlap(groups: list[_Group]) -> bool:
    total = sum(len(group.ids) for group in groups)
    return len(set().union(*(group.ids for group in groups))) < 0.9 * total


def _joined(groups: list[_Group], belong_together: Callable[[_Group, _Group], bool]) -> list[_Group]:
    clusters: list[list[_Group]] = []
    for group in groups:
        recent = reversed(clusters[-_MOST_COMPARED:])
        home = next((one for one in recent if any(belong_together(own, group) for own in one[:5])), None)
        if home is None:
            clusters.append([group])
        else:
            home.append(group)
    return list(map(_Group.of, clusters))


def _name(parts: list[Part]) -> str:
    """Returns what the game calls them: by their key, their file, their folder or their suffix."""
    file_paths = [part.file_path for part in parts]
    [(stem, count)] = Counter(re.sub(r"\d+", "", stem_of(one)) for one in file_paths).most_common(1)
    filed_under = [parts[0].name] if len({part.name for part in parts}) == 1 else []
    stems = [stem] if count > len(parts) / 2 and (count == 1 or len(stem.encode()) > 2) else []
    if len(parts[0].records) > 1 and len(first_words := set(map(_first_word, file_paths))) == 1:
        stems += first_words
    suffix = suffix_of(file_paths[0])
    suffixes = [] if suffix.lower() in (*SUFFIXES, ".txt") else [suffix]
    folders = [words.STORE.without(name) for name in shared_folder_names(file_paths)]
    names = [*filed_under, *stems, *folders[:1], *suffixes, *folders[1:]]
    subjects = (words.FILLER.without(name) for name in names)
    fallback = words.plain(next(filter(words.plain, names), "")) or "record"
    return next(filter(None, subjects), fallback).replace(" ", "-")
