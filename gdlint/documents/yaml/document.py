"""A YAML file. The parser is imported on first use, as most YAML in a repository is never parsed."""

import json
import re
import sys
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gdlint.documents.edits import Add, Edit, Replace, TextEdit
from gdlint.documents.paths import KEY, Offsets, Path, Span
from gdlint.documents.text import (
    PLACEHOLDER,
    Probe,
    TextDocument,
    end_of_line,
    refuse_stray_marks,
    span_among,
)
from gdlint.documents.yaml.half_typed import closing_brackets, token_at
from gdlint.documents.yaml.scalars import can_be_plain, written

if TYPE_CHECKING:
    from gdlint.documents.yaml.nodes import Node, Tree

_QUOTES = ("'", '"')
_VISIBLE = {
    '"': re.compile(r"\\[\snrtvf_NLP]|(\\u[dD][89abAB]..\\u....|\\U.{8}|\\u....|\\x..|\\.|\S)"),
    "'": re.compile(r"(''|\S)"),
    "": re.compile(r"(\S)"),
}
"""By quotation mark, a pattern whose group is what stands for one character that is not white space."""


class YamlDocument(TextDocument):
    nests_by_indent = True

    def _read(self) -> Any:
        from yaml import YAMLError

        from gdlint.documents.yaml.errors import explained
        from gdlint.documents.yaml.events import made_acceptable

        refuse_stray_marks(self.text)
        try:
            return self._read_from(self.text)
        except YAMLError:
            pass
        try:
            return self._read_from(made_acceptable(self.text))
        except YAMLError as error:
            raise explained(self.text, error) from None

    def _read_from(self, text: str) -> Any:
        from gdlint.documents.yaml.reader import Reader

        reader = Reader(text)
        value = reader.read()
        self._accepted_text, self.repeats_values = text, reader.aliased_values > 0
        if reader.has_duplicate_keys:
            first_step = 0 if self._tree.has_several_documents else 1
            self.duplicate_keys = [
                key._replace(path=key.path[first_step:]) for key in self._tree.duplicate_keys
            ]
        return value

    @cached_property
    def _tree(self) -> "Tree":
        from gdlint.documents.yaml.nodes import Tree

        return Tree(self._accepted_text)

    def _most_mentions(self, key: str) -> int:
        count = self.text.count(key)
        return sys.maxsize if count and self.repeats_values else count

    def _written_node(self, path: Path) -> "Node":
        """Returns the key or the value that a path means. That of an alias is at its anchor."""
        node = self._tree.node(path)
        return (node.key if node.key and KEY in path else node).target

    def is_shared(self, path: Path) -> bool:
        return self.repeats_values and self._written_node(path).is_aliased

    def _token(self, path: Path) -> Offsets:
        if not self.is_parsed:
            return Offsets(0, 0)
        node = self._written_node(path)
        if node.text is not None and node.start < node.end:
            return self._inside(node, path[-1]) if path and isinstance(path[-1], Span) else node.offsets
        if key := self._tree.node(path).key:
            return key.offsets
        if node.members and not node.style and (first_key := node.children[0].key):
            return first_key.offsets
        return Offsets(node.start, min(node.start + 1, node.end))

    def _content(self, scalar: "Node") -> Offsets:
        """Returns a scalar without its quotes, or without the line that opens a block."""
        if scalar.style in _QUOTES:
            return Offsets(scalar.start + 1, scalar.end - 1)
        if not scalar.style:
            return scalar.offsets
        return Offsets(min(end_of_line(self.text, scalar.start), scalar.end), scalar.end)

    def _inside(self, scalar: "Node", span: Span) -> Offsets:
        visible = _VISIBLE[scalar.style if scalar.style in _QUOTES else ""]
        return span_among(self.text, self._content(scalar), visible, scalar.text or "", span)

    def extent(self, path: Path) -> Offsets:
        node = self._tree.node(path)
        return Offsets(node.first, node.end)

    def path_at(self, offset: int) -> Path:
        return self._tree.path_at(offset) if self.is_parsed else ()

    def probe(self, offset: int) -> Probe | None:
        probes = (self._probe_with(*attempt) for attempt in self._attempts(offset))
        return next(filter(None, probes), None)

    def _attempts(self, offset: int) -> Iterator[tuple[str, Offsets, Offsets]]:
        """Yields what might stand for the token that is being typed, with that token and its content."""
        if path := self.path_at(offset):
            node = self._written_node(path)
            if (
                node.text
                and node.start <= offset <= node.end
                and end_of_line(self.text, node.start) >= node.end
            ):
                yield PLACEHOLDER, node.offsets, self._content(node)
        if typed := token_at(self.text, offset):
            token, content = typed
            closers = closing_brackets(self.text, token)
            for ending in dict.fromkeys(["", closers, ": ", f": {closers}"]):
                yield PLACEHOLDER + ending, token, content

    def completion(self, probe: Probe, value: object, piece: Offsets | None = None) -> TextEdit:
        quote = self.text[probe.token.start : probe.content.start]
        if piece:
            return super().completion(probe, _escaped(str(value), quote), piece)
        text = written(value, quote, in_flow=True)
        if probe.path[-1] is KEY and not self.text.startswith(":", probe.token.end):
            text += ": "
        return TextEdit(*probe.token, text)

    def _edit(self, edit: Edit) -> TextEdit | None:
        return self._replace(edit) if isinstance(edit, Replace) else self._add(edit)

    def _replace(self, edit: Replace) -> TextEdit | None:
        node, value = self._written_node(edit.path), edit.value
        if node.text is None:
            return TextEdit(*node.offsets, written(value, "", node.in_flow)) if node.style else None
        if edit.path and isinstance(span := edit.path[-1], Span):
            value = node.text[: span.start] + str(value) + node.text[span.end :]
            if node.style or can_be_plain(value, node.in_flow):
                return TextEdit(*self._inside(node, span), _escaped(str(edit.value), node.style))
        text = written(value, node.style if node.style in _QUOTES else "", node.in_flow)
        return TextEdit(*node.offsets, text if node.start < node.end else f" {text}")

    def _add(self, edit: Add) -> TextEdit | None:
        holder = self._tree.node(edit.path)
        is_stream = holder is self._tree.root and self._tree.has_several_documents
        if holder.text is not None or holder.target is not holder or is_stream:
            return None
        if edit.key is not None and any(child.name == edit.key for child in holder.children):
            return self._replace(Replace((*edit.path, edit.key), edit.value))
        new = written(edit.value, "", bool(holder.style))
        if edit.key is not None:
            new = f"{written(edit.key, '', True)}: {new}"
        if not holder.children:
            return TextEdit(holder.start + 1, holder.start + 1, new) if holder.style else None
        if holder.style:
            return TextEdit(holder.children[-1].end, holder.children[-1].end, f", {new}")
        if holder.in_flow:  # A lone pair in a list has no braces.
            return None
        indent = " " * (self.lines.position(holder.start).column - 1)
        end = end_of_line(self.text, holder.end)
        return TextEdit(end, end, f"{self.line_end}{indent}{'- ' if edit.key is None else ''}{new}")


def _escaped(text: str, quote: str) -> str:
    if quote == '"':
        return json.dumps(text, ensure_ascii=False)[1:-1]
    return text.replace("'", "''") if quote == "'" else text
