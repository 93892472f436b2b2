"""Works out what to offer for an unknown name."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import Any, NamedTuple

from gdlint.analysis.spelling import Speller, differs_only_in_case
from gdlint.core.finding import Address, Finding, Fix, Id, Related, path_in
from gdlint.core.symbols import Namespace, Unknown
from gdlint.documents.edits import Replace
from gdlint.documents.paths import Place
from gdlint.language.message import Message


class _Suggestion(NamedTuple):
    namespace: Namespace
    meant: Id
    help: Message


def did_you_mean(name: Id) -> Message:
    return Message("did you mean {name!r}?", name=name)


def change_to(at: Address, value: object, safe: bool = False) -> Fix:
    file = at.file if isinstance(at, Place) else None
    return Fix(Message("Change to {name!r}", name=value), [Replace(path_in(at), value)], safe, file)


def unknown_choice(written: str, choices: list[str]) -> Message:
    """Returns the help for a word that is not one of a fixed few."""
    nearest = Speller(choices).nearest(written)
    return did_you_mean(nearest) if nearest else Message("choose from {choices!r}", choices=choices)


def with_suggestion(finding: Finding, unknown: Unknown) -> Finding:
    """Returns the finding with the nearest id as its help and first fix, or as it is if nothing is near."""
    best = next(_suggestions(unknown), None) if unknown.is_shown else None
    if best is None:
        return finding
    number = best.namespace.find(best.meant)
    assert number is not None
    related = [Related(best.namespace.address(number), Message("{name!r} is defined here", name=best.meant))]
    return finding._replace(
        help=best.help, related=related, fixes=[*_fixes(unknown, best.meant), *finding.fixes]
    )


def _fixes(unknown: Unknown, meant: Id) -> list[Fix]:
    name, column, index = unknown.name, unknown.references.column, unknown.position
    is_safe = len(unknown.near) == 1 and differs_only_in_case(str(name), str(meant))
    if isinstance(name, tuple) and isinstance(meant, tuple) and column.field_addresses:
        fields = zip(column.field_addresses(index), name, meant, strict=True)
        (at, right), *others = [(at, right) for at, written, right in fields if written != right]
        return [] if others or at is None else [change_to(at, right, is_safe)]
    written = column.written_form(index, meant) if column.written_form else meant
    return [] if written is None else [change_to(column.address(index), written, is_safe)]


def _suggestions(unknown: Unknown) -> Iterator[_Suggestion]:
    """Yields the best first."""
    name, spaces = unknown.name, unknown.references.namespaces
    for space in spaces:
        for meant in filter(space.index.positions.__contains__, _other_types(name)):
            help = Message("did you mean {meant!r}? Text never matches a number", meant=meant)
            if isinstance(name, str) and name != name.strip():
                help = Message("did you mean {meant!r}? Delete the spaces round it", meant=meant)
            elif isinstance(name, str) and not name.isascii():
                help = Message("did you mean {meant!r}? These digits are full-width", meant=meant)
            yield _Suggestion(space, meant, help)
    case_slips_first = sorted(
        unknown.near, key=lambda near: not differs_only_in_case(str(name), str(near[1]))
    )
    for space, meant in case_slips_first:
        yield _Suggestion(space, meant, did_you_mean(meant))
    for space in spaces:
        head, *rest = name if isinstance(name, tuple) else (space.index.matching.qualified(name),)
        if isinstance(head, str) and (nearest := space.speller.nearest(head)):
            meant = (nearest, *rest) if rest else nearest
            if space.find(meant) is not None:
                yield _Suggestion(space, meant, did_you_mean(meant))


def _other_types(name: Id) -> list[Id]:
    """Returns the id with a number written as text, or the other way round."""
    if isinstance(name, tuple):
        options: list[list[Any]] = [[field, *_other_types(field)] for field in name]
        return list(islice(product(*options), 1, 16))
    if isinstance(name, int):
        return [str(name)]
    return [int(name)] if re.fullmatch(r"\s*-?[0-9０-９]{1,30}\s*", name) else []
