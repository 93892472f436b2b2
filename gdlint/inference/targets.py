"""Weighs whether some values are ids of a table, or only match them by chance."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import chain
from math import log10
from typing import NamedTuple

from gdlint.analysis.spelling import common_start
from gdlint.inference import words
from gdlint.inference.draft import Draft, Key, Rank, Value, folded
from gdlint.inference.grouping import grouped
from gdlint.inference.shapes import sample
from gdlint.tables.select.fields import OWN_KEY

_NUMBER = re.compile(r" *-?\d{1,18} *")
_MOST_TARGETS = 40
BLANKS = ("0", "-1", "")


class Match(NamedTuple):
    targets: list[Key]
    matched: int
    """How many different values are ids."""
    total: int
    is_named: bool
    prefix: str = ""
    """If any, the values that do not start so are another game's, and were not counted."""

    @property
    def share(self) -> float:
        return self.matched / self.total


class Question(NamedTuple):
    """Some values, and what is known of the field that has them."""

    table: Draft
    name: str
    values: Counter[Value]
    not_in: Draft | None = None
    """The table whose ids they may be themselves."""


class Targets:
    def __init__(self) -> None:
        self._owners: dict[str, list[Key]] = defaultdict(list)
        self._keys: list[Key] = []
        self._numbers = cache(_sorted_numbers)

    def add(self, keys: Iterable[Key]) -> None:
        for key in keys:
            self._keys.append(key)
            for spelling in key.spellings:
                self._owners[spelling].append(key)

    def owners(self, value: object) -> list[Key]:
        return self._owners.get(folded(value), [])

    def match(self, question: Question) -> Match | None:
        """Returns the tables that hold the values, if that is more than chance."""
        some = map(folded, sample(list(question.values)))
        hits = Counter(chain.from_iterable(filter(None, map(self._owners.get, some))))
        keys = [key for key in hits if _may_name(question, key)]
        if not keys:
            return None
        texts = list(map(str, question.values))
        values = dict(zip(map(str.casefold, texts), texts, strict=True))
        for blank in BLANKS:
            values.pop(blank, None)
        numbers = set(filter(_NUMBER.fullmatch, values))
        if len(numbers) > 0.8 * len(values):
            match = self._match_numbers(question, numbers, keys)
            return match and match._replace(total=len(values))
        keys.sort(key=hits.__getitem__, reverse=True)
        names = {one: text for one, text in values.items() if one not in numbers}
        return _match_texts(question, names, keys[:_MOST_TARGETS])

    def _match_numbers(self, question: Question, numbers: set[str], keys: list[Key]) -> Match | None:
        """Small numbers are in every table, so the field's name must tell, or the numbers be unlikely."""
        is_count = words.QUANTITY.ends(question.name) or words.BOUND.is_in(question.name)
        if is_count and not words.is_id(question.name):
            return None
        is_small = max(map(int, numbers)) < 100
        are_round = len(numbers) > 3 and _round_share(numbers) > 0.8
        # People choose round numbers for amounts.
        keys = [
            key
            for key in keys
            if key.rank <= Rank.FIRST_FIELD and not (are_round and _round_share(key.spellings) < 0.5)
        ]
        choices = [[key] for key in keys if not is_small or _naming(question, key) >= 2]
        if not is_small and len(ranges := _ranges(question, numbers, keys)) > 1:
            choices.append(ranges)
        found = filter(None, (self._weigh_numbers(question, numbers, targets) for targets in choices))
        matches = [match for _, match in sorted(found, key=lambda pair: pair[0], reverse=True)]
        if not matches:
            return None
        [best, *others] = matches
        if best.is_named or (words.is_id(question.name) and _is_namesake(question, best.targets[0])):
            return best._replace(targets=self._with_namesakes(question, best.targets))
        if not _naming(question, best.targets[0]) and any(_naming(question, key) == 3 for key in keys):
            return None  # The field is named after another table, which has some of them too.
        # Many tables may count from 1001. With no name to go by, any that fits as well may be the one.
        rivals = (one.targets[0] for one in others if one.matched == best.matched)
        keys = [*best.targets, *(key for key in rivals if not key.is_borrowed)]
        return best._replace(targets=[alike[0] for alike in grouped(keys, lambda key: key.table)])

    def _weigh_numbers(
        self, question: Question, numbers: set[str], targets: list[Key]
    ) -> tuple[tuple[object, ...], Match] | None:
        """Returns the merit of a match with some tables, and the match, unless it may be chance."""
        key = max(targets, key=lambda one: _naming(question, one))
        naming = _naming(question, key)
        matched = sum(len(numbers & one.spellings) for one in targets)
        share = matched / len(numbers)
        is_named = naming >= 2 and share >= 0.7 and (naming == 3 or words.is_id(question.name))
        if not is_named:
            surprises = (self._surprise(numbers & one.spellings, one) for one in targets)
            if share < 0.9 or question.not_in or sum(surprises) < 4:
                return None
        overlap = len(set(words.subject(question.name).split()) & set(key.table.subject.split()))
        merit = (is_named, share >= 0.9, not key.is_borrowed, overlap, naming, matched, -len(targets))
        return (*merit, *_standing(question, key)), Match(targets, matched, len(numbers), is_named)

    def _with_namesakes(self, question: Question, targets: list[Key]) -> list[Key]:
        """An `itemId` may name any table of items that has its own range, even if none does so yet."""
        if any(_naming(question, key) == 3 for key in targets):
            return targets
        targets = list(targets)
        for key in filter(_has_own_numbers, self._keys):
            is_namesake = _is_namesake(question, key) and _may_name(question, key)
            if is_namesake and all(key.spellings.isdisjoint(other.spellings) for other in targets):
                targets.append(key)
        return targets

    def _surprise(self, matched: set[str], key: Key) -> float:
        """Returns the orders of magnitude by which it is unlikely that quantities would be these ids."""
        ids, surprise = self._numbers(key), 0.0
        for number in map(int, sample(sorted(matched), 30)):
            if number > 100 and number % 5:
                density = (bisect_right(ids, 2 * number) - bisect_left(ids, number // 2)) / (1.5 * number)
                surprise -= log10(density) if 0 < density < 0.3 else 0
        return surprise


def _ranges(question: Question, numbers: set[str], keys: list[Key]) -> list[Key]:
    """Returns the tables that hold the numbers between them, where each has a range of its own."""
    held = {key: len(numbers & key.spellings) for key in keys if _has_own_numbers(key)}
    named = [key for key in held if _naming(question, key) >= 2]
    chosen: list[Key] = []
    for key in sorted(named or [key for key in held if held[key] > 1], key=held.__getitem__, reverse=True):
        if all(key.spellings.isdisjoint(other.spellings) for other in chosen):
            chosen.append(key)
    return chosen


def _has_own_numbers(key: Key) -> bool:
    """Returns whether a table defines ids that are too long to be counted from 1."""
    is_own = key.rank is Rank.ID and not (key.is_borrowed or key.is_file_scoped or key.table.outer)
    return is_own and any(type(one) is int and one >= 1000 for one in key.values[-1:])


def _round_share(numbers: set[str]) -> float:
    return sum(number.endswith("0") for number in numbers) / len(numbers)


def _sorted_numbers(key: Key) -> list[int]:
    return sorted(int(one) for one in key.spellings if one.isdecimal() and len(one) < 19)


def _may_name(question: Question, key: Key) -> bool:
    if key.table is question.not_in or (key.table.is_for_tests and not question.table.is_for_tests):
        return False
    if key.written == "$" and key.table.file_paths == question.table.file_paths:
        return Counter(key.values) != question.values  # A list of words is not a reference to itself.
    if key.rank is Rank.UNIQUE:
        repeats = question.values.total() >= 1.5 * len(question.values)
        return repeats and key.written == question.name and key.table is not question.table
    is_in_reach = (
        question.table in (key.table, key.table.outer) or question.table.file_paths == key.table.file_paths
    )
    return is_in_reach or not key.is_file_scoped


def _naming(question: Question, key: Key) -> int:
    """Returns how plainly the field is named after the key or its table, on the scale of `affinity`."""
    if key.table is question.table and words.NEIGHBOUR.is_all_of(words.subject(question.name)):
        return 3
    subject = words.subject(question.name)
    if subject and subject == words.subject(key.written) and key.rank in (Rank.ID, Rank.UNIQUE):
        return 3
    if key.rank is Rank.FIRST_FIELD and words.is_id(key.written):
        return 0  # The `floorId` of a wave names a floor.
    return words.affinity(subject, key.table.subject, question.table.subject)


def _is_namesake(question: Question, key: Key) -> bool:
    """To `itemId`, both `EquipmentItem` and `items_equipment` are."""
    return _naming(question, key) == 2 or key.table.subject.startswith(f"{words.subject(question.name)} ")


def _standing(question: Question, key: Key) -> tuple[object, ...]:
    """Of tables that fit equally, the best defines the ids itself, and is near and small."""
    nearness = common_start(f"{question.table.folder}/", f"{key.table.folder}/").count("/")
    is_own = question.table in (key.table, key.table.outer)
    defines = key.rank < Rank.WORD, not (key.is_borrowed or key.is_spare)
    return *defines, is_own, nearness, -key.rank, key.written == OWN_KEY, -len(key.spellings)


def _match_texts(question: Question, values: dict[str, str], keys: list[Key]) -> Match | None:
    """`values` has each text by its folded spelling."""
    held = {key: values.keys() & key.spellings for key in keys}
    most = max(map(len, held.values()))
    if not most:
        return None

    def merit(key: Key) -> tuple[object, ...]:
        naming = _naming(question, key) if len(held[key]) >= 0.6 * most else 0
        weight = 1 if key.rank < Rank.WORD else 0.7
        return naming >= 2, len(held[key]) * weight, naming, *_standing(question, key)

    best = max(keys, key=merit)
    is_named = _naming(question, best) >= 2
    targets, matched = _cover(question, best, held)
    counted = {
        one: text for one, text in values.items() if one in matched or not words.KEYWORD.is_all_of(text)
    }
    prefix = best.prefix
    outside = {one for one, text in counted.items() if not text.startswith(prefix)}
    if len(outside) > (len(counted) > 5) and outside.isdisjoint(matched):
        counted = {one: text for one, text in counted.items() if one not in outside}
    else:
        prefix = ""
    match = Match(targets, len(matched), len(counted), is_named, prefix)
    evidence = sum(_evidence(values[one], best) for one in sample(sorted(matched)))
    if best.table.outer and best.written == OWN_KEY and match.share < 0.9:
        return None  # Such keys are more often a few of many names than all there are.
    if is_named:
        uses = sum(count for value, count in question.values.items() if folded(value) in matched)
        is_usual = match.matched > 2 and (match.share >= 0.3 or uses >= question.values.total() / 2)
        return match if match.share >= 0.5 or is_usual else None
    if best.is_spare and (match.share < 0.9 or match.matched < 4):
        return None
    if match.share == 1:
        return match if evidence >= 0.8 else None
    return match if match.share >= 0.6 and evidence >= 1.6 and best.rank is not Rank.UNIQUE else None


def _evidence(text: str, key: Key) -> float:
    """Returns how much it says that a text is among some ids. The more they are, the less a word says."""
    if words.is_distinctive(text):
        return 1
    if len(text) < 3 and text.isascii():
        return 0.1
    if len(key.spellings) < 50:
        return 0.6
    return 0.35 if len(key.spellings) < 500 and key.rank < Rank.WORD else 0.15


def _cover(question: Question, first: Key, held: dict[Key, set[str]]) -> tuple[list[Key], set[str]]:
    """Adds each further table that holds several of the values that are left."""
    targets, matched = [first], set(held[first])
    others = [key for key in held if key.rank <= Rank.WORD and not key.is_spare]
    while others:
        key = max(others, key=lambda other: (len(held[other] - matched), *_standing(question, other)))
        gain = len(held[key] - matched)
        if gain < (1 if len(targets) > 2 or len(matched) < 4 else 2):
            break
        others.remove(key)
        if key.rank < Rank.WORD or gain > 2:
            targets.append(key)
            matched |= held[key]
    return targets, matched
