"""Proposes a reference for each column whose values are ids."""

import re
from collections import Counter
from dataclasses import replace

from gdlint.core.shape import Json
from gdlint.inference import words
from gdlint.inference.assets import Assets
from gdlint.inference.cases import cases_of, is_named_by_case
from gdlint.inference.columns import KEYS, Column, pools, series
from gdlint.inference.draft import Draft, Guess, Key, Rank, Value, folded
from gdlint.inference.grouping import grouped
from gdlint.inference.packing import find_after, id_after, led_ids, unpackings
from gdlint.inference.questions import BLANKS, Match, Question
from gdlint.inference.quoting import as_field, is_writable, member
from gdlint.inference.shapes import sample, scalars_in
from gdlint.inference.targets import Targets
from gdlint.tables.select.fields import OWN_KEY

_BARE = re.compile(r"^(?P<id>[\w-]+)$")


class Matcher:
    def __init__(self, targets: Targets, assets: Assets) -> None:
        self._targets = targets
        self._assets = assets

    def guesses(self, columns: list[Column], defining: dict[Column, Key]) -> list[Guess]:
        """`defining` has the columns that may be ids themselves."""
        found: list[Guess] = []
        settled: set[Column] = set()
        for pool, members in pools(columns):
            if defining.keys().isdisjoint(members) and (guesses := self._of_column(pool)):
                found += guesses
                settled.update(members)
        by_column: dict[Column, list[Guess]] = {}
        for column in columns:
            if column in defining:
                if column.steps and (guess := self.borrowed(column, defining[column])):
                    by_column[column] = [guess]
            elif column not in settled and column.steps != (OWN_KEY,):
                by_column[column] = [_with_level(guess, column) for guess in self._of_column(column)]
        for pool, members in series([column for column in by_column if column not in defining]):
            # A `type` or a level beside each member says more than the series does.
            if not any(one.case or "key" in one.settings for column in members for one in by_column[column]):
                by_column |= self._of_series(pool, members)
        return _without_labels([*found, *(guess for guesses in by_column.values() for guess in guesses)])

    def borrowed(self, column: Column, key: Key) -> Guess | None:
        """Returns a reference for what looks like an id, if it is in fact that of a larger table."""
        match = self._targets.match(Question(column.table, column.name, column.values, not_in=key.table))
        if not match or match.prefix or any(target.rank is Rank.UNIQUE for target in match.targets):
            return None
        is_larger = sum(len(target.spellings) for target in match.targets) > len(key.spellings)
        if key.table.outer or (key.rank >= Rank.FIRST_FIELD and match.is_named):
            is_borrowed = match.is_named or match.share == 1 or (is_larger and match.share >= 0.7)
        else:
            # Two tables may share most of their ids by custom, so nothing short of all is proof.
            is_plain = len(match.targets) == 1 and not match.targets[0].is_spare
            is_borrowed = is_larger and match.share == 1 and match.matched > 4 and is_plain
        return _guess(column, match, {}) if is_borrowed else None

    def _of_series(self, pool: Column, members: list[Column]) -> dict[Column, list[Guess]]:
        """Numbered fields name the same things, though each has seen only some of them so far."""
        guesses = self._of_column(pool)
        if len(guesses) != 1:
            return {}
        [guess] = guesses
        return {
            column: [replace(guess, steps=column.steps, name=column.name, settings=dict(guess.settings))]
            for column in members
            if guess.settings or _fits(column, guess.targets)
        }

    def _of_column(self, column: Column) -> list[Guess]:
        question = Question(column.table, column.name, column.values)
        if _is_count(column):
            return []
        if _copies_own_id(column):
            match = self._targets.match(question._replace(not_in=column.table))
            return [_guess(column, match, {})] if match and match.share == 1 and not _is_label(column) else []
        whole = self._whole(column, question, {})
        if whole and whole[0].share == 1 and len(whole[0].targets) == 1:
            return [whole[1]]
        if by_case := self._by_case(column, whole[0] if whole else None):
            return by_case
        if led := self._after_leads(column):
            # Beside commands or conditions, a bare word may be an id too.
            bare = Counter({value: n for value, n in column.values.items() if _BARE.fullmatch(str(value))})
            rest = self._whole(column, question._replace(values=bare), {"find": _BARE.pattern})
            if not (whole and whole[0].share > 0.9):
                return [*led, rest[1]] if rest else led
        found = [whole] if whole else []
        for unpacking in unpackings(column.values):
            if unpacked := self._whole(
                column, question._replace(values=unpacking.values), unpacking.settings
            ):
                found.append(unpacked)
        # Of ways that explain as much, the plainest counts.
        best = max(found, key=lambda pair: (pair[0].is_named, round(pair[0].share, 2)), default=None)
        return [best[1]] if best else []

    def _whole(self, column: Column, question: Question, settings: Json) -> tuple[Match, Guess] | None:
        """Returns a guess that each of the question's values, as a whole, names a record or a file."""
        match = self._targets.match(question)
        if match and _is_mere_likeness(column, match):
            match = None
        if (not match or match.share < 1) and column.steps[-1:] != (KEYS,) and "[^.]" not in str(settings):
            files, is_relative = self._assets.match(question) or (None, False)
            if files and (not match or (files.is_named, files.share) > (match.is_named, match.share + 0.1)):
                match, settings = files, settings | ({"relative": True} if is_relative else {})
        if not match or (match.prefix and "find" in settings):
            return None
        return match, _guess(column, match, settings)

    def _by_case(self, column: Column, whole: Match | None) -> list[Guess]:
        """Returns a guess for each value of a field beside the column, if that says what it refers to."""
        for tag, cases in cases_of(column):
            found = {}
            for case, values in cases.items():
                name = case if is_named_by_case(column, tag) else ""
                match = self._targets.match(Question(column.table, name, values))
                if match and not match.prefix and (match.share == 1 or not _is_label(column)):
                    found[case] = match
            if found and _explains_more(found, cases, whole):
                settings = {"by": as_field(member(tag))}
                return [_guess(column, match, settings, case) for case, match in found.items()]
        return []

    def _after_leads(self, column: Column) -> list[Guess]:
        """Returns guesses for the ids that follow commands or markers. Those of one table share a guess."""
        found = []
        for unpacking in led_ids(column.values):
            if unpacking.lead.endswith(" ") and words.CAPTION.ends(column.name):
                continue  # It is the first word of a sentence, and no command.
            question = Question(column.table, unpacking.lead, unpacking.values)
            match = self._targets.match(question) or (self._assets.match(question) or [None])[0]
            # In `sword:2` it is the lead that is the id.
            lead = unpacking.lead.removesuffix(":")
            is_id = lead != unpacking.lead and words.is_distinctive(lead) and self._targets.owners(lead)
            if match and not (match.prefix or is_id) and (match.is_named or _is_firm(match)):
                found.append((unpacking.lead, match))
        guesses = []
        for alike in grouped(found, lambda pair: (*pair[1].targets, id_after(pair[0]))):
            leads, matches = zip(*alike, strict=True)
            if sum(match.matched for match in matches) > 1:
                match = max(matches, key=lambda one: one.is_named)
                guesses.append(_guess(column, match, {"find": find_after(list(leads))}))
                guesses[-1].is_after_lead = True
        return guesses


