"""Parses a condition such as `idx < len(hand) and hand[idx].cost <= energy`. Nothing is ever run."""

import re
import unicodedata
from fractions import Fraction
from typing import Any, NamedTuple, NoReturn

from gdlint.documents.paths import Span
from gdlint.language.message import Message

MAX_NESTING = 40

# Any script, with its combining marks; not punctuation or symbols.
_WORD = r"[^\W\d][\w\u0300-\u036f\u0900-\u0eff]*+"
_WIDE = r"\uff01-\uff20\uff3b-\uff40\uff5b-\uff5e"
_TOKEN = re.compile(
    rf"""(?P<name>{_WORD}(?:\.{_WORD}){{0,{MAX_NESTING}}})
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<text>"(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+')
    |(?P<unclosed>["'].*)
    |(?P<foreign>[“”][^“”"'\\]*+[“”]|[‘’][^‘’"'\\]*+[‘’]|[<>=!&|]?[{_WIDE}≤≥≠×÷“”‘’−][{_WIDE}<>=!&|]*+)
    |(?:[=!]==|[<>=!]=|=[<>]|<>|&&|\|\||\*\*|//|\S)""",
    re.VERBOSE | re.DOTALL,
)
_QUOTES = {"“": '"', "”": '"', "‘": "'", "’": "'"}
_PLAIN = {"≤": "<=", "≥": ">=", "≠": "!=", "×": "*", "÷": "/", "−": "-", **_QUOTES}
_MEANT = {
    **dict.fromkeys(("且", "并且", "而且"), "and"),
    **dict.fromkeys(("或", "或者"), "or"),
    "&": "&&",
    "|": "||",
    "===": "==",
    "!==": "!=",
    "<>": "!=",
    "=>": ">=",
    "=<": "<=",
}
_TRUTHS = {"true": True, "True": True, "false": False, "False": False}
_KINDS = {"&&": "and", "||": "or", "!": "not", **{word: word for word in ("and", "or", "not", *_TRUTHS)}}

_NOT, _COMPARISON, _UNARY = 3, 4, 7
_LEVELS = {
    "or": (1, "or"),
    "and": (2, "and"),
    **dict.fromkeys(("<", "<=", ">", ">=", "==", "!="), (_COMPARISON, "compare")),
    **dict.fromkeys(("in", "not in"), (_COMPARISON, "member")),
    **dict.fromkeys(("+", "-"), (5, "arithmetic")),
    **dict.fromkeys(("*", "/", "//", "%"), (6, "arithmetic")),
    "**": (8, "arithmetic"),
}


class Token:
    """`kind` is `name`, `number`, `text`, `unclosed`, `foreign`, `end`, or the keyword or sign itself."""

    __slots__ = ("end", "kind", "start", "text")

    def __init__(self, found: re.Match[str], kind: str | None = None) -> None:
        self.text = text = found[0]
        self.kind = kind or _KINDS.get(text) or found.lastgroup or text
        self.start, self.end = found.span()

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)


_END = Token(re.match("", ""), "end")  # type: ignore[arg-type]


class Node(NamedTuple):
    """`kind` says what `value` and `children` hold.

    literal              an int, a Fraction (written as a float), a bool or a str
    name                 the name, with its dots
    field, index, call   `a[0].b`, `a[i]`, `f(x, y)`: the first child is what they apply to
    list                 `[1, 2]`: its items
    not, negate          one child
    and, or              two or more children
    member               ("in",) or ("not in",), between two children
    compare, arithmetic  the operators that stand between the children
    """

    kind: str
    value: Any
    children: tuple["Node", ...]
    span: Span

    def walk(self) -> list["Node"]:
        """Returns this node and all below it."""
        nodes = [self]
        for node in nodes:
            nodes += node.children
        return nodes


class ConditionError(Exception):
    def __init__(self, span: Span, message: Message, help: Message | None = None, mend: str = "") -> None:
        super().__init__(span, message, help, mend)
        self.span = span
        self.message = message
        self.help = help
        self.mend = mend
        """This is what was probably meant where the span is."""


def tokens(condition: str) -> list[Token]:
    return list(map(Token, _TOKEN.finditer(condition)))


def plain_form(foreign: str) -> str:
    """Returns `＜＝` as `<=`. Text between typeset quotes stays as it is."""
    if foreign[1:] and foreign[0] in _QUOTES and foreign[-1] in _QUOTES:
        return _QUOTES[foreign[0]] + foreign[1:-1] + _QUOTES[foreign[-1]]
    return "".join(_PLAIN.get(sign) or unicodedata.normalize("NFKC", sign) for sign in foreign)


def parse(condition: str, of_fields: bool = False) -> Node:
    """In a condition `of_fields`, `^id`, `@key`, `$['base price']` and `stats['max-hp']` are names too."""
    return _Parser(condition, of_fields).whole()


