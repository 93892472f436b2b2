"""`check --fix` and `check --diff`."""

import difflib
import re
from argparse import Namespace

from gdlint.cli.console import emit, say
from gdlint.language.message import Message, UserError
from gdlint.output.terminal import inert
from gdlint.project.check import Check
from gdlint.project.disk import read_bytes, shown, write_atomically
from gdlint.project.fixing import fix
from gdlint.syntax.document import decode


def fix_or_diff(check: Check, names: list[str], arguments: Namespace) -> Check:
    """Gives the check of the files as they now stand."""
    fixed, changes = fix(check, names)
    if arguments.diff:
        emit("".join(_diff(name, *changes[name]) for name in sorted(changes)), arguments.output)
        return check
    if arguments.stdin_filename:
        emit(fixed.workspace.overlay[names[0]], arguments.output)
        return fixed
    for name, (before, after) in sorted(changes.items()):
        if read_bytes(name) != before:
            raise UserError(
                Message("{path} changed while it was being fixed, so it is left alone", path=shown(name))
            )
        write_atomically(name, after)
        say(Message("fixed {path}", path=shown(name)))
    return fixed


def _diff(name: str, before: bytes, after: bytes) -> str:
    # With the byte order mark, so that the patch applies.
    mark = "\ufeff" if before.startswith("\ufeff".encode()) else ""
    old, new = (re.findall(r"[^\n]*\n|[^\n]+", mark + decode(data)) for data in (before, after))
    path = inert(shown(name))
    lines = difflib.unified_diff(old, new, f"a/{path}", f"b/{path}")
    text = "".join(
        line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n" for line in lines
    )
    # Only a comment can hold a raw escape character.
    return text.replace("\x1b", "\\u001b")
