"""Finds a key that was meant to be another, so that the game and the checks silently miss its value."""

from collections import Counter
from collections.abc import Container, Iterator
from functools import cached_property, partial

from gdlint.analysis.spelling import Speller, differs_only_in_a_lone_letter, differs_only_in_case
from gdlint.core.finding import Finding
from gdlint.core.rule import Severity, rule
from gdlint.core.suggestions import change_to, did_you_mean
from gdlint.documents.paths import KEY, Place
from gdlint.language.message import Message
from gdlint.tables.checks.census import FEW, Census, are_very_few, census_of
from gdlint.tables.checks.examples import TECH
from gdlint.tables.checks.misspelled_records import misspelled_records
from gdlint.tables.checks.named import named_paths, plain_keys
from gdlint.tables.checks.renamed_column import renamed_columns
from gdlint.tables.checks.unmatched.search import empty_selectors
from gdlint.tables.declare.table import Table
from gdlint.tables.expressions.reading import follow
from gdlint.tables.link.linked_file import LinkedFile
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.select.matches import Matches

_RARER = 10
"""A slip is at least so many times rarer than the key that was meant."""


@rule(
    Severity.WARNING,
    bad='[{"id": "rope", "needs": []}, {"id": "net", "neds": ["rope"]}]',
    mend=("neds", "needs"),
    settings=f'{TECH}refs.needs = "tech"',
)
def misspelled_key(tables: LinkedTables) -> Iterator[Finding]:
    """A rare key is nearly one that most records have or that the settings name, and stands in its place."""
    findings: dict[object, Finding] = {}
    for table, files in tables.files_of.items():
        if table.reads_values and files:
            findings.update((finding.at, finding) for finding in _in_table(tables, table))
    yield from findings.values()


def _in_table(tables: LinkedTables, table: Table) -> Iterator[Finding]:
    files, named = tables.files_of[table], named_paths(table)
    yield from misspelled_records(tables, table)
    renamed = tables.derived(renamed_columns)[table]
    yield from (column.finding for column in renamed)
    told = {(column.file, column.written) for column in renamed}
    # A named key that no record has is an `empty-selector`, unless it comes from a preset or is optional.
    has_other_error = bool(tables.derived(empty_selectors).get(table, True))
    for holder in sorted({(), *(path[:-1] for path in named)}):
        keys = _Keys(files, holder, {path[-1] for path in named if path[:-1] == holder})
        for written, meant in keys.slips(with_absent=not has_other_error):
            yield from keys.findings(written, meant, () if holder else told)
        yield from keys.in_texts()


