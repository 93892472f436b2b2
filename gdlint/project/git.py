"""Runs git. It is optional, unless tracked files or a revision are asked for."""

import os
import weakref
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

from gdlint.language.message import Message, UserError
from gdlint.project.file_paths import file_path_of, folders_above, joined, shown

if TYPE_CHECKING:
    from subprocess import Popen

_OF_ONE_REPOSITORY = ("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX")
"""A hook is given these, and they would lead git astray in a submodule."""


class GitIsMissing(UserError):
    pass


def repository_of(folder: str) -> str | None:
    """Returns the root of the innermost repository that a folder is in."""
    return next((above for above in folders_above(folder) if os.path.lexists(joined(above, ".git"))), None)


def real_folder(folder: str) -> str:
    """Returns the folder as git sees it, with links followed."""
    return file_path_of(os.path.realpath(folder))


def repository_at(folder: str) -> "Repository":
    root = repository_of(real_folder(folder))
    if root is None:
        raise UserError(Message("{path} is in no git repository", path=shown(folder)))
    return Repository(root)


class Repository:
    def __init__(self, root: str, git_folder: str | None = None) -> None:
        """`git_folder` is for a submodule that has no work tree."""
        self.root = root
        self.git_folder = git_folder or _git_folder_of(root)
        self.working_folder = git_folder or root
        """Git is run here."""

    def run(self, *arguments: str, given: bytes = b"", may_exit_with: Collection[int] = ()) -> bytes:
        """Returns git's output, or raises `UserError` with its complaint."""
        process = self._start(arguments)
        output, complaint = process.communicate(given)
        if process.returncode and process.returncode not in may_exit_with:
            reason = " ".join(complaint.decode(errors="replace").split())
            raise UserError(Message("git failed: {reason}", reason=reason))
        return output

    def lines(self, *arguments: str, given: bytes = b"", may_exit_with: Collection[int] = ()) -> list[str]:
        """Returns the lines of a command that is run with `-z`."""
        return os.fsdecode(self.run(*arguments, given=given, may_exit_with=may_exit_with)).split("\0")[:-1]

    def commit_of(self, revision: str) -> str | None:
        """Returns the id of the commit that a revision names, if the repository has it."""
        asked = ("rev-parse", "--quiet", "--verify", "--end-of-options", f"{revision}^{{commit}}")
        return self.run(*asked, may_exit_with=[1]).decode().strip() or None

    def empty_tree(self) -> str:
        return self.run("hash-object", "-t", "tree", "--stdin").decode().strip()

    def ignored_below(self, folder: str) -> list[str]:
        """Returns the files, and the topmost folders, that git ignores, by their paths from a real folder."""
        prefix = joined(folder, "").removeprefix(joined(self.root, ""))
        options = ("-z", "--others", "--ignored", "--exclude-standard", "--directory")
        # With one path alone, some versions of git fail if that path lies inside an ignored folder.
        lines = self.lines("--literal-pathspecs", "ls-files", *options, "--", prefix or ".", ".git")
        return [line.removeprefix(prefix).rstrip("/") for line in lines if line.startswith(prefix)]

    def ignored_among(self, real_paths: Iterable[str]) -> set[str]:
        prefix = joined(self.root, "")
        given = os.fsencode("".join(f"./{path.removeprefix(prefix)}\0" for path in real_paths))
        lines = self.lines("check-ignore", "-z", "--stdin", "--no-index", given=given, may_exit_with=[1])
        return {prefix + line.removeprefix("./") for line in lines}

    def read_object(self, object_id: str) -> bytes | None:
        """Returns None if the repository lacks it. One process serves every call."""
        reader = self._reader
        assert reader.stdin and reader.stdout
        reader.stdin.write(f"{object_id}\n".encode())
        reader.stdin.flush()
        header = reader.stdout.readline().split()
        if not header:  # In a partial clone, git gives up on an object that it may not fetch.
            del self._reader
        if len(header) != 3:
            return None
        data: bytes = reader.stdout.read(int(header[2]))
        reader.stdout.read(1)
        return data

    @cached_property
    def is_sparse(self) -> bool:
        """This says whether some tracked files may have been left out of the work tree."""
        return os.path.exists(joined(self.git_folder, "info/sparse-checkout"))

    @cached_property
    def hook_index(self) -> str | None:
        """This is the index of the commit that is being made here, if gdlint runs in that commit's hook."""
        if not (index := os.environ.get("GIT_INDEX_FILE")):
            return None
        index = os.path.join(self.root, index)
        return index if real_folder(os.path.dirname(index)) == real_folder(self.git_folder) else None

    @cached_property
    def _reader(self) -> "Popen[bytes]":
        process = self._start(("cat-file", "--batch"))
        weakref.finalize(self, _stop, process)
        return process

    def _start(self, arguments: Iterable[str]) -> "Popen[bytes]":
        from subprocess import PIPE, Popen

        environment = {key: value for key, value in os.environ.items() if key not in _OF_ONE_REPOSITORY}
        # A partial clone would fetch what it lacks, and gdlint never uses the network.
        environment |= {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "none"}
        if self.hook_index:
            environment["GIT_INDEX_FILE"] = self.hook_index
        if self.working_folder != self.root:
            environment |= {"GIT_DIR": ".", "GIT_WORK_TREE": "."}
        # A repository's file monitor is a command of its own choosing.
        command = [_program(), "-c", "core.fsmonitor=false", *arguments]
        try:
            return Popen(
                command, cwd=self.working_folder, env=environment, stdin=PIPE, stdout=PIPE, stderr=PIPE
            )
        except OSError as error:
            raise UserError(Message("git failed: {reason}", reason=error.strerror)) from None


def _program() -> str:
    """Windows would look in the working folder first, and run a `git.exe` that came with the data."""
    name = "git.exe" if os.name == "nt" else "git"
    for folder in os.get_exec_path():
        program = os.path.join(folder.strip('"'), name)
        if os.path.isabs(program) and os.path.isfile(program) and os.access(program, os.X_OK):
            return program
    raise GitIsMissing(
        Message("git is needed, but it was not found"), Message("install git, and add it to PATH")
    )


def _git_folder_of(root: str) -> str:
    """In a submodule or a second work tree, `.git` is a file that names the folder."""
    dot_git = joined(root, ".git")
    try:
        with open(dot_git, "rb") as file:
            named = os.fsdecode(file.readline(4096)).removeprefix("gitdir:").strip()
    except OSError:
        return dot_git
    return os.path.normpath(os.path.join(root, named)).replace(os.sep, "/")


def _stop(process: "Popen[Any]") -> None:
    # A forked worker may hold its input open, so closing that would not end it.
    process.kill()
    with process:
        pass
