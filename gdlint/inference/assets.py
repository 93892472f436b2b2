"""Finds the files that a column's values name, such as pictures, or records known by their path."""

import posixpath
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from math import fsum
from typing import NamedTuple

from gdlint.inference import words
from gdlint.inference.draft import Draft, Key, Part, Rank, common_folder, stem_of, suffix_of
from gdlint.inference.questions import Match, Question
from gdlint.inference.quoting import glob_literal, is_writable
from gdlint.inference.shapes import sample

_MOST_NAMESAKES = 20
_SORTS = [(".png", ".jpg", ".jpeg", ".webp", ".tga", ".dds", ".bmp"), (".ogg", ".wav", ".mp3", ".flac")]
_ALIKE_SUFFIXES = {suffix: sort for sort in _SORTS for suffix in sort}
"""A game that adds the suffix by itself takes any picture, or any sound."""


class _Way(NamedTuple):
    """A value is `lead`, a name and `ending`. Its file is `folder`, that name and one of `suffixes`."""

    lead: str
    ending: str
    suffixes: tuple[str, ...]
    folder: str


class Assets:
    def __init__(self, file_paths: Iterable[str]) -> None:
        self._file_paths = sorted(filter(is_writable, file_paths))
        self._by_name: dict[str, list[str]] = defaultdict(list)
        for file_path in self._file_paths:
            for name in {posixpath.basename(file_path), stem_of(file_path)}:
                self._by_name[name].append(file_path)
        self._used: dict[Key, _Way] = {}
        self._key = cache(self._make_key)
        self._key_of_paths = cache(self._make_key_of_paths)

    def has_file_named(self, value: object) -> bool:
        return _last_name(str(value)) in self._by_name

    def match(self, question: Question) -> tuple[Match, bool] | None:
        """Returns the files that the values name, and whether they are paths from the file that has them."""
        texts = [value for value in question.values if type(value) is str and value.strip("0123456789")]
        some = sample(texts, 60)
        ways = Counter(way for text in some for way in dict.fromkeys(self._ways(text)))
        if not ways or len(texts) < len(question.values) / 2:
            return None
        way = max(ways, key=lambda way: (ways[way], *_merit(question, way)))
        akin = [other for other in ways if other[:3] == way[:3]]
        if way.ending and self._is_relative(question, way, some):
            suffixes = frozenset(other.suffixes[0] for other in ways)
            return Match([self._key_of_paths(suffixes)], 1, 1, True), True
        key = self._key(way, False)
        if len(akin) > 1 and not any("/" in text for text in some):
            folder = common_folder([f"{other.folder}x" for other in akin])
            wide = self._key(way._replace(folder=f"{folder}/" if folder else ""), True)
            key = max(key, wide, key=lambda one: len(set(one.values).intersection(texts)))
        # A table that is there already serves, if it has as many of them.
        known = [one for one, other in self._used.items() if other[:3] == way[:3]]
        key = max([*known, key], key=lambda one: len(set(one.values).intersection(texts)))
        own = [text for text in texts if text.startswith(way.lead) and text.endswith(way.ending)]
        matched = set(key.values).intersection(texts)
        is_named = bool(way.ending) or _naming(question, way) > 1
        match = Match([key], len(matched), len(own if way.lead.endswith(":") else texts), is_named)
        if match.total < len(texts):
            match = match._replace(prefix=way.lead)
        # With no suffix and no name to go by, files may just be called after the same things.
        evidence = fsum(1 if words.is_distinctive(str(text)) else 0.4 for text in matched)
        least = 0.97 if "**" in key.table.settings["assets"] else 0.8
        is_likely = match.share >= 0.6 if is_named else match.share >= least and evidence >= 3
        if is_likely:
            self._used[key] = way
        return (match, False) if is_likely else None

    def _ways(self, text: str) -> Iterator[_Way]:
        name = _last_name(text)
        for file_path in self._by_name.get(name, ())[:_MOST_NAMESAKES]:
            suffix = suffix_of(file_path)
            ending = suffix if posixpath.basename(file_path) == name else ""
            written, on_disk = text.removesuffix(ending), file_path.removesuffix(suffix)
            # What they have in common at the end is the name. It starts at a folder's boundary.
            starts = (found.end() for found in re.finditer("^|[/:]", written))
            start = next((at for at in starts if f"/{on_disk}".endswith(f"/{written[at:]}")), len(written))
            lead, folder = written[:start], on_disk.removesuffix(written[start:])
            # Folders that are not on the disk are above the project, or else this is a namesake.
            is_rooted = not folder or re.fullmatch(r"(?:[\w.-]+:)?[./]*", lead)
            if suffix and is_rooted and not re.search("[<@[]", lead):
                yield _Way(
                    lead, ending, (ending,) if ending else _ALIKE_SUFFIXES.get(suffix, (suffix,)), folder
                )

    def _is_relative(self, question: Question, way: _Way, texts: Sequence[str]) -> bool:
        """A path with no `./` is taken to be so only if it starts from several of the table's folders."""
        folders = {posixpath.dirname(file_path) for file_path in question.table.file_paths}
        if way.lead.startswith(("./", "../")):
            some = sample(sorted(folders), 20)
            paths = (posixpath.normpath(posixpath.join(one, text)) for one in some for text in texts[:20])
            return any(path in self._by_name.get(posixpath.basename(path), ()) for path in paths)
        if not any("/" in text for text in texts):
            return False  # A bare name may be looked for in any folder.
        starts = list(filter(None, (folders & self._starts_of(text) for text in texts)))
        return len(starts) >= 0.9 * len(texts) and not set.intersection(*starts)

    def _starts_of(self, path: str) -> set[str]:
        """Returns the folders from which a path leads to a file."""
        namesakes = self._by_name.get(_last_name(path), ())
        return {one.removesuffix(f"/{path}") for one in namesakes if one.endswith(f"/{path}")}

    def _make_key_of_paths(self, suffixes: frozenset[str]) -> Key:
        file_paths = [one for one in self._file_paths if suffix_of(one) in suffixes]
        return _key_of_files("file", f"**/*{_either(file_paths)}", file_paths, "", file_paths)

    def _make_key(self, way: _Way, is_at_any_depth: bool) -> Key:
        below = (one for one in self._file_paths if one.startswith(way.folder))
        suffixes = tuple(map(str.lower, way.suffixes))
        file_paths = [one for one in below if one.lower().endswith(suffixes)]
        paths = [posixpath.splitext(one)[0].removeprefix(way.folder) for one in file_paths]
        names = map(posixpath.basename, paths) if is_at_any_depth else paths
        ids = [f"{way.lead}{name}{way.ending}" for name in names]
        glob = f"{glob_literal(way.folder)}{'**/' * is_at_any_depth}<name>{_either(file_paths)}"
        name = words.FILLER.without(posixpath.basename(way.folder.rstrip("/"))) or way.suffixes[0][1:]
        return _key_of_files(name.replace(" ", "-"), glob, file_paths, f"{way.lead}<name>{way.ending}", ids)


