"""What must be true of parsing any condition. The property tests and the fuzzer share it."""

from itertools import product
from operator import eq, ge, gt, le, lt, ne

from gdlint.analysis.conditions import ConditionError, parse
from gdlint.kinds.rule_table.satisfiable import contradicted_names
from tests.support import lint

SIGNS = {"<": lt, "<=": le, ">": gt, ">=": ge, "==": eq, "!=": ne}


def check_condition(condition):
    rule = {"id": 1, "trigger": "use <slot>", "condition": condition, "effect": "-", "state_delta": ["hull"]}
    for found in lint({"state_vars": ["hull"], "rules": [rule]}):
        assert f"{found.message}{found.help}"
    try:
        tree = parse(condition)
    except ConditionError as error:
        assert 0 <= error.span.start <= error.span.end <= len(condition)
        return
    for node in tree.walk():
        assert 0 <= node.span.start < node.span.end <= len(condition)
        if node.kind == "name":
            assert condition[slice(*node.span)] == node.value
    if contradicted_names(tree, {}):
        assert not can_hold(tree)


def can_hold(tree):
    """Tries the numbers around each literal. Where that is too much, or not all there is, says no."""
    nodes = tree.walk()
    names = sorted({node.value for node in nodes if node.kind == "name"})
    literals = {0, *(node.value for node in nodes if type(node.value) is int)}
    numbers = {sign * number + step for number in literals for sign in (1, -1) for step in (-1, 0, 1)}
    if len(numbers) ** len(names) > 5000:
        return False
    if any(node.kind not in ("name", "literal", "negate", "not", "and", "or", "compare") for node in nodes):
        return False
    try:
        tries = product(numbers, repeat=len(names))
        return any(evaluate(tree, dict(zip(names, values, strict=True))) for values in tries)
    except TypeError:  # Text was compared with a number.
        return False


def evaluate(node, state):
    values = [evaluate(child, state) for child in node.children]
    match node.kind:
        case "name":
            return state[node.value]
        case "literal":
            return node.value
        case "negate":
            return -values[0]
        case "not":
            return not values[0]
        case "compare":
            return all(SIGNS[sign](*values[n : n + 2]) for n, sign in enumerate(node.value))
    return all(values) if node.kind == "and" else any(values)
