"""URIs to files' names, and back. Editors spell one URI in several ways, so we answer in the client's."""

import os
import re
from urllib.parse import quote, unquote, urlsplit

from gdlint.project.file_paths import file_path_of, is_within

_DRIVE = re.compile(r"/[a-zA-Z]:(?=/|$)")


class Uris:
    def __init__(self) -> None:
        self._files: dict[str, str] = {}
        self._folders: dict[str, str] = {}

    def add_file(self, uri: str) -> str:
        self._files[name := name_in(uri)] = uri
        return name

    def add_folder(self, uri: str) -> str:
        self._folders[name := name_in(uri)] = uri
        return name

    def of(self, name: str) -> str:
        if name in self._files:
            return self._files[name]
        for folder, uri in self._folders.items():
            if is_within(name, folder):
                return uri.removesuffix("/") + _escaped(name.removeprefix(folder.rstrip("/")))
        if name.startswith("//"):
            return f"file:{_escaped(name)}"
        return (
            f"file://{_escaped(name)}" if name.startswith("/") else f"file:///{name[:2]}{_escaped(name[2:])}"
        )


def name_in(uri: str) -> str:
    """A buffer that is no file, such as `untitled:1`, gets a name in no folder, and so has no settings."""
    parts = urlsplit(uri)
    if parts.scheme != "file":
        return quote(uri, safe="", errors="replace")
    path = unquote(parts.path, errors="surrogateescape")
    if parts.netloc not in ("", "localhost"):
        path = f"//{unquote(parts.netloc).lower()}{path}"
    elif os.name == "nt" and _DRIVE.match(path):
        path = f"{path[1].upper()}:{path[3:] or '/'}"
    return file_path_of(path)


def _escaped(path: str) -> str:
    return quote(path, errors="surrogateescape")
