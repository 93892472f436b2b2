"""Models screens, and how the player moves between them. A screen is known by its index in `screens`."""

from fractions import Fraction
from functools import cached_property
from itertools import count
from operator import itemgetter

from gdlint.analysis.graph import Graph, Parents, cheapest_costs, depths, origins, route
from gdlint.core.finding import Finding
from gdlint.core.model import SchemaModel, exact
from gdlint.core.symbols import Namespace, indices_of_none
from gdlint.language.message import LONGEST_CHAIN, Message

EVERY_SCREEN = "*"

Opening = tuple[int, int, int]
"""An opening is an edge's index in `edges`, its source and its target."""


class UiGraph(SchemaModel):
    def read(self) -> None:
        self.screens = self.define(Message("screen"), "screens")
        self.ids = self.screens.definitions.names
        self.levels: list[int | None] = self.values("screens", "level")
        self.entries: list[bool | None] = self.values("screens", "entry", False)
        self.kinds = self.words("screens", "kind")
        self.actions = self.words("edges", "action")
        self._from, self._to = self.edges("edges", self.screens, anywhere=EVERY_SCREEN)
        self.sources, self.targets = self._from.targets, self._to.targets
        for index in self._from.unclear:
            if not self.records("edges")[index]:  # It was no object, so even its action is unknown.
                self.actions[index] = None
        self.hubs = [screen for screen in self.screens.defined if self.levels[screen] == 0]
        self.doubtful_levels = self.in_doubt("screens", "level", self.levels)
        self.complete = bool(self.hubs) and self.has("edges")
        if self.has("clickBudget") and self.has("screens") and not self._has_frequencies():
            message = Message('"clickBudget" cannot be checked, as no screen has a "frequency"')
            help = Message('give screens a "frequency", their uses a day, or delete the budget')
            self.shape_faults.append(Finding(("clickBudget",), message, help))

    def _has_frequencies(self) -> bool:
        return any("frequency" in screen for screen in self.records("screens"))

    @cached_property
    def global_edges(self) -> list[int]:
        """These are the indices of the edges from every screen."""
        names = self._from.column.names
        if EVERY_SCREEN not in names:
            return []
        return [index for index, name in enumerate(names) if name == EVERY_SCREEN]

    @cached_property
    def global_buttons(self) -> list[Opening]:
        """These are the edges that open a screen from every screen. They count as leaving the first hub."""
        if not self.hubs:
            return []
        return [
            (index, self.hubs[0], target)
            for index in self.global_edges
            if (target := self.targets[index]) is not None and self.actions[index] not in ("back", None)
        ]

    @cached_property
    def openings(self) -> list[Opening]:
        """These are the edges that open a screen from one other screen."""
        return [
            (index, source, target)
            for index, action, source, target in zip(count(), self.actions, self.sources, self.targets)
            if action != "back" and action is not None and source is not None and target is not None
        ]

    @cached_property
    def opens(self) -> Graph:
        return Graph(len(self.ids), map(itemgetter(1, 2), self.openings + self.global_buttons))

    @cached_property
    def starts(self) -> list[int]:
        """These are the entries and the hubs that the player can reach. Depth and cost count from these."""
        if not self.complete:
            return []
        entries = [screen for screen in self.screens.defined if self.entries[screen]]
        reached = self.opens.search([self.hubs[0], *entries]) if len(self.hubs) > 1 else self.hubs
        return [*(hub for hub in self.hubs if hub in reached), *entries]

    @cached_property
    def reachable(self) -> Parents:
        return self.opens.search(self.starts)

    @cached_property
    def depth(self) -> dict[int, int]:
        return depths(self.reachable)

    @cached_property
    def doubtful(self) -> Parents:
        """These are screens that a value of the wrong shape might lead to.

        Rules about reach pass over them.
        """
        may_open = [index for index in self._to.unclear if self.actions[index] != "back"]
        if not self.complete or may_open:
            return dict.fromkeys(self.screens.defined)
        seeds = [self.targets[index] for index in self._from.unclear if self.actions[index] != "back"]
        seeds += [
            self.targets[index]
            for index in indices_of_none(self.actions)
            if self.sources[index] in self.reachable or self.sources[index] is None
        ]
        seeds += indices_of_none(self.entries)
        seeds += [screen for screen in self.doubtful_levels if screen < self.hubs[0]]
        return self.opens.search(seed for seed in seeds if seed is not None and self.depth.get(seed) != 0)

    @cached_property
    def unreachable(self) -> list[int]:
        if len(self.reachable) == len(self.screens.numbers):
            return []
        return [
            screen
            for screen in self.screens.defined
            if screen not in self.reachable and screen not in self.doubtful
        ]

    @cached_property
    def orphans(self) -> list[int]:
        # Only an unreachable screen can open an unreachable one.
        opened = {to for screen in self.unreachable for to in self.opens.successors[screen] if to != screen}
        return [screen for screen in self.unreachable if screen not in opened]

    @cached_property
    def unclear_edges(self) -> set[int]:
        """These are the edges whose action or one of whose ends is hidden by another fault."""
        return {*self._from.unclear, *self._to.unclear, *indices_of_none(self.actions)}

    def fanout(self, hub: int) -> list[int]:
        """Returns the other screens that a hub opens, without the buttons that every screen has."""
        opened = self.opens.successors[hub]
        if hub == self.hubs[0]:
            opened = opened[: len(opened) - len(self.global_buttons)]
        return [screen for screen in dict.fromkeys(opened) if screen != hub]

    @cached_property
    def _origin(self) -> dict[int, int]:
        return origins(self.reachable)

    def path_to(self, screen: int) -> list[object]:
        """Returns the ids on a shortest way from a start. Of a long way, the middle is left out."""
        steps = route(self.reachable, screen, longest=LONGEST_CHAIN - 2)
        head = [] if self.depth[steps[0]] == 0 else [self.ids[self._origin[screen]], ...]
        return [*head, *(self.ids[step] for step in steps)]

    @cached_property
    def clicks(self) -> dict[int, int]:
        """This holds the cheapest cost of each reachable screen.

        An edge whose cost is faulty counts one click.
        """
        costs = [1 if cost is None else cost for cost in self.values("edges", "cost", 1)]
        weighted = [
            (source, target, costs[index]) for index, source, target in self.openings + self.global_buttons
        ]
        if not self.starts or all(cost == 1 for _, _, cost in weighted):
            return self.depth
        return cheapest_costs(self.starts, weighted)

    @cached_property
    def uses(self) -> dict[int, Fraction | int]:
        """This holds the daily uses of each reachable screen that has any."""
        frequencies = self.values("screens", "frequency")
        return {screen: exact(frequencies[screen]) for screen in self.reachable if frequencies[screen]}

    @cached_property
    def mean_clicks(self) -> Fraction | None:
        if not self.uses:
            return None
        return Fraction(
            sum(self.clicks[screen] * uses for screen, uses in self.uses.items()), sum(self.uses.values())
        )

    def describe(self, namespace: Namespace, number: int) -> list[Message]:
        if number not in self.reachable:
            return [Message("The player cannot reach this screen.")] if self.complete else []
        depth, clicks = self.depth[number], self.clicks[number]
        return [
            Message(
                "Depth {depth}, {clicks:click|clicks} from a hub or an entry.", depth=depth, clicks=clicks
            ),
            Message("Path: {path!r:chain}", path=self.path_to(number)),
        ]
