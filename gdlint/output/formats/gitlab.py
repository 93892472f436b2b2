"""Writes a Code Quality report for GitLab."""

from gdlint.core.rule import Severity
from gdlint.output.formats import Results
from gdlint.output.formats.advice import with_cell
from gdlint.output.formats.fingerprints import fingerprints
from gdlint.output.formats.json import to_json

_SEVERITIES = {Severity.ERROR: "major", Severity.WARNING: "minor", Severity.INFO: "info"}


def render(results: Results) -> str:
    return to_json(
        [
            {
                "description": with_cell(found.message, found.location),
                "check_name": found.rule,
                "fingerprint": fingerprint,
                "severity": _SEVERITIES[found.severity],
                "location": {
                    "path": results.shown(found.location.file),
                    "lines": {"begin": found.location.start.line, "end": found.location.end.line},
                },
            }
            for found, fingerprint in zip(results.diagnostics, fingerprints(results), strict=True)
        ]
    )
