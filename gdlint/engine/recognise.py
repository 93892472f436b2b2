"""Which kind of design file is this, if any?"""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from gdlint.analysis.spelling import is_near_miss
from gdlint.core.kind import BuiltInKind, KindSignature
from gdlint.documents.text import TextDocument
from gdlint.kinds import KINDS

KIND_KEY = "gdlint-kind"

_SIGNATURE_WORDS = [
    (*signature.keys, *signature.fields) for kind in KINDS.values() for signature in kind.signatures
]
_OWN_FIELDS = {field for kind in KINDS.values() for field in kind.own_fields}
_GAP = r"\s*+(?:(?://.{0,200}+|/\*(?s:.){0,200}?\*/)\s*+){0,5}"
_KEY_AND_VALUE = rf"""(?<![\w-])([\w-]++)["'”’]?\s*+[:：](?={_GAP}(?:["'“]([\w-]*)|(.)))"""
_INDENTED_VALUE = r"""(?:\s++|#.*+|&\S++)*+(?:(\[|\{|-\s)|["']?([\w-]*+)["']?(:)?)"""
_TOP_LEVEL_KEY = rf"""(?m)^["']?([\w-]++)["']?[ \t]*+[:：](?={_INDENTED_VALUE})"""
_HEAD = 20_000
"""So many characters show the kind of most large files."""
_SAMPLES: dict[str, Any] = {"[": [], "【": [], "{": {}}


class Outline(NamedTuple):
    """An outline has a file's top-level values, and a way to ask for the fields of what a key holds."""

    values: dict[str, Any]
    fields: Callable[[str], set[str]]


def may_be_design(text: str) -> bool:
    """Returns False for most other files, which are then never parsed."""
    holds = text.__contains__
    if holds(KIND_KEY) or any(holds(words[0]) and all(map(holds, words)) for words in _SIGNATURE_WORDS):
        return True
    forgiving = [kind for kind in KINDS.values() if any(map(holds, kind.own_fields))]
    folded = text.lower() if forgiving else ""
    return any(
        all(_half_is_in(key, folded) for key in signature.keys)
        for kind in forgiving
        for signature in kind.signatures
    )


def _half_is_in(key: str, folded: str) -> bool:
    """One slip leaves whole what stands on one side of a key's middle letter."""
    key, middle = key.lower(), len(key) // 2
    return key[:middle] in folded or key[middle + 1 :] in folded


def outline_of(document: TextDocument) -> Outline:
    if not document.fault:
        return outline_of_value(document.value)
    return (outline_of_indented_text if document.nests_by_indent else outline_of_text)(document.text)


def outline_of_value(root: Any) -> Outline:
    def fields(key: str) -> set[str]:
        records = root[key] if isinstance(root[key], list) else [root[key]]
        return set().union(*(record for record in records if isinstance(record, dict)))

    return Outline(root if isinstance(root, dict) else {}, fields)


def outline_of_text(text: str) -> Outline:
    """Outlines a file that does not parse. Its nesting cannot be trusted, so any depth counts."""
    if len(text) > _HEAD and KIND_KEY not in text and recognise(head := outline_of_text(text[:_HEAD])):
        return head
    values: dict[str, Any] = {}
    for found in re.finditer(_KEY_AND_VALUE, text):
        if found[1] not in values or found[3] in _SAMPLES:
            values[found[1]] = _SAMPLES.get(found[3], found[2] or "")
    keys = set(values)
    return Outline(values, lambda key: keys)


def outline_of_indented_text(text: str) -> Outline:
    """Outlines a file that does not parse, but whose top-level keys start their lines."""
    values: dict[str, Any] = {}
    for key, opener, word, colon in re.findall(_TOP_LEVEL_KEY, text):
        if opener:
            values[key] = {} if opener == "{" else []
        else:
            values[key] = {} if colon and key != KIND_KEY else word
    keys = set(re.findall(r"""(?<![\w-])([\w-]++)["']?[ \t]*+[:：]""", text))
    return Outline(values, lambda key: keys)


def recognise(outline: Outline) -> BuiltInKind | None:
    for kind in KINDS.values():
        if any(_shows(outline, signature) for signature in kind.signatures):
            return kind
    own = {field for key in outline.values for field in _OWN_FIELDS & outline.fields(key)}
    for kind in KINDS.values():
        if not own.isdisjoint(kind.own_fields) and any(
            _shows_but_for_a_typo(outline, s) for s in kind.signatures
        ):
            return kind
    return None


def _shows(outline: Outline, signature: KindSignature) -> bool:
    if not all(isinstance(outline.values.get(key), wanted) for key, wanted in signature.keys.items()):
        return False
    return not signature.fields or outline.fields(next(iter(signature.keys))).issuperset(signature.fields)


def _shows_but_for_a_typo(outline: Outline, signature: KindSignature) -> bool:
    absent = [key for key in signature.keys if key not in outline.values]
    if len(absent) != 1:
        return False
    for written in (key for key in outline.values if is_near_miss(key, absent[0])):
        keys = {written if key == absent[0] else key: wanted for key, wanted in signature.keys.items()}
        if _shows(outline, signature._replace(keys=keys)):
            return True
    return False
