"""A rule's condition must give the same answer to everyone at the table."""

import re
from fractions import Fraction

from gdlint.analysis.conditions import ConditionError, Node, parse
from gdlint.documents.paths import Span
from gdlint.language.message import Message

_RANDOM = re.compile(
    r"(?i)(.*\.)?(random\..*|rng\..*|seed|rnd|rng|随机数?"
    r"|(get_?|mt_|arc4|[fsu])?rand(om)?_?([ifn]|int|float|bits|ize)?_?(range)?)"
)


def decidable_nodes(condition: str) -> list[Node]:
    """Returns the nodes of a condition, root first. Raises `ConditionError` if it cannot be decided."""
    nodes = parse(condition).walk()
    compares = False
    for node in nodes:
        if node.kind in ("compare", "member"):
            compares = True
        elif node.kind == "literal" and isinstance(node.value, Fraction):
            raise ConditionError(
                node.span,
                Message(
                    "{number} is a float, which rounds differently from one machine to the next",
                    number=condition[slice(*node.span)],
                ),
                Message("use whole numbers, such as per cent or thousandths"),
            )
        elif node.kind == "call" and _RANDOM.fullmatch(source := str(node.children[0].value)):
            raise ConditionError(
                node.children[0].span,
                Message("{source!r} is random, so the same state can give different answers", source=source),
                Message("roll in an effect, keep the result in a state variable, and compare that"),
            )
    if not compares:
        raise ConditionError(
            Span(len(condition) - len(condition.lstrip()), len(condition.rstrip())),
            Message("it compares nothing"),
            Message("write a comparison, such as hp <= 0 or over == true"),
        )
    return nodes
