"""What a file is, where its suffix does not say."""

import posixpath
import re
from collections import Counter
from contextlib import suppress
from typing import Any

from gdlint.documents.document import Document
from gdlint.documents.json.document import JsonDocument
from gdlint.documents.text import decode
from gdlint.inference.draft import stem_of, suffix_of
from gdlint.inference.shapes import sample

CODE_SUFFIX = re.compile(r"(?i)\.(?:as|c|cc|cpp|cs|gd|gml|go|h|hpp|hx|java|jsx?|kt|lua|py|rb|rs|swift|ts)")
_NOT_DATA = re.compile(
    r"""(?ix) \.(?:
    asmdef | bak | \w+proj | filters | gltf | html? | iml | inputactions | ipynb | lock | log | map | md
    | meta | nuspec | orig | plist | props | resx | storyboard | svg | targets | tmp | toml | user | xaml
    | xcprivacy | xsd | xslt?
    )"""
)
_COMMENTS = r"(?:\s|(?://|#)[^\n]*+|/\*.*?\*/)*+"
_STARTS = {
    "json": re.compile(rf"{_COMMENTS}(?:\{{{_COMMENTS}(?:\"|\w+\s*:)|\[{_COMMENTS}[\[{{])", re.DOTALL),
    "xml": re.compile(r"\s*<\?xml\b"),
    "yaml": re.compile(rf"{_COMMENTS}(?:---\s+)?(?:\w+:[ \t]*\r?\n{_COMMENTS}(?:- |\w+:\s)|- \w+: )"),
    "csv": re.compile(r"(?:[^\t\n]*(?:\t[^\t\n]*){2,}\n){3}|(?:\w[\w /-]*,){2,}\w.*\n\s*(?:[^,\n]*,){2}"),
}
_ENCODINGS = [
    ("utf-8", "", None),
    ("gb2312", "[一-龥]{2}", "gb18030"),
    ("cp932", "[ぁ-ヶ]{2}", "cp932"),
    ("gbk", "[一-龥]{2}", "gb18030"),
    ("cp1252", "", "cp1252"),
]
"""Each has a codec to try, a sign that the text is right, and the encoding to propose."""
_TOOL_NAMES = re.compile(
    r"""(?ix)
    packages?-lock | pnpm-.* | npm-shrinkwrap | [jt]sconfig(\..*)? | composer | lerna | renovate | deno | pom
    | vcpkg(-configuration)? | compile_commands | cmake(user)?presets | pyrightconfig | omnisharp | mkdocs
    | (app|launch)settings(\..*)? | project\.assets | google-services | (docker-)?compose | crowdin
    | .*\.(schema|deps|runtimeconfig|dgspec)
    """
)
_SHARED_NAMES = {
    "package": {"version", "dependencies", "devDependencies", "scripts", "private"},
    "manifest": {"dependencies", "manifest_version", "icons"},
    "biome": {"linter", "formatter"},
    "global": {"sdk"},
}
"""A game may use these names too, so a key must show that the file is the tool's."""
_TOOL_ROOTS = {
    "doc": "assembly",  # The manual of a .NET library.
    "linker": "assembly",
    "project": "artifactId",  # Maven.
    "metadata": "artifactId",
    "document": "targetRuntime",  # Xcode.
    "manifest": "xmlns:android",
    "SettingsFile": "CurrentProfile",
}
"""The root element of some tools' XML, with a key in it that shows whose it is."""
_TOOL_KEYS = [
    {"frames", "meta"},  # A sprite atlas.
    {"skeleton", "bones"},  # A skeletal animation.
    {"$schema", "type", "properties"},
    {"$schema", "definitions"},
    {"openapi", "paths"},
    {"schemaFiles", "targets"},  # An exporter of sheets.
]


def start_of(file_path: str, size: int) -> bytes:
    try:
        with open(file_path, "rb") as file:
            return file.read(size)
    except OSError:
        return b""


def format_of(file_paths: list[str]) -> str | None:
    """Returns the format that most of some files with one suffix start like."""
    suffix = suffix_of(file_paths[0])
    if not suffix or CODE_SUFFIX.fullmatch(suffix) or _NOT_DATA.fullmatch(suffix):
        return None
    starts = [decode(start_of(one, 4096), "replace") for one in sample(file_paths, 8)]
    votes = Counter(
        next((name for name, pattern in _STARTS.items() if pattern.match(start) and "\0" not in start), None)
        for start in starts
    )
    return votes.most_common(1)[0][0]


def encoding_of(data: bytes) -> str | None:
    """Returns the encoding of text that is not Unicode, if its bytes leave little doubt."""
    if b"\0" in data:
        return None
    for codec, sign, encoding in _ENCODINGS:
        with suppress(UnicodeError):
            if re.search(sign, data.decode(codec)):
                return encoding
    return None


def stops_at_hash(document: Document) -> bool:
    """Returns whether JSON cannot be read for a `#`, which some games take for a comment."""
    if not (isinstance(document, JsonDocument) and document.fault):
        return False
    return document.text.startswith("#", document.fault.at.start)


def is_of_a_tool(file_path: str, root: Any) -> bool:
    """Returns whether a file is there for a build or an art tool, and is no part of the design."""
    stem = stem_of(file_path)
    folder_name = posixpath.basename(posixpath.dirname(file_path))
    if _TOOL_NAMES.fullmatch(stem) or folder_name in ("schema", "schemas"):
        return True
    if not isinstance(root, dict):
        return False
    if any(isinstance(root.get(name), dict) and key in root[name] for name, key in _TOOL_ROOTS.items()):
        return True
    return any(key in root for key in _SHARED_NAMES.get(stem, ())) or any(
        keys <= root.keys() for keys in _TOOL_KEYS
    )
