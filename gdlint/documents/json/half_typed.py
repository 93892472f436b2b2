"""Makes readable JSON of a file that is being typed, with a placeholder where the cursor is."""

import json
import re

from gdlint.documents.document import MAX_DEPTH, SyntaxFault
from gdlint.documents.json.reader import Reader
from gdlint.documents.paths import KEY, Offsets, Path, Step
from gdlint.documents.text import PLACEHOLDER, Probe, start_of_line, word_at

_OPEN_STRING = r'"(?:[^"\\\r\n]|\\[^\r\n])*+'
_BEFORE_CURSOR = re.compile(rf'(?:[^"/]++|{_OPEN_STRING}"|/\*.*?\*/|/(?![/*]))*+')
_CLOSED_STRING = re.compile(rf'{_OPEN_STRING}"(?=[ \t]*+(?:[,:\]}}/，：\r\n]|\Z))')
_PLAIN_STRING = re.compile(r'"[^"\\]*+"')
_BARE = re.compile(r"[\w.+*-]*+")
_TOKEN = re.compile(
    rf"""//[^\r\n]*|/\*.*?(?:\*/|\Z)|(?P<sign>[{{}}\[\],，])
    |(?P<scalar>{_OPEN_STRING}"?|[\w.+-]++)(?P<colon>\s*+[:：])?""",
    re.VERBOSE | re.DOTALL,
)
_CLOSERS = {"{": "}", "[": "]"}
_LONGEST_COPY = 4096
"""A failed reading costs as much as its text, so the C parser is shown only a record's worth."""
_read_strictly = json.JSONDecoder().raw_decode


def token_at(text: str, offset: int) -> tuple[Offsets, Offsets] | None:
    """Returns what is being typed, with and without its quotes. In a comment there is nothing."""
    line = start_of_line(text, offset)
    start = _BEFORE_CURSOR.match(text, line, offset).end()  # type: ignore[union-attr]
    word = word_at(text, offset, _BARE)
    if start == offset and not text.endswith(('"', "]", "}"), 0, word.start):
        return word, word
    if start == offset or text[start] != '"':
        return None
    if closed := _CLOSED_STRING.match(text, start):
        return Offsets(*closed.span()), Offsets(start + 1, closed.end() - 1)
    return Offsets(start, word.end), Offsets(start + 1, word.end)


def mended_probe(text: str, token: Offsets, content: Offsets) -> Probe | None:
    mender = _Mender(f'{text[: token.start]}"{PLACEHOLDER}"{text[token.end :]}', token.start)
    mended = mender.mend()
    return Probe(token, content, mended, mender.path) if mender.path else None


class _Container:
    def __init__(self, opener: str) -> None:
        self.opener = opener
        self.members: list[str] = []
        self.key: str | None = None
        """One that waits for its value."""

    @property
    def step(self) -> Step:
        return len(self.members) if self.opener == "[" else self.key or ""

    def add(self, value: str = "null") -> None:
        if self.key is not None:
            self.members.append(f"{json.dumps(self.key)}:{value}")
        elif self.opener == "[":
            self.members.append(value)
        self.key = None

    def end_member(self) -> None:
        if self.key is not None:
            self.add()


class _Mender:
    """Closes what was left open, and drops what makes no sense. Sound records are copied as they are."""

    def __init__(self, text: str, cursor: int) -> None:
        self.path: Path = ()
        self._text = text
        self._cursor = cursor
        self._open = [_Container("[")]

    def mend(self) -> str:
        at = 0
        while len(self._open) < MAX_DEPTH and (token := _TOKEN.search(self._text, at)):
            at = token.end()
            if token["scalar"]:
                self._scalar(token["scalar"], bool(token["colon"]), token.start() == self._cursor)
            elif token["sign"] in _CLOSERS:
                at = self._container(token["sign"], token.start())
            elif token["sign"] in _CLOSERS.values():
                self._close_through(token["sign"])
            elif token["sign"]:
                self._open[-1].end_member()
        while self._open[1:]:
            self._close()
        return next((value for value in self._open[0].members if value[0] in _CLOSERS), "null")

    def _scalar(self, written: str, has_colon: bool, is_cursor: bool) -> None:
        while has_colon and self._open[-1].opener == "[" and self._open[2:]:
            self._close()
        top, value = self._open[-1], _value_of(written)
        if has_colon:
            top.end_member()
        is_key = top.opener == "{" and top.key is None
        if is_key:
            top.key = value if isinstance(value, str) else written
        if is_cursor:
            self.path = (*(container.step for container in self._open[1:]), *([KEY] if is_key else []))
        if not is_key:
            top.add(json.dumps(value))

    def _container(self, opener: str, start: int) -> int:
        """Returns where reading goes on."""
        # A record that starts among names, or where a key should be, means that brackets are missing.
        top = self._open[-1]
        if (
            opener == "{"
            and top.opener == "["
            and top.members[-1:] == [f'"{PLACEHOLDER}"']
            and self._open[3:]
        ):
            self._close()
        if self._open[-1].opener == "{" and self._open[-1].key is None and self._open[2:]:
            self._close()
        try:
            end = start + _read_strictly(self._text[start : start + _LONGEST_COPY])[1]
        except (ValueError, RecursionError):
            end = None
        if end is None or start < self._cursor < end:
            self._open.append(_Container(opener))
            return start + 1
        self._open[-1].add(self._text[start:end])
        return end

    def _close_through(self, closer: str) -> None:
        """The outermost stays open, in case the bracket is one too many."""
        while any(_CLOSERS[container.opener] == closer for container in self._open[2:]):
            if _CLOSERS[self._close()] == closer:
                break

    def _close(self) -> str:
        top = self._open.pop()
        top.end_member()
        self._open[-1].add(f"{top.opener}{','.join(top.members)}{_CLOSERS[top.opener]}")
        return top.opener


def _value_of(written: str) -> object:
    if _PLAIN_STRING.fullmatch(written):
        return written[1:-1]
    try:
        return Reader(written).read()
    except SyntaxFault:
        return None
