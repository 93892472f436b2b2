"""Writes a scene as SVG: its title, its graph or chart, and its findings."""

from gdlint.core.picture import Curves, Gantt
from gdlint.output.pictures.canvas import Canvas
from gdlint.output.pictures.curves import draw_curves
from gdlint.output.pictures.diagram import draw_diagram
from gdlint.output.pictures.gantt import draw_gantt
from gdlint.output.pictures.histogram import draw_histogram
from gdlint.output.pictures.scene import Scene, TextLine
from gdlint.output.pictures.text import plain


def render(scene: Scene) -> str:
    canvas = Canvas()
    draw(canvas, scene._replace(note=scene.note_with_advice))
    return canvas.svg(plain(scene.picture.title))


def draw(canvas: Canvas, scene: Scene) -> None:
    heading = [TextLine(plain(scene.picture.title), is_main=True)]
    if scene.note:
        heading.append(TextLine(plain(scene.note)))
    canvas.paragraph(heading, gap=10)
    draw_body(canvas, scene)
    if scene.findings:
        canvas.paragraph(scene.findings)


def draw_body(canvas: Canvas, scene: Scene) -> None:
    picture = scene.picture
    if isinstance(picture.chart, Gantt):
        draw_gantt(canvas, scene, picture.chart)
    elif isinstance(picture.chart, Curves):
        draw_curves(canvas, scene, picture.chart)
    else:
        draw_diagram(canvas, scene)
    if picture.histogram:
        draw_histogram(canvas, picture.histogram)
