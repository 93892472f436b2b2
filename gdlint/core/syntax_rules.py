"""Rules about a file's text, whatever its kind."""

from collections.abc import Iterator

from gdlint.core.finding import Finding, Fix, Related, Replace
from gdlint.core.rule import Severity, rule
from gdlint.language.message import Message
from gdlint.syntax.document import Document
from gdlint.syntax.reader import Lapse, Leniency

_HOME = '{"screens": [{"id": "home", "level": 0}], "edges": []}'

_LAPSES = {
    Leniency.COMMENT: (
        Message("a comment"),
        Message('move it into a key such as "note", or name the file .jsonc'),
    ),
    Leniency.TRAILING_COMMA: (Message("a comma before a closing bracket"), Message("delete the comma")),
    Leniency.MISSING_COMMA: (Message("a missing comma"), Message("add a comma before this")),
    Leniency.UNQUOTED_KEY: (Message("a key without quotes"), Message("put the key in double quotes")),
}


def _punctuate(lapses: list[Lapse]) -> list[Fix]:
    edits = [Replace((lapse.wrong,), lapse.mend) for lapse in lapses]
    return [Fix(Message("Use standard JSON punctuation"), edits, safe=True)] if edits else []


@rule(Severity.ERROR, bad=_HOME.replace('",', '"，'), mend=("，", ","))
def syntax_error(document: Document) -> Iterator[Finding]:
    """The file cannot be understood, so neither the game nor any other rule can read it."""
    if fault := document.fault:
        fixes = _punctuate(document.reader.lapses.get(Leniency.FULL_WIDTH, []))
        yield Finding((fault.at,), fault.message, fault.help, fixes=fixes)


@rule(Severity.ERROR, bad=_HOME.replace("[]", "[],"), mend=("[],", "[]"))
def nonstandard_json(document: Document) -> Iterator[Finding]:
    """A strict loader fails on comments, trailing commas, missing commas and unquoted keys. Turn this
    off if the game's loader is lenient."""
    is_jsonc = document.name.lower().endswith(".jsonc")
    for leniency, lapses in document.reader.lapses.items():
        if is_jsonc and leniency in (Leniency.COMMENT, Leniency.TRAILING_COMMA):
            continue
        what, help = _LAPSES[leniency]
        yield Finding(
            (lapses[0].at,),
            Message("a strict JSON loader fails on {what}", what=what),
            help,
            fixes=[] if leniency is Leniency.COMMENT else _punctuate(lapses),
            label=Message("the first of {count}", count=len(lapses)) if lapses[1:] else None,
            subject=leniency.value,
        )


@rule(Severity.ERROR, bad=_HOME.replace('"level"', '"level": 1, "level"'), mend=('"level": 1, ', ""))
def duplicate_key(document: Document) -> Iterator[Finding]:
    """An object has a key twice, so the earlier value is silently lost."""
    for path, earlier, later in document.reader.duplicate_keys:
        yield Finding(
            (*path, later),
            Message("the key {key!r} is written twice, and only this value counts", key=path[-1]),
            Message("delete one of the two, or rename it"),
            [Related((*path, earlier), Message("this value is lost"))],
            subject=str(path[-1]),
        )
