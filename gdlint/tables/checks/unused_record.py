"""A table's `must-be`: records that nothing refers to, gives or spends."""

from collections.abc import Iterator

from gdlint.core.finding import Finding, Id
from gdlint.core.rule import Severity, rule
from gdlint.language.message import Message
from gdlint.tables.checks.examples import TECH
from gdlint.tables.checks.unmatched.search import empty_selectors
from gdlint.tables.declare.reference import Reference
from gdlint.tables.declare.table import Table
from gdlint.tables.link.linked_file import Use
from gdlint.tables.link.linked_tables import LinkedTables
from gdlint.tables.progression.locks import excused_ids

_ROLES = {"given": "gives", "spent": "spends"}
_WORDS = {
    "used": lambda table, name: Message("nothing refers to {table} {name}", table=table, name=name),
    "given": lambda table, name: Message("nothing gives {table} {name}", table=table, name=name),
    "spent": lambda table, name: Message("nothing spends {table} {name}", table=table, name=name),
}


@rule(
    Severity.WARNING,
    bad='[{"id": "rope", "with": ["net"]}, {"id": "net", "with": []}]',
    mend=("[]", '["rope"]'),
    settings=f'{TECH}refs.with = "tech"\nmust-be = "used"',
)
def unused_record(tables: LinkedTables) -> Iterator[Finding]:
    """No other record refers to a record, gives it or spends it, though its table says that one must."""
    for table in tables.tables.values():
        told = set(tables.derived(excused_ids)) if table.must_be else set()
        # What nothing refers to is neither given nor spent, and one finding says it all.
        for demand in (demand for demand in _WORDS if demand in table.must_be):
            for number in sorted(_unmet(tables, table, demand) - told):
                told.add(number)
                yield Finding(
                    tables.place(number),
                    _WORDS[demand](table.name, tables.display_name(number)),
                    Message("delete it, or add the reference that is missing"),
                    subject=demand if table.has_files else (demand, str(tables.ids[number])),
                )


def _counts(reference: Reference, table: Table, demand: str) -> bool:
    is_right_role = reference.role != "retires" if demand == "used" else reference.role == _ROLES[demand]
    return is_right_role and table.name in reference.targets


def _may_be_hidden(tables: LinkedTables, table: Table, demand: str) -> bool:
    """Returns whether references may be lost in a file that cannot be read, or by a setting that is off."""
    for other, files in tables.files_of.items():
        counting = [one.holder for one in other.references if _counts(one, table, demand)]
        if not counting:
            continue
        settings = {
            *(setting for declared in counting for setting in (declared.setting, declared.field.setting)),
            *((*other.setting, key) for key in ("records", "find", "sheet")),
        }
        empty = [one.setting for one in tables.derived(empty_selectors).get(other, [])]
        is_off = any(path[: len(setting)] == setting for path in empty for setting in settings)
        if is_off or any(file.is_held_back for file in files):
            return True
    return False


def _unmet(tables: LinkedTables, table: Table, demand: str) -> set[int]:
    """Returns the numbers of the ids that do not meet a demand. While a fault hides references, all do."""
    uses = [use for use in tables.uses if _counts(use.reference, table, demand)]
    if _may_be_hidden(tables, table, demand) or any(use.resolved.unclear for use in uses):
        return set()
    unmet = {number for space in tables.namespaces_of(table) for number in space.defined}
    for use in uses:
        unmet.difference_update(_targets_in_other_records(use))
    if table.roots and demand != "spent":
        is_root = table.id_test(table.roots)
        unmet = {number for number in unmet if not is_root(tables.ids[number])}
    if unmet and table.has_files:
        unmet = _without_those_met_by_kin(tables, table, unmet, demand)
    return unmet


def _targets_in_other_records(use: Use) -> list[int | None]:
    """A record that has no id is another record than any target."""
    if use.file.namespace not in use.resolved.namespaces:
        return use.resolved.targets
    own_numbers = use.file.numbers
    pairs = zip(use.records, use.resolved.targets, strict=True)
    return [target for record, target in pairs if target not in own_numbers.get(record, ())]


def _without_those_met_by_kin(tables: LinkedTables, table: Table, unmet: set[int], demand: str) -> set[int]:
    """One id stands for all the ids of its record, and one form of a text for all its forms."""
    stem_of = table.translation.stem_of_id if table.translation else None
    met_stems: set[Id] = set()
    left = set()
    for file in tables.files_of[table]:
        for record, numbers in file.numbers.items():
            is_template = demand != "used" and record in file.exempt
            if not unmet.issuperset(numbers):
                met_stems.update(stem_of(tables.ids[number]) for number in numbers if stem_of)
            elif not (file.is_base or is_template):
                left.add(numbers[0])
    return {number for number in left if not (stem_of and stem_of(tables.ids[number]) in met_stems)}
