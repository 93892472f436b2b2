"""Finds texts that come in several languages: a file for each, or a column for each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from gdlint.core.shape import Json
from gdlint.documents.document import Document
from gdlint.inference import words
from gdlint.inference.draft import Draft, Key, Part, Rank, Value, count_fields, suffix_of
from gdlint.inference.identity import values_of
from gdlint.inference.parts import parts_of
from gdlint.inference.quoting import as_field, glob_literal, is_writable, member
from gdlint.inference.shapes import scalars_in

_CODES = "ar bg ca cs da de el en es fa fi fr he hr hu it ja ko lt nb nl pl pt ro ru sk sv th tr uk vi zh"
_LANGUAGE = rf"(?:{_CODES.replace(' ', '|')})(?:[-_](?:[a-z]{{2}}|han[st]|\d{{3}}))?|default"
_NAMES = "chinese english french german italian japanese korean polish portuguese russian spanish"
_NAMED_LANGUAGE = rf"(?:{_NAMES.replace(' ', '|')})[a-z]*"
_IN_PATH = re.compile(rf"(?i)(?<![^/_.-])({_LANGUAGE}|{_NAMED_LANGUAGE})(?=/|\.\w+$)")


class _Texts(NamedTuple):
    """How the files of one language hold their texts."""

    selector: str
    id: str
    ids: list[Value]
    text: str | None = None
    """The field that has the text, unless each record is one."""


def translated_files(documents: dict[str, Document], reachable: list[str]) -> Iterator[Draft]:
    """Yields a table for each set of files whose paths differ in a language's code or name."""
    found: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for file_path in documents:
        if code := _IN_PATH.search(file_path):
            before, after = glob_literal(file_path[: code.start()]), file_path[code.end() :]
            ending = f"/<ns>{suffix_of(file_path)}" if "/" in after else after
            found[before, ending][code[1]].append(file_path)
    for (before, after), languages in found.items():
        file_paths = [file_path for own in languages.values() for file_path in own]
        if len(languages) < 2 or _has_many_strangers(before, after, file_paths, reachable):
            continue
        source = min(languages, key=lambda code: (code != "default", not code.lower().startswith("en"), code))
        by_language = {code: {one: documents[one] for one in own} for code, own in languages.items()}
        texts = _texts_of(by_language.pop(source))
        if texts and any(_translates(texts, _texts_of(other)) for other in by_language.values()):
            draft = Draft("text", [Part(file_path, texts.selector, []) for file_path in file_paths])
            is_unique = len(set(texts.ids)) == len(texts.ids) or "<ns>" not in after or bool(texts.text)
            written = texts.id if is_unique else f"<ns>:{texts.id}"
            draft.settings = {"files": f"{before}<lang>{after}", "records": texts.selector, "id": written}
            draft.settings["translate"] = {"from": source} | ({"text": texts.text} if texts.text else {})
            draft.keys = [Key(draft, written, texts.ids if is_unique else [], Rank.WORD)]
            yield draft


def _has_many_strangers(before: str, after: str, file_paths: list[str], reachable: list[str]) -> bool:
    """Returns whether a glob with any name in the language's place would take in much else."""
    suffix = suffix_of(file_paths[0])
    strangers = {one for one in reachable if one.startswith(before) and one.endswith(suffix)}
    strangers.difference_update(file_paths)
    if "/" in after:
        strangers = {one for one in strangers if "/" in one[len(before) :]}
    return len(strangers) > len(file_paths) / 4


def _translates(source: _Texts, other: _Texts | None) -> bool:
    """`english` and `french` may also be nations, each with units of its own."""
    return other is not None and len(set(other.ids).intersection(source.ids)) >= len(set(other.ids)) / 2


def _texts_of(documents: dict[str, Document]) -> _Texts | None:
    return _keyed_texts(documents) or _listed_texts(documents)


def _keyed_texts(documents: dict[str, Document]) -> _Texts | None:
    """These are objects, with a text under each key."""
    if any(type(one.value) is not dict or one.text_key or one.grids() for one in documents.values()):
        return None
    texts = [pair for document in documents.values() for pair in _leaves(document.value)]
    ids: list[Value] = [path for path, text in texts if type(text) is str]
    return _Texts("$..*", "@path", ids) if ids and len(ids) >= 0.95 * len(texts) else None


def _listed_texts(documents: dict[str, Document]) -> _Texts | None:
    """These are rows or elements, each with a key and a text."""
    parts = [part for part in parts_of(documents) if len(part.records) > 1]
    records = [record for part in parts for record in part.records]
    fields = list(count_fields(records))
    if len({part.selector for part in parts}) != 1 or len(fields) != 2:
        return None
    key, text = sorted(fields, key=lambda name: not words.is_id_or_name(name))
    ids = scalars_in(values_of(records, key))
    has_texts = str in map(type, values_of(records, text)) and all(map(is_writable, fields))
    if not has_texts or len(ids) < len(records) or len(set(ids)) < 0.95 * len(ids):
        return None
    return _Texts(parts[0].selector, as_field(member(key)), ids, as_field(member(text)))


def _leaves(root: Json) -> Iterator[tuple[str, Any]]:
    pending = list(root.items())
    for path, value in pending:
        if type(value) is dict or type(value) is list:
            members = value.items() if type(value) is dict else enumerate(value)
            pending += [(f"{path}.{key}", member) for key, member in members]
        else:
            yield path, value


def translated_columns(draft: Draft) -> Json | None:
    """Returns `translate` for a table with a column for each language. The fullest is the source."""
    codes = [
        name for name in draft.field_counts if re.fullmatch(f"(?i){_LANGUAGE}", name) and name != "default"
    ]
    if len(codes) < 2 or not any(code.lower().startswith(("en", "zh")) for code in codes):
        return None
    source = max(codes, key=draft.field_counts.__getitem__)
    # A language that most records lack is a stray, or has only what differs from another.
    usual = (code for code in codes if draft.field_counts[code] >= draft.field_counts[source] / 2)
    others = [code for code in usual if code != source]
    return {"from": source, "to": others} if others else None
