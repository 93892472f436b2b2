"""The rule that holds records to their table's `assert`."""

from collections.abc import Callable, Iterator
from functools import partial

from gdlint.core.finding import Finding
from gdlint.core.rule import Severity, rule
from gdlint.tables.checks.assertions import judging
from gdlint.tables.checks.assertions.assertion import Assertion
from gdlint.tables.checks.assertions.columns import Columns, crossings
from gdlint.tables.checks.assertions.wording import finding_of
from gdlint.tables.checks.examples import TECH, TECHS
from gdlint.tables.link.linked_file import LinkedFile
from gdlint.tables.link.linked_tables import LinkedTables


@rule(
    Severity.ERROR,
    bad=TECHS.replace("25", "0"),
    mend=(": 0", ": 25"),
    settings=f'{TECH}assert = ["cost > 0"]',
)
def failed_assertion(tables: LinkedTables) -> Iterator[Finding]:
    """A record or a group breaks one of its table's `assert` conditions, or that cannot be worked out."""
    for table, files in tables.files_of.items():
        for assertion in table.checks.assertions if files else ():
            firsts: dict[object, Finding] = {}
            # Heirs share the place of what they inherit.
            for finding in _findings(assertion, files, tables.derived(Columns)):
                firsts.setdefault(finding.at, finding)
            yield from firsts.values()


def _findings(assertion: Assertion, files: list[LinkedFile], columns: Columns) -> Iterator[Finding]:
    crosses = any(any(crossings(files[0].table, name)) for name in assertion.fields)

    def kept(read: list[LinkedFile], judge: Callable[[], Iterator[judging.Failure]]) -> list[Finding]:
        def work_out() -> list[Finding]:
            return [finding_of(assertion, failure) for failure in judge()]

        rows = [file.rows for file in read]
        return work_out() if crosses else read[0].table_file.memo.get(assertion, rows, work_out)

    if not assertion.is_across_records:
        for file in files:
            if not file.is_base:
                yield from kept([file], partial(judging.in_records, assertion, file, columns))
    elif not any(file.is_held_back for file in files):
        yield from kept(files, partial(judging.across_records, assertion, files, columns))
