"""Ten times the input."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks import inputs
from benchmarks.designs import GENERATORS
from benchmarks.harness import Row, gdlint, side_by_side

RECORDS = 4000

_CHECK = ["check"]
_WORK = [
    *((kind, inputs.clean(kind), _CHECK, 0) for kind in GENERATORS),
    ("exported rows", inputs.exported_rows, _CHECK, 0),
    ("tech tree with a deadlock", inputs.tech_tree, _CHECK, 1),
    ("dialogues, fifty to a file", inputs.dialogues, _CHECK, 0),
    ("lenient JSON", inputs.lenient_ui, _CHECK, 0),
    ("one line", inputs.one_line_ui, _CHECK, 1),
    *(
        (
            f"all wrong, as {name}",
            lambda count: inputs.all_wrong_ui(count // 4),
            ["check", "--format", name],
            1,
        )
        for name in ("full", "concise", "json", "github", "gitlab", "sarif", "junit")
    ),
    ("`init` on exported rows", inputs.exported_rows, ["init", "--stdout"], 0),
    ("`report` on a tech tree", inputs.tech_tree, ["report"], 0),
    ("`graph` of a tech tree", inputs.tech_tree, ["graph", "--table", "tech"], 0),
]


def measure(scratch: Path) -> Iterator[Row]:
    memory = []
    for number, (work, make, words, exit_code) in enumerate(_WORK):
        folders = [inputs.write(scratch / f"{number}x{times}", make(RECORDS * times)) for times in (10, 1)]
        large, small = side_by_side(
            *(gdlint(folder, *words, exit_code=exit_code) for folder in folders), runs=3
        )
        yield Row(work, large.ms, "a tenth", small.ms, "<= 13")
        memory.append(
            Row(f"Most growth in memory: {work}", large.megabytes, "a tenth", small.megabytes, "<= 13", "MB")
        )
    yield max(memory, key=lambda row: row.ratio)
