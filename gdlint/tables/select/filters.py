"""A JSONPath filter, such as `?@.type == 'item'`, put to a column of values."""

from collections.abc import Callable
from copy import copy
from functools import cached_property, lru_cache
from typing import Any

from jsonpath_rfc9535 import JSONPathNodeList
from jsonpath_rfc9535.filter_expressions import (
    ComparisonExpression,
    Expression,
    FilterContext,
    FilterQuery,
    FunctionExtension,
    IntegerLiteral,
    RelativeFilterQuery,
    StringLiteral,
)
from jsonpath_rfc9535.function_extensions import FilterFunction, Match
from jsonpath_rfc9535.function_extensions._pattern import map_re
from jsonpath_rfc9535.selectors import FilterSelector, NameSelector

from gdlint.core.finding import BadSetting
from gdlint.tables.select.matches import Matches, unwrap
from gdlint.tables.select.patterns import Pattern

_OPERANDS = ("expression", "left", "right")
_PLAIN_LITERALS = (StringLiteral, IntegerLiteral)


class TimedTest(FilterFunction):
    """The filters' `match` or `search`, which as the library has them would never give up on a text."""

    arg_types = Match.arg_types
    return_type = Match.return_type

    def __init__(self, is_search: bool) -> None:
        self._is_search = is_search

    def __call__(self, text: object, written: object) -> bool:
        """The `BadSetting` that it may raise has no path."""
        pattern = _compiled(written) if isinstance(written, str) else None
        if pattern is None or not isinstance(text, str):
            return False
        return bool(pattern.search(text) if self._is_search else pattern.fullmatch(text))


@lru_cache(maxsize=256)
def _compiled(written: str) -> Pattern | None:
    """By the RFC, a pattern that is not valid matches nothing."""
    try:
        return Pattern(map_re(written), ())
    except BadSetting:
        return None


class FilterTest:
    def __init__(self, selector: FilterSelector) -> None:
        self._selector = selector
        self._for_elements: dict[str, Expression] = {}

    @cached_property
    def _reads_the_root(self) -> bool:
        return "$" in str(self._selector)

    @cached_property
    def _equality(self) -> tuple[str, object] | None:
        """The key and the value of `@.key == value`, which most filters are and the library is slow at."""
        test = self._selector.expression.expression
        if not (isinstance(test, ComparisonExpression) and test.operator == "=="):
            return None
        if not (isinstance(test.left, RelativeFilterQuery) and isinstance(test.right, _PLAIN_LITERALS)):
            return None
        selectors = [selector for segment in test.left.query.segments for selector in segment.selectors]
        if len(selectors) == 1 and isinstance(selectors[0], NameSelector):
            return selectors[0].name, test.right.value
        return None

    def passes(self, candidates: Matches, records: Matches) -> list[object]:
        """Returns whether each candidate passes. `$` in the filter is the candidate's record."""
        if self._equality and candidates.source.text_key is None:
            key, wanted = self._equality
            values = (value.get(key) if type(value) is dict else None for value in candidates.values)
            return [value == wanted and type(value) is not bool for value in values]
        evaluate = self._expression(candidates.source.text_key).evaluate
        context, results = FilterContext(env=self._selector.env, current={}, root={}), []
        for index, value in enumerate(candidates.values):
            context.current = value
            if self._reads_the_root:
                context.root = records.values[candidates.records[index]]
            results.append(evaluate(context))
        return results

    def _expression(self, text_key: str | None) -> Expression:
        if text_key is None:
            return self._selector.expression
        if text_key not in self._for_elements:
            self._for_elements[text_key] = _rewritten(
                self._selector.expression, lambda v: unwrap(v, text_key)[0]
            )
        return self._for_elements[text_key]


class _OneValue(FilterQuery):
    """A query whose result is compared, so that an element stands for its text."""

    def __init__(self, inner: FilterQuery, single: Callable[[Any], Any]) -> None:
        super().__init__(inner.token, inner.query)
        self._inner, self._single = inner, single

    def evaluate(self, context: FilterContext) -> object:
        found = self._inner.evaluate(context)
        if isinstance(found, JSONPathNodeList) and len(found) == 1:
            node = copy(found[0])
            node._value = self._single(node.value)
            return JSONPathNodeList([node])
        return found


def _rewritten(expression: Expression, single: Callable[[Any], Any], is_compared: bool = False) -> Expression:
    if isinstance(expression, FilterQuery):
        return _OneValue(expression, single) if is_compared else expression
    rewritten = copy(expression)
    compares = isinstance(expression, ComparisonExpression)
    for name in _OPERANDS:
        if isinstance(operand := getattr(expression, name, None), Expression):
            setattr(rewritten, name, _rewritten(operand, single, compares))
    if isinstance(rewritten, FunctionExtension) and rewritten.name in ("match", "search"):
        rewritten.args = [_rewritten(argument, single, True) for argument in rewritten.args]
    return rewritten
