"""Reads and writes one file on disk."""

import errno
import os
import stat

from gdlint.language.message import Message, UserError
from gdlint.project.file_paths import shown

_COMMON_ERRORS: dict[int | None, Message] = {
    errno.ENOENT: Message("No such file or directory"),
    errno.EACCES: Message("Permission denied"),
    errno.EISDIR: Message("Is a directory"),
    errno.ENOSPC: Message("No space left on device"),
}


def in_words(error: OSError) -> Message | str | None:
    """Returns the system's reason, which Python mostly gives in English."""
    return _COMMON_ERRORS.get(error.errno, error.strerror)


def cannot_read(file_path: str, error: OSError) -> UserError:
    message = Message("cannot read {path}: {reason}", path=shown(file_path), reason=in_words(error))
    return UserError(message, _help_if_held_open(file_path, error))


def read_bytes(file_path: str, limit: int = -1) -> bytes:
    try:
        with open(file_path, "rb", buffering=0) as file:
            return file.read(limit)
    except OSError as error:
        raise cannot_read(file_path, error) from None


def write_atomically(file_path: str, data: bytes) -> None:
    """Whatever happens, the file is whole: old or new. Links and the file's mode are kept."""
    try:
        if os.path.exists(file_path) and not os.path.isfile(file_path):
            with open(file_path, "wb") as device:
                device.write(data)
        else:
            _replace(os.path.realpath(file_path), data)
    except OSError as error:
        message = Message("cannot write {path}: {reason}", path=shown(file_path), reason=in_words(error))
        raise UserError(
            message, _help_if_read_only(file_path) or _help_if_held_open(file_path, error)
        ) from None


def _help_if_read_only(file_path: str) -> Message | None:
    if os.path.isfile(file_path) and not os.access(file_path, os.W_OK):
        return Message("it is read-only: check it out, or clear that mark")
    return None


def _help_if_held_open(file_path: str, error: OSError) -> Message | None:
    """Windows says only that access is denied."""
    if os.name == "nt" and isinstance(error, PermissionError) and os.path.isfile(file_path):
        return Message("another program, such as Excel, may have it open: close it there, and try again")
    return None


def _replace(target: str, data: bytes) -> None:
    status = None
    if os.path.exists(target):
        # A rename would go past a read-only mark.
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        status = os.stat(target)
    staged = os.path.join(os.path.dirname(target), f".gdlint-{os.urandom(6).hex()}.tmp")
    try:
        with open(staged, "xb") as file:
            if status:
                os.chmod(staged, stat.S_IMODE(status.st_mode))
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if status and status.st_nlink > 1:
            # A rename would part hard links. The staged copy has shown that there is room.
            os.unlink(staged)
            with open(target, "r+b") as file:
                file.write(data)
                file.truncate()
        else:
            os.replace(staged, target)
    finally:
        if os.path.exists(staged):
            os.unlink(staged)
