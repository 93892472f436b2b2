"""The keys of a table that say how its records are played."""

from gdlint.core.shape import Json
from gdlint.documents.paths import Path
from gdlint.tables.select.fields import Field


class DeclaredProgression:
    def __init__(self, raw: Json, setting: Path) -> None:
        self.rank = Field(raw["rank"], (*setting, "rank")) if "rank" in raw else None
        self.exchange = {
            key: Field(field, (*setting, "exchange", key)) for key, field in raw.get("exchange", {}).items()
        }
        self.fields = [*filter(None, [self.rank]), *self.exchange.values()]
        """All that should each match something."""
