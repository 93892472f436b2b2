"""Pairs what has gone with what has come, where the two are mostly alike."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Set
from typing import NamedTuple, TypeVar

from gdlint.analysis.spelling import Speller
from gdlint.core.finding import Id

_Key = TypeVar("_Key")
Traits = Set[Hashable]

_MOST_HOLDERS = 20
"""A trait that more have than this singles none of them out. Passing over it keeps the search linear."""
_EDITED = 0.5
_RENAMED = 0.7
"""Two records of one sort often share half of their fields, so it takes more to suspect a rename."""


class _Candidate(NamedTuple):
    likeness: float
    old: int
    new: int


def pair_alike(gone: Mapping[_Key, Traits], come: Mapping[_Key, Traits]) -> dict[_Key, _Key]:
    """Pairs those that share half of their traits: the most alike first, and then the earliest."""
    return _paired(list(gone), list(come), list(_candidates(gone, come, _EDITED)))


def likely_renames(gone: Mapping[Id, Traits], come: Mapping[Id, Traits]) -> dict[Id, Id]:
    """Returns the new id of each record that has one clear match, by its other fields or by its spelling."""
    candidates = list(_candidates(gone, come, _RENAMED))
    ties = Counter(side for one in candidates for side in _sides(one))
    clear = [one for one in candidates if all(ties[side] == 1 for side in _sides(one))]
    renames = _paired(list(gone), list(come), clear)
    taken = set(renames.values())
    by_spelling = {str(name): name for name in come if name not in taken}
    speller = Speller(list(by_spelling))
    for name, traits in gone.items():
        if name in renames or isinstance(name, tuple):
            continue
        spelling = str(name)
        near = [spelling] if spelling in by_spelling else speller.near_misses(spelling)
        other = near[0] if near else speller.nearest(spelling)
        if other is None or (new_name := by_spelling[other]) in taken:
            continue
        if near or _likeness(traits, come[new_name]) >= _EDITED:
            renames[name] = new_name
            taken.add(new_name)
    return renames


def _candidates(
    gone: Mapping[_Key, Traits], come: Mapping[_Key, Traits], least: float
) -> Iterator[_Candidate]:
    new_traits = list(come.values())
    holders: dict[Hashable, list[int]] = {}
    for new, traits in enumerate(new_traits):
        for trait in traits:
            holders.setdefault(trait, []).append(new)
    telling = {trait: indices for trait, indices in holders.items() if len(indices) <= _MOST_HOLDERS}
    for old, traits in enumerate(gone.values()):
        for new in {new for trait in traits for new in telling.get(trait, ())}:
            if (likeness := _likeness(traits, new_traits[new])) >= least:
                yield _Candidate(likeness, old, new)


def _likeness(one: Traits, other: Traits) -> float:
    return len(one & other) / max(len(one), len(other)) if one or other else 1


def _sides(candidate: _Candidate) -> list[tuple[object, ...]]:
    return [("old", candidate.old, candidate.likeness), ("new", candidate.new, candidate.likeness)]


def _paired(gone: list[_Key], come: list[_Key], candidates: list[_Candidate]) -> dict[_Key, _Key]:
    pairs: dict[_Key, _Key] = {}
    taken: set[int] = set()
    for _, old, new in sorted(candidates, key=lambda one: (-one.likeness, one.old, one.new)):
        if gone[old] not in pairs and new not in taken:
            pairs[gone[old]] = come[new]
            taken.add(new)
    return pairs