class _Keys:
    """The keys of a table's records or, below `holder`, of the objects in them that the settings read."""

    def __init__(self, files: list[LinkedFile], holder: tuple[str, ...], named: set[str]) -> None:
        self._holder, self._named = holder, named
        having = [file for file in files if not holder or holder[0] in census_of(file.table_file).counts]
        self._censuses = {file: self._census(file) for file in having}
        self._total = Census.total(self._censuses.values())
        self._counts = self._total.counts

    def slips(self, with_absent: bool) -> Iterator[tuple[str, str]]:
        """Yields each key that looks like a slip, with the key that was meant."""
        counts, size = self._counts, self._total.size
        known = {key for key, count in counts.items() if key in self._named or count * 2 > size}
        speller = Speller(known | self._named if with_absent else known)
        for written in [key for key in counts if key not in self._named]:
            if likely := [meant for meant in speller.near_misses(written) if self._is_likely(written, meant)]:
                yield written, max(likely, key=counts.__getitem__)

    def _is_likely(self, written: str, meant: str) -> bool:
        if differs_only_in_a_lone_letter(written, meant):
            return False
        count, meant_count = self._counts[written], self._counts[meant]
        is_plural = written.removesuffix("s") == meant.removesuffix("s")
        if not meant_count:
            return count <= FEW and not is_plural
        # The value of a named key goes unchecked, so less is needed to speak up.
        is_few = count <= meant_count and (count <= FEW or differs_only_in_case(written, meant))
        if not (are_very_few(count, meant_count, _RARER) or (meant in self._named and is_few)):
            return False
        # A key that holds another sort of value, such as `items` beside `item`, is another key.
        sorts, meant_sorts = self._sorts[written], self._sorts[meant]
        if is_plural:
            return sorts.most_common(1)[0][0] is meant_sorts.most_common(1)[0][0]
        return sorts.keys() <= {*meant_sorts, type(None)}

    @cached_property
    def _sorts(self) -> dict[str, Counter[type]]:
        """How often each key holds each type, with all numbers as one."""
        sorts: dict[str, Counter[type]] = {}
        for (key, value_type), count in self._total.typed_keys.items():
            sorts.setdefault(key, Counter())[float if value_type is int else value_type] += count
        return sorts

    def findings(
        self, written: str, meant: str, told: Container[tuple[LinkedFile, str]]
    ) -> Iterator[Finding]:
        """`told` has the files and columns that are reported as a whole."""
        having = {
            file: file.table_file.memo.get(
                (self._holder, written, KEY), (), partial(self._having, file, written)
            )
            for file, census in self._censuses.items()
            if written in census.counts
        }
        # One object with both shows that they are two keys.
        if any(meant in value for objects in having.values() for value in objects.values):
            return
        message = _message(written, meant, self._counts[meant])
        for file, objects in having.items():
            sheets_told = set()
            for index, record in enumerate(() if (file, written) in told else objects.records):
                path = objects.path(index)
                if path[:-1] not in sheets_told and not self._is_demanded(file, record, meant):
                    # A column's name is written once for all its rows.
                    if written in file.table_file.document.column_names(path[:-1]):
                        sheets_told.add(path[:-1])
                    at = Place(file.file_path, (*path, written, KEY))
                    fix = change_to(at, meant)
                    yield Finding(at, message, did_you_mean(meant), fixes=[fix], subject=written)

    def in_texts(self) -> Iterator[Finding]:
        """In YAML, `- item:rope` and `- item：rope` are text, and not the objects that they look like."""
        texts = [
            (file, self._objects(file).of_types(frozenset([str])))
            for file, census in self._censuses.items()
            # A record that lacks its id has an error for that.
            if census.has_texts and (self._holder or not file.table.id_keys)
        ]
        if not 0 < sum(len(found) for _, found in texts) <= min(FEW, self._total.size):
            return
        for file, found in texts:
            if any(plain_keys(declared.field) == self._holder for declared in file.table.reference_fields):
                continue
            for index, text in enumerate(found.values):
                key, colon, value = text.replace("：", ":", 1).partition(":")
                if colon and key in self._named and key in self._counts:
                    message = Message("this is one text, and no key {key!r}, so it is not checked", key=key)
                    help = Message("write {right}", right=f"{key}: {value.strip()}")
                    yield Finding(Place(file.file_path, found.path(index)), message, help, subject=key)

    def _is_demanded(self, file: LinkedFile, record: int, key: str) -> bool:
        """Returns whether the record has an error for lacking the key, as an id or a `required` field."""
        fields = (*file.table.id_fields, *(() if record in file.exempt else file.table.checks.required))
        is_lacking = follow(file.rows.values[record], (*self._holder, key)) is None
        return is_lacking and any(plain_keys(field) == (*self._holder, key) for field in fields)

    def _objects(self, file: LinkedFile) -> Matches:
        objects = file.table_file.records
        for key in self._holder:
            objects = objects.member(key).flattened()
        return objects

    def _having(self, file: LinkedFile, key: str) -> Matches:
        objects = self._objects(file)
        return objects.where(type(value) is dict and key in value for value in objects.values)

    def _census(self, file: LinkedFile) -> Census:
        if not self._holder:
            return census_of(file.table_file)
        return file.table_file.memo.get((Census, self._holder), (), lambda: Census.of(self._objects(file)))


def _message(written: str, meant: str, count: int) -> Message:
    if not count:
        return Message(
            "{written!r} is nearly {meant!r}, which the settings name", written=written, meant=meant
        )
    return Message(
        "{written!r} stands where {count:other record has|other records have} {meant!r}",
        written=written,
        count=count,
        meant=meant,
    )
