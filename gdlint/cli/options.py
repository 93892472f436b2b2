"""Holds the ways in which a command declares its options."""

import os
from argparse import ArgumentParser
from typing import Any

from gdlint.language.catalog import LANGUAGES
from gdlint.language.message import Message

_FORMATS_BY_SUFFIX = {".htm": "html", ".md": "markdown", ".mmd": "mermaid", ".gv": "dot", ".xml": "junit"}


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


def add_format(command: ArgumentParser, formats: tuple[str, ...]) -> None:
    help = Message("default: what the suffix of --output says, or else {value}", value=formats[0])
    add_option(command, "--format", help, choices=formats)
    command.set_defaults(formats=formats)


def format_for(output: str | None, formats: tuple[str, ...]) -> str:
    """Returns the format that an output file's suffix stands for, or else the first."""
    suffix = os.path.splitext(output or "")[1].lower()
    format = _FORMATS_BY_SUFFIX.get(suffix, suffix.removeprefix("."))
    return format if format in formats else formats[0]


def add_paths(command: ArgumentParser, formats: tuple[str, ...]) -> None:
    add_option(command, "paths", Message("default: the working folder"), nargs="*", metavar="PATH")
    add_format(command, formats)
    add_config(command)


def add_config(command: ArgumentParser) -> None:
    add_option(command, "--config", Message("use these settings, not the nearest"), metavar="FILE")


def add_language(command: ArgumentParser) -> None:
    add_option(command, "--lang", Message("default: the system's language"), choices=LANGUAGES)
