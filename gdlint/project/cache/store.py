"""Keeps the cache's folder, with one file for each project. Whatever goes wrong here costs only time."""

import os
import sys
from contextlib import suppress
from functools import cache

import orjson
from xxhash import xxh3_128, xxh3_128_hexdigest

import gdlint

MOST_BYTES = 256 * 2**20
MOST_FILES = 100
_SUFFIX = ".gdlint-cache"
_CHECKSUM_LENGTH = 32


def digest(data: bytes | str) -> str:
    return xxh3_128_hexdigest(data.encode(errors="surrogatepass") if isinstance(data, str) else data)


@cache
def program_digest() -> str:
    """Returns what changes when gdlint, Python or a library does. Installs from git share a version."""
    state = xxh3_128(sys.version.encode())
    file_paths = [os.path.dirname(os.path.dirname(orjson.__file__))]
    for folder, subfolders, names in os.walk(os.path.dirname(gdlint.__file__)):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        file_paths += [os.path.join(folder, name) for name in sorted(names)]
    for status in map(os.stat, file_paths):
        state.update(b"%d %d " % (status.st_mtime_ns, status.st_size))
    return state.hexdigest()


class Store:
    def __init__(self, project_name: str) -> None:
        self._folder = _cache_folder()
        self._file_path = os.path.join(self._folder, digest(project_name) + _SUFFIX)

    def load(self) -> list[bytes]:
        """Returns the lines that were saved, or none if they are damaged."""
        with suppress(OSError), open(self._file_path, "rb") as file:
            checksum, data = file.read(_CHECKSUM_LENGTH), file.read()
            if checksum == digest(data).encode():
                return data.split(b"\n")
        return []

    def save(self, lines: list[bytes]) -> None:
        """Of two runs that save at once, one wins whole."""
        data = b"\n".join(lines)
        if len(data) > MOST_BYTES // 2:
            return
        staged = f"{self._file_path}.{os.urandom(6).hex()}{_SUFFIX}"
        with suppress(OSError):
            os.makedirs(self._folder, mode=0o700, exist_ok=True)
            with open(staged, "xb") as file:
                file.write(digest(data).encode())
                file.write(data)
            os.replace(staged, self._file_path)
            self._prune()
        with suppress(OSError):
            os.unlink(staged)

    def _prune(self) -> None:
        """Drops the files that were saved longest ago. The folder may hold other programs' files too."""
        own = [entry for entry in os.scandir(self._folder) if entry.name.endswith(_SUFFIX)]
        size = 0
        for count, entry in enumerate(sorted(own, key=lambda entry: -entry.stat().st_mtime_ns), 1):
            size += entry.stat().st_size
            if count > MOST_FILES or size > MOST_BYTES:
                os.unlink(entry.path)


def _cache_folder() -> str:
    if chosen := os.environ.get("GDLINT_CACHE_DIR"):
        return chosen
    from platformdirs import user_cache_dir

    return user_cache_dir("gdlint", appauthor=False)
