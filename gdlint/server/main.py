"""The command `gdlint-server`."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser
from typing import NoReturn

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
    protocol_output, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        connection.start_io(sys.stdin.buffer, protocol_output)
    finally:
        connection.tidy_up()
    # The worker may be in the middle of a lint that nobody waits for.
    os._exit(0 if connection.protocol.was_shut_down else 1)
