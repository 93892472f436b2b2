"""Each way to declare an id or a reference, on 100,000 rows."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks import inputs
from benchmarks.harness import Command, Row, gdlint, side_by_side

ROWS = 100_000
_ID = 'id = "id"\n'
_PLAIN = _ID + 'refs.plain = "row"'


class _Case(NamedTuple):
    work: str
    settings: str
    fields: Callable[[int, str], dict]
    """Gives what a row has for this case, from its number and the id of the row before it."""


_CHAIN = _Case(
    "`inherits`, in one chain",
    _ID + 'refs.to = { to = "row", as = "inherits" }',
    lambda n, other: {"to": other} if n else {"colour": "red"},
)
_CASES = [
    _Case(
        "A name through a list", _ID + 'refs."drops.to" = "row"', lambda n, other: {"drops": [{"to": other}]}
    ),
    _Case("Numbered columns", _ID + 'refs."to*" = "row"', lambda n, other: {f"to{n % 3}": other}),
    _Case(
        "`^id`",
        'records = "$[*].steps[*]"\nid = ["^id", "step"]',
        lambda n, other: {"steps": [{"step": 1}]},
    ),
    _Case("`@path`", 'id = "row:@path"\nrefs.to = "row"', lambda n, other: {"to": f"row:{n // 2}"}),
    _Case("`aliases`", _ID + 'aliases = "was"\nrefs.to = "row"', lambda n, other: {"was": n, "to": n // 2}),
    _Case("`loose`", _ID + 'loose = "case"\nrefs.to = "row"', lambda n, other: {"to": other.upper()}),
    _Case("`namespace`", _ID + 'namespace = "mod"\nrefs.to = "row"', lambda n, other: {"to": f"mod:{other}"}),
    _Case(
        "`find`",
        _ID + r"refs.to = { to = 'row', find = '\[(?P<id>\w+)\]' }",
        lambda n, other: {"to": f"Bring me [{other}], please."},
    ),
    _Case(
        "`relative`", _ID + 'refs.to = { to = "row", relative = true }', lambda n, other: {"to": f"./{other}"}
    ),
    _Case(
        "`by`",
        _ID + 'refs.to = { by = "type", to = { 0 = "row", 1 = "row", 2 = [] } }',
        lambda n, other: {"type": n % 3, "to": other},
    ),
    _Case(
        "`map`",
        _ID + 'refs.to = { to = "row", map = { gold = "row0" } }',
        lambda n, other: {"to": other if n % 2 else "gold"},
    ),
    _CHAIN,
]


def measure(scratch: Path) -> Iterator[Row]:
    for number, case in enumerate(_CASES):
        folder = _write(scratch / str(number), case, ROWS)
        ours, plain = side_by_side(_check(folder), gdlint(folder, "check", "--config", "plain.toml"), runs=3)
        yield Row(case.work, ours.ms, "a plain reference", plain.ms, "<= 2")
    small, large = (_write(scratch / f"chain{count}", _CHAIN, count) for count in (ROWS // 10, ROWS))
    ours, tenth = side_by_side(_check(large), _check(small), runs=3)
    yield Row("Ten times as long a chain", ours.ms, "a tenth", tenth.ms, "<= 13")


def _check(folder: Path) -> Command:
    return gdlint(folder, "check", "--fail-on", "warning")


def _write(folder: Path, case: _Case, count: int) -> Path:
    others = (f"row{max(n - 1, 0)}" for n in range(count))
    rows = [
        {"id": f"row{n}", "name": f"Row {n}", "level": n % 60, "plain": other, **case.fields(n, other)}
        for n, other in enumerate(others)
    ]
    table = '[tables.row]\nfiles = "rows.json"\n'
    return inputs.write(
        folder, {"rows.json": rows, "gdlint.toml": table + case.settings, "plain.toml": table + _PLAIN}
    )
