"""What a designer wants to know about the id, the key or the finding under the pointer."""

import re

from lsprotocol import types as lsp

from gdlint.core.ignores import IGNORE_KEY
from gdlint.editing.completion import description
from gdlint.editing.occurrences import Occurrence, occurrences_at, offsets_of, title_of
from gdlint.engine.unit import Unit
from gdlint.language.message import Message
from gdlint.output.terminal import escape_controls
from gdlint.server.diagnostics import findings_at
from gdlint.server.session import Session
from gdlint.settings.registry import find_rule

Section = list[Message]
"""A heading, then paragraphs."""

# All that Markdown acts on inside a line, with what turns bare text into a link or an editor's icon.
_MARKUP = re.compile(r"[\\`*\[\]<>&~|#$@]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=[wW]{3})\.")


def hover(session: Session, params: lsp.HoverParams) -> lsp.Hover | None:
    name, offset = session.cursor(params.text_document, params.position)
    if not (unit := session.analysis.unit_of(name)):
        return None
    here = occurrences_at(unit, name, offset)
    sections = [_about_id(unit, found) for found in here] or [_about_key(unit, name, offset)]
    by_rule = {found.rule: found for found in findings_at(session, name, offset, offset)}
    sections += [_about_rule(unit, name, rule) for rule in by_rule]
    if not (sections := list(filter(None, sections))):
        return None
    if lsp.MarkupKind.Markdown in (session.supports("text_document.hover.content_format") or ["markdown"]):
        contents = lsp.MarkupContent(lsp.MarkupKind.Markdown, "\n\n---\n\n".join(map(_markdown, sections)))
    else:
        texts = ("\n".join(map(escape_controls, section)) for section in sections)
        contents = lsp.MarkupContent(lsp.MarkupKind.PlainText, "\n\n".join(texts))
    token = offsets_of(unit, here[0])[1] if here else None
    is_under_pointer = token and token.start <= offset <= token.end
    return lsp.Hover(contents, session.range(name, token) if token and is_under_pointer else None)


def _about_id(unit: Unit, found: Occurrence) -> Section:
    if not (symbol := found.symbol):
        is_external = any(space.is_external(found.written) for space in found.namespaces)
        return [Message("{name!r}", name=found.written), Message("The engine defines it.")] * is_external
    heading = Message("{noun} {name!r}", noun=symbol.namespace.noun, name=symbol.name)
    if title := title_of(unit, found.design, symbol):
        heading = Message("{noun}: {title}", noun=heading, title=title.strip())
    return [heading, *found.design.model.describe(*symbol)]


def _about_key(unit: Unit, name: str, offset: int) -> Section:
    file = unit.files[name]
    if file.document.fault:
        return []
    path = file.text_document.path_at(offset)
    start, end = file.text_document.offsets(path)
    value = file.document.written_at(path)
    if not start <= offset <= end:
        return []
    if IGNORE_KEY in path[-2:] and isinstance(value, str):
        return _about_rule(unit, name, value)
    keys = [step for step in path if isinstance(step, str)]
    about = description(file.kind.schema.at(path)) if file.kind and keys else None
    return [Message("{name!r}", name=keys[-1]), about] if about else []


def _about_rule(unit: Unit, name: str, rule_name: str) -> Section:
    """Kinds may share a rule's name, each for its own reason."""
    kinds = [design.kind for design in unit.designs if unit.files[name] in design.files]
    own = (rule for kind in kinds for rule in kind.rules if rule.name == rule_name)
    rule = next(own, None) or find_rule(rule_name)
    return [Message("{rule}", rule=rule.name), rule.reason] if rule else []


def _markdown(section: Section) -> str:
    heading, *paragraphs = (_MARKUP.sub(r"\\\g<0>", escape_controls(line)) for line in section)
    return "\n\n".join([f"**{heading}**", *paragraphs])
