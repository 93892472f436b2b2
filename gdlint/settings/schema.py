"""The JSON Schema of `gdlint.toml`."""

from gdlint.core.model import Limit
from gdlint.core.rule import Severity
from gdlint.core.shape import Json, Schema
from gdlint.documents.formats import FORMATS
from gdlint.settings.limits import DEFAULT_LIMITS


def _section(properties: Json, *required: str) -> Json:
    section = {"type": "object", "additionalProperties": False, "properties": properties}
    return section | {"required": list(required)} if required else section


def _map_of(value: Json) -> Json:
    return {"type": "object", "additionalProperties": value}


def _either(*types: str, **keywords: object) -> Json:
    return keywords | {"type": list(types)}


def _choices(*words: str) -> Json:
    """Returns the schema of one of some words, or a list of them. A lone word is checked when read."""
    return _either("string", "array", items={"enum": list(words)}, examples=list(words))


def _limit(default: Limit) -> Json:
    if isinstance(default, tuple):
        return {"type": "array", "minItems": 2, "maxItems": 2, "items": _COUNT}
    return _COUNT


_FLAG = {"type": "boolean"}
_COUNT = {"type": "integer", "minimum": 0}
_ROW = {"type": "integer", "minimum": 1}
_TEXT = {"type": "string", "minLength": 1}
_ANY_TEXTS = _either("string", "array", minLength=1, items=_TEXT)
_TEXTS = _ANY_TEXTS | {"minItems": 1}
_IDS = _either("string", "integer", "array", items=_either("string", "integer"))
_ROLE = {
    "enum": [
        "uses",
        "requires",
        "requires-any",
        "leads-to",
        "enters",
        "gives",
        "spends",
        "inherits",
        "retires",
    ]
}

_CASE = (
    _section({"to": _TEXTS, "key": _TEXTS, "as": _ROLE}, "to")
    | _ANY_TEXTS
    | _either("string", "array", "object")
)
"""What one value of a `by` field refers to."""

_REFERENCE = _section(
    {
        "to": _TEXTS | _either("string", "array", "object", additionalProperties=_CASE),
        "as": _ROLE,
        "strict": _FLAG,
        "ignore": _IDS,
        "key": _TEXTS,
        "split": _TEXTS,
        "pattern": _TEXTS,
        "find": _TEXTS,
        "relative": _FLAG,
        "by": _TEXT,
        "map": _map_of(_either("string", "integer")),
        "count": _either("number", "string", minimum=0, minLength=1),
        "grid": _TEXT,
        "logic": _section({"all": _TEXTS, "any": _TEXTS, "not": _TEXTS})
        | _either("boolean", "string", "object", pattern="^text$", examples=["text"]),
    },
    "to",
)

_ASSERTION = _section({"that": _TEXT, "say": _TEXT, "per": _ANY_TEXTS, "order": _TEXT}, "that")

_TABLE = _section(
    {
        "files": _TEXTS,
        "assets": _TEXTS,
        "find": _TEXTS,
        "sheet": _TEXTS,
        "records": _TEXTS,
        "id": _TEXTS,
        "aliases": _TEXTS,
        "loose": _choices("case", "type"),
        "namespace": _TEXT,
        "external": _IDS,
        "unsure": _IDS,
        "base": _ANY_TEXTS,
        "duplicates": {"enum": ["error", "merge"]},
        "scope": {"enum": ["project", "file"]},
        "source": _ANY_TEXTS,
        "refs": _map_of(
            _REFERENCE
            | _either(
                "string",
                "array",
                "object",
                minItems=1,
                items=_REFERENCE | _either("string", "object", minLength=1),
            )
        ),
        "abstract": _TEXT,
        "must-be": _choices("used", "given", "spent"),
        "schema": _ANY_TEXTS,
        "required": _ANY_TEXTS,
        "unique": _either("string", "array", minLength=1, items=_TEXTS),
        "assert": _ASSERTION
        | _either(
            "string",
            "array",
            "object",
            minLength=1,
            items=_ASSERTION | _either("string", "object", minLength=1),
        ),
        "translate": _section(
            {"from": _TEXT, "to": _TEXTS, "text": _TEXT, "variants": _ANY_TEXTS, "placeholders": _TEXT},
            "from",
        ),
        "rank": _TEXT,
        "sequence": _TEXT,
        "roots": _IDS,
        "exits": _IDS,
        "inside": _TEXT,
        "limit": _either("number", "string", minimum=0, minLength=1),
        "free": _IDS,
        "exchange": _section(
            dict.fromkeys(("pay", "pay-count", "get", "get-count", "limit"), _TEXT),
            "pay",
            "pay-count",
            "get",
            "get-count",
        ),
        "stable": _either("boolean", "string", "array", minLength=1, items=_TEXT),
    }
)

_READ = _section(
    {
        "files": _TEXTS,
        "format": {"enum": list(FORMATS)},
        "sheet": _TEXTS,
        "encoding": _TEXT,
        "separator": _TEXT | {"maxLength": 1},
        "names-row": _ROW,
        "types-row": _ROW,
        "first-row": _ROW,
        "comment": _TEXTS,
        "continues": _FLAG,
        "transposed": _FLAG,
        "decimal": {"enum": [".", ","]},
    },
    "files",
)

_IGNORE = _section({"rule": _TEXTS, "files": _TEXTS, "id": _IDS, "reason": {"type": "string"}}, "rule")

SETTINGS_SCHEMA = Schema(
    {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "gdlint.toml"}
    | _section(
        {
            "extends": _TEXTS,
            "detect": _TEXTS,
            "exclude": _ANY_TEXTS,
            "empty": _IDS,
            "released": _TEXT,
            "kinds": _map_of(_ANY_TEXTS),
            "joined": _map_of(_ANY_TEXTS),
            "rules": _map_of({"enum": [severity.value for severity in Severity]}),
            "limits": _section({name: _limit(default) for name, default in DEFAULT_LIMITS.items()}),
            "ignore": {"type": "array", "items": _IGNORE},
            "read": {"type": "array", "items": _READ},
            "tables": _map_of(_TABLE),
        }
    )
)
