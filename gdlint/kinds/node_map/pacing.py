"""Reads `pacing`. A rule with a faulty part is left out, so whatever the others prove still holds."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from math import ceil, floor

from gdlint.core.finding import Finding, Id
from gdlint.core.model import SchemaModel, exact
from gdlint.core.symbols import Column
from gdlint.documents.paths import KEY, Path
from gdlint.kinds.node_map.constraints import (
    COMBAT,
    NON_COMBAT,
    SAME_TYPE,
    Ban,
    Constraint,
    Fixed,
    Problem,
    Quota,
    Share,
    Streak,
)
from gdlint.kinds.node_map.proofs import Verdict, prove
from gdlint.language.message import Message

REST_ON_COMBAT = (COMBAT, NON_COMBAT, "combatPercent", "mixedFrom")


class Pacing:
    def __init__(self, model: SchemaModel) -> None:
        self._model, self._symbols = model, model.symbols
        self.data = data = model.data.get("pacing") or {}
        self.layers: int | None = data.get("layers")
        names = Column(data.get("types") or [], lambda index: ("pacing", "types", index))
        self.types = self._symbols.define(Message("node type"), names)
        self.types.complete = data.get("types") is not None
        self.combat = self._type_set(("pacing", "combat"), data.get("combat"))
        usable = {key: data[key] for key in data if self.combat is not None or key not in REST_ON_COMBAT}
        self.mixed_from: int | None = usable.get("mixedFrom")
        self.combat_percent = self._read_percent(usable.get("combatPercent"))
        self.streaks = [
            Streak(("pacing", key), key, usable[key])
            for key in (SAME_TYPE, COMBAT, NON_COMBAT)
            if usable.get(key) is not None
        ]
        self._read_fixed()
        self._read_bans()
        self._read_quotas()

    def _type_set(self, path: Path, names: list[Id | None] | None) -> frozenset[int] | None:
        if names is None:
            return None
        references = self._symbols.refer(Column(names, lambda index: (*path, index)), self.types)
        if references.in_doubt:
            return None
        return frozenset(number for number in references.targets if number is not None)

    def _read_percent(self, bounds: list[float | None] | None) -> tuple[Fraction, Fraction] | None:
        least, most = bounds or (None, None)
        if least is None or most is None:
            return None
        if least > most:
            message = Message(
                '"combatPercent" runs backwards, from {least} to {most}', least=least, most=most
            )
            help = Message("put the lower first")
            self._model.reject(Finding(("pacing", "combatPercent"), message, help, leaves_unjudged=True))
            return None
        return Fraction(exact(least)), Fraction(exact(most))

    def _read_layer(self, path: Path, written: int | str | None, *, may_be_past_end: bool) -> int | None:
        if written is None or self.layers is None:
            return written if isinstance(written, int) and written >= 0 else None
        if isinstance(written, str):
            layer = self.layers * Fraction(written.strip("%\n")) // 100
        else:
            layer = written + self.layers if written < 0 else written
        if layer >= 0 and (may_be_past_end or layer < self.layers):
            return layer
        self._model.reject(self.no_such_layer(path, written))
        return None

    def no_such_layer(self, path: Path, written: int | str) -> Finding:
        count = self.layers or 0
        return Finding(
            path,
            Message(
                "there is no layer {layer!r} in a map of {count:layer|layers}", layer=written, count=count
            ),
            Message('layers count from 0, so the last is {last}; correct this, or "layers"', last=count - 1),
            subject=written,
        )

    def _read_fixed(self) -> None:
        self.fixed: list[Fixed] = []
        layers = []
        for index, record in enumerate(self.data.get("fixed") or []):
            path = ("pacing", "fixed", index)
            layer = self._read_layer((*path, "layer"), record.get("layer"), may_be_past_end=False)
            types = self._type_set((*path, "types"), record.get("types"))
            layers.append(layer)
            if layer is not None and types:
                self.fixed.append(Fixed(path, layer, types))
        self.fixed_layers = frozenset(layer for layer in layers if layer is not None)
        lost = (index for index, layer in enumerate(layers) if layer is None)
        has_lost_layer = any(
            self.layers is None or self._model.is_in_doubt(("pacing", "fixed", index, "layer"))
            for index in lost
        )
        self.knows_free_layers = not has_lost_layer and self.data.get("fixed", []) is not None
        """It is False where a fault hides a fixed layer, which could then be any."""

    def _read_bans(self) -> None:
        records = self.data.get("banned") or []
        names = Column(
            [record.get("type") for record in records], lambda index: ("pacing", "banned", index, "type")
        )
        self.bans: list[Ban] = []
        for index, banned in enumerate(self._symbols.refer(names, self.types).targets):
            path = ("pacing", "banned", index)
            before = self._read_layer((*path, "before"), records[index].get("before"), may_be_past_end=True)
            if banned is not None and before is not None:
                self.bans.append(Ban(path, banned, before))

    def _read_quotas(self) -> None:
        written = self.data.get("quota") or {}
        keys = list(written)
        names = Column(keys, lambda index: ("pacing", "quota", keys[index], KEY))
        types = self._symbols.refer(names, self.types, as_text=True).targets
        self.quotas = [
            Quota(("pacing", "quota", key), limited, written[key])
            for key, limited in zip(keys, types, strict=True)
            if limited is not None and written[key] is not None and self.knows_free_layers
        ]

    def names(self, types: Iterable[int]) -> list[Id | None]:
        return [self.types.name(number) for number in sorted(types)]

    @cached_property
    def problem(self) -> Problem | None:
        if self.layers is None or not self.types.defined or self.types.hidden:
            return None
        shares = []
        if self.combat_percent:
            least, most = (percent * self.layers / 100 for percent in self.combat_percent)
            shares = [Share(("pacing", "combatPercent"), ceil(least), floor(most))]
        constraints: list[Constraint] = [*self.fixed, *self.bans, *self.streaks, *self.quotas, *shares]
        combat = self.combat or frozenset()
        return Problem(self.layers, tuple(self.types.defined), combat, self.fixed_layers, tuple(constraints))

    @cached_property
    def verdict(self) -> Verdict:
        return prove(self.problem) if self.problem else Verdict()
