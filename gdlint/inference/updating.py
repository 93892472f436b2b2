"""What may be added to settings that exist. Someone has been over those, so a gap may be on purpose."""

import re
from collections.abc import Callable

from gdlint.core.globs import id_matcher
from gdlint.inference.draft import Draft, Guess
from gdlint.inference.survey import Survey
from gdlint.inference.writing import can_add, table_section
from gdlint.settings.settings import Settings

_COMMENTED_FIELD = re.compile(r"#\s*refs\.(.+?) *=")
_NAME = re.compile(r"'([^']+)'|([\w*-]*\w[\w*-]*)")


def declared_names(draft: Draft, given: Settings, survey: Survey) -> Callable[[str], object]:
    """Returns a test for the keys that the settings declare in a table's files, if only in a comment."""
    tables = {table for one in draft.file_paths for table in given.tables_of(survey.absolute(one))}
    assert given.document
    fields = _COMMENTED_FIELD.findall(given.document.text)
    for table in tables:
        keys = (field for reference in table.references for field in reference.key)
        fields += table.raw.get("refs", ())
        fields += [field.written for field in (*table.id_fields, *table.aliases, *keys)]
    return id_matcher([quoted or bare for field in fields for quoted, bare in _NAME.findall(field)])


def only_what_is_new(drafts: list[Draft], fresh: list[Draft], file_paths: set[str]) -> list[Draft]:
    """Drops what the proposal for a project with no settings does without. That has `fresh` and its files."""
    all_parts = (part for draft in fresh for part in draft.parts)
    parts = {(one.file_path, one.selector, one.sheet) for one in all_parts if one.file_path in file_paths}
    fields = {
        (file_path, guess.name)
        for draft in fresh
        for guess in draft.guesses
        if not guess.doubt
        for file_path in draft.file_paths
    }

    def is_proposed(draft: Draft) -> bool:
        return draft.is_given or any((one.file_path, one.selector, one.sheet) in parts for one in draft.parts)

    def is_new(draft: Draft, guess: Guess) -> bool:
        target = guess.targets[0].table
        if draft.is_given and not (guess.share >= 0.8 and (guess.is_named or guess.matched > 2)):
            return False
        # A table that was written by hand may be one that no guess would find.
        if target.is_given and file_paths.isdisjoint(target.file_paths):
            return True
        are_proposed = is_proposed(draft) and all(is_proposed(key.table) for key in guess.targets)
        return are_proposed and any((one, guess.name) in fields for one in draft.file_paths)

    for draft in drafts:
        draft.guesses = [guess for guess in draft.guesses if is_new(draft, guess)]
    return [draft for draft in drafts if draft.guesses or is_proposed(draft)]


def drop_what_cannot_be_added(drafts: list[Draft], existing: str, prefix: tuple[str, ...]) -> None:
    """No line that exists is changed, so a table that has `unsure` already can be given no more."""
    given = (draft for draft in drafts if draft.is_given)
    closed = {one for one in given if not can_add(existing, table_section(one, drafts, False), prefix)}
    needing_more = {draft for draft in closed if draft.settings}
    for draft in drafts:
        own = [] if draft in closed else draft.guesses
        draft.guesses = [
            guess for guess in own if needing_more.isdisjoint(key.table for key in guess.targets)
        ]
    for draft in closed:
        draft.settings = {}
