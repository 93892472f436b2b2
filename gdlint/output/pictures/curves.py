"""Draws each curve in a panel of its own, all on one scale, so that none hides another."""

from math import ceil

from gdlint.core.picture import Curves
from gdlint.language.message import Message
from gdlint.output.pictures import palette
from gdlint.output.pictures.canvas import DASHES, Canvas, Label, stroke_width
from gdlint.output.pictures.layout import Point, Rectangle
from gdlint.output.pictures.scene import Box, Scene, TextLine, severity_of
from gdlint.output.pictures.text import plain

_ACROSS = 3
_WIDTH = 300
_GAP = 14
_PLOT = Rectangle(44, 26, 238, 130)
"""It lies within a panel, below the label."""
_MOST_POINTS = 30
_MOST_FIGURES = 6


def draw_curves(canvas: Canvas, scene: Scene, curves: Curves) -> None:
    steps = sorted({*_spread(curves.steps, _MOST_POINTS), *_spread(curves.steps, _MOST_FIGURES)})
    boxes = [box for box in scene.boxes if box.number in curves.nodes or box.faults]
    series = [
        {step: curves.percent(box.number, step) for step in steps} if box.number in curves.nodes else {}
        for box in boxes
    ]
    highest = max([curves.minimum or 0, *(max(percents.values(), default=0) for percents in series)])
    top = min(100, max(20, 20 * ceil(highest / 20)))
    for first in range(0, len(boxes), _ACROSS):
        row = boxes[first : first + _ACROSS]
        labels = [Label(box.lines, _WIDTH - 24, most=2) for box in row]
        head = 8 + max(label.height for label in labels)
        height = head + _PLOT.y + _PLOT.height + 40
        with canvas.section(len(row) * (_WIDTH + _GAP) - _GAP, height):
            for index, (box, label) in enumerate(zip(row, labels, strict=True)):
                panel = Rectangle(index * (_WIDTH + _GAP), 0, _WIDTH, height)
                with canvas.group(box, panel):
                    _draw_panel(canvas, box, label, panel)
                    if percents := series[first + index]:
                        plot = _PLOT._replace(x=panel.x + _PLOT.x, y=head + _PLOT.y)
                        _draw_curve(canvas, curves, percents, plot, top, palette.fill_colour(box))
    if boxes and curves.minimum is not None:
        canvas.paragraph(
            [TextLine(plain(Message("Dashed: the minimum, {percent}%.", percent=curves.minimum)))]
        )


def _draw_panel(canvas: Canvas, box: Box, label: Label, panel: Rectangle) -> None:
    severity = severity_of(box)
    edge = palette.line_colour(severity) if severity else palette.GRID
    canvas.rectangle(panel, palette.fill_colour(box), rx=4, stroke=edge, stroke_width=stroke_width(severity))
    canvas.label(panel.x + 12, 8 + label.height / 2, label, "start")


def _draw_curve(
    canvas: Canvas, curves: Curves, percents: dict[int, float], plot: Rectangle, top: int, paper: str
) -> None:
    def height(percent: float) -> float:
        return plot.y + plot.height * (1 - min(max(percent, 0), top) / top)

    def point(step: int) -> Point:
        share = step / (curves.steps - 1) if curves.steps > 1 else 0.5
        return plot.x + 18 + share * (plot.width - 36), height(percents[step])

    halo = {"stroke": paper, "stroke_width": 3, "paint_order": "stroke"}
    right, bottom = plot.x + plot.width, plot.y + plot.height
    for percent in 0, top // 2, top:
        canvas.line([(plot.x, height(percent)), (right, height(percent))], palette.GRID)
        canvas.text(plot.x - 5, height(percent), TextLine(f"{percent}%"), "end")
    if curves.minimum is not None:
        level = height(curves.minimum)
        canvas.line([(plot.x, level), (right, level)], palette.INK, stroke_dasharray=DASHES)
    canvas.line(list(map(point, percents)), palette.ACCENT, stroke_width=2)
    for step in _spread(curves.steps, _MOST_FIGURES):
        x, y = point(step)
        # Under the minimum, the figure goes below its point, and so stays off the dashed line.
        is_low = curves.minimum is not None and percents[step] < curves.minimum
        side = -1 if is_low and y < bottom - 18 else 1
        canvas.add(
            "circle", cx=x, cy=y, r=3, fill=palette.PAPER if is_low else palette.ACCENT, stroke=palette.ACCENT
        )
        canvas.text(
            x + 7 * side,
            y - 12 * side,
            TextLine(f"{percents[step]:.1f}"),
            "middle",
            fill=palette.INK,
            **halo,
        )
        canvas.text(x, bottom + 11, TextLine(str(step)))
    canvas.text(plot.x + plot.width / 2, bottom + 27, TextLine(plain(curves.axis)))


def _spread(count: int, most: int) -> list[int]:
    """Returns up to `most` steps, spread evenly from the first to the last."""
    return sorted({round(n * (count - 1) / (most - 1)) for n in range(most)})
