"""Holds rules that every kind shares, written on the symbol table."""

import json
from collections.abc import Iterator

from gdlint.core.finding import Finding, Related
from gdlint.core.model import Model
from gdlint.core.rule import Severity, rule
from gdlint.core.suggestions import with_suggestion
from gdlint.core.symbols import UNKNOWN_REFERENCE, Unknown
from gdlint.language.message import NO_WORDS, Message

_SHOP = """{"screens": [{"id": "home", "level": 0}, {"id": "shop", "level": 1}],
 "edges": [{"from": "home", "to": "shop"}]}"""
_OPEN = '{"from": "home", "to": "shop"}'


@rule(Severity.ERROR, bad=_SHOP.replace("1", '"1"'), mend=('"1"', "1"))
def invalid_shape(model: Model) -> Iterator[Finding]:
    """A value has the wrong type or range, or a required key is missing. Other rules pass over it."""
    yield from model.shape_faults


@rule(Severity.WARNING, bad=_SHOP.replace("1}", '1, "knid": "dialog"}'), mend=("knid", "kind"))
def misspelled_key(model: Model) -> Iterator[Finding]:
    """An unknown key is nearly an optional one, so its value is silently not used."""
    yield from model.misspellings


@rule(
    Severity.ERROR,
    bad=_SHOP.replace("1}", '1}, {"id": "shop", "level": 2}'),
    mend=(', {"id": "shop", "level": 2}', ""),
)
def duplicate_id(model: Model) -> Iterator[Finding]:
    """Two records share an id, so a reference to it could mean either. The first one counts."""
    for space in model.symbols.namespaces:
        for later, first in space.repeats():
            yield Finding(
                space.address(later),
                Message("{noun} {name!r} is defined twice", noun=space.noun, name=space.name(later)),
                Message("delete one of the two, or rename it"),
                [Related(space.address(first), Message("first defined here"))],
                subject=space.name(later),
            )


@rule(Severity.ERROR, bad=_SHOP.replace('"to": "shop"', '"to": "shpo"'), mend=("shpo", "shop"))
def unknown_reference(model: Model) -> Iterator[Finding]:
    """A value names a record that does not exist: a typo, or something that was renamed or deleted."""
    # By address, as selectors that overlap may find one value twice.
    found = {unknown.at: unknown for unknown in model.symbols.unknown if unknown.rule == UNKNOWN_REFERENCE}
    for unknown in found.values():
        yield _unknown_name(model, unknown) if unknown.is_shown else unknown.finding(NO_WORDS)


def _unknown_name(model: Model, unknown: Unknown) -> Finding:
    name, spaces = unknown.name, unknown.references.namespaces
    noun = spaces[0].noun
    for space in spaces[1:]:
        noun = Message("{one} or {other}", one=noun, other=space.noun)
    message = Message("there is no {noun} {name!r}", noun=noun, name=name)
    help = Message("define {name!r}, or correct this reference", name=name)
    finding = with_suggestion(unknown.finding(message, help), unknown)
    if unknown.near:
        return finding
    for other in reversed(model.symbols.namespaces):
        # An id that also refers to another table is no news to itself.
        if name in other.index.positions and other.address(other.numbers[name]) != unknown.at:
            if any(str(other.noun) == str(space.noun) for space in spaces):
                message = Message("{unknown} in this file, and each file has its own ids", unknown=message)
            else:
                message = Message(
                    "{unknown}, though {noun} {name!r} exists", unknown=message, noun=other.noun, name=name
                )
            defined = Related(
                other.address(other.numbers[name]), Message("{name!r} is defined here", name=name)
            )
            return finding._replace(message=message, related=[defined])
    return finding


@rule(Severity.WARNING, bad=_SHOP.replace(_OPEN, f"{_OPEN}, {_OPEN}"), mend=(f", {_OPEN}", ""))
def duplicate_edge(model: Model) -> Iterator[Finding]:
    """An edge repeats another in every field. Often it was pasted and never edited."""
    for key, (edges, sources, targets) in model.edge_lists.items():
        if len(set(zip(sources, targets, strict=True))) == len(edges):
            continue
        # Two faulty edges may differ in what was lost.
        faulty = {fault.path[:2] for fault in model.shape_faults}
        firsts: dict[str, int] = {}
        for index, edge in enumerate(edges):
            first = firsts.setdefault(json.dumps(edge, sort_keys=True), index)
            if first != index and (key, index) not in faulty:
                source, target = edge["from"], edge["to"]
                yield Finding(
                    (key, index, "to"),
                    Message(
                        "the edge from {source!r} to {target!r} is written twice",
                        source=source,
                        target=target,
                    ),
                    Message("delete one of the two, or change what should differ"),
                    [Related((key, first, "to"), Message("first written here"))],
                    subject=(source, target),
                )
