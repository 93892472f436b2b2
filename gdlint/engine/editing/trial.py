"""A unit as it would be with other text in some files."""

from gdlint.engine.file import File
from gdlint.engine.settings import Settings
from gdlint.engine.unit import Unit
from gdlint.syntax.document import Document


def file_from(name: str, text: str, settings: Settings) -> File:
    return File(Document(name, text.encode()), settings)


def with_texts(unit: Unit, texts: dict[str, str]) -> Unit:
    changed = {name: file_from(name, text, unit.settings) for name, text in texts.items()}
    return Unit((unit.files | changed).values(), unit.settings)
