"""Says why a text is not YAML, naming the usual causes."""

import re
from typing import Any

from gdlint.documents.document import SyntaxFault, too_deep
from gdlint.documents.paths import Offsets
from gdlint.documents.text import end_of_line, forbidden_character, start_of_line
from gdlint.language.message import Message

_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_ODD_SPACE = re.compile(r"^[ -]*(?:[\w-]+:)?([\xa0\u3000])", re.MULTILINE)
"""It finds a no-break or full-width space in an indent or after a key, where YAML takes it for a letter."""


def explained(text: str, error: Any) -> SyntaxFault:
    """Returns the fault that one of the parser's errors stands for."""
    if not hasattr(error, "problem_mark"):
        found = _FORBIDDEN.search(text)
        return forbidden_character(text, found.start() if found else 0)
    problem, context = error.problem or "", error.context or ""
    start = error.problem_mark.index
    opening = error.context_mark.index if error.context_mark else start
    if "nesting depth" in problem:
        return too_deep(Offsets(start, start + 1))
    if "quoted scalar" in context and "escape" not in problem and "hexdecimal" not in problem:
        return _fault(text, opening, Message("this quotation mark is never closed"))
    if "quoted scalar" in context:
        help = Message("write a backslash as \\\\, or use / in a path")
        return _fault(
            text, text.rfind("\\", 0, start + 1), Message("this backslash starts no valid escape"), help
        )
    if "tab" in problem or text.startswith("\t", start):
        return _fault(text, start, Message("YAML cannot be indented with a tab"), Message("use spaces"))
    line_start = start_of_line(text, start)
    line_above = text.rfind("\n", 0, max(line_start - 1, 0)) + 1
    if space := _ODD_SPACE.search(text, line_above, start):
        return forbidden_character(text, space.start(1))
    if "expected ':'" in problem:
        return _without_colon(text, opening)
    if "mapping values are not allowed" in problem:
        if "：" in text[line_above:line_start] and ":" not in text[line_above:line_start]:
            return _without_colon(text, line_above)
        help = Message("line it up with the other keys, or put quotes round text that holds a colon")
        return _fault(text, start, Message("no key can end at this colon"), help)
    if "flow" in context and "expected ','" in problem:
        message = Message("a comma is missing after this bracket, or the bracket is never closed")
        return _fault(text, opening, message)
    if "block" in context and ("expected key" in problem or "expected '-'" in problem):
        help = Message("indent it as its neighbours are, and check the quotation marks before it")
        return _fault(text, start, Message("this does not fit into the list or object above it"), help)
    if "cannot start any token" in problem:
        message = Message("text cannot start with {mark!r}", mark=text[start : start + 1])
        return _fault(text, start, message, Message("put quotes round it"))
    return _fault(text, start, Message("this is not valid YAML: {reason}", reason=problem))


def _without_colon(text: str, start: int) -> SyntaxFault:
    if "：" in text[start : end_of_line(text, start)]:
        help = Message("switch the input method to English, and type it again")
        return _fault(
            text, text.index("：", start), Message('this colon is full-width, but YAML needs ": "'), help
        )
    return _fault(text, start, Message("this key has no colon and space after it"))


def _fault(text: str, start: int, message: Message, help: Message | None = None) -> SyntaxFault:
    start = max(min(start, len(text.rstrip("\r\n")) - 1), 0)
    return SyntaxFault(Offsets(start, min(start + 1, len(text))), message, help)
