"""Drafts every table that the data may hold, and the references between them."""

from collections.abc import Iterator

from gdlint.documents.document import Document
from gdlint.inference import declared, words
from gdlint.inference.assets import Assets
from gdlint.inference.columns import Column, Outline
from gdlint.inference.draft import Draft, Key, Part, Rank, Value
from gdlint.inference.grouping import draft_tables
from gdlint.inference.identity import find_keys
from gdlint.inference.matching import Matcher, own_columns
from gdlint.inference.nesting import nested_tables
from gdlint.inference.parts import parts_of
from gdlint.inference.survey import Progress
from gdlint.inference.targets import Targets
from gdlint.inference.translations import translated_files
from gdlint.inference.trial import Trial
from gdlint.inference.uniting import united
from gdlint.inference.updating import declared_names
from gdlint.language.message import Message
from gdlint.settings.settings import Settings
from gdlint.tables.link.linked_tables import LinkedTables


def _are_siblings(key: Key, other: Key) -> bool:
    """Two tables may be one to the game if each has its own range of ids, or their names end alike."""
    are_apart = len(key.spellings & other.spellings) < min(len(key.spellings), len(other.spellings)) / 2
    return key.rank is Rank.ID and (are_apart or words.affinity(key.table.subject, other.table.subject) > 1)


def has_preset(settings: Settings) -> bool:
    return any(table.is_from_preset(table.setting) for table in settings.tables)


class Drafting:
    def __init__(self, start: Trial, progress: Progress) -> None:
        """`start` is the trial of the settings that are given."""
        self._survey, self._given = start.survey, start.settings
        self._targets = Targets()
        # A preset knows how its engine names files.
        self._assets = Assets([] if has_preset(self._given) else self._survey.file_paths)
        self._unmatched: list[Column] = []
        self._covered: dict[str, set[object]] = {}
        """For each file that a given table reads, the keys and sheets under which it does."""
        self.drafts = list(self._given_tables(start.tables))
        documents = dict(self._survey.documents)
        self.drafts += self._self_describing(documents)
        guessed = draft_tables([part for part in parts_of(documents) if self._is_new(part)])
        subjects = {draft.subject for draft in guessed}
        for draft in guessed:
            draft.keys = find_keys(draft, subjects)
        for draft in guessed:
            draft.guesses += declared.luban_guesses(draft, documents[draft.file_paths[0]], guessed)
        found = self._match(guessed, progress)
        if not self.drafts and (fewer := united(found)):
            found = self._match(fewer, progress)
        self.drafts += found

    def is_defined_elsewhere(self, value: Value, target: Key) -> bool:
        """Returns whether a value is another table's id, or stands where it could be being defined."""
        if type(value) is not str or value.isdecimal():
            return any(_are_siblings(key, target) for key in self._targets.owners(value))
        keys = (key for key in self._targets.owners(value) if key.rank < Rank.UNIQUE and not key.is_borrowed)
        if any(value in key.values for key in keys):
            return True
        is_in_data = any(value in column.values for column in self._unmatched)
        return is_in_data or self._assets.has_file_named(value) or self._survey.is_in_unread_text(value)

    def _given_tables(self, tables: LinkedTables | None) -> Iterator[Draft]:
        for table in self._given.tables:
            draft = Draft(table.name, is_of_files=table.is_assets, is_given=True)
            files = tables.files_of[table] if tables else []
            # A preset knows its engine, so no reference is added to its tables.
            is_open = table.reads_values and not (table.is_from_preset(table.setting) or table.translation)
            for file in files:
                file_path = self._survey.relative(file.file_path)
                records = file.table_file.records
                values = records.values if is_open and not file.is_base else []
                draft.parts.append(Part(file_path, "", values))
                if table.reads_values:
                    indexes = range(len(records) if is_open else 0)
                    steps = {step for index in indexes for step in records.path(index)[:-1]}
                    self._covered.setdefault(file_path, set()).update(steps or [None])
            if tables and table.has_id:
                names = (name for space in tables.namespaces_of(table) for name in space.numbers)
                ids = [name for name in names if isinstance(name, str | int)]
                written = table.id_fields[0].written if table.id_fields else ""
                draft.keys = [Key(draft, written, ids, Rank.ID, table.is_file_scoped)]
            yield draft

    def _is_new(self, part: Part) -> bool:
        """In a file that a given table reads, only a list under a name of its own is new."""
        covered = self._covered.get(part.file_path)
        if covered is None:
            return True
        is_filed = bool(part.name) and "?" not in part.selector
        return is_filed and not covered & {None, part.name} and part.selector.endswith("*]")

    def _self_describing(self, documents: dict[str, Document]) -> Iterator[Draft]:
        """Yields the tables that need no guessing, and takes their files out of `documents`."""
        new = {file_path: one for file_path, one in documents.items() if file_path not in self._covered}
        drafts = list(translated_files(new, self._survey.reachable))
        for file_path, document in new.items():
            if declared.is_castle(document.value):
                drafts += declared.castle_tables(file_path, document.value)
        for draft in drafts:
            for file_path in draft.file_paths:
                documents.pop(file_path, None)
            yield draft

    def _match(self, guessed: list[Draft], progress: Progress) -> list[Draft]:
        """Gives the tables their references. Returns the guessed ones, with those that lie within them."""
        self._targets, self._unmatched = Targets(), []
        self._targets.add(key for draft in (*self.drafts, *guessed) for key in draft.keys)
        matcher = Matcher(self._targets, self._assets)
        given = [draft for draft in self.drafts if draft.is_given and draft.records]
        outlines = [Outline(draft) for draft in (*given, *guessed)]
        defining = {outline: own_columns(outline.table, outline.columns) for outline in outlines}
        for columns in defining.values():
            for column, key in columns.items():
                key.is_borrowed = bool(matcher.borrowed(column, key))
        nested = []
        for outline in outlines:
            for draft, columns in () if outline.table.is_given else nested_tables(outline):
                # Objects that are named by another table's ids refer to it, and define nothing.
                borrowed = {key for column, key in columns.items() if matcher.borrowed(column, key)}
                if not borrowed:
                    defining[outline] |= columns
                    nested.append(draft)
        self._targets.add(key for draft in nested for key in draft.keys)
        for done, outline in enumerate(outlines):
            progress(Message("matching: {done} of {total} tables", done=done, total=len(outlines)))
            unsettled = self._undeclared(outline)
            guesses = matcher.guesses(unsettled, defining[outline])
            outline.table.guesses += guesses
            names = {guess.name for guess in guesses}
            self._unmatched += [column for column in unsettled if column.name not in names]
        return [*guessed, *nested]

    def _undeclared(self, outline: Outline) -> list[Column]:
        """Returns the columns of which neither the data nor the settings say what they are."""
        draft = outline.table
        if draft.is_given:
            is_declared = declared_names(draft, self._given, self._survey)
            named = (column for column in outline.columns if column.names)
            return [one for one in named if not (is_declared(one.name) or is_declared(one.names[-1]))]
        declared_steps = {guess.steps for guess in draft.guesses if guess.is_declared}
        return [column for column in outline.columns if column.steps[:1] not in declared_steps]
