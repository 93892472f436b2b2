"""Reading and writing one file. A file's name is its absolute path, with `/` on every system."""

import os
import stat

from gdlint.documents.document import MAX_BYTES, Document
from gdlint.documents.formats import open_document
from gdlint.documents.reading import Reading
from gdlint.language.message import Message, UserError
from gdlint.project.file_paths import shown

_PEEK_BYTES = 2**20


def cannot_read(name: str, error: OSError) -> UserError:
    return UserError(Message("cannot read {path}: {reason}", path=shown(name), reason=error.strerror))


def read_bytes(name: str, limit: int = -1) -> bytes:
    try:
        with open(name, "rb", buffering=0) as file:
            return file.read(limit)
    except OSError as error:
        raise cannot_read(name, error) from None


def read_document(name: str, reading: Reading) -> Document:
    try:
        status = os.stat(name)
    except OSError as error:
        raise cannot_read(name, error) from None
    if not stat.S_ISREG(status.st_mode):
        raise UserError(Message("{path} is not a regular file", path=shown(name)))
    too_large = status.st_size > MAX_BYTES
    return open_document(
        name, read_bytes(name, _PEEK_BYTES if too_large else -1), reading, is_too_large=too_large
    )


def write_atomically(name: str, data: bytes) -> None:
    """Whatever happens, the file is whole: old or new. Links and the file's mode are kept."""
    try:
        if os.path.exists(name) and not os.path.isfile(name):
            with open(name, "wb") as device:
                device.write(data)
        else:
            _replace(os.path.realpath(name), data)
    except OSError as error:
        raise UserError(
            Message("cannot write {path}: {reason}", path=shown(name), reason=error.strerror)
        ) from None


def _replace(target: str, data: bytes) -> None:
    status = None
    if os.path.exists(target):
        # Opening it proves that it may be written: a rename would go past a read-only mark.
        with open(target, "r+b") as existing:
            status = os.fstat(existing.fileno())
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
