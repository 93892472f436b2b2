"""Says where the cursor is in a TOML file that is being typed, and so may not parse."""

import json
import re
from typing import NamedTuple

from gdlint.documents.edits import TextEdit
from gdlint.documents.paths import Offsets, Step
from gdlint.documents.text import end_of_line, word_at
from gdlint.documents.toml_spans import Steps, unquoted

_TOKEN = re.compile(
    r"""(?P<comment>\#[^\r\n]*)
    |(?P<long>"{3}.*?"{3,5}|'{3}.*?'{3,5})
    |(?P<string>(?:"(?:[^"\\\r\n]|\\[^\r\n])*+"|'[^'\r\n]*+')(?=[ \t]*(?:[,\]}\#=.\r\n]|\Z)))
    |(?P<open>["'][^\s,\]}]*)
    |(?P<bare>[^\s\[\]{}=,.\#"']+)
    |(?P<sign>[\[\]{}=,.\r\n])""",
    re.VERBOSE | re.DOTALL,
)
_WORD = re.compile(r"[\w.$@*-]*")
_BARE_KEY = re.compile(r"[\w-]+", re.ASCII)
_KEY_GOES_ON = re.compile(r"[ \t]*[=.]")


class Cursor(NamedTuple):
    steps: Steps
    """The path of the value or, for a key, of the table that it is in. Each `[[entry]]` has the index 0."""
    is_key: bool
    is_in_header: bool
    token: Offsets
    """What is being typed, with its quotes."""
    statement: Offsets
    """From the start of the header or of the outermost key, to the end of the cursor's line."""

    def word(self, text: str) -> str:
        """Returns what is being typed, without its quotes."""
        return unquoted(text[slice(*self.token)])

    def completion(self, text: str, value: object, joint: str = " = ") -> TextEdit:
        """Returns the edit that types a value, or a key and the `joint` after it."""
        written = json.dumps(value, ensure_ascii=False)
        if self.is_key and _BARE_KEY.fullmatch(str(value)):
            written = str(value)
        if self.is_key and not self.is_in_header and not _KEY_GOES_ON.match(text, self.token.end):
            written += joint
        return TextEdit(*self.token, written)

    def mended_texts(self, text: str) -> list[str]:
        """Returns texts that may parse, the one with the most of the file first."""
        before, after = text[: self.token.start], text[self.token.end :]
        without_statement = text[: self.statement.start] + text[self.statement.end :]
        stand_in = "_ = 0" if self.is_key else '""'
        return [text, before + stand_in + after, without_statement]


def cursor_at(text: str, offset: int) -> Cursor | None:
    """Returns None where nothing can be typed, as in a comment or after a value."""
    reader = _Reader()
    typed = Offsets(offset, offset)
    for token in _TOKEN.finditer(text):
        is_word = token.lastgroup in ("string", "open", "bare")
        if token.start() > offset or (token.start() == offset and not is_word):
            break
        is_inside = offset < token.end() or (
            offset == token.end() and token.lastgroup in ("open", "bare", "comment")
        )
        if is_inside and not is_word:
            return None
        if is_inside:
            end = word_at(text, offset, _WORD).end if token.lastgroup == "open" else token.end()
            typed = Offsets(token.start(), max(end, token.start() + 1))
            break
        reader.take(token)
    if not reader.expects_word:
        return None
    statement = Offsets(reader.statement_start, end_of_line(text, typed.end))
    return Cursor(tuple(reader.steps), reader.is_key, reader.is_in_header, typed, statement)


class _Reader:
    """Follows the tokens before the cursor."""

    def __init__(self) -> None:
        self.steps: list[Step] = []
        self.is_key = True
        self.is_in_header = False
        self.expects_word = True
        self.statement_start = 0
        self._section: list[Step] = []
        self._is_entry = False
        self._open: list[tuple[str, int]] = []
        """Each open bracket, with the number of steps that lead to it."""

    def take(self, token: re.Match[str]) -> None:
        if token.lastgroup == "sign":
            self._take_sign(token[0], token.end())
        elif token.lastgroup != "comment":
            if self.is_key and self.expects_word:
                self.steps.append(unquoted(token[0]))
            self.expects_word = False

    def _take_sign(self, sign: str, end: int) -> None:
        if sign in "\r\n":
            if not any(bracket == "[" for bracket, _ in self._open):
                self._start_statement(end)
        elif sign == ".":
            self.expects_word = self.is_key
        elif sign == "=":
            self.is_key, self.expects_word = False, True
        elif sign == "[" and self.is_key and not self._open:
            self._is_entry = self.is_in_header
            self.steps, self.is_in_header = [], True
        elif sign in "[{":
            self._open.append((sign, len(self.steps)))
            self._start_member(0)
        elif self.is_in_header:
            self._section = [*self.steps, 0] if self._is_entry else list(self.steps)
            self.expects_word = False
        elif sign == "," and self._open:
            bracket, depth = self._open[-1]
            index = self.steps[depth] if bracket == "[" else 0
            self._start_member(index + 1 if isinstance(index, int) else 0)
        elif self._open:
            del self.steps[self._open.pop()[1] :]
            self.is_key, self.expects_word = False, False

    def _start_statement(self, start: int) -> None:
        self.steps, self._open, self.statement_start = list(self._section), [], start
        self.is_key, self.is_in_header, self.expects_word = True, False, True

    def _start_member(self, index: int) -> None:
        bracket, depth = self._open[-1]
        del self.steps[depth:]
        if bracket == "[":
            self.steps.append(index)
        self.is_key, self.expects_word = bracket == "{", True
