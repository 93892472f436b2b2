"""For programs. `docs/reports.md` gives the keys."""

from gdlint.core.shape import Json
from gdlint.output.formats.json import to_json
from gdlint.output.reports import Report, Run


def section(report: Report) -> tuple[str, Json]:
    optional = {"files": report.files, "whatIf": report.what_ifs, "errors": list(map(str, report.faults))}
    return report.path, {
        "kind": report.kind,
        **{key: value for key, value in optional.items() if value},
        **{measure.key: measure.value for measure in report.measures() if measure.key},
    }


def document(sections: list[tuple[str, Json]], run: Run) -> str:
    return to_json(sections[0][1] if run.is_of_one else dict(sections))
