"""Builds an XML file's value. Where things are written is left to `elements`, which few runs need."""

import re
from typing import Any, NoReturn
from xml.parsers import expat

from gdlint.documents.cells import value_of_text
from gdlint.documents.document import MAX_DEPTH, SyntaxFault, too_deep
from gdlint.documents.paths import Offsets
from gdlint.documents.text import forbidden_character
from gdlint.language.message import Message

TEXT_KEY = "#text"

_MOST_OPEN = MAX_DEPTH // 2
"""An element takes two levels of the value: its list, and itself."""
_BARE_AMPERSAND = re.compile(r"&[^\s&;<>\"']{0,40}\Z")
_NAME = re.compile(r"[\w:.-]*")


class _Values(dict[str, Any]):
    """Works out the value of each distinct text once."""

    def __missing__(self, text: str) -> Any:
        value = self[text] = value_of_text(text)
        return value


def read(text: str) -> Any:
    """Raises `SyntaxFault`. The handlers are closures, as they run for every element."""
    data = text.encode(errors="replace")
    values = _Values()
    texts: list[str] = []
    # For each open element, this has its parent, where its share of `texts` starts, and its name.
    outer: list[tuple[dict[str, Any], int, str]] = []
    element: dict[str, Any] = {}

    def start(name: str, attributes: dict[str, Any]) -> None:
        nonlocal element
        outer.append((element, len(texts), name))
        element = attributes
        for key in attributes:
            attributes[key] = values[attributes[key]]
        if len(outer) > _MOST_OPEN:
            raise too_deep(here())

    def end(name: str) -> None:
        nonlocal element
        value: Any = element
        element, first_text, _ = outer.pop()
        own_text = texts.pop() if len(texts) == first_text + 1 else _taken(texts, first_text)
        if own_text and not own_text.isspace():
            if value:
                value[TEXT_KEY] = values[own_text]
            else:
                value = values[own_text]
        elif not value:
            value = ""
        if name not in element:
            element[name] = [value]
        elif type(element[name]) is list:
            element[name].append(value)
        else:
            element[f"@{name}"], element[name] = element[name], [value]

    def here() -> Offsets:
        at = len(data[: max(parser.CurrentByteIndex, 0)].decode(errors="ignore"))
        return Offsets(min(at, len(text)), min(at + 1, len(text)))

    def refuse_entity(name: str, *_: object) -> NoReturn:
        message = Message("the entity {name!r} is not one of XML's own, and no other is read", name=name)
        raise SyntaxFault(here(), message, Message("write the text that it stands for"))

    parser = expat.ParserCreate("utf-8")
    parser.buffer_text = parser.specified_attributes = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = texts.append
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse_entity
    try:
        parser.Parse(data, True)
    except expat.ExpatError as error:
        open_name = outer[-1][2] if outer else ""
        raise _explained(text, here().start, expat.ErrorString(error.code), open_name) from None
    finally:
        # Else the parser and its handlers would keep each other alive, and the file with them.
        parser.StartElementHandler = parser.EntityDeclHandler = parser.SkippedEntityHandler = None
    return {name: value for name, [value] in element.items()}


def _taken(texts: list[str], first: int) -> str:
    joined = "".join(texts[first:])
    del texts[first:]
    return joined


def _explained(text: str, at: int, reason: str | None, open_name: str) -> SyntaxFault:
    errors = expat.errors
    name = _NAME.match(text, at)
    word = Offsets(at, min(max(name.end() if name else at, at + 1), len(text)))
    if not text.strip():
        return SyntaxFault(Offsets(0, 0), Message("the file is empty"))
    if reason == errors.XML_ERROR_TAG_MISMATCH:
        message = Message(
            "this closes {found!r}, but {name!r} is still open", found=text[at : word.end], name=open_name
        )
        return SyntaxFault(word, message, Message("close that first, or correct the name"))
    if reason == errors.XML_ERROR_NO_ELEMENTS and open_name:
        end = len(text.rstrip())
        return SyntaxFault(
            Offsets(end - 1, end),
            Message("the file ends too soon: expected {expected}", expected=f"</{open_name}>"),
        )
    if reason == errors.XML_ERROR_DUPLICATE_ATTRIBUTE:
        message = Message("this attribute is written twice")
        return SyntaxFault(word, message, Message("delete one of the two, or rename it"))
    if reason == errors.XML_ERROR_JUNK_AFTER_DOC_ELEMENT:
        return SyntaxFault(
            word, Message("nothing may follow the root element"), Message("move this inside it")
        )
    if reason == errors.XML_ERROR_MISPLACED_XML_PI:
        return SyntaxFault(word, Message("nothing may stand before <?xml, not even a space"))
    ampersand = _BARE_AMPERSAND.search(text, max(at - 50, 0), at)
    if ampersand or reason == errors.XML_ERROR_UNDEFINED_ENTITY:
        start = ampersand.start() if ampersand else max(text.find("&", at), 0)
        message = Message("this & starts no entity that XML knows")
        return SyntaxFault(Offsets(start, start + 1), message, Message("write {right}", right="&amp;"))
    if text[at : at + 1] < " " and text[at : at + 1] not in "\t\r\n":
        return forbidden_character(text, at)
    if reason == errors.XML_ERROR_INVALID_TOKEN:
        help = Message("check the tag's quotation marks and brackets, and write < in text as &lt;")
        return SyntaxFault(
            word, Message("{found!r} cannot stand here in XML", found=text[at : word.end]), help
        )
    return SyntaxFault(word, Message("this is not valid XML: {reason}", reason=reason))
