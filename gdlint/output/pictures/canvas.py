"""Writes SVG with no id, class, style or script, so that several can share a page with a strict CSP."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from math import ceil, hypot

from gdlint.core.finding import Address
from gdlint.core.rule import Severity
from gdlint.output.markup import escaped
from gdlint.output.pictures import palette
from gdlint.output.pictures.layout import HEAD, Point, Rectangle, Size
from gdlint.output.pictures.scene import MOST_FINDINGS, Arrow, Box, Line, finding_line
from gdlint.output.pictures.text import measure, wrap

MAIN_SIZE = 13
SMALL_SIZE = 11
MARGIN = 16
DASHES = "5 4"

_FONTS = (
    "Arial, Helvetica, 'Liberation Sans', 'Microsoft YaHei', 'PingFang SC', 'Noto Sans CJK SC', sans-serif"
)
_LEADING = 1.35


class Label:
    """Lines, wrapped to a width."""

    def __init__(self, lines: Iterable[Line], room: float, most: int = 3) -> None:
        self.lines = [
            line._replace(text=text) for line in lines for text in wrap(line.text, _size(line), room, most)
        ]
        self.width = max((measure(line.text, _size(line)) for line in self.lines), default=0)
        self.height = _LEADING * sum(map(_size, self.lines))

    def padded(self, sides: float, ends: float) -> Size:
        return self.width + 2 * sides, self.height + 2 * ends


class Canvas:
    """Sections follow one another downwards."""

    def __init__(self, is_clickable: bool = False) -> None:
        self.width: float = 0
        self.paths: list[Address] = []
        """Where a click on each `data-node` leads."""
        self._is_clickable = is_clickable
        self._top: float = MARGIN
        self._elements: list[str] = []

    def svg(self, title: str) -> str:
        width, height = ceil(self.width) + 2 * MARGIN, ceil(self._top) + MARGIN // 2
        size = f'width="{width}" height="{height}"'
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {width} {height}"'
                f' role="img" aria-label="{escaped(title)}" font-family="{_FONTS}">',
                f'<rect {size} fill="{palette.PAPER}"/>',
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
    def group(self, part: Box | Arrow) -> Iterator[None]:
        """What is drawn for a node or an edge. Its tooltip has the whole label and the findings."""
        attributes: dict[str, object] = {}
        if self._is_clickable and isinstance(part, Box):
            attributes = {"data_node": len(self.paths), "cursor": "pointer"}
            self.paths.append(part.node.at)
        tip = [line.text for line in part.lines if not line.severity]
        tip += [finding_line(fault).text for fault in part.faults[:MOST_FINDINGS]]
        title = "&#10;".join(map(escaped, tip))
        self._elements.append(f"<g{_written(attributes)}>" + (title and f"<title>{title}</title>"))
        yield
        self._elements.append("</g>")

    def add(self, tag: str, **attributes: object) -> None:
        self._elements.append(f"<{tag}{_written(attributes)}/>")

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

    def text(self, x: float, y: float, line: Line, anchor: str = "middle", **attributes: object) -> None:
        """`y` is the middle of the line."""
        ink = palette.INK if line.is_main else palette.FAINT_INK
        fill = palette.FAULT_INKS[line.severity] if line.severity else ink
        place = {"x": x, "y": y + 0.36 * _size(line), "text_anchor": anchor, "font_size": _size(line)}
        self._elements.append(
            f"<text{_written({**place, 'fill': fill, **attributes})}>{escaped(line.text)}</text>"
        )

    def label(self, x: float, y: float, label: Label, anchor: str = "middle") -> None:
        """`y` is the middle of all its lines."""
        y -= label.height / 2
        for line in label.lines:
            self.text(x, y + _LEADING * _size(line) / 2, line, anchor)
            y += _LEADING * _size(line)

    def paragraph(self, lines: Sequence[Line], gap: float = 14) -> None:
        label = Label(lines, room=min(max(self.width, 640), 1000))
        with self.section(label.width, label.height, gap):
            self.label(0, label.height / 2, label, "start")


def stroke_width(severity: Severity | None) -> float:
    return 2.6 if severity else 1.2


def written_points(points: Iterable[Point]) -> str:
    return " ".join(f"{_number(x)},{_number(y)}" for x, y in points)


def _size(line: Line) -> int:
    return MAIN_SIZE if line.is_main else SMALL_SIZE


def _number(value: float) -> str:
    return f"{value:z.1f}".removesuffix(".0")


def _written(attributes: dict[str, object]) -> str:
    """Values are ours, never a designer's."""
    return "".join(
        f' {name.replace("_", "-")}="{_number(value) if isinstance(value, float) else value}"'
        for name, value in attributes.items()
        if value is not None
    )
