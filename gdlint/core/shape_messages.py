"""Puts a schema's complaints into a designer's words."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from gdlint.analysis.spelling import Speller, differs_only_in_case
from gdlint.core.finding import Finding
from gdlint.core.suggestions import change_to, did_you_mean, unknown_choice
from gdlint.documents.paths import KEY, Path, steps_of
from gdlint.language.message import LONGEST_LIST, Message, quote

_TYPES = {
    "string": Message("text"),
    "integer": Message("a whole number"),
    "number": Message("a number"),
    "boolean": Message("true or false"),
    "array": Message("a list"),
    "object": Message("an object"),
    "null": Message("null"),
}
_SIZED = ("minItems", "maxItems", "minLength", "maxLength", "minProperties", "maxProperties")


def wrong_value(path: Path, value: Any, keyword: str, schema: dict[str, Any]) -> Finding:
    """Returns the finding for a value that breaks one keyword of its schema."""
    field = _field(path)
    types = [schema["type"]] if isinstance(schema.get("type"), str) else schema.get("type", [])
    found = (
        _TYPES["object" if isinstance(value, dict) else "array"] if isinstance(value, dict | list) else value
    )
    if keyword in ("pattern", "format") and schema.get("format") == "date" and (date := _as_iso_date(value)):
        message = Message("{field} is {found!r}, but a date is written YYYY-MM-DD", field=field, found=found)
        return Finding(
            path, message, Message("write {right}", right=f'"{date}"'), fixes=[change_to(path, date)]
        )
    if keyword in ("type", "pattern") and (unquoted := _unquoted(value, types)) is not None:
        message = Message("{field} is the text {found!r}, but must have no quotes", field=field, found=found)
        fix = change_to(path, unquoted)
        return Finding(path, message, Message("write {right}", right=value.strip().lower()), fixes=[fix])
    if keyword == "enum":
        return _wrong_choice(path, found, schema["enum"])
    if keyword == "falseSchema":
        return Finding(path, Message("{field} is not allowed here", field=field), Message("delete it"))
    if keyword == "uniqueItems":
        return Finding(
            path, Message("{field} has the same item twice", field=field), Message("delete one of the two")
        )
    is_empty = value in ("", [], {}) or (isinstance(value, str) and value.isspace())
    if is_empty and keyword != "type":
        return Finding(path, Message("{field} must not be empty", field=field), Message("fill it in"))
    message = Message(
        "{field} must be {wanted}, not {found!r}",
        field=field,
        wanted=_one_of_types(types) if keyword == "type" else _wanted(keyword, schema),
        found=len(value) if keyword in _SIZED else found,
    )
    return Finding(
        path, message, _as_list(value, schema) if keyword == "type" and types == ["array"] else None
    )


def _one_of_types(types: list[str]) -> Message:
    wanted = _TYPES[types[0]]
    for other in types[1:]:
        wanted = Message("{one} or {other}", one=wanted, other=_TYPES[other])
    return wanted


def _wanted(keyword: str, schema: dict[str, Any]) -> Message:
    limit = schema.get(keyword)
    if keyword == "pattern":
        return Message("written like {example!r}", example=(schema.get("examples") or [limit])[0])
    wordings = {
        "minimum": Message("at least {limit}", limit=limit),
        "exclusiveMinimum": Message("more than {limit}", limit=limit),
        "maximum": Message("at most {limit}", limit=limit),
        "exclusiveMaximum": Message("less than {limit}", limit=limit),
        "multipleOf": Message("a multiple of {limit}", limit=limit),
        "minItems": Message("a list of at least {limit:item|items}", limit=limit),
        "maxItems": Message("a list of at most {limit:item|items}", limit=limit),
        "minLength": Message("text of at least {limit:character|characters}", limit=limit),
        "maxLength": Message("text of at most {limit:character|characters}", limit=limit),
        "minProperties": Message("an object of at least {limit:key|keys}", limit=limit),
        "maxProperties": Message("an object of at most {limit:key|keys}", limit=limit),
        "format": Message("in the format {format!r}", format=limit),
        "oneOf": Message("a value that fits just one of the schema's choices"),
    }
    return wordings.get(keyword) or Message("a value that meets the schema's {keyword!r}", keyword=keyword)


def _as_list(value: Any, schema: dict[str, Any]) -> Message | None:
    """Returns the help for words that were typed as one text, where the schema wants a list of them."""
    item = schema.get("items")
    if not (isinstance(value, str) and isinstance(item, dict) and item.get("type") == "string"):
        return None
    items = [quote(word.strip()) for word in re.split("[,，、]", value, maxsplit=LONGEST_LIST)]
    return Message("write {right}", right=f"[{', '.join(items)}]")


def _wrong_choice(path: Path, found: object, choices: list[Any]) -> Finding:
    message = Message("{field} cannot be {found!r}", field=_field(path), found=found)
    words = [choice for choice in choices if isinstance(choice, str)]
    if isinstance(found, str) and (meant := Speller(words).nearest(found)):
        fix = change_to(path, meant, differs_only_in_case(found, meant))
        return Finding(path, message, did_you_mean(meant), fixes=[fix])
    return Finding(path, message, Message("choose from {choices!r}", choices=choices))


def missing_keys(path: Path, keys: list[str]) -> Finding:
    message = Message("{field} lacks {keys!r}", field=_field(path), keys=keys)
    return Finding(path, message, Message("add {keys!r}", keys=keys))


def misspelled_key(path: Path, written: str, meant: str, *, required: bool) -> Finding:
    if required:
        message = Message(
            "{meant!r} is required, but it is spelled {written!r}", meant=meant, written=written
        )
    else:
        message = Message("the key {written!r} is unknown, so its value is not used", written=written)
    at = (*path, written, KEY)
    fix = change_to(at, meant, differs_only_in_case(written, meant))
    return Finding(at, message, did_you_mean(meant), fixes=[fix], subject=written)


def unknown_keys(path: Path, keys: Iterable[str], schema: dict[str, Any]) -> Iterator[Finding]:
    known = list(schema.get("properties", ()))
    for key in keys:
        if key not in known:
            help = unknown_choice(key, known) if known else None
            yield Finding((*path, key, KEY), Message("unknown key {key!r}", key=key), help, subject=key)


def _field(path: Path) -> Message:
    steps = steps_of(path)
    if not steps:
        return Message("the file")
    if path[-1] is KEY:
        return Message("the key {key!r}", key=steps[-1])
    if isinstance(steps[-1], str):
        return Message("{key!r}", key=steps[-1])
    holder = next((step for step in reversed(steps) if isinstance(step, str)), None)
    return Message("this item") if holder is None else Message("this item of {key!r}", key=holder)


def _as_iso_date(text: str) -> str | None:
    """The year must come first, as otherwise the day and the month could be either way round."""
    found = re.match(r"\s*(\d{4})(?:\D(\d\d?)\D(\d\d?)|(\d\d)(\d\d))(?!\d)", text)
    date = found and "{:04}-{:02}-{:02}".format(*map(int, filter(None, found.groups())))
    return None if date == text else date


def _unquoted(value: object, types: list[str]) -> object:
    """Returns the number or truth value that was typed as text, if the schema wants one."""
    word = value.strip().lower() if isinstance(value, str) else ""
    if "boolean" in types and word in ("true", "false"):
        return word == "true"
    if {"integer", "number"} & set(types) and re.fullmatch(r"-?(0|[1-9][0-9]{0,17})", word):
        return int(word)
    return float(word) if "number" in types and re.fullmatch(r"-?[0-9]{1,15}\.[0-9]+", word) else None
