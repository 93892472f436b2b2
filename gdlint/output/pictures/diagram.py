"""Draws a scene's boxes and arrows."""

from collections import Counter
from collections.abc import Sequence
from math import ceil, sqrt

from gdlint.core.picture import NodeStyle
from gdlint.output.pictures import palette
from gdlint.output.pictures.canvas import DASHES, SMALL_SIZE, Canvas, Label, stroke_width, written_points
from gdlint.output.pictures.layers import assign_layers
from gdlint.output.pictures.layout import GraphLayout, LayoutEdge, Point, Rectangle, Route, Size
from gdlint.output.pictures.placing import NODE_GAP
from gdlint.output.pictures.scene import Arrow, Box, Scene, TextLine, severity_of
from gdlint.output.pictures.text import measure, plain

_ROOM = 190
_BAND_MARGIN = 10


def draw_diagram(canvas: Canvas, scene: Scene) -> None:
    linked = {end for arrow in scene.arrows for end in (arrow.source, arrow.target)}
    layered: list[Box] = []
    loose: list[Box] = []
    new_index = {}
    for index, box in enumerate(scene.boxes):
        if index in linked or box.node.layer is not None:
            new_index[index] = len(layered)
            layered.append(box)
        else:
            loose.append(box)
    if layered:
        arrows = [
            arrow._replace(source=new_index[arrow.source], target=new_index[arrow.target])
            for arrow in scene.arrows
        ]
        _Diagram(scene._replace(boxes=layered, arrows=arrows)).draw(canvas)
    if loose:
        _draw_grid(canvas, loose)
    _draw_key(canvas, scene)


class _Diagram:
    def __init__(self, scene: Scene) -> None:
        self._boxes = scene.boxes
        self._blamed_end = scene.blamed_end
        self._arrows, self._answered = _pair_up(scene.arrows)
        nodes = [box.node for box in scene.boxes]
        starts = [index for index, node in enumerate(nodes) if node.style is NodeStyle.START]
        layers = assign_layers([node.layer for node in nodes], [arrow[:2] for arrow in self._arrows], starts)
        crowds = Counter(layers)
        self._downward = scene.picture.downward or (len(crowds) > 12 and max(crowds.values()) <= 4)
        given = {node.layer for node in nodes}
        self._headings = {
            layer: Label([TextLine(text)], _ROOM / 2, most=2)
            for layer in sorted(crowds)
            if layer in given and (text := scene.heading(layer))
        }
        self._labels = [Label(box.lines, _ROOM) for box in scene.boxes]
        self._notes = [Label(arrow.lines, _ROOM) for arrow in self._arrows]
        sizes = []
        for label, layer in zip(self._labels, layers, strict=True):
            length, breadth = self._turned(_box_size(label))
            heading = self._headings.get(layer)
            sizes.append((max(length, self._turned(heading.padded(0, 0))[0] if heading else 0), breadth))
        edges = [
            LayoutEdge(arrow.source, arrow.target, self._turned(note.padded(3, 1)) if note.lines else None)
            for arrow, note in zip(self._arrows, self._notes, strict=True)
        ]
        self._layout = GraphLayout(sizes, layers, [node.column for node in nodes], edges)
        self._margin = _BAND_MARGIN if self._headings else 0
        self._header = max((self._turned(h.padded(10, 8))[1] for h in self._headings.values()), default=0)

    def _turned(self, pair: Point) -> Point:
        return (pair[1], pair[0]) if self._downward else pair

    def _point(self, point: Point) -> Point:
        return self._turned((point[0] + self._margin, point[1] + self._header))

    def _area(self, area: Rectangle) -> Rectangle:
        return Rectangle(*self._point(area[:2]), *self._turned(area[2:]))

    def draw(self, canvas: Canvas) -> None:
        layout, margin = self._layout, self._margin
        breadth = self._header + layout.breadth + margin
        with canvas.section(*self._turned((layout.length + 2 * margin, breadth))):
            for layer, heading in self._headings.items():
                start, length = layout.bands[layer]
                band = Rectangle(start - margin, -self._header, length + 2 * margin, breadth)
                canvas.rectangle(self._area(band), palette.BAND, rx=6)
                canvas.label(*self._point((start + length / 2, -self._header / 2)), heading)
            # Faulty arrows go on top.
            for index, _ in sorted(enumerate(self._arrows), key=lambda entry: bool(entry[1].faults)):
                self._draw_arrow(canvas, index, layout.routes[index])
            for box, label, area in zip(self._boxes, self._labels, layout.boxes, strict=True):
                _draw_box(canvas, box, label, self._area(area))

    def _draw_arrow(self, canvas: Canvas, number: int, route: Route) -> None:
        arrow, note = self._arrows[number], self._notes[number]
        points, severity = list(map(self._point, route.points)), severity_of(arrow)
        colour = palette.line_colour(severity)
        with canvas.group(arrow, self._area(self._layout.boxes[self._blamed_end(arrow)])):
            canvas.add(
                "path",
                d=f"M{written_points(points[:1])}C{written_points(points[1:])}",
                fill="none",
                stroke=colour,
                stroke_width=stroke_width(severity),
                stroke_dasharray=DASHES if arrow.is_dashed else None,
            )
            canvas.arrowhead(points[-4], points[-1], colour, arrow.is_dashed)
            if number in self._answered:
                canvas.arrowhead(points[3], points[0], colour, is_hollow=True)
            if route.label:
                middle = self._point(route.label)
                canvas.rectangle(Rectangle.around(middle, note.padded(2, 0)), palette.PAPER)
                canvas.label(*middle, note)


