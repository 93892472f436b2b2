"""Matches patterns for files and for ids."""

import os
import re
from collections.abc import Callable, Iterable
from functools import cached_property

from gdlint.documents.formats import DEFAULT_FORMAT, SUFFIXES

CAPTURE_NAME = r"[A-Za-z_一-龥]\w*"
_WILDCARD = r"(\*\*/|\*\*|\*|\?|\[!?[^\]/]+\]|\{[^{}]*,[^{}]*\}|<" + CAPTURE_NAME + ">)"
_MEANINGS = {"**/": "(?:.*/)?", "**": ".*", "*": "[^/]*", "?": "[^/]"}
_ANY_PATH = re.compile(".*", re.DOTALL)


class Glob:
    """`*`, `**`, `?`, `[a-z]`, `{a,b}`, and `<name>`, which matches like `**` but as little as it can."""

    def __init__(self, root: str, written: str, *, takes_any_file: bool = False) -> None:
        """Unless it `takes_any_file`, a glob with an open end, such as `data/*`, takes only JSON files."""
        self.written = written
        # A run of stars means no more than two do, but would take a regular expression for ever.
        plain = re.sub(r"(\*\*/)+", "**/", re.sub(r"\*{3,}", "**", written.replace("\\", "/")))
        pieces = re.split(_WILDCARD, plain.strip("/"))
        folder, _, pieces[0] = pieces[0].rpartition("/")
        self.folder = _normal_folder(os.path.join(root, folder))
        """Every match is below this."""
        self.prefix = f"{self.folder.rstrip('/')}/{pieces[0]}"
        """Every match starts with this, but for the letter case of its suffix."""
        self.is_deep = any("/" in piece or "**" in piece or piece.startswith("<") for piece in pieces)
        self.captures = [piece[1:-1] for piece in pieces[1::2] if piece.startswith("<")]
        self._pieces = pieces
        has_open_end = len(pieces) > 1 and not pieces[-1] and pieces[-2][0] in "*<"
        self._takes_only_json = has_open_end and not takes_any_file

    def match(self, file_path: str) -> re.Match[str] | None:
        if self._takes_only_json and not file_path.lower().endswith(DEFAULT_FORMAT.suffixes):
            return None
        if len(self._pieces) == 1 and file_path == self.prefix:
            return _ANY_PATH.fullmatch(file_path)  # Most globs are just a path, and compiling one is slow.
        return self._regex.fullmatch(file_path)

    def matches_in_any_case(self, file_path: str) -> bool:
        return re.fullmatch(self._source, file_path, re.DOTALL | re.IGNORECASE) is not None

    def covers(self, file_path: str) -> bool:
        """Returns whether it matches a path or a folder above it."""
        return self._prefix_regex.match(file_path) is not None

    @cached_property
    def _regex(self) -> re.Pattern[str]:
        return re.compile(self._source, re.DOTALL)

    @cached_property
    def _prefix_regex(self) -> re.Pattern[str]:
        return re.compile(self._source.removesuffix(r"/\.") + r"(?:/|\Z)", re.DOTALL)

    @cached_property
    def _source(self) -> str:
        source, seen = re.escape(self.folder.rstrip("/") + "/"), set()
        for index, piece in enumerate(self._pieces):
            if index % 2 == 0:
                source += _literal(piece)
            elif piece[0] == "<":
                source += f"(?P={piece[1:-1]})" if piece in seen else f"(?P{piece}.+?)"
                seen.add(piece)
            elif piece[0] == "{" and source.endswith(r"\.") and self._pieces[index + 1 :] == [""]:
                source += f"(?i:{_wildcard(piece)})"  # It is a choice of suffixes.
            else:
                source += _wildcard(piece)
        return source


def escape_glob(path: str) -> str:
    return re.sub(r"[*?\[{<]", r"[\g<0>]", path)


def _normal_folder(folder: str) -> str:
    """A drive or a share keeps its slash, as `P:` alone means the working folder of that drive."""
    drive, rest = os.path.splitdrive(os.path.normpath(folder).replace(os.sep, "/"))
    return drive + (rest or "/")


def _wildcard(piece: str) -> str:
    if piece[0] == "{":
        return f"(?:{'|'.join(map(_choice, piece[1:-1].split(',')))})"
    if piece[0] == "[":
        # Real folders have names such as `[CP] Crops`, so brackets also stand for themselves.
        return f"(?:{_character_class(piece[1:-1])}|{re.escape(piece)})"
    return _MEANINGS.get(piece) or re.escape(piece)


def _choice(written: str) -> str:
    pieces = re.split(_WILDCARD, written)
    return "".join(_wildcard(piece) if index % 2 else _literal(piece) for index, piece in enumerate(pieces))


def _literal(text: str) -> str:
    """A format's suffix matches in any letter case."""
    suffix = next((suffix for suffix in SUFFIXES if text.lower().endswith(suffix)), None)
    return f"{re.escape(text[: -len(suffix)])}(?i:{re.escape(suffix)})" if suffix else re.escape(text)


def _character_class(members: str) -> str:
    negated = members.startswith("!") and len(members) > 1
    parts = re.findall(r"(.)(?:-(.))?", members[negated:], re.DOTALL)
    ranges = "".join("-".join(map(re.escape, sorted(low + high))) for low, high in parts)
    return f"[^/{ranges}]" if negated else f"[{ranges}]"


def id_matcher(patterns: Iterable[object]) -> Callable[[object], bool]:
    """Returns a test of whether an id is one of some ids, or of some patterns with `*`."""
    words = set(map(str, patterns))
    starred = [".*".join(map(re.escape, re.split(r"\*+", word))) for word in words if "*" in word]
    if not starred:
        return lambda name: str(name) in words
    regex = re.compile("|".join(starred), re.DOTALL)
    return lambda name: str(name) in words or regex.fullmatch(str(name)) is not None
