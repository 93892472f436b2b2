"""Finds texts that come in several languages: a file for each, or a column for each."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from gdlint.core.shape import Json
from gdlint.documents.document import Document
from gdlint.inference.draft import Draft, Key, Part, Rank, Value, suffix_of
from gdlint.inference.quoting import glob_literal

_CODES = "ar bg ca cs da de el en es fa fi fr he hr hu it ja ko lt nb nl pl pt ro ru sk sv th tr uk vi zh"
_LANGUAGE = rf"(?:{_CODES.replace(' ', '|')})(?:[-_](?:[a-z]{{2}}|han[st]|\d{{3}}))?|default"
_IN_PATH = re.compile(rf"(?i)(?<![^/_.-])({_LANGUAGE})(?=/|\.\w+$)")


def translated_files(documents: dict[str, Document], reachable: list[str]) -> Iterator[Draft]:
    """Yields a table for each set of files whose paths differ in a language's code."""
    found: dict[tuple[str, str], dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for file_path, document in documents.items():
        if (code := _IN_PATH.search(file_path)) and type(document.value) is dict and not document.text_key:
            before, after = glob_literal(file_path[: code.start()]), file_path[code.end() :]
            ending = f"/<ns>{suffix_of(file_path)}" if "/" in after else after
            found[before, ending][code[1]].append(file_path)
    for (before, after), languages in found.items():
        source = min(languages, key=lambda code: (code != "default", not code.lower().startswith("en"), code))
        texts = [dict(_texts(documents[file_path].value)) for file_path in languages[source]]
        ids: list[Value] = [path for own in texts for path, text in own.items() if type(text) is str]
        file_paths = [file_path for own in languages.values() for file_path in own]
        if len(languages) < 2 or len(ids) < 0.95 * sum(map(len, texts)) or not ids:
            continue
        suffix = suffix_of(file_paths[0])
        strangers = {one for one in reachable if one.startswith(before) and one.endswith(suffix)}
        strangers.difference_update(file_paths)
        if "/" in after:
            strangers = {one for one in strangers if "/" in one[len(before) :]}
        if len(strangers) > len(file_paths) / 4:
            continue
        draft = Draft("text", [Part(file_path, "$..*", []) for file_path in file_paths])
        written = "@path" if len(set(ids)) == len(ids) or "<ns>" not in after else "<ns>:@path"
        draft.settings = {"files": f"{before}<lang>{after}", "records": "$..*", "id": written}
        draft.settings["translate"] = {"from": source}
        draft.keys = [Key(draft, written, ids if written == "@path" else [], Rank.WORD)]
        yield draft


def _texts(root: Json) -> Iterator[tuple[str, Any]]:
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
