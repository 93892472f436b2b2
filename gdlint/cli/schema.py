"""`gdlint schema` prints the JSON Schema of a kind, or of the settings."""

from argparse import ArgumentParser, Namespace

from gdlint.cli.console import Exit, emit
from gdlint.cli.options import add_option
from gdlint.core.suggestions import unknown_choice
from gdlint.kinds import KINDS
from gdlint.language.message import Message, UserError
from gdlint.output.formats.json import to_json
from gdlint.settings.schema import SETTINGS_SCHEMA


def add_options(command: ArgumentParser) -> None:
    add_option(command, "name", Message('a kind, or "settings" for gdlint.toml'), metavar="NAME")


def run(arguments: Namespace) -> Exit:
    schemas = {name: kind.schema for name, kind in KINDS.items()} | {"settings": SETTINGS_SCHEMA}
    if arguments.name not in schemas:
        message = Message("there is no kind {name!r}", name=arguments.name)
        raise UserError(message, unknown_choice(arguments.name, list(schemas)))
    emit(to_json(schemas[arguments.name].json), arguments.output)
    return Exit.PASSED