def _key_of_files(name: str, glob: str, file_paths: list[str], written: str, ids: list[str]) -> Key:
    parts = [Part(file_path, "$", []) for file_path in file_paths]
    table = Draft(name, parts, settings={"assets": glob}, is_of_files=True)
    if len(set(ids)) < len(ids):
        table.settings["duplicates"] = "merge"
    table.keys = [Key(table, written, list(ids), Rank.ID)]
    return table.keys[0]


def _either(file_paths: list[str]) -> str:
    """Returns the end of a glob for the suffixes of some files."""
    suffixes = sorted({glob_literal(suffix_of(file_path)[1:]) for file_path in file_paths})
    return f".{suffixes[0]}" if len(suffixes) == 1 else f".{{{','.join(suffixes)}}}"


def _last_name(text: str) -> str:
    return text.rpartition("/")[2].rpartition(":")[2]


def _merit(question: Question, way: _Way) -> tuple[int, ...]:
    """A thing's data, its picture and their credits may all have one name. The field says which is meant."""
    is_media = way.suffixes[0] in _ALIKE_SUFFIXES
    fits = is_media == (words.MEDIA.is_in(question.name) or words.SOUND.is_in(question.name))
    return _naming(question, way), way.suffixes != (".txt",), fits, -len(way.lead)


def _naming(question: Question, way: _Way) -> int:
    folder = posixpath.basename(way.folder.rstrip("/"))
    subject = words.subject(question.name)
    return max(words.affinity(subject, words.subject(name)) for name in (folder, way.suffixes[0]))
