"""Models pools of rewards, and the builds that draw on them. Each is known by its index in its list."""

from bisect import bisect_left
from fractions import Fraction
from functools import cached_property
from math import perm
from typing import NamedTuple

from gdlint.core.finding import Finding, Related
from gdlint.core.model import SchemaModel
from gdlint.core.report import rounded
from gdlint.core.symbols import Namespace
from gdlint.language.message import Message


class Odds(NamedTuple):
    """This is a build's luck over a run. Picks count from 0, and each takes a useful item out of the pool.

    So the chance never rises from pick to pick, and never falls with more useful items.
    """

    size: int
    useful: int
    offer: int
    picks: int

    def hit_percent(self, pick: int) -> Fraction:
        left = self.size - pick
        useless = left - max(self.useful - pick, 0)
        return 100 - Fraction(100 * perm(useless, self.offer), perm(left, self.offer))

    def curve(self) -> list[Fraction]:
        return [self.hit_percent(pick) for pick in range(self.picks)]

    def first_pick_under(self, percent: Fraction | int) -> int:
        return bisect_left(range(self.picks), True, key=lambda pick: self.hit_percent(pick) < percent)

    def useful_needed(self, percent: Fraction | int) -> int:
        """Returns the fewest useful items that keep every pick at a percentage, in a pool of this size."""
        last = self.picks - 1
        return bisect_left(
            range(self.size), percent, key=lambda useful: self._replace(useful=useful).hit_percent(last)
        )


class RewardPool(SchemaModel):
    shared_fields = ("pools.size",)

    def read(self) -> None:
        self.pools = self.define(Message("pool"), "pools")
        self.builds = self.define(Message("build"), "builds")
        self.ids = self.builds.definitions.names
        self.pool_of = self.symbols.refer(self.column("builds", "pool"), self.pools).targets
        self.offer: int | None = self.data.get("offer")
        self.picks: int | None = self.data.get("picks")
        self.sizes: list[int | None] = self.values("pools", "size")
        self.useful: list[int | None] = self.values("builds", "useful")
        self.complete = all(map(self.has, ("offer", "picks", "pools", "builds")))
        self._drop_excess_useful()
        self._drop_small_pools()

    def _drop_excess_useful(self) -> None:
        for build, (pool, useful) in enumerate(zip(self.pool_of, self.useful, strict=True)):
            if pool is None or (size := self.sizes[pool]) is None or useful is None or useful <= size:
                continue
            self.useful[build] = None
            self.reject(
                Finding(
                    ("builds", build, "useful"),
                    Message(
                        '"useful" is {useful}, but pool {pool!r} has only {size:item|items}',
                        useful=useful,
                        pool=self.pools.name(pool),
                        size=size,
                    ),
                    Message("count only the items of that pool, or correct its size"),
                    [Related(("pools", pool, "size"), Message("the size of the pool"))],
                    subject=useful,
                )
            )

    def _drop_small_pools(self) -> None:
        if self.offer is None or self.picks is None:
            return
        needed = self.offer + self.picks - 1
        for pool, size in enumerate(self.sizes):
            if size is not None and size < needed:
                self.sizes[pool] = None
                self.reject(
                    Finding(
                        ("pools", pool, "size"),
                        Message(
                            "a pool of {size:item|items} cannot show {offer:choice|choices} "
                            "for {picks:pick|picks}: that takes {needed}",
                            size=size,
                            offer=self.offer,
                            picks=self.picks,
                            needed=needed,
                        ),
                        Message('add items to the pool, or lower "offer" or "picks"'),
                        [Related(("offer",), Message("the choices shown at each pick"))],
                        leaves_unjudged=True,
                    )
                )

    @cached_property
    def odds(self) -> dict[int, Odds]:
        """There are odds for each build whose figures are all in good shape."""
        if self.offer is None or self.picks is None:
            return {}
        return {
            build: Odds(size, useful, self.offer, self.picks)
            for build in self.builds.defined
            if (pool := self.pool_of[build]) is not None
            and (size := self.sizes[pool]) is not None
            and (useful := self.useful[build]) is not None
        }

    def describe(self, namespace: Namespace, number: int) -> list[Message]:
        if namespace is self.pools:
            builds = [self.ids[build] for build in self.builds.defined if self.pool_of[build] == number]
            return [
                Message("Drawn on by: {builds!r}", builds=builds) if builds else Message("No build uses it.")
            ]
        if number not in self.odds:
            return []
        chances = [f"{rounded(percent, 1)}%" for percent in self.odds[number].curve()]
        return [Message("The chance of a useful offer, pick by pick: {chances:chain}", chances=chances)]
