"""The `[[read]]` entries, which say how files are read."""

from gdlint.core.globs import Glob
from gdlint.core.shape import Json, listed
from gdlint.documents.reading import BY_SUFFIX, Reading


class ReadEntries:
    def __init__(self, entries: list[Json], root: str) -> None:
        self._entries = [([Glob(root, glob) for glob in listed(entry["files"])], entry) for entry in entries]

    def reading_of(self, file_path: str) -> Reading:
        """For each key, the last entry that matches the file wins."""
        reading = BY_SUFFIX
        for globs, entry in self._entries:
            if "format" in entry and any(glob.match(file_path) for glob in globs):
                reading = reading._replace(format=entry["format"])
        return reading
