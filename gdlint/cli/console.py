"""Writes to standard output and standard error, always as UTF-8."""

import contextlib
import errno
import io
import os
import sys
import time
from collections.abc import Iterable
from enum import IntEnum
from typing import TYPE_CHECKING, TextIO

from gdlint.language.message import Message, UserError
from gdlint.output.terminal import escape_controls, painted
from gdlint.project.disk import in_words, write_atomically
from gdlint.project.file_paths import file_path_of, shown

if TYPE_CHECKING:
    from gdlint.engine.outcome import Crash

_BINARY_SUFFIXES = (".png", ".jpg", ".jpeg", ".pdf", ".docx", ".xlsx", ".xls")
"""People ask for these, and would get a file that no program opens."""


class Exit(IntEnum):
    PASSED = 0
    FINDINGS = 1
    USAGE = 2
    BUG = 3
    INTERRUPTED = 130


def prepare_streams() -> None:
    # Python gives None for a stream that was closed before it started.
    streams = sys.stdin, sys.stdout, sys.stderr
    sys.stdin, sys.stdout, sys.stderr = (stream or io.TextIOWrapper(io.BytesIO()) for stream in streams)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def has_colour(stream: TextIO) -> bool:
    if not stream.isatty() or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    # The old Windows console prints escapes as they are. Those that obey them set one of these.
    return sys.platform != "win32" or any(map(os.environ.get, ("WT_SESSION", "TERM_PROGRAM", "TERM")))


def emit(content: str | bytes, output: str | None = None, inputs: Iterable[str] = ()) -> None:
    """Writes to standard output, or to the file `output` unless that is an input or holds a design."""
    data = content.encode(errors="backslashreplace") if isinstance(content, str) else content
    if output:
        refuse_bad_output(output, inputs)
        write_atomically(file_path_of(output), data)
        return
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.buffer.flush()
    except OSError as error:
        # Whoever closed the pipe has read enough. Windows calls that an invalid argument.
        if error.errno not in (errno.EPIPE, errno.EINVAL):
            raise UserError(Message("cannot write the output: {reason}", reason=in_words(error))) from None


def refuse_bad_output(output: str | None, inputs: Iterable[str]) -> None:
    if output and output.lower().endswith(_BINARY_SUFFIXES):
        message = Message("gdlint writes only text, so the output cannot go there: {path}", path=output)
        raise UserError(message, Message("name the file after one of the formats that --help lists"))
    if output and os.path.isfile(output):
        from gdlint.project.precious import refuse_if_precious

        refuse_if_precious(file_path_of(output), inputs)


def say(line: object) -> None:
    """Writes one line to standard error."""
    write_error(f"{escape_controls(line)}\n")


def write_error(text: str) -> None:
    with contextlib.suppress(OSError):
        print(text, end="", file=sys.stderr, flush=True)


def complain(error: UserError) -> None:
    _tell(Message("error:"), "error", error)


def warn(warning: UserError) -> None:
    _tell(Message("warning:"), "warning", warning)


def _tell(heading: Message, style: str, error: UserError) -> None:
    colour = has_colour(sys.stderr)
    where = ""
    if location := getattr(error, "location", None):
        where = "{}:{}:{}: ".format(shown(location.file), *location.start)
    write_error(f"{painted(str(heading), style, colour)} {escape_controls(f'{where}{error.message}')}\n")
    if error.help:
        write_error(f"{painted(str(Message('help:')), 'strong', colour)} {escape_controls(error.help)}\n")


def complain_of_bug(crash: "Crash") -> None:
    complain(crash.complaint(shown(crash.file)))


class ProgressLine:
    """Shows on a terminal only, once a run has taken long enough to wonder about."""

    def __init__(self) -> None:
        self._due = time.monotonic() + 0.5 if sys.stderr.isatty() else float("inf")
        self._width = 0

    def __call__(self, done: int, total: int) -> None:
        self.show(Message("checking: {done} of {total} files", done=done, total=total))

    def show(self, message: Message) -> None:
        if time.monotonic() >= self._due:
            self._due = time.monotonic() + 0.1
            self.clear()
            line = str(message)
            self._width = 2 * len(line)
            write_error(f"\r{line}")

    def clear(self) -> None:
        if self._width:
            write_error(f"\r{' ' * self._width}\r")
