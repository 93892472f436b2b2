"""Puts a proposal into TOML, as new settings or as additions that keep every line of those that exist."""

import re
import tomllib
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from gdlint.core.shape import Json
from gdlint.documents.paths import Path
from gdlint.inference.columns import ANY_KEY, EACH, KEYS, is_index
from gdlint.inference.draft import Draft, Guess, Steps
from gdlint.inference.grouping import grouped
from gdlint.inference.quoting import as_field, bracketed, toml_comment, toml_key, toml_value

_WIDTH = 110
_TABLE_KEYS = ("files", "assets", "sheet", "records", "id")
"""These come first."""
_LISTS = ("unsure", "external", "ignore", "exclude", "empty")
"""These are written as lists even with one item, as people add to them."""


class Section(NamedTuple):
    path: tuple[str, ...]
    """This is the path in its header. The top of the settings has none."""
    lines: list[str]
    repeats: bool = False
    """It is one of a list, such as `[[read]]`."""


class _Entry(NamedTuple):
    """One declaration of a field. With `by` it is made of a guess for each case."""

    settings: Json
    guesses: list[Guess]


def field_of(steps: Steps) -> str:
    """Returns the field for some steps. A name goes through a list by itself."""
    needed = (
        step
        for step, then in pairwise((*steps, ""))
        if step != EACH or then in (EACH, ANY_KEY) or is_index(then)
    )
    written = "".join(
        re.sub(r"^(\.\.)?\['([a-zA-Z][\w-]*)'\]$", lambda name: (name[1] or ".") + name[2], step)
        for step in needed
    )
    return f"${written}" if written in ("", KEYS) else as_field(written)


def _entries_by_field(guesses: list[Guess]) -> dict[str, list[_Entry]]:
    entries: dict[str, list[_Entry]] = {}
    for cases in grouped(guesses, lambda guess: (guess.steps, guess.settings.get("by") or id(guess))):
        names = [_one_or_list(list(dict.fromkeys(key.table.name for key in one.targets))) for one in cases]
        entry = {"to": names[0], **cases[0].settings}
        if "by" in entry:
            to = {guess.case: name for guess, name in zip(cases, names, strict=True)}
            ignored = {value for guess in cases for value in guess.settings.get("ignore", ())}
            entry = {"by": entry["by"], "to": to | {"*": []}}
            entry |= {"ignore": sorted(ignored, key=repr)} if ignored else {}
        entries.setdefault(field_of(cases[0].steps), []).append(_Entry(entry, cases))
    return entries


def settings_of_guesses(draft: Draft) -> Iterator[tuple[Guess, Path]]:
    """Yields where each guess has its `to`, as the engine will know it."""
    for field, entries in _entries_by_field(draft.guesses).items():
        for index, (entry, cases) in enumerate(entries):
            path: Path = ("tables", draft.name, "refs", field, *([index] if len(entries) > 1 else []))
            for guess in cases:
                if guess.case:
                    yield guess, (*path, "to", guess.case)
                else:
                    yield guess, (*path, "to") if len(entry) > 1 or len(entries) > 1 else path


def entry_section(name: str, entry: Json) -> Section:
    lines = [line for key, value in entry.items() for line in setting_lines(key, value)]
    return Section((name,), lines, repeats=True)


def table_section(draft: Draft, kept: list[Draft], is_final: bool) -> Section:
    """In the final text, fields that are declared alike share a line, and doubtful ones are comments."""
    keys = sorted(draft.settings, key=lambda key: _TABLE_KEYS.index(key) if key in _TABLE_KEYS else 9)
    lines = [line for key in keys for line in setting_lines(key, draft.settings[key], draft.notes.get(key))]
    sure = _entries_by_field([guess for guess in draft.guesses if not guess.doubt])
    for fields in grouped(sure, lambda field: _sharing(field, sure[field]) if is_final else field):
        field = fields[0]
        if len(fields) > 1:
            steps = [sure[one][0].guesses[0].steps for one in fields]
            names = [[step for step in own if step != EACH][-1] for own in steps]
            field = field_of((*_before_last_name(steps[0]), bracketed(names)))
        lines += _reference_lines(field, [entry.settings for entry in sure[fields[0]]])
    for guess in draft.guesses:
        [(field, [entry])] = _entries_by_field([guess]).items()
        if guess.doubt and field not in sure and all(key.table in kept for key in guess.targets):
            lines.append(f"# {_reference_lines(field, [entry.settings])[0]}  {toml_comment(guess.doubt)}")
            sure[field] = []
    return Section(("tables", draft.name), lines)


