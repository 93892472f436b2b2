"""`check --watch` checks again whenever a file that matters is saved."""

import sys
import time
from argparse import Namespace
from collections.abc import Callable
from typing import NoReturn

from gdlint.cli.console import complain, emit, has_colour, say
from gdlint.cli.inputs import file_paths_of
from gdlint.language.message import Message, UserError
from gdlint.project.garbage import free_last_run
from gdlint.project.watching import Watcher
from gdlint.project.workspace import Options, Workspace

_CLEAR_SCREEN = "\x1b[2J\x1b[3J\x1b[H"


def watch(options: Options, arguments: Namespace, check: Callable[[Workspace], object]) -> NoReturn:
    """It ends only when it is interrupted. Bad settings and missing files are waited out."""
    watcher = Watcher(options, lambda: file_paths_of(arguments), arguments.output)
    for _ in watcher.changes():
        if has_colour(sys.stdout) and not arguments.output:
            emit(_CLEAR_SCREEN)
        try:
            check(Workspace(options))
        except UserError as error:
            complain(error)
        say(Message("{time}: waiting for the next save. Ctrl+C stops.", time=time.strftime("%H:%M:%S")))
        free_last_run()
    raise KeyboardInterrupt
