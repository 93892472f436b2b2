"""Draws how many there are of 0, 1, 2 and so on."""

from math import ceil

from gdlint.core.picture import Histogram
from gdlint.output.pictures import palette
from gdlint.output.pictures.canvas import SMALL_SIZE, Canvas
from gdlint.output.pictures.layout import Rectangle
from gdlint.output.pictures.scene import TextLine
from gdlint.output.pictures.text import measure, plain

_MOST_BARS = 12
_LONGEST_BAR = 280
_PITCH = 18


def bars(histogram: Histogram) -> list[tuple[str, int]]:
    """Returns each bar's name and count. Where there would be too many, a bar stands for a range."""
    counts = histogram.counts
    step = ceil(len(counts) / _MOST_BARS) or 1
    ranges = [(first, min(first + step, len(counts)) - 1) for first in range(0, len(counts), step)]
    return [(str(a) if a == b else f"{a}–{b}", sum(counts[a : b + 1])) for a, b in ranges]


def draw_histogram(canvas: Canvas, histogram: Histogram) -> None:
    rows = bars(histogram)
    most = max(count for _, count in rows) or 1
    left = 8 + max(measure(name, SMALL_SIZE) for name, _ in rows)
    canvas.paragraph([TextLine(plain(histogram.title), is_main=True)], gap=4)
    with canvas.section(left + _LONGEST_BAR + 6 + measure(str(most), SMALL_SIZE), _PITCH * len(rows)):
        for index, (name, count) in enumerate(rows):
            middle, length = (index + 0.5) * _PITCH, max(_LONGEST_BAR * count / most, 1.0 if count else 0.0)
            canvas.text(left - 8, middle, TextLine(name), "end")
            canvas.rectangle(Rectangle(left, middle - 6, length, 12), palette.PHASES[2])
            canvas.text(left + length + 6, middle, TextLine(str(count)), "start")
