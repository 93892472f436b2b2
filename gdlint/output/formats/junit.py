"""Writes JUnit XML: a suite for each file, with a failed case for each finding or one that passed."""

from gdlint.engine.diagnostic import Diagnostic
from gdlint.language.message import quote
from gdlint.output.formats import Results
from gdlint.output.formats.advice import help_lines, with_cell
from gdlint.output.formats.fingerprints import fingerprints
from gdlint.output.markup import escaped


def render(results: Results) -> str:
    failed: dict[str, list[str]] = {results.shown(file_path): [] for file_path in results.files}
    for found, fingerprint in zip(results.diagnostics, fingerprints(results), strict=True):
        path = results.shown(found.location.file)
        failed.setdefault(path, []).append(_failed_case(found, fingerprint, results))
    counts = _counts(sum(len(cases) or 1 for cases in failed.values()), len(results.diagnostics))
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', f'<testsuites name="gdlint" {counts}>']
    for path, cases in sorted(failed.items()):
        lines.append(f'  <testsuite name="{escaped(path)}" {_counts(len(cases) or 1, len(cases))}>')
        lines += cases or [f'    <testcase name="gdlint" {_file(path)}/>']
        lines.append("  </testsuite>")
    return "\n".join([*lines, "</testsuites>", ""])


def _counts(tests: int, failures: int) -> str:
    return f'tests="{tests}" failures="{failures}" errors="0"'


def _file(path: str) -> str:
    return f'classname="{escaped(path)}" file="{escaped(path)}"'


def _failed_case(found: Diagnostic, fingerprint: str, results: Results) -> str:
    # Viewers follow a case from run to run by its name, and merge cases of one name.
    record = "" if found.record is None else f" {quote(found.record)}"
    name = escaped(f"{found.rule}{record} ({fingerprint[:12]})")
    message = with_cell(found.message, found.location)
    related = (f"{results.in_words(location)}: {note}" for location, note in found.related)
    lines = [f"{results.in_words(found.location)}: {found.message}", *related, *help_lines(found)]
    details = "\n".join(map(escaped, lines))
    file = _file(results.shown(found.location.file))
    return (
        f'    <testcase name="{name}" {file} line="{found.location.start.line}">\n'
        f'      <failure type="{found.severity}" message="{escaped(message)}">{details}</failure>\n'
        "    </testcase>"
    )
