"""Tells from a file's bytes alone whether git already has them, so that git need not be asked for them."""

import hashlib
from collections.abc import Iterator

_SHA1_LENGTH = 40


def is_stored_as(data: bytes | str, object_id: object) -> bool:
    """Returns False, too, if a filter that is not known here stands between the work tree and git."""
    algorithm = "sha1" if len(str(object_id)) == _SHA1_LENGTH else "sha256"
    for stored in _forms_in_git(data.encode(errors="replace") if isinstance(data, str) else data):
        digest = hashlib.new(algorithm, b"blob %d\0" % len(stored), usedforsecurity=False)
        digest.update(stored)
        if digest.hexdigest() == object_id:
            return True
    return False


def _forms_in_git(data: bytes) -> Iterator[bytes]:
    yield data
    if b"\r\n" in data:  # This is how Git for Windows checks text out.
        yield data.replace(b"\r\n", b"\n")
    digest = hashlib.sha256(data).hexdigest()
    yield f"version https://git-lfs.github.com/spec/v1\noid sha256:{digest}\nsize {len(data)}\n".encode()
