"""A table's `translate`."""

from gdlint.core.shape import Json, listed
from gdlint.documents.paths import Path
from gdlint.tables.select.fields import Field
from gdlint.tables.select.patterns import Pattern

LANGUAGE = "lang"
"""The capture of `files` that names a file's language."""
PLURALS = ("_zero", "_one", "_two", "_few", "_many", "_other")


class Translation:
    def __init__(self, raw: Json, setting: Path) -> None:
        self.setting = setting
        self.source: str = raw["from"]
        self.targets: list[str] = listed(raw.get("to"))
        self.text = Field(raw["text"], (*setting, "text")) if "text" in raw else None
        self._endings = (*PLURALS, *listed(raw.get("variants")))
        self.placeholders: Pattern | None = None
        if "placeholders" in raw:
            example = r"placeholders = '\$(?P<id>\w+)'"
            self.placeholders = Pattern(raw["placeholders"], (*setting, "placeholders"), example)
            self.placeholders.require_group("id")

    def stem(self, key: str) -> str:
        """Returns the key that all the forms of one text share, as `egg` for `egg_female_one`."""
        while key.endswith(self._endings):
            key = key.removesuffix(next(ending for ending in self._endings if key.endswith(ending)))
        return key
