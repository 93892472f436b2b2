"""Hover, in design files and in the settings."""

import re

from lsprotocol import types as lsp

from gdlint.documents.paths import Offsets
from gdlint.editing.hover import Section, about_place, about_rule
from gdlint.output.terminal import escape_controls
from gdlint.server.diagnostics import findings_in
from gdlint.server.session import Session

# All that Markdown acts on inside a line, with what turns bare text into a link or an editor's icon.
_MARKUP = re.compile(r"[\\`*\[\]<>&~|#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=[wW]{3})\.")


def hover(session: Session, params: lsp.HoverParams) -> lsp.Hover | None:
    file_path, offset = session.cursor(params.text_document, params.position)
    sections: list[Section] = []
    token: Offsets | None = None
    if session.is_settings(file_path):
        from gdlint.editing.settings.completion import describe_setting

        source = session.analysis.workspace.source
        sections = [describe_setting(file_path, session.text(file_path), offset, source)]
    elif unit := session.analysis.unit_of(file_path):
        sections, token = about_place(unit, file_path, offset)
        findings = findings_in(session, file_path, lsp.Range(params.position, params.position))
        rule_names = dict.fromkeys(found.rule for found in findings)
        sections += [about_rule(unit, file_path, rule_name) for rule_name in rule_names]
    sections = [section for section in sections if section]
    if not sections:
        return None
    return lsp.Hover(_contents(session, sections), session.range(file_path, token) if token else None)


def _contents(session: Session, sections: list[Section]) -> lsp.MarkupContent:
    formats = session.supports("text_document.hover.content_format")
    if not formats or lsp.MarkupKind.Markdown in formats:
        return lsp.MarkupContent(lsp.MarkupKind.Markdown, "\n\n---\n\n".join(map(_markdown, sections)))
    texts = ("\n".join(map(escape_controls, section)) for section in sections)
    return lsp.MarkupContent(lsp.MarkupKind.PlainText, "\n\n".join(texts))


def _markdown(section: Section) -> str:
    heading, *paragraphs = (_MARKUP.sub(r"\\\g<0>", escape_controls(line)) for line in section)
    return "\n\n".join([f"**{heading}**", *paragraphs])
