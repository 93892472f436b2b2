"""Holds the rules of a rule table."""

from collections.abc import Iterator

from gdlint.analysis.conditions import ConditionError, plain_form, tokens
from gdlint.analysis.spelling import differs_only_in_case
from gdlint.core.finding import Finding, Fix, Related, group_subject
from gdlint.core.rule import Severity, rule
from gdlint.core.suggestions import change_to, did_you_mean, with_suggestion
from gdlint.documents.edits import Add, Replace
from gdlint.documents.paths import Path
from gdlint.kinds.rule_table.model import RuleTable
from gdlint.kinds.rule_table.satisfiable import contradicted_names
from gdlint.language.message import Message

_TABLE = """{"state_vars": ["fuel"],
 "rules": [{"id": "R1", "trigger": "sail", "condition": "fuel > 0",
            "effect": "burn fuel", "state_delta": ["fuel"]}]}"""


def _declare_variable(name: object) -> Fix:
    return Fix(Message("Declare {name!r} as a state variable", name=name), [Add(("state_vars",), name)])


def _declare_constants(table: RuleTable, names: list[str]) -> Fix:
    edit = Add(("constants",), names[0]) if "constants" in table.data else Add((), names, "constants")
    return Fix(Message("Declare {names!r} in the constants", names=names), [edit])


def _mend(path: Path, condition: str, error: ConditionError) -> Fix:
    foreign = {token.span: plain_form(token.text) for token in tokens(condition) if token.kind == "foreign"}
    if error.span not in foreign:
        return change_to((*path, error.span), error.mend)
    edits = [Replace((*path, span), text) for span, text in foreign.items()]
    # With no sign of a comparison, this is prose, and its punctuation is right as it is.
    compares = not set("<>=").isdisjoint(plain_form(condition))
    return Fix(Message("Change to {name!r}", name=error.mend), edits, safe=compares)


@rule(
    Severity.ERROR,
    bad=_TABLE.replace('["fuel"]}', '["fuel", "gold"]}'),
    mend=('["fuel"],', '["fuel", "gold"],'),
)
def undeclared_state_var(table: RuleTable) -> Iterator[Finding]:
    """A rule reads or writes a name that the table does not declare, so its value is anyone's guess."""
    for unknown in table.symbols.unknown:
        name, fixes = unknown.name, [_declare_variable(unknown.name)]
        if unknown.references is not table.writes:
            message = Message("the condition reads {name!r}, which is not declared", name=name)
            help = Message('add it to "state_vars" or to "constants"')
            fixes += [_declare_constants(table, [str(name)])] if table.has("constants") else []
        elif name in table.constants.numbers:
            message = Message("the rule writes {name!r}, which is a constant", name=name)
            help, fixes = Message('move it from "constants" to "state_vars"'), []
        elif variable := table.changed_in(name):
            message = Message("{name!r} is more than the name of a state variable", name=name)
            help = Message('write only {variable!r}: how it changes belongs in "effect"', variable=variable)
            yield Finding(unknown.at, message, help, fixes=[change_to(unknown.at, variable)], subject=name)
            continue
        else:
            message = Message("the rule writes {name!r}, which is not a declared state variable", name=name)
            help = Message('add it to "state_vars"')
        yield with_suggestion(unknown.finding(message, help)._replace(fixes=fixes), unknown)
    for reading, (meant, *others) in table.misspelled_bindings:
        is_safe = not others and differs_only_in_case(reading.name, meant)
        yield Finding(
            reading.path(),
            Message("the condition reads {name!r}, which is not declared", name=reading.name),
            did_you_mean(meant),
            fixes=[change_to(reading.path(), meant, is_safe)],
            subject=reading.name,
        )


@rule(
    Severity.INFO,
    bad=_TABLE.replace("> 0", "> reserve"),
    mend=('"rules"', '"constants": ["reserve"],\n "rules"'),
)
def undeclared_constant(table: RuleTable) -> Iterator[Finding]:
    """A condition reads a name that is declared nowhere. It is taken for a constant; once the table lists
    its `constants`, every such name is an error."""
    # All at once: declaring only one would turn the others into errors.
    names = list(dict.fromkeys(reading.name for reading in table.loose))
    for reading in table.loose:
        yield Finding(
            reading.path(),
            Message("{name!r} is not declared, so it is taken for a constant", name=reading.name),
            Message('list it in "constants", and typos in conditions will be caught too'),
            fixes=[_declare_constants(table, names), _declare_variable(reading.name)],
            subject=reading.name,
        )


@rule(
    Severity.ERROR,
    bad=_TABLE.replace('"rules"', '"constants": ["fuel"],\n "rules"'),
    mend=('"constants": ["fuel"]', '"constants": []'),
)
def duplicate_id(table: RuleTable) -> Iterator[Finding]:
    """A name is both a state variable and a constant."""
    for name, number in table.constants.numbers.items():
        if name in table.variables.numbers:
            yield Finding(
                table.constants.path(number),
                Message("{name!r} is both a constant and a state variable", name=name),
                Message("delete one of the two, or rename it"),
                [
                    Related(
                        table.variables.path(table.variables.numbers[name]),
                        Message("{name!r} is defined here", name=name),
                    )
                ],
            )


@rule(
    Severity.ERROR,
    bad=_TABLE.replace('["fuel"],', '["fuel", "gold"],'),
    mend=('["fuel"]}', '["fuel", "gold"]}'),
)
def unwritten_state_var(table: RuleTable) -> Iterator[Finding]:
    """No rule changes a state variable, so a rule is missing or the variable is really a constant."""
    meant = {
        table.changed_in(unknown.name)
        for unknown in table.symbols.unknown
        if unknown.references is table.writes and unknown.position not in table.writes.silenced
    }
    for variable, writers in table.writers.items():
        if table.complete and not writers and table.variables.name(variable) not in meant:
            yield Finding(
                table.variables.path(variable),
                Message("no rule writes the state variable {name!r}", name=table.variables.name(variable)),
                Message('add it to the "state_delta" of the rule that changes it, or move it to "constants"'),
            )


@rule(Severity.ERROR, bad=_TABLE.replace("fuel > 0", "enough fuel"), mend=("enough fuel", "fuel > 0"))
def undecidable_condition(table: RuleTable) -> Iterator[Finding]:
    """Two people could disagree on whether the condition holds: it does not parse, compares nothing, or
    rests on a float or on chance."""
    for index, error in table.undecidable.items():
        path, condition = ("rules", index, "condition"), table.records("rules")[index]["condition"]
        yield Finding(
            (*path, error.span),
            Message("this condition cannot be decided: {reason}", reason=error.message),
            error.help or Message("write a comparison, such as hp <= 0 or over == true"),
            fixes=[_mend(path, condition, error)] if error.mend else [],
            subject="".join(condition.split()),
        )


@rule(Severity.ERROR, bad=_TABLE.replace("fuel > 0", "fuel > 3 and fuel < 4"), mend=("< 4", "< 9"))
def impossible_condition(table: RuleTable) -> Iterator[Finding]:
    """The condition's comparisons can never hold together, so the rule never fires."""
    for index, condition in table.conditions.items():
        if names := contradicted_names(condition, table.aliases):
            yield Finding(
                ("rules", index, "condition"),
                Message("this condition never holds: no whole number for {names!r} meets it", names=names),
                Message('check the bounds, and whether "and" should be "or"'),
                subject=group_subject(names),
            )
