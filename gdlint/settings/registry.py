"""Every rule there is. Kinds may share a rule's name, and users see such rules as one."""

from collections.abc import Iterator
from functools import lru_cache

from gdlint.analysis.spelling import Speller
from gdlint.core import common_rules, ignores, syntax_rules
from gdlint.core.rule import Rule, rules_in
from gdlint.core.suggestions import did_you_mean
from gdlint.kinds import KINDS
from gdlint.language.message import Message
from gdlint.tables import TABLES

SYNTAX_RULES = rules_in(syntax_rules)
COMMON_RULES = rules_in(common_rules)
EVERY_KIND = "every kind"


def all_rules() -> Iterator[tuple[str, Rule]]:
    """Yields each rule with the name of its kind. A kind's rules are imported only once they are reached."""
    for rule in (*SYNTAX_RULES, *COMMON_RULES, *rules_in(ignores)):
        yield EVERY_KIND, rule
    for kind in (*KINDS.values(), TABLES):
        for rule in kind.rules:
            yield kind.name, rule


def rules_by_name() -> dict[str, list[tuple[str, Rule]]]:
    merged: dict[str, list[tuple[str, Rule]]] = {}
    for kind, rule in all_rules():
        merged.setdefault(rule.name, []).append((kind, rule))
    return merged


@lru_cache(maxsize=256)
def find_rule(name: str) -> Rule | None:
    return next((rule for _, rule in all_rules() if rule.name == name), None)


def unknown_rule(name: str) -> tuple[Message, Message] | None:
    """Returns the complaint and its help, if no rule has the name."""
    if find_rule(name):
        return None
    nearest = Speller(list(rules_by_name())).nearest(name)
    help = did_you_mean(nearest) if nearest else Message("`gdlint explain` lists the rules")
    return Message("there is no rule {name!r}", name=name), help
