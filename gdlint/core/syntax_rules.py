"""Holds rules about how a file is written, whatever its kind and its format."""

from collections.abc import Iterator, Sequence

from gdlint.core.finding import Finding, Fix, Related, value_subject
from gdlint.core.rule import Severity, rule
from gdlint.documents.document import Document, Flaw
from gdlint.documents.edits import Edit
from gdlint.documents.paths import Path, value_at
from gdlint.language.message import Message

_HOME = '{"screens": [{"id": "home", "level": 0}], "edges": []}'


def as_finding(flaw: Flaw) -> Finding:
    fixes = _punctuate(flaw.repairs)
    return Finding(flaw.path, flaw.message, flaw.help, fixes=fixes, label=flaw.label, subject=flaw.subject)


def _value_that_counts(document: Document, path: Path) -> str:
    """Returns what tells one record's repeated key from another's."""
    try:
        return value_subject(value_at(document.value, path))
    except (LookupError, TypeError):  # The key is inside a value that was lost itself.
        return ""


def _punctuate(repairs: Sequence[Edit]) -> list[Fix]:
    return [Fix(Message("Use standard JSON punctuation"), repairs, safe=True)] if repairs else []


@rule(Severity.ERROR, bad=_HOME.replace('",', '"，'), mend=("，", ","))
def syntax_error(document: Document) -> Iterator[Finding]:
    """The file cannot be understood, so neither the game nor any other rule can read it."""
    if fault := document.fault:
        yield Finding(
            (fault.at,), fault.message, fault.help, fixes=_punctuate(fault.repairs), leaves_unjudged=True
        )


@rule(Severity.ERROR, bad=_HOME.replace("[]", "[],"), mend=("[],", "[]"))
def nonstandard_json(document: Document) -> Iterator[Finding]:
    """A strict loader fails on comments, trailing commas, missing commas, unquoted keys and raw line
    breaks in text. Turn this off if the game's loader is lenient."""
    for flaw in document.deviations():
        yield as_finding(flaw)._replace(is_of_group=True)


@rule(Severity.ERROR, bad=_HOME.replace('"level"', '"level": 1, "level"'), mend=('"level": 1, ', ""))
def duplicate_key(document: Document) -> Iterator[Finding]:
    """An object has a key twice, so the earlier value is silently lost."""
    for path, earlier, later in document.duplicate_keys:
        yield Finding(
            (*path, later),
            Message("the key {key!r} is written twice, and only this value counts", key=path[-1]),
            Message("delete one of the two, or rename it"),
            [Related((*path, earlier), Message("this value is lost"))],
            subject=(str(path[-1]), _value_that_counts(document, path)),
        )
