"""Git LFS keeps a short pointer in git, and the file itself in a store of its own."""

import os
import re

from gdlint.language.message import Message, UserError
from gdlint.project.disk import read_bytes
from gdlint.project.file_paths import shown
from gdlint.project.git import Repository

_POINTER = re.compile(
    rb"version https://git-lfs\.github\.com/spec/v1\r?\n(?:ext-.*\n)*"
    rb"oid sha256:([0-9a-f]{64})\r?\nsize (\d+)\s*"
)


def follow_pointer(repository: Repository, file_path: str, data: bytes) -> bytes:
    """Returns the file that some stored bytes point to, or those bytes if they are no pointer."""
    if not (pointer := _POINTER.fullmatch(data)):
        return data
    import hashlib

    digest, size = pointer[1].decode(), int(pointer[2])
    in_store = os.path.join(_store_of(repository), "objects", digest[:2], digest[2:4], digest)
    for candidate in (in_store, file_path):
        if os.path.isfile(candidate) and os.path.getsize(candidate) == size:
            content = read_bytes(candidate)
            if hashlib.sha256(content).hexdigest() == digest:
                return content
    message = Message(
        "{path} is kept in Git LFS, and that version has not been fetched", path=shown(file_path)
    )
    raise UserError(message, Message("run `git lfs fetch --all`"))


def _store_of(repository: Repository) -> str:
    shared = repository.run("rev-parse", "--git-common-dir").strip()
    store = repository.run("config", "lfs.storage", may_exit_with=[1]).strip() or b"lfs"
    return os.path.join(repository.working_folder, os.fsdecode(shared), os.fsdecode(store))
