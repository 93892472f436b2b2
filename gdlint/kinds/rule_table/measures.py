"""Measures a rule table, for the report."""

from collections import Counter
from collections.abc import Iterator

from gdlint.core.report import CsvTable, Measure, MeasureTable
from gdlint.documents.paths import value_at
from gdlint.kinds.rule_table.model import RuleTable
from gdlint.kinds.rule_table.rules import unwritten_state_var
from gdlint.language.message import Message


def measures(table: RuleTable) -> Iterator[Measure]:
    orphans = _orphans(table)
    yield Measure("rules", Message("Rules"), len(table.rules.numbers))
    yield Measure("stateVars", Message("State variables"), len(table.variables.numbers))
    yield Measure("orphanVars", Message("Never written"), orphans if table.complete else None)
    yield _negative_control(table, orphans)
    rows = [
        (
            table.variables.name(variable),
            [table.ids[rule] for rule in table.readers[variable]],
            [table.ids[rule] for rule in writers],
            len(writers),
        )
        for variable, writers in sorted(table.writers.items(), key=lambda entry: len(entry[1]))
    ]
    headings = [Message("Variable"), Message("Read by"), Message("Written by"), Message("Writers")]
    yield Measure(
        "coverage",
        Message("Coverage"),
        {str(table.variables.name(variable)): len(writers) for variable, writers in table.writers.items()},
        MeasureTable(headings, rows, has_bars=True),
    )


def _orphans(table: RuleTable) -> list[str]:
    return [value_at(table.data, finding.path) for finding in unwritten_state_var.check(table)]


def _negative_control(table: RuleTable, orphans: list[str]) -> Measure:
    """Would the check notice a missing rule? A variable that was already unwritten proves nothing."""
    key, label = "negativeControl", Message("Negative control")
    written = Counter(rule for writers in table.writers.values() for rule in writers)
    if not (written and table.complete):
        return Measure(key, label, None)
    dropped = max(sorted(written), key=written.__getitem__)
    kept = [record for index, record in enumerate(table.records("rules")) if index != dropped]
    rule = table.ids[dropped]
    after = _orphans(table.what_if({**table.data, "rules": kept}))
    new = sorted(set(after).difference(orphans))
    if new:
        shown = Message("detected: without {rule}, nothing writes {variables}", rule=rule, variables=new)
    else:
        shown = Message("not detected: other rules write all that {rule} does", rule=rule)
    value = {"droppedRule": rule, "orphanVars": sorted(after), "detected": bool(new)}
    return Measure(key, label, value, shown)


def sheet(table: RuleTable) -> CsvTable:
    reads, writes = (
        {(rule, variable) for variable, rules in users.items() for rule in rules}
        for users in (table.readers, table.writers)
    )
    return CsvTable(
        ("rule", "variable", "reads", "writes"),
        (
            (table.ids[use[0]], table.variables.name(use[1]), int(use in reads), int(use in writes))
            for use in sorted(reads | writes)
        ),
    )
