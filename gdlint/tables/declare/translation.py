"""A table's `translate`."""

from functools import cached_property

from gdlint.core.finding import Id
from gdlint.core.shape import Json, located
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
        self.targets: dict[str, Path] = dict(located(raw.get("to"), (*setting, "to")))
        """The other languages, if they are listed, each with where that is written."""
        self.targets.pop(self.source, None)
        self.text = Field(raw["text"], (*setting, "text")) if "text" in raw else None
        self._endings = (*PLURALS, *(ending for ending, _ in located(raw.get("variants"), setting)))
        self.placeholders: Pattern | None = None
        if "placeholders" in raw:
            example = r"placeholders = '\$(?P<id>\w+)'"
            self.placeholders = Pattern(raw["placeholders"], (*setting, "placeholders"), example)
            self.placeholders.require_group("id")

    @cached_property
    def columns(self) -> dict[str, Field]:
        """Where a record holds all the languages, the field of each. The source comes first."""
        languages = {self.source: (*self.setting, "from"), **self.targets}
        return {language: Field(language, at) for language, at in languages.items()}

    def stem(self, key: str) -> str:
        """Returns the key that all the forms of one text share, as `egg` for `egg_female_one`."""
        while key.endswith(self._endings):
            key = key.removesuffix(next(ending for ending in self._endings if key.endswith(ending)))
        return key

    def stem_of_id(self, key: Id) -> Id:
        """In an id of several fields, the last one has the ending."""
        if type(key) is str:
            return self.stem(key) if key.endswith(self._endings) else key
        if isinstance(key, tuple) and isinstance(last := key[-1], str):
            return (*key[:-1], self.stem(last))
        return key

    def is_plural(self, key: Id) -> bool:
        last = str(key[-1] if isinstance(key, tuple) else key)
        endings = last.removeprefix(self.stem(last))
        return any(plural in endings for plural in PLURALS)
