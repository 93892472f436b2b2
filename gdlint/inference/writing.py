"""The proposal as the text of a `gdlint.toml`."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from gdlint.inference.draft import Draft, Reference
from gdlint.inference.files import Listing
from gdlint.inference.identity import Identity
from gdlint.inference.numbers import is_number
from gdlint.inference.quoting import as_field, is_writable, member, toml_comment, toml_key, toml_value
from gdlint.inference.shapes import sample
from gdlint.inference.words import plain
from gdlint.language.message import Message

_WIDTH = 100
_MOST_SHOWN = 3


class Writer:
    def __init__(self, tables: list[Draft], listing: Listing) -> None:
        self._tables = tables
        self._listing = listing
        self._names = _names(tables)
        sure = [found for table in tables for found in table.references if not found.doubt]
        ids = {target.identity for found in sure for target in found.targets}
        blanks = {blank for found in sure for blank in _blanks(found)}
        self._empty = [one for one in sorted(blanks, key=repr) if not any(str(one) in i.numbers for i in ids)]
        self._external: dict[Draft, set[str]] = {table: set() for table in tables}
        for found in sure:
            self._external[found.targets[0].table].update(filter(is_writable, found.external))

    def lines(self, rules: list[str]) -> Iterator[str]:
        yield toml_comment(Message("Proposed by `gdlint init`. Read it over: it is a guess from the data."))
        if any(found.doubt for table in self._tables for found in table.references):
            yield toml_comment(
                Message("Doubtful references are commented out. Take the # off those that are right.")
            )
        if self._empty:
            yield ""
            yield setting("empty", self._empty, Message('in a reference, these mean "none"'))
        yield from rules
        for table in self._tables:
            yield ""
            for line in self._section(table):
                yield line if table.is_active or line.startswith("#") else f"# {line}"

    def _section(self, table: Draft) -> Iterator[str]:
        yield f"[tables.{toml_key(self._names[table])}]"
        globs = [table.identity.glob] if table.identity and table.identity.glob else self._globs(table)
        yield from setting("files", _one_or_all(globs)).split("\n")
        if table.selectors != ["$[*]"]:
            yield setting("records", _one_or_all(table.selectors))
        if table.identity:
            yield from _id_settings(table.identity)
        if external := sorted(self._external[table]):
            yield setting("external", external, Message("not in these files: the engine's own?"))
        for found in sorted(table.references, key=lambda found: bool(found.doubt)):
            key = f"refs.{toml_key(as_field(found.column.place.steps) or '$')}"
            line = setting(
                key,
                self._value(found),
                found.doubt or found.remark or _unknown(found, self._external[found.targets[0].table]),
            )
            yield f"# {line}" if found.doubt else line

    def _globs(self, table: Draft) -> list[str]:
        # A filter finds its own records, so it may look through any list that is some table's.
        is_filtered = all(selector.startswith("$[?") for selector in table.selectors)
        return self._listing.globs(table.files, self._listing.lists if is_filtered else set())

    def _value(self, found: Reference) -> Any:
        column = found.column
        options = {
            "to": _one_or_all([self._names[target.table] for target in found.targets]),
            "key": [as_field(member(field)) for field in column.key],
            "split": _one_or_all(list(column.split)),
            "pattern": column.pattern or (r"(?P<id>\d+)" if _is_respelled(found) else ""),
            "as": found.role,
            "ignore": [blank for blank in _blanks(found) if blank not in self._empty],
        }
        given = {key: value for key, value in options.items() if value}
        return given if len(given) > 1 else given["to"]


def setting(key: str, value: object, comment: Message | None = None) -> str:
    text = toml_value(value)
    if key == "files" and isinstance(value, list) and len(text) > _WIDTH:
        text = "".join(["[\n", *(f"  {toml_value(item)},\n" for item in value), "]"])
    return f"{key} = {text}  {toml_comment(comment)}" if comment else f"{key} = {text}"


def _id_settings(identity: Identity) -> Iterator[str]:
    yield setting("id", identity.written)
    if identity.sequence:
        yield setting("sequence", identity.sequence)
    if identity.is_by_file:
        yield setting("scope", "file", Message("each file has its own ids"))
    if identity.merges:
        yield setting("duplicates", "merge", Message("many records share an id"))


def _one_or_all(values: list[str]) -> str | list[str]:
    return values[0] if len(values) == 1 else values


def _typed(text: str) -> str | int:
    return int(text) if is_number(text.removeprefix("-")) else text


def _blanks(found: Reference) -> list[str | int]:
    """Each as the files have it: 0 is not "0"."""
    column = found.column
    if column.is_text or column.key or _is_respelled(found):
        return list(dict.fromkeys(map(_typed, found.blanks)))
    written = set(column.place.values) if found.blanks else set()
    return [one for text in found.blanks for one in dict.fromkeys([_typed(text), text]) if one in written]


def _is_respelled(found: Reference) -> bool:
    """Whether a whole column has "1" for the id 1, or the reverse. As packed text they match."""
    column, identity = found.column, found.targets[0].identity
    if column.is_text or column.key or not identity.fields:
        return False
    values = [value for value in sample(column.place.values) if is_number(str(value))]
    others = sum((type(value) is int) != identity.is_integer for value in values)
    return others > 0.8 * len(sample(column.place.values)) or (
        others == len(values) > 0 and identity.is_integer
    )


def _unknown(found: Reference, external: set[str]) -> Message | None:
    unknown = [value for value in found.unknown if value not in external]
    if len(unknown) > _MOST_SHOWN:
        return Message("{count} values are unknown", count=len(unknown))
    if found.targets[0].identity.is_integer:
        unknown = list(map(_typed, unknown))
    return Message("unknown: {values!r}", values=unknown) if unknown else None


def _names(tables: list[Draft]) -> dict[Draft, str]:
    """Of tables with one title, those with a row a level say so, and the others are numbered."""
    titles = Counter(table.title for table in tables)
    names, taken = {}, Counter[str]()
    for table in sorted(tables, key=lambda table: not table.identity):
        words = table.title
        if titles[words] > 1 and table.identity and table.identity.sequence:
            words += f" {plain(table.identity.fields[1])}"
        name = "_".join(words.split())
        taken[name] += 1
        names[table] = name if taken[name] == 1 else f"{name}_{taken[name]}"
    return names