class _Parser:
    def __init__(self, condition: str, of_fields: bool) -> None:
        self._of_fields = of_fields
        self._rest = iter(tokens(condition))
        self._last = self._next = next(self._rest, _END)
        self._after_next = next(self._rest, _END)

    def whole(self) -> Node:
        node = self._expression(0, 0)
        self._expect("end")
        return node

    def _expression(self, weakest: int, depth: int) -> Node:
        node = self._operand(weakest, depth)
        while (level := _LEVELS.get(self._operator())) and level[0] > weakest:
            operators, operands = [], [node]
            while _LEVELS.get(operator := self._operator()) == level:
                operators.append(operator)
                for _ in operator.split():
                    self._take()
                operands.append(self._expression(level[0], depth + 1))
                if level[1] == "member":
                    break
            node = self._node(level[1], tuple(operators), operands, node.span.start)
            if level[0] == _COMPARISON and _LEVELS.get(self._operator(), (0,))[0] == _COMPARISON:
                self._fail(self._next, "end")
        return node

    def _operator(self) -> str:
        """`in` is a keyword only after a value, so a field or a variable may have that name."""
        if self._next.text == "in":
            return "in"
        return "not in" if (self._next.text, self._after_next.text) == ("not", "in") else self._next.kind

    def _operand(self, weakest: int, depth: int) -> Node:
        token = self._next
        self._limit(depth)
        if token.kind in ("not", "-", "+"):
            # As in C, `!` binds tightly; as in Python, `not` takes a whole comparison.
            strength = max(weakest, _NOT) if self._take().text == "not" else _UNARY
            operand = self._expression(strength, depth + 1)
            kind = "not" if token.kind == "not" else "negate"
            return operand if token.kind == "+" else self._node(kind, None, [operand], token.start)
        node = self._atom(depth)
        while self._next.kind in ("(", "[", ".") and node.kind != "literal":
            depth += 1
            self._limit(depth)
            node = self._suffix(node, depth)
        return node

    def _atom(self, depth: int) -> Node:
        token = self._next
        if token.kind == "name":
            return Node("name", token.text, (), self._take().span)
        if token.kind in ("number", "text", *_TRUTHS):
            return Node("literal", _literal(token), (), self._take().span)
        if self._of_fields and token.kind in ("^", "@") and self._after_next.kind == "name":
            return self._node("name", self._take().text + self._take().text, [], token.start)
        if self._of_fields and (token.kind, self._after_next.kind) == ("$", "["):
            self._take()
            self._take()
            key = _literal(self._expect("text"))
            self._expect("]")
            return self._node("name", key, [], token.start)
        if token.kind == "[":
            self._take()
            return self._node("list", None, self._items("]", depth + 1), token.start)
        self._expect("(")
        node = self._expression(0, depth + 1)
        self._expect(")")
        return node

    def _items(self, closer: str, depth: int) -> list[Node]:
        items = [] if self._next.kind == closer else [self._expression(0, depth)]
        while self._next.kind == ",":
            self._take()
            items.append(self._expression(0, depth))
        self._expect(closer)
        return items

    def _suffix(self, subject: Node, depth: int) -> Node:
        opener, start = self._take().kind, subject.span.start
        if opener == ".":
            key = self._expect("name").text
            if self._of_fields and subject.kind == "name":
                return self._node("name", f"{subject.value}.{key}", [], start)
            return self._node("field", key, [subject], start)
        if opener == "(":
            return self._node("call", None, [subject, *self._items(")", depth)], start)
        position = self._expression(0, depth)
        self._expect("]")
        is_key = position.kind == "literal" and isinstance(position.value, str) and "." not in position.value
        if self._of_fields and subject.kind == "name" and is_key:
            return self._node("name", f"{subject.value}.{position.value}", [], start)
        return self._node("index", None, [subject, position], start)

    def _node(self, kind: str, value: object, children: list[Node], start: int) -> Node:
        return Node(kind, value, tuple(children), Span(start, self._last.end))

    def _take(self) -> Token:
        self._last, self._next, self._after_next = self._next, self._after_next, next(self._rest, _END)
        return self._last

    def _expect(self, kind: str) -> Token:
        if self._next.kind != kind:
            self._fail(self._next, kind)
        return self._take()

    def _limit(self, depth: int) -> None:
        if depth > MAX_NESTING:
            message = Message("it is nested deeper than the limit of {limit} levels", limit=MAX_NESTING)
            raise ConditionError(self._last.span, message)

    def _fail(self, token: Token, expected: str) -> NoReturn:
        if token.kind == "end":
            help = Message("add {keys!r}", keys=expected) if expected in ")]" else None
            raise ConditionError(
                self._last.span, Message("it ends too soon, after {last!r}", last=self._last.text), help
            )
        message, mend = Message("{found!r} is not understood here", found=token.text), ""
        if token.kind == "foreign":
            message = Message("{found!r} is a full-width or typeset sign", found=token.text)
            mend = plain_form(token.text)
        elif token.kind == "=" and self._last.kind not in _LEVELS:
            message, mend = Message("a lone = assigns, and does not compare"), "=="
        elif token.kind == "unclosed":
            message = Message("this quotation mark is never closed")
        elif token.kind == "," and expected == ")":
            help = Message("write {right}", right="[1, 2, 3]")
            raise ConditionError(token.span, Message("a list is written in square brackets"), help)
        elif token.text in _MEANT:
            mend = _MEANT[token.text]
        elif not token.text.islower() and token.text.lower() in ("and", "or", "in"):
            mend = token.text.lower()
        raise ConditionError(
            token.span, message, Message("write {right}", right=mend) if mend else None, mend
        )


def _literal(token: Token) -> object:
    text = token.text
    if token.kind == "text":
        return re.sub(r"\\(.)", r"\1", text[1:-1])
    if token.kind != "number":
        return _TRUTHS[text]
    if len(text) > 100 or re.search(r"[eE].?[0-9]{4}", text):
        raise ConditionError(token.span, Message("this number is too large to store"))
    return int(text) if text.isdigit() else Fraction(text)
