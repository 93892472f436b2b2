"""Says why a text is not JSON, naming the usual causes."""

import json
import re
import unicodedata

from gdlint.documents.document import SyntaxFault
from gdlint.documents.paths import Offsets
from gdlint.documents.text import forbidden_character, merge_conflict
from gdlint.language.message import Message

_TOKEN = re.compile(r'"(?:[^"\\\r\n]|\\.)*+"|[\w.+$-]+|<{7}|={7}|>{7}|\|{7}|```|.?', re.DOTALL)
_CONFLICT_MARKS = ("<<<<<<<", "=======", ">>>>>>>", "|||||||")
_KEYWORD_FOR = {"true": "true", "false": "false", "null": "null", "none": "null", "nil": "null"}


def token_end(text: str, at: int) -> int:
    return _TOKEN.match(text, at).end()  # type: ignore[union-attr]


def unexpected(text: str, at: int, expected: Message) -> SyntaxFault:
    if at < len(text):
        end = token_end(text, at)
        if text[at:end] in _CONFLICT_MARKS:
            return merge_conflict(Offsets(at, end))
        if text[at].isspace() or not text[at].isprintable():
            return forbidden_character(text, at)
        return SyntaxFault(Offsets(at, end), *_explain(text[at:end], text[at : at + 2], expected))
    end = len(text.rstrip())
    if not end:
        return SyntaxFault(Offsets(0, 0), Message("the file is empty"))
    return SyntaxFault(
        Offsets(end - 1, end),
        Message("the file ends too soon: expected {expected}", expected=expected),
        Message("a closing bracket is missing, or the file was cut short"),
    )


def no_colon(text: str, start: int, key: str, at: int) -> SyntaxFault:
    if text[start - 1] == '"':  # As in "the "best" sword", where `best` was taken for the next key.
        return SyntaxFault(
            Offsets(start - 1, start),
            Message("this quotation mark ends the text, but more follows it"),
            Message('write a quotation mark inside text as \\"'),
        )
    return unexpected(text, at, Message("a colon after the key {key!r}", key=key))


def _explain(token: str, pair: str, expected: Message) -> tuple[Message, Message | None]:
    first = token[0]
    plain = unicodedata.normalize("NFKC", token).replace("、", ",").replace("【", "[").replace("】", "]")
    if token == "```":
        return Message("``` is a Markdown fence, and no part of JSON"), Message("delete the lines with ```")
    if first == "#":
        return Message("# starts no comment in JSON"), Message(
            'move it into a key such as "note" or, if the game takes it, set comment = "#" in [[read]]'
        )
    if first in "'‘’“”＂`":
        return Message("{mark} is not a JSON quotation mark", mark=first), Message('use the plain " instead')
    if plain != token and plain.isascii():
        return Message(
            "{found!r} is full-width, but JSON needs {plain!r}", found=token, plain=plain
        ), Message("switch the input method to English, and type it again")
    if pair == "/*":
        return Message("this comment is never closed"), Message("end it with */")
    if token.lstrip("+-").lower() in ("nan", "inf", "infinity"):
        return Message("{found} is not a JSON number", found=token), Message("write a number, or null")
    message = Message("expected {expected}, but found {found!r}", expected=expected, found=token.strip('"'))
    if _KEYWORD_FOR.get(token.lower(), token) != token:
        return message, Message("write {right}", right=_KEYWORD_FOR[token.lower()])
    if first.isalnum() or first in "+-.":
        return message, Message("text needs double quotes, and numbers are written like 7, -3 or 0.5")
    return message, None


def bad_string(text: str, start: int, error: ValueError) -> SyntaxFault:
    opening = Offsets(start, start + 1)
    if not isinstance(error, json.JSONDecodeError):
        return SyntaxFault(
            Offsets(start, token_end(text, start)),
            Message("this text holds half of a character (a lone surrogate)"),
            Message("an emoji was probably cut in two: delete it, or type it again"),
        )
    if error.msg.startswith("Unterminated") or text.startswith(("\r", "\n", "\t"), error.pos):
        return SyntaxFault(
            opening,
            Message("this text is not closed on its line"),
            Message('end it with a plain ", and write a line break inside it as \\n'),
        )
    if "control" in error.msg:
        return SyntaxFault(
            Offsets(error.pos, error.pos + 1),
            Message("text cannot hold a raw control character"),
            Message("write {right}", right=json.dumps(text[error.pos])[1:-1]),
        )
    backslash = text.rfind("\\", start, error.pos + 1)
    return SyntaxFault(
        Offsets(backslash, backslash + 2),
        Message("this backslash starts no valid escape"),
        Message("write a backslash as \\\\, or use / in a path"),
    )
