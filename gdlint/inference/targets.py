"""Weighs whether some values are ids of a table, or only match them by chance."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import chain

from gdlint.inference import words
from gdlint.inference.draft import Key, Rank, folded
from gdlint.inference.numbers import NumberTargets
from gdlint.inference.questions import BLANKS, Match, Question, may_name, naming_of, standing_of
from gdlint.inference.shapes import sample
from gdlint.tables.select.fields import OWN_KEY

_NUMBER = re.compile(r" *-?\d{1,18} *")
_MOST_TARGETS = 40


class Targets:
    def __init__(self) -> None:
        self._owners: dict[str, list[Key]] = defaultdict(list)
        self._numbers = NumberTargets()

    def add(self, keys: Iterable[Key]) -> None:
        for key in keys:
            self._numbers.keys.append(key)
            for spelling in key.spellings:
                self._owners[spelling].append(key)

    def owners(self, value: object) -> list[Key]:
        return self._owners.get(folded(value), [])

    def match(self, question: Question) -> Match | None:
        """Returns the tables that hold the values, if that is more than chance."""
        some = map(folded, sample(list(question.values)))
        hits = Counter(chain.from_iterable(filter(None, map(self._owners.get, some))))
        keys = [key for key in hits if may_name(question, key)]
        if not keys:
            return None
        texts = list(map(str, question.values))
        values = dict(zip(map(str.casefold, texts), texts, strict=True))
        for blank in BLANKS:
            values.pop(blank, None)
        numbers = set(filter(_NUMBER.fullmatch, values))
        if len(numbers) > 0.8 * len(values):
            match = self._numbers.match(question, numbers, keys)
            return match and match._replace(total=len(values))
        keys.sort(key=hits.__getitem__, reverse=True)
        names = {one: text for one, text in values.items() if one not in numbers}
        return _match_texts(question, names, keys[:_MOST_TARGETS])


def _match_texts(question: Question, values: dict[str, str], keys: list[Key]) -> Match | None:
    """`values` has each text by its folded spelling."""
    held = {key: values.keys() & key.spellings for key in keys}
    most = max(map(len, held.values()))
    if not most:
        return None

    def merit(key: Key) -> tuple[object, ...]:
        naming = naming_of(question, key) if len(held[key]) >= 0.6 * most else 0
        weight = 1 if key.rank < Rank.WORD else 0.7
        return naming >= 2, len(held[key]) * weight, naming, *standing_of(question, key)

    best = max(keys, key=merit)
    is_named = naming_of(question, best) >= 2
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
        key = max(others, key=lambda other: (len(held[other] - matched), *standing_of(question, other)))
        gain = len(held[key] - matched)
        if gain < (1 if len(targets) > 2 or len(matched) < 4 else 2):
            break
        others.remove(key)
        if key.rank < Rank.WORD or gain > 2:
            targets.append(key)
            matched |= held[key]
    return targets, matched
