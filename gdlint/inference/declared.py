"""What the data says of itself, which beats any guess: CastleDB's column types, and Luban's `#ref=`."""

import re
from collections.abc import Iterator
from typing import Any

from gdlint.core.shape import Json
from gdlint.documents.cells import text_of
from gdlint.documents.document import Document
from gdlint.inference import words
from gdlint.inference.draft import Draft, Guess, Key, Part, Rank, Steps
from gdlint.inference.identity import values_of
from gdlint.inference.quoting import as_field, having, is_writable, member

_UNIQUE_ID, _REFERENCE, _LIST, _PROPERTIES = "0", "6", "8", "17"


def is_castle(root: Any) -> bool:
    sheets = root.get("sheets") if type(root) is dict else None
    return type(sheets) is list and bool(sheets) and all(map(_is_castle_sheet, sheets))


def _is_castle_sheet(sheet: Any) -> bool:
    def has_texts(value: Any, *keys: str) -> bool:
        return type(value) is dict and all(
            type(value.get(key)) is str and is_writable(value[key]) for key in keys
        )

    columns = sheet.get("columns") if has_texts(sheet, "name") else None
    is_typed = type(columns) is list and all(has_texts(column, "name", "typeStr") for column in columns)
    return is_typed and type(sheet.get("lines", [])) is list


def castle_tables(file_path: str, root: Json) -> list[Draft]:
    """A list in a column has a sheet of its own, called `sheet@column`, that gives its types."""
    sheets = {sheet["name"]: sheet for sheet in root["sheets"]}
    drafts = {}
    for name, sheet in sheets.items():
        if "@" not in name and (lines := sheet.get("lines")):
            selector = f"$.sheets{having('name', name)}.lines[*]"
            draft = drafts[name] = Draft(name, [Part(file_path, selector, lines)])
            ids = [column["name"] for column in sheet["columns"] if column["typeStr"] == _UNIQUE_ID]
            draft.keys = [
                Key(draft, as_field(member(one)), values_of(lines, one), Rank.ID) for one in ids[:1]
            ]
    for name, draft in drafts.items():
        for steps, target in _castle_references(sheets, name):
            if target in drafts and drafts[target].keys:
                draft.guesses.append(Guess(steps, drafts[target].keys, is_named=True, is_declared=True))
    return list(drafts.values())


def _castle_references(sheets: dict[str, Json], top: str) -> Iterator[tuple[Steps, str]]:
    pending: list[tuple[str, Steps]] = [(top, ())]
    for name, steps in pending:
        for column in sheets[name]["columns"]:
            code, _, target = column["typeStr"].partition(":")
            inner, own_steps = f"{name}@{column['name']}", (*steps, member(column["name"]))
            if code == _REFERENCE:
                yield own_steps, target
            elif code in (_LIST, _PROPERTIES) and inner in sheets:
                pending.append((inner, own_steps))


def luban_guesses(draft: Draft, document: Document, drafts: list[Draft]) -> Iterator[Guess]:
    """Yields a reference for each column whose type is such as `(list#sep=;),int#ref=item.TbItem`."""
    sheet = draft.parts[0].sheet or ""
    layout, grid = document.reading.layout_of(sheet), document.grids().get(sheet)
    if not (grid and layout.names_row and layout.types_row):
        return
    for name, type_name in zip(grid[layout.names_row - 1], grid[layout.types_row - 1], strict=False):
        name, type_name = text_of(name).strip(), text_of(type_name)
        reference = re.search(r"ref=(?:(\w+)@)?([\w.]+)(\??)", type_name)
        if reference and name in draft.field_counts:
            field, table, may_be_zero = reference.groups()
            values = set(map(str, values_of(draft.records, name)))
            key = _luban_key(table.rpartition(".")[2], field, values, drafts)
            if key and not type_name.lstrip("(").startswith("map"):
                settings: Json = {"ignore": [0]} if may_be_zero else {}
                if marks := re.search(r"sep=([^\w()#]+)", f"{name} {type_name}"):
                    settings["split"] = list(marks[1]) if len(marks[1]) > 1 else marks[1]
                yield Guess((member(name),), [key], settings, name, is_named=True, is_declared=True)


def _luban_key(table: str, field: str | None, values: set[str], drafts: list[Draft]) -> Key | None:
    """A table's name is given elsewhere, so it is known by its sheet's or its file's, or else by its ids."""
    keys = [key for draft in drafts for key in draft.keys if key.written == (field or draft.keys[0].written)]
    pieces = {piece.casefold() for value in values for piece in re.split(r"[,;|]", value)}

    def merit(key: Key) -> tuple[bool, bool, int]:
        is_named = key.table.subject.replace(" ", "") == words.subject(table).replace(" ", "")
        return is_named, key.table.parts[0].sheet is not None, len(pieces & key.spellings)

    best = max(keys, key=merit, default=None)
    return best if best and (merit(best)[0] or merit(best)[2] > 0.8 * len(pieces)) else None
