"""The linked tables, with what the editor and the messages say about their records."""

from gdlint.core.finding import Address
from gdlint.core.symbols import Namespace
from gdlint.documents.paths import Place
from gdlint.language.message import Message
from gdlint.tables.link.linked_tables import LinkedTables


class Tables(LinkedTables):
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

    def describe(self, namespace: Namespace, number: int) -> list[Message]:
        from gdlint.tables.progression.hover import about_record

        return about_record(self, number)
