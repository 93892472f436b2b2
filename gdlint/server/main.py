"""The command `gdlint-server`."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser
from typing import BinaryIO, NoReturn

from gdlint import __version__
from gdlint.language.catalog import LANGUAGES


def run() -> NoReturn:
    parser = ArgumentParser("gdlint-server", description="The language server of gdlint.")
    parser.add_argument("--version", action="version", version=f"gdlint-server {__version__}")
    parser.add_argument("--stdio", action="store_true", help="talk on standard input and output, as always")
    parser.add_argument("--lang", choices=LANGUAGES, help="default: the editor's, else the system's")
    parser.add_argument("--clientProcessId", help=SUPPRESS)
    arguments = parser.parse_args()

    from gdlint.server.connection import Connection

    connection = Connection(arguments.lang)
    try:
        connection.serve(_take_standard_input(), _take_standard_output())
    finally:
        connection.tidy_up()
    # The worker may be in the middle of a lint that nobody waits for.
    os._exit(0 if connection.protocol.was_shut_down else 1)


def _take_standard_input() -> BinaryIO:
    """Returns the client's messages under a descriptor of their own, and leaves an empty input in its place.

    On Windows, a native library looks at standard input as it loads, and would wait for our read to end.
    """
    messages = os.fdopen(os.dup(0), "rb")
    with open(os.devnull, "rb") as nothing:
        os.dup2(nothing.fileno(), 0)
    return messages


def _take_standard_output() -> BinaryIO:
    """Returns the stream for our messages, and sends whatever else is printed to standard error.

    Two threads write to it. A buffer keeps their messages apart, and PYTHONUNBUFFERED removes Python's own.
    """
    sys.stdout = sys.stderr
    return os.fdopen(os.dup(1), "wb")
