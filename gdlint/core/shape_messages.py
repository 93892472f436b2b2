"""A schema's complaints, in a designer's words."""

import re
from collections.abc import Iterator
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


def wrong_value(path: Path, value: Any, keyword: str, schema: dict[str, Any]) -> Finding:
    field, limit = _field(path), schema.get(keyword)
    types = [schema["type"]] if isinstance(schema.get("type"), str) else schema.get("type", [])
    found = (
        _TYPES["object" if isinstance(value, dict) else "array"] if isinstance(value, dict | list) else value
    )
    if keyword == "pattern" and schema.get("format") == "date" and (date := _as_iso_date(value)):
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
    help = None
    if keyword == "type":
        if (
            types == ["array"]
            and isinstance(value, str)
            and isinstance(item := schema.get("items"), dict)
            and item.get("type") == "string"
        ):
            items = [quote(word.strip()) for word in re.split("[,，、]", value, maxsplit=LONGEST_LIST)]
            help = Message("write {right}", right=f"[{', '.join(items)}]")
        wanted = _TYPES[types[0]]
        for other in types[1:]:
            wanted = Message("{one} or {other}", one=wanted, other=_TYPES[other])
    elif value in ("", [], {}) or (isinstance(value, str) and value.isspace()):
        return Finding(path, Message("{field} must not be empty", field=field), Message("fill it in"))
    elif keyword == "pattern":
        wanted = Message("written like {example!r}", example=schema.get("examples", [limit])[0])
    elif keyword == "minimum":
        wanted = Message("at least {limit}", limit=limit)
    elif keyword == "exclusiveMinimum":
        wanted = Message("more than {limit}", limit=limit)
    elif keyword == "maximum":
        wanted = Message("at most {limit}", limit=limit)
    elif keyword == "minItems":
        wanted, found = Message("a list of at least {limit:item|items}", limit=limit), len(value)
    elif keyword == "maxItems":
        wanted, found = Message("a list of at most {limit:item|items}", limit=limit), len(value)
    else:
        wanted = Message("a value that meets the schema's {keyword!r}", keyword=keyword)
    return Finding(
        path,
        Message("{field} must be {wanted}, not {found!r}", field=field, wanted=wanted, found=found),
        help,
    )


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


def unknown_keys(path: Path, found: dict[str, Any], schema: dict[str, Any]) -> Iterator[Finding]:
    known = list(schema.get("properties", ()))
    for key in found:
        if key not in known:
            yield Finding(
                (*path, key, KEY), Message("unknown key {key!r}", key=key), unknown_choice(key, known)
            )


def _field(path: Path) -> Message:
    steps = steps_of(path)
    if not steps:
        return Message("the file")
    if isinstance(steps[-1], str):
        return Message("{key!r}", key=steps[-1])
    holder = next((step for step in reversed(steps) if isinstance(step, str)), None)
    return Message("this item") if holder is None else Message("this item of {key!r}", key=holder)


def _as_iso_date(text: str) -> str | None:
    """Only with the year first: otherwise the day and the month could be either way round."""
    found = re.match(r"\s*(\d{4})(?:\D(\d\d?)\D(\d\d?)|(\d\d)(\d\d))(?!\d)", text)
    return found and "{:04}-{:02}-{:02}".format(*map(int, filter(None, found.groups())))


def _unquoted(value: object, types: list[str]) -> object:
    """The number or truth value that was typed as text, if the schema wants one."""
    word = value.strip().lower() if isinstance(value, str) else ""
    if "boolean" in types and word in ("true", "false"):
        return word == "true"
    if {"integer", "number"} & set(types) and re.fullmatch(r"-?(0|[1-9][0-9]{0,17})", word):
        return int(word)
    return float(word) if "number" in types and re.fullmatch(r"-?[0-9]{1,15}\.[0-9]+", word) else None
