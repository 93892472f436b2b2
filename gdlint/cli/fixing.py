"""Writes the safe fixes for `check --fix`, or prints them for `check --diff`."""

import re
from argparse import Namespace
from collections.abc import Iterator
from difflib import unified_diff
from itertools import groupby, islice

from gdlint.cli.console import emit, say
from gdlint.language.message import Message, UserError
from gdlint.output.terminal import escape_controls
from gdlint.project.check import Check
from gdlint.project.disk import read_bytes, write_atomically
from gdlint.project.file_paths import shown
from gdlint.project.fixing import Change, fix
from gdlint.project.workspace import Workspace

_CONTEXT = 3


def fix_or_diff(check: Check, arguments: Namespace) -> Check:
    """Returns the check of the files as they now stand."""
    if check.workspace.options.revision and not arguments.diff:
        return check  # A hook's options may ask for fixes, but a commit that is pushed cannot be changed.
    fixed, changes = fix(check)
    if arguments.diff:
        patch = "".join(_diff(file_path, changes[file_path]) for file_path in sorted(changes))
        emit(patch if arguments.output else _harmless(patch), arguments.output)
        return check
    if arguments.stdin_filename:
        emit(fixed.workspace.bytes_of(check.file_paths[0]), arguments.output)
        return fixed
    problems = []
    for file_path in sorted(changes):
        try:
            _write(file_path, changes[file_path])
        except UserError as error:
            problems.append(error)
    if problems:
        fixed = Check(Workspace(check.workspace.options), check.file_paths)
        fixed.workspace.problems += problems
    return fixed


def _write(file_path: str, change: Change) -> None:
    path = shown(file_path)
    if read_bytes(file_path) != change.before:
        raise UserError(Message("{path} changed while it was being fixed, so it is left alone", path=path))
    write_atomically(file_path, change.after)
    say(Message("fixed {path}", path=path))


def _diff(file_path: str, change: Change) -> str:
    # With the byte order mark, so that the patch applies.
    mark = "\ufeff" if change.before.startswith("\ufeff".encode()) else ""
    texts = change.mended.original.text, change.mended.text
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", mark + text) for text in texts)
    path = escape_controls(shown(file_path))
    lines = [f"--- a/{path}\n", f"+++ b/{path}\n", *_hunks(old, new)]
    return "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )


def _harmless(patch: str) -> str:
    """Returns a patch without what a terminal or a CI runner would obey. Tabs and line ends stay."""
    return re.sub(r"[^\t\r\n]+", lambda found: escape_controls(found[0]), patch)


def _hunks(old: list[str], new: list[str]) -> Iterator[str]:
    """Lines are paired by number where they can be, as difflib takes minutes on many like records."""
    if len(old) != len(new):
        yield from islice(unified_diff(old, new, n=_CONTEXT), 2, None)
        return
    changed = {n for n, (before, after) in enumerate(zip(old, new, strict=True)) if before != after}
    near = {n + step for n in changed for step in range(-_CONTEXT, _CONTEXT + 1)}
    for is_shown, group in groupby(range(len(old)), near.__contains__):
        if is_shown:
            numbers = list(group)
            extent = f"{numbers[0] + 1},{len(numbers)}"
            yield f"@@ -{extent} +{extent} @@\n"
            for n in numbers:
                yield from (f"-{old[n]}", f"+{new[n]}") if n in changed else (f" {old[n]}",)
