"""Writes SARIF 2.1.0, with all that GitHub's code scanning asks for beyond the standard."""

from functools import cache
from pathlib import Path
from urllib.parse import quote

from gdlint import __version__
from gdlint.core.rule import Rule, Severity
from gdlint.documents.document import Location
from gdlint.language.message import Message
from gdlint.output.formats import Results
from gdlint.output.formats.advice import message_and_help, with_cell
from gdlint.output.formats.fingerprints import fingerprints
from gdlint.output.formats.json import to_json
from gdlint.settings.registry import rules_by_name

MAX_RESULTS = 25_000
"""GitHub refuses a whole file that has more."""

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_LEVELS = {Severity.ERROR: "error", Severity.WARNING: "warning", Severity.INFO: "note", Severity.OFF: "none"}
_BRACES = str.maketrans({"{": "{{", "}": "}}"})
_BRACKETS = str.maketrans({"[": "\\[", "]": "\\]", "\\": "\\\\"})


def render(results: Results) -> str:
    names = sorted({found.rule for found in results.diagnostics})
    known = rules_by_name() if names else {}
    rules = [_rule(name, known[name]) for name in names]
    all_results = _results(results, names)
    run: dict[str, object] = {
        "tool": {"driver": {"name": "gdlint", "version": __version__, "rules": rules}},
        "columnKind": "unicodeCodePoints",
        "results": _most_severe(all_results),
    }
    if len(all_results) > MAX_RESULTS:
        notice = Message(
            "only the {limit} most severe of {count} findings are listed",
            limit=MAX_RESULTS,
            count=len(all_results),
        )
        notification = {"level": "warning", "message": _text(notice)}
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": [notification]}]
    return to_json({"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]})


def _most_severe(results: list[dict[str, object]]) -> list[dict[str, object]]:
    """Returns as many results as GitHub takes, in their order."""
    ranks = {level: rank for rank, level in enumerate(_LEVELS.values())}
    by_severity = sorted(range(len(results)), key=lambda index: ranks[str(results[index]["level"])])
    return [results[index] for index in sorted(by_severity[:MAX_RESULTS])]


def _rule(name: str, by_kind: list[tuple[str, Rule]]) -> dict[str, object]:
    """Where kinds share a name, no one kind's reason may stand for all."""
    [(_, first), *others] = by_kind
    reasons = "\n".join(f"{kind}: {rule.reason}" for kind, rule in by_kind) if others else first.reason
    examples = Message("`gdlint explain {rule}` shows a bad and a good example.", rule=name)
    return {
        "id": name,
        "shortDescription": _text(name if others else first.reason),
        "fullDescription": _text(reasons),
        "help": _text(f"{reasons}\n\n{examples}"),
        "defaultConfiguration": {"level": _LEVELS[first.severity]},
    }


def _results(results: Results, rule_names: list[str]) -> list[dict[str, object]]:
    uri_of = cache(lambda file_path: _uri(results.shown(file_path)))

    def physical(location: Location) -> dict[str, object]:
        region = {
            "startLine": location.start.line,
            "startColumn": location.start.column,
            "endLine": location.end.line,
            "endColumn": location.end.column,
        }
        return {"physicalLocation": {"artifactLocation": {"uri": uri_of(location.file)}, "region": region}}

    return [
        {
            "ruleId": found.rule,
            "ruleIndex": rule_names.index(found.rule),
            "level": _LEVELS[found.severity],
            "message": _text(message_and_help(found)),
            "locations": [physical(found.location)],
            "relatedLocations": [
                {"id": number, **physical(location), "message": _text(with_cell(message, location))}
                for number, (location, message) in enumerate(found.related, 1)
            ],
            "partialFingerprints": {"gdlint/v1": fingerprint},
        }
        for found, fingerprint in zip(results.diagnostics, fingerprints(results), strict=True)
    ]


def _uri(path: str) -> str:
    # No relative path leads to another drive.
    return Path(path).as_uri() if Path(path).is_absolute() else quote(path)


def _text(message: object) -> dict[str, str]:
    """In SARIF even plain text has markup: `{0}` is a placeholder, and `[a](b)` a link."""
    text = str(message).translate(_BRACES)
    return {"text": text.translate(_BRACKETS) if "](" in text else text}
