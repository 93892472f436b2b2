"""Writes SVG with no id, class, style or script, so that several can share a page with a strict CSP."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import ceil, hypot
from typing import NamedTuple

from gdlint.core.rule import Severity
from gdlint.engine.diagnostic import Diagnostic
from gdlint.output.markup import escaped
from gdlint.output.pictures import palette
from gdlint.output.pictures.layout import HEAD, Point, Rectangle, Size
from gdlint.output.pictures.scene import MOST_FINDINGS, Arrow, Box, TextLine, finding_line
from gdlint.output.pictures.text import measure, wrap

MAIN_SIZE = 13
SMALL_SIZE = 11
MARGIN = 16
DASHES = "5 4"

_FONTS = (
    "Arial, Helvetica, 'Liberation Sans', 'Microsoft YaHei', 'PingFang SC', 'Noto Sans CJK SC', sans-serif"
)
_LEADING = 1.35


class Mark(NamedTuple):
    """This is where in the whole SVG a faulty box or arrow lies."""

    area: Rectangle
    faults: Sequence[Diagnostic]


class Label:
    """This is some lines, wrapped to a width."""

    def __init__(self, lines: Iterable[TextLine], room: float, most: int = 3) -> None:
        self.lines = [
            line._replace(text=text) for line in lines for text in wrap(line.text, _size(line), room, most)
        ]
        self.width = max((measure(line.text, _size(line)) for line in self.lines), default=0)
        self.height = _LEADING * sum(map(_size, self.lines))

    def padded(self, sides: float, ends: float) -> Size:
        return self.width + 2 * sides, self.height + 2 * ends


class Canvas:
    """Sections follow one another downwards."""

    def __init__(self, is_clickable: bool = False, is_themed: bool = False) -> None:
        """The page that holds a themed picture can change its colours: see `palette.THEMED`."""
        self.width: float = 0
        self.clickable_boxes: list[Box] = []
        """A box's index is its `data-node`."""
        self.marks: list[Mark] = []
        self._is_clickable = is_clickable
        self._colours = palette.THEMED if is_themed else {}
        self._top: float = MARGIN
        self._elements: list[str] = []

    @property
    def size(self) -> tuple[int, int]:
        return ceil(self.width) + 2 * MARGIN, ceil(self._top) + MARGIN // 2

    def svg(self, title: str) -> str:
        width, height = self.size
        size = f'width="{width}" height="{height}"'
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}"'
                f' role="img" aria-label="{escaped(title)}" font-family="{_FONTS}">',
                f"<rect {size}{self._written({'fill': palette.PAPER})}/>",
                *self._elements,
                "</svg>\n",
            ]
        )

    @contextmanager
    def section(self, width: float, height: float, gap: float = 14) -> Iterator[None]:
        self._elements.append(f'<g transform="translate({MARGIN} {ceil(self._top)})">')
        yield
        self._elements.append("</g>")
        self.width = max(self.width, width)
        self._top += height + gap

    @contextmanager
    def group(self, part: Box | Arrow, area: Rectangle) -> Iterator[None]:
        """Holds what is drawn for a node or an edge. Its tooltip has the whole label and the findings."""
        if part.faults:
            in_whole = area._replace(x=area.x + MARGIN, y=area.y + ceil(self._top))
            self.marks.append(Mark(in_whole, part.faults))
        attributes: dict[str, object] = {}
        if self._is_clickable and isinstance(part, Box):
            attributes = {"data_node": len(self.clickable_boxes), "cursor": "pointer"}
            self.clickable_boxes.append(part)
        tip = [line.text for line in part.lines if not line.severity]
        tip += [finding_line(fault).text for fault in part.faults[:MOST_FINDINGS]]
        title = f"<title>{'&#10;'.join(map(escaped, tip))}</title>" if tip else ""
        self._elements.append(f"<g{self._written(attributes)}>{title}")
        yield
        self._elements.append("</g>")

    def add(self, tag: str, **attributes: object) -> None:
        self._elements.append(f"<{tag}{self._written(attributes)}/>")

    def rectangle(self, area: Rectangle, fill: str, **attributes: object) -> None:
        self.add("rect", **area._asdict(), fill=fill, **attributes)

    def line(self, points: Sequence[Point], colour: str, **attributes: object) -> None:
        self.add("polyline", points=written_points(points), fill="none", stroke=colour, **attributes)

    def arrowhead(self, tail: Point, tip: Point, colour: str, is_hollow: bool = False) -> None:
        length = hypot(tip[0] - tail[0], tip[1] - tail[1]) or 1
        dx, dy = (HEAD * (to - start) / length for start, to in zip(tail, tip, strict=True))
        x, y = tip[0] - dx, tip[1] - dy
        corners = [tip, (x - 0.4 * dy, y + 0.4 * dx), (x + 0.4 * dy, y - 0.4 * dx)]
        fill = palette.PAPER if is_hollow else colour
        self.add("polygon", points=written_points(corners), fill=fill, stroke=colour)

    def text(self, x: float, y: float, line: TextLine, anchor: str = "middle", **attributes: object) -> None:
        """`y` is the middle of the line."""
        ink = palette.INK if line.is_main else palette.FAINT_INK
        fill = palette.FAULT_INKS[line.severity] if line.severity else ink
        position = {"x": x, "y": y + 0.36 * _size(line), "text_anchor": anchor}
        written = self._written({**position, "font_size": _size(line), "fill": fill, **attributes})
        self._elements.append(f"<text{written}>{escaped(line.text)}</text>")

    def label(self, x: float, y: float, label: Label, anchor: str = "middle") -> None:
        """`y` is the middle of all its lines."""
        y -= label.height / 2
        for line in label.lines:
            self.text(x, y + _LEADING * _size(line) / 2, line, anchor)
            y += _LEADING * _size(line)

    def paragraph(self, lines: Sequence[TextLine], gap: float = 14) -> None:
        label = Label(lines, room=min(max(self.width, 640), 1000))
        with self.section(label.width, label.height, gap):
            self.label(0, label.height / 2, label, "start")

    def _written(self, attributes: dict[str, object]) -> str:
        """The values need no escaping, as they are ours and never a designer's."""
        written = ""
        for name, value in attributes.items():
            if value is not None:
                text = _number(value) if isinstance(value, float) else str(value)
                written += f' {name.replace("_", "-")}="{self._colours.get(text, text)}"'
        return written


def stroke_width(severity: Severity | None) -> float:
    return 2.6 if severity else 1.2


def written_points(points: Iterable[Point]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _size(line: TextLine) -> int:
    return MAIN_SIZE if line.is_main else SMALL_SIZE


def _number(value: float) -> str:
    return f"{value:z.1f}".removesuffix(".0")
