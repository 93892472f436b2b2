"""Which panels can the player leave again?"""

from functools import cached_property
from typing import TYPE_CHECKING
from unicodedata import normalize

from gdlint.analysis.graph import Edge, Graph, Parents, known_edges
from gdlint.analysis.spelling import is_near_miss
from gdlint.core.symbols import indices_of_none

if TYPE_CHECKING:
    from gdlint.kinds.ui_graph.model import UiGraph


class WayBack:
    """The graph of every move has a node for each screen, one for closing each dialog, and one for
    the buttons that every screen has."""

    def __init__(self, ui: "UiGraph") -> None:
        self._ui = ui
        self._count = len(ui.ids)

    @cached_property
    def panels(self) -> list[int]:
        """The reachable panels that need a way back, shallowest first."""
        ui = self._ui
        if "back" not in ui.actions:
            return []
        return [
            screen
            for screen in ui.reachable
            if ui.kinds[screen] not in ("dialog", None) and ui.levels[screen] and ui.entries[screen] is False
        ]

    @cached_property
    def back_edges(self) -> dict[int | None, int | None]:
        """Where each screen goes back to. An edge whose action is faulty may be a back edge."""
        ui = self._ui
        edges = zip(ui.sources, ui.targets, ui.actions, strict=True)
        return {source: target for source, target, action in edges if action == "back" or action is None}

    @cached_property
    def mistyped_back_edges(self) -> dict[int | None, int]:
        """By its source, the place of an edge whose action is nearly `back`."""
        ui = self._ui
        typos = {
            action
            for action in set(ui.actions) - {"back"}
            if action and (is_near_miss(action, "back") or normalize("NFKC", action) == "back")
        }
        return {ui.sources[place]: place for place, action in enumerate(ui.actions) if action in typos}

    @cached_property
    def without_back_edge(self) -> list[int]:
        ui = self._ui
        if any(ui.actions[place] in ("back", None) for place in ui.global_edges) or self._lost_back_edge:
            return []
        return [panel for panel in self.panels if panel not in self.back_edges and panel in self._safe]

    @cached_property
    def traps(self) -> list[list[int]]:
        """The groups of panels that reach no hub, and lead to no panel outside themselves."""
        if self._back_edges_lead_home():
            return []
        trapped = {panel for panel in self.panels if panel not in self._safe}
        if not trapped or self._lost_back_edge:
            return []
        ui, moves = self._ui, self._moves
        groups = moves.groups(moves.search(trapped))
        group_of = {node: number for number, group in enumerate(groups) for node in group}
        with_panel = [
            node
            for node in group_of
            if node < self._count and ui.kinds[node] != "dialog" and not ui.entries[node]
        ]
        # All that leads into a group with a panel, from outside it, is not the trap itself.
        marked = {group_of[node] for node in with_panel}
        entrances = [
            node
            for node in group_of
            if any(group_of[to] in marked and group_of[to] != group_of[node] for to in moves.successors[node])
        ]
        upstream = moves.reversed.search(entrances)
        traps = ([node for node in group if node in trapped] for group in groups if group[0] not in upstream)
        return [trap for trap in traps if trap]

    def _back_edges_lead_home(self) -> bool:
        """True of most designs, and far cheaper to show than to search every move."""
        home: set[int | None] = set(self._ui.hubs)
        back_edges = self.back_edges
        for panel in self.panels:
            if back_edges.get(panel) not in home:
                return False
            home.add(panel)
        return True

    @cached_property
    def _lost_back_edge(self) -> bool:
        """Whether a fault hides which screen a back edge leaves."""
        ui = self._ui
        return any(ui.sources[n] is None and ui.actions[n] in ("back", None) for n in ui.unclear_edges)

    @cached_property
    def _safe(self) -> Parents:
        """The nodes that can reach a hub, or that a fault in another place may be hiding one from."""
        ui = self._ui
        unclear = [ui.sources[place] for place in ui.unclear_edges if ui.targets[place] is None]
        exits = [*ui.hubs, *indices_of_none(ui.levels), *(screen for screen in unclear if screen is not None)]
        return Graph(2 * self._count + 1, ((b, a) for a, b in self._edges)).search(exits)

    @cached_property
    def _moves(self) -> Graph:
        return Graph(2 * self._count + 1, self._edges)

    @cached_property
    def _edges(self) -> list[Edge]:
        ui, anywhere = self._ui, 2 * self._count
        sources, targets = ui.sources.copy(), ui.targets.copy()
        for place in ui.global_edges:
            sources[place] = anywhere
        extra = [(screen, anywhere) for screen in ui.screens.defined] if ui.global_edges else []
        if "dialog" in ui.kinds or None in ui.kinds:
            closing = [self._count + n if kind in ("dialog", None) else n for n, kind in enumerate(ui.kinds)]
            for place, target in enumerate(targets):
                if target is not None and ui.actions[place] == "back":
                    targets[place] = closing[target]
            extra += [(node, dialog) for dialog, node in enumerate(closing) if node != dialog]
            extra += [(closing[to], closing[opener]) for opener, to in ui.opens.edges() if closing[to] != to]
        return known_edges(sources, targets) + extra
