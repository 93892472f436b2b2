"""Reads a settings file, and all that it `extends`, as layers."""

import posixpath
import re
from collections.abc import Callable
from typing import Any

from gdlint.core.finding import BadSetting, Finding
from gdlint.core.shape import located
from gdlint.documents.paths import KEY, Path, steps_of, value_at
from gdlint.documents.toml import TomlDocument
from gdlint.language.message import Message, UserError
from gdlint.settings.errors import SettingsError
from gdlint.settings.layers import Layer, Layers
from gdlint.settings.schema import SETTINGS_SCHEMA

ReadFile = Callable[[str], bytes]
"""Gives the bytes of a file that the settings name, or raises `UserError`."""

_MOST_NESTED = 20
_TOP_KEYS = ("empty", "exclude", "extends", "released")


def load_layers(document: TomlDocument, read: ReadFile) -> Layers:
    """Each layer comes after those that it extends. One that is reached twice counts the first time."""
    loaded: dict[str, Layer] = {}

    def load(layer: Layer, extending: list[str]) -> None:
        _check(layer)
        chain = [*extending, layer.document.file_path]
        for written, setting in located(layer.raw.get("extends"), ("extends",)):
            try:
                extended = _open(written, layer, read)
                _refuse_ring(chain, extended.document.file_path)
            except UserError as error:
                raise layer.error(BadSetting(setting, error.message, error.help)) from None
            if extended.document.file_path not in loaded:
                load(extended, chain)
        loaded[layer.document.file_path] = layer

    load(Layer(document), [])
    return Layers(list(loaded.values()))


def _open(written: str, extending: Layer, read: ReadFile) -> Layer:
    """A bare word names a preset. A path starts at the file that it is written in."""
    if re.fullmatch(r"[\w-]+", written):
        from gdlint.settings.presets import open_preset

        return Layer(open_preset(written), is_preset=True)
    if "://" in written:
        help = Message("keep a copy in the repository, or in a submodule, and give its path")
        raise UserError(Message("settings are never fetched from the network"), help)
    path = written.replace("\\", "/")
    if not re.match("[A-Za-z]:/", path):
        path = posixpath.join(posixpath.dirname(extending.document.file_path), path)
    file_path = posixpath.normpath(path)
    return Layer(TomlDocument(file_path, read(file_path)))


def _refuse_ring(chain: list[str], file_path: str) -> None:
    if file_path in chain:
        ring = [posixpath.basename(one) for one in (*chain[chain.index(file_path) :], file_path)]
        message = Message("these settings extend each other: {ring:chain}", ring=ring)
        raise UserError(message, Message('delete one "extends"'))
    if len(chain) > _MOST_NESTED:
        raise UserError(Message("settings may extend others at most {limit} deep", limit=_MOST_NESTED))


def _check(layer: Layer) -> None:
    document = layer.document
    document.parse()
    if fault := document.fault:
        raise SettingsError(document.locate((fault.at,)), fault.message, fault.help)
    for finding in SETTINGS_SCHEMA.check(layer.raw).faults:
        help = _help_for_toml_trap(layer.raw, finding) or finding.help
        raise layer.error(BadSetting(finding.path, finding.message, help))


def _help_for_toml_trap(raw: Any, fault: Finding) -> Message | None:
    steps = steps_of(fault.path)
    if fault.path[-1:] == (KEY,) and len(steps) > 1 and steps[-1] in _TOP_KEYS:
        return Message("write it at the top of the file, before any [section]")
    if len(steps) < 4 or steps[2] != "refs":
        return None
    reference_path: Path = tuple(steps[:4])
    entry, known = value_at(raw, reference_path), SETTINGS_SCHEMA.at(reference_path)["properties"]
    if isinstance(entry, dict) and entry and known.keys().isdisjoint(entry):
        field = f"{steps[3]}.{next(iter(entry))}"
        return Message('add "to", or quote a field that has dots: refs.{field!r}', field=field)
    return None
