"""The keys of a table that ask for checks on its values."""

import os
from collections.abc import Callable
from typing import Any

from gdlint.core.finding import BadSetting
from gdlint.core.shape import Json, listed, located
from gdlint.documents.paths import Path
from gdlint.language.message import Message
from gdlint.tables.checks.assertions.assertion import Assertion
from gdlint.tables.checks.schemas.own_schema import OwnSchema
from gdlint.tables.declare.translation import LANGUAGE
from gdlint.tables.select.fields import Field


class DeclaredChecks:
    def __init__(self, raw: Json, setting: Path, root: str, read: Callable[[str], bytes]) -> None:
        def each(key: str) -> list[tuple[Any, Path]]:
            return located(raw.get(key), (*setting, key))

        self.required = [Field(written, at) for written, at in each("required")]
        self.unique = [[Field(*field) for field in located(key, at)] for key, at in each("unique")]
        """Each is the fields that together must differ from record to record."""
        self.assertions = [Assertion(written, at) for written, at in each("assert")]
        self.schemas = [OwnSchema(_file_path(root, file), at, read) for file, at in each("schema")]
        _check_translation(raw, (*setting, "translate"))
        self.comparing_fields = [
            *(field for key in self.unique for field in key),
            *(field for assertion in self.assertions for field in assertion.grouping_fields),
        ]
        """The fields by which records are compared, grouped or sorted. A record may lack them."""
        self.fields = [*self.required, *self.comparing_fields]
        """All the fields that the checks name. The table sees to it that its globs have their captures."""


def _file_path(root: str, written: str) -> str:
    # On Windows, `P:` without its slash is the working folder of that drive.
    joined = os.path.join(f"{root.rstrip('/')}/", written.replace("\\", "/"))
    return os.path.normpath(joined).replace(os.sep, "/")


def _check_translation(raw: Json, setting: Path) -> None:
    if "translate" not in raw or any(f"<{LANGUAGE}>" in glob for glob in listed(raw.get("files"))):
        return
    if set(listed(raw["translate"].get("to"))) <= {raw["translate"]["from"]}:
        message = Message("nothing says where the other languages are")
        help = Message('name their columns, as in to = ["en", "ja"], or put <lang> into "files"')
        raise BadSetting(setting, message, help)