def _guess(column: Column, match: Match, settings: Json, case: str | None = None) -> Guess:
    if match.prefix:
        settings = settings | {"find": f"^(?P<id>{re.escape(match.prefix)}.+)"}
    # A field is not named after a table just because both lie under the same key.
    starts = {steps[0] for steps in match.targets[0].table.steps}
    is_named = match.is_named and not (
        column.steps[:1] == (member(column.name),) and column.steps[0] in starts
    )
    return Guess(
        column.steps,
        match.targets,
        dict(settings),
        column.name,
        is_named,
        matched=match.matched,
        share=match.share,
        values=column.values,
        case=case,
    )


def _fits(column: Column, targets: list[Key]) -> bool:
    values = set(map(folded, column.values)).difference(BLANKS)
    return sum(any(value in key.spellings for key in targets) for value in values) >= len(values) / 2


def _without_labels(guesses: list[Guess]) -> list[Guess]:
    """In `{"id": "axe", "name": "Axe"}` the id refers, and the name is there for the reader."""
    inner = [guess for guess in guesses if len(guess.steps) > 1]
    with_id = {guess.steps[:-1] for guess in inner if words.ID.is_all_of(guess.steps[-1])}
    labels = [one for one in inner if one.steps[:-1] in with_id and words.NAME.is_all_of(one.steps[-1])]
    return [guess for guess in guesses if guess not in labels]


def _is_firm(match: Match) -> bool:
    return match.matched > 1 and (match.share >= 0.9 or not match.targets[0].table.outer)


