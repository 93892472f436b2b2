"""Settings come in layers: what they extend, then the project's own. Each key knows where it was written."""

from typing import Any, NamedTuple

from gdlint.core.finding import BadSetting
from gdlint.core.shape import Json
from gdlint.documents.document import Location
from gdlint.documents.paths import Path, Place, steps_of
from gdlint.documents.toml import TomlDocument
from gdlint.settings.errors import SettingsError

_JOINED_LISTS = ("ignore", "read")
"""A later layer adds to these. Any other list it replaces."""


class Layer(NamedTuple):
    document: TomlDocument
    is_preset: bool = False

    @property
    def prefix(self) -> Path:
        """The path of the settings within their file."""
        return ("tool", "gdlint") if self.document.file_path.endswith("/pyproject.toml") else ()

    @property
    def raw(self) -> Any:
        raw = self.document.value
        for step in self.prefix:
            if isinstance(raw, dict):
                raw = raw.get(step, {})
        return raw

    def depth_of(self, path: Path) -> int:
        """Returns how many steps of a path are written here."""
        value, steps = self.raw, steps_of(path)
        for depth, step in enumerate(steps):
            has_item = isinstance(value, list) and isinstance(step, int) and step < len(value)
            if not (has_item or (isinstance(value, dict) and step in value)):
                return depth
            value = value[step]
        return len(steps)

    def error(self, bad: BadSetting) -> SettingsError:
        return SettingsError(self.document.locate((*self.prefix, *bad.path)), bad.message, bad.help)


class Layers:
    def __init__(self, layers: list[Layer]) -> None:
        """The last layer is the project's own, and wins."""
        self.layers = layers
        self.raw: Json = {}
        for layer in layers:
            self.raw = _merged(self.raw, layer.raw, ())

    def find(self, path: Path) -> tuple[Layer, Path]:
        """Returns the layer that a path of `raw` comes from, and the path in that layer's own settings."""
        if len(path) > 1 and path[0] in _JOINED_LISTS and isinstance(index := path[1], int):
            for layer in self.layers:
                count = len(layer.raw.get(path[0], ()))
                if index < count:
                    return layer, (path[0], index, *path[2:])
                index -= count
        return max(reversed(self.layers), key=lambda layer: layer.depth_of(path)), path

    def place(self, path: Path) -> Place:
        layer, own_path = self.find(path)
        return Place(layer.document.file_path, (*layer.prefix, *own_path))

    def locate(self, path: Path) -> Location:
        layer, own_path = self.find(path)
        return layer.document.locate((*layer.prefix, *own_path))

    def is_from_preset(self, path: Path) -> bool:
        return self.find(path)[0].is_preset

    def error(self, bad: BadSetting) -> SettingsError:
        return SettingsError(self.locate(bad.path), bad.message, bad.help)


def _merged(earlier: Json, later: Json, path: tuple[str, ...]) -> Json:
    """Sections merge key by key, down to a table's keys and to the fields in its `refs`."""
    merged = dict(earlier)
    for key, value in later.items():
        is_section = not path or path == ("tables",) or (len(path) == 2 and key == "refs")
        if not path and key in _JOINED_LISTS:
            merged[key] = earlier.get(key, []) + value
        elif is_section and isinstance(value, dict):
            merged[key] = _merged(earlier.get(key, {}), value, (*path, key))
        else:
            merged[key] = value
    return merged
