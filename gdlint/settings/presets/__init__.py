"""The presets. Each is a TOML file in this folder, in the language of any `gdlint.toml`."""

from pathlib import Path

from gdlint.core.suggestions import unknown_choice
from gdlint.documents.toml import TomlDocument
from gdlint.language.message import Message, UserError

_FOLDER = Path(__file__).absolute().parent


def preset_names() -> list[str]:
    return sorted(file.stem for file in _FOLDER.glob("*.toml"))


def open_preset(name: str) -> TomlDocument:
    """Returns a preset's document, parsed. Raises `UserError` if there is no such preset."""
    if name not in preset_names():
        message = Message("there is no preset {name!r}", name=name)
        raise UserError(message, unknown_choice(name, preset_names()))
    file = _FOLDER / f"{name}.toml"
    document = TomlDocument(file.as_posix(), file.read_bytes())
    document.parse()
    return document