def _before_last_name(steps: Steps) -> Steps:
    while steps[-1] == EACH:
        steps = steps[:-1]
    return (*steps[:-1], "..") if steps[-1].startswith("..") else steps[:-1]


def _sharing(field: str, entries: list[_Entry]) -> object:
    """Returns what fields that can share a line have in common."""
    [(entry, [guess, *_]), *others] = entries
    if others or "as" in entry or not re.search(r"(?:(?:^|\.)[^\W\d]\w*|'\])$", field):
        return field
    return field_of((*_before_last_name(guess.steps), ".x")), repr(entry)


def _reference_lines(field: str, entries: list[Json]) -> list[str]:
    key = f"refs.{toml_key(field)}"
    if len(entries) > 1:
        return [f"{key} = [", *(f"  {toml_value(entry)}," for entry in entries), "]"]
    return [f"{key} = {toml_value(entries[0] if len(entries[0]) > 1 else entries[0]['to'])}"]


def _one_or_list(value: Any) -> Any:
    return value[0] if isinstance(value, list) and len(value) == 1 else value


def setting_lines(key: str, value: Any, note: object = None) -> list[str]:
    """Returns one key with its value. A long list is wrapped."""
    comment = f"  {toml_comment(note)}" if note else ""
    line = f"{toml_key(key)} = {toml_value(value if key in _LISTS else _one_or_list(value))}"
    if len(line) <= _WIDTH or not isinstance(value, list) or len(value) == 1:
        return [line + comment]
    rows = [" "]
    for item in map(toml_value, value):
        if len(rows[-1]) + len(item) + 2 > _WIDTH and rows[-1].strip():
            rows.append(" ")
        rows[-1] += f" {item},"
    return [f"{toml_key(key)} = [{comment}", *rows, "]"]


def with_sections(text: str, sections: list[Section], prefix: tuple[str, ...]) -> str:
    """Returns settings with more lines: at the end of their section if it is there, or else at the end.

    `prefix` is the path of the settings within their file.
    """
    lines = text.splitlines(keepends=True)
    line_end = "\r\n" if "\r\n" in text else "\n"
    if lines and not lines[-1].endswith("\n"):
        lines[-1] += line_end
    ends = _section_ends(lines)
    inserted: dict[int, list[str]] = {}
    appended: list[str] = []
    last_path = None
    for section in sections:
        path = (*prefix, *section.path)
        if section.lines and path in ends and not section.repeats:
            inserted.setdefault(ends[path], []).extend(section.lines)
        elif section.lines:
            header = ".".join(map(toml_key, path))
            if section.repeats or path != last_path:
                appended += ["", f"[[{header}]]" if section.repeats else f"[{header}]"]
            appended += section.lines
            last_path = path
    inserted.setdefault(len(lines), []).extend(appended)
    for index in sorted(inserted, reverse=True):
        lines[index:index] = [line + line_end for line in inserted[index]]
    return "".join(lines)


def _section_ends(lines: list[str]) -> dict[tuple[str, ...], int]:
    """Returns the index of the line after each section's last setting."""
    ends: dict[tuple[str, ...], int] = {(): 0}
    path: tuple[str, ...] = ()
    for index, line in enumerate(lines):
        if (header := _header(line)) is not None:
            path = header
        if line.strip() and (not line.lstrip().startswith("#") or ends.get(path) == index):
            ends[path] = index + 1
    return ends


def _header(line: str) -> tuple[str, ...] | None:
    if not line.lstrip().startswith("["):
        return None
    try:
        value: Any = tomllib.loads(line.strip())
    except ValueError:  # The line is in a list.
        return None
    path: tuple[str, ...] = ()
    while isinstance(value, dict) and value:
        [(key, value)] = value.items()
        path += (key,)
    return path


def can_add(text: str, section: Section, prefix: tuple[str, ...]) -> bool:
    """Returns False where the lines would set a key again, or go into a table that is written inline."""
    try:
        tomllib.loads(with_sections(text, [section], prefix))
    except ValueError:
        return False
    return True
