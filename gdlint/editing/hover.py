"""Says what a designer wants to know about the id, the key or the finding under the pointer."""

import posixpath

from gdlint.core.ignores import IGNORE_KEY
from gdlint.documents.paths import Offsets
from gdlint.documents.text import TextDocument
from gdlint.editing.choices import description
from gdlint.editing.occurrences import Occurrence, title_of
from gdlint.editing.tokens import tokens_at
from gdlint.engine.file import File
from gdlint.engine.unit import Unit
from gdlint.language.message import Message
from gdlint.settings.registry import find_rule

Section = list[Message]
"""A section is a heading, and then paragraphs."""


def about_place(unit: Unit, file_path: str, offset: int) -> tuple[list[Section], Offsets | None]:
    """Returns what there is to say, and the characters of the id that it is about."""
    file = unit.files[file_path]
    tokens = tokens_at(unit, file_path, offset)
    if not tokens:
        return [_about_key(unit, file, offset)], None
    sections = [_about_id(unit, token.occurrence) for token in tokens]
    marked = file.text_document.offsets(tokens[0].place.path)
    return sections, marked if marked.start <= offset <= marked.end else None


def about_rule(unit: Unit, file_path: str, rule_name: str) -> Section:
    """Kinds may share a rule's name, each for its own reason."""
    kinds = [design.kind for design in unit.designs if unit.files[file_path] in design.files]
    own = (rule for kind in kinds for rule in kind.rules if rule.name == rule_name)
    rule = next(own, None) or find_rule(rule_name)
    return [Message("{rule}", rule=rule.name), rule.reason] if rule else []


def _about_id(unit: Unit, found: Occurrence) -> Section:
    symbol = found.symbol
    if symbol is None:
        return _about_undefined(unit, found)
    heading = Message("{noun} {name!r}", noun=symbol.namespace.noun, name=symbol.name)
    if title := title_of(found.design, symbol):
        heading = Message("{noun}: {title}", noun=heading, title=title)
    section = [heading, *found.design.model.describe(*symbol)]
    place = found.design.place(symbol.namespace.address(symbol.number))
    document = unit.files[place.file].document
    if not isinstance(document, TextDocument) and (at := document.locate(place.path)).cell:
        row = [Message("{key} = {value}", key=name, value=text) for name, text in document.row_at(place.path)]
        section.insert(
            1, Message("{noun}: {title}", noun=at.in_words(posixpath.basename(at.file)), title=row)
        )
    return section


def _about_undefined(unit: Unit, found: Occurrence) -> Section:
    heading = Message("{name!r}", name=found.name)
    nouns = [str(space.noun) for space in found.namespaces]
    if any(table.name in nouns and table.unsure_setting(found.name) for table in unit.settings.tables):
        return [heading, Message('No record has this id, and the settings list it as "unsure".')]
    if any(space.is_external(found.name) for space in found.namespaces):
        return [heading, Message("The engine defines it.")]
    return []


def _about_key(unit: Unit, file: File, offset: int) -> Section:
    document = file.document
    if not (isinstance(document, TextDocument) and document.is_parsed):
        return []
    path = document.path_at(offset)
    start, end = document.offsets(path)
    if not start <= offset <= end:
        return []
    value = document.written_at(path)
    if IGNORE_KEY in path[-2:] and isinstance(value, str):
        return about_rule(unit, file.file_path, value)
    keys = [step for step in path if isinstance(step, str)]
    about = description(file.kind.schema.at(path)) if file.kind and keys else None
    return [Message("{name!r}", name=keys[-1]), about] if about else []
