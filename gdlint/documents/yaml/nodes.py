"""Where each value of a valid YAML file is written."""

import re
from bisect import bisect_right
from typing import Any

from yaml import AliasEvent, CollectionEndEvent, MappingStartEvent, NodeEvent, ScalarEvent

from gdlint.documents.document import DuplicateKey
from gdlint.documents.paths import KEY, Offsets, Path, Step, steps_of
from gdlint.documents.yaml.events import events

_PROPERTIES = re.compile(r"(?:(?:&[^\s,\[\]{}]++|!<[^>]*+>|![^\s,\[\]{}]*+)(?:\s++|#[^\r\n]*+)*+){1,2}")


class Node:
    """A scalar, an alias, a list or an object, without its anchor and its tag."""

    __slots__ = (
        "children",
        "end",
        "in_flow",
        "is_aliased",
        "key",
        "members",
        "start",
        "style",
        "target",
        "text",
    )

    def __init__(self, start: int, end: int, in_flow: bool = False) -> None:
        self.start, self.end, self.in_flow = start, end, in_flow
        self.key: Node | None = None
        self.target = self
        """An alias stands for another node, and any other node for itself."""
        self.is_aliased = False
        self.text: str | None = None
        """Only a scalar has a text."""
        self.style = ""
        """It is the quotation mark, block sign or bracket that the node starts with."""
        self.children: list[Node] = []
        """These are the items or values that are written in the node itself."""
        self.members: dict[str, Node] | None = None
        """Only an object has members. They include those that `<<` brings."""

    @property
    def offsets(self) -> Offsets:
        return Offsets(self.start, self.end)

    @property
    def first(self) -> int:
        return self.key.start if self.key else self.start

    @property
    def name(self) -> str:
        """Returns the text of its key."""
        return (self.key.target.text or "") if self.key else ""

    @property
    def is_merge(self) -> bool:
        return self.key is not None and self.key.text == "<<" and not self.key.style

    def child(self, step: Step) -> "Node | None":
        if self.members is not None:
            return self.members.get(step) if isinstance(step, str) else None
        return self.children[step] if isinstance(step, int) and step < len(self.children) else None


class Tree:
    def __init__(self, text: str) -> None:
        self._text = text
        self.duplicate_keys: list[DuplicateKey] = []
        self._open = [Node(0, len(text))]
        self._anchors: dict[str, Node] = {}
        self._build()
        documents = self._open[0].children
        self.has_several_documents = len(documents) > 1
        self.root = documents[0] if len(documents) == 1 else self._open[0]

    def node(self, path: Path) -> Node:
        """Returns the node at a path or, where the path leads nowhere, the last one on the way."""
        node = self.root
        for step in steps_of(path):
            if (child := node.target.child(step)) is None:
                break
            node = child
        return node

    def path_at(self, offset: int) -> Path:
        path: Path = ()
        node = self.root
        while (index := bisect_right(node.children, offset, key=lambda child: child.first) - 1) >= 0:
            node = node.children[index]
            if offset > node.end or (node.is_merge and node.members is None):
                break
            if not node.is_merge:
                path += (node.name if node.key else index,)
                if node.key and offset <= node.key.end:
                    return (*path, KEY)
        return path

    def _build(self) -> None:
        key: Node | None = None
        opened_anchors: list[str | None] = []
        for event in events(self._text):
            if isinstance(event, CollectionEndEvent):
                self._close(event, opened_anchors.pop())
            elif isinstance(event, NodeEvent):
                node, parent = self._node_of(event), self._open[-1]
                if parent.members is not None and key is None:
                    key = node
                elif node.text != "" or node.style or len(self._open) > 1:
                    node.key, key = key, None
                    parent.children.append(node)
                if not isinstance(event, ScalarEvent | AliasEvent):
                    self._open.append(node)
                    opened_anchors.append(event.anchor)

    def _node_of(self, event: Any) -> Node:
        parent = self._open[-1]
        node = Node(event.start_mark.index, event.end_mark.index, bool(parent.style) or parent.in_flow)
        if type(event) is AliasEvent:
            node.target = self._anchors[str(event.anchor)]
            node.target.is_aliased = True
            return node
        if (event.anchor or event.tag) and (properties := _PROPERTIES.match(self._text, node.start)):
            node.start = min(properties.end(), node.end)
        if type(event) is ScalarEvent:
            node.text, node.style = event.value, event.style or ""
            if node.style in ("|", ">"):
                node.end = node.start + len(self._text[node.start : node.end].rstrip())
            if event.anchor:
                self._anchors[event.anchor] = node
        else:
            node.members = {} if type(event) is MappingStartEvent else None
            if event.flow_style and self._text.startswith(("[", "{"), node.start):
                node.style = self._text[node.start]
        return node

    def _close(self, event: Any, anchor: str | None) -> None:
        node = self._open[-1]
        node.end = event.end_mark.index if node.style or not node.children else node.children[-1].end
        if node.members is not None:
            self._fill_members(node.children, node.members)
        if anchor:
            self._anchors[anchor] = node
        self._open.pop()

    def _fill_members(self, children: list[Node], members: dict[str, Node]) -> None:
        sources: list[Node] = []
        for child in children:
            if child.is_merge:
                sources += child.target.children if child.target.members is None else [child]
                continue
            if (earlier := members.get(child.name)) and earlier.key and child.key:
                path = (*self._open_path(), child.name)
                self.duplicate_keys.append(DuplicateKey(path, earlier.key.offsets, child.key.offsets))
            members[child.name] = child
        for source in sources:
            for name, member in (source.target.members or {}).items():
                members.setdefault(name, member)

    def _open_path(self) -> Path:
        """Returns the path of the innermost open node. It starts with the index of the document."""
        pairs = zip(self._open, self._open[1:], strict=False)
        return tuple(node.name if node.key else len(parent.children) - 1 for parent, node in pairs)
