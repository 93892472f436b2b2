"""A designer's names, written so that TOML, JSONPath and globs read them back as they were."""

import json
import re

from gdlint.core.globs import escape_glob

_SURROGATE = "[\ud800-\udfff]"


def is_writable(text: str) -> bool:
    """JSON can hold half of a surrogate pair, and TOML cannot."""
    return text.isascii() or not re.search(_SURROGATE, text)


def member(key: str) -> str:
    """Returns the JSONPath step to a key."""
    return f".{key}" if re.fullmatch(r"[^\W\d]\w*", key) else f"[{_literal(key)}]"


def anywhere(key: str) -> str:
    """Returns the JSONPath step to a key at any depth."""
    return f"..{member(key).removeprefix('.')}"


def bracketed(steps: list[str]) -> str:
    """Returns one step for several, each of which is to a key."""
    literals = (step.lstrip(".") for step in steps)
    return f"[{','.join(one[1:-1] if one.startswith('[') else _literal(one) for one in literals)}]"


def having(key: str, value: str) -> str:
    """Returns the JSONPath step to the children whose key has a value."""
    return f"[?@{member(key)} == {_literal(value)}]"


def _literal(text: str) -> str:
    escaped = json.dumps(text, ensure_ascii=False)[1:-1].replace('\\"', '"').replace("'", "\\'")
    return f"'{escaped}'"


def as_field(steps: str) -> str:
    """Returns JSONPath steps as the settings write a field."""
    return steps if steps.startswith("..") else steps.removeprefix(".")


def glob_literal(path: str) -> str:
    return re.sub(rf"\\|{_SURROGATE}", "?", escape_glob(path))


def toml_key(key: str) -> str:
    return key if re.fullmatch(r"[A-Za-z0-9_-]+", key) else toml_value(key)


def toml_value(value: object) -> str:
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{toml_key(key)} = {toml_value(item)}' for key, item in value.items())} }}"
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, str) and "\\" in value and "'" not in value and value.isprintable():
        return f"'{value}'"
    return _visible(json.dumps(value, ensure_ascii=False))


def toml_comment(text: object) -> str:
    return f"# {_visible(str(text))}"


def _visible(text: str) -> str:
    """Returns text with escapes for the characters that cannot be seen."""
    return "".join(mark if mark.isprintable() else _escape(ord(mark)) for mark in text)


def _escape(code: int) -> str:
    return f"\\u{code:04x}" if code < 0x10000 else f"\\U{code:08x}"
