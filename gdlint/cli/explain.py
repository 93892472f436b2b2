"""`gdlint explain` lists the rules, or explains one."""

from argparse import ArgumentParser, Namespace

from gdlint.cli.console import Exit, emit
from gdlint.cli.options import add_flag
from gdlint.language.message import Message, UserError
from gdlint.output import rule_docs
from gdlint.settings.registry import unknown_rule


def add_options(command: ArgumentParser) -> None:
    command.add_argument("rule", nargs="?", metavar="RULE")
    add_flag(command, "--markdown", Message("print the whole rule reference"))


def run(arguments: Namespace) -> Exit:
    if arguments.markdown:
        text = rule_docs.reference()
    elif arguments.rule is None:
        text = rule_docs.overview()
    elif complaint := unknown_rule(arguments.rule):
        raise UserError(*complaint)
    else:
        text = rule_docs.explanation(arguments.rule)
    emit(text, arguments.output)
    return Exit.PASSED
