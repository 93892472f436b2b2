"""From a TOML file to `Settings`, or to the first thing that is wrong with it."""

from typing import Any

from gdlint.core.finding import BadSetting
from gdlint.core.globs import Glob
from gdlint.core.ignores import Ignore
from gdlint.core.model import Limit
from gdlint.core.rule import Severity
from gdlint.core.shape import Json, listed, located
from gdlint.core.suggestions import unknown_choice
from gdlint.documents.paths import KEY, Path
from gdlint.documents.toml import TomlDocument
from gdlint.kinds import KINDS
from gdlint.language.message import Message
from gdlint.settings.limits import DEFAULT_LIMITS
from gdlint.settings.loading import ReadFile, load_layers
from gdlint.settings.reading import ReadEntries
from gdlint.settings.registry import unknown_rule
from gdlint.settings.settings import NO_KIND, Selection, Settings


def parse_settings(document: TomlDocument, selection: Selection, read: ReadFile) -> Settings:
    layers = load_layers(document, read)
    settings = Settings(selection, layers)

    def read_named_file(file_path: str) -> bytes:
        settings.named_files[file_path] = read(file_path)
        return settings.named_files[file_path]

    try:
        _fill(settings, layers.raw)
        own_reads = layers.layers[-1].raw.get("read", [])
        settings.read_entries = ReadEntries(layers.raw.get("read", []), settings.root, len(own_reads))
        if layers.raw.get("tables"):
            from gdlint.tables.declare.tables import declare_tables

            settings.tables = declare_tables(
                layers.raw, settings.root, read_named_file, layers.is_from_preset
            )
            _check_released(settings)
    except BadSetting as bad:
        raise layers.error(bad) from None
    return settings


def _fill(settings: Settings, raw: Json) -> None:
    def globs(written: Any) -> list[Glob]:
        return [Glob(settings.root, pattern) for pattern in listed(written)]

    def kinds(section: str, names: list[str]) -> list[tuple[str, Glob]]:
        for name in raw.get(section, {}):
            if name not in names:
                message = Message("there is no kind {name!r}", name=name)
                raise BadSetting((section, name, KEY), message, unknown_choice(name, names))
        return [(name, glob) for name, written in raw.get(section, {}).items() for glob in globs(written)]

    settings.exclude = globs(raw.get("exclude"))
    settings.kinds = kinds("kinds", [*KINDS, NO_KIND])
    settings.joined = kinds("joined", list(KINDS))
    settings.limits = DEFAULT_LIMITS | {
        name: _limit(name, value) for name, value in raw.get("limits", {}).items()
    }
    settings.released = settings.selection.since or raw.get("released")
    for name, severity in raw.get("rules", {}).items():
        settings.severities[_known_rule(name, ("rules", name, KEY))] = Severity(severity)
    for number, entry in enumerate(raw.get("ignore", [])):
        for name, path in located(entry["rule"], ("ignore", number, "rule")):
            rule, files = _known_rule(name, path), globs(entry.get("files"))
            settings.ignores.append(Ignore(rule, settings.place(path), files, listed(entry.get("id"))))


def _check_released(settings: Settings) -> None:
    for table in settings.tables:
        if table.stability.keeps_ids and not settings.released:
            message = Message('"stable" needs "released", to know what to compare with')
            help = Message('write released = "v*" at the top of the file, if that is how releases are tagged')
            raise BadSetting((*table.stability.setting, KEY), message, help)


def _known_rule(name: str, path: Path) -> str:
    if complaint := unknown_rule(name):
        raise BadSetting(path, *complaint)
    return name


def _limit(name: str, written: Any) -> Limit:
    if not isinstance(written, list):
        return int(written)
    least, most = map(int, written)
    if least > most:
        help = Message("write {right}", right=str([most, least]))
        raise BadSetting(("limits", name), Message("the least must come before the most"), help)
    return least, most
