"""JSON that belongs to a tool, and not to the game's design."""

import posixpath
import re
from typing import Any

_TOOL_NAMES = re.compile(
    r"""(?ix)
    \..* | packages?-lock | npm-shrinkwrap | [jt]sconfig(\..*)? | composer | lerna | angular | renovate | deno
    | vcpkg(-configuration)? | compile_commands | cmake(user)?presets | pyrightconfig | omnisharp
    | (app|launch)settings(\..*)? | project\.assets | google-services | fabric\.mod
    | .*\.(schema|deps|runtimeconfig|dgspec|mixins)
    """
)
_SHARED_NAMES = {
    "package": {"version", "dependencies", "devDependencies", "scripts", "private"},
    "manifest": {"dependencies", "manifest_version", "icons"},
    "biome": {"linter", "formatter"},
    "global": {"sdk"},
}
"""A game may use these names too, so a key must show that the file is the tool's."""
_TOOL_KEYS = [
    {"frames", "meta"},  # A sprite atlas.
    {"skeleton", "bones"},  # A skeletal animation.
    {"tiledversion"},  # A tile map.
    {"$schema", "type", "properties"},
    {"openapi", "paths"},
]


def is_tool_name(name: str) -> bool:
    return _TOOL_NAMES.fullmatch(_stem(name)) is not None


def is_tool_content(name: str, root: Any) -> bool:
    if not isinstance(root, dict):
        return False
    own_keys = _SHARED_NAMES.get(_stem(name), ())
    return any(key in root for key in own_keys) or any(keys <= root.keys() for keys in _TOOL_KEYS)


def _stem(name: str) -> str:
    return posixpath.splitext(posixpath.basename(name))[0]
