"""Puts a failed assertion in a designer's terms, and finds the value to blame."""

from collections.abc import Iterator
from typing import Any

from gdlint.core.finding import MAX_RELATED, Finding, Related
from gdlint.documents.paths import Place
from gdlint.language.message import Message
from gdlint.tables.checks.assertions.assertion import Assertion
from gdlint.tables.checks.assertions.judging import Failure
from gdlint.tables.expressions.reading import steps_to
from gdlint.tables.expressions.values import NUMBERS, Unworkable, no_truth, shown
from gdlint.tables.link.linked_file import Record


def finding_of(assertion: Assertion, failure: Failure) -> Finding:
    written = assertion.condition.written
    is_of_group = assertion.is_across_records and not assertion.order
    note = Message("this is in the group too") if is_of_group else Message("this is the record before it")
    related = [
        Related(_blamed(assertion, other, not is_of_group), note) for other in failure.others[:MAX_RELATED]
    ]
    return Finding(
        _blamed(assertion, failure.record),
        Message(
            "{problem}: {values:steps}",
            problem=_problem(assertion, failure),
            values=list(_values(assertion, failure)),
        ),
        _help(assertion, failure),
        related,
        subject=(written, *map(str, failure.group.values())) if is_of_group else written,
        is_of_group=is_of_group,
    )


def _help(assertion: Assertion, failure: Failure) -> Message:
    """A list that is compared as if it were one value is a slip in the assertion."""
    comparisons = (node for node in assertion.condition.tree.walk() if node.kind == "compare")
    compared = {side.value for node in comparisons for side in node.children if side.kind == "name"}
    values = zip(assertion.condition.names, failure.values, strict=True)
    several = [name for name, value in values if name in compared and type(value) is list and value[1:]]
    if several and isinstance(failure.result, Unworkable):
        return Message(
            "{name} has several values: compare min({name}), max({name}) or sum({name})", name=several[0]
        )
    return Message("correct the record, or the assertion in the settings")


def _problem(assertion: Assertion, failure: Failure) -> Message:
    written = assertion.condition.written
    if failure.result is not False:
        error = failure.result if isinstance(failure.result, Unworkable) else no_truth(failure.result)
        problem = Message(
            "{assertion!r} cannot be worked out, as {reason}", assertion=written, reason=error.reason
        )
    elif assertion.say:
        problem = Message("{words}", words=assertion.say)
    else:
        problem = Message("{assertion!r} does not hold", assertion=written)
    scope = [_labelled(field, value) for field, value in failure.group.items()]
    if assertion.order:
        before, own = (_labelled(assertion.order.written, value) for value in failure.orders)
        scope.append(Message("{record} after {previous}", record=own, previous=before))
    return Message("{problem} (for {scope})", problem=problem, scope=scope) if scope else problem


def _labelled(field: str, value: Any) -> Message:
    return Message("{field} {value!r}", field=field, value=shown(value))


def _values(assertion: Assertion, failure: Failure) -> Iterator[Message]:
    values = dict(zip(assertion.condition.names, failure.values, strict=True))
    for summary in assertion.summaries:
        [result] = summary.results([[values[name] for name in summary.names]], failure.dialect)
        if type(result) in NUMBERS:
            yield Message("{field} is {value!r}", field=summary.written, value=result)
    for name, value in values.items():
        if value is None:
            yield Message("{field} is absent", field=name)
        else:
            yield Message("{field} is {value!r}", field=name, value=shown(value, failure.dialect.text_key))


def _blamed(assertion: Assertion, record: Record, as_previous: bool = False) -> Place:
    """Returns the first field that is read and that the record itself has, or else one that it inherits."""
    file, row = record.file, record.file.rows.values[record.position]
    names = sorted(assertion.condition.names, key=lambda name: assertion.is_of_previous(name) != as_previous)
    read = list(filter(None, (steps_to(row, assertion.field_of(name)) for name in names)))
    origins = [file.origin(record.position, str(steps[0])) if file.origin else record for steps in read]
    if record in origins:
        return file.place(record.path + read[origins.index(record)])
    if len(set(origins)) == 1 and not (origins[0].file.is_base or assertion.is_across_records):
        return file.place(record.path + read[0])
    return record.place
