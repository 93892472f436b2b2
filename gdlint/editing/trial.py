"""Makes a unit as it would be with other text in some files."""

from gdlint.documents.text import TextDocument
from gdlint.engine.file import File
from gdlint.engine.unit import Unit


def with_texts(unit: Unit, texts: dict[str, str]) -> Unit:
    return with_files(
        unit,
        [File(unit.files[name].text_document.with_text(text), unit.settings) for name, text in texts.items()],
    )


def parses(document: TextDocument, text: str) -> bool:
    """Returns whether a document could be read if it had some other text."""
    trial = document.with_text(text)
    trial.parse()
    return trial.fault is None


def with_files(unit: Unit, files: list[File]) -> Unit:
    merged = unit.files | {file.file_path: file for file in files}
    return Unit(merged.values(), unit.settings, unit.accepted)
