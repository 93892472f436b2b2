"""What `gdlint.toml` says, checked and ready to use."""

import posixpath
from collections.abc import Callable, Collection
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from gdlint.core.finding import BadSetting, Finding, Id
from gdlint.core.globs import Glob
from gdlint.core.model import Limits
from gdlint.core.rule import Rule, Severity
from gdlint.core.shape import Json, Schema, listed
from gdlint.core.suggestions import unknown_choice
from gdlint.engine.diagnostic import Diagnostic, locate
from gdlint.engine.ignore_rules import Ignore
from gdlint.engine.registry import find_rule, unknown_rule
from gdlint.kinds import KINDS
from gdlint.language.message import Message, UserError
from gdlint.syntax.paths import KEY, Path, steps_of, value_at

if TYPE_CHECKING:
    from gdlint.kinds.tables.declaration import Table
    from gdlint.syntax.toml import TomlDocument

NO_KIND = "none"


class Selection(NamedTuple):
    """The rules that one run asks for, over what the settings say."""

    select: Collection[str] = ()
    ignore: Collection[str] = ()


class SettingsError(UserError):
    def __init__(self, document: "TomlDocument", finding: Finding) -> None:
        key = ".".join(step for step in steps_of(finding.path) if isinstance(step, str))
        message = Message("{key}: {problem}", key=key, problem=finding.message) if key else finding.message
        super().__init__(message, finding.help)
        location = locate(document, finding.path)
        self.diagnostic = Diagnostic("settings", Severity.ERROR, message, location, finding.help)


class Settings:
    """With no document, these are the defaults."""

    def __init__(self, selection: Selection, document: "TomlDocument | None" = None) -> None:
        self.selection = selection
        self.document = document
        self.name = document.name if document else ""
        self.root = posixpath.dirname(self.name)
        self.prefix: Path = ("tool", "gdlint") if self.name.endswith("/pyproject.toml") else ()
        self.exclude: list[Glob] = []
        self.kinds: list[tuple[str, Glob]] = []
        self.joined: list[tuple[str, Glob]] = []
        self.severities: dict[str, Severity] = {}
        self.limits = Limits()
        self.ignores: list[Ignore] = []
        self.tables: list[Table] = []

    def severity(self, rule: Rule) -> Severity:
        select, ignore = self.selection
        severity = self.severities.get(rule.name, rule.severity)
        if rule.name in ignore:
            return Severity.OFF
        if rule.name in select and severity is Severity.OFF:
            return Severity.WARNING if rule.severity is Severity.OFF else rule.severity
        # A file that cannot be read must not pass the rules that were selected.
        return severity if not select or rule.name in select or rule.name == "syntax-error" else Severity.OFF

    def turns_off(self, name: str) -> bool:
        rule = find_rule(name)
        return rule is not None and self.severity(rule) is Severity.OFF

    def ignores_of(self, rule: str, record: Id | None) -> list[Ignore]:
        """Those that cover a record, in whatever file."""
        first = record[0] if isinstance(record, tuple) else record
        keys = {(rule, None), (rule, None if first is None else str(first))}
        return [
            ignore
            for key in keys
            for ignore in self._ignores_by_id.get(key, ())
            if ignore.covers_record(record)
        ]

    @cached_property
    def _ignores_by_id(self) -> dict[tuple[str, str | None], list[Ignore]]:
        index: dict[tuple[str, str | None], list[Ignore]] = {}
        for ignore in self.ignores:
            for name in map(str, ignore.ids) if ignore.ids else [None]:
                index.setdefault((ignore.rule, name), []).append(ignore)
        return index

    def excludes(self, name: str) -> bool:
        return any(glob.covers(name) for glob in self.exclude)

    def is_generated(self, name: str) -> bool:
        """No fix or rename edits such a file."""
        return any(table.source and table.match(name) for table in self.tables)

    def error(self, bad: BadSetting) -> SettingsError:
        assert self.document
        return SettingsError(self.document, bad.finding._replace(path=(*self.prefix, *bad.finding.path)))


def parse_settings(document: "TomlDocument", selection: Selection, read: Callable[[str], bytes]) -> Settings:
    """`read` gives the bytes of a file that the settings name, or raises `UserError`."""
    if fault := document.fault:
        raise SettingsError(document, Finding((fault.at,), fault.message, fault.help))
    settings, raw = Settings(selection, document), document.value
    for step in settings.prefix:
        raw = raw.get(str(step), {}) if isinstance(raw, dict) else raw
    try:
        _check_shape(raw)
        _fill(settings, raw)
        if raw.get("tables"):
            from gdlint.kinds.tables.declaration import declare_tables

            settings.tables = declare_tables(raw, settings.root, read)
    except BadSetting as bad:
        raise settings.error(bad) from None
    return settings


def _check_shape(raw: Any) -> None:
    """Raises the first fault, with the help for two traps of TOML."""
    schema = Schema.beside(__file__, "settings.schema.json")
    for fault in schema.check(raw).faults:
        help, steps = fault.help, steps_of(fault.path)
        if fault.path[-1:] == (KEY,) and steps[1:] and steps[-1] in ("empty", "exclude"):
            help = Message("write it at the top of the file, before any [section]")
        elif (
            steps[2:3] == ["refs"]
            and steps[3:]
            and isinstance(entry := value_at(raw, tuple(steps[:4])), dict)
        ):
            known = schema.at(tuple(steps[:4]))["properties"]
            if entry and known.keys().isdisjoint(entry):
                field = f"{steps[3]}.{next(iter(entry))}"
                help = Message('add "to", or quote a field that has dots: refs.{field!r}', field=field)
        raise BadSetting(fault.path, fault.message, help)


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
    settings.limits = _limits(raw.get("limits", {}))
    for name, severity in raw.get("rules", {}).items():
        settings.severities[_known_rule(name, ("rules", name))] = Severity(severity)
    for number, entry in enumerate(raw.get("ignore", [])):
        path = ("ignore", number, "rule")
        for name in listed(entry["rule"]):
            rule, files = _known_rule(name, path), globs(entry.get("files"))
            settings.ignores.append(Ignore(rule, (*settings.prefix, *path), files, listed(entry.get("id"))))


def _known_rule(name: str, path: Path) -> str:
    if complaint := unknown_rule(name):
        raise BadSetting(path, *complaint)
    return name


def _limits(raw: Json) -> Limits:
    values: Json = {
        key.replace("-", "_"): tuple(map(int, value)) if isinstance(value, list) else int(value)
        for key, value in raw.items()
    }
    limits = Limits(**values)
    if limits.loop_length[0] > limits.loop_length[1]:
        help = Message("write {right}", right=str(sorted(limits.loop_length)))
        raise BadSetting(("limits", "loop-length"), Message("the least must come before the most"), help)
    return limits
