"""Which panels can the player leave again?"""

from collections.abc import Callable
from functools import cached_property
from unicodedata import normalize

from gdlint.analysis.graph import Edge, Graph, Parents, known_edges
from gdlint.analysis.spelling import is_near_miss
from gdlint.core.blame import last_groups
from gdlint.core.finding import Finding
from gdlint.kinds.ui_graph.model import UiGraph
from gdlint.language.message import NO_WORDS


class WayBack:
    """The graph of every move has a node for each screen, one for closing each dialog, and one for
    the buttons that every screen has."""

    def __init__(self, ui: UiGraph) -> None:
        self._ui = ui
        self._count = len(ui.ids)

    @cached_property
    def panels(self) -> list[int]:
        """These are the reachable panels that need a way back, shallowest first."""
        ui = self._ui
        if "back" not in ui.actions:
            return []
        passed = {*ui.hubs, *ui.doubtful_levels}
        return [screen for screen in ui.reachable if screen not in passed and self.is_panel(screen)]

    def is_panel(self, screen: int) -> bool:
        """Returns False for a dialog, which closes by itself, and for an entry, which the game closes."""
        return self._ui.kinds[screen] not in ("dialog", None) and self._ui.entries[screen] is False

    def would_lack_back_edge(self, screen: int) -> bool:
        """Returns whether a screen needs a back edge once the player can reach it."""
        ui = self._ui
        if "back" not in ui.actions or self._has_global_back_edge:
            return False
        return self.is_panel(screen) and ui.levels[screen] != 0 and screen not in self.back_edges

    @cached_property
    def _has_global_back_edge(self) -> bool:
        return any(self._ui.actions[index] in ("back", None) for index in self._ui.global_edges)

    @cached_property
    def back_edges(self) -> dict[int | None, int | None]:
        """This says where each screen goes back to. An edge whose action is faulty may be a back edge."""
        ui = self._ui
        edges = zip(ui.sources, ui.targets, ui.actions, strict=True)
        return {source: target for source, target, action in edges if action == "back" or action is None}

    @cached_property
    def mistyped_back_edges(self) -> dict[int | None, int]:
        """This gives, by its source, the index of an edge whose action is nearly `back`."""
        ui = self._ui
        typos = {
            action
            for action in set(ui.actions) - {"back"}
            if action and (is_near_miss(action, "back") or normalize("NFKC", action) == "back")
        }
        return {ui.sources[index]: index for index, action in enumerate(ui.actions) if action in typos}

    @cached_property
    def without_back_edge(self) -> list[int]:
        if self._has_global_back_edge or self._lost_back_edge:
            return []
        return [panel for panel in self.panels if panel not in self.back_edges and panel in self._safe]

    def traps(self, is_shown: Callable[[list[int]], bool]) -> list[list[int]]:
        """Returns the groups of panels that reach no hub, and lead to no trap that the user is shown."""
        if self._back_edges_lead_home():
            return []
        trapped = {panel for panel in self.panels if panel not in self._safe}
        if not trapped or self._lost_back_edge:
            return []

        def panels_in(group: list[int]) -> list[int]:
            return [node for node in group if node in trapped]

        def excuses(group: list[int]) -> bool:
            if panels := panels_in(group):
                return is_shown(panels)
            return any(self._has_other_shown_fault(node) for node in group if node < self._count)

        groups = last_groups(self._moves, self._moves.search(trapped), excuses)
        return [panels for panels in map(panels_in, groups) if panels]

    def _has_other_shown_fault(self, screen: int) -> bool:
        """Returns whether a screen may be the real trap, but is reported for something else first."""
        ui = self._ui
        if ui.kinds[screen] == "dialog" or ui.entries[screen]:
            return False
        if screen in ui.reachable or screen in ui.doubtful:
            return True
        rule_name = "orphan-screen" if screen in self._orphans else "unreachable-screen"
        return ui.excuses(rule_name, Finding(ui.screens.path(screen), NO_WORDS))

    @cached_property
    def _orphans(self) -> set[int]:
        return set(self._ui.orphans)

    def _back_edges_lead_home(self) -> bool:
        """This is true of most designs, and far cheaper to show than to search every move."""
        home: set[int | None] = set(self._ui.hubs)
        back_edges = self.back_edges
        for panel in self.panels:
            if back_edges.get(panel) not in home:
                return False
            home.add(panel)
        return True

    @cached_property
    def _lost_back_edge(self) -> bool:
        """This says whether a fault hides which screen a back edge leaves."""
        ui = self._ui
        return any(
            ui.sources[index] is None and ui.actions[index] in ("back", None) for index in ui.unclear_edges
        )

    @cached_property
    def _safe(self) -> Parents:
        """These are the nodes that can reach a hub, or that a fault elsewhere may be hiding one from."""
        ui = self._ui
        unclear = [ui.sources[index] for index in ui.unclear_edges if ui.targets[index] is None]
        exits = [*ui.hubs, *ui.doubtful_levels, *(screen for screen in unclear if screen is not None)]
        return Graph(2 * self._count + 1, ((target, source) for source, target in self._edges)).search(exits)

    @cached_property
    def _moves(self) -> Graph:
        return Graph(2 * self._count + 1, self._edges)

    @cached_property
    def _edges(self) -> list[Edge]:
        ui, anywhere = self._ui, 2 * self._count
        sources, targets = ui.sources.copy(), ui.targets.copy()
        for index in ui.global_edges:
            sources[index] = anywhere
        extra = [(screen, anywhere) for screen in ui.screens.defined] if ui.global_edges else []
        if "dialog" in ui.kinds or None in ui.kinds:
            closing = [
                self._count + screen if kind in ("dialog", None) else screen
                for screen, kind in enumerate(ui.kinds)
            ]
            for index, target in enumerate(targets):
                if target is not None and ui.actions[index] == "back":
                    targets[index] = closing[target]
            extra += [(node, dialog) for dialog, node in enumerate(closing) if node != dialog]
            extra += [(closing[to], closing[opener]) for opener, to in ui.opens.edges() if closing[to] != to]
        return known_edges(sources, targets) + extra
