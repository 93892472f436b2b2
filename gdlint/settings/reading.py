"""The `[[read]]` entries, which say how files are read."""

from gdlint.core.finding import BadSetting
from gdlint.core.globs import Glob
from gdlint.core.shape import Json, listed
from gdlint.documents.paths import KEY, Path
from gdlint.documents.reading import BY_SUFFIX, Layout, LayoutSetting, Reading
from gdlint.documents.text import is_encoding
from gdlint.language.message import Message

_FILE_KEYS = ("format", "encoding", "separator")
_LAYOUT_FIELDS = {field.replace("_", "-"): field for field in Layout._fields}


class ReadEntries:
    def __init__(self, entries: list[Json], root: str, own_count: int = 0) -> None:
        """Raises `BadSetting` for an entry that cannot be obeyed.

        The last `own_count` are the project's own. Those that it extends are for many projects, and cannot
        be taken back, so they may be for files that this one lacks.
        """
        self.own_globs: list[Glob] = []
        self._entries: list[tuple[list[Glob], Json, list[LayoutSetting]]] = []
        for index, entry in enumerate(entries):
            at, is_own = ("read", index), index >= len(entries) - own_count
            _check(entry, at)
            globs = [Glob(root, written, takes_any_file=True) for written in listed(entry["files"])]
            self._entries.append((globs, entry, _layout_settings(entry, at if is_own else ())))
            if is_own:
                self.own_globs += globs

    def reading_of(self, file_path: str) -> Reading:
        """For each key, the last entry that matches the file wins."""
        reading = BY_SUFFIX
        for globs, entry, layout_settings in self._entries:
            if any(glob.match(file_path) for glob in globs):
                reading = reading._replace(
                    **{key: entry[key] for key in _FILE_KEYS if key in entry},
                    layout_settings=(*reading.layout_settings, *layout_settings),
                )
        return reading


def _layout_settings(entry: Json, at: Path) -> list[LayoutSetting]:
    sheets = tuple(listed(entry.get("sheet", "*")))
    return [
        LayoutSetting(sheets, field, tuple(listed(entry[key])) if key == "comment" else entry[key], at)
        for key, field in _LAYOUT_FIELDS.items()
        if key in entry
    ]


def _check(entry: Json, path: Path) -> None:
    if "encoding" in entry and not is_encoding(entry["encoding"]):
        message = Message("there is no encoding {name!r}", name=entry["encoding"])
        help = Message('write one such as "gb18030", "big5", "cp932" or "cp1252"')
        raise BadSetting((*path, "encoding"), message, help)
    if entry.get("separator") in ('"', "\r", "\n"):
        raise BadSetting((*path, "separator"), Message("a quotation mark or a line break cannot part cells"))
    for key in _FILE_KEYS:
        if key in entry and "sheet" in entry:
            message = Message('this holds for a whole file, so it cannot stand beside "sheet"')
            raise BadSetting((*path, key, KEY), message, Message("give it a [[read]] entry of its own"))
    for key in ("names-row", "types-row"):
        if key in entry and "first-row" in entry and entry["first-row"] <= entry[key]:
            raise BadSetting((*path, "first-row"), Message("the data must start below {key!r}", key=key))
    if "types-row" in entry and entry["types-row"] == entry.get("names-row"):
        raise BadSetting((*path, "types-row"), Message("the names and the types need a row each"))
