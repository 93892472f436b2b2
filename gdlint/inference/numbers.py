"""Weighs whether some numbers are ids. Small ones are in every table, and large ones may be amounts."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cache
from math import log10

from gdlint.inference import words
from gdlint.inference.draft import Key, Rank
from gdlint.inference.grouping import grouped
from gdlint.inference.questions import Match, Question, may_name, naming_of, standing_of
from gdlint.inference.shapes import sample


class NumberTargets:
    def __init__(self) -> None:
        self.keys: list[Key] = []
        self._numbers = cache(_sorted_numbers)

    def match(self, question: Question, numbers: set[str], keys: list[Key]) -> Match | None:
        """The field's name must tell, or the numbers be unlikely. `keys` are those that have any."""
        is_count = words.QUANTITY.ends(question.name) or words.BOUND.is_in(question.name)
        if is_count and not words.is_id(question.name):
            return None
        is_small = max(map(int, numbers)) < 100
        # People choose round numbers for amounts.
        are_round = len(numbers) > 3 and _round_share(numbers) > 0.8
        keys = [
            key
            for key in keys
            if key.rank <= Rank.FIRST_FIELD and not (are_round and _round_share(key.spellings) < 0.5)
        ]
        choices = [[key] for key in keys if not is_small or naming_of(question, key) >= 2]
        if not is_small and len(ranges := _ranges(question, numbers, keys)) > 1:
            choices.append(ranges)
        found = filter(None, (self._weigh(question, numbers, targets) for targets in choices))
        matches = [match for _, match in sorted(found, key=lambda pair: pair[0], reverse=True)]
        if not matches:
            return None
        [best, *others] = matches
        if best.is_named or (words.is_id(question.name) and _place_in_name(question, best.targets[0])):
            return best._replace(targets=self._with_namesakes(question, best.targets))
        if not naming_of(question, best.targets[0]) and any(naming_of(question, key) == 3 for key in keys):
            return None  # The field is named after another table, which has some of them too.
        # Many tables may count from 1001. With no name to go by, any that fits as well may be the one.
        rivals = (one.targets[0] for one in others if one.matched == best.matched)
        keys = [*best.targets, *(key for key in rivals if not key.is_borrowed)]
        return best._replace(targets=[alike[0] for alike in grouped(keys, lambda key: key.table)])

    def _weigh(
        self, question: Question, numbers: set[str], targets: list[Key]
    ) -> tuple[tuple[object, ...], Match] | None:
        """Returns the merit of a match with some tables, and the match, unless it may be chance."""
        key = max(targets, key=lambda one: naming_of(question, one))
        naming = naming_of(question, key)
        matched = sum(len(numbers & one.spellings) for one in targets)
        share = matched / len(numbers)
        is_named = naming >= 2 and share >= 0.7 and (naming == 3 or words.is_id(question.name))
        if not is_named:
            surprises = (self._surprise(numbers & one.spellings, one) for one in targets)
            if share < 0.9 or question.not_in or sum(surprises) < 4:
                return None
        overlap = len(set(words.subject(question.name).split()) & set(key.table.subject.split()))
        merit = (is_named, share >= 0.9, not key.is_borrowed, overlap, naming, matched, -len(targets))
        return (*merit, *standing_of(question, key)), Match(targets, matched, len(numbers), is_named)

    def _with_namesakes(self, question: Question, targets: list[Key]) -> list[Key]:
        """An `itemId` may name any table of items that has its own range, even if none does so yet."""
        place = _place_in_name(question, targets[0])
        if not place or any(naming_of(question, key) == 3 for key in targets):
            return targets
        numbered = filter(_has_own_numbers, self.keys)
        namesakes = (key for key in numbered if _place_in_name(question, key) == place)
        return _with_those_apart(targets, (key for key in namesakes if may_name(question, key)))

    def _surprise(self, matched: set[str], key: Key) -> float:
        """Returns the orders of magnitude by which it is unlikely that quantities would be these ids."""
        ids, surprise = self._numbers(key), 0.0
        for number in map(int, sample(sorted(matched), 30)):
            if number > 100 and number % 5:
                density = (bisect_right(ids, 2 * number) - bisect_left(ids, number // 2)) / (1.5 * number)
                surprise -= log10(density) if 0 < density < 0.3 else 0
        return surprise


def _place_in_name(question: Question, key: Key) -> str | None:
    """The item of `itemId` is at the end of `EquipmentItem`, and at the start of `items_equipment`."""
    if naming_of(question, key) == 2:
        return "end"
    return "start" if key.table.subject.startswith(f"{words.subject(question.name)} ") else None


def _ranges(question: Question, numbers: set[str], keys: list[Key]) -> list[Key]:
    """Returns the tables that hold the numbers between them, where each has a range of its own."""
    held = {key: len(numbers & key.spellings) for key in keys if _has_own_numbers(key)}
    named = [key for key in held if naming_of(question, key) >= 2]
    likely = named or [key for key in held if held[key] > 1]
    return _with_those_apart([], sorted(likely, key=held.__getitem__, reverse=True))


def _with_those_apart(keys: list[Key], others: Iterable[Key]) -> list[Key]:
    """Returns some keys, and each of the others that shares no id with any before it."""
    chosen = list(keys)
    for key in others:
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
