"""Makes sense of a tag or a text that is being typed."""

import re

from gdlint.documents.paths import Offsets
from gdlint.documents.text import PLACEHOLDER, word_at

_TAG_SO_FAR = re.compile(r"""<(?P<name>[^\s/>!?]*+)(?:[^"'>]++|"[^"]*+"|'[^']*+')*+""")
_NAME = re.compile(r"[\w:.-]*")
_REST_OF_TEXT = re.compile(r"[^<\r\n]*")
_REST_OF_VALUE = {quote: re.compile(rf"[^<{quote}\r\n]*+(?={quote}(?:[\s/>]|\Z))") for quote in "\"'"}


def attempts(text: str, offset: int) -> list[tuple[str, Offsets]]:
    """Returns the likely ways to make the file well-formed: a token, and what to put in its place."""
    opening = text.rfind("<", 0, offset)
    if text.rfind("<!--", 0, offset) > text.rfind("-->", 0, offset):
        return []
    if opening < 0 or not (tag := _TAG_SO_FAR.match(text, opening, offset)) or text.startswith("</", opening):
        return []
    word = word_at(text, offset, _NAME)
    if tag.end() == offset:
        endings = ["/>", ""] if tag.end("name") == offset else ["", '=""', '=""/>', '="">']
        return [(PLACEHOLDER + ending, word) for ending in endings]
    mark, start = text[tag.end()], tag.end() + 1
    if mark == ">":
        rest = _REST_OF_TEXT.match(text, offset)
        token = Offsets(start, rest.end() if rest else offset)
        return [(PLACEHOLDER + ending, token) for ending in ("", f"</{tag['name']}>")]
    if rest := _REST_OF_VALUE[mark].match(text, offset):
        return [(PLACEHOLDER, Offsets(start, rest.end()))]
    return [(PLACEHOLDER + mark + ending, Offsets(start, word.end)) for ending in ("", "/>", ">")]
