"""Each check on values, on 100,000 rows."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs
from benchmarks.harness import Command, Row, gdlint, side_by_side

ROWS = 100_000
_TABLE = '[tables.row]\nfiles = "rows.json"\nid = "id"\n'
_PLAIN = 'assert = ["level <= cap"]'
_HUGE_GROUPS = {
    "`per`, one huge group": 'assert = [{ per = [], that = "sum(rate) > 0" }]',
    "`order`, one huge group": 'assert = [{ per = [], order = "cost", that = "previous.cost < cost" }]',
}
_TRANSLATE = 'translate = { from = "en", to = ["de"] }'
_CASES = {
    "`required`": 'required = ["en", "level"]',
    "`unique`": 'unique = [["group", "level"]]',
    "`must-be`": 'refs.next = "row"\nmust-be = "used"',
    "A path through a list": 'assert = ["sum(drops.weight) == 100"]',
    "A path through a reference": 'refs.next = "row"\nassert = ["level <= next.cap"]',
    "`in`": 'assert = ["rate in [5, 10, 15]"]',
    "`has` and `default`": 'assert = ["has(price) or default(gift, 1) == 1"]',
    "`matches`": """assert = ["matches(id, '^row[0-9]+$')"]""",
    "`date`": 'assert = ["date(start) > 0"]',
    "`steps`": 'assert = ["min(steps(exp)) > 0"]',
    "`ratios`": 'assert = ["max(ratios(exp)) <= 3"]',
    "`per`": 'assert = [{ per = "group", that = "sum(rate) == 100" }]',
    "`order`": 'assert = [{ per = "group", order = "level", that = "previous.cost < cost" }]',
    **_HUGE_GROUPS,
    "`translate`, a column a language": _TRANSLATE,
}
_BY_FILE = (
    '[tables.text]\nfiles = "<lang>/ui.json"\nrecords = "$.*"\nid = "@key"\ntranslate = { from = "en" }'
)


def measure(scratch: Path) -> Iterator[Row]:
    large, small = _write(scratch / "large", ROWS), _write(scratch / "small", ROWS // 10)
    settings = {"plain": _TABLE + _PLAIN, **{work: _TABLE + keys for work, keys in _CASES.items()}}
    settings["`translate`, a file a language"] = _BY_FILE
    commands = [_check(large, number, text) for number, text in enumerate(settings.values())]
    costs = dict(zip(settings, side_by_side(*commands, runs=2), strict=True))
    plain = costs.pop("plain")
    for work, cost in costs.items():
        yield Row(work, cost.ms, "a plain assertion", plain.ms, "<= 2")
    growing = [*_HUGE_GROUPS, "`unique`", "`translate`, a file a language"]
    tenths = side_by_side(*(_check(small, n, settings[work]) for n, work in enumerate(growing)), runs=2)
    for work, tenth in zip(growing, tenths, strict=True):
        yield Row(f"{work}: ten times the rows", costs[work].ms, "a tenth", tenth.ms, "<= 13")


def _check(folder: Path, number: int, settings: str) -> Command:
    inputs.write(folder, {f"{number}.toml": settings})
    files = ["en", "de"] if settings == _BY_FILE else ["rows.json"]
    return gdlint(folder, "check", "--config", f"{number}.toml", "--fail-on", "warning", *files)


def _write(folder: Path, count: int) -> Path:
    rows = [_row(number, count) for number in range(count)]
    texts = {f"{language}/ui.json": {row["id"]: row[language] for row in rows} for language in ("en", "de")}
    return inputs.write(folder, {"rows.json": rows, **texts})


def _row(number: int, count: int) -> dict:
    """Dates, texts and costs differ from row to row, so that no result can be remembered."""
    placeholder = " {name}" if number % 5 == 0 else ""
    return {
        "id": f"row{number}",
        "next": f"row{(number + 1) % count}",
        "group": number // 10,
        "level": number % 10,
        "cap": 60,
        "rate": 10,
        "cost": number,
        "start": f"{2000 + number // 8064}/{number // 672 % 12 + 1}/{number // 24 % 28 + 1} {number % 24}:00",
        "exp": [number + 100, number + 150, number + 220],
        "drops": [{"weight": 60}, {"weight": 40}],
        "en": f"Line {number}{placeholder}",
        "de": f"Zeile {number}{placeholder}",
    }
