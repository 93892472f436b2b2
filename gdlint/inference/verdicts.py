"""Gives each value that the engine could not match one of three ends: explained, a fault, or unsure.

Shipped data is mostly right, so the guess is suspected first.
"""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cache

from gdlint.analysis.spelling import Speller
from gdlint.core.finding import Id
from gdlint.core.shape import listed
from gdlint.inference import words
from gdlint.inference.draft import Draft, Guess, Key, Rank, Value, folded
from gdlint.inference.grouping import grouped
from gdlint.inference.questions import BLANKS
from gdlint.inference.shapes import are_entries, sample
from gdlint.inference.trial import Tally, Trial
from gdlint.language.message import Message

Tried = tuple[Guess, Tally]

_NUMBERS = re.compile(r"[ _-]*\d+")

_MOST_UNSURE = 30
_MOST_UNSURE_REPEATS = 15
_MANY_DOUBTS = 10
_LITTLE_USE = 3
"""A value that is used more often is a habit, and no slip."""


class Judge:
    def __init__(self, is_defined_elsewhere: Callable[[Value, Key], bool], has_manifest: bool) -> None:
        """A project that `has_manifest` says of itself that it is a mod."""
        self.faults: dict[Draft, set[Id]] = defaultdict(set)
        """These are the values that `check` is left to report."""
        self._is_defined_elsewhere = is_defined_elsewhere
        self._has_manifest = has_manifest
        self._speller = cache(lambda key: Speller([value for value in set(key.values) if type(value) is str]))
        self._squeezed = cache(lambda key: set(map(_squeezed, key.spellings)))
        self._looks = cache(_usual_looks)

    def judge_references(self, tried: list[Tried]) -> None:
        for guess, tally in tried:
            _explain_blanks(guess, tally)
        _explain_spellings(tried)
        for guess, tally in tried:
            is_of_a_preset = not guess.steps
            is_mostly_known = len(tally.unknown) <= max(len(tally.known), 2)
            is_plain = guess.is_declared and (is_of_a_preset or is_mostly_known)
            guess.doubt = None if is_plain else self._doubt(guess, tally)
        self._judge_declared([pair for pair in tried if pair[0].is_declared and not pair[0].doubt])
        guessed = [pair for pair in tried if not pair[0].is_declared]
        # Where many references have gaps, the data is only a part of what the game has.
        telling = [pair for pair in guessed if self._has_manifest or pair[0].is_named]
        gaps = sum(self._share(guess, tally) < 0.8 for guess, tally in telling)
        is_partial = gaps >= (max(1, len(telling) / 20) if self._has_manifest else max(4, len(telling) / 4))
        for alike in grouped((pair for pair in guessed if not pair[0].doubt), _table_of):
            self._judge_guessed(alike, is_partial)
        for table, names in self.faults.items():
            names.difference_update(table.settings.get("unsure", ()))

    def judge_repeats(self, draft: Draft, trial: Trial, is_referred_to: bool) -> None:
        """Judges the ids that a table defines more than once."""
        counts, across_files = trial.repeats(draft.name)
        if not counts:
            return
        key = draft.keys[0]
        is_main = is_referred_to and len(key.values) >= 20 and draft.parts[0].selector.count(".") < 2
        is_sure = (key.rank is Rank.ID or (key.rank is Rank.NAME and is_main)) and not draft.is_view
        is_sure &= is_referred_to or not are_entries(draft.field_counts)
        are_rare = len(counts) <= max(2, len(key.values) // 200) and not draft.outer
        # An id that another file has again may well be an override.
        slips = {
            name for name in counts if is_sure and are_rare and name not in across_files and counts[name] == 1
        }
        self.faults[draft] |= slips
        doubtful = [name for name in counts if name not in slips]
        if len(doubtful) > _MOST_UNSURE_REPEATS:
            draft.settings["duplicates"] = "merge"
            draft.notes["duplicates"] = Message("{count} ids repeat, too many to be slips", count=len(counts))
        else:
            for name in doubtful:
                _add_unsure(draft, name)

    def _judge_declared(self, tried: list[Tried]) -> None:
        """These are beyond doubt, but a table that lacks much of what is named is part of a larger one."""
        by_table = grouped(tried, _table_of)
        partial = []
        for alike in by_table:
            known, unknown = len(_known(alike)), len(_uses(alike))
            table = _table_of(alike[0])
            if table.is_given and (unknown > max(known / 3, 2) or unknown > known):
                table.settings["external"] = ["*"]
                table.notes["external"] = Message(
                    'only {count} of the {total} that are named are here; give "base" to check them',
                    count=known,
                    total=known + unknown,
                )
                partial.append(table)
        is_extension = any(not table.is_of_files for table in partial)
        for alike in by_table:
            table = _table_of(alike[0])
            for name in () if table in partial else _uses(alike):
                is_slip = self._is_slip(name, alike[0][0].targets)
                # What has no files has only the ids that the data gives, and code may give more.
                is_open = is_extension or not table.parts or words.KEYWORD.is_all_of(str(name))
                # The data names its target in its own words, so which table that is was a guess.
                if not (table.is_given or isinstance(name, tuple)):
                    is_open = is_open or self._is_defined_elsewhere(name, alike[0][0].targets[0])
                self._decide(table, name, is_fault=is_slip or not is_open)

    def _judge_guessed(self, alike: list[Tried], is_partial: bool) -> None:
        """Judges the values of all the references into one table."""
        table, uses = _table_of(alike[0]), _uses(alike)
        known = len(_known(alike))
        is_partial &= self._has_manifest or known < 30 * len(uses)
        is_partial |= sum(count > _LITTLE_USE for count in uses.values()) > max(2, 0.05 * known)
        faults: set[Id] = set()
        doubts: set[Id] = set()
        for guess, tally in alike:
            is_beyond_doubt = self._is_beyond_doubt(guess, tally)
            for name in tally.unknown:
                is_rare = is_beyond_doubt and uses[name] <= _LITTLE_USE
                (faults if is_rare and self._is_fault(name, guess, tally, is_partial) else doubts).add(name)
        # Where many values cannot be judged, the table is not whole, and only a slip is still sure.
        is_whole = len(doubts) < max(_MANY_DOUBTS, len(faults))
        if not is_whole and all(words.NAME.ends(guess.steps[-1]) for guess, _ in alike if guess.steps):
            faults.clear()  # These are labels, which are spelled at will.
        for name in uses:
            is_sure = name in faults and name not in doubts
            self._decide(table, name, is_sure and (is_whole or self._is_slip(name, alike[0][0].targets)))

    def _decide(self, table: Draft, name: Id, is_fault: bool) -> None:
        if is_fault:
            self.faults[table].add(name)
        else:
            _add_unsure(table, name)

    def _share(self, guess: Guess, tally: Tally) -> float:
        """Returns how many of a reference's values are ids, or slips for them."""
        strangers = sum(not self._is_slip(name, guess.targets) for name in tally.unknown)
        return 1 - strangers / max(len(tally.known) + len(tally.unknown), 1)

    def _doubt(self, guess: Guess, tally: Tally) -> Message | None:
        """Returns why a reference fails its trial, if it does."""
        total, share = len(tally.known) + len(tally.unknown), self._share(guess, tally)
        if not total:
            return None  # It is one of a series, and has only blanks so far.
        is_unlikely = guess.targets[0].is_file_scoped or _table_of((guess, tally)).is_given
        least = 0.9 if is_unlikely else 0.4 if guess.is_named else 0.6
        if not tally.known or share < least or (1 - share) * total > max(_MOST_UNSURE, 0.2 * total):
            return Message("only {count} of its {total} values match", count=len(tally.known), total=total)
        return None

    def _is_beyond_doubt(self, guess: Guess, tally: Tally) -> bool:
        """The more values match, the more may fail to. A name that fits counts for much."""
        known, share = len(tally.known), self._share(guess, tally)
        if guess.is_named:
            return known >= 3 and share >= 0.7
        # A record's own name may be much like those of another table, without having to be.
        if len(guess.steps) == 1 and words.NAME.is_all_of(guess.name):
            return False
        # Many tables together match much by chance. A key that is an id is data, and no field.
        if len(guess.targets) > 2 or folded(guess.name) in guess.targets[0].spellings:
            return False
        return (known >= 3 and share == 1) or (known >= 6 and share >= 0.9) or (known >= 50 and share >= 0.85)

    def _is_fault(self, name: Id, guess: Guess, tally: Tally, is_partial: bool) -> bool:
        """Judges a rare value of a reference that is beyond doubt."""
        if isinstance(name, tuple):
            return not is_partial
        key = guess.targets[0]
        if words.KEYWORD.is_all_of(str(name).removeprefix(key.prefix)) or words.NOTHING.ends(str(name)):
            return False
        if self._is_slip(name, guess.targets):
            return not self._is_defined_elsewhere(name, key)
        if str(name).isdecimal() and _may_be_no_id(str(name), guess):
            return False
        # Each of these rests on a second guess, so the field's name must bear it out.
        if (key.table.is_of_files or key.table.outer or guess.is_after_lead) and not guess.is_named:
            return False
        namespace = str(name)[: str(name).find(":") + 1]
        if namespace and not any(str(value).startswith(namespace) for value in key.values):
            return False  # It is another pack's.
        is_own = bool(key.prefix) and self._has_manifest
        if not str(name).startswith(key.prefix) or (is_partial and not is_own):
            return False
        # Where several tables have some of the values, a further one may have this.
        if len(guess.targets) > 1 and not (guess.is_named and str(name).isdecimal()):
            return False
        # A plain word may be one that the game's code knows.
        is_word = re.fullmatch("[A-Za-z][a-z]*|[A-Z]+", str(name))
        is_meant_as_id = not is_word or (guess.is_named and self._share(guess, tally) >= 0.85)
        looks_alike = any(_look(name) in self._looks(one) for one in guess.targets)
        return is_meant_as_id and looks_alike and not self._is_defined_elsewhere(name, key)

    def _is_slip(self, name: Id, targets: list[Key]) -> bool:
        """Returns whether a value is an id but for its case and its seams, or but for one letter."""
        if not isinstance(name, str) or not re.search(r"[^\W\d]", name):
            return False
        if any(key.is_file_scoped and folded(name) in key.spellings for key in targets):
            return False  # It is the id of something in another file.
        if any(_squeezed(name) in self._squeezed(key) for key in targets):
            return True
        if len(name) < 4 or re.search("[一-龥]", name):
            return False  # One Chinese character is a whole word.
        if len(targets) > 2:
            return False  # Among the ids of many tables anything has a near miss.
        near = (meant for key in targets for meant in self._speller(key).near_misses(name))
        # The game that a mod is for may have a name that differs in one letter.
        unlike = (meant for meant in near if not (self._has_manifest and _has_other_letter(name, meant)))
        return any(not _are_of_a_series(name, meant) for meant in unlike)


def _may_be_no_id(number: str, guess: Guess) -> bool:
    """A round number may be an amount. Records that lack the id may stand for a range of numbers."""
    key = guess.targets[0]
    is_amount = number.endswith("0") and int(number) < 1000 and not words.is_id(guess.name)
    return is_amount or len(key.values) < 0.95 * len(key.table.records)


def _has_other_letter(one: str, other: str) -> bool:
    return len(one) == len(other) and sorted(one) != sorted(other)


def _are_of_a_series(one: str, other: str) -> bool:
    """Names that differ at their very end, as a plural does, or only around a number, are both meant."""
    if sorted(one) == sorted(other):
        return False
    one, other = (re.sub(r"(?<=.)\.[A-Za-z]\w{1,3}$", "", name) for name in (one, other))
    return one[-1] != other[-1] or _NUMBERS.sub("0", one) == _NUMBERS.sub("0", other)


def _table_of(tried: Tried) -> Draft:
    return tried[0].targets[0].table


def _known(tried: list[Tried]) -> set[object]:
    return set().union(*(tally.known for _, tally in tried))


def _uses(tried: list[Tried]) -> Counter[Id]:
    """Returns how often each unknown value is used. One with a file's scope counts once a file."""
    uses: Counter[Id] = Counter()
    for guess, tally in tried:
        for name, file_paths in tally.unknown.items():
            uses[name] += len(set(file_paths) if guess.targets[0].is_file_scoped else file_paths)
    return uses


def _squeezed(text: str) -> str:
    return re.sub(r"[\s_-]+", "", text.casefold())


def _look(value: Value) -> tuple[object, ...]:
    """Returns what ids that are written in one style have in common."""
    text = str(value)
    if text.lstrip("-").isdecimal():
        return len(text), text.startswith("-"), set(text) == {"9"}
    marks, suffix = frozenset(re.findall(r"[^\w-]", text)), "/" in text and posixpath.splitext(text)[1]
    return text.isupper(), text.islower(), text[:1].islower(), text.isascii(), marks, suffix


def _usual_looks(key: Key) -> set[tuple[object, ...]]:
    counts = Counter(map(_look, sample(key.values, 1000)))
    return {look for look, count in counts.items() if count >= 0.02 * counts.total()}


def _add_unsure(table: Draft, name: Id) -> None:
    value = name[0] if isinstance(name, tuple) else name
    if value not in table.settings.setdefault("unsure", []):
        table.settings["unsure"].append(value)


def _explain_blanks(guess: Guess, tally: Tally) -> None:
    """A value such as 0 or "none" says that there is no reference."""
    blanks = [name for name in tally.unknown if str(name) in BLANKS or words.NOTHING.is_all_of(str(name))]
    if blanks and guess.steps:
        # Where the ids are keys, the engine has made text of a number. `ignore` needs it as it is written.
        written = [number for number in (0, -1) if number in guess.values and str(number) in blanks]
        guess.settings["ignore"] = sorted({*guess.settings.get("ignore", ()), *blanks, *written}, key=repr)
        for name in blanks:
            del tally.unknown[name]


def _explain_spellings(tried: list[Tried]) -> None:
    """If letter case or quotes vary freely, the game does not mind them."""
    variants: dict[tuple[Key, str], list[tuple[Tally, Id]]] = defaultdict(list)
    known: dict[Key, set[object]] = defaultdict(set)
    exact = cache(lambda key: set(key.values))
    written = cache(lambda key: set(map(str, key.values)))
    for guess, tally in tried:
        known[guess.targets[0]] |= tally.known
        for name in tally.unknown:
            key = next((key for key in guess.targets if folded(name) in key.spellings), None)
            if key and name not in exact(key):
                variants[key, "type" if str(name) in written(key) else "case"].append((tally, name))
    counts = {(key, way): len({name for _, name in found}) for (key, way), found in variants.items()}
    free = {pair for pair, count in counts.items() if count > min(2, len(known[pair[0]]) / 2)}
    # A game that ignores the case in several tables does so in all.
    is_case_free = sum(looseness == "case" for _, looseness in free) > 1
    for (key, looseness), found in variants.items():
        is_free = (key, looseness) in free or looseness == "type" or is_case_free
        if is_free and len(key.spellings) == len(written(key)) and not key.table.is_given:
            key.table.settings["loose"] = [*listed(key.table.settings.get("loose")), looseness]
            for tally, name in found:
                tally.known.add(name)
                del tally.unknown[name]
