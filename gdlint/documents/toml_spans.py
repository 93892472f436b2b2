"""Where a TOML file's keys and values are written. The parser for it is loaded only to locate."""

import tomllib
from itertools import accumulate
from typing import NamedTuple

import tree_sitter
import tree_sitter_toml

from gdlint.documents.paths import Offsets, Step

Steps = tuple[Step, ...]


class Written(NamedTuple):
    steps: Steps
    key: Offsets | None
    value: Offsets | None


class Spans:
    def __init__(self, text: str) -> None:
        self._data = text.encode(errors="replace")
        byte_starts = accumulate((len(character.encode(errors="replace")) for character in text), initial=0)
        self._offset_of_byte = {byte: offset for offset, byte in enumerate(byte_starts)}
        self._last_items: dict[Steps, int] = {}
        """The index of the latest `[[table]]` of each name."""
        self.written: dict[Steps, Written] = {(): Written((), None, None)}
        parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_toml.language()))
        for node in parser.parse(self._data).root_node.named_children:
            self._read_statement(node)

    def nearest(self, steps: Steps) -> Written:
        """Returns what is written at some steps or, if nothing is, the last thing on the way."""
        while steps not in self.written:
            steps = steps[:-1]
        return self.written[steps]

    def _read_statement(self, node: tree_sitter.Node) -> None:
        if node.type == "pair":
            self._read_pair(node, ())
        elif node.type in ("table", "table_array_element"):
            header, *members = node.named_children
            steps = self._read_key(header, ())
            if node.type == "table_array_element":
                self._last_items[steps] = index = self._last_items.get(steps, -1) + 1
                steps = (*steps, index)
                self.written[steps] = Written(steps, self._offsets(header), None)
            for member in members:
                self._read_pair(member, steps)

    def _read_pair(self, node: tree_sitter.Node, holder: Steps) -> None:
        if node.type == "pair" and node.named_child_count > 1:
            key, value, *_ = node.named_children
            self._read_value(value, self._read_key(key, holder))

    def _read_key(self, node: tree_sitter.Node, steps: Steps) -> Steps:
        if node.type == "dotted_key":
            for child in node.named_children:
                steps = self._read_key(child, steps)
            return steps
        if steps in self._last_items:
            steps = (*steps, self._last_items[steps])
        steps = (*steps, unquoted(self._data[node.start_byte : node.end_byte].decode()))
        self.written.setdefault(steps, Written(steps, self._offsets(node), None))
        return steps

    def _read_value(self, node: tree_sitter.Node, steps: Steps) -> None:
        key = self.written[steps].key if steps in self.written else None
        self.written[steps] = Written(steps, key, self._offsets(node))
        children = [child for child in node.named_children if child.type != "comment"]
        if node.type == "array":
            for index, item in enumerate(children):
                self._read_value(item, (*steps, index))
        elif node.type == "inline_table":
            for pair in children:
                self._read_pair(pair, steps)

    def _offsets(self, node: tree_sitter.Node) -> Offsets:
        return Offsets(self._offset_of_byte[node.start_byte], self._offset_of_byte[node.end_byte])


def unquoted(key: str) -> str:
    try:
        return next(iter(tomllib.loads(f"{key} = 0")))
    except ValueError:  # The file is half typed.
        return key
