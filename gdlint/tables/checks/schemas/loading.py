"""Reads a schema and those that it refers to. Only local files are ever read."""

import os
import posixpath
import re
from collections.abc import Callable
from typing import Any
from urllib.parse import quote, unquote, urldefrag, urljoin, urlsplit

from gdlint.core.shape import Json
from gdlint.documents.json.document import JsonDocument
from gdlint.language.message import Message, UserError

_DRIVE = re.compile(r"/[A-Za-z]:/")


class SchemaFiles:
    def __init__(self, file_path: str, read: Callable[[str], bytes]) -> None:
        self.uri = _uri_of(file_path)
        self.refusal: Message | None = None
        """Why a file could not be given, as the validator does not pass that on."""
        self._read = read
        self.by_uri: dict[str, Any] = {}
        self._homes: dict[str, str] = {}
        """The URI of each file that has an `$id`, by that `$id`."""

    def retrieve(self, uri: str) -> Any:
        try:
            local_uri = self._local(uri)
            file_path = _file_path_of(local_uri)
            document = JsonDocument(file_path, self._read(file_path))
            document.parse()
            if fault := document.fault_in_words(file_path):
                raise UserError(fault)
        except UserError as error:
            self.refusal = error.message
            raise
        schema = self.by_uri[uri] = _with_escaped_uris(document.value)
        own_id = schema.get("$id", schema.get("id")) if isinstance(schema, dict) else None
        if isinstance(own_id, str):
            own_uri = urldefrag(urljoin(uri, own_id)).url
            self.by_uri[own_uri], self._homes[own_uri] = schema, local_uri
        return schema

    def holder_of(self, keyword_location: str | None) -> Json:
        """Returns the part of a schema that has a keyword, or an empty one."""
        uri, pointer = urldefrag(keyword_location or "")
        part = self.by_uri.get(uri)
        for escaped in unquote(pointer).split("/")[1:-1]:
            step = escaped.replace("~1", "/").replace("~0", "~")
            if isinstance(part, list):
                part = dict(zip(map(str, range(len(part))), part, strict=True))
            part = part.get(step) if isinstance(part, dict) else None
        return part if isinstance(part, dict) else {}

    def _local(self, uri: str) -> str:
        """An `$id` only names a schema. What lies beside that name lies beside the file."""
        wanted = urlsplit(uri)
        for own_id, home in self._homes.items():
            named = urlsplit(own_id)
            if named[:2] == wanted[:2] and named.scheme != "file" and wanted.path.startswith("/"):
                folder = posixpath.dirname(named.path) or "/"
                return urljoin(home, f"./{posixpath.relpath(wanted.path, folder)}")
        # The settings choose the server. A schema cannot send gdlint to another one.
        is_at_hand = wanted.netloc.lower() in ("", urlsplit(self.uri).netloc.lower())
        if wanted.scheme != "file" or not is_at_hand or re.match(r"[/\\]{2}", unquote(wanted.path)):
            raise UserError(Message("{uri!r} is remote, and gdlint never uses the network", uri=uri))
        return uri


def _uri_of(file_path: str) -> str:
    escaped = quote(file_path, safe="/:", errors="surrogateescape")
    return f"file:{escaped}" if escaped.startswith("//") else f"file:///{escaped.removeprefix('/')}"


def _file_path_of(uri: str) -> str:
    parts = urlsplit(uri)
    path = f"//{parts.netloc}{parts.path}" if parts.netloc else parts.path
    if os.name == "nt" and _DRIVE.match(path):
        path = path.removeprefix("/")
    return unquote(path, errors="surrogateescape")


def _with_escaped_uris(schema: Any) -> Any:
    """Generators and people write `#/$defs/List<物品>` and `..\\common.json`, which are no valid URIs."""
    if isinstance(schema, list):
        return list(map(_with_escaped_uris, schema))
    if not isinstance(schema, dict):
        return schema
    return {
        key: _escaped(value)
        if key in ("$ref", "$id") and isinstance(value, str)
        else _with_escaped_uris(value)
        for key, value in schema.items()
    }


def _escaped(uri: str) -> str:
    address, sign, fragment = re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", uri).partition("#")
    safe = "%/:?@!$&'()*+,;="
    return quote(address.replace("\\", "/"), safe) + sign + quote(fragment, safe)
