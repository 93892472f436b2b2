"""Turns the arguments that commands share into what they read."""

import os
from argparse import Namespace

from gdlint.language.message import Message, UserError
from gdlint.project.file_paths import file_path_of
from gdlint.project.workspace import Options


def options_of(arguments: Namespace) -> Options:
    return Options(arguments.config and file_path_of(arguments.config))


def file_paths_of(arguments: Namespace) -> list[str]:
    typed = [match for path in arguments.paths or ["."] for match in _expanded(path)]
    return list(dict.fromkeys(map(file_path_of, typed)))


def _expanded(path: str) -> list[str]:
    """Windows shells leave `*.json` to the program."""
    if not ("*" in path or "?" in path) or os.path.lexists(path):
        return [path]
    import glob

    return sorted(glob.glob(path.replace("[", "[[]"), recursive=True)) or [path]


def no_design_file() -> UserError:
    return UserError(
        Message("no design file was found"), Message("`gdlint init` declares your own data as tables")
    )
