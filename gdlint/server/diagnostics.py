"""Publishes the findings of the files whose findings changed."""

from collections.abc import Callable
from typing import NamedTuple

from lsprotocol import types as lsp

from gdlint.core.rule import Severity
from gdlint.documents.document import Location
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


class _Shown(NamedTuple):
    version: int | None
    """It is None for a file that is not open."""
    diagnostics: list[lsp.Diagnostic]


_NOTHING = _Shown(None, [])


class Publisher:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._shown: dict[str, _Shown] = {}

    def publish(self, is_overtaken: Callable[[], bool]) -> None:
        """Stops as soon as a change is waiting. What is left goes out later, if it still holds."""
        session, analysis = self._session, self._session.analysis
        current = [file_path for file_path in analysis.touched if analysis.is_current(file_path)]
        for file_path in sorted(current, key=lambda file_path: (file_path not in session.buffers, file_path)):
            news = _Shown(session.version(file_path), self._listing(analysis.findings(file_path)))
            if is_overtaken():
                return
            analysis.touched.discard(file_path)
            if news != self._shown.pop(file_path, _NOTHING):
                params = lsp.PublishDiagnosticsParams(
                    session.uris.of(file_path), news.diagnostics, news.version
                )
                session.client.text_document_publish_diagnostics(params)
            if news != _NOTHING:
                self._shown[file_path] = news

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
        lsp.DiagnosticRelatedInformation(session.location(at), str(_with_cell(at, message)))
        for at, message in found.related
    ]
    return lsp.Diagnostic(
        session.location(found.location).range,
        explained(_with_cell(found.location, found.message), found.help),
        severity=_SEVERITIES[found.severity],
        code=found.rule,
        source=SOURCE,
        related_information=related or None,
        tags=[lsp.DiagnosticTag.Unnecessary] if found.rule == "unused-ignore" else None,
    )


def findings_in(session: Session, file_path: str, marked: lsp.Range) -> list[Diagnostic]:
    """Returns the findings that touch a range."""
    positions = session.positions(file_path)
    start, end = positions.offset(marked.start), positions.offset(marked.end)

    def touches(at: Location) -> bool:
        if at.cell:
            return marked.start <= session.location(at).range.start <= marked.end
        return at.offsets.start <= end and start <= at.offsets.end

    return [found for found in session.analysis.findings(file_path) if touches(found.location)]


def _with_cell(at: Location, message: Message) -> Message:
    return Message("{noun}: {title}", noun=str(at.cell), title=message) if at.cell else message
