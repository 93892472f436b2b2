from argparse import ArgumentParser, Namespace

from gdlint.cli.console import Exit, emit
from gdlint.core.suggestions import unknown_choice
from gdlint.kinds import KINDS
from gdlint.language.message import Message, UserError
from gdlint.output.formats.json import to_json


def add_options(command: ArgumentParser) -> None:
    command.add_argument("kind", metavar="KIND")


def run(arguments: Namespace) -> Exit:
    if arguments.kind not in KINDS:
        message = Message("there is no kind {name!r}", name=arguments.kind)
        raise UserError(message, unknown_choice(arguments.kind, list(KINDS)))
    emit(to_json(KINDS[arguments.kind].schema.json), arguments.output)
    return Exit.PASSED
