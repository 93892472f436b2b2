"""Finds tables within the records of another, such as the techs of a tier or the nodes of a dialogue."""

from collections.abc import Iterator
from typing import Any

from gdlint.inference import words
from gdlint.inference.columns import ANY_KEY, EACH, KEYS, Column, Nest, Outline, is_index
from gdlint.inference.draft import Draft, Key, Part, Rank, count_fields
from gdlint.inference.grouping import grouped
from gdlint.inference.identity import find_keys
from gdlint.inference.quoting import anywhere
from gdlint.inference.shapes import are_entries, likeness, profile_of, sample
from gdlint.tables.select.fields import OWN_KEY


def nested_tables(outline: Outline) -> Iterator[tuple[Draft, dict[Column, Key]]]:
    """Yields each with the columns of the outer table that would be its ids."""
    columns = {column.steps: column for column in outline.columns}
    candidates = filter(_may_have_ids, outline.nests)
    for namesakes in grouped(candidates, lambda nest: (nest.names[-1], nest.steps[-1])):
        namesakes.sort(key=lambda nest: len(nest.steps))
        first = profile_of(namesakes[0].objects)
        nests = [nest for nest in namesakes if likeness(first, profile_of(nest.objects)) > 0.7]
        draft = _draft(outline.table, nests, is_everywhere=len(nests) == len(namesakes) > 2)
        draft.keys = [key for key in find_keys(draft) if key.rank <= Rank.NAME][:2]
        defining = {}
        for key in draft.keys:
            for nest in nests:
                is_key = key.written == OWN_KEY
                steps = (*nest.steps[:-1], KEYS) if is_key else (*nest.steps, f".{key.written}")
                if steps in columns:
                    defining[columns[steps]] = key
        if draft.keys and len(draft.records) > 2:
            yield draft, defining


def _may_have_ids(nest: Nest) -> bool:
    if any(map(is_index, nest.steps)):
        return False
    fields = count_fields(list(sample(nest.objects, 20)))
    has_id = len(fields) > 1 and any(words.is_id(name) or words.NAME.ends(name) for name in fields)
    return (has_id and not are_entries(fields)) or nest.steps[-1] == ANY_KEY


def _draft(outer: Draft, nests: list[Nest], is_everywhere: bool) -> Draft:
    parts = []
    for part in outer.parts:
        for nest in nests:
            records, keys = _select(part.records, nest)
            steps = anywhere(nest.names[-1]) + nest.steps[-1] if is_everywhere else "".join(nest.steps)
            if records:
                selector = part.selector + steps
                parts.append(Part(part.file_path, selector, records, keys=keys, sheet=part.sheet))
    subject = next(filter(None, map(words.subject, reversed(nests[0].names))), f"{outer.name} entry")
    return Draft(subject.replace(" ", "-"), parts, outer=outer, steps=[nest.steps for nest in nests])


def _select(values: list[Any], nest: Nest) -> tuple[list[Any], list[str] | None]:
    """Returns a nest's records within some of the outer ones and, if they are under keys, those."""
    names, keys = iter(nest.names), None
    for step in nest.steps:
        objects = [value for value in values if type(value) is dict]
        if step == EACH:
            values, keys = [item for value in values if type(value) is list for item in value], None
        elif step == ANY_KEY:
            values = [child for one in objects for child in one.values()]
            keys = [key for one in objects for key in one]
        else:
            name = next(names)
            values = [one[name] for one in objects if name in one]
    return values, keys


def move_inward(outer: Draft, inner: list[Draft]) -> None:
    """Gives each reference to the innermost table whose records have it."""
    homes = {draft.steps[0]: draft for draft in inner if len(draft.steps) == 1}
    for guess in list(outer.guesses):
        prefixes = (guess.steps[:length] for length in range(len(guess.steps) - 1, 0, -1))
        if prefix := next((one for one in prefixes if one in homes), None):
            outer.guesses.remove(guess)
            guess.steps = guess.steps[len(prefix) :]
            homes[prefix].guesses.append(guess)
