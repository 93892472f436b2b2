"""A scene is a picture as every format shows it: cut to size, with its faults, and put into words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gdlint.analysis.spelling import Speller
from gdlint.core.finding import Id
from gdlint.core.picture import NodeStyle, Picture, PictureEdge, PictureNode
from gdlint.core.rule import Severity
from gdlint.core.suggestions import did_you_mean
from gdlint.engine.design import Design
from gdlint.engine.diagnostic import Diagnostic
from gdlint.language.message import Message, UserError
from gdlint.output.pictures.cut import cut
from gdlint.output.pictures.faults import find_faults, worst_first
from gdlint.output.pictures.text import plain

SIGNS = {Severity.ERROR: "✖", Severity.WARNING: "▲", Severity.INFO: "●"}
MOST_MARKS = 3
MOST_FINDINGS = 8


class TextLine(NamedTuple):
    text: str
    severity: Severity | None = None
    is_main: bool = False


class Box(NamedTuple):
    number: int
    """This is its index in the picture's nodes."""
    node: PictureNode
    lines: list[TextLine]
    faults: Sequence[Diagnostic]
    hidden_neighbours: int


class Arrow(NamedTuple):
    """Its ends are indexes of the scene's boxes."""

    source: int
    target: int
    is_dashed: bool
    lines: list[TextLine]
    faults: Sequence[Diagnostic]


class Scene(NamedTuple):
    picture: Picture
    boxes: list[Box]
    arrows: list[Arrow]
    note: Message | None
    """This says that it was cut."""
    findings: list[TextLine]
    unmarked: int
    """This many of the findings, from the first, belong to no box or arrow."""

    @property
    def parts(self) -> list[Box | Arrow]:
        return [*self.boxes, *self.arrows]

    @property
    def note_with_advice(self) -> Message | None:
        """This is the note for a user of `gdlint graph`."""
        return self.note and Message("{note} Choose another part with --focus ID.", note=self.note)

    def blamed_end(self, arrow: Arrow) -> int:
        """Returns the box to look at for an arrow's fault, which is a record rather than an unknown id."""
        return arrow.source if self.boxes[arrow.target].node.style is NodeStyle.OUTSIDE else arrow.target

    def heading(self, layer: int | None) -> str:
        return "" if layer is None or not self.picture.heading else plain(self.picture.heading(layer))

    @property
    def key(self) -> list[tuple[bool, Message]]:
        """This says what the solid arrows and the dashed ones mean, if there are any."""
        used = {arrow.is_dashed for arrow in self.arrows}
        meanings = (False, self.picture.solid), (True, self.picture.dashed)
        return [(is_dashed, meaning) for is_dashed, meaning in meanings if meaning and is_dashed in used]


def severity_of(part: Box | Arrow) -> Severity | None:
    return part.faults[0].severity if part.faults else None


def compose(
    picture: Picture,
    design: Design,
    diagnostics: Iterable[Diagnostic],
    focus: str | None = None,
    preferred: Sequence[int] = (),
) -> Scene:
    faults = find_faults(picture, design, diagnostics)
    part = cut(picture, faults, [] if focus is None else _focused(focus, picture.nodes), preferred)
    boxes = [
        _box(node, picture.nodes[node], faults.of_nodes.get(node, ()), part.hidden.get(node, 0))
        for node in part.nodes
    ]
    box_of_node = {box.number: index for index, box in enumerate(boxes)}
    arrows = [_arrow(picture.edges[edge], box_of_node, faults.of_edges.get(edge, ())) for edge in part.edges]
    arrows = _without_twins(arrows)
    parts: list[Box | Arrow] = [*boxes, *arrows]
    marked = sorted((fault for shown in parts for fault in shown.faults), key=worst_first)
    # What marks nothing is seen only in this list, so it goes first.
    findings = [finding_line(fault) for fault in [*faults.of_whole, *marked][:MOST_FINDINGS]]
    total = sum(map(len, [faults.of_whole, *faults.of_nodes.values(), *faults.of_edges.values()]))
    if rest := total - len(findings):
        more = Message("Run gdlint check to see {count:other finding|other findings}.", count=rest)
        findings.append(TextLine(str(more)))
    return Scene(picture, boxes, arrows, part.note, findings, min(len(faults.of_whole), MOST_FINDINGS))


def finding_line(fault: Diagnostic) -> TextLine:
    return TextLine(plain(f"{SIGNS[fault.severity]} {fault.rule}: {fault.message}"), fault.severity)


def spelled(id: Id | None) -> str:
    if isinstance(id, tuple):
        return ", ".join(map(str, id))
    return "?" if id is None else str(id)


def nodes_called(text: str, nodes: Sequence[PictureNode]) -> list[int]:
    """Returns the nodes with this id or, failing that, this name. Commas part the fields of an id."""
    spellings = text, ", ".join(map(str.strip, text.split(",")))
    by_id = [index for index, node in enumerate(nodes) if spelled(node.id) in spellings]
    return by_id or [index for index, node in enumerate(nodes) if node.name and str(node.name) == text]


def _focused(focus: str, nodes: Sequence[PictureNode]) -> list[int]:
    if found := nodes_called(focus, nodes):
        return found
    nearest = Speller(list(dict.fromkeys(spelled(node.id) for node in nodes))).nearest(focus)
    message = Message("nothing in the picture has the id {id!r}", id=focus)
    raise UserError(message, did_you_mean(nearest) if nearest else None)


def _box(number: int, node: PictureNode, faults: Sequence[Diagnostic], hidden: int) -> Box:
    words: list[object] = [node.name] if node.name else []
    if not words or node.id not in (None, node.name):
        words.append(spelled(node.id) or '""')
    words += node.details
    if hidden:
        words.append(Message("+{count} not shown", count=hidden))
    lines = [TextLine(plain(text), is_main=index == 0) for index, text in enumerate(words)]
    return Box(number, node, lines + _marks(faults), faults, hidden)


def _arrow(edge: PictureEdge, box_of_node: dict[int, int], faults: Sequence[Diagnostic]) -> Arrow:
    lines = [TextLine(plain(edge.label))] if edge.label else []
    return Arrow(
        box_of_node[edge.source], box_of_node[edge.target], edge.is_dashed, lines + _marks(faults), faults
    )


def _without_twins(arrows: list[Arrow]) -> list[Arrow]:
    """Arrows that would look the same are drawn once."""
    twins: dict[object, list[Arrow]] = {}
    for arrow in arrows:
        twins.setdefault((arrow.source, arrow.target, arrow.is_dashed, *arrow.lines), []).append(arrow)
    return [
        same[0]._replace(faults=[fault for twin in same for fault in twin.faults]) for same in twins.values()
    ]


def _marks(faults: Sequence[Diagnostic]) -> list[TextLine]:
    rules = list(dict.fromkeys((fault.severity, fault.rule) for fault in faults))
    return [TextLine(f"{SIGNS[severity]} {rule}", severity) for severity, rule in rules[:MOST_MARKS]]
