"""Finds a key that was meant to be another, so that the game and the checks silently miss its value."""

from collections import Counter
from collections.abc import Container, Iterator
from functools import cached_property, partial

from gdlint.analysis.spelling import Speller
from gdlint.core.finding import Finding
from gdlint.core.rule import Severity, rule
from gdlint.core.suggestions import change_to, did_you_mean
from gdlint.documents.paths import KEY, Place
from gdlint.language.message import Message
from gdlint.tables.checks.census import FEW, Census, are_very_few, census_of
from gdlint.tables.checks.examples import TECH
from gdlint.tables.checks.named import named_paths, plain_keys
from gdlint.tables.checks.renamed_column import renamed_columns
from gdlint.tables.declare.table import Table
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
            named = named_paths(table)
            renamed = dict(renamed_columns(files, {path[0] for path in named}))
            findings.update((finding.at, finding) for finding in renamed.values())
            for holder in sorted({(), *(path[:-1] for path in named)}):
                keys = _Keys(table, files, holder, {path[-1] for path in named if path[:-1] == holder})
                findings.update(
                    (finding.at, finding) for finding in keys.slips(renamed.keys() if not holder else ())
                )
    yield from findings.values()


class _Keys:
    """The keys of a table's records or, below `holder`, of the objects in them that the settings read."""

    def __init__(
        self, table: Table, files: list[LinkedFile], holder: tuple[str, ...], named: set[str]
    ) -> None:
        self._files, self._holder, self._named = files, holder, named
        self._censuses = {file: self._census(file) for file in files}
        self._total = Census.total(self._censuses.values())
        self._counts = self._total.counts
        # A record that lacks one of these has an error for that.
        self._demanded = {plain_keys(field) for field in (*table.id_fields, *table.checks.required)}

    def slips(self, told: Container[tuple[LinkedFile, str]]) -> Iterator[Finding]:
        counts, size = self._counts, self._total.size
        known = [key for key, count in counts.items() if key in self._named or count * 2 > size]
        speller = Speller([key for key in known if (*self._holder, key) not in self._demanded])
        for written in [key for key in counts if key not in self._named]:
            likely = [meant for meant in speller.near_misses(written) if self._is_likely(written, meant)]
            if likely:
                yield from self._findings(written, max(likely, key=counts.__getitem__), told)

    def _is_likely(self, written: str, meant: str) -> bool:
        count, meant_count = self._counts[written], self._counts[meant]
        is_rare = are_very_few(count, meant_count, _RARER)
        if not (is_rare or (meant in self._named and count <= min(FEW, meant_count))):
            return False
        # A key that holds another sort of value, such as `items` beside `item`, is another key.
        sorts, meant_sorts = self._sorts[written], self._sorts[meant]
        if written.removesuffix("s") == meant.removesuffix("s"):
            return sorts.most_common(1)[0][0] is meant_sorts.most_common(1)[0][0]
        return sorts.keys() <= {*meant_sorts, type(None)}

    @cached_property
    def _sorts(self) -> dict[str, Counter[type]]:
        """How often each key holds each type, with all numbers as one."""
        sorts: dict[str, Counter[type]] = {}
        for (key, value_type), count in self._total.typed_keys.items():
            sorts.setdefault(key, Counter())[float if value_type is int else value_type] += count
        return sorts

    def _findings(
        self, written: str, meant: str, told: Container[tuple[LinkedFile, str]]
    ) -> Iterator[Finding]:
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
        message = Message(
            "{written!r} stands where {count:other record has|other records have} {meant!r}",
            written=written,
            count=self._counts[meant],
            meant=meant,
        )
        for file, objects in having.items():
            for index in range(len(objects)) if (file, written) not in told else ():
                at = Place(file.file_path, (*objects.path(index), written, KEY))
                yield Finding(at, message, did_you_mean(meant), fixes=[change_to(at, meant)], subject=written)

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