def _with_level(guess: Guess, column: Column) -> Guess:
    """Where the target has a row for each level, a level beside the value may say which row is meant."""
    [key, *others] = guess.targets
    if others or guess.settings or not (key.step and column.holders):
        return guess
    field = column.names[-1]
    rows = [holder for holder in sample(column.holders) if type(holder.get(field)) in (str, int)]
    ids = {(name, record[key.step]) for name, record in zip(key.values, key.table.records, strict=True)}
    for level in filter(words.STEP.ends, filter(is_writable, rows[0] if rows else ())):
        # In the record itself, `needLevel` goes with `needBuilding`, and a plain `level` is its own.
        is_own_level = len(column.names) == 1 and (level[:2] != field[:2] or words.STEP.is_all_of(level))
        pairs = [(row[field], row[level]) for row in rows if type(row.get(level)) is int]
        are_ids = len(pairs) == len(rows) and len(ids.intersection(pairs)) >= 0.7 * len(set(pairs))
        if are_ids and not is_own_level:
            settings = {"key": [as_field(member(field)), as_field(member(level))]}
            return Guess(column.steps[:-1], [key.of_rows], settings, " ".join(column.names), guess.is_named)
    return guess


def _is_label(column: Column) -> bool:
    """A caption, or a picture's name, often copies an id without having to. A reference tends to repeat."""
    names = [column.name, *filter(words.NAME.is_all_of, column.names[-2:-1])]
    repeats = column.values.total() > 1.5 * len(column.values)
    is_caption = any(_is_caption(name) and not (repeats and words.NAME.ends(name)) for name in names)
    return is_caption or any(map(words.MEDIA.is_in, names))


def _is_caption(name: str) -> bool:
    return words.CAPTION.ends(name) or (words.NAME.is_in(name) and not words.is_id(name))


def _is_count(column: Column) -> bool:
    """One small number under a name in the plural, as in `enemies = 3`, says how many.

    Under one such as `hasBoss` it says yes or no.
    """
    is_single = bool(column.holders) and all(
        type(one.get(column.names[-1], 0)) is int for one in sample(column.holders)
    )
    is_small = all(type(value) is int and value < 100 for value in column.values)
    if not (is_single and is_small) or words.is_id(name := column.names[-1]):
        return False
    return words.is_plural(name) or words.QUESTION.starts(name)


def _copies_own_id(column: Column) -> bool:
    """Returns whether most values repeat the id of the record, or of the inner object, that has them."""
    if not column.holders:
        return False
    name, table = column.names[-1], column.table
    if len(column.names) > 1:
        fields = [] if words.ID.is_all_of(name) else ["id", "Id", "ID"]
    else:
        fields = [key.written for key in table.keys[:2] if key.rank <= Rank.FIRST_FIELD]
    if fields[:1] == [OWN_KEY]:
        keyed = zip(sample(table.keys[0].values, 40), sample(table.records, 40), strict=False)
        pairs = [([key], record[name]) for key, record in keyed if type(record) is dict and name in record]
    else:
        some = sample([one for one in sample(column.holders) if name in one], 40)
        pairs = [(list(map(one.get, fields)), one[name]) for one in some]
    copies = sum(not set(map(folded, ids)).isdisjoint(map(folded, scalars_in([own]))) for ids, own in pairs)
    return copies > len(pairs) / 2


def _is_mere_likeness(column: Column, match: Match) -> bool:
    """Returns whether a caption only reads like ids, or like another table's captions."""
    key = match.targets[0]
    if match.is_named or (key.rank is Rank.WORD and key.written != "$"):
        return False
    is_caption = any(map(words.CAPTION.ends, column.names[-1:]))
    is_media = words.MEDIA.is_in(column.name)
    return (_is_label(column) and (is_media or match.share < 1)) or (is_caption and key.is_spare)


def _explains_more(found: dict[str, Match], cases: dict[str, Counter[Value]], whole: Match | None) -> bool:
    """Among many cases some match by chance, so those that are kept must be plain."""
    if whole is None:
        return any(match.is_named or (match.matched > 2 and match.share == 1) for match in found.values())
    matched = sum(match.matched for match in found.values())
    share = matched / sum(match.total for match in found.values())
    tells_apart = len({match.targets[0] for match in found.values()}) > 1 and len(whole.targets) > 1
    is_tighter = share > whole.share + 0.1 and len(found) < len(cases)
    is_simple = all(len(match.targets) == 1 for match in found.values())
    return matched >= 0.9 * whole.matched and is_simple and (tells_apart or is_tighter)


def own_columns(table: Draft, columns: list[Column]) -> dict[Column, Key]:
    """Returns the columns that are a table's own keys."""
    keys = {key.written: key for key in reversed(table.keys) if key.rank is not Rank.UNIQUE}
    fields = ((column, as_field("".join(column.steps))) for column in columns if len(column.steps) < 2)
    return {column: keys[field or "$"] for column, field in fields if (field or "$") in keys}
