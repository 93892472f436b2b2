"""An XML file."""

import codecs
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from gdlint.documents.cells import spelling_of
from gdlint.documents.edits import Add, Edit, Replace, TextEdit, joined
from gdlint.documents.paths import KEY, Offsets, Path, Span
from gdlint.documents.text import Probe, TextDocument, is_encoding, refuse_stray_marks, span_among
from gdlint.documents.xml import reader
from gdlint.documents.xml.elements import Element, Target, Tree
from gdlint.documents.xml.half_typed import attempts

_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]{0,100}encoding\s*=\s*["']([\w.-]+)""")
_NAME = re.compile(r"[^\W\d][\w:.-]*")
_VISIBLE = re.compile(
    r"<!--.*?-->|<\?.*?\?>|<!\[CDATA\[|]]>|&#(?:0*(?:9|10|13|32|160)|x0*(?:[9aAdD]|20|[aA]0));|(&#?\w+;|\S)",
    re.DOTALL,
)
"""Its group is what stands for one character that is not white space."""
_VISIBLE_IN_CDATA = re.compile(r"(\S)")


class XmlDocument(TextDocument):
    matches_by_spelling = True
    text_key = reader.TEXT_KEY

    def _stated_encoding(self, data: bytes) -> str | None:
        """Tools often declare UTF-16 and then save UTF-8, so only other encodings are believed."""
        if self.reading.encoding or not (declared := _DECLARED_ENCODING.match(data)):
            return self.reading.encoding
        name = declared[1].decode()
        return name if is_encoding(name) and not codecs.lookup(name).name.startswith("utf") else None

    def _read(self) -> Any:
        refuse_stray_marks(self.text)
        return reader.read(self.text)

    @cached_property
    def _tree(self) -> Tree:
        return Tree(self.text)

    def _token(self, path: Path) -> Offsets:
        if not self.is_parsed:
            return Offsets(0, 0)
        target = self._tree.target(path)
        name = target.attribute.name if target.attribute else target.element.name_offsets
        content, is_raw = (name, True) if KEY in path else self._content(target, path)
        if content is None or content.start == content.end:
            return name
        if not (path and isinstance(span := path[-1], Span)):
            return content
        value = self.text[slice(*name)] if KEY in path else str(self.written_at(path))
        text = self._without_children(target.element) if self.text_key in path else self.text
        return span_among(text, content, _VISIBLE_IN_CDATA if is_raw else _VISIBLE, value, span)

    def _without_children(self, element: Element) -> str:
        """Returns the file's text with an element's children blanked, as they are no part of its own text."""
        pieces, done = [], 0
        for child in element.children:
            pieces += [self.text[done : child.start], " " * (child.end - child.start)]
            done = child.end
        return "".join([*pieces, self.text[done:]])

    def _content(self, target: Target, path: Path) -> tuple[Offsets | None, bool]:
        """Returns where a path's text is written, if it is text, and whether that is one CDATA section."""
        if target.attribute:
            return target.attribute.value, False
        if isinstance(self.written_at(path), dict | list):
            return None, False
        stretches = self._tree.own_text(target.element)
        if len(stretches) == 1:
            return stretches[0]
        return Offsets(target.element.content_start, target.element.content_end), False

    def spelling_at(self, path: Path) -> str:
        return self.text[slice(*self._token(path))]

    def extent(self, path: Path) -> Offsets:
        element, attribute, namesakes = self._tree.target(path)
        if attribute:
            return Offsets(attribute.name.start, attribute.value.end + 1)
        return Offsets(element.start, (namesakes or [element])[-1].end)

    def path_at(self, offset: int) -> Path:
        return self._tree.path_at(offset) if self.is_parsed else ()

    def probe(self, offset: int) -> Probe | None:
        probes = (self._probe_with(written, token, token) for written, token in attempts(self.text, offset))
        return next(filter(None, probes), None)

    def completion(self, probe: Probe, value: object, piece: Offsets | None = None) -> TextEdit:
        text = spelling_of(value) or ""
        if probe.path[-1] is not KEY:
            text = _escaped(text, self.text[probe.token.start - 1])
        elif self.text[probe.token.start - 1] != "<" and not self.text.startswith("=", probe.token.end):
            text += '=""'
        return super().completion(probe, text, piece)

    def _edit(self, edit: Edit) -> TextEdit | None:
        if (text := spelling_of(edit.value)) is None:
            return None
        target = self._tree.target(edit.path)
        if isinstance(edit, Add):
            return self._add(edit, target, text)
        if KEY in edit.path:
            return self._rename(edit.path, target, text)
        return self._replace(edit.path, target, text)

    def _replace(self, path: Path, target: Target, text: str) -> TextEdit | None:
        element = target.element
        content, is_raw = self._content(target, path)
        if content is None or (is_raw and "]]>" in text):
            return None
        if not (target.attribute or element.has_closing_tag):
            return TextEdit(element.end - 2, element.end, f">{_escaped(text)}</{element.name}>")
        start, end = self._token(path) if isinstance(path[-1], Span) else content
        if not target.attribute and not is_raw and "<" in self.text[slice(*content)]:
            return None  # The text is mixed with markup, which must stay.
        return TextEdit(start, end, text if is_raw else _escaped(text, self.text[content.start - 1]))

    def _rename(self, path: Path, target: Target, text: str) -> TextEdit | None:
        """Renames an attribute, or all the elements that share a name, in both their tags."""
        name = target.attribute.name if target.attribute else target.element.name_offsets
        part = self._token(path)
        new_name = self.text[name.start : part.start] + text + self.text[part.end : name.end]
        if not _NAME.fullmatch(new_name):
            return None
        if target.attribute:
            return TextEdit(*name, new_name)
        names = [tag for element in target.namesakes or [target.element] for tag in _names_in_tags(element)]
        return joined(self.text, [TextEdit(*in_tag, new_name) for in_tag in names])

    def _add(self, edit: Add, target: Target, text: str) -> TextEdit | None:
        """Adds an attribute or, to a list, an element that is laid out as the last one is."""
        if edit.key is None:
            if not target.namesakes:
                return None
            last = target.namesakes[-1]
            element = f"<{last.name}>{_escaped(text)}</{last.name}>"
            return TextEdit(last.end, last.end, self._line_break_before(last.start) + element)
        attributes = self._tree.attributes(target.element)
        if edit.key in attributes:
            return self._edit(Replace((*edit.path, edit.key), text))
        if target.attribute or edit.key in target.element.by_name or not _NAME.fullmatch(edit.key):
            return None
        end = max((one.value.end + 1 for one in attributes.values()), default=target.element.name_offsets.end)
        return TextEdit(end, end, ' {}="{}"'.format(edit.key, _escaped(text, '"')))


def _names_in_tags(element: Element) -> Iterator[Offsets]:
    yield element.name_offsets
    if element.has_closing_tag:
        yield Offsets(element.content_end + 2, element.content_end + 2 + len(element.name))


def _escaped(text: str, quote: str = "") -> str:
    """`quote` is the character before the text, which for an attribute is its quotation mark."""
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace("]]>", "]]&gt;")
    if quote not in ("'", '"'):
        return text
    text = text.replace("\n", "&#10;").replace("\t", "&#9;")
    return text.replace(quote, "&quot;" if quote == '"' else "&apos;")
