"""What `init` says at its end: what it found, and what it left out and why."""

import posixpath
from collections.abc import Iterator

from gdlint.inference.draft import common_folder, suffix_of
from gdlint.inference.grouping import grouped
from gdlint.inference.proposal import Proposal
from gdlint.inference.survey import Reason
from gdlint.language.message import Message

_MOST_BROKEN = 5
_REASONS = {
    Reason.UNREADABLE: Message("they cannot be read"),
    Reason.NOTHING_FOUND: Message("no ids or references were found in them"),
    Reason.BUILT_IN: Message("built-in kinds need no settings"),
    Reason.COPY: Message("they look like backups"),
    Reason.TOOL: Message("they belong to tools"),
    Reason.CODE: Message('they are code, which a table with "find" can search'),
    Reason.OTHER_FORMAT: Message("they are in no format that gdlint reads, and nothing seems to name them"),
}


def findings(proposal: Proposal) -> Iterator[Message]:
    for name in proposal.presets:
        yield Message("The preset {name!r} fits this project.", name=name)
    if proposal.new_tables or proposal.guesses:
        yield Message(
            "Found {tables:table|tables} and {references:reference|references} in {files:file|files}.",
            tables=len(proposal.new_tables),
            references=len(proposal.guesses),
            files=len(proposal.linked & proposal.survey.documents.keys()),
        )
    if faults := sum(map(len, proposal.faults.values())) + proposal.other_errors:
        yield Message("Likely faults, which `gdlint check` will show: {count}.", count=faults)
    if unsure := sum(len(draft.settings.get("unsure", ())) for draft in proposal.drafts):
        yield Message('Values that may or may not be faults, listed as "unsure": {count}.', count=unsure)


def omissions(proposal: Proposal) -> Iterator[Message]:
    for file_path, document in list(proposal.survey.broken.items())[:_MOST_BROKEN]:
        yield Message("skipped: {problem}", problem=document.fault_in_words(file_path))
    for reason, why in _REASONS.items():
        if file_paths := [one for one, own in proposal.left_out.items() if own is reason]:
            yield Message("Left out, as {why}: {files}", why=why, files=_by_folder_and_suffix(file_paths))


def _by_folder_and_suffix(file_paths: list[str]) -> list[object]:
    """Returns the largest groups first. Where there are many, a suffix stands for all its folders."""
    groups = grouped(file_paths, lambda one: (posixpath.dirname(one), suffix_of(one)))
    if len(groups) > 8:
        groups = grouped(file_paths, lambda one: (*one.split("/")[:-1][:2], suffix_of(one)))
    if len(groups) > 16:
        groups = grouped(file_paths, suffix_of)
    return [_group_in_words(group) for group in sorted(groups, key=len, reverse=True)]


def _group_in_words(file_paths: list[str]) -> object:
    if len(file_paths) < 3:
        return Message("{files}", files=file_paths)
    folder = common_folder(file_paths)
    deep = "**/" if any(posixpath.dirname(one) != folder for one in file_paths) else ""
    return f"{posixpath.join(folder, deep)}*{suffix_of(file_paths[0])} ({len(file_paths)})"
