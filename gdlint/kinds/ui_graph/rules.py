from collections.abc import Iterator
from heapq import nlargest

from gdlint.analysis.graph import origins
from gdlint.core.finding import MAX_RELATED, Finding, Fix, Related, group_subject
from gdlint.core.model import exact
from gdlint.core.rule import Severity, rule
from gdlint.core.suggestions import change_to
from gdlint.documents.edits import Add
from gdlint.kinds.ui_graph.model import UiGraph
from gdlint.kinds.ui_graph.way_back import WayBack
from gdlint.language.message import NO_WORDS, Message

_SHOP = """{"screens": [{"id": "home", "level": 0}, {"id": "shop", "level": 1}, {"id": "item", "level": 2}],
 "edges": [{"from": "home", "to": "shop"}, {"from": "shop", "to": "item"}]}"""
_RETURNS = _SHOP.replace(
    "}]}",
    """},
           {"from": "shop", "to": "home", "action": "back"},
           {"from": "item", "to": "shop", "action": "back"}]}""",
)
_OPEN_SHOP = '{"from": "home", "to": "shop"}, '
_TWO_FROM_HOME = _SHOP.replace('"from": "shop"', '"from": "home"')


def _add_edge(ui: UiGraph, source: int, target: int, action: str) -> Fix:
    edge = {"from": ui.ids[source], "to": ui.ids[target], "action": action}
    if action == "back":
        title = Message("Add a back edge to {target!r}", target=edge["to"])
    else:
        title = Message("Open it from {source!r}", source=edge["from"])
    return Fix(title, [Add(("edges",), edge)])


def _open_orphan(ui: UiGraph, opener: int, orphan: int) -> Fix:
    skips = (ui.levels[orphan] or 0) > (ui.levels[opener] or 0) + 1
    way_in = _add_edge(ui, opener, orphan, "deeplink" if skips else "open")
    if not ui.derived(WayBack).would_lack_back_edge(orphan):
        return way_in
    title = Message("Open it from {source!r}, and add the way back", source=ui.ids[opener])
    return Fix(title, [*way_in.edits, *_add_edge(ui, orphan, opener, "back").edits])


def _has_shown_id_fault(ui: UiGraph, screen: int) -> bool:
    path, name = ui.screens.path(screen), ui.ids[screen]
    if name is None:
        return ui.is_in_doubt(path)
    return ui.excuses("duplicate-id", Finding(path, NO_WORDS, subject=name))


def _trap(ui: UiGraph, panels: list[int]) -> Finding:
    first = min(panels, key=ui.depth.__getitem__)
    others = [panel for panel in panels if panel != first][:MAX_RELATED]
    names = [ui.ids[panel] for panel in panels]
    message = Message("the player is stuck in {panels!r}: no way leads back to a hub", panels=names)
    related = [Related(ui.screens.path(panel), Message("stuck here too")) for panel in others]
    return _lacks_way_back(ui, first, message, related)._replace(
        subject=group_subject(names), is_of_group=True
    )


def _lacks_way_back(ui: UiGraph, panel: int, message: Message, related: list[Related]) -> Finding:
    help = Message('add an edge from {panel!r} with "action": "back"', panel=ui.ids[panel])
    opener = ui.reachable[panel]
    fixes = [] if opener is None else [_add_edge(ui, panel, opener, "back")]
    if (index := ui.derived(WayBack).mistyped_back_edges.get(panel)) is not None:
        path = ("edges", index, "action")
        help = Message('if its action {action!r} is a typo, write "back"', action=ui.actions[index])
        related = [Related(path, Message("this edge does not go back")), *related]
        fixes = [change_to(path, "back"), *fixes]
    return Finding(ui.screens.path(panel), message, help, related, fixes)


