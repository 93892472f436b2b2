"""Draws a schedule: a bar for each node, and under them each team's load against its capacity."""

from fractions import Fraction
from itertools import accumulate, groupby, pairwise

from gdlint.core.picture import Gantt, Workload
from gdlint.core.rule import Severity
from gdlint.language.message import Message
from gdlint.output.pictures import palette
from gdlint.output.pictures.canvas import DASHES, SMALL_SIZE, Canvas, Label, stroke_width
from gdlint.output.pictures.layout import Rectangle
from gdlint.output.pictures.scene import SIGNS, Arrow, Box, Scene, TextLine, severity_of
from gdlint.output.pictures.text import measure, plain

_MOST_TEAMS = 12
_AXIS = 22
_BAR = 16
_LOAD = 30
_TEAM_ROW = _LOAD + 24
_ALARM = palette.FAULT_INKS[Severity.ERROR]


def draw_gantt(canvas: Canvas, scene: Scene, gantt: Gantt) -> None:
    if scene.boxes:
        _Chart(canvas, scene, gantt).draw()
        _draw_key(canvas, gantt)


class _Chart:
    def __init__(self, canvas: Canvas, scene: Scene, gantt: Gantt) -> None:
        self._canvas, self._scene, self._gantt = canvas, scene, gantt
        self._days = [gantt.days[box.number] if box.number < len(gantt.days) else {} for box in scene.boxes]
        every = [day for days in self._days for day in days.values()] or [0]
        self._first, self._last = min(every), max(*every, min(every) + 1)
        # An arrow has no room for a label here, so its marks join those of the row that it points at.
        marks: list[list[TextLine]] = [[] for _ in scene.boxes]
        for arrow in scene.arrows:
            marks[arrow.target] += [line for line in arrow.lines if line.severity]
        self._labels = [
            Label(dict.fromkeys(box.lines + more), 190, most=2)
            for box, more in zip(scene.boxes, marks, strict=True)
        ]
        self._tops = list(accumulate((max(label.height + 10, 46) for label in self._labels), initial=_AXIS))
        teams = sorted(map(self._clipped, gantt.workloads), key=lambda team: not _conflicts(team))
        self._teams = [(team, Label(_team_lines(team), 190, most=1)) for team in teams[:_MOST_TEAMS]]
        self._left = 24 + max(label.width for label in self._labels + [label for _, label in self._teams])
        self._width = min(max(640, 70 * len(scene.boxes)), 1600)

    def _clipped(self, team: Workload) -> Workload:
        first, last = self._first, self._last
        seen = [
            (max(a, first), min(b, last), load) for a, b, load in team.stretches if a < last and b > first
        ]
        return team._replace(stretches=seen)

    def _x(self, day: int) -> float:
        return self._left + self._width * (day - self._first) / (self._last - self._first)

    def _middle(self, row: int) -> float:
        return (self._tops[row] + self._tops[row + 1]) / 2

    def draw(self) -> None:
        canvas, right = self._canvas, self._left + self._width + 40
        bottom = self._tops[-1] + 8 + _TEAM_ROW * len(self._teams)
        with canvas.section(right, bottom):
            for top, end in list(pairwise(self._tops))[::2]:
                canvas.rectangle(Rectangle(0, top, right, end - top), palette.BAND)
            for start, end in sorted({run[:2] for team, _ in self._teams for run in self._alarms(team)}):
                band = Rectangle(start, _AXIS, end - start, bottom - _AXIS)
                canvas.rectangle(band, palette.FAULT_FILLS[Severity.ERROR])
            self._draw_axis(bottom)
            for row, box in enumerate(self._scene.boxes):
                self._draw_row(row, box)
            for arrow in self._scene.arrows:
                self._draw_arrow(arrow)
            for index, (team, label) in enumerate(self._teams, 1):
                self._draw_team(team, label, self._tops[-1] + 8 + _TEAM_ROW * index - 4)
        if rest := len(self._gantt.workloads) - len(self._teams):
            canvas.paragraph([TextLine(plain(Message("Not shown: {count:team|teams}.", count=rest)))])

    def _draw_axis(self, bottom: float) -> None:
        names = [plain(self._gantt.written(day)) for day in (self._first, self._last)]
        room = int(self._width // (24 + max(measure(name, SMALL_SIZE) for name in names))) or 1
        step = 1 if self._last - self._first <= room else 7
        while (self._last - self._first) // step > room:
            step *= 2
        for day in range(self._first, self._last + 1, step):
            self._canvas.line([(self._x(day), _AXIS - 4), (self._x(day), bottom)], palette.GRID)
            self._canvas.text(self._x(day), 8, TextLine(plain(self._gantt.written(day))))

    def _draw_row(self, row: int, box: Box) -> None:
        canvas, days, top = self._canvas, self._days[row], self._middle(row) - _BAR / 2
        area = Rectangle(0, self._tops[row], self._left, self._tops[row + 1] - self._tops[row])
        with canvas.group(box, area):
            canvas.label(6, self._middle(row), self._labels[row], "start")
            if not days:
                return
            for (a, b), colour in zip(pairwise(self._gantt.milestones), palette.PHASES, strict=False):
                if a in days and b in days and days[a] < days[b]:
                    start, end = self._x(days[a]), self._x(days[b])
                    canvas.rectangle(Rectangle(start, top, end - start, _BAR), colour, stroke=palette.PAPER)
            start, end, severity = self._x(min(days.values())), self._x(max(days.values())), severity_of(box)
            outline = Rectangle(start, top, max(end - start, 2), _BAR)
            canvas.rectangle(
                outline, "none", stroke=palette.line_colour(severity), stroke_width=stroke_width(severity)
            )

    def _draw_arrow(self, arrow: Arrow) -> None:
        """It runs from bar to bar, along the edge of its target's row."""
        start = self._days[arrow.source].get(self._gantt.awaited)
        end = self._days[arrow.target].get(self._gantt.milestones[0])
        if start is None or end is None:
            return
        sign = 1 if arrow.target > arrow.source else -1
        tail = self._middle(arrow.source) + (sign if arrow.source != arrow.target else 1) * _BAR / 2
        tip = self._middle(arrow.target) - sign * _BAR / 2
        lane, severity = tip - sign * 15, severity_of(arrow)
        points = [(self._x(start), tail), (self._x(start), lane), (self._x(end), lane), (self._x(end), tip)]
        colour = palette.line_colour(severity) if severity else palette.INK
        with self._canvas.group(arrow, Rectangle.around(points[-2], (2 * _BAR, 2 * _BAR))):
            self._canvas.line(points, colour, stroke_width=stroke_width(severity))
            self._canvas.arrowhead(points[-2], points[-1], colour)

    def _alarms(self, team: Workload) -> list[tuple[int, int, Fraction | int]]:
        """Returns the conflicts in whole pixels. Those that would touch are one."""
        alarms: list[tuple[int, int, Fraction | int]] = []
        for first, last, peak in _conflicts(team):
            start, end = round(self._x(first)), round(self._x(last))
            if alarms and alarms[-1][1] >= start:
                start, _, earlier = alarms.pop()
                peak = max(peak, earlier)
            alarms.append((start, max(end, start + 2), peak))
        return alarms

    def _draw_team(self, team: Workload, label: Label, base: float) -> None:
        canvas = self._canvas
        most = max([team.capacity or 0, *(load for _, _, load in team.stretches)]) or 1

        def level(load: Fraction | int) -> float:
            return base - _LOAD * float(load / most)

        canvas.label(6, base - _LOAD / 2, label, "start")
        for left, group in groupby(team.stretches, key=lambda stretch: round(self._x(stretch[0]))):
            stretches = list(group)
            load = max(load for _, _, load in stretches)
            width = max(round(self._x(stretches[-1][1])) - left, 1)
            if load > 0:
                canvas.rectangle(Rectangle(left, level(load), width, base - level(load)), palette.PHASES[1])
            if team.capacity is not None and load > team.capacity:
                canvas.rectangle(
                    Rectangle(left, level(load), width, level(team.capacity) - level(load)), _ALARM
                )
        right = self._left + self._width
        canvas.line([(self._left, base), (right, base)], palette.LINE)
        if team.capacity is not None:
            limit = level(team.capacity)
            canvas.line([(self._left, limit), (right, limit)], palette.INK, stroke_dasharray=DASHES)
        free: float = 0
        for start, _, peak in self._alarms(team):
            text = f"{SIGNS[Severity.ERROR]} {plain(Message('peak {load}', load=peak))}"
            if (x := min(start, right + 40 - measure(text, SMALL_SIZE))) >= free:
                canvas.text(x, base - _LOAD - 8, TextLine(text, Severity.ERROR), "start")
                free = x + measure(text, SMALL_SIZE) + 6


def _conflicts(team: Workload) -> list[tuple[int, int, Fraction | int]]:
    return [
        (first, last, load)
        for first, last, load in team.stretches
        if team.capacity is not None and load > team.capacity
    ]


def _team_lines(team: Workload) -> list[TextLine]:
    capacity = Message("capacity {load}", load="?" if team.capacity is None else team.capacity)
    return [TextLine(plain(team.name), is_main=True), TextLine(plain(capacity))]


def _draw_key(canvas: Canvas, gantt: Gantt) -> None:
    """Draws the milestones, with the phases between them."""
    starts = list(accumulate((measure(name, SMALL_SIZE) + 40 for name in gantt.milestones), initial=0.0))
    with canvas.section(starts[-1], 14):
        for name, start in zip(gantt.milestones, starts, strict=False):
            canvas.text(start + measure(name, SMALL_SIZE) / 2, 7, TextLine(name))
        for start, colour in zip(starts[1:-1], palette.PHASES, strict=False):
            canvas.rectangle(Rectangle(start - 36, 2, 32, 10), colour)
