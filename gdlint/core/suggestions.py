"""What to offer for an unknown name."""

import re

from gdlint.core.finding import Finding, Fix, Id, Related, Replace
from gdlint.core.spelling import Speller, differs_only_in_case
from gdlint.core.symbols import Unknown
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
    other_type = _other_type(name)
    for space in unknown.references.namespaces:
        meant: Id | None = None
        if other_type in space.numbers and other_type is not None:
            meant = other_type
            help = Message("{name!r} and {meant!r} differ: text is never a number", name=name, meant=meant)
        elif isinstance(name, str) and (not unknown.near or space in dict(unknown.near)):
            meant = space.speller.nearest(name)
            help = did_you_mean(meant or "")
        if meant is not None:
            safe = len(unknown.near) == 1 and differs_only_in_case(str(name), str(meant))
            fix = change_to(unknown.references.column.path_of(unknown.place), meant, safe)
            defined = Message("{name!r} is defined here", name=meant)
            related = [Related(space.path(space.numbers[meant]), defined)]
            return finding._replace(help=help, related=related, fixes=[fix, *finding.fixes])
    return finding


def _other_type(name: Id) -> Id | None:
    if isinstance(name, int):
        return str(name)
    return int(name) if isinstance(name, str) and re.fullmatch(r"-?[0-9]{1,30}", name) else None
