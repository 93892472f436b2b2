"""Ways for a command to declare its options."""

from argparse import ArgumentParser
from typing import Any

from gdlint.language.catalog import LANGUAGES
from gdlint.language.message import Message


def add_option(command: ArgumentParser, names: str, help: Message, **options: Any) -> None:
    command.add_argument(*names.split(), help=str(help).replace("%", "%%"), **options)


def add_flag(command: ArgumentParser, name: str, help: Message) -> None:
    add_option(command, name, help, action="store_true")


def add_many(command: ArgumentParser, name: str, help: Message, metavar: str) -> None:
    add_option(command, name, help, action="append", default=[], metavar=metavar)


def add_choice(command: ArgumentParser, name: str, choices: tuple[str, ...]) -> None:
    """The first choice is the default."""
    add_option(
        command, name, Message("default: {value}", value=choices[0]), choices=choices, default=choices[0]
    )


def add_paths(command: ArgumentParser, formats: tuple[str, ...]) -> None:
    add_option(command, "paths", Message("default: the working folder"), nargs="*", metavar="PATH")
    add_choice(command, "--format", formats)
    add_config(command)


def add_config(command: ArgumentParser) -> None:
    add_option(command, "--config", Message("use these settings, not the nearest"), metavar="FILE")


def add_language(command: ArgumentParser) -> None:
    add_option(command, "--lang", Message("default: the system's language"), choices=LANGUAGES)
