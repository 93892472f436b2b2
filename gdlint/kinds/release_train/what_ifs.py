"""Holds changes to try on a schedule. They leave the file alone."""

import re
import unicodedata
from datetime import date

from gdlint.core.report import NotHere
from gdlint.core.shape import Json
from gdlint.core.suggestions import unknown_choice
from gdlint.core.symbols import Namespace
from gdlint.kinds.release_train.model import ReleaseTrain
from gdlint.language.message import Message, UserError


def with_capacity(train: ReleaseTrain, team: str, written: str) -> ReleaseTrain:
    number = _number(written, r"[0-9]{1,15}(\.[0-9]{1,15})?")
    if number is None:
        message = Message("a capacity is a number of 0 or more, not {found!r}", found=written)
        raise UserError(message, Message("write it as in --team art=3"))
    _find(train.teams, team)
    capacity = float(number) if "." in number else int(number)
    return _changed(train, {"teamCapacity": {**train.data["teamCapacity"], team: capacity}})


def pulled_in(train: ReleaseTrain, name: str, written: str) -> ReleaseTrain:
    """Moves every milestone of a version earlier or, by a negative number of days, later."""
    number = _number(written, r"[-+]?[0-9]{1,15}")
    if number is None:
        message = Message("days are a whole number, not {found!r}", found=written)
        raise UserError(message, Message("write it as in --pull-in 1.3=7"))
    version = _find(train.versions, name)
    days = {milestone: day - int(number) for milestone, day in train.days[version].items()}
    if train.uses_dates and not all(0 < day <= date.max.toordinal() for day in days.values()):
        raise UserError(Message("that would move {version!r} off the calendar", version=name))
    versions = list(train.records("versions"))
    moved = {milestone: train.written(day) for milestone, day in days.items()}
    if moved:
        versions[version] = {**versions[version], "milestones": versions[version]["milestones"] | moved}
    return _changed(train, {"versions": versions})


def _number(written: str, pattern: str) -> str | None:
    # A Chinese keyboard types full-width digits.
    number = unicodedata.normalize("NFKC", written).strip()
    return number if re.fullmatch(pattern, number) else None


def _find(namespace: Namespace, name: str) -> int:
    number = namespace.find(name, as_text=True)
    if number is None:
        names = [str(namespace.name(number)) for number in namespace.defined]
        message = Message("there is no {noun} {name!r}", noun=namespace.noun, name=name)
        raise NotHere(message, unknown_choice(name, names) if names else None)
    return number


def _changed(train: ReleaseTrain, changes: Json) -> ReleaseTrain:
    changed = train.what_if(train.data | changes)
    # `data` has None for each faulty value. The faults to tell of are those of the file.
    changed.shape_faults, changed.misspellings = train.shape_faults, train.misspellings
    return changed
