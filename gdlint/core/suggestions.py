"""What to offer for an unknown name."""

import re
from collections.abc import Iterator
from itertools import islice, product
from typing import Any

from gdlint.core.finding import Finding, Fix, Id, Related, Replace
from gdlint.core.spelling import Speller, differs_only_in_case
from gdlint.core.symbols import Namespace, Unknown
from gdlint.language.message import Message
from gdlint.syntax.paths import Path


def did_you_mean(name: Id) -> Message:
    return Message("did you mean {name!r}?", name=name)


def change_to(path: Path, value: object, safe: bool = False) -> Fix:
    return Fix(Message("Change to {name!r}", name=value), [Replace(path, value)], safe)


def unknown_choice(written: str, choices: list[str]) -> Message:
    """Help for a word that is not one of a fixed few."""
    nearest = Speller(choices).nearest(written)
    return did_you_mean(nearest) if nearest else Message("choose from {choices!r}", choices=choices)


def with_suggestion(finding: Finding, unknown: Unknown) -> Finding:
    """The finding with the nearest id as its help and first fix, or as it is if nothing is near."""
    name, finding = unknown.name, finding._replace(subject=unknown.name)
    space, meant, help = next(_suggestions(unknown), (None, None, None))
    if space is None or meant is None:
        return finding
    safe = len(unknown.near) == 1 and differs_only_in_case(str(name), str(meant))
    fixes = [change_to(unknown.references.column.path_of(unknown.place), meant, safe)]
    if isinstance(name, tuple) and isinstance(meant, tuple):
        # Such a reference's path is that of its first field.
        fixes = [change_to(unknown.path, meant[0], safe)] if name[1:] == meant[1:] else []
    related = [Related(space.path(space.numbers[meant]), Message("{name!r} is defined here", name=meant))]
    return finding._replace(help=help, related=related, fixes=[*fixes, *finding.fixes])


def _suggestions(unknown: Unknown) -> Iterator[tuple[Namespace, Id, Message]]:
    """The best first."""
    name = unknown.name
    for space in unknown.references.namespaces:
        for meant in filter(space.numbers.__contains__, _other_types(name)):
            yield space, meant, Message("did you mean {meant!r}? Text never matches a number", meant=meant)
    for space, meant in sorted(
        unknown.near, key=lambda near: not differs_only_in_case(str(name), str(near[1]))
    ):
        yield space, meant, did_you_mean(meant)
    head, *rest = name if isinstance(name, tuple) else (name,)
    for space in unknown.references.namespaces:
        if isinstance(head, str) and (nearest := space.speller.nearest(head)):
            meant = (nearest, *rest) if rest else nearest
            if meant in space.numbers:
                yield space, meant, did_you_mean(meant)


def _other_types(name: Id) -> list[Id]:
    """The id with a number written as text, or the other way round."""
    if isinstance(name, tuple):
        options: list[list[Any]] = [[field, *_other_types(field)] for field in name]
        return list(islice(product(*options), 1, 16))
    if isinstance(name, int):
        return [str(name)]
    return [int(name)] if re.fullmatch(r"\s*-?[0-9]{1,30}\s*", name) else []
