"""From URIs to file paths, and back. Editors spell one URI in several ways, so we answer in the client's."""

import os
import re
from urllib.parse import quote, unquote, urlsplit

from gdlint.project.file_paths import file_path_of, is_within

_DRIVE = re.compile(r"/[a-zA-Z]:(?=/|$)")


class Uris:
    def __init__(self) -> None:
        self._opened: dict[str, str] = {}
        """The file path of each open URI. It stays, even if the file is renamed to another letter case."""
        self._files: dict[str, str] = {}
        self._folders: dict[str, str] = {}

    def file_path_in(self, uri: str) -> str:
        return self._opened.get(uri) or file_path_of_uri(uri)

    def add_file(self, uri: str) -> str:
        file_path = self._opened[uri] = self.file_path_in(uri)
        self._files[file_path] = uri
        return file_path

    def remove_file(self, uri: str) -> str:
        """Returns the path of a file that is closed."""
        return self._opened.pop(uri, None) or file_path_of_uri(uri)

    def add_folder(self, uri: str) -> str:
        self._folders[folder := file_path_of_uri(uri)] = uri
        return folder

    def of(self, file_path: str) -> str:
        if file_path in self._files:
            return self._files[file_path]
        for folder, uri in self._folders.items():
            if is_within(file_path, folder):
                return uri.removesuffix("/") + _escaped(file_path.removeprefix(folder.rstrip("/")))
        if file_path.startswith("//"):
            return f"file:{_escaped(file_path)}"
        if file_path.startswith("/"):
            return f"file://{_escaped(file_path)}"
        return f"file:///{file_path[:2]}{_escaped(file_path[2:])}"


def file_path_of_uri(uri: str) -> str:
    """A buffer that is no file, such as `untitled:1`, gets a path in no folder, and so has no settings."""
    parts = urlsplit(uri)
    if parts.scheme != "file":
        return quote(uri, safe="", errors="replace")
    path = unquote(parts.path, errors="surrogateescape")
    if parts.netloc not in ("", "localhost"):
        path = f"//{unquote(parts.netloc).lower()}{path}"
    elif os.name == "nt" and _DRIVE.match(path):
        path = f"{path[1:3]}{path[3:] or '/'}"
    return file_path_of(path)


def _escaped(path: str) -> str:
    return quote(path, errors="surrogateescape")
