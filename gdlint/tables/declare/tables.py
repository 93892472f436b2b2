"""All the tables, and whether what they say of each other holds."""

from collections.abc import Callable

from gdlint.core.finding import BadSetting
from gdlint.core.shape import Json, listed
from gdlint.core.suggestions import unknown_choice
from gdlint.documents.paths import KEY, Path
from gdlint.language.message import Message
from gdlint.tables.declare.reference import Reference, ReferenceField
from gdlint.tables.declare.table import OuterSettings, Table
from gdlint.tables.progression.declaration import NEEDING


def declare_tables(
    raw: Json, root: str, read: Callable[[str], bytes], is_from_preset: Callable[[Path], bool]
) -> list[Table]:
    outer = OuterSettings(root, listed(raw.get("empty")), read, is_from_preset)
    tables = {name: Table(name, section, outer) for name, section in raw["tables"].items()}
    references = [reference for table in tables.values() for reference in table.references]
    for reference in references:
        for name, setting in reference.written_targets:
            _check_target(reference, setting, name, tables)
    for table in tables.values():
        for declared in table.reference_fields:
            _check_strict(declared, table, tables)
    given = {name for reference in references if reference.role == "gives" for name in reference.targets}
    progressions = {name: table.progression for name, table in tables.items()}
    for table in tables.values():
        table.progression.check_inside(progressions)
        if not (table.has_files or table.name in given or "external" in table.raw or table.roots):
            message = Message('table {name!r} has no "files", and nothing gives into it', name=table.name)
            raise BadSetting((*table.setting, KEY), message, Message("add {keys!r}", keys="files"))
    return list(tables.values())


def _check_strict(declared: ReferenceField, table: Table, tables: dict[str, Table]) -> None:
    """It compares the ranks at both ends of a need, so without one of the three it would check nothing."""
    if not declared.raw.get("strict"):
        return
    at = (*declared.setting, "strict", KEY)
    targets = [tables[name] for one in declared.references if one.role in NEEDING for name in one.targets]
    if not targets:
        message = Message('{key!r} needs "as" to be one of {roles!r}', key="strict", roles=list(NEEDING))
        raise BadSetting(at, message, Message("write {right}", right='as = "requires"'))
    for ends in ([table], targets):
        if not any(one.progression.rank for one in ends):
            message = Message('"strict" compares ranks, and table {name!r} has no "rank"', name=ends[0].name)
            raise BadSetting(at, message, Message("add {keys!r}", keys="rank"))


def _check_target(reference: Reference, setting: Path, name: str, tables: dict[str, Table]) -> None:
    if name not in tables:
        message = Message("there is no table {name!r}", name=name)
        raise BadSetting(setting, message, unknown_choice(name, list(tables)))
    target = tables[name]
    if not target.has_id:
        message = Message('table {name!r} has no "id" to refer to', name=name)
        raise BadSetting(setting, message, Message("add {keys!r}", keys="id"))
    if reference.role == "inherits" and not (target.has_files and target.reads_values):
        raise BadSetting(setting, Message("table {name!r} has no fields to inherit", name=name))
    if target.has_files and max(len(target.id_fields), 1) != max(len(reference.key), 1):
        fields = [field.written for field in target.id_fields] or ["assets"]
        message = Message("the id of table {name!r} is made of {fields!r}", name=name, fields=fields)
        raise BadSetting(setting, message, Message('give "key" one field for each, in the same order'))
