"""The settings that belong to no one table: `exclude`, `empty`, `[[read]]` and `[rules]`."""

import re

from gdlint.core.shape import Json, listed
from gdlint.documents.document import Document
from gdlint.engine.diagnostic import Diagnostic
from gdlint.inference.draft import Draft, Value, folded
from gdlint.inference.grouping import grouped
from gdlint.inference.survey import Reason, Survey
from gdlint.language.message import Message

_MOST_SLIPS = 10
"""More first findings of one rule than this are the game's habit."""


def strays(drafts: list[Draft], survey: Survey) -> list[str]:
    """Returns globs for the backups, the tools' files and the files with no id that a table takes in."""
    idless = {file_path for draft in drafts for file_path in draft.strays}
    unwanted = {one for one, reason in survey.left_out.items() if reason in (Reason.COPY, Reason.TOOL)}
    found = sorted(_taken(drafts, survey) & (idless | unwanted))
    return survey.globs.covering(found) if found else []


def _taken(drafts: list[Draft], survey: Survey) -> set[str]:
    """Returns the files that the wildcards in the tables' globs match, with records or without."""
    return {
        file_path
        for draft in drafts
        for glob in listed(draft.settings.get("files"))
        if re.search("[*<]", glob)
        for file_path in survey.globs.matches(glob, draft.folder)
    }


def unreadable(file_paths: list[str], is_lenient: bool, survey: Survey) -> Json | None:
    """Returns an ignore for files that gdlint cannot read, unless they are a slip or two in strict JSON."""
    are_slips = len(file_paths) <= 2 and all(one.lower().endswith(".json") for one in file_paths)
    if not file_paths or (are_slips and not is_lenient):
        return None
    reason = str(Message("gdlint cannot read these, though the game may"))
    return {"rule": "syntax-error", "files": survey.globs.covering(file_paths), "reason": reason}


def take_common_blanks(drafts: list[Draft]) -> list[Value]:
    """Returns the values that mean "none" and are no table's id, and takes them out of each `ignore`."""
    guesses = [guess for draft in drafts for guess in draft.guesses if "ignore" in guess.settings]
    targets = {key for draft in drafts for guess in draft.guesses for key in guess.targets}
    ignored = {value for guess in guesses for value in guess.settings["ignore"]}
    blanks = [value for value in ignored if not any(folded(value) in key.spellings for key in targets)]
    for guess in guesses:
        guess.settings["ignore"] = [value for value in guess.settings["ignore"] if value not in blanks]
        if not guess.settings["ignore"]:
            del guess.settings["ignore"]
    return sorted(blanks, key=repr)


def read_entries(drafts: list[Draft], survey: Survey) -> list[Json]:
    """Returns one entry for all the tables' files that are read in one way."""
    if not any(survey.read_entries.values()):
        return []
    used = {file_path for draft in drafts if "assets" not in draft.settings for file_path in draft.file_paths}
    used |= _taken(drafts, survey)
    needs = [
        (file_path, entry) for file_path in sorted(used) for entry in survey.read_entries.get(file_path, ())
    ]
    with_comments = {_without_comment(entry): entry for _, entry in needs if "comment" in entry}
    # A comment mark does no harm to a sheet that has no comments.
    needs = [(file_path, with_comments.get(repr(entry), entry)) for file_path, entry in needs]
    entries = []
    for alike in grouped(needs, lambda need: repr(need[1])):
        files = survey.globs.covering([file_path for file_path, _ in alike], lambda other: other not in used)
        entries.append({"files": files, **alike[0][1]})
    return entries


def _without_comment(entry: Json) -> str:
    return repr({key: value for key, value in entry.items() if key != "comment"})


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
