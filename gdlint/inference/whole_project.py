"""The settings that belong to no one table: `exclude`, `empty`, `[[read]]` and `[rules]`."""

import re
from collections import Counter, defaultdict

from gdlint.core.shape import Json, listed
from gdlint.documents.document import Document
from gdlint.engine.diagnostic import Diagnostic
from gdlint.inference.draft import Draft, Value, folded
from gdlint.inference.file_globs import FileGlobs
from gdlint.inference.survey import Reason, Survey
from gdlint.language.message import Message

_MOST_SLIPS = 10
"""More first findings of one rule than this are the game's habit."""


def strays(drafts: list[Draft], survey: Survey, globs: FileGlobs) -> list[str]:
    """Returns globs for the backups and the tools' files that a table's globs take in."""
    taken = {
        file_path
        for draft in drafts
        for glob in listed(draft.settings.get("files"))
        if re.search("[*<]", glob)
        for file_path in globs.matches(glob, draft.folder)
    }
    found = sorted(one for one in taken if survey.left_out.get(one) in (Reason.COPY, Reason.TOOL))
    return globs.covering(found, lambda file_path: False) if found else []


def unreadable(file_paths: list[str], is_lenient: bool, globs: FileGlobs) -> Json | None:
    """Returns an ignore for files that gdlint cannot read, unless they are a slip or two in strict JSON."""
    are_slips = len(file_paths) <= 2 and all(one.lower().endswith(".json") for one in file_paths)
    if not file_paths or (are_slips and not is_lenient):
        return None
    reason = str(Message("gdlint cannot read these, though the game may"))
    return {
        "rule": "syntax-error",
        "files": globs.covering(file_paths, lambda other: False),
        "reason": reason,
    }


def take_common_blanks(drafts: list[Draft]) -> list[Value]:
    """Returns the values that mean "none" and are no table's id, and takes them out of each `ignore`."""
    guesses = [guess for draft in drafts for guess in draft.guesses if "ignore" in guess.settings]
    targets = {key for draft in drafts for guess in draft.guesses for key in guess.targets}
    counts = Counter(value for guess in guesses for value in guess.settings["ignore"])
    blanks = [value for value in counts if not any(folded(value) in key.spellings for key in targets)]
    for guess in guesses:
        guess.settings["ignore"] = [value for value in guess.settings["ignore"] if value not in blanks]
        if not guess.settings["ignore"]:
            del guess.settings["ignore"]
    return sorted(blanks, key=str)


def read_entries(drafts: list[Draft], survey: Survey) -> list[Json]:
    """Returns one entry for all the tables' files that are read in one way."""
    used = {file_path for draft in drafts if "assets" not in draft.settings for file_path in draft.file_paths}
    entries: dict[str, Json] = {}
    users: dict[str, list[str]] = defaultdict(list)
    all_entries = {
        repr(one): one for file_path in used for one in survey.read_entries.get(file_path, ())
    }.values()
    for file_path in sorted(used):
        for entry in survey.read_entries.get(file_path, ()):
            # A comment mark does no harm to a sheet that has no comments.
            marked = (other for other in all_entries if other == entry | {"comment": other.get("comment")})
            shared = next(marked, entry) if "comment" not in entry else entry
            entries[repr(shared)] = shared
            users[repr(shared)].append(file_path)
    globs = FileGlobs(survey.reachable)

    def files_of(name: str) -> list[str]:
        return globs.covering(
            users[name],
            lambda other: other not in used,
        )

    return [{"files": files_of(name), **entry} for name, entry in entries.items()]


def lenient_json(documents: list[Document]) -> Message | None:
    """Returns why the game's loader seems to take more than strict JSON. One stray comma is a slip."""
    lenient = [document for document in documents if document.deviations()]
    has_comments = any(re.search(r"(?m)^\s*/[/*]", getattr(document, "text", "")) for document in lenient)
    if sum(len(document.deviations()) for document in lenient) < 2 and not has_comments:
        return None
    return Message("not strict JSON: {count} of {total:file|files}", count=len(lenient), total=len(documents))


def is_habit(errors: list[Diagnostic]) -> bool:
    """Returns whether the errors of one rule are too many for slips, or are only remarks written as keys."""
    are_remarks = all(
        one.rule == "duplicate-key"
        and re.match(r"(?i)\W|_|comment|$", str(one.message.values.get("key", "x")))
        for one in errors
    )
    return len(errors) > _MOST_SLIPS or are_remarks
