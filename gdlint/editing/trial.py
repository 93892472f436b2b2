"""A unit as it would be with other text in some files."""

from gdlint.engine.file import File
from gdlint.engine.unit import Unit


def with_texts(unit: Unit, texts: dict[str, str]) -> Unit:
    return with_files(
        unit,
        [File(unit.files[name].text_document.with_text(text), unit.settings) for name, text in texts.items()],
    )


def with_files(unit: Unit, files: list[File]) -> Unit:
    merged = unit.files | {file.file_path: file for file in files}
    return Unit(merged.values(), unit.settings, unit.accepted)