def _pair_up(arrows: Sequence[Arrow]) -> tuple[list[Arrow], set[int]]:
    """A bare dashed arrow that runs back along another becomes a hollow head on that one's tail."""

    def may_join(arrow: Arrow) -> bool:
        return arrow.is_dashed and not arrow.lines

    kept = [arrow for arrow in arrows if not may_join(arrow)]
    free = {
        (arrow.target, arrow.source): index
        for index, arrow in enumerate(kept)
        if not arrow.is_dashed and not arrow.faults
    }
    answered = set()
    for arrow in filter(may_join, arrows):
        if arrow[:2] in free:
            answered.add(free.pop(arrow[:2]))
        else:
            kept.append(arrow)
    return kept, answered


def _box_size(label: Label) -> Size:
    return label.padded(12, 6)


def _draw_box(canvas: Canvas, box: Box, label: Label, area: Rectangle) -> None:
    severity, style = severity_of(box), box.node.style
    with canvas.group(box, area):
        canvas.rectangle(
            area,
            palette.fill_colour(box),
            rx=14 if style is NodeStyle.ROUND else 3,
            stroke=palette.line_colour(severity),
            stroke_width=stroke_width(severity),
            stroke_dasharray=DASHES if style is NodeStyle.OUTSIDE else None,
        )
        if style is NodeStyle.START:
            inner = Rectangle(area.x + 3, area.y + 3, area.width - 6, area.height - 6)
            canvas.rectangle(inner, "none", stroke=palette.line_colour(severity), stroke_width=0.8)
        canvas.label(area.x + area.width / 2, area.y + area.height / 2, label)


def _draw_grid(canvas: Canvas, boxes: Sequence[Box]) -> None:
    """Draws the boxes with neither an edge nor a layer, which would otherwise make one long column."""
    labels = [Label(box.lines, _ROOM) for box in boxes]
    pitch = max(_box_size(label)[0] for label in labels) + NODE_GAP
    across = max(int(max(canvas.width, 640) // pitch), ceil(sqrt(len(boxes) / 3)))
    for first in range(0, len(boxes), across):
        row = list(zip(boxes[first : first + across], labels[first : first + across], strict=True))
        height = max(_box_size(label)[1] for _, label in row)
        with canvas.section(len(row) * pitch - NODE_GAP, height):
            for index, (box, label) in enumerate(row):
                _draw_box(canvas, box, label, Rectangle(index * pitch, 0, pitch - NODE_GAP, height))


def _draw_key(canvas: Canvas, scene: Scene) -> None:
    if not scene.key:
        return
    entries = [(is_dashed, plain(meaning)) for is_dashed, meaning in scene.key]
    pitch = 60 + max(measure(text, SMALL_SIZE) for _, text in entries)
    with canvas.section(pitch * len(entries), 14):
        for index, (is_dashed, text) in enumerate(entries):
            tail, tip = (index * pitch, 7), (index * pitch + 32, 7)
            canvas.line([tail, tip], palette.LINE, stroke_dasharray=DASHES if is_dashed else None)
            canvas.arrowhead(tail, tip, palette.LINE, is_dashed)
            canvas.text(tip[0] + 6, 7, TextLine(text), "start")
