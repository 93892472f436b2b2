"""A slot is a place at the cursor where an id may be typed."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from gdlint.core.finding import Id
from gdlint.core.symbols import Namespace
from gdlint.documents.edits import TextEdit
from gdlint.documents.paths import Offsets
from gdlint.documents.text import PLACEHOLDER, Probe, TextDocument, word_at
from gdlint.editing.occurrences import readable_designs, uses
from gdlint.editing.trial import with_files
from gdlint.engine.design import Design
from gdlint.engine.file import File
from gdlint.engine.unit import Unit

NAME_IN_CONDITION = re.compile(r"[\w.]*")


class Typing(NamedTuple):
    """This is a value that is being typed."""

    document: TextDocument
    offset: int
    probe: Probe
    probed: File
    """This is the file made readable, with the placeholder for that value."""

    @property
    def text(self) -> str:
        return self.document.text[slice(*self.probe.content)]

    @property
    def cursor(self) -> int:
        """This is the cursor's index in `text`."""
        return self.offset - self.probe.content.start

    def target(self, piece: Offsets | None = None) -> "Target":
        """Returns the whole value, or a piece of its text, as the place to type an id."""
        write = partial(self.document.completion, self.probe, piece=piece)
        return Target(self.text[piece.start if piece else 0 : self.cursor], write)


class Target(NamedTuple):
    typed: str
    """This is the part of the name that is before the cursor."""
    write: Callable[[object], TextEdit]


class Slot(NamedTuple):
    design: Design
    namespaces: Sequence[Namespace]
    target: Target
    before: tuple[object, ...] = ()
    """These are the values of the id's earlier fields. None stands for one that is missing."""
    written_form: Callable[[Id], Id | None] | None = None
    """It gives what must be typed to mean an id, if that is not the id itself."""
    words: Mapping[str, Id] = {}
    """These other words stand for ids here."""


def slots_of_kind(unit: Unit, typing: Typing) -> Iterator[Slot]:
    """Yields the slots of a built-in kind, whose model finds the placeholder as a reference."""
    probed = typing.probed
    if not probed.kind:
        return
    for design in readable_designs(with_files(unit, [probed]), probed.file_path):
        if design.kind is not probed.kind:
            continue
        for references in design.model.references_in(probed.file_path):
            if any(uses(design, references, {PLACEHOLDER}.__contains__)):
                is_piece = references.column.is_in_condition
                piece = word_at(typing.text, typing.cursor, NAME_IN_CONDITION) if is_piece else None
                yield Slot(design, references.namespaces, typing.target(piece))
