"""Runs a command, and turns whatever stops it into a message and an exit code."""

import os
import sys
from importlib import import_module
from typing import NoReturn

from gdlint.cli.arguments import parse_arguments
from gdlint.cli.console import Exit, complain, complain_of_bug, prepare_streams
from gdlint.language.message import Message, UserError
from gdlint.project.garbage import collect_seldom


def run() -> NoReturn:
    collect_seldom()
    prepare_streams()
    # Freeing a large file's objects one by one would cost as much as parsing it.
    os._exit(main(sys.argv[1:]))


def main(argv: list[str]) -> int:
    try:
        arguments = parse_arguments(argv)
        return int(import_module(f"gdlint.cli.{arguments.command}").run(arguments))
    except UserError as error:
        complain(error)
    except MemoryError:
        complain(UserError(Message("there is not enough memory")))
    except KeyboardInterrupt:
        complain(UserError(Message("interrupted")))
        return Exit.INTERRUPTED
    except Exception as error:
        from gdlint.engine.outcome import Crash

        complain_of_bug(Crash.of(os.curdir, error))
        return Exit.BUG
    return Exit.USAGE
