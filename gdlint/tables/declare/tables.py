"""All the tables, and whether what they say of each other holds."""

from collections.abc import Callable

from gdlint.core.finding import BadSetting
from gdlint.core.shape import Json, listed
from gdlint.core.suggestions import unknown_choice
from gdlint.documents.paths import KEY, Path
from gdlint.language.message import Message
from gdlint.tables.declare.reference import Reference
from gdlint.tables.declare.table import OuterSettings, Table


def declare_tables(
    raw: Json, root: str, read: Callable[[str], bytes], is_from_preset: Callable[[Path], bool]
) -> list[Table]:
    outer = OuterSettings(root, listed(raw.get("empty")), read, is_from_preset)
    tables = {name: Table(name, section, outer) for name, section in raw["tables"].items()}
    references = [reference for table in tables.values() for reference in table.references]
    for reference in references:
        for name, setting in reference.written_targets:
            _check_target(reference, setting, name, tables)
    given = {name for reference in references if reference.role == "gives" for name in reference.targets}
    progressions = {name: table.progression for name, table in tables.items()}
    for table in tables.values():
        table.progression.check_inside(progressions)
        if not (table.has_files or table.name in given or "external" in table.raw or table.roots):
            message = Message('table {name!r} has no "files", and nothing gives into it', name=table.name)
            raise BadSetting((*table.setting, KEY), message, Message("add {keys!r}", keys="files"))
    return list(tables.values())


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
