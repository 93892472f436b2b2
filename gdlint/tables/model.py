"""The linked tables, with what the editor and the messages say about their records."""

from gdlint.core.finding import Address
from gdlint.core.symbols import Namespace, References
from gdlint.documents.paths import Path, Place, steps_of
from gdlint.language.message import Message
from gdlint.tables import editor_facts
from gdlint.tables.history.release import Release
from gdlint.tables.link.linked_tables import LinkedTables


class Tables(LinkedTables):
    release: Release | None = None
    """What the stable tables are held to."""

    def source_of(self, at: Address) -> Message | None:
        assert isinstance(at, Place)
        table_file = next((one for one in self.table_files_in(at.file) if one.table.source), None)
        if table_file is None:
            return None
        source = Message("edit {source}", source=table_file.table.source)
        record, name = table_file.record_holding(at.path), self.record_id(at)
        if record is None:
            return source
        if name is None:
            source = Message("{source}, record number {number}", source=source, number=record + 1)
        else:
            source = Message("{source}, record {name!r}", source=source, name=name)
        keys = [step for step in at.path[len(table_file.records.path(record)) :] if isinstance(step, str)]
        return Message("{source}, field {field!r}", source=source, field=".".join(keys)) if keys else source

    def is_stable(self, place: Place) -> bool:
        for table_file in self.table_files_in(place.file):
            table = table_file.table
            if not table.stability.keeps_ids or (record := table_file.record_holding(place.path)) is None:
                continue
            steps = steps_of(place.path)[len(table_file.records.path(record)) :]
            keys = {*table.id_keys, *(field.first_key for field in table.stability.fields)}
            # With no step into the record, the place is its key or the record itself, which is its id.
            if not steps or steps[0] in keys:
                return True
        return False

    def describe(self, namespace: Namespace, number: int) -> list[Message]:
        from gdlint.tables.progression.hover import about_record

        record = self.record_of(number)
        inherited = editor_facts.inherited_fields(self, record) if record else []
        return [*inherited, *about_record(self, number)]

    def title(self, namespace: Namespace, number: int) -> object:
        from gdlint.tables.checks.translations.texts import source_text

        record = self.record_of(number)
        return source_text(self, number) or (editor_facts.title_of(record) if record else None)

    def record_address(self, namespace: Namespace, number: int) -> Address:
        record = self.record_of(number)
        return record.place if record else namespace.address(number)

    def definitions_in(self, file_path: str) -> list[tuple[Namespace, range]]:
        found = []
        for file in self.files:
            if file.file_path == file_path and not file.table_file.is_translation:
                first = file.start - file.namespace.start
                found.append((file.namespace, range(first, first + len(file.table_file.ids.names))))
        own = (reference for one in self.table_files_in(file_path) for reference in one.table.references)
        given = {name: None for reference in own if reference.role == "gives" for name in reference.targets}
        spaces = [self.namespace(name) for name in given if not self.tables[name].has_files]
        return found + [(space, range(len(space.definitions.names))) for space in spaces]

    def references_in(self, file_path: str | None = None) -> list[References]:
        by_file = self.derived(editor_facts.references_by_file)
        files = self.files
        if file_path is not None:
            own = [file for file in self.files if file.file_path == file_path]
            files = list(dict.fromkeys([*own, *editor_facts.heirs_of(self, file_path)]))
        return [references for file in files for references in by_file[file]]

    def ids_in_settings(self, namespace: Namespace) -> list[Path]:
        return list(editor_facts.ids_in_settings(self, namespace))
