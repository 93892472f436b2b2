"""Writes the report for programs. `docs/reports.md` gives the keys."""

from gdlint.core.shape import Json
from gdlint.output.formats.json import to_json
from gdlint.output.reports import Report, ReportOptions


def section(report: Report) -> tuple[str, Json]:
    optional = {"files": report.files, "whatIf": report.what_ifs, "errors": list(map(str, report.faults))}
    return report.path, {
        "kind": report.kind,
        **{key: value for key, value in optional.items() if value},
        **{measure.key: measure.value for measure in report.measures() if measure.key},
    }


def document(sections: list[tuple[str, Json]], options: ReportOptions) -> str:
    by_path = dict(sections)
    return to_json(next(iter(by_path.values())) if options.is_of_one else by_path)
