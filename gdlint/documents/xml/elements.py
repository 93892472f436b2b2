"""Where each element and attribute of a well-formed XML file is written."""

import re
from bisect import bisect_right
from typing import NamedTuple

from gdlint.documents.paths import KEY, Offsets, Path, steps_of
from gdlint.documents.xml.reader import TEXT_KEY

_QUOTED = r"""(?:"[^"]*+"|'[^']*+')"""
_UNREAD = r"<!--.*?-->|<\?.*?\?>"
_MARKUP = re.compile(
    rf"""<(?P<name>[^\s/>!?]++)(?:[^"'>]++|{_QUOTED})*+>|(?P<closing></[^>]++>)"""
    rf"""|{_UNREAD}|<!\[CDATA\[.*?]]>|<!(?:[^"'>\[]++|{_QUOTED})*+""",
    re.DOTALL,
)
_ATTRIBUTE = re.compile(rf"([^\s=]++)\s*+=\s*+({_QUOTED})")
_OWN_TEXT = re.compile(rf"{_UNREAD}|<!\[CDATA\[(?P<raw>.*?)]]>|(?P<escaped>[^<]++)", re.DOTALL)


class Attribute(NamedTuple):
    name: Offsets
    value: Offsets
    """The quotes are no part of it."""


class Element:
    __slots__ = ("by_name", "children", "content_end", "content_start", "end", "index", "name", "start")

    def __init__(self, name: str, start: int, content_start: int) -> None:
        self.name, self.start = name, start
        self.content_start = self.content_end = self.end = content_start
        self.children: list[Element] = []
        self.by_name: dict[str, list[Element]] = {}
        self.index = 0
        """It counts among the parent's children of the same name."""

    @property
    def name_offsets(self) -> Offsets:
        return Offsets(self.start + 1, self.start + 1 + len(self.name))

    @property
    def has_closing_tag(self) -> bool:
        return self.content_end < self.end


class Target(NamedTuple):
    """What a path leads to: an element, or one of these parts of it."""

    element: Element
    attribute: Attribute | None = None
    namesakes: list[Element] | None = None
    """For a path that ends at a name, all the elements of that name. `element` is the first."""


class Tree:
    def __init__(self, text: str) -> None:
        self._text = text
        self._top = Element("", 0, 0)
        open_elements = [self._top]
        for markup in _MARKUP.finditer(text):
            if markup.lastgroup == "name":
                element, parent = Element(markup["name"], *markup.span()), open_elements[-1]
                namesakes = parent.by_name.setdefault(element.name, [])
                element.index = len(namesakes)
                namesakes.append(element)
                parent.children.append(element)
                if text[element.end - 2] != "/":
                    open_elements.append(element)
            elif markup.lastgroup == "closing":
                element = open_elements.pop()
                element.content_end, element.end = markup.span()

    def attributes(self, element: Element) -> dict[str, Attribute]:
        """Returns them by their keys in the value."""
        found = _ATTRIBUTE.finditer(self._text, element.name_offsets.end, element.content_start)
        return {
            f"@{one[1]}" if one[1] in element.by_name else one[1]: Attribute(
                Offsets(*one.span(1)), Offsets(one.start(2) + 1, one.end(2) - 1)
            )
            for one in found
        }

    def own_text(self, element: Element) -> list[tuple[Offsets, bool]]:
        """Returns each stretch of an element's text that is not blank, and whether it is CDATA."""
        starts = [element.content_start, *(child.end for child in element.children)]
        ends = [*(child.start for child in element.children), element.content_end]
        return [
            (Offsets(*found.span(found.lastgroup)), found.lastgroup == "raw")
            for start, end in zip(starts, ends, strict=True)
            for found in _OWN_TEXT.finditer(self._text, start, end)
            if found.lastgroup and found[found.lastgroup].strip()
        ]

    def target(self, path: Path) -> Target:
        """Where the path leads nowhere, returns the last element on the way."""
        root = self._top.children[0]
        target = Target(root, namesakes=[root] if KEY in path else None)
        for step in steps_of(path)[1:]:
            if isinstance(step, int):
                if not target.namesakes or step >= len(target.namesakes):
                    break
                target = Target(target.namesakes[step])
            elif namesakes := target.element.by_name.get(step):
                target = Target(namesakes[0], namesakes=namesakes)
            else:
                return Target(target.element, self.attributes(target.element).get(step))
        return target

    def path_at(self, offset: int) -> Path:
        element = self._top.children[0]
        if not element.start <= offset < element.end:
            return ()
        path: Path = (element.name,)
        while (index := bisect_right(element.children, offset - 1, key=lambda child: child.start) - 1) >= 0:
            if offset >= element.children[index].end:
                break
            element = element.children[index]
            if offset <= element.name_offsets.end:
                return (*path, element.name, KEY)
            path += (element.name, element.index)
        attributes = self.attributes(element)
        for key, (name, value) in attributes.items():
            if name.start <= offset <= value.end:
                return (*path, key, KEY) if offset <= name.end else (*path, key)
        if (attributes or element.children) and any(
            stretch.start <= offset <= stretch.end for stretch, _ in self.own_text(element)
        ):
            return (*path, TEXT_KEY)
        return path