@rule(Severity.ERROR, bad=_SHOP.replace("0", "1"), mend=("1", "0"))
def no_hub(ui: UiGraph) -> Iterator[Finding]:
    """Play starts at the first screen of level 0. Without one, nothing can be reached."""
    if ui.hubs or ui.doubtful_levels or not ui.has("screens"):
        return
    without_id = [screen for screen, level in enumerate(ui.levels) if level == 0]
    if not without_id:
        message = Message("no screen has level 0, so play has nowhere to start")
        yield Finding(("screens",), message, Message('give the main screen "level": 0'), leaves_unjudged=True)
    elif not any(_has_shown_id_fault(ui, screen) for screen in without_id):
        message = Message("the screen of level 0 has no id of its own, so play has nowhere to start")
        yield Finding(("screens", without_id[0]), message, Message("give it one"), leaves_unjudged=True)


@rule(
    Severity.ERROR,
    bad=_SHOP.replace(', {"from": "shop", "to": "item"}', ""),
    mend=('"shop"}]', '"shop"}, {"from": "shop", "to": "item"}]'),
)
def orphan_screen(ui: UiGraph) -> Iterator[Finding]:
    """A screen was designed, but no other screen opens it, so no player will ever see it."""
    for screen in ui.orphans:
        # A back edge shows which screen was meant to open it.
        opener = ui.derived(WayBack).back_edges.get(screen)
        if opener is None or opener not in ui.reachable:
            opener = ui.hubs[0]
        yield Finding(
            ui.screens.path(screen),
            Message("no screen opens {screen!r}, so the player can never see it", screen=ui.ids[screen]),
            Message(
                'add an edge to it, from {opener!r} for one, or set "entry": true if the game opens it',
                opener=ui.ids[opener],
            ),
            fixes=[
                _open_orphan(ui, opener, screen),
                Fix(Message("Mark it as opened by the game"), [Add(("screens", screen), True, "entry")]),
            ],
        )


@rule(Severity.ERROR, bad=_SHOP.replace(_OPEN_SHOP, ""), mend=('"edges": [', f'"edges": [{_OPEN_SHOP}'))
def unreachable_screen(ui: UiGraph) -> Iterator[Finding]:
    """Only screens that the player cannot reach open this one."""
    above = origins(ui.opens.search(ui.orphans))
    for screen in ui.unreachable:
        orphan = above.get(screen)
        if orphan is None:
            yield Finding(
                ui.screens.path(screen),
                Message(
                    "{screen!r} is opened only by screens that the player cannot reach", screen=ui.ids[screen]
                ),
                Message("add an edge from a reachable screen to one of them"),
            )
        elif orphan != screen:
            yield Finding(
                ui.screens.path(screen),
                Message(
                    "{screen!r} is behind {orphan!r}, which no screen opens",
                    screen=ui.ids[screen],
                    orphan=ui.ids[orphan],
                ),
                Message("add an edge to {orphan!r}", orphan=ui.ids[orphan]),
                [Related(ui.screens.path(orphan), Message("no screen opens this one"))],
            )


@rule(
    Severity.ERROR,
    bad=_RETURNS.replace('"to": "home"', '"to": "shop"'),
    mend=('"shop", "action"', '"home", "action"'),
)
def no_way_back(ui: UiGraph) -> Iterator[Finding]:
    """The player can get into these panels, but never back to a hub."""
    for panels in ui.derived(WayBack).traps(lambda panels: ui.is_shown("no-way-back", _trap(ui, panels))):
        yield _trap(ui, panels)


@rule(Severity.WARNING, bad=_RETURNS.replace("back", "buy", 1), mend=("buy", "back"))
def missing_back_edge(ui: UiGraph) -> Iterator[Finding]:
    """The player can leave the panel only by doing something there, as it has no back button."""
    for panel in ui.derived(WayBack).without_back_edge:
        message = Message("panel {panel!r} has no back button", panel=ui.ids[panel])
        yield _lacks_way_back(ui, panel, message, [])


