"""`gdlint preset` lists the presets, or prints one."""

from argparse import ArgumentParser, Namespace

from gdlint.cli.console import Exit, emit
from gdlint.core.shape import listed
from gdlint.language.message import Message
from gdlint.settings.presets import open_preset, preset_names


def add_options(command: ArgumentParser) -> None:
    command.add_argument("name", nargs="?", metavar="NAME")


def run(arguments: Namespace) -> Exit:
    emit(open_preset(arguments.name).text if arguments.name else _overview(), arguments.output)
    return Exit.PASSED


def _overview() -> str:
    names = preset_names()
    width = max(map(len, names), default=0)
    lines = [
        f"{name:{width}}  {Message('known by {globs}', globs=listed(open_preset(name).value['detect']))}"
        for name in names
    ]
    return "\n".join([*lines, "", str(Message('To use one, write extends = "NAME" in gdlint.toml.')), ""])
