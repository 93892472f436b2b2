"""The keys of a table that ask for checks on its values."""

import posixpath
from collections.abc import Callable

from gdlint.core.shape import Json, located
from gdlint.documents.paths import Path
from gdlint.tables.checks.assertions import Assertion
from gdlint.tables.checks.own_schema import OwnSchema
from gdlint.tables.select.fields import Field


class DeclaredChecks:
    def __init__(self, raw: Json, setting: Path, root: str, read: Callable[[str], bytes]) -> None:
        self.assertions = [
            Assertion(text, at) for text, at in located(raw.get("assert"), (*setting, "assert"))
        ]
        self.schemas = [
            OwnSchema(posixpath.normpath(posixpath.join(root, file.replace("\\", "/"))), at, read)
            for file, at in located(raw.get("schema"), (*setting, "schema"))
        ]
        self.fields: list[Field] = []
        """All that the checks name. The table sees to it that its globs have their captures."""
