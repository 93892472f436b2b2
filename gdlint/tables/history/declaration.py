"""What a table promises to keep from one release to the next."""

from gdlint.core.shape import Json, located
from gdlint.documents.paths import Path
from gdlint.tables.select.fields import Field


class DeclaredStability:
    def __init__(self, raw: Json, table_setting: Path) -> None:
        written = raw.get("stable", False)
        self.setting: Path = (*table_setting, "stable")
        self.keeps_ids = written is not False
        self.fields: list[Field] = []
        if not isinstance(written, bool):
            self.fields = [Field(field, at) for field, at in located(written, self.setting)]
