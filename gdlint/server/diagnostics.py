"""Publishes the findings of the files whose findings changed."""

from collections.abc import Callable

from lsprotocol import types as lsp

from gdlint.core.rule import Severity
from gdlint.documents.paths import Offsets
from gdlint.engine.diagnostic import Diagnostic
from gdlint.language.message import Message
from gdlint.server.session import Session, explained

MOST_IN_A_FILE = 500
SOURCE = "gdlint"

_SEVERITIES = {
    Severity.ERROR: lsp.DiagnosticSeverity.Error,
    Severity.WARNING: lsp.DiagnosticSeverity.Warning,
    Severity.INFO: lsp.DiagnosticSeverity.Information,
}


class Publisher:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._shown: dict[str, tuple[int | None, list[lsp.Diagnostic]]] = {}

    def publish(self, is_overtaken: Callable[[], bool]) -> None:
        """Stops as soon as a change is waiting. What is left goes out later, if it still holds."""
        session, analysis = self._session, self._session.analysis
        current = [name for name in analysis.touched if analysis.is_current(name)]
        for name in sorted(current, key=lambda name: (name not in session.buffers, name)):
            version, diagnostics = news = session.version(name), self._listing(analysis.findings(name))
            if is_overtaken():
                return
            analysis.touched.discard(name)
            if news != self._shown.pop(name, (None, [])):
                params = lsp.PublishDiagnosticsParams(session.uris.of(name), diagnostics, version)
                session.client.text_document_publish_diagnostics(params)
            if news != (None, []):
                self._shown[name] = news

    def _listing(self, findings: list[Diagnostic]) -> list[lsp.Diagnostic]:
        if len(findings) <= MOST_IN_A_FILE:
            return [as_published(self._session, found) for found in findings]
        gravest = sorted(findings, key=lambda found: _SEVERITIES[found.severity])[:MOST_IN_A_FILE]
        message = Message(
            "only {shown} of this file's {count} findings are shown",
            shown=MOST_IN_A_FILE,
            count=len(findings),
        )
        notice = lsp.Diagnostic(
            self._session.range(findings[0].location.file, Offsets(0, 0)),
            explained(message, Message("`gdlint check` lists them all")),
            severity=lsp.DiagnosticSeverity.Information,
            source=SOURCE,
        )
        return [notice, *self._listing(sorted(gravest, key=Diagnostic.order))]


def as_published(session: Session, found: Diagnostic) -> lsp.Diagnostic:
    related = [
        lsp.DiagnosticRelatedInformation(session.location(place.file, place.offsets), str(message))
        for place, message in found.related
    ]
    return lsp.Diagnostic(
        session.range(found.location.file, found.location.offsets),
        explained(found.message, found.help),
        severity=_SEVERITIES[found.severity],
        code=found.rule,
        source=SOURCE,
        related_information=related or None,
        tags=[lsp.DiagnosticTag.Unnecessary] if found.rule == "unused-ignore" else None,
    )


def findings_at(session: Session, name: str, start: int, end: int) -> list[Diagnostic]:
    findings = session.analysis.findings(name)
    return [
        found
        for found in findings
        if found.location.offsets.start <= end and start <= found.location.offsets.end
    ]
