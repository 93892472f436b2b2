"""What git tracks and ignores. Git is optional, unless only tracked files are asked for."""

import os

from gdlint.language.message import Message, UserError
from gdlint.project.file_paths import folders_above, joined, shown


def repository_of(folder: str) -> str | None:
    return next((above for above in folders_above(folder) if os.path.lexists(joined(above, ".git"))), None)


def ignored(folder: str) -> set[str]:
    """The files, and the topmost folders, that git ignores below a folder."""
    try:
        return set(_list_files(folder, "--others", "--ignored", "--exclude-standard", "--directory"))
    except UserError:
        return set()


def tracked(folder: str, *suffixes: str) -> list[str]:
    return _list_files(folder, "--cached", "--recurse-submodules", suffixes=suffixes)


def untracked(folder: str) -> set[str]:
    """The files that git neither tracks nor ignores."""
    return set(_list_files(folder, "--others", "--exclude-standard"))


def _list_files(folder: str, *options: str, suffixes: tuple[str, ...] = ()) -> list[str]:
    real = os.path.realpath(folder).replace(os.sep, "/")
    root = repository_of(real)
    if root is None:
        raise UserError(
            Message("--tracked needs a git repository, but {path} is in none", path=shown(folder))
        )
    import subprocess

    # From the root, as in a hook git's environment is relative to it. A repository's monitor is a command.
    below = real.removeprefix(root).strip("/")
    command = [
        "git",
        "-c",
        "core.fsmonitor=false",
        "--literal-pathspecs",
        "ls-files",
        "-z",
        *options,
        "--",
        below or ".",
    ]
    try:
        done = subprocess.run(command, cwd=root, capture_output=True, stdin=subprocess.DEVNULL, check=False)
    except OSError as error:
        raise UserError(
            Message("--tracked needs git, which cannot be run: {reason}", reason=error.strerror)
        ) from None
    if done.returncode:
        raise UserError(Message("git failed: {reason}", reason=done.stderr.decode(errors="replace").strip()))
    prefix = f"{below}/" if below else ""
    paths = os.fsdecode(done.stdout).split("\0")
    return [
        joined(folder, path.removeprefix(prefix).rstrip("/"))
        for path in paths
        if (not suffixes or path.lower().endswith(suffixes)) and path.startswith(prefix) and path != prefix
    ]