@rule(Severity.WARNING, bad=_TWO_FROM_HOME, mend=('"to": "item"', '"to": "item", "action": "deeplink"'))
def level_skip(ui: UiGraph) -> Iterator[Finding]:
    """An edge opens a screen more than one level down, so the player loses track of where they are."""
    levels = ui.levels
    for index, source, target in ui.openings:
        upper, lower = levels[source], levels[target]
        if upper is not None and lower is not None and lower > upper + 1 and ui.actions[index] != "deeplink":
            yield Finding(
                ("edges", index, "to"),
                Message(
                    "{source!r} on level {upper} opens {target!r} on level {lower}",
                    source=ui.ids[source],
                    upper=upper,
                    target=ui.ids[target],
                    lower=lower,
                ),
                Message('go one level at a time, or set "action": "deeplink" if the jump is meant'),
                subject=f"{ui.ids[source]} {ui.ids[target]}",
            )


@rule(
    Severity.WARNING,
    bad=_SHOP,
    mend=('"from": "shop"', '"action": "deeplink", "from": "home"'),
    settings="[limits]\nmax-depth = 1",
)
def deep_screen(ui: UiGraph) -> Iterator[Finding]:
    """A screen is more steps from a hub than `max-depth`, so few players will find it."""
    limit = ui.limits["max-depth"]
    for screen, depth in ui.depth.items():
        if depth > limit and screen not in ui.doubtful:
            yield Finding(
                ui.screens.path(screen),
                Message(
                    "{screen!r} is {depth:step|steps} deep, over the limit of {limit}: {path!r:chain}",
                    screen=ui.ids[screen],
                    depth=depth,
                    limit=limit,
                    path=ui.path_to(screen),
                ),
                Message('add a short cut with "action": "deeplink", or merge screens on the way'),
                excess=depth - limit,
            )


@rule(
    Severity.WARNING,
    bad=_TWO_FROM_HOME.replace("2", "1"),
    mend=('"home", "to": "item"', '"shop", "to": "item"'),
    settings="[limits]\nmax-hub-fanout = 1",
)
def hub_fanout(ui: UiGraph) -> Iterator[Finding]:
    """A hub opens more screens than `max-hub-fanout`, which is more than a player takes in at a glance."""
    limit = ui.limits["max-hub-fanout"]
    for hub in ui.hubs:
        if (count := len(ui.fanout(hub))) > limit:
            yield Finding(
                ui.screens.path(hub),
                Message(
                    "hub {hub!r} opens {count:screen|screens}, over the limit of {limit}",
                    hub=ui.ids[hub],
                    count=count,
                    limit=limit,
                ),
                Message("move {excess} of them behind another screen", excess=count - limit),
                excess=count - limit,
            )


@rule(
    Severity.WARNING,
    bad=_SHOP.replace("2}", '2, "frequency": 9}').replace("}]}", '}],\n "clickBudget": 1.5}'),
    mend=('"from": "shop"', '"action": "deeplink", "from": "home"'),
)
def click_budget(ui: UiGraph) -> Iterator[Finding]:
    """The screens that players use most take too many clicks to reach."""
    if not ui.has("clickBudget") or ui.doubtful or ui.mean_clicks is None:
        return
    if None in ui.values("screens", "frequency", 0) or None in ui.values("edges", "cost", 1):
        return
    if ui.mean_clicks > exact(ui.data["clickBudget"]):
        worst = nlargest(3, ui.uses, key=lambda screen: ui.uses[screen] * ui.clicks[screen])
        yield Finding(
            ("clickBudget",),
            Message(
                "a use takes {mean} clicks on average, over the budget of {budget}; {worst!r} costs most",
                mean=ui.mean_clicks,
                budget=ui.data["clickBudget"],
                worst=ui.ids[worst[0]],
            ),
            Message("bring {worst!r} closer to a hub", worst=ui.ids[worst[0]]),
            [
                Related(
                    ui.screens.path(screen),
                    Message(
                        "{clicks:click|clicks}, {uses:time|times} a day",
                        clicks=ui.clicks[screen],
                        uses=ui.uses[screen],
                    ),
                )
                for screen in worst
            ],
        )
