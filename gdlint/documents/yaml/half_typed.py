"""Makes sense of a line of YAML that is being typed."""

import re

from gdlint.documents.paths import Offsets
from gdlint.documents.text import start_of_line, word_at

_CLOSED_STRING = r"""(?<![^\s,:\[{])(?:"(?:[^"\\\r\n]|\\.)*+"|'(?:[^'\r\n]|'')*+')"""
_BEFORE_TOKEN = re.compile(rf"""(?:{_CLOSED_STRING}|[^"'#]|(?<=\S)#|(?<=[^\s,:\[{{])["'])*+""")
"""It stops at a comment, or at a quotation mark that is still open."""
_STRING = re.compile(_CLOSED_STRING)
_WORD = re.compile(r"""[^\s,:\[\]{}"'#]*""")
_REST_OF_LINE = re.compile(r"[^\r\n#]*")
_CLOSERS = {"[": "]", "{": "}"}


def token_at(text: str, offset: int) -> tuple[Offsets, Offsets] | None:
    """Returns what is being typed, with and without its quotes, or None in a comment."""
    before = _BEFORE_TOKEN.match(text, start_of_line(text, offset), offset)
    start, word = before.end() if before else offset, word_at(text, offset, _WORD)
    if start == offset:
        return word, word
    if text[start] == "#":
        return None
    if closed := _STRING.match(text, start):
        return Offsets(*closed.span()), Offsets(start + 1, closed.end() - 1)
    return Offsets(start, word.end), Offsets(start + 1, word.end)


def closing_brackets(text: str, token: Offsets) -> str:
    """Returns the brackets that a token's line leaves open."""
    rest = _REST_OF_LINE.match(text, token.end)
    line = text[start_of_line(text, token.start) : token.start] + (rest[0] if rest else "")
    closers: list[str] = []
    for character in _STRING.sub("", line):
        if character in _CLOSERS:
            closers.append(_CLOSERS[character])
        elif closers[-1:] == [character]:
            closers.pop()
    return "".join(reversed(closers))
