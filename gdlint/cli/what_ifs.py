"""Applies the options of `gdlint report` that change a design before it is measured."""

from argparse import Namespace
from collections.abc import Iterable
from typing import NamedTuple

from gdlint.core.report import NotHere, WhatIf
from gdlint.engine.design import Design
from gdlint.language.message import Message, UserError
from gdlint.project.designs import LintedDesign

_OPTIONS = ("team", "pull-in")


class _Asked(NamedTuple):
    option: str
    name: str
    value: str

    def __str__(self) -> str:
        return f"--{self.option} {self.name}={self.value}"


class WhatIfs:
    """Each applies to every design that has what it names, and must apply to one at least."""

    def __init__(self, arguments: Namespace) -> None:
        self._asked = [
            _parse(option, text)
            for option in _OPTIONS
            for text in getattr(arguments, option.replace("-", "_"))
        ]
        self._applied: set[_Asked] = set()
        self._refusals: dict[_Asked, NotHere] = {}

    def apply(self, designs: Iterable[LintedDesign]) -> Iterable[tuple[LintedDesign, list[str]]]:
        """Returns each with the options that changed its model. Its findings and pictures follow."""
        if not self._asked:
            return ((linted, []) for linted in designs)
        # Linked designs are linted together, so all must change before the first is looked at.
        return [(linted, self._change(linted.design)) for linted in designs]

    def _change(self, design: Design) -> list[str]:
        known: dict[str, WhatIf] = getattr(design.kind.module("measures"), "WHAT_IFS", {})
        applied = []
        for asked in self._asked:
            if asked.option not in known:
                continue
            if not design.is_readable:
                # The name may well be there. The report says that the file was not measured.
                self._applied.add(asked)
                continue
            try:
                design.model = known[asked.option](design.model, asked.name, asked.value)
                applied.append(asked)
            except NotHere as refusal:
                self._refusals.setdefault(asked, refusal)
        self._applied.update(applied)
        return list(map(str, applied))

    def refuse_unused(self) -> None:
        for asked in self._asked:
            if asked not in self._applied:
                message = Message("--{option} applies to none of these designs", option=asked.option)
                raise self._refusals.get(asked) or UserError(message)


def _parse(option: str, text: str) -> _Asked:
    equals = max(text.rfind("="), text.rfind("＝"))
    if equals < 1:
        raise UserError(Message("--{option} takes NAME=NUMBER, not {found!r}", option=option, found=text))
    return _Asked(option, text[:equals], text[equals + 1 :])
